import type { Convention } from '../abi/convention.ts';
import { assignArgumentLocations } from '../abi/assign-locations.ts';
import type { ValueLocation, CallLayout } from '../abi/call-layout.ts';
import type { Prototype } from '../c/prototype/parse.ts';
import { returnAddressSize, STACK_POINTERS, writeArguments, type PreparedCall, type Storage } from '../abi/transfer.ts';
import {
  getDataModel,
  INT,
  createIntegerType,
  isSigned,
  computeLayout,
  type CType,
  type DataModel,
} from '../abi/types.ts';
import { alignUp, toLittleEndian } from '../bytes.ts';
import type { Session } from '../session/session.ts';
import type { Case, Literal } from './cases.ts';
import { encode, getPointee, parseSignature, type Codec } from './values.ts';

const JUNK = 0xbaadf00d_baadf00d_baadf00d_baadf000n;
/** A callee-saved register holds this plus its number, so that saving only its low half shows. */
const CALLERS_VALUE = 0xca00_0000_0000_ca00n;
/** Under these, even the bits between a narrow argument and bit 31 are undefined. */
const UNEXTENDED = ['aapcs64', 'microsoft-x64'];

/** Thrown when a case names a label that the reader's text lacks. */
export class MissingLabel extends Error {}

/** Memory that an argument points at. Junk follows it, to catch a read or write past its end. */
export interface Buffer {
  address: number;
  /** What it holds, unless that is a string. */
  element?: CType;
  fence: { address: number; bytes: number[] };
}

export interface Call extends PreparedCall {
  signature: string;
  prototype: Prototype;
  placement: CallLayout;
  /** By parameter. */
  buffers: (Buffer | undefined)[];
}

/** An integer as wide as a register or a cell of memory. */
export function toInteger(bits: number): CType {
  const rank = ({ 8: 'char', 16: 'short', 64: 'long long', 128: '__int128' } as const)[bits];
  return rank ? createIntegerType(rank) : INT;
}

/** Plays the caller for one case. It changes no machine, but notes the registers and memory to start one with. */
export class Caller implements Storage, Codec {
  readonly registers = new Map<string, bigint>();
  readonly memory: { address: number; bytes: number[] }[] = [];
  readonly model: DataModel;
  readonly call: Call | undefined;
  readonly #session: Session;
  readonly #convention: Convention;
  readonly #junk: bigint;
  #top: number;

  /** `session` is fresh from its launch. Without `junk`, undefined bits are zero. */
  constructor(session: Session, signature: string | undefined, given: Case, junk: boolean) {
    const { machine, target, space } = session;
    this.#session = session;
    this.#convention = session.getConventionAt(machine.pc);
    this.#junk = junk ? JUNK : 0n;
    this.#top = space.stack.start;
    this.model = getDataModel(target);
    if (signature || target.system !== 'bare') this.#soilRegisters();
    if (signature) this.call = this.#pass(signature, given.arguments);
    else if (given.arguments.length > 0) throw new Error('arguments need a `signature`');
    for (const { name, value } of given.registers)
      this.set(name, encode(value, toInteger(machine.register(name).bits), this));
  }

  get(register: Parameters<Storage['get']>[0]): bigint {
    return this.registers.get(register as string) ?? 0n;
  }

