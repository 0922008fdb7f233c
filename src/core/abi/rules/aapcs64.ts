import type { Bank, Location, Rule, Shape } from '../call-layout.ts';
import { isScalar } from '../types.ts';
import {
  Allocator,
  createArmFloatPieces,
  assignArmFloatResult,
  findHomogeneousFloats,
  splitIntoPieces,
} from './allocator.ts';

const LIMIT = 16;

/** The standard's rules, and Apple's three departures from them. */
export class Aapcs64Allocator extends Allocator {
  get #isApple(): boolean {
    return this.target.system === 'apple';
  }

  result(shape: Shape): Location {
    const floats = assignArmFloatResult(shape);
    if (floats) return floats;
    if (shape.size > LIMIT) return this.resultInMemory({ kind: 'large-result', limit: LIMIT });
    return this.integerResult(shape, isScalar(shape.type) ? undefined : { kind: 'struct-in-registers' });
  }

  argument(shape: Shape, isNamed: boolean): Location {
    const floats = findHomogeneousFloats(shape);
    if (!floats && shape.size > LIMIT) return this.byReference({ kind: 'large-by-reference', limit: LIMIT }, isNamed);
    if (this.#isApple && !isNamed) return { pieces: this.onStack(shape), rule: { kind: 'unnamed-on-stack' } };
    if (!floats) return this.#inIntegerRegisters(shape);
    const { count, width } = floats;
    if (count > this.free('float')) return this.#stacked(shape, 'float');
    const pieces = createArmFloatPieces(this.used.float, count, width);
    this.take('float', count);
    return {
      pieces,
      rule: isScalar(shape.type) ? { kind: 'next-register', bank: 'float' } : { kind: 'homogeneous', count },
    };
  }

  #inIntegerRegisters(shape: Shape): Location {
    const words = Math.ceil(shape.size / 8);
    if (words > this.free('integer')) return this.#stacked(shape, 'integer');
    const skips = !this.#isApple && shape.alignment === 16 && this.used.integer % 2 === 1;
    const skipped = skips && this.take('integer', 1)[0];
    const pieces = splitIntoPieces(shape.size, this.take('integer', words), 8);
    if (skipped) return { pieces, rule: { kind: 'even-register', register: skipped } };
    if (!isScalar(shape.type)) return { pieces, rule: { kind: 'struct-in-registers' } };
    return { pieces, rule: words > 1 ? { kind: 'register-pair' } : { kind: 'next-register', bank: 'integer' } };
  }

  #stacked(shape: Shape, bank: Bank): Location {
    const overflow = this.overflow(bank, true);
    const isPacked = this.#isApple && (bank === 'float' || isScalar(shape.type));
    const isNarrow = isPacked && shape.alignment < 8 && overflow.kind === 'registers-exhausted';
    const rule: Rule = isNarrow ? { kind: 'packed-on-stack' } : overflow;
    return { pieces: this.onStack(shape, isPacked ? 1 : 8), rule };
  }
}
