import type { Bank, Location, Piece, Rule, Shape } from '../call-layout.ts';
import { isScalar } from '../types.ts';
import { Allocator, getArmFloatRegister, RESULT_IN } from './allocator.ts';

const MAX_PARTS = 4;

interface Part {
  bank: Bank;
  offset: number;
  size: number;
}

/** Takes a value apart: each float stands alone, and the integers within each eight bytes travel together. */
function expand({ size, fields }: Shape): Part[] {
  const parts: Part[] = [];
  for (let start = 0; start < size; start += 8) {
    const inside = fields.filter((field) => field.offset >= start && field.offset < start + 8);
    const floats = inside.filter(({ type, offset, size }) => {
      const overlapping = inside.filter((other) => other.offset < offset + size && other.offset + other.size > offset);
      return type.kind === 'float' && overlapping.every((other) => other.type.kind === 'float' && other.size === size);
    });
    const own: Part[] = [...new Map(floats.map((field) => [field.offset, field.size]))].map(([offset, size]) => ({
      bank: 'float',
      offset,
      size,
    }));
    const integers = inside.filter((field) => !floats.includes(field));
    if (integers.length > 0) {
      const low = Math.min(...integers.map((field) => field.offset));
      const high = Math.max(...integers.map((field) => field.offset + field.size));
      let unit = 1;
      while (low - (low % unit) + unit < high) unit *= 2;
      own.push({ bank: 'integer', offset: low - (low % unit), size: unit });
    }
    parts.push(...own.sort((left, right) => left.offset - right.offset));
  }
  return parts;
}

/** `swiftcall`, as Clang applies it to C types whose scalars have at most 8 bytes. */
export class SwiftAllocator extends Allocator {
  result(shape: Shape): Location {
    const parts = expand(shape);
    const count = parts.length;
    if (count > MAX_PARTS) return this.resultInMemory({ kind: 'swift-indirect', count });
    const registers = { integer: this.convention.integerResults, float: this.convention.floatResults };
    const used = { integer: 0, float: 0 };
    const pieces = parts.map((part) => this.#inRegister(shape, part, registers[part.bank][used[part.bank]++]));
    return {
      pieces,
      rule: count === 1 && isScalar(shape.type) ? RESULT_IN[parts[0].bank] : { kind: 'swift-expanded', count },
    };
  }

  argument(shape: Shape): Location {
    const parts = expand(shape);
    const count = parts.length;
    const { bank } = parts[0];
    if (count > MAX_PARTS) return this.byReference({ kind: 'swift-indirect', count });
    const single: Rule = { kind: this.free(bank) > 0 ? 'next-register' : 'registers-exhausted', bank };
    const pieces = parts.map((part) =>
      this.free(part.bank) > 0 ? this.#inRegister(shape, part, this.take(part.bank, 1)[0]) : this.#stacked(shape, part),
    );
    return { pieces, rule: count === 1 && isScalar(shape.type) ? single : { kind: 'swift-expanded', count } };
  }

  #inRegister(shape: Shape, { offset, size }: Part, name: string): Piece {
    const register = name.startsWith('v') ? getArmFloatRegister(Number(name.slice(1)), size) : name;
    return { offset, size: Math.min(size, shape.size - offset), register };
  }

  #stacked(shape: Shape, { offset, size }: Part): Piece {
    const [piece] = this.onStack({ size, alignment: size }, this.target.name === 'arm64-apple' ? 1 : 8);
    return { ...piece, offset, size: Math.min(size, shape.size - offset) };
  }
}
