import type { Program } from '../program/program.ts';
import { CONSTRUCTORS, DESTRUCTORS } from '../program/section-names.ts';
import type { OutputSection } from './layout.ts';

/** The older lists, which are run from their ends. */
const BACKWARD = /^\.[cd]tors/;
const LOWEST_PRIORITY = 65535;

/** A number at the end of a section's name is its priority. */
function getPriority({ name }: OutputSection): number {
  if (name.startsWith('.preinit')) return -1;
  const written = /\.(\d+)$/.exec(name)?.[1];
  if (!written) return LOWEST_PRIORITY;
  return BACKWARD.test(name) ? LOWEST_PRIORITY - Number(written) : Number(written);
}

function readPointers({ name, inputs }: OutputSection, pointerSize: number): number[] {
  const pointers = inputs.flatMap(({ bytes }) =>
    Array.from({ length: Math.floor(bytes.length / pointerSize) }, (_, index) =>
      bytes.subarray(index * pointerSize, (index + 1) * pointerSize).reduceRight((sum, byte) => sum * 256 + byte, 0),
    ),
  );
  return BACKWARD.test(name) ? pointers.reverse() : pointers;
}

/** The functions that a loader would call before and after `main`, if there are any. */
export function readInitArrays(sections: readonly OutputSection[], pointerSize: number): Program['lifetime'] {
  const [constructors, destructors] = [CONSTRUCTORS, DESTRUCTORS].map((pattern) =>
    sections
      .filter(({ name }) => pattern.test(name))
      .sort((a, b) => getPriority(a) - getPriority(b))
      .flatMap((section) => readPointers(section, pointerSize)),
  );
  return constructors.length + destructors.length > 0 ? { constructors, destructors } : undefined;
}
