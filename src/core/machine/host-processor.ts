import { toLittleEndian } from '../bytes.ts';
import type { Transfer } from './ir-builder.ts';
import type { Machine } from './machine.ts';
import type { Mapping } from './memory.ts';
import {
  WRITTEN_SINCE_TRANSFER,
  WRITTEN_IN_FRAME,
  FRAME_ID,
  storeTag,
  TAG,
  WATCHED,
  type TransferSite,
} from './monitor.ts';
import type { Stream } from './output.ts';
import type { Processor } from './processor.ts';
import type { StepRecord } from './record.ts';
import { CONTEXT_WORD, PC_WORD, type Register } from './registers.ts';

const MAX_RECORDED_BYTES = 16;

/** Carries out one step of host code, with the same bookkeeping that an instruction gets. */
export class HostProcessor implements Processor {
  transferred = false;
  /** Whether the monitor asked for a pause. */
  paused = false;
  readonly #machine: Machine;
  readonly #record: StepRecord | undefined;
  readonly #address: number;
  #readsArguments: boolean;

  constructor(machine: Machine, record?: StepRecord, readsArguments = false) {
    this.#machine = machine;
    this.#record = record;
    this.#address = machine.pc;
    this.#readsArguments = readsArguments;
  }

  get pc(): number {
    return this.#machine.pc;
  }

  get depth(): number {
    return this.#machine.monitor.depth;
  }

  get context(): number {
    return this.#machine.context;
  }

  set context(context: number) {
    this.#machine.state[CONTEXT_WORD] = context;
  }

  register(name: string): Register {
    return this.#machine.register(name);
  }

  get(which: Register | string): bigint {
    const compose = typeof which === 'string' && this.#machine.architecture.composites?.[which];
    if (compose) return compose(this);
    const register = typeof which === 'string' ? this.register(which) : which;
    const value = this.#machine.get(register);
    if (this.#readsArguments) this.#machine.monitor.readByHostFunction(register, this.#machine.steps);
    this.#record?.reads.push({ register, value });
    return value;
  }

  set(which: Register | string, value: bigint): void {
    const bit = this.#write(which, value, false);
    if (bit >= 0) this.#machine.monitor.registerMasks[WRITTEN_SINCE_TRANSFER + (bit >> 5)] |= 1 << bit;
  }

  clobber(which: Register | string, value?: bigint): void {
    const bit = this.#write(which, value, true);
    if (bit < 0) return;
    const { registerMasks } = this.#machine.monitor;
    registerMasks[WRITTEN_SINCE_TRANSFER + (bit >> 5)] &= ~(1 << bit);
    registerMasks[WRITTEN_IN_FRAME + (bit >> 5)] |= 1 << bit;
    registerMasks[WATCHED + (bit >> 5)] |= 1 << bit;
  }

  loadUnnamedArgument(address: bigint, size: number, index: number): bigint {
    const value = this.load(address, size);
    Object.assign(this.#record?.loads.at(-1) ?? {}, { isUnnamedArgument: true });
    this.#machine.monitor.readUnnamedArgument(index, this.#machine.steps);
    return value;
  }

  load(address: bigint, size: number): bigint {
    this.#machine.memory.check(address, size, 'read');
    const value = this.#machine.memory.peekValue(Number(address), size);
    this.#record?.loads.push({ address: Number(address), size, value });
    return value;
  }

  store(address: bigint, size: number, value: bigint): void {
    this.storeBytes(address, toLittleEndian(value, size));
  }

  loadBytes(address: bigint, size: number): Uint8Array {
    if (size > 0) this.#machine.memory.check(address, size, 'read');
    return this.#machine.memory.peek(Number(address), size);
  }

  storeBytes(pointer: bigint, bytes: Uint8Array): void {
    const { memory, monitor } = this.#machine;
    const address = Number(pointer);
    const size = bytes.length;
    if (size === 0) return;
    memory.check(pointer, size, 'write');
    const held = (): bigint => (this.#record && size <= MAX_RECORDED_BYTES ? memory.peekValue(address, size) : 0n);
    const before = held();
    memory.poke(address, bytes, storeTag(monitor.registerMasks, TAG.noRegister), monitor.registerMasks[FRAME_ID]);
    this.#record?.stores.push({ address, size, before, value: held() });
  }

  get mappings(): readonly Mapping[] {
    return this.#machine.memory.mappings;
  }

  setMapping(address: number, size: number): void {
    this.#machine.memory.setMapping(address, size);
  }

  print(bytes: Uint8Array, stream: Stream = 'stdout'): void {
    this.#machine.output.append(bytes, stream);
    if (this.#record) this.#record.printed += bytes.length;
  }

  exit(code: number): void {
    this.#machine.stop = { kind: 'exit', code: code & 0xff };
    this.transferred = true;
  }

  jump(pointer: bigint): void {
    this.paused = this.#machine.monitor.jumpedIndirectly(this.#leave('jump', pointer, 0), this.#machine.steps);
  }

  unwind(pointer: bigint, depth: number): void {
    this.#leave('jump', pointer, 0);
    this.paused = this.#machine.monitor.unwound(depth);
  }

  call(pointer: bigint, returnAddress: number): void {
    this.paused = this.#machine.monitor.called(this.#leave('call', pointer, returnAddress), this.#machine.steps);
  }

  return(pointer: bigint, popped = 0): void {
    this.paused = this.#machine.monitor.returned(this.#leave('return', pointer, 0, popped), this.#machine.steps);
  }

  enterException(name: string, handler: number, resumeAt: number): void {
    const machine = this.#machine;
    machine.pc = handler;
    machine.monitor.enteredException(name, this.#site(resumeAt), machine.steps);
    this.transferred = true;
    if (this.#record) this.#record.exception = name;
  }

  /** Returns the register's mask bit, or -1 if the monitor does not follow it. */
  #write(which: Register | string, value: bigint | undefined, isClobber: boolean): number {
    const machine = this.#machine;
    const register = typeof which === 'string' ? this.register(which) : which;
    const writes = this.#record?.writes;
    let write = writes?.find((earlier) => earlier.register === register);
    if (writes && !write) {
      write = { register, before: machine.get(register), after: 0n, wholeBefore: machine.get(register.whole) };
      writes.push(write);
    }
    if (value !== undefined) machine.set(register, value);
    if (write) Object.assign(write, { after: machine.get(register), isClobber });
    this.#readsArguments = false;
    return machine.monitor.getMaskBit(register);
  }

  #leave(kind: Transfer['kind'], pointer: bigint, next: number, popped = 0): TransferSite {
    const machine = this.#machine;
    const location = machine.architecture.follow?.(pointer, this.context);
    if (location) machine.goTo(location);
    else machine.state.set([Number(BigInt.asIntN(32, pointer)), Number(pointer >> 32n)], PC_WORD);
    this.transferred = true;
    if (this.#record) this.#record.transfer = { kind, target: machine.exactPc, taken: true };
    return this.#site(next, popped);
  }

  #site(next: number, popped = 0): TransferSite {
    return {
      address: this.#address,
      next,
      popped,
      spWord: this.register(this.#machine.architecture.stackPointer).word,
    };
  }
}
