// An encoding's offsets are running sums of its arguments' sizes. They are the only trace of what the type codes leave
// out: a vector argument or member, and a struct's packing or alignment.
import { TARGETS } from '../../abi/targets.ts';
import { getDataModel, INT, computeLayout, type CType, type DataModel } from '../../abi/types.ts';

export interface WrittenNumber {
  digits: string;
  column: number;
}

export type OffsetFault =
  /** An argument with no code has the offset `offset`. */
  { kind: 'omitted-argument'; offset: number } | { kind: 'offset-mismatch'; expected: number; actual: string };

interface Mismatch {
  /** How many numbers agreed before this one. */
  matchCount: number;
  problem: OffsetFault & { column: number };
}

/** An encoding does not name its platform, so it may agree with any of these. */
const DATA_MODELS = (['x86-64-apple', 'arm64-apple', 'i386-linux', 'armv7-linux'] as const).map((name) =>
  getDataModel(TARGETS[name]),
);

/** An integer counts as an `int` at least. Nothing is aligned. */
function getEncodedSize(type: CType, model: DataModel): number {
  const { size } = computeLayout(type, model);
  return type.kind === 'integer' ? Math.max(size, computeLayout(INT, model).size) : size;
}

function findMismatch(
  parameters: readonly CType[],
  numbers: readonly (WrittenNumber | undefined)[],
  model: DataModel,
): Mismatch | undefined {
  let expected = 0;
  for (const [index, number] of numbers.entries()) {
    const parameter = parameters.at(index);
    const next = expected + (parameter ? getEncodedSize(parameter, model) : 0);
    if (number && number.digits !== String(expected)) {
      const { digits, column } = number;
      // With no code between them, two offsets run together: the `816` of `v36@0:816i32` is 8, then 16.
      if (parameter && digits.startsWith(`${expected}${next}`)) {
        const problem = { kind: 'omitted-argument', offset: next, column: column + String(expected).length } as const;
        return { matchCount: index + 1, problem };
      }
      return { matchCount: index, problem: { kind: 'offset-mismatch', expected, actual: digits, column } };
    }
    expected = next;
  }
  return undefined;
}

/** Checks `offsets`, one for each of `parameters`, and `frameSize`. Reports from the data model that agrees longest. */
export function findOffsetMismatch(
  parameters: readonly CType[],
  offsets: readonly (WrittenNumber | undefined)[],
  frameSize: WrittenNumber | undefined,
): Mismatch['problem'] | undefined {
  const mismatches = DATA_MODELS.map((model) => findMismatch(parameters, [...offsets, frameSize], model));
  if (!mismatches.every((mismatch) => mismatch !== undefined)) return undefined;
  return mismatches.reduce((best, mismatch) => (mismatch.matchCount > best.matchCount ? mismatch : best)).problem;
}
