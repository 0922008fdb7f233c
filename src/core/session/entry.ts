import type { Convention } from '../abi/convention.ts';
import type { Target } from '../abi/targets.ts';
import type { DisassembledEntry } from '../isa/disassemble-program.ts';
import type { Program, ProgramSymbol } from '../program/program.ts';
import type { Machine } from '../machine/machine.ts';
import type { AddressSpace } from './address-space.ts';
import type { SymbolIndex } from './symbol-index.ts';
import { ARGC, planStartupData, writeStartupData } from './startup-data.ts';

export interface Entry {
  /** A code pointer. */
  pointer: bigint;
  /** `process` is Linux's `_start`, which the kernel jumps to; `main` gets `argc`, `argv` and `envp`. */
  kind: 'process' | 'main' | 'function';
  /** Also on a bare target, where it gets no arguments. */
  isMain: boolean;
}

export type LaunchProblem =
  | { kind: 'no-instructions' }
  | { kind: 'unknown-entry'; name: string; labels: string[] }
  | { kind: 'unknown-register'; name: string }
  | { kind: 'value-too-wide'; name: string; bits: number };

/** Callee-saved registers start as this plus their number, so that saving or losing one can be seen. */
const CALLERS_VALUE = 0xca11e400;

/** Whether a program that defines both labels begins at `start`. */
function prefersStart(
  program: Program,
  { system }: Target,
  symbolIndex: SymbolIndex,
  [main, start]: ProgramSymbol[],
  entries: Iterable<DisassembledEntry>,
): boolean {
  // Only an ELF linker's default entry is `_start`.
  if (system === 'apple' || system === 'windows') return false;
  // A local `_start` does not conflict with the C runtime's, which calls a global `main`.
  if (!program.pasted) return start.declared || !main.declared;
  // The C runtime's `_start` reaches `main` through the dynamic linker's tables, which a disassembly lacks.
  return Iterator.from(entries).some(
    ({ address, target, ir }) =>
      target === main.address && ir?.transfer?.kind === 'call' && symbolIndex.findContainingSymbol(address) === start,
  );
}

export function findEntry(
  program: Program,
  target: Target,
  symbolIndex: SymbolIndex,
  entries: Iterable<DisassembledEntry>,
  name?: string,
): Entry | LaunchProblem {
  const { system } = target;
  const first = program.lineTable.find(({ kind }) => kind === 'instruction');
  if (!first) return { kind: 'no-instructions' };
  const findCode = (label: string): ProgramSymbol | undefined => {
    const symbol = symbolIndex.findSymbol(label);
    return symbol && symbolIndex.findEntry(symbol.address) ? symbol : undefined;
  };
  const [main, start] = ['main', '_start'].map((label) => findCode(label) ?? findCode(label.toUpperCase()));
  const findDefaultAddress = (): number => {
    if (system === 'bare' && symbolIndex.isJumpAt(0)) return 0;
    if (main && start && prefersStart(program, target, symbolIndex, [main, start], entries)) return start.address;
    return (main ?? start ?? first).address;
  };
  const address = name === undefined ? findDefaultAddress() : findCode(name)?.address;
  if (address === undefined) {
    const labels = program.symbols.filter(({ kind }) => kind === 'code').map((symbol) => symbol.name);
    return { kind: 'unknown-entry', name: name ?? '', labels };
  }
  const isMain = address === main?.address;
  const isStart = address === start?.address;
  // dyld calls the entry as `main`, whatever its name. Windows calls it as a function.
  const getsArguments = system !== 'bare' && (isMain || (isStart && system === 'apple'));
  const kind = getsArguments ? 'main' : isStart && system === 'linux' ? 'process' : 'function';
  return {
    pointer: BigInt(address + (symbolIndex.findEntry(address)?.pointerTag ?? 0)),
    kind,
    isMain: isMain || getsArguments,
  };
}

/** Sets the machine up as the entry expects to find it. Returns the address to which a return from the entry goes. */
export function enter(
  machine: Machine,
  entry: Entry,
  target: Target,
  convention: Convention,
  space: AddressSpace,
): number {
  const { architecture, processor, context } = machine;
  const wordSize = architecture.wordBits / 8;
  const storeWords = (address: number, values: number[]): void =>
    values.forEach((value, index) => processor.store(BigInt(address + index * wordSize), wordSize, BigInt(value)));
  const { argc, argv, envp, systemVector } = planStartupData(target, space.stack.top);
  const isHosted = target.system !== 'bare';
  if (isHosted) writeStartupData(processor, target, space.stack.top, Number(entry.pointer));
  machine.goTo(architecture.follow?.(entry.pointer, context) ?? { address: Number(entry.pointer), context });
  if (entry.kind === 'process') {
    machine.set(architecture.stackPointer, BigInt(argc));
    return architecture.linkRegister ? 0 : ARGC;
  }

  for (const register of isHosted ? convention.calleeSaved.map((name) => machine.register(name)) : []) {
    if (register.group === 'general' && !convention.framePointers.includes(register.name))
      machine.set(register, BigInt(CALLERS_VALUE + register.index));
  }
  let sp = space.stack.start;
  if (entry.kind === 'main') {
    const values = [ARGC, argv, envp, ...(target.system === 'apple' ? [systemVector] : [])];
    if (convention.integerArguments.length === 0) storeWords(sp, values);
    else values.forEach((value, index) => machine.set(convention.integerArguments[index], BigInt(value)));
  }
  if (architecture.linkRegister) machine.set(architecture.linkRegister, BigInt(space.exitAddress));
  else storeWords((sp -= wordSize), [space.exitAddress]);
  machine.set(architecture.stackPointer, BigInt(sp));
  return space.exitAddress;
}
