import type { Instruction } from './instruction.ts';
import type { Transfer } from './ir-builder.ts';
import type { Register } from './registers.ts';
import type { Trap } from './trap.ts';
import type { Value } from './value.ts';

interface RegisterRead {
  register: Register;
  value: bigint;
}

interface RegisterWrite {
  register: Register;
  before: bigint;
  after: bigint;
  /** What all of the physical register held, since a write to a part may clear the rest. */
  wholeBefore: bigint;
  /** Host code left a value that means nothing. */
  isClobber?: boolean;
}

export interface MemoryAccess {
  address: number;
  size: number;
  /** Left as zero for a block of more than 16 bytes. */
  value: bigint;
  isUnnamedArgument?: true;
}

/** All that one step did. */
export interface StepRecord {
  /** How many steps came before it. */
  index: number;
  address: number;
  /** Absent for a library function, an interrupt or a failed fetch. */
  instruction?: Instruction;
  /** What any value in the instruction's IR came to. */
  evaluate?: (value: Value) => bigint;
  /** Its condition failed. */
  skipped: boolean;
  reads: RegisterRead[];
  writes: RegisterWrite[];
  loads: MemoryAccess[];
  stores: (MemoryAccess & { before: bigint })[];
  transfer?: { kind: Transfer['kind']; target: bigint; taken: boolean };
  /** Whether or not the platform then handled it. */
  trap?: Trap;
  /** The name of the exception it entered. */
  exception?: string;
  /** How many bytes it printed. */
  printed: number;
}

export function createEmptyRecord(index: number, address: number): StepRecord {
  return { index, address, skipped: false, reads: [], writes: [], loads: [], stores: [], printed: 0 };
}
