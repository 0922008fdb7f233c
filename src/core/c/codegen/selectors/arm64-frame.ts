// The registers, addressing modes and frame of ARM64.
import { alignUp } from '../../../bytes.ts';
import { createRegister, defer, define, use } from '../machine/code.ts';
import type { Operand, PhysicalRegister, VirtualRegister } from '../machine/code.ts';
import { Selector, type FrameCode } from '../machine/selector.ts';
import { createAddress, type Address, type Base, type SymbolReference } from '../machine/values.ts';

const FLOAT_SIZES: Record<string, number> = { s: 4, d: 8, q: 16, v: 16 };
/** Never allocated: it holds an address whose offset is out of an instruction's range. */
const FAR_REGISTER = 'x16';
/** The range of `ldur`. In a larger frame Clang saves a register in case it needs one for an address. */
const MAX_UNSCALED_OFFSET = 255;

function getRegister(name: string): PhysicalRegister {
  const number = Number(name.slice(1));
  const bank = name.startsWith('x') ? 'integer' : 'float';
  return { kind: 'physical', bank, size: FLOAT_SIZES[name[0]] ?? 8, number, units: 1 << number };
}

const ORDERS = {
  integer: [8, 9, 10, 11, 12, 13, 14, 15, 17, 0, 1, 2, 3, 4, 5, 6, 7].map((number) => getRegister(`x${number}`)),
  float: [0, 1, 2, 3, 4, 5, 6, 7, 16, 17, 18, 19, 20, 21, 22, 23].map((number) => getRegister(`v${number}`)),
};

/** `destination = source + offset`, in steps of twelve bits. */
function formatAddition(destination: string, source: string, offset: number): string[] {
  if (offset === 0) return destination === source ? [] : [`mov ${destination}, ${source}`];
  const magnitude = Math.abs(offset);
  if (magnitude >= 2 ** 24) {
    return [
      `mov ${FAR_REGISTER}, #${magnitude & 0xffff}`,
      `movk ${FAR_REGISTER}, #${magnitude >>> 16}, lsl #16`,
      `${offset < 0 ? 'sub' : 'add'} ${destination}, ${source}, ${FAR_REGISTER}`,
    ];
  }
  const steps = [magnitude >> 12 && `#${magnitude >> 12}, lsl #12`, magnitude & 0xfff && `#${magnitude & 0xfff}`];
  return steps
    .filter((step) => step !== 0)
    .map((step, index) => `${offset < 0 ? 'sub' : 'add'} ${destination}, ${index ? destination : source}, ${step}`);
}

function formatAccess(mnemonic: string, data: string, base: string, offset: number, size: number): string {
  const isScaled = offset >= 0 && offset % size === 0 && offset / size < 4096;
  if (!isScaled && (offset < -256 || offset > MAX_UNSCALED_OFFSET)) {
    return [...formatAddition(FAR_REGISTER, base, offset), `${mnemonic} ${data}, [${FAR_REGISTER}]`].join('\n');
  }
  return `${isScaled ? mnemonic : mnemonic.replace('r', 'ur')} ${data}, [${base}${offset ? `, #${offset}` : ''}]`;
}

export abstract class Arm64FrameSelector extends Selector {
  readonly #isApple = this.module.target.system === 'apple';
  /** The distances of sp and, if the function has a frame record, x29 below the CFA. */
  #depths: { stackPointer: number; framePointer?: number } = { stackPointer: 0 };

  getRegister(name: string): PhysicalRegister {
    return getRegister(name);
  }

  getAllocationOrder({ bank }: VirtualRegister): readonly PhysicalRegister[] {
    return ORDERS[bank];
  }

  protected formatRegister({ bank, number }: PhysicalRegister, size: number): string {
    if (bank === 'integer') return `${size === 8 ? 'x' : 'w'}${number}`;
    return `${size === 4 ? 's' : size === 8 ? 'd' : 'q'}${number}`;
  }

  // Addresses

