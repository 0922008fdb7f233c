import { addWithCarry, subtractWithBorrow } from '../../../machine/arithmetic.ts';
import { Value } from '../../../machine/value.ts';
import type { Execution, OperandLocation } from '../execution.ts';
import { compare, setCountFlags, setLogicFlags, setSumFlags } from '../flags.ts';
import { AX, DX } from '../registers.ts';
import { hex, defineInstruction, type Semantics, type InstructionDefinition } from '../definition.ts';

const lockable = { lockable: true };

/** The eight classic operations share five forms, and differ in three bits of the opcode. */
function defineFamily(mnemonic: string, digit: number, semantics: Semantics): InstructionDefinition[] {
  const options = { lockable: mnemonic !== 'cmp' };
  return [
    defineInstruction(`${mnemonic} r/m, r`, `${hex(8 * digit)}+w /r`, semantics, options),
    defineInstruction(`${mnemonic} r, r/m`, `${hex(8 * digit + 2)}+w /r`, semantics),
    defineInstruction(`${mnemonic} r/m, simm8`, `83 /${digit}`, semantics, options),
    defineInstruction(`${mnemonic} acc, imm`, `${hex(8 * digit + 4)}+w`, semantics),
    defineInstruction(`${mnemonic} r/m, imm`, `80+w /${digit}`, semantics, options),
  ];
}

function sum(operate: typeof addWithCarry, usesCarry = false): Semantics {
  return (x, target, source) => {
    const [left, right] = [target.read(), source.read()];
    target.write(setSumFlags(x, left, right, operate(left, right, usesCarry ? x.get('cf') : undefined)));
  };
}

function logic(operation: 'and' | 'or' | 'xor'): Semantics {
  return (x, target, source) => target.write(setLogicFlags(x, target.read()[operation](source.read())));
}

function count(operate: typeof addWithCarry): Semantics {
  return (x, target) => {
    const value = target.read();
    const one = x.builder.constant(x.size, 1);
    target.write(setCountFlags(x, value, one, operate(value, one)));
  };
}

const test: Semantics = (x, first, second) => {
  const [left, right] = [first.read(), second.read()];
  x.builder.compares(left, right, 'bits');
  setLogicFlags(x, left.and(right));
};

const negate: Semantics = (x, target) => {
  const zero = x.builder.constant(x.size, 0);
  const value = target.read();
  target.write(setSumFlags(x, zero, value, subtractWithBorrow(zero, value)));
};

const exchangeAndAdd: Semantics = (x, target, source) => {
  const [left, right] = [target.read(), source.read()];
  source.write(left);
  target.write(setSumFlags(x, left, right, addWithCarry(left, right)));
};

/** The low and high halves of a product or a dividend. */
function getAccumulatorPair(x: Execution): [OperandLocation, OperandLocation] {
  return [x.general(AX), x.size === 8 ? x.register('ah') : x.general(DX)];
}

function multiply(x: Execution, left: Value, right: Value, signed: boolean): [Value, Value] {
  const low = left.mul(right);
  const high = signed ? left.mulHighS(right) : left.mulHighU(right);
  const overflow = high.ne(signed ? low.sar(x.size - 1) : 0);
  x.setFlags({ cf: overflow, of: overflow });
  return [low, high];
}

function multiplyWide(signed: boolean): Semantics {
  return (x, source) => {
    const pair = getAccumulatorPair(x);
    multiply(x, pair[0].read(), source.read(), signed).forEach((half, index) => pair[index].write(half));
  };
}

const multiplyInto: Semantics = (x, target, left, right) =>
  target.write(multiply(x, left.read(), right.read(), true)[0]);

/** The quotient at the dividend's width, so that overflow can be seen. */
function computeWideQuotient(dividend: Value, divisor: Value, signed: boolean): Value {
  if (dividend.bits <= 64) return signed ? dividend.divS(divisor) : dividend.divU(divisor);
  const interpret = (value: bigint): bigint => (signed ? BigInt.asIntN(128, value) : value);
  return Value.compute(128, (a, b) => (b === 0n ? 0n : interpret(a) / interpret(b)), [dividend, divisor]);
}

function divide(signed: boolean): Semantics {
  return (x, source) => {
    const widen = (value: Value): Value => (signed ? value.signExtend(2 * x.size) : value.zeroExtend(2 * x.size));
    const [low, high] = getAccumulatorPair(x);
    const dividend = Value.concat([low.read(), high.read()]);
    const right = source.read();
    const wide = computeWideQuotient(dividend, widen(right), signed);
    const quotient = wide.extract(0, x.size);
    x.builder.raise({ kind: 'divide-error' }, right.eq(0).or(widen(quotient).ne(wide)));
    const remainder = dividend.extract(0, x.size).sub(quotient.mul(right));
    low.write(quotient.from({ kind: 'operator', operator: '/', left: dividend, right }));
    high.write(remainder.from({ kind: 'operator', operator: '%', left: dividend, right }));
  };
}

export const ARITHMETIC: InstructionDefinition[] = [
  ...defineFamily('add', 0, sum(addWithCarry)),
  ...defineFamily('or', 1, logic('or')),
  ...defineFamily('adc', 2, sum(addWithCarry, true)),
  ...defineFamily('sbb', 3, sum(subtractWithBorrow, true)),
  ...defineFamily('and', 4, logic('and')),
  ...defineFamily('sub', 5, sum(subtractWithBorrow)),
  ...defineFamily('xor', 6, logic('xor')),
  ...defineFamily('cmp', 7, (x, left, right) => compare(x, left.read(), right.read())),
  defineInstruction('test r/m, r', '84+w /r', test, { commutes: true }),
  defineInstruction('test acc, imm', 'A8+w', test),
  defineInstruction('test r/m, imm', 'F6+w /0', test),
  defineInstruction('inc r', 'i64 40+r', count(addWithCarry)),
  defineInstruction('dec r', 'i64 48+r', count(subtractWithBorrow)),
  defineInstruction('inc r/m', 'FE+w /0', count(addWithCarry), lockable),
  defineInstruction('dec r/m', 'FE+w /1', count(subtractWithBorrow), lockable),
  defineInstruction('not r/m', 'F6+w /2', (_, target) => target.write(target.read().not()), lockable),
  defineInstruction('neg r/m', 'F6+w /3', negate, lockable),
  defineInstruction('mul r/m', 'F6+w /4', multiplyWide(false)),
  defineInstruction('imul r/m', 'F6+w /5', multiplyWide(true)),
  defineInstruction('imul r, r/m', '0F AF /r', (x, target, source) => multiplyInto(x, target, target, source)),
  defineInstruction('imul r, r/m, simm8', '6B /r', multiplyInto),
  defineInstruction('imul r, r/m, imm', '69 /r', multiplyInto),
  defineInstruction('div r/m', 'F6+w /6', divide(false)),
  defineInstruction('idiv r/m', 'F6+w /7', divide(true)),
  defineInstruction('xadd r/m, r', '0F C0+w /r', exchangeAndAdd, lockable),
];
