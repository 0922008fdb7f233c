import type { Convention } from '../abi/convention.ts';
import type { Memory } from '../machine/memory.ts';
import type { Processor, HostFunction } from '../machine/processor.ts';

/** Memory that the loader sets aside for the library, all zero at first. */
export interface LibraryAreas {
  /** One executable page, for addresses that guest code returns to, as a `qsort` callback does. */
  code: number;
  /** One writable page. The thread pointer points at its start. */
  state: number;
  /** One writable page, for the `FILE` objects and their buffers. */
  streams: number;
  /** Reserved address space, which the allocator maps as it needs to. */
  heap: number;
  heapSize: number;
  /** The environment's vector of strings, on a target that has one. */
  envp?: number;
}

export interface LibraryFunction {
  name: string;
  run: HostFunction;
  /** Its own, for a compiler helper that breaks the target's. */
  convention: Convention;
  /** The register that takes its result, if one does, and how many bytes of it. */
  result?: { register: string; size: number };
  /** False where the address is a place to come back to, inside a function that is already running. */
  isEntry: boolean;
}

/** The C library and compiler helpers, as one program sees them. */
export interface HostLibc {
  /** By address: each import that the library knows, and its own places in `areas.code`. */
  functions: Map<number, LibraryFunction>;
  /** By address: what each imported variable (`stdout`, `__stack_chk_guard`) holds. */
  variables: Map<number, Uint8Array>;
  /** The stack protector's secret, cut to the target's word where that is shorter. */
  canary?: bigint;
  /** Where a run of `main` begins: in the library, if there is anything to call before or after it. */
  startAt(main: bigint): bigint;
  /** Runs once, before the first step. */
  initialize(processor: Processor): void;
  /** Runs when the entry returns. */
  flushStreams: HostFunction;
  peekUnflushedOutput(memory: Memory): Uint8Array;
}
