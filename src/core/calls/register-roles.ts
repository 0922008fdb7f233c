import type { Convention } from '../abi/convention.ts';
import type { Architecture } from '../machine/architecture.ts';
import { FLAGS_BIT, createRegisterMask, TAG, type RegisterMask } from '../machine/monitor.ts';
import { countWords, type Register } from '../machine/registers.ts';

export type RegisterRole =
  'stack-pointer' | 'frame-pointer' | 'link' | 'callee-saved' | 'argument' | 'result' | 'scratch';

/** A convention, resolved against a register file. It also numbers the registers that the tracker follows. */
export class RegisterRoles {
  /** By mask bit. */
  readonly tracked: readonly Register[];
  readonly calleeSaved: readonly Register[];
  readonly convention: Convention;
  readonly conditionFlags: readonly Register[];
  /** The first integer and the first floating-point result register. */
  readonly primaryResults: readonly Register[];
  /** The scratch registers and the flags. */
  readonly scratchMask: RegisterMask;
  readonly argumentMask: RegisterMask;
  readonly resultMask: RegisterMask;
  readonly primaryResultMask: RegisterMask;
  readonly #names: Record<RegisterRole, readonly string[]>;
  /** By the index of the physical register. */
  readonly #markBits: number[];
  readonly #architecture: Architecture;

  constructor(architecture: Architecture, convention: Convention) {
    const { registers, stackPointer, linkRegister } = architecture;
    this.#architecture = architecture;
    this.#names = {
      'stack-pointer': [stackPointer],
      'frame-pointer': convention.framePointers,
      link: linkRegister ? [linkRegister] : [],
      'callee-saved': convention.calleeSaved,
      argument: [...convention.integerArguments, ...convention.floatArguments],
      result: [...convention.integerResults, ...convention.floatResults],
      scratch: convention.scratch,
    };
    const wholes = (role: RegisterRole): Register[] => this.#names[role].map((name) => registers.get(name).whole);
    const roles = ['link', 'callee-saved', 'scratch'] as const;
    this.tracked = [...new Set(roles.flatMap(wholes))].slice(0, TAG.noRegister);
    this.calleeSaved = convention.calleeSaved.map((name) => registers.get(name));
    this.convention = convention;
    this.conditionFlags = convention.conditionFlags.map((name) => registers.get(name));
    this.primaryResults = [convention.integerResults, convention.floatResults].flatMap((names) =>
      names.slice(0, 1).map((name) => registers.get(name).whole),
    );
    this.#markBits = registers.physical.map((register) =>
      this.conditionFlags.includes(register) ? FLAGS_BIT : this.tracked.indexOf(register),
    );
    const createMask = (some: readonly Register[]): RegisterMask =>
      createRegisterMask(some.map((one) => this.getMarkBit(one)));
    this.scratchMask = createMask([...wholes('scratch'), ...this.conditionFlags]);
    this.argumentMask = createMask(wholes('argument'));
    this.resultMask = createMask(wholes('result'));
    this.primaryResultMask = createMask(this.primaryResults);
  }

  getMarkBit(register: Register): number {
    return this.#markBits[register.index];
  }

  has(register: Register, role: RegisterRole): boolean {
    return this.#names[role].some((name) => this.#architecture.registers.get(name).whole === register.whole);
  }

  rolesOf(register: Register): RegisterRole[] {
    return (Object.keys(this.#names) as RegisterRole[]).filter((role) => this.has(register, role));
  }

  /** The state words of a register that a callee must preserve. */
  preservedWords(register: Register): number[] {
    return this.calleeSaved
      .filter(({ whole }) => whole === register.whole)
      .flatMap(({ word, offset, bits }) =>
        Array.from({ length: countWords(bits) }, (_, index) => word + (offset >> 5) + index),
      );
  }
}
