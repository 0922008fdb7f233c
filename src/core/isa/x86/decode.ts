import {
  ADDRESS_SIZE,
  LOCK,
  MAXIMUM_LENGTH,
  OPERAND_SIZE,
  REP,
  REPNE,
  REX,
  SEGMENT_PREFIXES,
  type Instruction,
  type MemoryOperand,
  type Operand,
  type Prefixes,
  type Segment,
} from './instruction.ts';
import { BP, DI, getGeneralName, HIGH_BYTES, SP } from './registers.ts';
import { hasField, getOpcodeLength, type InstructionDefinition, type WordBits } from './definition.ts';
import { getEncodedWidth, getWidth, type Slot } from './slot.ts';

const SEGMENTS = new Map(Object.entries(SEGMENT_PREFIXES).map(([name, byte]) => [byte, name as Segment]));

/** The parts of an instruction that decide which definition it is. */
export interface Head {
  prefixes: Prefixes;
  opcode: number[];
  /** The byte after the opcode, whether or not it turns out to be ModRM. */
  modrm: number;
  /** Where that byte is. */
  position: number;
}

function readHead(bytes: Uint8Array, wordBits: WordBits): Head {
  const prefixes: Prefixes = { rex: 0 };
  let start = 0;
  for (; ; start++) {
    const byte = bytes[start];
    const isRex = wordBits === 64 && byte >> 4 === 4;
    if (SEGMENTS.has(byte)) prefixes.segment = SEGMENTS.get(byte);
    else if (byte === REP || byte === REPNE) prefixes.repeat = byte;
    else if (byte === LOCK) prefixes.lock = true;
    else if (byte === OPERAND_SIZE) prefixes.operandSize = true;
    else if (byte === ADDRESS_SIZE) prefixes.addressSize = true;
    else if (!isRex) break;
    // REX counts only straight before the opcode.
    prefixes.rex = isRex ? byte : 0;
  }
  const position = start + getOpcodeLength(bytes.subarray(start));
  return { prefixes, opcode: [...bytes.subarray(start, position)], modrm: bytes[position], position };
}

/** Of two definitions that match the same bytes, the one that fixes more of them wins. */
export function getSpecificity(definition: InstructionDefinition): number {
  return (
    Number(definition.prefix !== undefined) +
    Number(definition.modrm !== undefined) -
    Number(hasField(definition, 'opcode'))
  );
}

function getOperandSize(definition: InstructionDefinition, { prefixes, opcode }: Head, wordBits: WordBits): number {
  const [first] = definition.sizes[wordBits];
  if (definition.hasWidthBit ? opcode[opcode.length - 1] % 2 === 0 : first <= 8) return first;
  if (prefixes.rex & REX.w) return 64;
  if (prefixes.operandSize && definition.prefix !== OPERAND_SIZE) return 16;
  return definition.wordSized ? wordBits : 32;
}

function hasOwnPrefix(definition: InstructionDefinition, { repeat, operandSize, addressSize }: Prefixes): boolean {
  if (definition.prefix === ADDRESS_SIZE) return addressSize === true;
  const isVector = definition.slots.some((slot) => slot.register?.bank === 'xmm');
  return (
    (definition.prefix === undefined && !isVector) ||
    definition.prefix === (repeat ?? (operandSize ? OPERAND_SIZE : undefined))
  );
}

/** Whether a definition that has the head's opcode fits the rest of it. */
export function matches(definition: InstructionDefinition, head: Head, wordBits: WordBits): boolean {
  const { prefixes, modrm, opcode } = head;
  const rm = definition.slots.find((slot) => slot.field === 'rm');
  // With REX.B, 90 is no longer a nop but an exchange with r8.
  if (opcode[0] === 0x90 && prefixes.rex & REX.b && !hasField(definition, 'opcode')) return false;
  return (
    hasOwnPrefix(definition, prefixes) &&
    (definition.modrm === undefined || definition.modrm === modrm) &&
    (definition.digit === undefined || definition.digit === ((modrm >> 3) & 7)) &&
    (!rm || (modrm >= 0xc0 ? rm.register : rm.memoryBits) !== undefined) &&
    definition.sizes[wordBits].includes(getOperandSize(definition, head, wordBits))
  );
}

/** Groups definitions by opcode, the most specific first. */
export function indexDefinitions(definitions: readonly InstructionDefinition[]): Map<string, InstructionDefinition[]> {
  const index = new Map<string, InstructionDefinition[]>();
  for (const definition of definitions.toSorted((a, b) => getSpecificity(b) - getSpecificity(a))) {
    const count = hasField(definition, 'opcode') ? 8 : definition.hasWidthBit ? 2 : 1;
    for (let offset = 0; offset < count; offset++) {
      const key = definition.opcode.with(-1, definition.opcode[definition.opcode.length - 1] + offset).join();
      index.set(key, [...(index.get(key) ?? []), definition]);
    }
  }
  return index;
}

/** Reads the operands that follow a head, in order. */
class OperandReader {
  position: number;
  readonly #bytes: Uint8Array;
  readonly #head: Head;
  readonly #wordBits: WordBits;
  readonly #size: number;

