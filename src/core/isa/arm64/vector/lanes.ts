// The shapes that many vector definitions share.
import { mapLanes } from '../../../machine/arithmetic.ts';
import { Value } from '../../../machine/value.ts';
import type { Fields } from '../../fixed-width/pattern.ts';
import type { Execution, Semantics } from '../execution.ts';
import { getLaneBits, defineInstruction } from '../float/operands.ts';
import type { InstructionDefinition, RowOptions } from '../definition.ts';

export type LaneOperation = (x: Execution, ...lanes: Value[]) => Value;

export const TWO = '<Vd.T>, <Vn.T>';
export const THREE = '<Vd.T>, <Vn.T>, <Vm.T>';

/** Applies an operation to each lane of `Rn`, `Rm` and `Rd`: to as many of them as `sources` says. */
export function defineLanewise(sources: number, operation: LaneOperation): Semantics {
  return (x) => {
    const vectors = ['Rn', 'Rm', 'Rd'].slice(0, sources).map((field) => x.get(field));
    x.set(
      'Rd',
      mapLanes(getLaneBits(x.f), vectors, (...lanes) => operation(x, ...lanes)),
    );
  };
}

/** Combines each even lane with the next. */
export function groupInPairs(lanes: readonly Value[], combine: (even: Value, odd: Value) => Value): Value[] {
  return lanes.flatMap((lane, index) => (index % 2 ? [] : combine(lane, lanes[index + 1])));
}

/** Applies an operation to neighbouring lanes of `Rn`, then of `Rm`. */
export function mapPairs(operation: LaneOperation): Semantics {
  return (x) => {
    const lanes = ['Rn', 'Rm'].flatMap((field) => x.get(field).lanes(getLaneBits(x.f)));
    x.set('Rd', Value.concat(groupInPairs(lanes, (even, odd) => operation(x, even, odd))));
  };
}

/** Folds all the lanes of `Rn` into one, as a balanced tree. */
export function reduceLanes(operation: LaneOperation, prepare: LaneOperation = (_, lane) => lane): Semantics {
  return (x) => {
    let lanes = x.get('Rn').lanes(getLaneBits(x.f));
    lanes = lanes.map((lane) => prepare(x, lane));
    while (lanes.length > 1) lanes = groupInPairs(lanes, (even, odd) => operation(x, even, odd));
    x.set('Rd', lanes[0]);
  };
}

export function getLane({ f, get }: Execution, field: string, index = f.index): Value {
  return get(field).extract(index * getLaneBits(f), getLaneBits(f));
}

export function repeat(lane: Value, bits: number): Value {
  return Value.concat(Array<Value>(bits / lane.bits).fill(lane));
}

/** Runs `semantics` as though every lane of `Rm` held the one that `index` picks. */
export function mapByElement(semantics: Semantics): Semantics {
  return (x) =>
    semantics({ ...x, get: (field) => (field === 'Rm' ? repeat(getLane(x, field), x.bitsOf('Rn')) : x.get(field)) });
}

/** The encoding of a by-element definition from its size field on, for lanes of 16, 32 or 64 bits. */
export function getElementEncoding(size: number, opcode: string): string {
  const [sizeBits, middle] = [
    ['01', 'index.low:2 Rm:4'],
    ['10', 'index.low Rm:5'],
    ['11', '0 Rm:5'],
  ][size - 1];
  return `1111 size=${sizeBits} ${middle} ${opcode} index 0`;
}

type VectorDefinition = [name: string, U: number, middle: string, forms: string | string[], semantics: Semantics];

/** `middle` is the encoding from bit 27 down to bit 10. */
export function defineVector(
  ...[name, U, middle, forms, semantics, options]: [...VectorDefinition, RowOptions?]
): InstructionDefinition {
  return defineInstruction(name, `0 Q U=${U} 0 ${middle} Rn:5 Rd:5`, forms, semantics, options);
}

/** The definition that does the same to a lone b, h, s or d register. */
export function defineScalar(
  ...[name, U, middle, forms, semantics, options]: [...VectorDefinition, RowOptions?]
): InstructionDefinition {
  const scalarForms = [forms].flat().map((form) => form.replace(/<V(\w)\.T>/g, '<F$1>'));
  return defineInstruction(name, `01 U=${U} 1 ${middle} Rn:5 Rd:5`, scalarForms, semantics, options);
}

export const NARROW_LANES = { valid: (f: Fields): boolean => f.size < 3 };

/** A vector definition with its scalar twin, which for integers exists only at 64 bits. */
export function defineVectorAndScalar(...declaration: VectorDefinition): InstructionDefinition[] {
  return [defineVector(...declaration), defineScalar(...declaration, { valid: (f) => 'sz' in f || f.size === 3 })];
}

/** Declares the signed and the unsigned definition of an operation, which reads `U`. */
export function defineSignedAndUnsigned(
  name: string,
  declare: (name: string, U: number) => InstructionDefinition | InstructionDefinition[],
): InstructionDefinition[] {
  return ['s', 'u'].flatMap((letter, U) => declare(letter + name, U));
}

export function toMask(condition: Value, bits: number): Value {
  return condition.signExtend(bits);
}

export function isLess({ f }: Execution, left: Value, right: Value): Value {
  return f.U ? left.ltU(right) : left.ltS(right);
}

export function shiftRight({ f }: Execution, lane: Value, count: Value | number): Value {
  return f.U ? lane.shr(count) : lane.sar(count);
}

export const computeAbsoluteDifference: LaneOperation = (x, n, m) => isLess(x, n, m).select(m.sub(n), n.sub(m));
