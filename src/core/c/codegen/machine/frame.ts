// The slots of a frame. As in LLVM without optimisation, they are laid out from the high end in order of creation.
import { alignUp } from '../../../bytes.ts';

export interface Slot {
  kind: 'slot';
  size: number;
  alignment: number;
  /** Counted from the CFA, the value of sp just before the call. Set by `layOut` unless the slot is an argument's. */
  offset: number;
  /** The size of the largest array in it, for the stack protector. */
  arraySize?: number;
  isAddressTaken?: boolean;
}

/** Clang's `ssp-buffer-size`: arrays from this size up lie nearest to the canary. */
const LARGE_ARRAY_SIZE = 8;

export function createFixedSlot(offset: number, size: number): Slot {
  return { kind: 'slot', size, alignment: 1, offset };
}

/** Lower ranks lie nearer to the canary. */
function getProtectionRank({ arraySize, isAddressTaken }: Slot): number {
  if (arraySize !== undefined) return arraySize >= LARGE_ARRAY_SIZE ? 0 : 1;
  return isAddressTaken ? 2 : 3;
}

export class Frame {
  #slots: Slot[] = [];
  /** Slots that follow every variable: spills, and what Clang's back end adds. */
  readonly #lateSlots: Slot[] = [];
  canary?: Slot;
  /** The largest argument area of any call. It lies at sp. */
  outgoingSize = 0;
  /** The size of the function's own argument area. */
  incomingSize = 0;
  hasCalls = false;
  /** Whether sp moves after the prologue. */
  hasDynamicAllocation = false;
  /** Whether the code reads the frame pointer. */
  isAddressTaken = false;

  createSlot(size: number, alignment: number): Slot {
    const slot: Slot = { kind: 'slot', size: Math.max(size, 1), alignment, offset: 0 };
    this.#slots.push(slot);
    return slot;
  }

  createLateSlot(size: number, alignment = size): Slot {
    const slot: Slot = { kind: 'slot', size, alignment, offset: 0 };
    this.#lateSlots.push(slot);
    return slot;
  }

  removeSlot(slot: Slot): void {
    this.#slots = this.#slots.filter((other) => other !== slot);
  }

  /** The rule of `-fstack-protector-strong`. */
  needsProtection(): boolean {
    return this.hasDynamicAllocation || this.#slots.some((slot) => getProtectionRank(slot) < 3);
  }

  /** Assigns offsets below the first `savedSize` bytes, and returns the depth of the lowest slot. */
  layOut(savedSize: number): number {
    const ordered = this.canary
      ? [this.canary, ...this.#slots.toSorted((left, right) => getProtectionRank(left) - getProtectionRank(right))]
      : this.#slots;
    let depth = savedSize;
    for (const slot of [...ordered, ...this.#lateSlots]) {
      depth = alignUp(depth + slot.size, slot.alignment);
      slot.offset = -depth;
    }
    return depth;
  }
}
