// The contract between the lowering and an architecture. One selector serves one function.
import type { Convention } from '../../../abi/convention.ts';
import type { Bank, CallLayout } from '../../../abi/call-layout.ts';
import type { Target } from '../../../abi/targets.ts';
import { getDataModel } from '../../../abi/types.ts';
import { createRegister, define, getPhysicalRegister, use, type CodeBuilder } from './code.ts';
import type { Fragment, Label, Operand, PhysicalRegister, Register, VirtualRegister } from './code.ts';
import { Frame, type Slot } from './frame.ts';
import { createAddress, type Address, type ArithmeticOperator, type ComparisonOperator } from './values.ts';
import type { Condition, Scalar, Source, SymbolReference, Value, Word } from './values.ts';

export interface CodeOptions {
  /** Clang's `-fstack-protector-strong`. */
  hasStackProtector: boolean;
  /** Whether a leaf may keep its variables below sp. Compilers do so only on System V x86-64. */
  hasRedZone: boolean;
  /** Whether the code can be linked into a position-independent executable. */
  isPositionIndependent: boolean;
}

/** What a selector needs from the translation unit. */
export interface ModuleContext {
  readonly target: Target;
  readonly options: CodeOptions;
  /** A read-only copy of a float's bits. */
  getConstant(bits: bigint, size: number): SymbolReference;
  /** A function or variable of the runtime, by its C name. */
  getRuntimeSymbol(name: string): SymbolReference;
  createLabelName(stem: string): string;
}

export type Operation =
  | {
      kind: 'arithmetic';
      operator: ArithmeticOperator;
      type: Scalar;
      /** The right operand, if known. */ constant?: bigint;
    }
  | { kind: 'comparison'; operator: ComparisonOperator; type: Scalar }
  | { kind: 'conversion'; from: Scalar; to: Scalar };

/** A runtime function that stands in for an instruction. */
export interface Helper {
  name: string;
  /** Where its result is, if not where its convention says. */
  resultRegisters?: string[];
  /** For a comparison: how its result compares with 0 when the comparison holds. */
  resultTest?: ComparisonOperator;
}

export interface FrameCode {
  prologue: string[];
  /** With the return. */
  epilogue: string[];
  /** From the CFA down to sp, or to the end of the part of the red zone that is in use. */
  size: number;
}

type TemplatePart = string | number | bigint | Operand | Fragment;

export abstract class Selector {
  readonly module: ModuleContext;
  readonly code: CodeBuilder;
  /** The convention of the function itself. */
  readonly convention: Convention;
  readonly frame = new Frame();
  readonly wordSize: number;
  /** The registers that the function changes, its callees' work included. */
  readonly writtenUnits: Record<Bank, number> = { integer: 0, float: 0 };

  constructor(module: ModuleContext, code: CodeBuilder, convention: Convention) {
    this.module = module;
    this.code = code;
    this.convention = convention;
    this.wordSize = getDataModel(module.target).pointer;
  }

  // Registers

  /** `name` is spelled as in src/core/abi. */
  abstract getRegister(name: string): PhysicalRegister;
  abstract getAllocationOrder(value: VirtualRegister): readonly PhysicalRegister[];
  protected abstract formatRegister(register: PhysicalRegister, size: number): string;

  /** The registers that a call under `convention` may change. */
  listClobbers(convention: Convention): PhysicalRegister[] {
    return convention.scratch.map((name) => this.getRegister(name));
  }

  /** The bank that holds a float. */
  get floatBank(): Bank {
    return 'float';
  }

  /** Counts the first `count` integer registers as used, as they are in Clang's version of the same code. */
  reserveRegisters(count: number): void {
    for (const { units } of this.getAllocationOrder(createRegister('integer', this.wordSize)).slice(0, count)) {
      this.writtenUnits.integer |= units;
    }
  }

  // Moving data

  protected abstract formatMove(destination: Operand, source: Operand): string;
  protected abstract loadInteger(destination: Register, value: bigint): void;
  protected abstract loadAddress(address: Address): VirtualRegister;
  /** A narrow integer is extended to 32 bits. */
  abstract loadInto(destination: Register, address: Address, size: number, isSigned?: boolean): void;
  abstract store(source: Word | Register, address: Address, size: number): void;

  move(destination: Register, source: Word | Register): void {
    if (typeof source === 'bigint') return this.loadInteger(destination, BigInt.asIntN(8 * destination.size, source));
    if (source.kind === 'address') return this.move(destination, this.toRegister(source));
    if (destination.kind === 'virtual') destination.hint ??= source.kind === 'physical' ? source : source.hint;
    const size = Math.min(destination.size, source.size);
    const operands = [define(destination, size), use(source, size)];
    this.code.append({ operands, format: () => this.formatMove(operands[0], operands[1]) }, { kind: 'copy' });
  }

  load(address: Address, size: number, bank: Bank = 'integer', isSigned = false): VirtualRegister {
    const result = createRegister(bank, Math.max(size, 4));
    this.loadInto(result, address, size, isSigned);
    return result;
  }

  loadFloat(bits: bigint, size: number): VirtualRegister {
    return this.load(createAddress(this.module.getConstant(bits, size)), size, 'float');
  }

  /** `size` and `bank` describe `source` if it is a constant or in memory. */
  toRegister(source: Source, size = this.wordSize, bank: Bank = 'integer'): VirtualRegister {
    if (typeof source === 'bigint') return this.copyToRegister(source, size);
    if (source.kind === 'virtual') return source;
    if (source.kind === 'memory') return this.load(source.address, size, bank);
    const { base, offset, index } = source;
    if (base.kind === 'slot') base.isAddressTaken = true;
    return base.kind === 'virtual' && offset === 0 && !index ? base : this.loadAddress(source);
  }

