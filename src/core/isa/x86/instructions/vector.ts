// What the SSE families share.
import { mapLanes } from '../../../machine/arithmetic.ts';
import { Value } from '../../../machine/value.ts';
import type { Execution } from '../execution.ts';
import { defineInstruction, type Semantics, type InstructionDefinition } from '../definition.ts';

export type LaneOperation = (left: Value, right: Value, x: Execution) => Value;

/** The lane width that the last letter of a mnemonic stands for. */
export const LANE_BITS: Readonly<Record<string, number>> = { b: 8, w: 16, d: 32, q: 64 };

/** The commonest shape: a register, combined with a register or 16 bytes of memory. */
export function definePacked(
  mnemonic: string,
  opcode: string,
  semantics: Semantics,
  extra = '',
): InstructionDefinition {
  return defineInstruction(`${mnemonic} xmm, xmm/m128${extra && `, ${extra}`}`, `${opcode} /r`, semantics);
}

export function defineLanewise(bits: number, operate: LaneOperation): Semantics {
  return (x, target, source) =>
    target.write(mapLanes(bits, [target.read(), source.read()], (a, b) => operate(a, b, x)));
}

/** Splits a list like `'b FC, w FD'` into the mnemonics' endings and their opcodes. */
export function defineVariants(list: string): [ending: string, opcode: string][] {
  return list.split(', ').map((entry) => [entry.slice(0, entry.indexOf(' ')), entry.slice(entry.indexOf(' ') + 1)]);
}

/** Combines each pair of neighbouring lanes, first the destination's and then the source's. */
export function defineHorizontal(bits: number, operate: LaneOperation): Semantics {
  return (x, target, source) => {
    const pairs = Value.concat([target.read(), source.read()]);
    target.write(mapLanes(2 * bits, [pairs], (pair) => operate(pair.extract(0, bits), pair.extract(bits, bits), x)));
  };
}
