// The instructions of ARM64.
import { createRegister, define, getPhysicalRegister, isPhysical, modify, use } from '../machine/code.ts';
import type { Fragment, Label, Operand, Register, VirtualRegister } from '../machine/code.ts';
import type { Helper, Operation } from '../machine/selector.ts';
import type { Address, ArithmeticOperator, ComparisonOperator, Condition, Scalar } from '../machine/values.ts';
import type { Source, SymbolReference, Value, Word } from '../machine/values.ts';
import { ARM_CONDITIONS } from './arm-conditions.ts';
import { Arm64FrameSelector } from './arm64-frame.ts';

const MNEMONICS: Record<Exclude<ArithmeticOperator, '%'>, [signed: string, unsigned?: string]> = {
  '+': ['add'],
  '-': ['sub'],
  '*': ['mul'],
  '/': ['sdiv', 'udiv'],
  '&': ['and'],
  '|': ['orr'],
  '^': ['eor'],
  '<<': ['lsl'],
  '>>': ['asr', 'lsr'],
};
const FLOAT_NAMES: Partial<Record<string, string>> = { '+': 'add', '-': 'sub', '*': 'mul', '/': 'div' };
const COMPARISON_NAMES = { '==': 'eq', '!=': 'ne', '<': 'lt', '<=': 'le', '>': 'gt', '>=': 'ge' };
const SIZE_SUFFIXES: Partial<Record<number, string>> = { 1: 'b', 2: 'h' };
const QUAD_SIZE = 16;

/** Whether `operator` can encode `value`. Of the logical immediates, only one run of ones is recognised. */
function fitsImmediate(operator: ArithmeticOperator, value: bigint, size: number): boolean {
  if (operator === '+' || operator === '-') return value >= 0n && value < 4096n;
  if (operator === '<<' || operator === '>>') return value >= 0n && value < BigInt(8 * size);
  return '&|^'.includes(operator) && value !== -1n && /^1+0*$/.test(BigInt.asUintN(8 * size, value).toString(2));
}

/** libgcc's name for a type. */
function getModeName({ kind, size }: Scalar): string {
  return (size === 4 ? 's' : size === 8 ? 'd' : 't') + (kind === 'float' ? 'f' : 'i');
}

export class Arm64Selector extends Arm64FrameSelector {
  readonly convertsUnsigned = true;

  protected formatMove(destination: Operand, source: Operand): string {
    if (destination.size === QUAD_SIZE) {
      return `mov v${getPhysicalRegister(destination).number}.16b, v${getPhysicalRegister(source).number}.16b`;
    }
    const isFloat = destination.register.bank === 'float' || source.register.bank === 'float';
    return `${isFloat ? 'fmov' : 'mov'} ${this.formatOperand(destination)}, ${this.formatOperand(source)}`;
  }

  protected loadInteger(destination: Register, value: bigint): void {
    if (value >= -65536n && value < 65536n) return this.emit`mov ${define(destination)}, #${value}`;
    const halfwords = Array.from({ length: destination.size / 2 }, (_, index) => BigInt(16 * index))
      .map((shift) => ({ shift, bits: BigInt.asUintN(16, value >> shift) }))
      .filter(({ bits }) => bits !== 0n);
    for (const [index, { shift, bits }] of halfwords.entries()) {
      if (index === 0) this.emit`mov ${define(destination)}, #${BigInt.asIntN(8 * destination.size, bits << shift)}`;
      else this.emit`movk ${modify(destination)}, #${bits}, lsl #${shift}`;
    }
  }

  loadInto(destination: Register, address: Address, size: number, isSigned = false): void {
    const suffix = size < 4 ? `${isSigned ? 's' : ''}${SIZE_SUFFIXES[size]}` : '';
    this.access(`ldr${suffix}`, define(destination, size), address, size);
  }

  store(source: Word | Register, address: Address, size: number): void {
    const mnemonic = `str${SIZE_SUFFIXES[size] ?? ''}`;
    if (source === 0n) return this.access(mnemonic, size === 8 ? 'xzr' : 'wzr', address, size);
    this.access(
      mnemonic,
      use(isPhysical(source) ? source : this.toRegister(source, Math.max(size, 4)), size),
      address,
      size,
    );
  }

  /** On Linux a `long double` has quadruple precision, which the processor lacks. */
  override getHelper(operation: Operation): Helper | undefined {
    if (operation.kind !== 'conversion') {
      if (operation.type.size !== QUAD_SIZE) return undefined;
      if (operation.kind === 'arithmetic') return { name: `__${FLOAT_NAMES[operation.operator]}tf3` };
      return { name: `__${COMPARISON_NAMES[operation.operator]}tf2`, resultTest: operation.operator };
    }
    const { from, to } = operation;
    if (from.size !== QUAD_SIZE && to.size !== QUAD_SIZE) return undefined;
    const modes = getModeName(from) + getModeName(to);
    if (from.kind !== 'float') return { name: `__float${from.kind === 'unsigned' ? 'un' : ''}${modes}` };
    if (to.kind !== 'float') return { name: `__fix${to.kind === 'unsigned' ? 'uns' : ''}${modes}` };
    return { name: `__${to.size > from.size ? 'extend' : 'trunc'}${modes}2` };
  }

