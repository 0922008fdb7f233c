// The instructions of ARMv7-A. It has no division, and a bare target has no floating point either.
import type { Bank } from '../../../abi/call-layout.ts';
import { createRegister, define, isPhysical, modify, use } from '../machine/code.ts';
import type { Fragment, Label, Operand, Register, VirtualRegister } from '../machine/code.ts';
import type { Helper, Operation, PairSelector } from '../machine/selector.ts';
import type { Address, ArithmeticOperator, ComparisonOperator, Condition, Scalar } from '../machine/values.ts';
import { addOffset, type Source, type SymbolReference, type Value, type Word } from '../machine/values.ts';
import { ARM_CONDITIONS } from './arm-conditions.ts';
import { Armv7FrameSelector } from './armv7-frame.ts';

const MNEMONICS: Partial<Record<string, string>> = {
  '+': 'add',
  '-': 'sub',
  '*': 'mul',
  '/': 'div',
  '&': 'and',
  '|': 'orr',
  '^': 'eor',
  '<<': 'lsl',
};
const COMPARISON_NAMES = { '==': 'eq', '!=': 'eq', '<': 'lt', '<=': 'le', '>': 'gt', '>=': 'ge' };
const SIZE_SUFFIXES: Partial<Record<number, string>> = { 1: 'b', 2: 'h' };

/** Whether `value` is eight bits, rotated by an even distance. */
function fitsImmediate(value: bigint): boolean {
  const bits = Number(BigInt.asUintN(32, value));
  for (let distance = 0; distance < 32; distance += 2) {
    if (((bits << distance) | (bits >>> (32 - distance))) >>> 0 < 256) return true;
  }
  return false;
}

/** The run-time ABI's name for a type. */
function getHelperTypeName({ kind, size }: Scalar): string {
  if (kind === 'float') return size === 4 ? 'f' : 'd';
  return (kind === 'unsigned' ? 'u' : '') + (size === 4 ? 'i' : 'l');
}

function getDataTypeName({ kind, size }: Scalar): string {
  return kind[0] + String(8 * size);
}

/** Clang calls no helper for these, so a function with nothing else to call stays a leaf. */
function isDividedInline({ operator, type, constant = 0n }: Operation & { kind: 'arithmetic' }): boolean {
  if (type.size !== 4 || (constant < 2n && constant > -2n)) return false;
  return operator === '%' || (type.kind === 'unsigned' && (constant & (constant - 1n)) === 0n);
}

export class Armv7Selector extends Armv7FrameSelector implements PairSelector {
  readonly convertsUnsigned = true;

  override get floatBank(): Bank {
    return this.module.target.system === 'bare' ? 'integer' : 'float';
  }

  protected formatMove(destination: Operand, source: Operand): string {
    const floatCount = [destination, source].filter(({ register }) => register.bank === 'float').length;
    const mnemonic = ['mov', 'vmov', `vmov.f${8 * destination.size}`][floatCount];
    return `${mnemonic} ${this.formatOperand(destination)}, ${this.formatOperand(source)}`;
  }

  protected loadInteger(destination: Register, value: bigint): void {
    if (value >= 0n && fitsImmediate(value)) return this.emit`mov ${define(destination)}, #${value}`;
    if (value < 0n && fitsImmediate(~value)) return this.emit`mvn ${define(destination)}, #${~value}`;
    this.emit`movw ${define(destination)}, #${BigInt.asUintN(16, value)}`;
    if (value >> 16n !== 0n) this.emit`movt ${modify(destination)}, #${BigInt.asUintN(16, value >> 16n)}`;
  }

  loadInto(destination: Register, address: Address, size: number, isSigned = false): void {
    if (address.isUnaligned && destination.bank === 'float') {
      const words = [0, 4].slice(0, size / 4).map((offset) => this.load(addOffset(address, offset), 4));
      return this.move(destination, this.joinFloat(words, size));
    }
    const suffix = size < 4 ? `${isSigned ? 's' : ''}${SIZE_SUFFIXES[size]}` : '';
    this.access(destination.bank === 'float' ? 'vldr' : `ldr${suffix}`, define(destination), address);
  }

  store(source: Word | Register, address: Address, size: number): void {
    const register = isPhysical(source) ? source : this.toRegister(source);
    // `vldr` and `vstr` fault at an unaligned address, unlike `ldr` and `str`.
    if (address.isUnaligned && register.kind === 'virtual' && register.bank === 'float') {
      return this.splitFloat(register).forEach((word, index) => this.store(word, addOffset(address, 4 * index), 4));
    }
    this.access(register.bank === 'float' ? 'vstr' : `str${SIZE_SUFFIXES[size] ?? ''}`, use(register), address);
  }