  set(register: Parameters<Storage['set']>[0], value: bigint): void {
    // The order matters where one register is part of another.
    this.registers.delete(register as string);
    this.registers.set(
      register as string,
      BigInt.asUintN(this.#session.machine.register(register as string).bits, value),
    );
  }

  load(address: bigint, size: number): bigint {
    return this.#session.machine.memory.peekValue(Number(address), size);
  }

  store(address: bigint, size: number, value: bigint): void {
    this.memory.push({ address: Number(address), bytes: [...toLittleEndian(value, size)] });
  }

  addressOf(label: string): number {
    const address = this.#session.symbolIndex.findSymbol(label)?.address;
    if (address === undefined) throw new MissingLabel(label);
    return address;
  }

  pointerTo(literal: Literal): bigint {
    if (literal.kind !== 'label') return BigInt(this.#buffer(literal, () => INT).address);
    const address = this.addressOf(literal.name);
    return BigInt(address + (this.#session.symbolIndex.findEntry(address)?.pointerTag ?? 0));
  }

  #soilRegisters(): void {
    const { machine } = this.#session;
    const { scratch, calleeSaved, framePointers } = this.#convention;
    const indexOf = (name: string): bigint => BigInt(machine.register(name).index);
    for (const name of scratch) if (this.#junk && machine.get(name) === 0n) this.set(name, this.#junk + indexOf(name));
    for (const name of calleeSaved) if (name !== framePointers[0]) this.set(name, CALLERS_VALUE + indexOf(name));
  }

  #buffer(literal: Literal, elementType: () => CType): Buffer {
    let pieces: number[][] = [];
    let element: CType | undefined;
    if (literal.kind === 'string') pieces = [[...new TextEncoder().encode(literal.value), 0]];
    else if ('items' in literal) {
      const type = elementType();
      element = type;
      pieces = literal.items.map((item) => [
        ...toLittleEndian(encode(item, type, this), computeLayout(type, this.model).size),
      ]);
    }
    const { length } = pieces.flat();
    const capacity = alignUp(length + 4, 16);
    const address = (this.#top -= capacity);
    const fence = {
      address: address + length,
      bytes: [...toLittleEndian((JUNK << 128n) | (JUNK + 0x0dn), capacity - length)],
    };
    this.memory.push(...pieces.map((bytes, index) => ({ address: address + index * bytes.length, bytes })), fence);
    return { address, element, fence };
  }

  #pass(signature: string, literals: Literal[]): Call {
    const { target, space } = this.#session;
    const prototype = parseSignature(signature, target);
    const placement = assignArgumentLocations(target, prototype.signature, this.#convention);
    const { parameters } = placement;
    if (literals.length !== parameters.length)
      throw new Error(`${prototype.name} takes ${parameters.length} arguments, not ${literals.length}`);
    const buffers = literals.map((literal, index) =>
      literal.kind === 'array' || literal.kind === 'string'
        ? this.#buffer(literal, () => getPointee(signature, prototype.labels[index].text, target))
        : undefined,
    );
    const values = buffers.map((buffer, index) =>
      buffer ? BigInt(buffer.address) : encode(literals[index], parameters[index].type, this),
    );
    const sp = STACK_POINTERS[target.architecture];
    this.set(sp, BigInt(this.#top));
    const { stackPointer, resultBuffer } = writeArguments(this, target, placement, values);
    parameters.forEach((placed, index) => this.#soilUpperBits(placed, values[index], stackPointer));
    const pushed = returnAddressSize(target);
    this.set(sp, stackPointer - BigInt(pushed));
    if (pushed) this.store(this.get(sp), pushed, BigInt(space.exitAddress));
    return { signature, prototype, placement, stackPointer, resultBuffer, buffers };
  }

  #soilUpperBits({ type, size, pieces: [piece] }: ValueLocation, value: bigint, base: bigint): void {
    const word = this.model.pointer;
    if (type.kind !== 'integer' || size >= word) return;
    const defined = 8 * (UNEXTENDED.includes(this.#convention.name) ? size : 4);
    const extended = BigInt.asUintN(defined, isSigned(type, this.model) ? BigInt.asIntN(8 * size, value) : value);
    const whole = extended | ((this.#junk >> BigInt(defined)) << BigInt(defined));
    if ('register' in piece) this.set(piece.register, whole);
    // Apple packs stacked arguments, so the bytes above one are the next one's.
    else if (this.#convention.name !== 'apple-arm64')
      this.store(base + BigInt(piece.stack + size), word - size, whole >> BigInt(8 * size));
  }
}
