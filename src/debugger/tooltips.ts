// What a mnemonic or a register says about itself. It is loaded when a reader first asks.
import { formatHex, type Session } from '../core/index.ts';
import { loadStrings, type Language } from '../strings/index.ts';
import type { TooltipQuery } from './commands.ts';

function loadInstructionSet(
  { target }: Session,
  language: Language,
): ReturnType<typeof loadStrings<'instructions/x86'>> {
  return loadStrings(language, `instructions/${target.instructionSet}` as 'instructions/x86');
}

async function describeInstruction(
  session: Session,
  language: Language,
  definitionName: string,
): Promise<string | undefined> {
  const [{ instructions }, { tips }] = await Promise.all([
    loadInstructionSet(session, language),
    loadStrings(language, 'tips'),
  ]);
  return Object.hasOwn(instructions, definitionName) ? tips.instruction(instructions[definitionName]) : undefined;
}

async function describeRegisterUse(
  session: Session,
  language: Language,
  spelling: string,
): Promise<string | undefined> {
  const [{ describeRegister }, { tips }] = await Promise.all([
    loadInstructionSet(session, language),
    loadStrings(language, 'tips'),
  ]);
  const { machine, tracker } = session;
  const name = spelling.toLowerCase().replace(/^%|\..*/g, '');
  const register = machine.architecture.registers.find(name);
  const special = describeRegister(register?.whole.name ?? name) ?? describeRegister(name);
  if (!register)
    return name === machine.architecture.pcName ? tips.programCounter(name) : special && tips.special(name, special);
  const { integerArguments, floatArguments } = session.getConventionAt(machine.pc);
  const findArgumentIndex = (names: readonly string[]): number =>
    names.findIndex((other) => machine.architecture.registers.get(other).whole === register.whole);
  return tips.register({
    name,
    register,
    special,
    roles: tracker.roles.rolesOf(register),
    argument: Math.max(findArgumentIndex(integerArguments), findArgumentIndex(floatArguments)) + 1,
    value: formatHex(machine.get(name)),
  });
}

export function getTooltip(session: Session, language: Language, query: TooltipQuery): Promise<string | undefined> {
  return query.kind === 'instruction'
    ? describeInstruction(session, language, query.definitionName)
    : describeRegisterUse(session, language, query.name);
}
