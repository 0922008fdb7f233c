import { countOnes, countTrailingZeros, reverse } from '../../../machine/arithmetic.ts';
import type { Value } from '../../../machine/value.ts';
import type { Execution, OperandLocation } from '../execution.ts';
import { hex, defineInstruction, type Semantics, type InstructionDefinition } from '../definition.ts';

/** A bit number in a register may reach memory far beyond the operand, in either direction. */
function locateBit(x: Execution, base: OperandLocation, number: Value): OperandLocation {
  const { address } = base;
  if (!address) return base;
  const distance = number
    .signExtend(x.wordBits)
    .sar(3)
    .and(-x.size / 8);
  return x.memory(x.size, () => address().add(distance));
}

function bitTest(
  mnemonic: string,
  digit: number,
  change?: (value: Value, mask: Value) => Value,
): InstructionDefinition[] {
  const semantics: Semantics = (x, base, bit) => {
    const number = bit.read();
    const holder = bit.name ? locateBit(x, base, number) : base;
    const value = holder.read();
    const mask = x.builder.constant(x.size, 1).shl(number.and(x.size - 1));
    x.set('cf', value.and(mask).ne(0));
    if (change) holder.write(change(value, mask));
  };
  const options = { lockable: change !== undefined };
  return [
    defineInstruction(`${mnemonic} r/m, r`, `0F ${hex(0x83 + 8 * digit)} /r`, semantics, options),
    defineInstruction(`${mnemonic} r/m, imm8`, `0F BA /${digit}`, semantics, options),
  ];
}

/** With no bit set, real processors leave the whole destination as it was. */
function scan(find: (value: Value) => Value): Semantics {
  return (x, target, source) => {
    const value = source.read();
    x.set('zf', value.eq(0));
    x.provided(value.ne(0), () => target.write(find(value).from({ kind: 'computed' })));
  };
}

function countZeros(count: (value: Value) => Value): Semantics {
  return (x, target, source) => {
    const value = source.read();
    const zeros = count(value);
    target.write(zeros);
    x.setFlags({ cf: value.eq(0), zf: zeros.eq(0) });
  };
}

const populationCount: Semantics = (x, target, source) => {
  const value = source.read();
  target.write(countOnes(value));
  x.setFlags({ zf: value.eq(0), cf: 0, of: 0, sf: 0, af: 0, pf: 0 });
};

const swapBytes: Semantics = (_, target, source = target) => target.write(reverse(source.read(), 8));

export const BITS: InstructionDefinition[] = [
  ...bitTest('bt', 4),
  ...bitTest('bts', 5, (value, mask) => value.or(mask)),
  ...bitTest('btr', 6, (value, mask) => value.and(mask.not())),
  ...bitTest('btc', 7, (value, mask) => value.xor(mask)),
  defineInstruction('bsf r, r/m', '0F BC /r', scan(countTrailingZeros)),
  defineInstruction(
    'bsr r, r/m',
    '0F BD /r',
    scan((value) => value.clz().xor(value.bits - 1)),
  ),
  defineInstruction('tzcnt r, r/m', 'F3 0F BC /r', countZeros(countTrailingZeros)),
  defineInstruction(
    'lzcnt r, r/m',
    'F3 0F BD /r',
    countZeros((value) => value.clz()),
  ),
  defineInstruction('popcnt r, r/m', 'F3 0F B8 /r', populationCount),
  defineInstruction('bswap r', 'o32 o64 0F C8+r', swapBytes),
  defineInstruction('movbe r, m', '0F 38 F0 /r', swapBytes),
  defineInstruction('movbe m, r', '0F 38 F1 /r', swapBytes),
];
