// Finds what each call passes on the stack, by watching which of the caller's stores the callee fetches. Unnamed
// arguments differ from call to call, so they belong to the call and not to the function.
import type { Frame } from '../calls/frame-stack.ts';
import type { MemoryAccess, StepRecord } from '../machine/record.ts';
import type { Session } from '../session/session.ts';
import { MAX_ARGUMENT_OFFSET, usesFrameBase } from './observed-slots.ts';
import type { PassedSlot } from '../program/debug-info.ts';

interface Store extends Pick<PassedSlot, 'size' | 'storedAt' | 'source'> {
  address: number;
}

interface OpenCall {
  step: number;
  site: number;
  /** sp just before the call. */
  base: number;
  /** Where the stacked arguments would begin. */
  first: number;
  /** The lowest address in the caller's frame that was passed as a pointer. What lies there is a variable. */
  limit: number;
  /** Where a `va_list` would find its next argument, once the callee has one. */
  cursor?: number;
  /** What this call has itself stored in its frame. */
  stores: Store[];
}

/** An argument starts less than this far after the one before. */
const MAX_GAP_BYTES = 16;

export class PassedArguments {
  readonly #session: Session;
  readonly #calls: OpenCall[] = [];

  constructor(session: Session) {
    this.#session = session;
    const { top } = session.tracker.frames;
    if (top) this.#open(top);
  }

  /** Takes in the step that was just made, and gives the arguments that it fetched. */
  note(record: StepRecord): PassedSlot[] {
    const calls = this.#calls;
    const running = calls.at(-1);
    if (running) this.#watch(running, record);
    const fetched = record.loads.flatMap((load) => this.#fetch(load, record));
    const { top } = this.#session.tracker.frames;
    while (top && calls.length > 0 && calls[calls.length - 1].step > top.step) calls.pop();
    if (top && calls.at(-1)?.step !== top.step) this.#open(top);
    return fetched;
  }

  #open({ step, site, sp, entry, exception }: Frame): void {
    const { machine, tracker, getConventionAt } = this.#session;
    const { shadowSpace, integerArguments } = getConventionAt(entry);
    const base = sp + tracker.pushedByCall;
    const first = base + shadowSpace;
    const word = machine.architecture.wordBits / 8;
    const stacked = (this.#calls.at(-1)?.stores ?? []).map(({ address }) => machine.memory.peekValue(address, word));
    const registers = integerArguments.map((name) => machine.get(name));
    const pointers = [...registers, ...stacked].map(Number).filter((value) => value >= first);
    const limit = exception ? first : Math.min(first + MAX_ARGUMENT_OFFSET, ...pointers);
    this.#calls.push({ step, site, base, first, limit, stores: [] });
  }

  #watch(call: OpenCall, record: StepRecord): void {
    const { machine, tracker } = this.#session;
    const { instruction, reads, writes, stores, address: storedAt } = record;
    const { roles } = tracker;
    if (!instruction) {
      call.cursor ??= call.first;
      return;
    }
    stores.forEach(({ address, size }, index) => {
      if (address >= call.base || address < tracker.sp || address >= tracker.sp + MAX_ARGUMENT_OFFSET) return;
      const register = roles.tracked.at(instruction.storedBits[index]);
      call.stores = call.stores.filter((old) => old.address >= address + size || old.address + old.size <= address);
      const isLinkage = record.transfer?.kind === 'call';
      const source = register?.group === 'float' ? register.name : undefined;
      if (!isLinkage) call.stores.push({ address, size, storedAt, ...(source && { source }) });
    });
    // `va_start` works out an address from sp. On ARMv7 it lies among the argument registers, pushed just below.
    if (record.loads.length > 0 || !usesFrameBase(this.#session, record)) return;
    const slack = machine.architecture.wordBits === 32 && tracker.pushedByCall === 0 ? MAX_GAP_BYTES : 0;
    for (const { register, after } of writes) {
      const isCopy = reads.some((read) => read.value === after && roles.has(read.register, 'frame-pointer'));
      if (isCopy || register.group !== 'general' || register.whole === instruction.sp) continue;
      if (after >= call.base - slack && after < call.limit) call.cursor ??= Math.max(Number(after), call.first);
    }
  }

  #fetch({ address, size }: MemoryAccess, record: StepRecord): PassedSlot[] {
    const calls = this.#calls;
    const index = calls.findLastIndex(({ base }, at) => address >= base && address < (calls[at - 1]?.base ?? 0));
    if (index < 1) return [];
    const [caller, call] = [calls[index - 1], calls[index]];
    const isRunning = index === calls.length - 1;
    const isPop =
      record.stores.length === 0 && record.writes.some(({ register }) => register.whole === record.instruction?.sp);
    const isNamed = isRunning && record.instruction !== undefined && !isPop && usesFrameBase(this.#session, record);
    const isNext =
      call.cursor !== undefined && size > 1 && address >= call.cursor && address < call.cursor + MAX_GAP_BYTES;
    if (address < call.first || address >= call.limit || !(isNamed || isNext)) return [];
    if (isNext) call.cursor = address + size;
    return caller.stores
      .filter((store) => store.address < address + size && address < store.address + store.size)
      .map(({ address: start, ...store }) => ({
        kind: 'passed',
        ...store,
        site: call.site,
        frameOffset: start - caller.base,
        callOffset: start - call.base,
      }));
  }
}
