// The registers, addressing modes and frame of x86-64 and i386, in AT&T syntax.
import type { CallLayout } from '../../../abi/call-layout.ts';
import { alignUp } from '../../../bytes.ts';
import { createRegister, defer, define, use } from '../machine/code.ts';
import type { Fragment, Instruction, PhysicalRegister, VirtualRegister } from '../machine/code.ts';
import { createFixedSlot } from '../machine/frame.ts';
import { Selector, type FrameCode } from '../machine/selector.ts';
import { createAddress, formatSymbol, type Address, type Base, type SymbolReference } from '../machine/values.ts';

const LEGACY_NAMES = ['ax', 'cx', 'dx', 'bx', 'sp', 'bp', 'si', 'di'];
export const SUFFIXES: Record<number, string> = { 1: 'b', 2: 'w', 4: 'l', 8: 'q' };
/** The number of st(0), which is named only by conventions and is never allocated. */
export const X87_TOP = 16;
/** Windows commits the stack a page at a time, so a larger frame has to be probed. */
const PAGE_SIZE = 4096;

function getRegister(name: string): PhysicalRegister {
  const isFloat = /^(xmm|st)/.test(name);
  const legacyNumber = LEGACY_NAMES.indexOf(name.slice(1));
  const number = name === 'st0' ? X87_TOP : legacyNumber >= 0 ? legacyNumber : Number(name.replace(/\D+/, ''));
  const size = isFloat ? 16 : name.startsWith('e') ? 4 : 8;
  return { kind: 'physical', bank: isFloat ? 'float' : 'integer', size, number, units: 1 << number };
}

const listRegisters = (names: string): PhysicalRegister[] => names.split(' ').map(getRegister);
const listVectors = (length: number): PhysicalRegister[] =>
  Array.from({ length }, (_, index) => getRegister(`xmm${index}`));

/** LLVM's orders: scratch registers first. */
const ORDERS = {
  legacy: listRegisters('eax ecx edx esi edi ebx'),
  legacyByte: listRegisters('eax ecx edx ebx'),
  systemV: listRegisters('rax rcx rdx rsi rdi r8 r9 r10 r11 rbx r14 r15 r12 r13'),
  microsoft: listRegisters('rax rcx rdx r8 r9 r10 r11 rsi rdi rbx r14 r15 r12 r13'),
  legacyVectors: listVectors(8),
  vectors: listVectors(16),
};

/** The order in which Clang pushes callee-saved registers. */
const PUSH_ORDER = { 4: 'ebx edi esi', 8: 'r15 r14 r13 r12 rsi rdi rbx' } as Record<number, string>;

export abstract class X86FrameSelector extends Selector {
  protected readonly is64 = this.wordSize === 8;
  protected readonly suffix = SUFFIXES[this.wordSize];
  protected readonly isWindows = this.module.target.system === 'windows';
  protected readonly stackPointer = this.is64 ? '%rsp' : '%esp';
  readonly #framePointer = this.is64 ? '%rbp' : '%ebp';
  /** The register that slots are addressed from, and its distance below the CFA. */
  #slotBase = { name: this.#framePointer, depth: 2 * this.wordSize };
  /** Where position-independent i386 code keeps the address of the GOT. */
  #gotPointer?: Address;

  getRegister(name: string): PhysicalRegister {
    return getRegister(name);
  }

  getAllocationOrder({ bank, hasByteOperand }: VirtualRegister): readonly PhysicalRegister[] {
    if (bank === 'float') return this.is64 ? ORDERS.vectors : ORDERS.legacyVectors;
    if (!this.is64) return hasByteOperand ? ORDERS.legacyByte : ORDERS.legacy;
    return this.convention.calleeSaved.includes('rsi') ? ORDERS.microsoft : ORDERS.systemV;
  }

  protected formatRegister({ bank, number }: PhysicalRegister, size: number): string {
    if (bank === 'float') return `%xmm${number}`;
    if (number >= 8) return `%r${number}${{ 1: 'b', 2: 'w', 4: 'd' }[size] ?? ''}`;
    const name = LEGACY_NAMES[number];
    return size === 1 ? `%${name.replace('x', '')}l` : `%${{ 4: 'e', 8: 'r' }[size] ?? ''}${name}`;
  }

  // Addresses

