import type { IrBuilder } from '../../machine/ir-builder.ts';
import type { RegisterFile } from '../../machine/registers.ts';
import type { Operand as Computed, Value } from '../../machine/value.ts';
import type { Instruction, MemoryOperand, Operand } from './instruction.ts';
import { CX, getGeneralName, SP, type Flag } from './registers.ts';
import type { WordBits } from './definition.ts';

/** An operand as a definition's semantics see it. */
export interface OperandLocation {
  readonly bits: number;
  read(): Value;
  write(value: Value): void;
  /** The name of a register. */
  readonly name?: string;
  /** The value of an immediate, unsigned. */
  readonly constant?: number;
  /** The address of a memory operand. */
  readonly address?: () => Value;
}

/** One instruction being lowered: `IrBuilder`, plus what all x86 semantics need. */
export class Execution {
  readonly builder: IrBuilder;
  readonly instruction: Instruction;
  /** The operand size. */
  readonly size: number;
  readonly wordBits: WordBits;
  readonly #registers: RegisterFile;

  constructor(builder: IrBuilder, instruction: Instruction, registers: RegisterFile) {
    this.builder = builder;
    this.instruction = instruction;
    this.size = instruction.size;
    this.wordBits = instruction.wordBits;
    this.#registers = registers;
  }

  run(): void {
    const { definition, operands, prefixes } = this.instruction;
    const destinations = operands.slice(0, definition.commutes ? 2 : 1);
    if (prefixes.lock && !(definition.lockable && destinations.some(({ kind }) => kind === 'memory'))) {
      this.builder.raise({ kind: 'undefined-instruction' });
    } else {
      definition.semantics(this, ...operands.map((operand) => this.#locateOperand(operand)));
    }
  }

  get(name: string): Value {
    return this.builder.read(this.#registers.get(name));
  }

  set(name: string, value: Computed): void {
    this.builder.write(this.#registers.get(name), value);
  }

  updateStatus(name: string, set: Value, clearMask?: number): void {
    this.builder.updateStatus(this.#registers.get(name), set, clearMask);
  }

  setFlags(flags: Partial<Record<Flag, Computed>>): void {
    for (const [flag, value] of Object.entries(flags)) this.set(flag, value);
  }

  register(name: string): OperandLocation {
    const { bits } = this.#registers.get(name);
    return { bits, name, read: () => this.get(name), write: (value) => this.set(name, value) };
  }

  /** Some bits of an operand. Those of a register can be written without reading the rest. */
  part(location: OperandLocation, bits: number, { offset = 0, clearsRest = false } = {}): OperandLocation {
    if (bits === location.bits) return location;
    if (!location.name) return { ...location, bits, read: () => location.read().extract(offset, bits) };
    const view = { ...this.#registers.get(location.name), bits, offset, clearsRest };
    return {
      bits,
      name: location.name,
      read: () => this.builder.read(view),
      write: (value) => this.builder.write(view, value),
    };
  }

  general(number: number, bits = this.size): OperandLocation {
    return this.register(getGeneralName(number, bits));
  }

  /** The register that `rep` and `loop` count down, which is as wide as an address. */
  counter(): OperandLocation {
    return this.general(CX, this.instruction.prefixes.addressSize ? this.wordBits / 2 : this.wordBits);
  }

  /** Makes some effects conditional, where the instruction as a whole still runs. */
  provided(condition: Value, act: () => void): void {
    const { when } = this.builder;
    this.builder.onlyIf(condition);
    act();
    this.builder.when = when;
  }

  /** The address is worked out once, when first needed, so that a write goes where the read went. */
  memory(bits: number, locate: () => Value): OperandLocation {
    let located: Value | undefined;
    const address = (): Value => (located ??= locate());
    return {
      bits,
      address,
      read: () => this.builder.load(address(), bits),
      write: (value) => this.builder.store(address(), value),
    };
  }

  push(value: Value): void {
    const sp = this.general(SP, this.wordBits);
    const top = sp.read().sub(value.bits / 8);
    this.builder.store(top, value);
    sp.write(top);
  }

  /** Pops from `top`, and releases `extra` bytes more. */
  pop(extra = 0, top = this.general(SP, this.wordBits).read()): Value {
    const value = this.builder.load(top, this.size);
    this.general(SP, this.wordBits).write(top.add(this.size / 8 + extra));
    return value;
  }

  /** An operand's address within its segment. */
  offset({ base, index, scale, displacement, addressBits }: MemoryOperand): Value {
    if (base === 'rip') return this.builder.constant(addressBits, BigInt(this.builder.next) + displacement);
    const terms = base ? [this.get(base)] : [];
    if (index) terms.push(this.#scaled(this.get(index), scale));
    if (terms.length === 0) return this.builder.constant(addressBits, displacement);
    const sum = terms.reduce((left, right) => left.add(right));
    return displacement === 0n ? sum : displacement < 0n ? sum.sub(-displacement) : sum.add(displacement);
  }

  /** A shift is cheaper to run, and a product is what the text says. */
  #scaled(index: Value, scale: number): Value {
    if (scale === 1) return index;
    const right = this.builder.constant(index.bits, scale);
    return index.shl(Math.log2(scale)).from({ kind: 'operator', operator: '*', left: index, right });
  }

  #address(operand: MemoryOperand): Value {
    const { segment, bits } = operand;
    const offset = this.offset(operand).zeroExtend(this.wordBits);
    const address = segment === 'fs' || segment === 'gs' ? this.get(`${segment}_base`).add(offset) : offset;
    if (bits === 128 && !this.instruction.definition.unaligned) {
      this.builder.raise({ kind: 'misaligned-access', alignment: 16 }, address.extract(0, 4).ne(0));
    }
    return address;
  }

  #locateOperand(operand: Operand): OperandLocation {
    if (operand.kind === 'register') return this.register(operand.name);
    if (operand.kind === 'memory') return this.memory(operand.bits, () => this.#address(operand));
    const { bits, value } = operand;
    return {
      bits,
      constant: Number(BigInt.asUintN(bits, value)),
      read: () => this.builder.constant(bits, value),
      write: () => {
        throw new Error(`${this.instruction.definition.name} wrote to an immediate`);
      },
    };
  }
}
