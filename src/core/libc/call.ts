import type { Convention } from '../abi/convention.ts';
import type { CallLayout } from '../abi/call-layout.ts';
import type { Runtime } from '../abi/runtimes.ts';
import type { Target } from '../abi/targets.ts';
import { STACK_POINTERS, writeResult, type Storage } from '../abi/transfer.ts';
import { computeLayout, type ScalarType, type Signature } from '../abi/types.ts';
import { readListedArguments, readUnnamedArguments, type NextArgument } from '../abi/variadic.ts';
import type { Mode } from '../machine/float/mode.ts';
import type { Processor } from '../machine/processor.ts';
import type { Register } from '../machine/registers.ts';
import type { Result } from './definition.ts';
import type { Environment } from './environment.ts';
import { Heap } from './heap.ts';
import type { State } from './state.ts';

/** Left in scratch registers. It is easy to spot, and faults if used as a pointer. */
export const JUNK = 0xdeadbeef_deadbeef_deadbeef_deadbeefn;

/** A library function, placed for one target. */
export interface Callee {
  signature: Signature;
  convention: Convention;
  layout: CallLayout;
  /** The ARM EABI's helpers leave the floating-point registers alone. */
  sparesFloats: boolean;
  /** A cache of the registers that it overwrites, as each context banks them. */
  scratchByContext: Map<number, Register[]>;
}

/** One step of a library function. Until it leaves, sp and the link register are as the function received them. */
export class Call {
  readonly processor: Processor;
  readonly environment: Environment;
  readonly callee: Callee;
  readonly target: Target;
  readonly runtime: Runtime;
  readonly state: State;
  readonly mode: Mode;
  readonly wordSize: number;
  /** Set once control has gone elsewhere, so that there is no return to make. */
  hasLeft = false;

  constructor(processor: Processor, environment: Environment, callee: Callee) {
    this.processor = processor;
    this.environment = environment;
    this.callee = callee;
    this.target = environment.target;
    this.runtime = environment.runtime;
    this.state = environment.state;
    this.mode = environment.mode;
    this.wordSize = environment.model.pointer;
  }

  get heap(): Heap {
    return new Heap(this.processor, this.environment.areas, this.state);
  }

  get sp(): bigint {
    return this.processor.get(STACK_POINTERS[this.target.architecture]);
  }

  set sp(value: bigint) {
    this.processor.set(STACK_POINTERS[this.target.architecture], value);
  }

  get returnAddress(): bigint {
    const { linkRegister } = this.runtime;
    return linkRegister ? this.processor.get(linkRegister) : this.loadPointer(this.sp);
  }

  /** What sp will be after the return. */
  get callerSp(): bigint {
    return this.sp + BigInt(this.runtime.linkRegister ? 0 : this.wordSize + this.callee.layout.calleePops);
  }

  /** The bits that carry a value of the type, padding apart. */
  getBitWidth(type: ScalarType): number {
    const { model, longDoubleBits } = this.environment;
    return type.kind === 'float' && type.rank === 'long double' ? longDoubleBits : 8 * computeLayout(type, model).size;
  }

  /** Two values of a type, one after the other in memory. */
  pair(type: ScalarType, first: bigint, second: bigint): bigint {
    const bits = this.getBitWidth(type);
    return BigInt.asUintN(bits, first) | (BigInt.asUintN(bits, second) << BigInt(bits));
  }

  /** The arguments in a `va_list` or, given none, those after the function's own named ones. */
  variadic(list?: bigint): NextArgument {
    const { processor, target, callee } = this;
    if (list !== undefined) return readListedArguments(processor, target, list);
    if (!callee.convention.stacksUnnamedArguments) return readUnnamedArguments(processor, target, callee.signature);
    let index = 0;
    const storage: Storage = {
      get: (name) => processor.get(name),
      set: (name, value) => processor.set(name, value),
      load: (address, size) => processor.loadUnnamedArgument(address, size, index++),
      store: (address, size, value) => processor.store(address, size, value),
    };
    return readUnnamedArguments(storage, target, callee.signature);
  }

  loadPointer(address: bigint): bigint {
    return this.processor.load(address, this.wordSize);
  }

  storePointer(address: bigint, value: bigint): void {
    this.processor.store(address, this.wordSize, value);
  }

  /** Sets `errno`, and passes the result through. */
  fail<T>(error: number, result: T): T {
    this.processor.store(this.state.errno, 4, BigInt(error));
    return result;
  }

  clobberScratch(): void {
    const { processor, callee } = this;
    const registers =
      callee.scratchByContext.get(processor.context) ??
      callee.convention.scratch
        .map((name) => processor.register(name))
        .filter(({ group }) => group === 'general' || !callee.sparesFloats);
    callee.scratchByContext.set(processor.context, registers);
    for (const register of registers) processor.clobber(register, JUNK);
    for (const flag of callee.convention.conditionFlags) processor.clobber(flag);
  }

  exit(code: bigint): void {
    this.processor.exit(Number(code & 0xffn));
    this.hasLeft = true;
  }

  return(result: Result): void {
    const { processor, target } = this;
    const { layout } = this.callee;
    const [piece] = layout.result?.byReference ? layout.result.pieces : [undefined];
    const buffer = piece && 'register' in piece && { name: piece.register, address: processor.get(piece.register) };
    this.#return(() => {
      // The junk has replaced the pointer to the caller's buffer.
      if (buffer) processor.set(buffer.name, buffer.address);
      writeResult(processor, target, layout, BigInt(result ?? 0));
    });
  }

  /** Returns a value that is too wide for C's rules, in one result register after another. */
  returnInRegisters(value: bigint, size: number): void {
    this.#return(() => {
      this.callee.convention.integerResults.slice(0, size / this.wordSize).forEach((name, index) => {
        this.processor.set(name, value >> BigInt(8 * this.wordSize * index));
      });
    });
  }

  #return(deliver: () => void): void {
    const { returnAddress, callerSp } = this;
    this.clobberScratch();
    // The shadow space is the callee's, so a caller that reserved none loses what lay there.
    const { shadowSpace } = this.callee.convention;
    for (let offset = 0; offset < shadowSpace; offset += this.wordSize)
      this.storePointer(callerSp + BigInt(offset), JUNK);
    deliver();
    if (!this.runtime.linkRegister) this.sp = callerSp;
    this.processor.return(returnAddress, this.callee.layout.calleePops);
    this.hasLeft = true;
  }
}