  constructor(bytes: Uint8Array, head: Head, wordBits: WordBits, size: number, hasModrm: boolean) {
    this.position = head.position + Number(hasModrm);
    this.#bytes = bytes;
    this.#head = head;
    this.#wordBits = wordBits;
    this.#size = size;
  }

  read(slot: Slot, address: number): Operand {
    const { modrm, opcode, prefixes } = this.#head;
    switch (slot.field) {
      case 'reg':
        return this.#register(slot, this.#extend(modrm >> 3, REX.r));
      case 'rm':
        return modrm >= 0xc0 ? this.#register(slot, this.#extend(modrm, REX.b)) : this.#addressed(this.#memory(slot));
      case 'opcode':
        return this.#register(slot, this.#extend(opcode[opcode.length - 1], REX.b));
      case 'fixed':
        return this.#register(slot, slot.number!);
      case 'string': {
        const memory = this.#memory(slot);
        const segment = slot.number === DI ? 'es' : prefixes.segment;
        return { ...memory, segment, base: getGeneralName(slot.number!, memory.addressBits) };
      }
      case 'offset': {
        const memory = this.#memory(slot);
        return { ...memory, displacement: this.#signed(memory.addressBits) };
      }
      case 'one':
        return { kind: 'immediate', value: 1n, bits: 8 };
      case 'immediate':
        return {
          kind: 'immediate',
          value: this.#signed(getEncodedWidth(slot, this.#size)),
          bits: getWidth(this.#size, slot.valueBits),
        };
      case 'relative': {
        const target = this.#signed(slot.encodedBits!) + BigInt(address + this.position);
        return { kind: 'target', value: BigInt.asUintN(this.#wordBits, target), bits: this.#wordBits };
      }
    }
  }

  #signed(bits: number): bigint {
    const bytes = this.#bytes.subarray(this.position, (this.position += bits / 8));
    return BigInt.asIntN(
      bits,
      bytes.reduceRight((value, byte) => (value << 8n) | BigInt(byte), 0n),
    );
  }

  #extend(field: number, rexBit: number): number {
    return (field & 7) | (this.#head.prefixes.rex & rexBit ? 8 : 0);
  }

  #register({ register }: Slot, number: number): Operand {
    const { bank } = register!;
    const bits = getWidth(this.#size, register!.bits);
    if (bank !== 'general') return { kind: 'register', bits, name: `${bank}${bank === 'st' ? number & 7 : number}` };
    const isHighByte = bits === 8 && number >= 4 && !this.#head.prefixes.rex;
    return { kind: 'register', bits, name: isHighByte ? HIGH_BYTES[number - 4] : getGeneralName(number, bits) };
  }

  #memory(slot: Slot): MemoryOperand {
    const { segment, addressSize } = this.#head.prefixes;
    const addressBits = addressSize ? this.#wordBits / 2 : this.#wordBits;
    const bits = getWidth(this.#size, slot.memoryBits);
    return { kind: 'memory', bits, addressBits, segment, scale: 1, displacement: 0n };
  }

  /** Fills in what ModRM, SIB and the displacement say. */
  #addressed(memory: MemoryOperand): MemoryOperand {
    const { modrm } = this.#head;
    const mod = modrm >> 6;
    const hasSib = (modrm & 7) === SP;
    const sib = hasSib ? this.#bytes[this.position++] : 0;
    const index = this.#extend(sib >> 3, REX.x);
    if (hasSib && index !== SP) {
      memory.index = getGeneralName(index, memory.addressBits);
      memory.scale = 1 << (sib >> 6);
    }
    const base = this.#extend(hasSib ? sib : modrm, REX.b);
    const baseless = mod === 0 && (base & 7) === BP;
    if (!baseless) memory.base = getGeneralName(base, memory.addressBits);
    else if (!hasSib && this.#wordBits === 64) memory.base = 'rip';
    memory.displacement = this.#signed(baseless ? 32 : [0, 8, 32][mod]);
    return memory;
  }
}

export function createDecoder(
  definitions: readonly InstructionDefinition[],
  wordBits: WordBits,
): (bytes: Uint8Array, address: number) => Instruction | undefined {
  const index = indexDefinitions(definitions);
  return (bytes, address) => {
    const head = readHead(bytes, wordBits);
    const definition = index.get(head.opcode.join())?.find((candidate) => matches(candidate, head, wordBits));
    if (!definition) return undefined;
    const size = getOperandSize(definition, head, wordBits);
    const reader = new OperandReader(
      bytes,
      head,
      wordBits,
      size,
      definition.modrm !== undefined || hasField(definition, 'rm'),
    );
    const operands = definition.slots.map((slot) => reader.read(slot, address));
    const length = reader.position;
    const has16BitAddress = operands.some((operand) => operand.kind === 'memory' && operand.addressBits === 16);
    if (has16BitAddress || length > Math.min(bytes.length, MAXIMUM_LENGTH)) return undefined;
    return { definition, wordBits, size, prefixes: head.prefixes, operands, length };
  };
}
