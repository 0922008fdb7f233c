// The floating-point instructions of x86-64 and i386: SSE2 for `float` and `double`, and the x87 for `long double`.
// The x87 stack is empty between operations, so a virtual register of that type stands for a slot in the frame.
import { getOrCreate } from '../get-or-create.ts';
import { createLabel, createRegister, define, modify, use } from '../machine/code.ts';
import type { Fragment, Label, Operand, Register, VirtualRegister } from '../machine/code.ts';
import type { PairSelector } from '../machine/selector.ts';
import { addOffset, createAddress, type Address, type ArithmeticOperator } from '../machine/values.ts';
import type { ComparisonOperator, Condition, Scalar, Source, Value, Word } from '../machine/values.ts';
import { SUFFIXES, X87_TOP } from './x86-frame.ts';
import { CONDITIONS, X86IntegerSelector } from './x86-integer.ts';

const MNEMONICS: Partial<Record<ArithmeticOperator, string>> = { '+': 'add', '-': 'sub', '*': 'mul', '/': 'div' };
const SSE_SUFFIXES: Record<number, string> = { 4: 'ss', 8: 'sd' };
const X87_SUFFIXES: Record<number, string> = { 4: 's', 8: 'l', 12: 't', 16: 't' };
/** An unordered comparison sets ZF and PF, so equality takes two flags. */
const EQUAL = 'e and np';
const NOT_EQUAL = 'ne or p';
/** The rounding-control bits of the x87 control word that select truncation. */
const ROUND_TOWARD_ZERO = 0xc00n;

function isFloat(word: Word | Register): word is Register {
  return typeof word !== 'bigint' && word.kind !== 'address' && word.bank === 'float';
}

function isX87Top(register: Register): boolean {
  return register.kind === 'physical' && register.bank === 'float' && register.number === X87_TOP;
}

function isExtended(register: Register): boolean {
  return register.kind === 'virtual' && register.size > 8;
}

export class X86FloatSelector extends X86IntegerSelector implements PairSelector {
  readonly convertsUnsigned = false;
  readonly #homes = new Map<VirtualRegister, Address>();

  #getHome(value: VirtualRegister): Address {
    return getOrCreate(this.#homes, value, () => this.createTemporary(value.size, this.is64 ? 16 : 4));
  }