  override splitFloat(value: VirtualRegister): VirtualRegister[] {
    if (value.size === 4) return super.splitFloat(value);
    const [low, high] = [createRegister('integer', 4), createRegister('integer', 4)];
    this.emit`vmov ${define(low)}, ${define(high)}, ${use(value)}`;
    return [low, high];
  }

  override joinFloat(words: readonly VirtualRegister[], size: number): VirtualRegister {
    if (size === 4) return super.joinFloat(words, size);
    const result = createRegister('float', 8);
    this.emit`vmov ${define(result)}, ${use(words[0])}, ${use(words[1])}`;
    return result;
  }

  override getHelper(operation: Operation): Helper | undefined {
    const isSoft = this.floatBank === 'integer';
    if (operation.kind === 'conversion') {
      const { from, to } = operation;
      if (!isSoft && [from, to].every(({ kind, size }) => kind === 'float' || size === 4)) return undefined;
      return { name: `__aeabi_${getHelperTypeName(from)}2${getHelperTypeName(to)}${to.kind === 'float' ? '' : 'z'}` };
    }
    const { type } = operation;
    const prefix = `__aeabi_${getHelperTypeName(type)}`;
    if (type.kind === 'float') {
      if (!isSoft) return undefined;
      if (operation.kind === 'arithmetic') return { name: prefix + MNEMONICS[operation.operator] };
      const { operator } = operation;
      return { name: `${prefix}cmp${COMPARISON_NAMES[operator]}`, resultTest: operator === '!=' ? '==' : '!=' };
    }
    if (operation.kind === 'arithmetic' && isDividedInline(operation)) return undefined;
    if (operation.operator === '/') return { name: prefix + (type.size === 4 ? 'div' : 'divmod') };
    if (operation.operator !== '%') return undefined;
    return { name: `${prefix}divmod`, resultRegisters: type.size === 4 ? ['r1'] : ['r2', 'r3'] };
  }

