// What particular instructions need of their starting state, and what the manual leaves undefined after them.
import { drawCodePointer, STACK } from '../../testing/sample.ts';
import type { FloatBits } from '../../../testing/random.ts';
import type { Operand } from '../instruction.ts';
import { AX, BP, CX, DX, getGeneralName } from '../registers.ts';
import { hasField } from '../definition.ts';
import type { Draw } from './operands.ts';

const UNDEFINED: [RegExp, string][] = [
  [/^(and|or|xor|test)$/, 'af'],
  [/^i?mul$/, 'sf zf af pf'],
  [/^i?div$/, 'cf of sf zf af pf'],
  [/^bt[src]?$/, 'of sf af pf'],
  [/^bs[fr]$/, 'cf of sf af pf'],
  [/^[tl]zcnt$/, 'of sf af pf'],
  [/^da[as]$/, 'of'],
  [/^aa[as]$/, 'of sf zf pf'],
  [/^aa[dm]$/, 'of af cf'],
  [/^f(xam|nstsw|i?u?comp*|tst)$/, ''],
  [/^f(cmov.*|u?comip?|freep?|ldcw|nstcw|nclex|nop|wait)$/, 'c0 c1 c2 c3'],
  [/^f/, 'c0 c2 c3'],
];

const SHIFT = /^(r[oc][lr]|sh[lr]d?|sar)$/;

function createGeneralOperand(draw: Draw, number: number, bits = draw.form.size): Operand {
  return { kind: 'register', name: getGeneralName(number, bits), bits };
}

/** Sets the count of a shift, and returns the flags that such a count leaves undefined. */
function prepareShift(draw: Draw, operands: Operand[]): string[] {
  const { definition, size } = draw.form;
  const amount = operands[operands.length - 1];
  const limit = definition.mnemonic.endsWith('d') && size === 16 ? 16 : 256;
  let count = draw.random.pick([0, 1, draw.random.below(size), draw.random.below(limit)]);
  if (amount.kind === 'immediate') count = Number((amount.value %= BigInt(limit)));
  else draw.seed(amount, count);
  count &= size === 64 ? 63 : 31;
  if (count === 0) return [];
  const isRotation = definition.mnemonic.startsWith('r');
  return [...(count > 1 ? ['of'] : []), ...(isRotation ? [] : ['af']), ...(!isRotation && count >= size ? ['cf'] : [])];
}

function prepareFloats(draw: Draw, operands: Operand[]): void {
  const { random, form } = draw;
  const { mnemonic } = form.definition;
  if (mnemonic.startsWith('f')) {
    if (random.chance(0.4)) draw.registers.fcw = 0x7f | (random.pick([0, 2, 3]) << 8) | (random.below(4) << 10);
    if (random.chance(0.04)) draw.registers.ftags = 0xff;
    if (random.chance(0.04)) draw.registers.ftags = 0;
    if (/^fn(clex|init|stsw)$/.test(mnemonic)) draw.registers.x87_flags = random.below(128);
    const [first] = operands;
    if (mnemonic === 'fldcw') draw.seed(first, 0x33f | (random.below(4) << 10));
    else if (first?.kind === 'memory' && /^f[^in]/.test(mnemonic))
      draw.seed(first, random.float(first.bits as FloatBits));
    return;
  }
  const type = /^cvtt?[ps]([sd])2|^(?!cvt|p).*[ps]([sd])$/.exec(mnemonic);
  if (!type || !form.definition.slots.some((slot) => slot.register?.bank === 'xmm')) return;
  const bits = (type[1] ?? type[2]) === 's' ? 32 : 64;
  for (const operand of operands) {
    if (operand.bits === 128 || operand.kind === 'memory')
      draw.seed(
        operand,
        random.lanes(operand.bits, bits, () => random.float(bits)),
      );
  }
}

/** Seeds what the instruction needs, and returns what must not be compared afterwards. */
export function prepare(draw: Draw, operands: Operand[]): string[] {
  const { random, wordBits, form } = draw;
  const { mnemonic } = form.definition;
  const [first, second] = operands;
  const atTop = (value: number | bigint, size = wordBits / 8): unknown =>
    draw.memory.push({ address: STACK, size, value });
  if (SHIFT.test(mnemonic)) return prepareShift(draw, operands);
  prepareFloats(draw, operands);
  if (mnemonic === 'call' || mnemonic === 'jmp') draw.seedCodePointer(first);
  if (mnemonic === 'ret') atTop(drawCodePointer(random));
  if (mnemonic === 'popf') atTop(random.bits(12) & 0xcd5n);
  if (mnemonic === 'leave' || mnemonic === 'enter')
    draw.seed(createGeneralOperand(draw, BP), STACK + 8 * random.below(30));
  if (mnemonic === 'enter' && second.kind === 'immediate') second.value %= 4n;
  if (mnemonic === 'ldmxcsr') draw.seed(first, 0x1f80 | random.below(64));
  if (/^(loop|j.?cxz)/.test(mnemonic) || hasField(form.definition, 'string'))
    draw.seed(createGeneralOperand(draw, CX, wordBits), random.below(4));
  if (hasField(form.definition, 'string')) draw.registers.df = random.below(2);
  if (/^bt/.test(mnemonic) && first.kind === 'memory') draw.seed(second, random.between(-2000, 2000));
  if (/^ps(ll|r[la])[wdq]$/.test(mnemonic) && random.chance(0.8)) draw.seed(second, random.below(34));
  if (/^i?div$/.test(mnemonic) && random.chance(0.8)) {
    if (form.size === 8) draw.seed(createGeneralOperand(draw, AX), random.below(400));
    else draw.seed(createGeneralOperand(draw, DX), mnemonic === 'div' ? 0 : -random.below(2));
  }
  if (/^(cmp|cmpxchg.*|bs[fr])$/.test(mnemonic) && random.chance(0.3)) {
    for (const operand of [...operands, createGeneralOperand(draw, AX), createGeneralOperand(draw, DX)])
      draw.seed(operand, 0);
  }
  return UNDEFINED.find(([pattern]) => pattern.test(mnemonic))?.[1].match(/\w+/g) ?? [];
}
