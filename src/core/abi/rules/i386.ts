import type { Location, Rule, Shape } from '../call-layout.ts';
import { isScalar } from '../types.ts';
import { Allocator, splitIntoPieces } from './allocator.ts';

/** cdecl, stdcall and fastcall. Compilers disagree on fastcall beyond small scalars; this is Clang for Linux. */
export class I386Allocator extends Allocator {
  /** Each word of a struct costs fastcall one of its registers, although the struct travels on the stack. */
  #allowance = this.convention.integerArguments.length;

  result(shape: Shape): Location {
    if (shape.type.kind === 'float')
      return { pieces: splitIntoPieces(shape.size, ['st0'], shape.size), rule: { kind: 'x87-result' } };
    if (isScalar(shape.type)) return this.integerResult(shape);
    const pieces = this.onStack({ size: 4, alignment: 4 });
    return { pieces, byReference: true, rule: { kind: 'result-in-memory', cause: 'struct' } };
  }

  argument(shape: Shape): Location {
    const stacked = (rule: Rule): Location => ({ pieces: this.onStack(shape), rule });
    const { name } = this.convention;
    if (this.isVariadic && name !== 'cdecl') return stacked({ kind: 'variadic-cdecl' });
    if (name !== 'fastcall') return stacked({ kind: 'stack-only' });
    if (!isScalar(shape.type)) this.#charge(shape);
    if (!isScalar(shape.type) || shape.type.kind === 'float' || shape.size > 4)
      return stacked({ kind: 'fastcall-unfit' });
    if (this.#allowance-- > 0) {
      return {
        pieces: splitIntoPieces(shape.size, this.take('integer', 1), 4),
        rule: { kind: 'next-register', bank: 'integer' },
      };
    }
    return stacked(this.free('integer') > 0 ? { kind: 'fastcall-forfeit' } : this.overflow('integer', false));
  }

  #charge({ type, size, fields }: Shape): void {
    if (fields.length === 1 && fields[0].type.kind === 'float' && size <= 8) return;
    this.#allowance -= Math.ceil(size / 4);
    const wrapsOneWord = size === 4 && 'members' in type && fields.length === 1 && isScalar(type.members[0].type);
    if (wrapsOneWord && this.#allowance > 0) this.take('integer', 1);
  }
}