  #formatSource(operator: ArithmeticOperator, source: Source, size: number): Operand | string {
    if (typeof source !== 'bigint' || !fitsImmediate(operator, source, size)) {
      return use(this.toRegister(source, size), size);
    }
    return '&|^'.includes(operator) ? `#0x${BigInt.asUintN(8 * size, source).toString(16)}` : `#${source}`;
  }

  computeInteger(operator: ArithmeticOperator, left: Source, right: Source, type: Scalar): VirtualRegister {
    if (operator === '+' && typeof right === 'bigint' && right < 0n && right > -4096n) {
      return this.computeInteger('-', left, -right, type);
    }
    const { size } = type;
    const first = this.toRegister(left, size);
    const result = createRegister('integer', size);
    if (operator === '%') {
      const divisor = this.toRegister(right, size);
      const quotient = this.computeInteger('/', first, divisor, type);
      this.emit`msub ${define(result)}, ${use(quotient)}, ${use(divisor, size)}, ${use(first, size)}`;
    } else {
      const [signed, unsigned = signed] = MNEMONICS[operator];
      const second = this.#formatSource(operator, right, size);
      this.emit`${type.kind === 'signed' ? signed : unsigned} ${define(result)}, ${use(first, size)}, ${second}`;
    }
    return result;
  }

  #emitUnary(mnemonic: string, operand: Operand, result: VirtualRegister): VirtualRegister {
    this.emit`${mnemonic} ${define(result)}, ${operand}`;
    return result;
  }

  computeUnary(operator: '-' | '~', operand: VirtualRegister): VirtualRegister {
    return this.#emitUnary(operator === '-' ? 'neg' : 'mvn', use(operand), createRegister('integer', operand.size));
  }

  computeFloat(operator: ArithmeticOperator, left: Source, right: Source, size: number): VirtualRegister {
    const [first, second] = [left, right].map((source) => use(this.toRegister(source, size, 'float')));
    const result = createRegister('float', size);
    this.emit`f${FLOAT_NAMES[operator] ?? ''} ${define(result)}, ${first}, ${second}`;
    return result;
  }

  negateFloat(operand: VirtualRegister): VirtualRegister {
    const { size } = operand;
    if (size < QUAD_SIZE) return this.#emitUnary('fneg', use(operand), createRegister('float', size));
    const copy = this.createTemporary(size);
    const signByte = { ...copy, offset: size - 1 };
    this.store(operand, copy, size);
    this.store(this.computeInteger('^', this.load(signByte, 1), 0x80n, { kind: 'unsigned', size: 4 }), signByte, 1);
    return this.load(copy, size, 'float');
  }

  extend(operand: VirtualRegister, from: Scalar, size: number): VirtualRegister {
    const result = createRegister('integer', size);
    const suffix = SIZE_SUFFIXES[from.size] ?? 'w';
    if (from.kind === 'signed') return this.#emitUnary(`sxt${suffix}`, use(operand, 4), result);
    this.emit`${from.size === 4 ? 'mov' : `uxt${suffix}`} ${define(result, 4)}, ${use(operand, 4)}`;
    return result;
  }

  convert([operand]: readonly VirtualRegister[], from: Scalar, to: Scalar): Value {
    let mnemonic = 'fcvt';
    if (from.kind !== 'float') mnemonic = from.kind === 'signed' ? 'scvtf' : 'ucvtf';
    if (to.kind !== 'float') mnemonic = to.kind === 'signed' ? 'fcvtzs' : 'fcvtzu';
    return [
      this.#emitUnary(mnemonic, use(operand), createRegister(to.kind === 'float' ? 'float' : 'integer', to.size)),
    ];
  }

  compare(operator: ComparisonOperator, left: Source, right: Source, { kind, size }: Scalar): Condition {
    const first = use(this.toRegister(left, size, kind === 'float' ? 'float' : 'integer'), size);
    if (kind === 'float') this.emit`fcmp ${first}, ${use(this.toRegister(right, size, 'float'))}`;
    else this.emit`cmp ${first}, ${this.#formatSource('-', right, size)}`;
    return ARM_CONDITIONS[operator][kind];
  }

  materializeCondition([code]: Condition): VirtualRegister {
    const result = createRegister('integer', 4);
    this.emit`cset ${define(result)}, ${code}`;
    return result;
  }

  branch([code]: Condition, label: Label): void {
    this.code.append(this.join`b.${code} ${label}`, { kind: 'branch', label });
  }

  jump(label: Label): void {
    this.code.append(this.join`b ${label}`, { kind: 'jump', label });
  }

  formatCall(callee: SymbolReference | VirtualRegister): Fragment {
    return callee.kind === 'virtual' ? this.join`blr ${use(callee)}` : this.join`bl ${callee.name}`;
  }
}
