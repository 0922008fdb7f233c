import { CODE, drawCodePointer, DATA, type Random, type Sample } from '../../testing/sample.ts';
import type { Form } from '../assembler/spellings.ts';
import type { MemoryOperand, Operand } from '../instruction.ts';
import { CX, DI, getGeneralName, HIGH_BYTES, registerCount, SP } from '../registers.ts';
import type { WordBits } from '../definition.ts';
import { getEncodedWidth, getWidth, type Slot } from '../slot.ts';

/** Draws the operands of one sample, and the starting values that make them worth running. */
export class Draw {
  readonly random: Random;
  readonly wordBits: WordBits;
  readonly form: Form;
  readonly registers: NonNullable<Sample['registers']> = {};
  readonly memory: NonNullable<Sample['memory']> = [];
  /** Where the memory operand is. */
  address = 0;
  /** It uses only what needs no REX prefix, so that `ah` and its kin may appear. */
  readonly #legacy: boolean;
  readonly #addressing = new Set<number>();

  constructor(random: Random, wordBits: WordBits, form: Form) {
    this.random = random;
    this.wordBits = wordBits;
    this.form = form;
    this.#legacy = wordBits === 32 || (form.size < 64 && random.chance(0.3));
  }

  operand(slot: Slot, inMemory: boolean): Operand {
    const { random, form } = this;
    switch (slot.field) {
      case 'one':
        return { kind: 'immediate', value: 1n, bits: 8 };
      case 'immediate':
        return { kind: 'immediate', value: this.#immediate(slot), bits: getWidth(form.size, slot.valueBits) };
      case 'relative': {
        const distance = slot.encodedBits === 8 ? random.between(16, 120) : random.between(200, 0x7000);
        return { kind: 'target', value: BigInt(random.pick([distance, -distance])), bits: this.wordBits };
      }
      case 'string': {
        const base = getGeneralName(slot.number!, this.wordBits);
        this.registers[base] = DATA + random.between(-0x400, 0x400);
        return { ...this.#bare(slot), base, segment: slot.number === DI ? 'es' : undefined };
      }
      case 'offset':
        return { ...this.#bare(slot), displacement: BigInt(DATA + random.below(0x400)) };
      default:
        return slot.memoryBits !== undefined && (inMemory || !slot.register)
          ? this.#memory(slot)
          : this.#register(slot);
    }
  }

  /** Gives an operand a starting value, unless it is a register that an address depends on. */
  seed(operand: Operand, value: bigint | number): void {
    if (operand.kind === 'memory') this.memory.push({ address: this.address, size: operand.bits / 8, value });
    if (operand.kind !== 'register') return;
    const number = this.#numberOf(operand.name, operand.bits);
    if (number < 0 && !HIGH_BYTES.includes(operand.name)) this.registers[operand.name] = value;
    else if (number >= 0 && number !== SP && !this.#addressing.has(number))
      this.registers[getGeneralName(number, this.wordBits)] = value;
  }

  seedCodePointer(operand: Operand): void {
    this.seed(operand, drawCodePointer(this.random));
  }

  #numberOf(name: string, bits: number): number {
    return Array.from({ length: 16 }, (_, number) => getGeneralName(number, bits)).indexOf(name);
  }

  /** One that no shorter form could hold, so that the assembler picks this definition. */
  #immediate(slot: Slot): bigint {
    const bits = getEncodedWidth(slot, this.form.size);
    if (slot.text === 'imm8') return BigInt(this.random.pick([this.random.between(2, 17), this.random.below(256)]));
    if (slot.text === 'imm16') return BigInt(8 * this.random.below(40));
    return BigInt.asIntN(bits, bits > 8 ? this.random.integer(bits) ^ 0x400n : this.random.integer(8));
  }

  #number(): number {
    return this.random.below(this.#legacy ? 8 : registerCount(this.wordBits));
  }

  /** Never the register that holds a shift's count. */
  #addressRegister(): number {
    const number = this.#number();
    return number === CX && this.form.definition.slots.some(({ text }) => text === 'cl') ? DI : number;
  }

  #register({ register, number: fixed }: Slot): Operand {
    const { bank } = register!;
    const bits = getWidth(this.form.size, register!.bits);
    const number = fixed ?? (bank === 'st' ? this.random.pick([0, 1, 1, 2, 3, 3, 5]) : this.#number());
    if (bank !== 'general') return { kind: 'register', bits, name: `${bank}${number}` };
    return {
      kind: 'register',
      bits,
      name: bits === 8 && number >= 4 && this.#legacy ? HIGH_BYTES[number - 4] : getGeneralName(number, bits),
    };
  }

  #bare(slot: Slot): MemoryOperand {
    const bits = getWidth(this.form.size, slot.memoryBits);
    return { kind: 'memory', bits, addressBits: this.wordBits, scale: 1, displacement: 0n };
  }

  #memory(slot: Slot): MemoryOperand {
    const { random, wordBits } = this;
    const operand = this.#bare(slot);
    // The instruction's length is unknown here, so such an operand can be neither aligned nor seeded.
    if (
      wordBits === 64 &&
      operand.bits < 128 &&
      !/^(fldcw|ldmxcsr|jmp|call)$/.test(this.form.definition.mnemonic) &&
      random.chance(0.08)
    ) {
      this.address = DATA;
      return { ...operand, base: 'rip', displacement: BigInt(DATA - CODE + random.below(64)) };
    }
    if (wordBits === 64 && random.chance(0.08)) operand.addressBits = 32;
    this.address = DATA + 16 * random.between(-40, 40) + (random.chance(0.12) ? random.below(16) : 0);
    const [base, index] = [this.#addressRegister(), this.#addressRegister()];
    let rest = this.address;
    if (index !== SP && index !== base && random.chance(0.4)) {
      const value = random.between(-20, 20);
      operand.scale = random.pick([1, 2, 4, 8]);
      operand.index = this.#pointer(index, value, operand.addressBits);
      rest -= value * operand.scale;
    }
    if (random.chance(0.1)) return { ...operand, displacement: BigInt(rest) };
    // The stack pointer stays near the data, for the instructions that push.
    const displacement = random.pick([0, random.between(-128, 127), base === SP ? 200 : random.between(-70000, 70000)]);
    return {
      ...operand,
      base: this.#pointer(base, rest - displacement, operand.addressBits),
      displacement: BigInt(displacement),
    };
  }

  #pointer(number: number, value: number, bits: number): string {
    this.#addressing.add(number);
    this.registers[getGeneralName(number, this.wordBits)] = value;
    return getGeneralName(number, bits);
  }
}
