// A function's instructions between selection and printing. An instruction is its register operands, which is all
// that the allocator needs, and a closure that formats it once registers and frame offsets are known.
import type { Bank } from '../../../abi/call-layout.ts';
import type { SourceLocation } from '../../../program/source-location.ts';

export interface VirtualRegister {
  kind: 'virtual';
  bank: Bank;
  size: number;
  /** The register that it is copied from. Allocating that one makes the copy unnecessary. */
  hint?: PhysicalRegister;
  /** Whether an instruction names its low byte, which not every i386 register has. */
  hasByteOperand?: boolean;
}

export interface PhysicalRegister {
  kind: 'physical';
  bank: Bank;
  size: number;
  number: number;
  /** A bit mask within `bank`. Registers that overlap, such as ARM's s1 and d0, share a bit. */
  units: number;
}

export type Register = VirtualRegister | PhysicalRegister;

export interface Operand {
  register: Register;
  /** An `early-define` operand is written before every source has been read, so it shares no register with one. */
  role: 'use' | 'define' | 'early-define' | 'modify';
  size: number;
  /** Set by the allocator if `register` is virtual. */
  assigned?: PhysicalRegister;
}

/** Text that cannot be formatted until the function is complete. */
export interface Fragment {
  operands: readonly Operand[];
  format(): string;
}

export interface Label extends Fragment {
  name: string;
  referenceCount: number;
}

/** `format` may return several lines. */
export interface Instruction extends Fragment {
  /** The operands of a `copy` are its destination and its source. */
  kind: 'plain' | 'copy' | 'branch' | 'jump' | 'label';
  /** The label that it defines, or transfers control to. */
  label?: Label;
  clobbers?: readonly PhysicalRegister[];
  location: SourceLocation;
}

export function use(register: Register, size = register.size): Operand {
  return { register, role: 'use', size };
}

export function define(register: Register, size = register.size): Operand {
  return { register, role: 'define', size };
}

export function defineEarly(register: Register): Operand {
  return { register, role: 'early-define', size: register.size };
}

export function modify(register: Register, size = register.size): Operand {
  return { register, role: 'modify', size };
}

export function defer(format: () => string, operands: readonly Operand[] = []): Fragment {
  return { operands, format };
}

export function createRegister(bank: Bank, size: number): VirtualRegister {
  return { kind: 'virtual', bank, size };
}

export function createLabel(): Label {
  const label: Label = { name: '', referenceCount: 0, operands: [], format: () => label.name };
  return label;
}

export function isPhysical(source: bigint | { kind: string }): source is PhysicalRegister {
  return typeof source !== 'bigint' && source.kind === 'physical';
}

export function getPhysicalRegister({ register, assigned }: Operand): PhysicalRegister {
  if (register.kind === 'physical') return register;
  if (!assigned) throw new Error('A virtual register was formatted before allocation');
  return assigned;
}

export class CodeBuilder {
  instructions: Instruction[] = [];
  /** The source of the instructions that follow. */
  location: SourceLocation;
  /** While this is false, instructions are dropped. */
  isReachable = true;

  constructor(location: SourceLocation) {
    this.location = location;
  }

  append({ operands, format }: Fragment, details: Partial<Instruction> = {}): void {
    if (!this.isReachable) return;
    this.instructions.push({ kind: 'plain', operands, format, location: this.location, ...details });
    if (details.label && details.kind !== 'label') details.label.referenceCount++;
    if (details.kind === 'jump') this.isReachable = false;
  }

  /** With `hasLaterReferences`, the code after `label` is kept even if nothing reaches it yet. */
  placeLabel(label: Label, hasLaterReferences = false): void {
    const last = this.instructions.at(-1);
    if (last?.kind === 'jump' && last.label === label) {
      this.instructions.pop();
      label.referenceCount--;
      this.isReachable = true;
    }
    if (label.referenceCount === 0 && !hasLaterReferences) return;
    this.isReachable = true;
    this.append(
      defer(() => `${label.name}:`),
      { kind: 'label', label },
    );
  }

  /** Puts the instructions that `emit` appends at the start of the function. */
  prepend(emit: () => void, location = this.location): void {
    this.instructions = [...this.capture(emit, location), ...this.instructions];
  }

  /** Returns the instructions that `emit` appends, and leaves them out of the function. */
  capture(emit: () => void, location = this.location): Instruction[] {
    const saved = { instructions: this.instructions, location: this.location, isReachable: this.isReachable };
    const captured: Instruction[] = [];
    Object.assign(this, { instructions: captured, location, isReachable: true });
    emit();
    Object.assign(this, saved);
    return captured;
  }
}
