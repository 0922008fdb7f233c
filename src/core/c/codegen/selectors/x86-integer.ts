// The integer instructions of x86-64 and i386.
import { createRegister, define, isPhysical, modify, use } from '../machine/code.ts';
import type { Fragment, Label, Operand, Register, VirtualRegister } from '../machine/code.ts';
import type { Helper, Operation } from '../machine/selector.ts';
import type { Address, ArithmeticOperator, ComparisonOperator, Condition } from '../machine/values.ts';
import type { Scalar, Source, Value, Word } from '../machine/values.ts';
import { SUFFIXES, X86FrameSelector } from './x86-frame.ts';

const MNEMONICS: Partial<Record<ArithmeticOperator, string>> = {
  '+': 'add',
  '-': 'sub',
  '*': 'imul',
  '&': 'and',
  '|': 'or',
  '^': 'xor',
};

export const CONDITIONS: Record<ComparisonOperator, Record<'signed' | 'unsigned', Condition>> = {
  '==': { signed: ['e', 'ne'], unsigned: ['e', 'ne'] },
  '!=': { signed: ['ne', 'e'], unsigned: ['ne', 'e'] },
  '<': { signed: ['l', 'ge'], unsigned: ['b', 'ae'] },
  '<=': { signed: ['le', 'g'], unsigned: ['be', 'a'] },
  '>': { signed: ['g', 'le'], unsigned: ['a', 'be'] },
  '>=': { signed: ['ge', 'l'], unsigned: ['ae', 'b'] },
};

function fitsImmediate(value: bigint, size: number): boolean {
  return BigInt.asIntN(8 * size, value) === BigInt.asIntN(Math.min(8 * size, 32), value);
}

