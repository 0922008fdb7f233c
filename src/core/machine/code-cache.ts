import type { Architecture } from './architecture.ts';
import { Instruction } from './instruction.ts';
import type { Memory } from './memory.ts';
import type { Monitor } from './monitor.ts';
import { raise } from './trap.ts';

const MAX_INSTRUCTION_BYTES = 16;

/** Decodes each instruction once, and forgets it when its bytes change. */
export class CodeCache {
  readonly #architecture: Architecture;
  readonly #memory: Memory;
  readonly #monitor: Monitor;
  readonly #byAddress = new Map<number, Instruction[]>();

  constructor(architecture: Architecture, memory: Memory, monitor: Monitor) {
    this.#architecture = architecture;
    this.#memory = memory;
    this.#monitor = monitor;
  }

  /** Those decoded so far at an address, one for each context. */
  #known(address: number): readonly Instruction[] {
    return this.#byAddress.get(address) ?? [];
  }

  find(address: number, context: number): Instruction | undefined {
    for (const instruction of this.#known(address)) if (instruction.context === context) return instruction;
    return undefined;
  }

  /** Raises the trap that fetching would. */
  decode(pointer: bigint, context: number): Instruction {
    const architecture = this.#architecture;
    const address = Number(pointer);
    this.#memory.check(pointer, 1, 'execute');
    if (address % architecture.instructionAlignment !== 0) raise({ kind: 'misaligned-pc' });
    const bytes = this.#memory.fetch(address, MAX_INSTRUCTION_BYTES);
    const decoded =
      architecture.decode(bytes, address, context) ??
      architecture.decodeFallback?.(bytes, context) ??
      raise({ kind: 'unsupported' });
    const base = architecture.registers.get(architecture.stackPointer);
    const sp = architecture.bank?.(base, context) ?? base;
    const instruction = new Instruction(decoded, address, context, bytes.slice(0, decoded.length), sp, this.#monitor);
    this.#byAddress.set(address, [...this.#known(address), instruction]);
    return instruction;
  }

  /** Drops the instructions that a write has altered. Returns whether any of them had been compiled. */
  revalidate(address: number, size: number): boolean {
    let compiled = false;
    for (let at = address - MAX_INSTRUCTION_BYTES + 1; at < address + size; at++) {
      const instructions = this.#byAddress.get(at);
      const isStale = ({ bytes }: Instruction): boolean =>
        this.#memory.peek(at, bytes.length).some((byte, index) => byte !== bytes[index]);
      if (!instructions?.some(isStale)) continue;
      compiled ||= instructions.some(({ isCompiled }) => isCompiled);
      this.#byAddress.delete(at);
    }
    return compiled;
  }
}
