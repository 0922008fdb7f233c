// The registers, addressing modes and frame of ARMv7, in the ARM instruction set.
import type { Convention } from '../../../abi/convention.ts';
import { alignUp } from '../../../bytes.ts';
import { createRegister, defer, define, modify, use } from '../machine/code.ts';
import type { Operand, PhysicalRegister, VirtualRegister } from '../machine/code.ts';
import { createFixedSlot } from '../machine/frame.ts';
import { Selector, type FrameCode } from '../machine/selector.ts';
import { createAddress, type Address, type Base, type SymbolReference } from '../machine/values.ts';

/** Never allocated: it holds an address whose offset is out of an instruction's range. */
const FAR_REGISTER = 'r10';
const LINK_REGISTER = 14;
/** The largest offset of `ldr` and `ldrb`, of `vldr`, and of the other loads and of `add`. */
const REACH = { word: 4095, float: 1020, short: 255 };

function getRegister(name: string): PhysicalRegister {
  const number = Number(name.slice(1));
  if (name.startsWith('r')) return { kind: 'physical', bank: 'integer', size: 4, number, units: 1 << number };
  if (name.startsWith('s')) return { kind: 'physical', bank: 'float', size: 4, number, units: 1 << number };
  return { kind: 'physical', bank: 'float', size: 8, number, units: number < 16 ? 3 << (2 * number) : 0 };
}

const ORDERS = {
  integer: [0, 1, 2, 3, 12, LINK_REGISTER, 4, 5, 6, 7, 8].map((number) => getRegister(`r${number}`)),
  single: Array.from({ length: 16 }, (_, index) => getRegister(`s${((2 * index) % 16) + (index >> 3)}`)),
  double: Array.from({ length: 8 }, (_, index) => getRegister(`d${index}`)),
};

/** `destination = source + offset`, in steps of eight bits. */
function formatAddition(destination: string, source: string, offset: number): string[] {
  if (offset === 0) return destination === source ? [] : [`mov ${destination}, ${source}`];
  const lines: string[] = [];
  for (let rest = Math.abs(offset); rest > 0;) {
    const step = rest & (0xff << ((31 - Math.clz32(rest & -rest)) & ~1));
    lines.push(`${offset < 0 ? 'sub' : 'add'} ${destination}, ${lines.length ? destination : source}, #${step}`);
    rest -= step;
  }
  return lines;
}

function getReach(mnemonic: string): number {
  return mnemonic.startsWith('v') ? REACH.float : /^(ld|st)rb?$/.test(mnemonic) ? REACH.word : REACH.short;
}

export abstract class Armv7FrameSelector extends Selector {
  /** The distances of sp and, if the function has a frame record, r11 below the CFA. */
  #depths: { stackPointer: number; framePointer?: number } = { stackPointer: 0 };
  /** The shortest reach of any instruction that addresses the frame. */
  #frameReach = REACH.word;
  /** The bytes just below the CFA in which argument registers are saved. */
  #homeSize = 0;

  getRegister(name: string): PhysicalRegister {
    return getRegister(name);
  }

  getAllocationOrder({ bank, size }: VirtualRegister): readonly PhysicalRegister[] {
    return bank === 'integer' ? ORDERS.integer : size === 4 ? ORDERS.single : ORDERS.double;
  }

  override listClobbers(convention: Convention): PhysicalRegister[] {
    return [...super.listClobbers(convention), getRegister(`r${LINK_REGISTER}`)];
  }

  protected formatRegister({ bank, number, size }: PhysicalRegister): string {
    if (bank === 'float') return `${size === 4 ? 's' : 'd'}${number}`;
    return number === LINK_REGISTER ? 'lr' : `r${number}`;
  }

  // Addresses