  get #usesGot(): boolean {
    return !this.isWindows && (this.module.options.isPositionIndependent || this.module.target.system === 'apple');
  }

  #loadGotPointer(): VirtualRegister {
    return this.load((this.#gotPointer ??= this.createTemporary(4)), 4);
  }

  #formatGotEntry({ name }: SymbolReference): Fragment {
    return this.is64 ? this.join`${name}@GOTPCREL(%rip)` : this.join`${name}@GOT(${use(this.#loadGotPointer())})`;
  }

  /** Returns an equivalent of `address` that one memory operand can express. */
  protected legalizeAddress(address: Address): Address {
    const { base, index, offset } = address;
    if (base.kind !== 'symbol') return address;
    if (!base.isDefined && this.#usesGot) {
      const pointer = createRegister('integer', this.wordSize);
      this.emit`mov${this.suffix} ${this.#formatGotEntry(base)}, ${define(pointer)}`;
      return { ...address, base: pointer };
    }
    return index && this.is64 ? { ...address, base: this.loadAddress(createAddress(base)), offset } : address;
  }

  #locate(base: Exclude<Base, VirtualRegister | SymbolReference>): [register: string, offset: number] {
    if (base.kind === 'slot') return [this.#slotBase.name, base.offset + this.#slotBase.depth];
    return [this.stackPointer, base.kind === 'outgoing' ? 0 : alignUp(this.frame.outgoingSize, 16)];
  }

  protected formatMemory(address: Address): Fragment {
    const { base, offset, index } = this.legalizeAddress(address);
    const indexText = index ? this.join`,${use(index.register)}${index.scale > 1 ? `,${index.scale}` : ''}` : '';
    if (base.kind === 'virtual') return this.join`${offset || ''}(${use(base)}${indexText})`;
    if (base.kind !== 'symbol') {
      const baseText = defer(() => {
        const [register, baseOffset] = this.#locate(base);
        return `${baseOffset + offset || ''}(${register}`;
      });
      return this.join`${baseText}${indexText})`;
    }
    if (this.is64) return this.join`${formatSymbol(base, offset)}(%rip)`;
    if (!this.#usesGot) return this.join`${formatSymbol(base, offset)}${index ? this.join`(${indexText})` : ''}`;
    const displacement = formatSymbol({ ...base, name: `${base.name}@GOTOFF` }, offset);
    return this.join`${displacement}(${use(this.#loadGotPointer())}${indexText})`;
  }

  protected loadAddress(address: Address): VirtualRegister {
    const legal = this.legalizeAddress(address);
    if (legal.base.kind === 'virtual' && legal.offset === 0 && !legal.index) return legal.base;
    const result = createRegister('integer', this.wordSize);
    this.emit`lea${this.suffix} ${this.formatMemory(legal)}, ${define(result)}`;
    return result;
  }

  // Calls

  formatCall(callee: SymbolReference | VirtualRegister): Fragment {
    if (callee.kind === 'virtual') return this.join`call${this.suffix} *${use(callee)}`;
    if (callee.isDefined || !this.#usesGot || this.module.target.system === 'apple') {
      return this.join`call${this.suffix} ${callee.name}`;
    }
    // The i386 PLT needs the GOT's address in ebx. Saving ebx would move every variable.
    return this.is64 ? this.join`callq ${callee.name}@PLT` : this.join`calll *${this.#formatGotEntry(callee)}`;
  }

  override finishCall({ calleePops }: CallLayout): void {
    if (calleePops > 0) this.emit`sub${this.suffix} $${calleePops}, ${this.stackPointer}`;
  }

  override saveFloatArguments(registers: readonly PhysicalRegister[], addresses: readonly Address[]): void {
    const skipLabel = this.module.createLabelName('va');
    this.emit`testb ${use(getRegister('rax'), 1)}, %al`;
    this.emit`je ${skipLabel}`;
    registers.forEach((register, index) => this.emit`movaps ${use(register)}, ${this.formatMemory(addresses[index])}`);
    this.emit`${skipLabel}:`;
  }

  // The frame

  readStackPointer(): VirtualRegister {
    const result = createRegister('integer', this.wordSize);
    this.emit`mov${this.suffix} ${this.stackPointer}, ${define(result)}`;
    return result;
  }

  writeStackPointer(value: VirtualRegister): void {
    this.emit`mov${this.suffix} ${use(value)}, ${this.stackPointer}`;
  }

  override allocateStack(size: VirtualRegister): void {
    if (!this.isWindows) return this.emit`sub${this.suffix} ${use(size)}, ${this.stackPointer}`;
    const rax = getRegister('rax');
    this.move(rax, size);
    this.code.append(this.join`callq __chkstk\nsubq ${use(rax)}, %rsp`, { clobbers: listRegisters('r10 r11') });
  }

  override loadStackGuard(): VirtualRegister {
    if (this.isWindows) return this.load(createAddress(this.module.getRuntimeSymbol('__security_cookie')), 8);
    if (this.module.target.system !== 'linux') return super.loadStackGuard();
    const result = createRegister('integer', this.wordSize);
    this.emit`mov${this.suffix} ${this.is64 ? '%fs:40' : '%gs:20'}, ${define(result)}`;
    return result;
  }

  /** i386 cannot address data from eip, so it calls the next instruction and pops the return address. */
  #formatGotSetup(gotPointer: Address): string[] {
    const [picBase, addition] = ['pb', 'tmp'].map((stem) => this.module.createLabelName(stem));
    return [
      `calll ${picBase}`,
      `${picBase}:`,
      'popl %eax',
      `${addition}:`,
      `addl $_GLOBAL_OFFSET_TABLE_+(${addition}-${picBase}), %eax`,
      `movl %eax, ${this.formatMemory(gotPointer).format()}`,
    ];
  }

  #formatAllocation(size: number): string[] {
    if (this.isWindows && size >= PAGE_SIZE) return [`movl $${size}, %eax`, 'callq __chkstk', 'subq %rax, %rsp'];
    return size > 0 ? [`sub${this.suffix} $${size}, ${this.stackPointer}`] : [];
  }

  finishFrame({ calleePops }: CallLayout): FrameCode {
    const { frame, convention, suffix, stackPointer, wordSize } = this;
    const framePointer = this.#framePointer;
    const needsSaving = (name: string): boolean => convention.calleeSaved.includes(name) && this.isWritten(name);
    const hasFramePointer = !this.isWindows || frame.hasDynamicAllocation || frame.isAddressTaken;
    const pushed = PUSH_ORDER[wordSize].split(' ').filter(needsSaving);
    const savedSize = wordSize * (1 + Number(hasFramePointer) + pushed.length);
    const vectors = convention.calleeSaved
      .filter((name) => name.startsWith('xmm') && needsSaving(name))
      .map((name, index) => {
        const slot = createFixedSlot(-alignUp(savedSize, 16) - 16 * (index + 1), 16);
        return { name, slot, home: this.formatMemory(createAddress(slot)) };
      });
    const isLeaf = !frame.hasCalls && !frame.hasDynamicAllocation;
    const usedSize =
      frame.layOut(-(vectors.at(-1)?.slot.offset ?? -savedSize)) +
      alignUp(frame.outgoingSize, frame.hasDynamicAllocation ? 16 : 1);
    const redZone = isLeaf && this.module.options.hasRedZone && !this.isWindows ? convention.redZone : 0;
    const size = alignUp(usedSize, isLeaf && !redZone ? wordSize : 16);
    const allocated = usedSize === savedSize && isLeaf ? 0 : Math.max(0, size - savedSize - redZone);
    if (!hasFramePointer) this.#slotBase = { name: stackPointer, depth: savedSize + allocated };

    const prologue = [
      ...(hasFramePointer ? [`push${suffix} ${framePointer}`, `mov${suffix} ${stackPointer}, ${framePointer}`] : []),
      ...pushed.map((name) => `push${suffix} %${name}`),
      ...this.#formatAllocation(allocated),
      ...vectors.map(({ name, home }) => `movaps %${name}, ${home.format()}`),
      ...(this.#gotPointer ? this.#formatGotSetup(this.#gotPointer) : []),
    ];
    const epilogue = vectors.map(({ name, home }) => `movaps ${home.format()}, %${name}`);
    if (!frame.hasDynamicAllocation)
      epilogue.push(...(allocated ? [`add${suffix} $${allocated}, ${stackPointer}`] : []));
    else if (pushed.length === 0) epilogue.push(`mov${suffix} ${framePointer}, ${stackPointer}`);
    else epilogue.push(`lea${suffix} ${-wordSize * pushed.length}(${framePointer}), ${stackPointer}`);
    epilogue.push(...pushed.toReversed().map((name) => `pop${suffix} %${name}`));
    if (hasFramePointer) epilogue.push(`pop${suffix} ${framePointer}`);
    epilogue.push(calleePops > 0 ? `ret${suffix} $${calleePops}` : `ret${suffix}`);
    return { prologue, epilogue, size };
  }

  /** Appends an instruction that reads or writes registers without naming them. */
  protected emitWith(fragment: Fragment, implicit: Instruction['operands'], clobbers?: PhysicalRegister[]): void {
    this.code.append({ format: fragment.format, operands: [...fragment.operands, ...implicit] }, { clobbers });
  }
}
