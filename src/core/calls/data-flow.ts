// Follows a register's value forwards through replayed steps. Every function here moves the machine.
import type { MemoryAccess, StepRecord } from '../machine/record.ts';
import type { Register } from '../machine/registers.ts';
import type { Value } from '../machine/value.ts';
import type { AnalysisContext } from './analysis-context.ts';

const MAX_FOLLOWED_STEPS = 5000;

export function readsRegister({ reads }: StepRecord, register: Register): boolean {
  return reads.some((read) => read.register.whole === register.whole);
}

export function writesRegister({ writes }: StepRecord, register: Register): boolean {
  return writes.some((write) => write.register.whole === register.whole);
}

export function isPush({ stores, writes, instruction }: StepRecord): boolean {
  return stores.length > 0 && writes.some((write) => write.register.whole === instruction?.sp);
}

/** Whether a step is there only for its flags, as a comparison is. */
export function setsOnlyFlags({ writes, stores }: StepRecord): boolean {
  return stores.length === 0 && writes.every(({ register }) => register.group === 'flag');
}

/** Whether a step does more with a flag than carry it over, as a shift by a count of 0 does. */
export function testsFlag(record: StepRecord, flag: Register): boolean {
  if (!record.instruction || !readsRegister(record, flag)) return false;
  const { graph, writes } = record.instruction.ir;
  if (!writes.some(({ register }) => register === flag)) return true;
  const results = writes.filter(({ register }) => register.group !== 'flag').flatMap(({ value }) => value.words);
  const isNeeded = graph.reachable(results);
  return graph.nodes.some(({ id, kind, value }) => kind === 'state' && value === flag.word && isNeeded[id]);
}

/** The steps that read what `write` put in a register, before the step `end`. A push does not count. */
export function* findReaders(
  { history, machine }: AnalysisContext,
  write: StepRecord,
  register: Register,
  end: number,
): Generator<StepRecord> {
  history.seek(write.index + 1);
  while (!machine.stop && machine.steps < Math.min(end, write.index + MAX_FOLLOWED_STEPS)) {
    const record = history.step();
    if (readsRegister(record, register) && !isPush(record)) yield record;
    if (writesRegister(record, register)) return;
  }
}

export function isRead(context: AnalysisContext, write: StepRecord, register: Register, end: number): boolean {
  return findReaders(context, write, register, end).some(() => true);
}

function getOrigin({ origin }: Value): Value['origin'] {
  return origin.kind === 'resized' ? getOrigin(origin.operand) : origin;
}

function overlaps(a: Omit<MemoryAccess, 'value'>, b: Omit<MemoryAccess, 'value'>): boolean {
  return a.address < b.address + b.size && b.address < a.address + a.size;
}

/**
 * Whether the value that `register` holds before `step` goes on to matter. Copying it between registers and stack
 * slots does not: a variadic prologue saves every argument register, and a push may be there only to move sp.
 */
export function isValueUsed(context: AnalysisContext, step: number, register: Register): boolean {
  const { history, machine, tracker } = context;
  const registers = new Set([register.whole]);
  let slots: MemoryAccess[] = [];
  history.seek(step);
  while (!machine.stop && machine.steps < step + MAX_FOLLOWED_STEPS && registers.size + slots.length > 0) {
    const record = history.step();
    const { instruction, evaluate } = record;
    const holdsValue = (access: Omit<MemoryAccess, 'value'>): boolean => slots.some((slot) => overlaps(slot, access));
    const copied = new Set<Register | number>();
    const isCopy = (value: Value): boolean => {
      const origin = getOrigin(value);
      if (origin.kind === 'register' && registers.has(origin.register.whole))
        return !!copied.add(origin.register.whole);
      const address = origin.kind === 'memory' ? Number(evaluate?.(origin.address)) : undefined;
      return record.loads.some((load) => load.address === address && holdsValue(load) && copied.add(address));
    };
    const copyWrites = instruction?.ir.writes.filter(({ value }) => isCopy(value)) ?? [];
    const copyStores = record.stores.filter(({ address }) =>
      instruction?.ir.stores.some((store) => Number(evaluate?.(store.address)) === address && isCopy(store.value)),
    );
    if (record.reads.some(({ register: { whole } }) => registers.has(whole) && !copied.has(whole))) return true;
    if (record.loads.some((load) => holdsValue(load) && !copied.has(load.address))) return true;
    if (copyStores.some(({ address }) => context.stack && address < context.stack.bottom)) return true;
    for (const write of record.writes) registers.delete(write.register.whole);
    for (const write of copyWrites) registers.add(write.register.whole);
    // Only the slots in a live frame or its red zone can be read back.
    const lowest = tracker.sp - tracker.guard.redZone;
    slots = slots.filter((slot) => slot.address >= lowest && !record.stores.some((store) => overlaps(slot, store)));
    slots.push(...copyStores);
  }
  const [result] = tracker.roles.primaryResults;
  return machine.stop?.kind === 'exit' && tracker.frames.depth === 0 && registers.has(result);
}
