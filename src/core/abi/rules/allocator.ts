import { alignUp } from '../../bytes.ts';
import type { Convention } from '../convention.ts';
import type { Bank, Location, Piece, Rule, Shape } from '../call-layout.ts';
import type { Target } from '../targets.ts';
import { getDataModel, computeLayout, POINTER, type CType, type DataModel } from '../types.ts';

/** Hands out one call's registers and stack, from left to right. Each family of conventions adds its rules. */
export abstract class Allocator {
  /** How many argument registers of each bank are gone. */
  readonly used: Record<Bank, number> = { integer: 0, float: 0 };
  /** The first free byte of the argument area. */
  stack: number;
  readonly target: Target;
  readonly convention: Convention;
  readonly model: DataModel;
  readonly isVariadic: boolean;

  constructor(target: Target, convention: Convention, isVariadic: boolean) {
    this.target = target;
    this.convention = convention;
    this.model = getDataModel(target);
    this.isVariadic = isVariadic;
    this.stack = convention.shadowSpace;
  }

  /** Comes before any argument, because a result in memory may take the first one's place. */
  abstract result(shape: Shape): Location;
  abstract argument(shape: Shape, isNamed: boolean): Location;

  shapeOf(type: CType): Shape {
    const layout = computeLayout(type, this.model);
    if (!/^(aapcs|cdecl)/.test(this.target.convention)) return { type, ...layout };
    // These conventions align an argument as its members require, whatever `aligned` attribute its type has.
    const natural = layout.fields.reduce((widest, { size }) => Math.max(widest, size), 1);
    return { type, ...layout, alignment: Math.min(layout.alignment, natural, this.model.maxAlignment) };
  }

  registers(bank: Bank): readonly string[] {
    return bank === 'integer' ? this.convention.integerArguments : this.convention.floatArguments;
  }

  protected free(bank: Bank): number {
    return this.registers(bank).length - this.used[bank];
  }

  protected take(bank: Bank, count: number): string[] {
    return this.registers(bank).slice(this.used[bank], (this.used[bank] += count));
  }

  /** Why a value does not fit in `bank`. With `closesBank`, no later argument may use what is left of it. */
  protected overflow(bank: Bank, closesBank: boolean): Rule {
    if (this.free(bank) === 0) return { kind: 'registers-exhausted', bank };
    if (closesBank) this.take(bank, this.free(bank));
    return { kind: 'too-few-registers', bank, closesBank };
  }

  /** The value takes a whole number of slots, and is aligned to one at least. */
  protected onStack({ size, alignment }: Pick<Shape, 'size' | 'alignment'>, slot = this.model.pointer): Piece[] {
    const stack = alignUp(this.stack, Math.max(slot, alignment));
    this.stack = stack + alignUp(size, slot);
    return [{ offset: 0, size, stack }];
  }

  protected byReference(rule: Rule, isNamed = true): Location {
    return { pieces: this.argument(this.shapeOf(POINTER), isNamed).pieces, byReference: true, rule };
  }

  protected resultInMemory(rule: Rule): Location {
    const register = this.convention.resultPointer;
    if (!register) return this.byReference(rule);
    return { pieces: splitIntoPieces(this.model.pointer, [register], this.model.pointer), byReference: true, rule };
  }

  protected integerResult({ size }: Shape, rule?: Rule): Location {
    const pieces = splitIntoPieces(size, this.convention.integerResults, this.model.pointer);
    return { pieces, rule: rule ?? (pieces.length > 1 ? { kind: 'register-pair' } : RESULT_IN.integer) };
  }
}

export const RESULT_IN: Record<Bank, Rule> = {
  integer: { kind: 'result-register', bank: 'integer' },
  float: { kind: 'result-register', bank: 'float' },
};

/** Cuts `size` bytes into pieces of `width`, one to a register, for as long as both last. */
export function splitIntoPieces(size: number, registers: readonly string[], width: number): Piece[] {
  return registers
    .slice(0, Math.ceil(size / width))
    .map((register, index) => ({ offset: index * width, size: Math.min(width, size - index * width), register }));
}

/** ARM names a floating-point register by the width in use. */
export function getArmFloatRegister(number: number, width: number): string {
  return (width === 4 ? 's' : width === 8 ? 'd' : 'q') + String(number);
}

/** Describes a float, or an aggregate of up to four floats of one size, which ARM passes alike. */
export function findHomogeneousFloats({ size, fields }: Shape): { count: number; width: number } | undefined {
  if (fields.length === 0) return undefined;
  const width = fields[0].size;
  const alike = fields.every((field) => field.type.kind === 'float' && field.size === width);
  const hasPadding = new Set(fields.map(({ offset }) => offset)).size * width < size;
  return alike && !hasPadding && size <= 4 * width ? { count: size / width, width } : undefined;
}

/** The result of an ARM function whose floats come back in the first floating-point registers. */
export function assignArmFloatResult(shape: Shape): Location | undefined {
  const floats = findHomogeneousFloats(shape);
  if (!floats) return undefined;
  const { count, width } = floats;
  const rule: Rule = shape.type.kind === 'float' ? RESULT_IN.float : { kind: 'homogeneous', count };
  return { pieces: createArmFloatPieces(0, count, width), rule };
}

export function createArmFloatPieces(first: number, count: number, width: number): Piece[] {
  const registers = Array.from({ length: count }, (_, index) => getArmFloatRegister(first + index, width));
  return splitIntoPieces(count * width, registers, width);
}
