import type { Location, Shape } from '../call-layout.ts';
import { isScalar } from '../types.ts';
import { Allocator, RESULT_IN, splitIntoPieces } from './allocator.ts';

const REGISTER_SIZES = [1, 2, 4, 8];

export class MicrosoftAllocator extends Allocator {
  result(shape: Shape): Location {
    const { type, size } = shape;
    const inVector = splitIntoPieces(size, this.convention.floatResults, 16);
    if (type.kind === 'float') return { pieces: inVector, rule: RESULT_IN.float };
    if (isScalar(type))
      return size > 8 ? { pieces: inVector, rule: { kind: 'vector-result' } } : this.integerResult(shape);
    if (REGISTER_SIZES.includes(size)) return this.integerResult(shape, { kind: 'struct-as-integer' });
    return this.resultInMemory({ kind: 'result-in-memory', cause: 'odd-size' });
  }

  argument(shape: Shape, isNamed: boolean): Location {
    const { type, size } = shape;
    if (!REGISTER_SIZES.includes(size)) return this.byReference({ kind: 'odd-size-by-reference' });
    if (this.free('integer') === 0) return { pieces: this.onStack(shape), rule: { kind: 'beyond-fourth' } };
    const [[integer], [float]] = [this.take('integer', 1), this.take('float', 1)];
    const position = this.used.integer;
    if (type.kind === 'float' && this.isVariadic) {
      const [read, duplicate] = isNamed ? [float, integer] : [integer, float];
      return { pieces: splitIntoPieces(size, [read], 8), duplicate, rule: { kind: 'float-in-both', position } };
    }
    const pieces = splitIntoPieces(size, [type.kind === 'float' ? float : integer], 8);
    return { pieces, rule: isScalar(type) ? { kind: 'by-position', position } : { kind: 'struct-as-integer' } };
  }
}
