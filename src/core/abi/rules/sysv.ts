import type { Bank, Location, Piece, Rule, Shape } from '../call-layout.ts';
import { isScalar } from '../types.ts';
import { Allocator, RESULT_IN, splitIntoPieces } from './allocator.ts';

const LIMIT = 16;

type Class = Bank | 'x87' | 'memory';

function merge(left: Class, right: Class): Class {
  if (left === right) return left;
  if (left === 'memory' || right === 'memory') return 'memory';
  return left === 'integer' || right === 'integer' ? 'integer' : 'memory';
}

/** The bank of each eight bytes, unless a `long double` or an unaligned member keeps the value out of both. */
function classify({ fields }: Shape): Bank[] | 'x87' | 'memory' {
  if (fields.some((field) => field.offset % field.size !== 0)) return 'memory';
  // Eight bytes of nothing but padding take no register.
  const end = Math.max(0, ...fields.map((field) => field.offset + field.size));
  const classes = Array.from(
    { length: Math.ceil(end / 8) },
    (_, index) =>
      fields
        .filter((field) => field.offset < 8 * index + 8 && field.offset + field.size > 8 * index)
        .map((field): Class => (field.type.kind !== 'float' ? 'integer' : field.size > 8 ? 'x87' : 'float'))
        .reduce<Class | undefined>((left, right) => (left ? merge(left, right) : right), undefined) ?? 'integer',
  );
  if (classes.every((entry) => entry === 'integer' || entry === 'float')) return classes;
  return classes.every((entry) => entry === 'x87') ? 'x87' : 'memory';
}

function assign(shape: Shape, banks: Bank[], next: (bank: Bank) => string, single: Rule): Location {
  const pieces: Piece[] = splitIntoPieces(shape.size, banks.map(next), 8);
  if (!isScalar(shape.type)) return { pieces, rule: { kind: 'eightbytes', banks } };
  return { pieces, rule: banks.length > 1 ? { kind: 'register-pair' } : single };
}

export class SysVAllocator extends Allocator {
  result(shape: Shape): Location {
    if (shape.size > LIMIT) return this.resultInMemory({ kind: 'large-result', limit: LIMIT });
    const banks = classify(shape);
    if (banks === 'memory') return this.resultInMemory({ kind: 'result-in-memory', cause: 'mixed-x87' });
    if (banks === 'x87') return { pieces: splitIntoPieces(16, ['st0'], 16), rule: { kind: 'x87-result' } };
    const registers = { integer: this.convention.integerResults, float: this.convention.floatResults };
    const used = { integer: 0, float: 0 };
    return assign(shape, banks, (bank) => registers[bank][used[bank]++], RESULT_IN[banks[0]]);
  }

  argument(shape: Shape): Location {
    const stacked = (rule: Rule): Location => ({ pieces: this.onStack(shape), rule });
    if (shape.size > LIMIT) return stacked({ kind: 'too-large-for-registers', limit: LIMIT });
    const banks = classify(shape);
    if (typeof banks === 'string') return stacked({ kind: 'x87-in-memory' });
    const short = banks.find((bank) => banks.filter((other) => other === bank).length > this.free(bank));
    if (short) return stacked(this.overflow(short, false));
    return assign(shape, banks, (bank) => this.take(bank, 1)[0], { kind: 'next-register', bank: banks[0] });
  }
}