  /** Like Clang, uses whichever of r11 and sp is nearer. `baseOperand` holds `base` if that is a register. */
  #locate(base: Exclude<Base, SymbolReference>, baseOperand: Operand[], offset: number): [string, number] {
    if (base.kind === 'virtual') return [this.formatOperand(baseOperand[0]), offset];
    if (base.kind !== 'slot')
      return ['sp', offset + (base.kind === 'dynamic' ? alignUp(this.frame.outgoingSize, 8) : 0)];
    const { stackPointer, framePointer = Infinity } = this.#depths;
    const [fromStackPointer, fromFramePointer] = [base.offset + stackPointer, base.offset + framePointer];
    const isNearer = Math.abs(fromFramePointer) < fromStackPointer;
    if (isNearer || this.frame.hasDynamicAllocation) return ['r11', fromFramePointer + offset];
    return ['sp', fromStackPointer + offset];
  }

  #loadSymbolAddress({ name, isDefined }: SymbolReference): VirtualRegister {
    const result = createRegister('integer', 4);
    const { module } = this;
    if (!module.options.isPositionIndependent || module.target.system === 'bare') {
      this.emit`movw ${define(result)}, #:lower16:${name}`;
      this.emit`movt ${modify(result)}, #:upper16:${name}`;
      return result;
    }
    const anchor = module.createLabelName('PC');
    const operand = define(result);
    const format = (): string => {
      const register = this.formatOperand(operand);
      if (isDefined) {
        const distance = `(${name}-(${anchor}+8))`;
        return `movw ${register}, #:lower16:${distance}\nmovt ${register}, #:upper16:${distance}\n${anchor}:\nadd ${register}, pc, ${register}`;
      }
      // The literal stays beside its load, where it is in range however long the function is.
      const literal = `${anchor}_got`;
      const distance = `${name}(GOT_PREL)-((${anchor}+8)-${literal})`;
      return `ldr ${register}, ${literal}\nb ${anchor}\n${literal}:\n.long ${distance}\n${anchor}:\nldr ${register}, [pc, ${register}]`;
    };
    this.code.append(defer(format, [operand]));
    return result;
  }

  protected loadAddress({ base, offset, index }: Address): VirtualRegister {
    if (base.kind === 'symbol') {
      return this.toRegister({ kind: 'address', base: this.#loadSymbolAddress(base), offset, index });
    }
    const result = createRegister('integer', 4);
    if (index) {
      const start = this.toRegister(createAddress(base, offset));
      const shift = index.scale > 1 ? `, lsl #${Math.log2(index.scale)}` : '';
      this.emit`add ${define(result)}, ${use(start)}, ${use(index.register)}${shift}`;
      return result;
    }
    if (base.kind === 'slot') this.#frameReach = REACH.short;
    const destination = define(result);
    const baseOperand = base.kind === 'virtual' ? [use(base)] : [];
    const format = (): string =>
      formatAddition(this.formatOperand(destination), ...this.#locate(base, baseOperand, offset)).join('\n');
    this.code.append(defer(format, [destination, ...baseOperand]));
    return result;
  }

  /** Appends a load or a store. */
  protected access(mnemonic: string, data: Operand, address: Address): void {
    const { base, offset, index } = address;
    const reach = getReach(mnemonic);
    if (index && reach === REACH.word) {
      const start = this.toRegister(createAddress(base, offset));
      const shift = index.scale > 1 ? `, lsl #${Math.log2(index.scale)}` : '';
      return this.emit`${mnemonic} ${data}, [${use(start)}, ${use(index.register)}${shift}]`;
    }
    const isOutOfRange = base.kind !== 'slot' && Math.abs(offset) > reach;
    if (isOutOfRange || (reach === REACH.float && offset % 4 !== 0)) {
      return this.access(mnemonic, data, createAddress(this.toRegister(address)));
    }
    if (index || base.kind === 'symbol') {
      return this.access(mnemonic, data, createAddress(this.toRegister({ ...address, offset: 0 }), offset));
    }
    if (base.kind === 'slot') this.#frameReach = Math.min(this.#frameReach, reach);
    const baseOperand = base.kind === 'virtual' ? [use(base)] : [];
    const format = (): string => {
      const [register, distance] = this.#locate(base, baseOperand, offset);
      const start = `${mnemonic} ${this.formatOperand(data)}`;
      if (Math.abs(distance) <= reach) return `${start}, [${register}${distance ? `, #${distance}` : ''}]`;
      return [...formatAddition(FAR_REGISTER, register, distance), `${start}, [${FAR_REGISTER}]`].join('\n');
    };
    this.code.append(defer(format, [data, ...baseOperand]));
  }

  // The frame

  readStackPointer(): VirtualRegister {
    const result = createRegister('integer', 4);
    this.emit`mov ${define(result)}, sp`;
    return result;
  }

  writeStackPointer(value: VirtualRegister): void {
    this.emit`mov sp, ${use(value)}`;
  }

  override reserveArgumentHomes(count: number): Address {
    this.#homeSize = 4 * count;
    return createAddress(createFixedSlot(-this.#homeSize, this.#homeSize));
  }

  /** The registers that Clang saves besides r11 and lr, or nothing if the function needs no frame record. */
  #listSavedRegisters(): string[] | undefined {
    const { frame } = this;
    const saved = ['r4', 'r5', 'r6', 'r7', 'r8'].filter((name) => this.isWritten(name));
    const needsRecord =
      frame.hasCalls || frame.isAddressTaken || saved.length > 0 || this.isWritten(`r${LINK_REGISTER}`);
    const localSize = alignUp(frame.layOut(this.#homeSize) + frame.outgoingSize, 8);
    const estimate = localSize + 4 * saved.length + (needsRecord ? 8 : 0) + 16;
    const isLarge = estimate + Math.max(0, frame.incomingSize - 4) > this.#frameReach || frame.hasDynamicAllocation;
    // An even number of registers keeps sp aligned.
    if (saved.length % 2 === 1) return [...saved, FAR_REGISTER];
    if (isLarge) return [...saved, `r${4 + saved.length}`, FAR_REGISTER];
    return needsRecord ? saved : undefined;
  }

  finishFrame(): FrameCode {
    const { frame } = this;
    const homeSize = this.#homeSize;
    const saved = this.#listSavedRegisters();
    const savedSize = homeSize + (saved ? 4 * saved.length + 8 : 0);
    const usedSize = frame.layOut(savedSize) + alignUp(frame.outgoingSize, frame.hasDynamicAllocation ? 8 : 1);
    const size = alignUp(usedSize, frame.hasCalls || frame.hasDynamicAllocation ? 8 : 4);
    this.#depths = { stackPointer: size, framePointer: saved && homeSize + 8 };
    if (!saved) {
      return {
        prologue: formatAddition('sp', 'sp', -size),
        epilogue: [...formatAddition('sp', 'sp', size), 'bx lr'],
        size,
      };
    }
    const formatList = (last: string): string => `{${[...saved, 'r11', last].join(', ')}}`;
    const prologue = [
      ...formatAddition('sp', 'sp', -homeSize),
      `push ${formatList('lr')}`,
      ...formatAddition('r11', 'sp', 4 * saved.length),
      ...formatAddition('sp', 'sp', savedSize - size),
    ];
    const epilogue = [
      ...(size > savedSize || frame.hasDynamicAllocation ? formatAddition('sp', 'r11', -4 * saved.length) : []),
      ...(homeSize ? [`pop ${formatList('lr')}`, `add sp, sp, #${homeSize}`, 'bx lr'] : [`pop ${formatList('pc')}`]),
    ];
    return { prologue, epilogue, size };
  }
}