  #push(value: VirtualRegister): void {
    const home = isExtended(value) ? this.#getHome(value) : this.createTemporary(value.size);
    if (!isExtended(value)) this.store(value, home, value.size);
    this.emit`fld${X87_SUFFIXES[value.size]} ${this.formatMemory(home)}`;
  }

  #pop(value: VirtualRegister): VirtualRegister {
    const home = isExtended(value) ? this.#getHome(value) : this.createTemporary(value.size);
    this.emit`fstp${X87_SUFFIXES[value.size]} ${this.formatMemory(home)}`;
    if (!isExtended(value)) this.loadInto(value, home, value.size);
    return value;
  }

  protected override formatMove(destination: Operand, source: Operand): string {
    const floatCount = [destination, source].filter(({ register }) => register.bank === 'float').length;
    if (floatCount === 0) return super.formatMove(destination, source);
    const mnemonic = floatCount === 2 ? 'movaps' : destination.size === 8 ? 'movq' : 'movd';
    return `${mnemonic} ${this.formatOperand(source)}, ${this.formatOperand(destination)}`;
  }

  override move(destination: Register, source: Word | Register): void {
    if (!isFloat(source) || !(isExtended(source) || isX87Top(source) || isX87Top(destination))) {
      return super.move(destination, source);
    }
    if (source.kind === 'virtual') this.#push(source);
    if (destination.kind === 'virtual') this.#pop(destination);
  }

  override loadInto(destination: Register, address: Address, size: number, isSigned?: boolean): void {
    if (destination.bank === 'integer') return super.loadInto(destination, address, size, isSigned);
    if (size <= 8) return this.emit`mov${SSE_SUFFIXES[size]} ${this.formatMemory(address)}, ${define(destination)}`;
    this.emit`fldt ${this.formatMemory(address)}`;
    if (destination.kind === 'virtual') this.#pop(destination);
  }

  override store(source: Word | Register, address: Address, size: number): void {
    if (!isFloat(source)) return super.store(source, address, size);
    if (size <= 8) return this.emit`mov${SSE_SUFFIXES[size]} ${use(source)}, ${this.formatMemory(address)}`;
    if (source.kind === 'virtual') this.#push(source);
    this.emit`fstpt ${this.formatMemory(address)}`;
  }

  #formatSource(source: Source, size: number): Fragment {
    if (typeof source !== 'bigint' && source.kind === 'memory') return this.formatMemory(source.address);
    return this.join`${use(this.toRegister(source, size, 'float'))}`;
  }

  /** Leaves `top` in st(0) and `below` in st(1). */
  #pushBoth(top: Source, below: Source, size: number): void {
    for (const source of [below, top]) {
      if (typeof source !== 'bigint' && source.kind === 'memory') this.emit`fldt ${this.formatMemory(source.address)}`;
      else this.#push(this.toRegister(source, size, 'float'));
    }
  }

  computeFloat(operator: ArithmeticOperator, left: Source, right: Source, size: number): VirtualRegister {
    const mnemonic = MNEMONICS[operator] ?? '';
    if (size > 8) {
      // In AT&T syntax these compute st(0) OP st(1), whatever Intel's manual says of the same mnemonics.
      this.#pushBoth(left, right, size);
      this.emit`f${mnemonic}p %st, %st(1)`;
      return this.#pop(createRegister('float', size));
    }
    const result = this.copyToRegister(this.toRegister(left, size, 'float'), size, 'float');
    this.emit`${mnemonic}${SSE_SUFFIXES[size]} ${this.#formatSource(right, size)}, ${modify(result)}`;
    return result;
  }

  negateFloat(operand: VirtualRegister): VirtualRegister {
    const { size } = operand;
    if (size > 8) {
      this.#push(operand);
      this.emit`fchs`;
      return this.#pop(createRegister('float', size));
    }
    const signBit = this.loadFloat(1n << BigInt(8 * size - 1), size);
    const result = this.copyToRegister(operand, size, 'float');
    this.emit`xorps ${use(signBit)}, ${modify(result)}`;
    return result;
  }

  convert(value: readonly VirtualRegister[], from: Scalar, to: Scalar): Value {
    const needsX87 = [from, to].some(({ kind, size }) => size > (kind === 'float' ? 8 : this.wordSize));
    if (needsX87) return this.#convertOnX87(value, from, to);
    const result = createRegister(to.kind === 'float' ? 'float' : 'integer', to.size);
    let mnemonic = `cvt${SSE_SUFFIXES[from.size]}2${SSE_SUFFIXES[to.size]}`;
    if (from.kind !== 'float') mnemonic = `cvtsi2${SSE_SUFFIXES[to.size]}${from.size === 8 ? 'q' : ''}`;
    if (to.kind !== 'float') mnemonic = `cvtt${SSE_SUFFIXES[from.size]}2si`;
    this.emit`${mnemonic} ${use(value[0])}, ${define(result)}`;
    return [result];
  }

  #convertOnX87(value: readonly VirtualRegister[], from: Scalar, to: Scalar): Value {
    const getSuffix = ({ size }: Scalar): string => (size === 8 ? 'll' : SUFFIXES[size]);
    if (from.kind === 'float') {
      this.#push(value[0]);
    } else {
      const integer = this.createTemporary(from.size);
      value.forEach((word, index) => this.store(word, addOffset(integer, 4 * index), word.size));
      this.emit`fild${getSuffix(from)} ${this.formatMemory(integer)}`;
    }
    if (to.kind === 'float') return [this.#pop(createRegister('float', to.size))];
    const [integer, savedControl, control] = [to.size, 2, 2].map((size) => this.createTemporary(size));
    this.emit`fnstcw ${this.formatMemory(savedControl)}`;
    const truncating = this.computeInteger('|', this.load(savedControl, 2), ROUND_TOWARD_ZERO, { ...to, size: 4 });
    this.store(truncating, control, 2);
    this.emit`fldcw ${this.formatMemory(control)}`;
    this.emit`fistp${getSuffix(to)} ${this.formatMemory(integer)}`;
    this.emit`fldcw ${this.formatMemory(savedControl)}`;
    if (to.size <= this.wordSize) return [this.load(integer, to.size)];
    return [0, 4].map((offset) => this.load(createAddress(integer.base, offset), 4));
  }

  override compare(operator: ComparisonOperator, left: Source, right: Source, type: Scalar): Condition {
    if (type.kind !== 'float') return super.compare(operator, left, right, type);
    // An unordered result reads as "below", so only "above" can be trusted.
    if (operator === '<' || operator === '<=') return this.compare(operator === '<' ? '>' : '>=', right, left, type);
    if (type.size > 8) {
      this.#pushBoth(left, right, type.size);
      this.emit`fucomip %st(1), %st`;
      this.emit`fstp %st(0)`;
    } else {
      const first = this.toRegister(left, type.size, 'float');
      this.emit`ucomi${SSE_SUFFIXES[type.size]} ${this.#formatSource(right, type.size)}, ${use(first)}`;
    }
    if (operator === '==') return [EQUAL, NOT_EQUAL];
    return operator === '!=' ? [NOT_EQUAL, EQUAL] : CONDITIONS[operator].unsigned;
  }

  override materializeCondition(condition: Condition): VirtualRegister {
    const [first, connective, second] = condition[0].split(' ');
    if (!connective) return super.materializeCondition(condition);
    const [left, right] = [first, second].map((code) => super.materializeCondition([code, '']));
    return this.computeInteger(connective === 'and' ? '&' : '|', left, right, { kind: 'signed', size: 4 });
  }

  override branch(condition: Condition, label: Label): void {
    if (condition[0] === EQUAL) {
      const unequal = createLabel();
      this.branch([NOT_EQUAL, EQUAL], unequal);
      this.jump(label);
      this.code.placeLabel(unequal);
    } else {
      for (const code of condition[0].split(' or ')) super.branch([code, ''], label);
    }
  }
}
