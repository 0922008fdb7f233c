// How an instruction set is checked against real assemblers and real processors.
//
// 1. `isa/<directory>/samples.ts` exports `function sampleSet(architecture: ArchitectureName): SampleSet`.
// 2. `node scripts/oracles/main.ts <architecture>` assembles its samples with GNU as, runs them on the CPU or QEMU,
//    and writes `isa/<directory>/<architecture>.recorded.txt`. About 4,000 samples make 400 kB, which is the most to keep.
// 3. `npx vitest run src/core/isa/testing -t '<architecture> <mnemonic>'` holds the emulator to that record.
//
// A sample sits at CODE among trapping bytes, and runs until it traps or control leaves it. Whatever it does not
// override is seeded: every register below, the stack page and the data page. All else is unmapped.
//
// - Memory operands: override the base and index so that the address lands within 0x800 of DATA or STACK. The stack
//   pointer starts at STACK. A pc-relative load finds seeded bytes from `.+0x100` to `.+0x10ff`, where the data page is.
// - Branches: write the target as `.+0x40` or `.-0x2000`, with no labels. Any target outside the sample is observed,
//   mapped or not. For an indirect branch or a return, put a `drawCodePointer` result in the register, or in `memory` at STACK.
// - Floats: seeded vector registers and memory hold lanes of a random type, so override the operands with
//   `random.float(64)` or `random.lanes(...)` to be sure of the type you need.
//
// The registers that are seeded and compared, by the names to use in `registers` and `undefined`:
//
//   x86-64  rax…r15, xmm0…xmm15, cf pf af zf sf of, df (starts 0), mxcsr, and the x87
//   i386    eax…edi, xmm0…xmm7, the same flags, mxcsr, and the x87
//   x87     st0…st7 (80 bits, by stack position; empty ones are not compared), ftop (starts 4), ftags (bit n is set if
//           physical register n is in use; starts 0xf0, so four values are on the stack), c0…c3, fcw (starts 0x37f),
//           x87_flags (the low byte of the status word)
//   arm64   x0…x30, sp, v0…v31, n z c v, fpsr
//   armv7   r0…r12, sp, lr, d0…d31, n z c v q, ge (4 bits), thumb, fpscr_nzcv (4 bits), fpscr_control
//
// Each is reached by `machine.get(name)` and `machine.set(name, value)`, in the order above but with ftop and ftags
// first, unless `accessors` has an entry for it. Cumulative floating-point exception flags start clear.
import type { Processor } from '../../machine/processor.ts';
import type { Random } from '../../testing/random.ts';

export type { Random };

export const STACK = 0x20000800;
export const CODE = 0x20001f00;
export const DATA = 0x20002800;

export interface Sample {
  /** One instruction as GNU as takes it, or a few separated by `\n`, such as an IT block. */
  text: string;
  /** The default is AT&T syntax on x86, and ARM state (in unified syntax) on ARMv7. */
  mode?: 'intel' | 'thumb';
  /** Starting values for whole registers. Negative ones wrap. */
  registers?: Record<string, bigint | number>;
  /** Little-endian starting values, inside the stack page or the data page. */
  memory?: { address: number; size: number; value: bigint | number }[];
  /** Registers and flags that the manual leaves undefined after it. */
  undefined?: readonly string[];
  /** Assemble and disassemble it, but do not run it: system calls, privileged instructions, the thread pointer. */
  encodingOnly?: boolean;
}

export type Registers = Pick<Processor, 'get' | 'set' | 'context'>;

export interface Accessor {
  get(machine: Registers): bigint;
  set(machine: Registers, value: bigint): void;
}

export interface SampleSet {
  /** Called by the recorder alone. */
  samples(random: Random): Iterable<Sample>;
  /** For each name above that the instruction set keeps in another form or under another name. */
  accessors?: Record<string, Accessor>;
  /**
   * Tells definitions apart, so that the suite can check that each has a sample. Without it, definitions are known by
   * `Decoded.name`, and those of `Syntax.reference()` must all turn up.
   */
  definitions?: { all: readonly string[]; of(bytes: Uint8Array, context: number): string | undefined };
}

/** A word-aligned address outside the sample, for an indirect branch. Add 1 for Thumb. */
export function drawCodePointer(random: Random): number {
  return CODE - 4 * random.between(1, 0x300);
}