  copyToRegister(source: Word | Register, size: number, bank: Bank = 'integer'): VirtualRegister {
    const result = createRegister(bank, size);
    this.move(result, source);
    return result;
  }

  /** The bits of a float, in integer registers. */
  splitFloat(value: VirtualRegister): VirtualRegister[] {
    return [this.copyToRegister(value, value.size)];
  }

  joinFloat([bits]: readonly VirtualRegister[], size: number): VirtualRegister {
    return this.copyToRegister(bits, size, 'float');
  }

  // Arithmetic. An integer `type` is 4 bytes or a word. The lowering splits anything wider.

  getHelper(_operation: Operation): Helper | undefined {
    return undefined;
  }

  abstract computeInteger(operator: ArithmeticOperator, left: Source, right: Source, type: Scalar): VirtualRegister;
  abstract computeUnary(operator: '-' | '~', operand: VirtualRegister): VirtualRegister;
  abstract computeFloat(operator: ArithmeticOperator, left: Source, right: Source, size: number): VirtualRegister;
  abstract negateFloat(operand: VirtualRegister): VirtualRegister;
  /** Extends the low `from.size` bytes of `operand` to `size`. */
  abstract extend(operand: VirtualRegister, from: Scalar, size: number): VirtualRegister;
  /** `from` or `to` is a float. An integer is 4 or 8 bytes, and signed unless `convertsUnsigned`. */
  abstract convert(value: readonly VirtualRegister[], from: Scalar, to: Scalar): Value;
  abstract readonly convertsUnsigned: boolean;
  abstract compare(operator: ComparisonOperator, left: Source, right: Source, type: Scalar): Condition;
  abstract materializeCondition(condition: Condition): VirtualRegister;

  // Control

  abstract branch(condition: Condition, label: Label): void;
  abstract jump(label: Label): void;
  abstract formatCall(callee: SymbolReference | VirtualRegister): Fragment;

  /** What the caller does after a call, before it takes the result. */
  finishCall(_placement: CallLayout): void {}

  // The frame

  /** `__builtin_frame_address(0)`. It makes the function set up a frame pointer. */
  getFrameAddress(): VirtualRegister {
    this.frame.isAddressTaken = true;
    const result = createRegister('integer', this.wordSize);
    const operands = [define(result), use(this.getRegister(this.convention.framePointers[0]))];
    this.code.append({ operands: [operands[0]], format: () => this.formatMove(operands[0], operands[1]) });
    return result;
  }

  abstract readStackPointer(): VirtualRegister;
  abstract writeStackPointer(value: VirtualRegister): void;

  /** Lowers sp by `size`, which is a multiple of the stack's alignment. */
  allocateStack(size: VirtualRegister): void {
    const type: Scalar = { kind: 'unsigned', size: this.wordSize };
    this.writeStackPointer(this.computeInteger('-', this.readStackPointer(), size, type));
  }

  /** Saves the argument registers of a variadic function, each in the corresponding one of `addresses`. */
  saveFloatArguments(registers: readonly PhysicalRegister[], addresses: readonly Address[]): void {
    registers.forEach((register, index) => this.store({ ...register, size: 16 }, addresses[index], 16));
  }

  /** Returns the home of the last `count` integer argument registers, just below the arguments on the stack. */
  reserveArgumentHomes(count: number): Address {
    const size = count * this.wordSize;
    return createAddress({ kind: 'slot', size, alignment: 1, offset: this.convention.shadowSpace - size });
  }

  loadStackGuard(): VirtualRegister {
    return this.load(createAddress(this.module.getRuntimeSymbol('__stack_chk_guard')), this.wordSize);
  }

  /** Lays the frame out. `placement` is that of the function's own arguments. */
  abstract finishFrame(placement: CallLayout): FrameCode;

  // For subclasses

  protected formatOperand(operand: Operand): string {
    return this.formatRegister(getPhysicalRegister(operand), operand.size);
  }

  /** A template tag that joins text, operands and other fragments. */
  protected join(texts: TemplateStringsArray, ...parts: TemplatePart[]): Fragment {
    const operands: Operand[] = [];
    for (const part of parts) {
      if (typeof part !== 'object') continue;
      if ('operands' in part) operands.push(...part.operands);
      else operands.push(part);
    }
    for (const { register, size } of operands) {
      if (size === 1 && register.kind === 'virtual') register.hasByteOperand = true;
    }
    const formatPart = (part: TemplatePart): string => {
      if (typeof part !== 'object') return String(part);
      return 'operands' in part ? part.format() : this.formatOperand(part);
    };
    const format = (): string =>
      parts.reduce<string>((text, part, index) => text + formatPart(part) + texts[index + 1], texts[0]);
    return { operands, format };
  }

  /** A template tag that appends one instruction. */
  protected emit(texts: TemplateStringsArray, ...parts: TemplatePart[]): void {
    this.code.append(this.join(texts, ...parts));
  }

  protected isWritten(name: string): boolean {
    const { bank, units } = this.getRegister(name);
    return (this.writtenUnits[bank] & units) !== 0;
  }

  protected createTemporary(size: number, alignment = size): Address & { base: Slot } {
    return { kind: 'address', base: this.frame.createLateSlot(size, alignment), offset: 0 };
  }
}

/** The selector of an architecture whose registers are narrower than `long long`. */
export interface PairSelector extends Selector {
  computePair(operator: '+' | '-', left: Value, right: Value): Value;
  /** `left < right`. */
  comparePair(left: Value, right: Value, isSigned: boolean): Condition;
  /** The unsigned product of two words. */
  multiplyWide(left: Word, right: Word): Value;
}

export type SelectorClass = new (...parameters: ConstructorParameters<typeof Selector>) => Selector;