export abstract class X86IntegerSelector extends X86FrameSelector {
  /** Formats `source` as an immediate, a memory operand or a register. */
  #formatSource(source: Source, size: number): Fragment {
    if (typeof source !== 'bigint' && source.kind === 'memory') return this.formatMemory(source.address);
    if (typeof source === 'bigint' && fitsImmediate(source, size))
      return this.join`$${BigInt.asIntN(8 * size, source)}`;
    return this.join`${use(this.toRegister(source, size), size)}`;
  }

  /** A copy of `source` for a two-operand instruction to overwrite. */
  #createDestination(source: Source, size: number): VirtualRegister {
    if (typeof source !== 'bigint' && source.kind === 'memory') return this.load(source.address, size);
    return this.copyToRegister(source, size);
  }

  protected formatMove(destination: Operand, source: Operand): string {
    return `mov${SUFFIXES[destination.size]} ${this.formatOperand(source)}, ${this.formatOperand(destination)}`;
  }

  protected loadInteger(destination: Register, value: bigint): void {
    const mnemonic = fitsImmediate(value, destination.size) ? `mov${SUFFIXES[destination.size]}` : 'movabsq';
    this.emit`${mnemonic} $${value}, ${define(destination)}`;
  }

  loadInto(destination: Register, address: Address, size: number, isSigned = false): void {
    const mnemonic = size < 4 ? `mov${isSigned ? 's' : 'z'}${SUFFIXES[size]}l` : `mov${SUFFIXES[size]}`;
    this.emit`${mnemonic} ${this.formatMemory(address)}, ${define(destination, Math.max(size, 4))}`;
  }

  store(source: Word | Register, address: Address, size: number): void {
    const operand = isPhysical(source) ? use(source, size) : this.#formatSource(source, size);
    this.emit`mov${SUFFIXES[size]} ${operand}, ${this.formatMemory(address)}`;
  }

  override getHelper(operation: Operation): Helper | undefined {
    if (operation.kind !== 'arithmetic') return undefined;
    const { operator, type } = operation;
    if (type.kind === 'float' || type.size <= this.wordSize || !'/%'.includes(operator)) return undefined;
    return { name: `__${type.kind === 'unsigned' ? 'u' : ''}${operator === '/' ? 'div' : 'mod'}di3` };
  }

  computeInteger(operator: ArithmeticOperator, left: Source, right: Source, type: Scalar): VirtualRegister {
    if (operator === '/' || operator === '%') return this.#divide(operator, left, right, type);
    if (operator === '<<' || operator === '>>') return this.#shift(operator, left, right, type);
    const result = this.#createDestination(left, type.size);
    const source = this.#formatSource(right, type.size);
    this.emit`${MNEMONICS[operator] ?? ''}${SUFFIXES[type.size]} ${source}, ${modify(result)}`;
    return result;
  }

  #getSizedRegisters(size: number): Register[] {
    return ['rax', 'rdx'].map((name) => ({ ...this.getRegister(name), size }));
  }

  #divide(operator: '/' | '%', left: Source, right: Source, { kind, size }: Scalar): VirtualRegister {
    const [low, high] = this.#getSizedRegisters(size);
    const dividend = this.toRegister(left, size);
    const divisor = this.#formatSource(typeof right === 'bigint' ? this.toRegister(right, size) : right, size);
    this.move(low, dividend);
    if (kind === 'signed') this.emitWith(this.join`${size === 8 ? 'cqto' : 'cltd'}`, [use(low), define(high)]);
    else this.emitWith(this.join`xorl %edx, %edx`, [define(high)]);
    const mnemonic = kind === 'signed' ? 'idiv' : 'div';
    this.emitWith(this.join`${mnemonic}${SUFFIXES[size]} ${divisor}`, [modify(low), modify(high)]);
    return this.copyToRegister(operator === '/' ? low : high, size);
  }

  #shift(operator: '<<' | '>>', left: Source, right: Source, { kind, size }: Scalar): VirtualRegister {
    const mnemonic = (operator === '<<' ? 'shl' : kind === 'signed' ? 'sar' : 'shr') + SUFFIXES[size];
    const result = this.#createDestination(left, size);
    if (typeof right === 'bigint') {
      this.emit`${mnemonic} $${BigInt.asUintN(8, right)}, ${modify(result)}`;
    } else {
      const count = this.getRegister('ecx');
      this.move(count, this.toRegister(right, 4));
      this.emit`${mnemonic} ${modify(count, 1)}, ${modify(result)}`;
    }
    return result;
  }

  computeUnary(operator: '-' | '~', operand: VirtualRegister): VirtualRegister {
    const result = this.copyToRegister(operand, operand.size);
    this.emit`${operator === '-' ? 'neg' : 'not'}${SUFFIXES[result.size]} ${modify(result)}`;
    return result;
  }

  extend(operand: VirtualRegister, from: Scalar, size: number): VirtualRegister {
    const result = createRegister('integer', size);
    const source = use(operand, from.size);
    if (from.kind === 'signed') this.emit`movs${SUFFIXES[from.size]}${SUFFIXES[size]} ${source}, ${define(result)}`;
    else this.emit`mov${from.size === 4 ? '' : `z${SUFFIXES[from.size]}`}l ${source}, ${define(result, 4)}`;
    return result;
  }

  compare(operator: ComparisonOperator, left: Source, right: Source, { kind, size }: Scalar): Condition {
    const staysInMemory = typeof right === 'bigint' && typeof left !== 'bigint' && left.kind === 'memory';
    const first = this.#formatSource(staysInMemory ? left : this.toRegister(left, size), size);
    this.emit`cmp${SUFFIXES[size]} ${this.#formatSource(right, size)}, ${first}`;
    return CONDITIONS[operator][kind === 'signed' ? 'signed' : 'unsigned'];
  }

  materializeCondition([code]: Condition): VirtualRegister {
    const flag = createRegister('integer', 4);
    this.emit`set${code} ${define(flag, 1)}`;
    return this.extend(flag, { kind: 'unsigned', size: 1 }, 4);
  }

  branch([code]: Condition, label: Label): void {
    this.code.append(this.join`j${code} ${label}`, { kind: 'branch', label });
  }

  jump(label: Label): void {
    this.code.append(this.join`jmp ${label}`, { kind: 'jump', label });
  }

  computePair(operator: '+' | '-', left: Value, right: Value): Value {
    const results = left.map((word) => this.copyToRegister(word, 4));
    const sources = right.map((word) => this.#formatSource(word, 4));
    const mnemonics = operator === '+' ? ['addl', 'adcl'] : ['subl', 'sbbl'];
    mnemonics.forEach((mnemonic, index) => this.emit`${mnemonic} ${sources[index]}, ${modify(results[index])}`);
    return results;
  }

  comparePair(left: Value, right: Value, isSigned: boolean): Condition {
    this.computePair('-', left, right);
    return CONDITIONS['<'][isSigned ? 'signed' : 'unsigned'];
  }

  multiplyWide(left: Word, right: Word): Value {
    const [low, high] = this.#getSizedRegisters(4);
    const multiplier = this.toRegister(right, 4);
    this.move(low, left);
    this.emitWith(this.join`mull ${use(multiplier)}`, [modify(low), define(high)]);
    return [this.copyToRegister(low, 4), this.copyToRegister(high, 4)];
  }
}
