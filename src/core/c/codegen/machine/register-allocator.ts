// A local register allocator, of the kind that LLVM uses without optimisation. It walks the code backwards, so a
// value is computed straight into the register in which it is needed. A value that outlives a call, or a label, or
// that loses its register to another, is stored once after its definition and reloaded where it is used.
import type { Bank } from '../../../abi/call-layout.ts';
import { getOrCreate } from '../get-or-create.ts';
import type { Instruction, Operand, PhysicalRegister, Register, VirtualRegister } from './code.ts';
import type { Slot } from './frame.ts';
import type { Selector } from './selector.ts';
import { createAddress } from './values.ts';

type UnitMasks = Record<Bank, number>;

/** The virtual registers that appear on both sides of a label. */
function findGlobalRegisters(instructions: readonly Instruction[]): Set<Register> {
  const firstBlocks = new Map<Register, number>();
  const globals = new Set<Register>();
  let block = 0;
  for (const { kind, operands } of instructions) {
    if (kind === 'label') block++;
    for (const { register } of operands) {
      if (register.kind === 'physical') continue;
      if (getOrCreate(firstBlocks, register, () => block) !== block) globals.add(register);
    }
  }
  return globals;
}

class RegisterAllocator {
  readonly #selector: Selector;
  readonly #globals: Set<Register>;
  /** The values that are live after the current instruction. */
  readonly #live = new Map<VirtualRegister, PhysicalRegister>();
  /** Physical registers that a later instruction names, and whose definition has not been reached. */
  readonly #reserved: UnitMasks = { integer: 0, float: 0 };
  /** Values that a later instruction reloads. */
  readonly #reloaded = new Set<VirtualRegister>();
  readonly #spillSlots = new Map<VirtualRegister, Slot>();
  /** Global values that are stored again before control can leave the block. */
  readonly #stored = new Set<VirtualRegister>();
  #spills: [VirtualRegister, PhysicalRegister][] = [];
  #reloads: [VirtualRegister, PhysicalRegister][] = [];

  constructor(selector: Selector, instructions: readonly Instruction[]) {
    this.#selector = selector;
    this.#globals = findGlobalRegisters(instructions);
  }

  /** Returns `instruction` with the spills and reloads that follow it. */
  allocate(instruction: Instruction): Instruction[] {
    if (instruction.kind === 'label') for (const bank of ['integer', 'float'] as const) this.#evict(bank, ~0);
    if (instruction.label) this.#stored.clear();
    this.#assignUses(instruction, this.#assignDefinitions(instruction));
    const kept = this.#isRedundantCopy(instruction) ? [] : [instruction];
    if (this.#spills.length + this.#reloads.length === 0) return kept;
    const selector = this.#selector;
    const transfers = selector.code.capture(() => {
      for (const [value, register] of this.#spills.splice(0)) {
        selector.store({ ...register, size: value.size }, createAddress(this.#getSpillSlot(value)), value.size);
      }
      for (const [value, register] of this.#reloads.splice(0)) {
        selector.loadInto({ ...register, size: value.size }, createAddress(this.#getSpillSlot(value)), value.size);
      }
    }, instruction.location);
    return [...kept, ...transfers];
  }

  #getSpillSlot(value: VirtualRegister): Slot {
    return getOrCreate(this.#spillSlots, value, () => this.#selector.frame.createLateSlot(value.size));
  }

  #isRedundantCopy({ kind, operands }: Instruction): boolean {
    if (kind !== 'copy') return false;
    const [destination, source] = operands.map(({ register, assigned }) => assigned ?? (register as PhysicalRegister));
    return destination.bank === source.bank && destination.units === source.units;
  }

  /** Returns the units that no source of `instruction` may be given. */
  #assignDefinitions({ operands, clobbers = [] }: Instruction): UnitMasks {
    const busy: UnitMasks = { integer: 0, float: 0 };
    const definitions = operands.filter(({ role }) => role !== 'use');
    for (const register of [...clobbers, ...definitions.map((operand) => operand.register)]) {
      if (register.kind === 'physical') busy[register.bank] |= register.units;
    }
    for (const bank of ['integer', 'float'] as const) {
      this.#evict(bank, busy[bank]);
      this.#reserved[bank] &= ~busy[bank];
      this.#selector.writtenUnits[bank] |= busy[bank];
    }
    this.#assignAll(definitions, busy);
    const unavailable: UnitMasks = { integer: 0, float: 0 };
    for (const { register, role, assigned } of definitions) {
      if (register.kind === 'physical' || !assigned) continue;
      const isFirstStore = this.#globals.has(register) && !this.#stored.has(register);
      if (this.#reloaded.delete(register) || isFirstStore) {
        this.#spills.push([register, assigned]);
        this.#stored.add(register);
      }
      if (role !== 'modify') this.#live.delete(register);
      if (role !== 'define') unavailable[register.bank] |= assigned.units;
    }
    return unavailable;
  }

  #assignUses({ kind, operands }: Instruction, busy: UnitMasks): void {
    for (const { register, role } of operands) {
      if (register.kind === 'virtual' || (role !== 'use' && role !== 'modify')) continue;
      this.#evict(register.bank, register.units);
      this.#reserved[register.bank] |= register.units;
    }
    const uses = operands.filter(({ role }) => role === 'use');
    this.#assignAll(uses, busy, kind === 'copy' ? (operands[0].assigned ?? operands[0].register) : undefined);
  }

  #assignAll(operands: readonly Operand[], busy: UnitMasks, hint?: Register): void {
    for (const { register } of operands) {
      if (register.kind === 'virtual') busy[register.bank] |= this.#live.get(register)?.units ?? 0;
    }
    for (const operand of operands) {
      const { register } = operand;
      if (register.kind === 'physical') continue;
      operand.assigned = this.#live.get(register) ?? this.#chooseRegister(register, busy[register.bank], hint);
      this.#live.set(register, operand.assigned);
      busy[register.bank] |= operand.assigned.units;
    }
  }

  #chooseRegister(value: VirtualRegister, busyUnits: number, hint?: Register): PhysicalRegister {
    const { bank } = value;
    const excludedUnits = busyUnits | this.#reserved[bank];
    const candidates = this.#selector.getAllocationOrder(value).filter(({ units }) => !(units & excludedUnits));
    let liveUnits = 0;
    for (const register of this.#live.values()) if (register.bank === bank) liveUnits |= register.units;
    const free = candidates.filter(({ units }) => !(units & liveUnits));
    const findHinted = (hinted?: Register): PhysicalRegister | undefined =>
      hinted?.kind === 'physical' && hinted.bank === bank
        ? free.find(({ units }) => units === hinted.units)
        : undefined;
    const chosen = findHinted(hint) ?? findHinted(value.hint) ?? free.at(0) ?? candidates[0];
    this.#evict(bank, chosen.units);
    this.#selector.writtenUnits[bank] |= chosen.units;
    return chosen;
  }

  /** Frees `units` before the current instruction, by reloading their values after it. */
  #evict(bank: Bank, units: number): void {
    if (units === 0) return;
    for (const [value, register] of this.#live) {
      if (register.bank !== bank || !(register.units & units)) continue;
      this.#live.delete(value);
      this.#reloaded.add(value);
      this.#reloads.push([value, register]);
    }
  }
}

export function allocateRegisters(selector: Selector, instructions: readonly Instruction[]): Instruction[] {
  const allocator = new RegisterAllocator(selector, instructions);
  return instructions
    .toReversed()
    .map((instruction) => allocator.allocate(instruction))
    .reverse()
    .flat();
}
