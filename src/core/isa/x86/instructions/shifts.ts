import { Value } from '../../../machine/value.ts';
import type { Execution, OperandLocation } from '../execution.ts';
import { computeResultFlags } from '../flags.ts';
import { hex, defineInstruction, type Semantics, type InstructionDefinition, type RowOptions } from '../definition.ts';

interface Shifted {
  result: Value;
  cf: Value;
  /** The manual defines it only for a count of one. */
  of: Value;
}

/** `count` has 8 bits, and is already cut to five of them, or six for 64-bit operands. */
type Shift = (value: Value, count: Value, x: Execution) => Shifted;

function shiftBy(x: Execution, target: OperandLocation, amount: OperandLocation, shift: Shift, rotates = false): void {
  const mask = x.size === 64 ? 63 : 31;
  const count = amount.constant === undefined ? amount.read().and(mask) : x.builder.constant(8, amount.constant & mask);
  const { result, cf, of } = shift(target.read(), count, x);
  target.write(result);
  // A count of zero leaves every flag alone.
  for (const [flag, value] of Object.entries({ cf, of, ...(rotates ? {} : computeResultFlags(x, result)) })) {
    if (amount.constant === undefined) x.set(flag, count.eq(0).select(x.get(flag), value));
    else if (amount.constant & mask) x.set(flag, value);
  }
}

function leftward(result: Value, cf: Value): Shifted {
  return { result, cf, of: result.sign.xor(cf) };
}

function rightward(result: Value, cf: Value): Shifted {
  return { result, cf, of: result.sign.xor(result.bit(result.bits - 2)) };
}

const lastOutLeft = (value: Value, count: Value): Value => value.shl(count.sub(1)).sign;
const lastOutRight = (value: Value, count: Value): Value => value.shr(count.sub(1)).bit(0);

const shl: Shift = (value, count) => leftward(value.shl(count), lastOutLeft(value, count));
const shr: Shift = (value, count) => rightward(value.shr(count), lastOutRight(value, count));
const sar: Shift = (value, count) => rightward(value.sar(count), value.sar(count.sub(1)).bit(0));
const rol: Shift = (value, count) => leftward(value.rol(count), value.rol(count).bit(0));
const ror: Shift = (value, count) => rightward(value.ror(count), value.ror(count).sign);

/** Rotates a ring made of the value and the carry flag. */
function throughCarry(finish: typeof leftward): Shift {
  return (value, count, x) => {
    const width = BigInt(x.size + 1);
    const rotate = (ring: bigint, bitCount: bigint): bigint => {
      const left = finish === leftward ? bitCount % width : width - (bitCount % width);
      return (ring << left) | (ring >> (width - left));
    };
    const ring = Value.compute(x.size + 1, rotate, [Value.concat([value, x.get('cf')]), count]);
    return finish(ring.extract(0, x.size), ring.sign);
  };
}

function defineFamily(mnemonic: string, digit: number, shift: Shift, options?: RowOptions): InstructionDefinition[] {
  const semantics: Semantics = (x, target, amount) => shiftBy(x, target, amount, shift, digit < 4);
  return [
    defineInstruction(`${mnemonic} r/m, {1}`, `D0+w /${digit}`, semantics, options),
    defineInstruction(`${mnemonic} r/m, cl`, `D2+w /${digit}`, semantics, options),
    defineInstruction(`${mnemonic} r/m, imm8`, `C0+w /${digit}`, semantics, options),
  ];
}

/** A double shift fills the vacated bits from a second register. */
function defineDoubleShiftFamily(mnemonic: string, opcode: number, forward: 'shl' | 'shr'): InstructionDefinition[] {
  const backward = forward === 'shl' ? 'shr' : 'shl';
  const semantics: Semantics = (x, target, source, amount) =>
    shiftBy(x, target, amount, (value, count) => {
      // In two steps, since a shift by the whole width would wrap round to none.
      const nudged = source.read()[backward](1);
      const incoming = nudged[backward](count.xor(x.size - 1));
      const result = value[forward](count).or(incoming).from({ kind: 'computed' });
      const cf = (forward === 'shl' ? lastOutLeft : lastOutRight)(value, count);
      return { result, cf, of: result.sign.xor(value.sign) };
    });
  return [
    defineInstruction(`${mnemonic} r/m, r, imm8`, `0F ${hex(opcode)} /r`, semantics),
    defineInstruction(`${mnemonic} r/m, r, {cl}`, `0F ${hex(opcode + 1)} /r`, semantics),
  ];
}

export const SHIFTS: InstructionDefinition[] = [
  ...defineFamily('rol', 0, rol),
  ...defineFamily('ror', 1, ror),
  ...defineFamily('rcl', 2, throughCarry(leftward)),
  ...defineFamily('rcr', 3, throughCarry(rightward)),
  ...defineFamily('shl', 4, shl, { aliases: ['sal'] }),
  ...defineFamily('shr', 5, shr),
  ...defineFamily('sar', 7, sar),
  ...defineDoubleShiftFamily('shld', 0xa4, 'shl'),
  ...defineDoubleShiftFamily('shrd', 0xac, 'shr'),
];
