import type { Location, Rule, Shape } from '../call-layout.ts';
import { isScalar } from '../types.ts';
import {
  Allocator,
  createArmFloatPieces,
  assignArmFloatResult,
  findHomogeneousFloats,
  splitIntoPieces,
} from './allocator.ts';

const SINGLES = 16;

export class Aapcs32Allocator extends Allocator {
  /** One bit for each of s0 to s15 that is taken. */
  #singles = 0;

  get #isHard(): boolean {
    return this.convention.floatArguments.length > 0 && !this.isVariadic;
  }

  get #softRule(): Rule {
    return { kind: this.convention.floatArguments.length > 0 ? 'variadic-soft-float' : 'soft-float' };
  }

  result(shape: Shape): Location {
    const floats = this.#isHard && assignArmFloatResult(shape);
    if (floats) return floats;
    if (isScalar(shape.type))
      return this.integerResult(shape, shape.type.kind === 'float' ? this.#softRule : undefined);
    if (shape.size <= 4) return this.integerResult(shape, { kind: 'struct-in-registers' });
    return this.resultInMemory({ kind: 'large-result', limit: 4 });
  }

  argument(shape: Shape): Location {
    const floats = this.#isHard && findHomogeneousFloats(shape);
    return floats ? this.#inFloatRegisters(shape, floats.count, floats.width) : this.#inCoreRegisters(shape);
  }

  #inFloatRegisters(shape: Shape, count: number, width: number): Location {
    const [step, length] = [width / 4, shape.size / 4];
    for (let first = 0; first + length <= SINGLES; first += step) {
      const expected = ((1 << length) - 1) << first;
      if (this.#singles & expected) continue;
      let rule: Rule = this.#singles > expected ? { kind: 'back-fill' } : { kind: 'next-register', bank: 'float' };
      if (!isScalar(shape.type)) rule = { kind: 'homogeneous', count };
      this.#singles |= expected;
      return { pieces: createArmFloatPieces(first / step, count, width), rule };
    }
    const all = (1 << SINGLES) - 1;
    const rule: Rule =
      this.#singles === all
        ? { kind: 'registers-exhausted', bank: 'float' }
        : { kind: 'too-few-registers', bank: 'float', closesBank: true };
    this.#singles = all;
    return { pieces: this.onStack(shape), rule };
  }

  #inCoreRegisters(shape: Shape): Location {
    const words = Math.ceil(shape.size / 4);
    const skips = shape.alignment === 8 && this.used.integer % 2 === 1;
    const free = this.free('integer') - Number(skips);
    // A value may straddle the last register and the stack only if it is the first thing on the stack.
    if (free === 0 || (words > free && this.stack > 0)) {
      return { pieces: this.onStack(shape), rule: this.overflow('integer', true) };
    }
    const skipped = skips ? this.take('integer', 1)[0] : undefined;
    const pieces = splitIntoPieces(shape.size, this.take('integer', Math.min(words, free)), 4);
    if (words > free) {
      const [rest] = this.onStack({ size: shape.size - 4 * free, alignment: 4 });
      return { pieces: [...pieces, { ...rest, offset: 4 * free }], rule: { kind: 'split', skipped } };
    }
    if (skipped) return { pieces, rule: { kind: 'even-register', register: skipped } };
    if (shape.type.kind === 'float') return { pieces, rule: this.#softRule };
    if (!isScalar(shape.type)) return { pieces, rule: { kind: 'struct-in-registers' } };
    return { pieces, rule: words > 1 ? { kind: 'register-pair' } : { kind: 'next-register', bank: 'integer' } };
  }
}
