import { formatHex, type Register, type Session, type StepRecord, type Variable } from '../../core/index.ts';
import type { RegisterRow } from '../view-model.ts';
import { type ValueFormatter } from './numbers.ts';
import type { Messages } from '../messages.ts';

function formatRegister(
  formatter: ValueFormatter,
  { bits, group }: Register,
  value: bigint,
  isAddress: boolean,
): string {
  // A signed pointer is cut in the middle, to leave space for where it leads.
  if (isAddress) return value === 0n ? '0' : formatter.address(value).replace(/^(0x\w{4})\w{7,}(\w{4})$/, '$1…$2');
  return formatter.value({ value, bits, float: group === 'float' });
}

/** `variables` are those of the running function, some of which may live in registers. */
export function buildRegisterRow(
  session: Session,
  formatter: ValueFormatter,
  name: string,
  record: StepRecord | undefined,
  variables: readonly Variable[],
): RegisterRow {
  const { machine, tracker, symbolIndex } = session;
  const base = machine.architecture.registers.get(name);
  const register = machine.register(name);
  const value = machine.get(register);
  const isLink = tracker.roles.has(base, 'link');
  const isAddress = isLink || tracker.roles.has(base, 'stack-pointer');
  const write = record?.writes.find((candidate) => candidate.register.whole === register.whole);
  const before = write && BigInt.asUintN(register.bits, write.wholeBefore >> BigInt(register.offset));
  // A library call, or a crossing of many instructions, also writes the registers that it saves and restores.
  const isChanged = before !== undefined && (before !== value || record?.instruction !== undefined);
  const line = symbolIndex.findLine(machine.pc) ?? 0;
  const variable = variables.find(({ registers }) =>
    registers?.some(
      (range) =>
        line >= range.first &&
        line <= range.last &&
        machine.architecture.registers.find(range.name)?.whole === base.whole,
    ),
  );
  const meaning =
    register.group === 'general' && register.bits >= 32
      ? formatter.describeAddress(value, isLink && value !== 0n)
      : undefined;
  const isReturnAddress =
    value !== 0n &&
    register.bits === machine.architecture.wordBits &&
    session.getCodeAddress(value) === tracker.frames.top?.returnAddress;
  return {
    name,
    value: formatRegister(formatter, register, value, isAddress),
    meaning: variable?.name ?? meaning,
    was: isChanged ? formatRegister(formatter, register, before, isAddress) : undefined,
    role: variable?.role ?? (isReturnAddress ? 'return-address' : undefined),
  };
}

export function buildProgramCounterRow({ machine }: Session, formatter: ValueFormatter): RegisterRow {
  return {
    name: machine.architecture.pcName,
    value: formatHex(machine.exactPc),
    meaning: formatter.describeAddress(machine.exactPc, true),
  };
}

/** Which instruction set is running, for a program that has more than the first. */
export function buildStateRows(
  { machine, program }: Session,
  messages: Messages,
  record: StepRecord | undefined,
): RegisterRow[] {
  const { architecture, context } = machine;
  if (!architecture.stateOf || !program.lineTable.some(({ pointerTag }) => pointerTag !== 0)) return [];
  const [value, before] = [context, record?.instruction?.context ?? context].map(architecture.stateOf);
  return [{ name: messages.steps.state, value, was: before === value ? undefined : before }];
}