  /** Like Clang, uses whichever of x29 and sp is nearer. `baseOperand` holds `base` if that is a register. */
  #locate(base: Exclude<Base, SymbolReference>, baseOperand: Operand[], offset: number): [string, number] {
    if (base.kind === 'virtual') return [this.formatOperand(baseOperand[0]), offset];
    if (base.kind !== 'slot')
      return ['sp', offset + (base.kind === 'dynamic' ? alignUp(this.frame.outgoingSize, 16) : 0)];
    const { stackPointer, framePointer } = this.#depths;
    const fromStackPointer = base.offset + stackPointer;
    if (framePointer === undefined) return ['sp', fromStackPointer + offset];
    const fromFramePointer = base.offset + framePointer;
    const isNearer = fromFramePointer >= -256 && -fromFramePointer < fromStackPointer;
    if (isNearer || this.frame.hasDynamicAllocation) return ['x29', fromFramePointer + offset];
    return ['sp', fromStackPointer + offset];
  }

  #loadSymbolAddress({ name, isDefined }: SymbolReference): VirtualRegister {
    const [page, result] = [createRegister('integer', 8), createRegister('integer', 8)];
    if (isDefined || !(this.#isApple || this.module.options.isPositionIndependent)) {
      this.emit`adrp ${define(page)}, ${this.#isApple ? `${name}@PAGE` : name}`;
      this.emit`add ${define(result)}, ${use(page)}, ${this.#isApple ? `${name}@PAGEOFF` : `:lo12:${name}`}`;
    } else {
      this.emit`adrp ${define(page)}, ${this.#isApple ? `${name}@GOTPAGE` : `:got:${name}`}`;
      this.emit`ldr ${define(result)}, [${use(page)}, ${this.#isApple ? `${name}@GOTPAGEOFF` : `:got_lo12:${name}`}]`;
    }
    return result;
  }

  protected loadAddress({ base, offset, index }: Address): VirtualRegister {
    if (base.kind === 'symbol') {
      return this.toRegister({ kind: 'address', base: this.#loadSymbolAddress(base), offset, index });
    }
    const result = createRegister('integer', 8);
    if (index) {
      const start = this.toRegister(createAddress(base, offset));
      const shift = index.scale > 1 ? `, lsl #${Math.log2(index.scale)}` : '';
      this.emit`add ${define(result)}, ${use(start)}, ${use(index.register)}${shift}`;
      return result;
    }
    const destination = define(result);
    const baseOperand = base.kind === 'virtual' ? [use(base)] : [];
    const format = (): string =>
      formatAddition(this.formatOperand(destination), ...this.#locate(base, baseOperand, offset)).join('\n');
    this.code.append(defer(format, [destination, ...baseOperand]));
    return result;
  }

  /** Appends a load or a store of `size` bytes. */
  protected access(mnemonic: string, data: Operand | string, address: Address, size: number): void {
    const { base, offset, index } = address;
    if (index?.scale === size) {
      const start = this.toRegister(createAddress(base, offset));
      const shift = size > 1 ? `, lsl #${Math.log2(size)}` : '';
      return this.emit`${mnemonic} ${data}, [${use(start)}, ${use(index.register)}${shift}]`;
    }
    if (index || base.kind === 'symbol') {
      return this.access(mnemonic, data, createAddress(this.toRegister({ ...address, offset: 0 }), offset), size);
    }
    const dataText = this.join`${data}`;
    const baseOperand = base.kind === 'virtual' ? [use(base)] : [];
    const format = (): string =>
      formatAccess(mnemonic, dataText.format(), ...this.#locate(base, baseOperand, offset), size);
    this.code.append(defer(format, [...dataText.operands, ...baseOperand]));
  }

  // The frame

  readStackPointer(): VirtualRegister {
    const result = createRegister('integer', 8);
    this.emit`mov ${define(result)}, sp`;
    return result;
  }

  writeStackPointer(value: VirtualRegister): void {
    this.emit`mov sp, ${use(value)}`;
  }

  /** The registers that Clang saves, sixteen bytes to an entry, from the low end. */
  #listSavedRegisters(hasRecord: boolean): string[] {
    const { frame } = this;
    const record = hasRecord ? ['x29, x30'] : [];
    const estimate = alignUp(frame.layOut(0) + frame.outgoingSize, 16) + 16 * record.length + frame.incomingSize;
    if (estimate <= MAX_UNSCALED_OFFSET) return record;
    return this.#isApple ? ['x28, x27', ...record] : [...record, hasRecord ? 'x28' : 'x29'];
  }

  finishFrame(): FrameCode {
    const { frame } = this;
    const hasRecord = frame.hasCalls || frame.isAddressTaken || frame.hasDynamicAllocation;
    const saved = this.#listSavedRegisters(hasRecord);
    const savedSize = 16 * saved.length;
    const size = alignUp(
      frame.layOut(savedSize) + alignUp(frame.outgoingSize, frame.hasDynamicAllocation ? 16 : 1),
      16,
    );
    const recordOffset = 16 * saved.indexOf('x29, x30');
    this.#depths = { stackPointer: size, framePointer: hasRecord ? savedSize - recordOffset : undefined };

    // One `sub` claims the whole frame if `stp` can then reach the top of it.
    const isCombined = saved.length === 0 || (size > savedSize && size < 512 && !frame.hasDynamicAllocation);
    const savedOffset = isCombined ? size - savedSize : 0;
    const formatTransfers = (direction: 'st' | 'ld'): string[] =>
      saved.map((registers, index) => {
        const offset = savedOffset + 16 * index;
        const indexed = direction === 'st' ? `[sp, #-${savedSize}]!` : `[sp], #${savedSize}`;
        return `${direction}${registers.includes(',') ? 'p' : 'r'} ${registers}, ${offset ? `[sp, #${offset}]` : indexed}`;
      });
    const localSize = isCombined ? size : size - savedSize;
    const saving = [
      ...formatTransfers('st'),
      ...(hasRecord ? formatAddition('x29', 'sp', savedOffset + recordOffset) : []),
    ];
    const restoring = formatTransfers('ld').reverse();
    const allocation = formatAddition('sp', 'sp', -localSize);
    const release = frame.hasDynamicAllocation
      ? formatAddition('sp', 'x29', -recordOffset)
      : formatAddition('sp', 'sp', localSize);
    return isCombined
      ? { prologue: [...allocation, ...saving], epilogue: [...restoring, ...release, 'ret'], size }
      : { prologue: [...saving, ...allocation], epilogue: [...release, ...restoring, 'ret'], size };
  }
}