  #formatSource(source: Source, allowsImmediate = true): Operand | string {
    const isImmediate = allowsImmediate && typeof source === 'bigint' && fitsImmediate(source);
    return isImmediate ? `#${BigInt.asUintN(32, source)}` : use(this.toRegister(source));
  }

  computeInteger(operator: ArithmeticOperator, left: Source, right: Source, type: Scalar): VirtualRegister {
    if (typeof right === 'bigint' && (operator === '/' || operator === '%')) {
      return this.#divideByConstant(operator, this.toRegister(left), right, type);
    }
    const isShift = operator === '<<' || operator === '>>';
    if (typeof right === 'bigint' && right < 0n && fitsImmediate(-right) && operator === '+') {
      return this.computeInteger('-', left, -right, type);
    }
    const first = use(this.toRegister(left));
    const result = createRegister('integer', 4);
    if (operator === '&' && typeof right === 'bigint' && !fitsImmediate(right) && fitsImmediate(~right)) {
      this.emit`bic ${define(result)}, ${first}, ${this.#formatSource(~right)}`;
    } else {
      const allowsImmediate = isShift ? typeof right === 'bigint' && right > 0n && right < 32n : operator !== '*';
      const mnemonic = MNEMONICS[operator] ?? (type.kind === 'signed' ? 'asr' : 'lsr');
      this.emit`${mnemonic} ${define(result)}, ${first}, ${this.#formatSource(right, allowsImmediate)}`;
    }
    return result;
  }

  /** Multiplies by the reciprocal, after Granlund and Montgomery. A quotient is asked for only by a power of two. */
  #divideByConstant(operator: '/' | '%', dividend: VirtualRegister, constant: bigint, type: Scalar): VirtualRegister {
    const compute = (step: ArithmeticOperator, left: Word, right: Word): VirtualRegister =>
      right === 0n && step === '>>' ? this.toRegister(left) : this.computeInteger(step, left, right, type);
    const isSigned = type.kind === 'signed';
    const divisor = isSigned ? (constant < 0n ? -constant : constant) : BigInt.asUintN(32, constant);
    const bitCount = BigInt((divisor - 1n).toString(2).length);
    if (!isSigned && divisor === 1n << bitCount) {
      return operator === '/' ? compute('>>', dividend, bitCount) : compute('&', dividend, divisor - 1n);
    }
    const reciprocal = (1n << (bitCount + (isSigned ? 31n : 32n))) / divisor + 1n;
    const [, high] = this.multiplyWide(dividend, BigInt.asIntN(32, reciprocal), isSigned);
    const sum = compute('+', high, isSigned ? dividend : compute('>>', compute('-', dividend, high), 1n));
    const floor = compute('>>', sum, bitCount - 1n);
    const quotient = isSigned ? compute('-', floor, compute('>>', dividend, 31n)) : floor;
    return compute('-', dividend, compute('*', quotient, divisor));
  }

  #emitUnary(mnemonic: string, operand: VirtualRegister, bank = operand.bank, size = operand.size): VirtualRegister {
    const result = createRegister(bank, size);
    this.emit`${mnemonic} ${define(result)}, ${use(operand)}`;
    return result;
  }

  computeUnary(operator: '-' | '~', operand: VirtualRegister): VirtualRegister {
    if (operator === '~') return this.#emitUnary('mvn', operand);
    const result = createRegister('integer', 4);
    this.emit`rsb ${define(result)}, ${use(operand)}, #0`;
    return result;
  }

  computeFloat(operator: ArithmeticOperator, left: Source, right: Source, size: number): VirtualRegister {
    const [first, second] = [left, right].map((source) => use(this.toRegister(source, size, 'float')));
    const result = createRegister('float', size);
    this.emit`v${MNEMONICS[operator] ?? ''}.f${8 * size} ${define(result)}, ${first}, ${second}`;
    return result;
  }

  negateFloat(operand: VirtualRegister): VirtualRegister {
    return this.#emitUnary(`vneg.f${8 * operand.size}`, operand);
  }

  extend(operand: VirtualRegister, from: Scalar): VirtualRegister {
    return this.#emitUnary(`${from.kind[0]}xt${SIZE_SUFFIXES[from.size]}`, operand);
  }

  convert([operand]: readonly VirtualRegister[], from: Scalar, to: Scalar): Value {
    const source = from.kind === 'float' ? operand : this.joinFloat([operand], 4);
    const result = this.#emitUnary(`vcvt.${getDataTypeName(to)}.${getDataTypeName(from)}`, source, 'float', to.size);
    return to.kind === 'float' ? [result] : this.splitFloat(result);
  }

  compare(operator: ComparisonOperator, left: Source, right: Source, { kind, size }: Scalar): Condition {
    if (kind === 'float') {
      const [first, second] = [left, right].map((source) => use(this.toRegister(source, size, 'float')));
      this.emit`vcmp.f${8 * size} ${first}, ${second}`;
      this.emit`vmrs APSR_nzcv, fpscr`;
    } else {
      this.emit`cmp ${use(this.toRegister(left))}, ${this.#formatSource(right)}`;
    }
    return ARM_CONDITIONS[operator][kind];
  }

  materializeCondition([code]: Condition): VirtualRegister {
    const result = this.toRegister(0n);
    this.emit`mov${code} ${modify(result)}, #1`;
    return result;
  }

  branch([code]: Condition, label: Label): void {
    this.code.append(this.join`b${code} ${label}`, { kind: 'branch', label });
  }

  jump(label: Label): void {
    this.code.append(this.join`b ${label}`, { kind: 'jump', label });
  }

  formatCall(callee: SymbolReference | VirtualRegister): Fragment {
    return callee.kind === 'virtual' ? this.join`blx ${use(callee)}` : this.join`bl ${callee.name}`;
  }

  #emitPair(mnemonics: readonly string[], left: Value, right: Value): Value {
    const firsts = left.map((word) => use(this.toRegister(word)));
    const seconds = right.map((word) => this.#formatSource(word));
    return mnemonics.map((mnemonic, index) => {
      const result = createRegister('integer', 4);
      this.emit`${mnemonic} ${define(result)}, ${firsts[index]}, ${seconds[index]}`;
      return result;
    });
  }

  computePair(operator: '+' | '-', left: Value, right: Value): Value {
    return this.#emitPair(operator === '+' ? ['adds', 'adc'] : ['subs', 'sbc'], left, right);
  }

  comparePair(left: Value, right: Value, isSigned: boolean): Condition {
    this.#emitPair(['subs', 'sbcs'], left, right);
    return ARM_CONDITIONS['<'][isSigned ? 'signed' : 'unsigned'];
  }

  multiplyWide(left: Word, right: Word, isSigned = false): Value {
    const [low, high] = [createRegister('integer', 4), createRegister('integer', 4)];
    this
      .emit`${isSigned ? 's' : 'u'}mull ${define(low)}, ${define(high)}, ${use(this.toRegister(left))}, ${use(this.toRegister(right))}`;
    return [low, high];
  }
}
