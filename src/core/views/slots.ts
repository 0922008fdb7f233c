import { getFrameId, type Frame } from '../calls/frame-stack.ts';
import { TAG } from '../machine/monitor.ts';
import type { Session } from '../session/session.ts';
import type { ValueType } from '../program/debug-info.ts';

export type SlotContent =
  | { kind: 'variable'; name: string; role: 'argument' | 'local'; type: ValueType; isCallees?: boolean }
  | { kind: 'return-address' | 'canary' }
  | { kind: 'saved-register'; register: string }
  /** An argument that arrived in this register, or that is passed here and was stored from `source`. */
  | { kind: 'argument'; register: string | undefined; source?: string }
  /** Anything else that was stored; `register` is the one it came from. */
  | { kind: 'value'; register: string | undefined }
  /** Bytes that this call has not written, and that no variable owns. */
  | { kind: 'unused'; isShadowSpace?: boolean };

export interface Slot {
  address: number;
  size: number;
  content: SlotContent;
  /** `stale` bytes were left by a call that has returned; `dead` ones lie below sp. */
  state: 'written' | 'unwritten' | 'stale' | 'dead';
  inRedZone: boolean;
}

export interface NamedRange {
  address: number;
  size: number;
  content: SlotContent;
}

/** A longer run of anonymous stores is drawn as its ends and a fold. */
const MAX_SCANNED_BYTES = 4096;

/** Reads the tags of a stretch of stack, to tell what a call has put there. */
export class SlotReader {
  readonly #session: Session;
  readonly #frame: Frame;
  readonly #isStale: ((address: number) => boolean) | undefined;

  constructor(session: Session, frame: Frame, isStale?: (address: number) => boolean) {
    this.#isStale = isStale;
    this.#session = session;
    this.#frame = frame;
  }

  /** Whether this call, or one made since it began, has stored to the byte. */
  isFresh(address: number): boolean {
    return this.#session.machine.memory.tags(address, 1)[0] !== 0 && this.#hasFreshStamp(address);
  }

  #hasFreshStamp(address: number): boolean {
    return this.#session.machine.memory.stamp(address) >= getFrameId(this.#frame.step) && !this.#isStale?.(address);
  }

  /** Whether this very call stored there while the address lay below sp. */
  usesRedZoneAt(address: number): boolean {
    return this.#session.machine.memory.stamp(address) === getFrameId(this.#frame.step) + 1;
  }

  /** Covers `low` up to `high` with slots, lowest first: the named ranges, and between them whatever was stored. */
  read(low: number, high: number, named: readonly NamedRange[]): Slot[] {
    const slots: Slot[] = [];
    let at = low;
    for (const range of named.toSorted((a, b) => a.address - b.address)) {
      if (range.address < at || range.address + range.size > high || range.size === 0) continue;
      slots.push(...this.#stored(at, range.address), { ...range, state: this.#stateOf(range), inRedZone: false });
      at = range.address + range.size;
    }
    return [...slots, ...this.#stored(at, high)];
  }

  /** What was stored, however long ago, from `low` up to `high`. */
  readDead(low: number, high: number): Slot[] {
    return this.#stored(low, high, true).map((slot) => ({
      ...slot,
      state: slot.state === 'unwritten' ? 'unwritten' : 'dead',
    }));
  }

  #stateOf({ address, size, content }: NamedRange): Slot['state'] {
    const written = this.#session.machine.memory
      .tags(address, Math.min(size, MAX_SCANNED_BYTES))
      .findIndex((tag) => tag !== 0);
    if (written < 0) return 'unwritten';
    // The caller writes the return address and stacked arguments, before the call begins.
    const fromCaller = address >= this.#frame.sp || content.kind === 'return-address';
    return fromCaller || this.isFresh(address + written) ? 'written' : 'stale';
  }

  #stored(low: number, high: number, includeStale = false): Slot[] {
    const slot = (address: number, size: number, content: SlotContent, state: Slot['state']): Slot => ({
      address,
      size,
      content,
      state,
      inRedZone: false,
    });
    if (high - low > MAX_SCANNED_BYTES) {
      const middle = slot(low + 16, high - low - 32, { kind: 'value', register: undefined }, 'written');
      return [...this.#stored(low, low + 16), middle, ...this.#stored(high - 16, high)];
    }
    const tags = this.#session.machine.memory.tags(low, Math.max(0, high - low));
    const counts = (offset: number): boolean =>
      tags[offset] !== 0 && (includeStale || this.#hasFreshStamp(low + offset));
    const slots: Slot[] = [];
    for (let start = 0, end = 1; start < tags.length; start = end++) {
      if (counts(start)) {
        while (tags[end] === 1 && counts(end)) end++;
        slots.push(
          slot(
            low + start,
            end - start,
            this.#classify(low + start, end - start, tags[start], includeStale),
            'written',
          ),
        );
      } else {
        while (end < tags.length && !counts(end)) end++;
        const state = tags.subarray(start, end).some((tag) => tag !== 0) ? 'stale' : 'unwritten';
        slots.push(slot(low + start, end - start, { kind: 'unused' }, state));
      }
    }
    return slots;
  }

  #classify(address: number, size: number, tag: number, isDead: boolean): SlotContent {
    const { machine, tracker, canary } = this.#session;
    const { roles } = tracker;
    const { memory, architecture } = machine;
    const whole = tag & TAG.stored ? roles.tracked.at(tag & TAG.noRegister) : undefined;
    const part = architecture.registers.names.map((name) => architecture.registers.get(name));
    const register =
      whole &&
      (whole.bits === 8 * size
        ? whole
        : (part.find((view) => view.whole === whole && view.offset === 0 && view.bits === 8 * size) ?? whole));
    // What is left of a wider store, such as the upper half of a pushed int.
    if (!(tag & TAG.stored) && !isDead) return { kind: 'unused' };
    const isWord = 8 * size === architecture.wordBits;
    if (isWord && canary !== undefined && memory.peekValue(address, size) === BigInt.asUintN(8 * size, canary))
      return { kind: 'canary' };
    const isOwn = isDead || (memory.stamp(address) & ~1) === getFrameId(this.#frame.step);
    if (register && isOwn) {
      const incoming = (tag & TAG.incoming) !== 0;
      // A signed return address has been written since the call, and is the return address still.
      if (isWord && roles.has(register, 'link') && (incoming || this.#leadsHome(address, size)))
        return { kind: 'return-address' };
      // A handler takes no arguments, and must preserve every register.
      const isPreserved = roles.has(register, 'callee-saved') || this.#frame.exception !== undefined;
      if (incoming && isPreserved) return { kind: 'saved-register', register: register.name };
      if (incoming && roles.has(register, 'argument')) return { kind: 'argument', register: register.name };
      // Nobody has given this register a value, so it was pushed only to move sp.
      if (incoming && !isDead && roles.has(register, 'result')) return { kind: 'unused' };
    }
    return { kind: 'value', register: register?.name };
  }

  #leadsHome(address: number, size: number): boolean {
    return (
      this.#session.getCodeAddress(this.#session.machine.memory.peekValue(address, size)) === this.#frame.returnAddress
    );
  }
}
