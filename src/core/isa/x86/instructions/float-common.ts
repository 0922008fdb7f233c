// What SSE and the x87 share.
import type { Comparison, Rounding } from '../../../machine/float/index.ts';
import type { Execution } from '../execution.ts';

/** What each value of a rounding-control field means. */
export const ROUNDINGS: readonly Rounding[] = ['nearest-even', 'down', 'up', 'toward-zero'];

/** Floats compare as unsigned integers do, with the parity flag for a NaN. */
export function setComparisonFlags(x: Execution, { less, equal, unordered }: Comparison): void {
  x.setFlags({ zf: equal.or(unordered), pf: unordered, cf: less.or(unordered), of: 0, sf: 0, af: 0 });
}
