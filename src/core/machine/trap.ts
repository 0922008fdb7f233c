export type AccessKind = 'read' | 'write' | 'execute';

/** Something that ends an instruction early. The platform may handle it; if not, it stops the machine as a fault. */
export type Trap =
  | { kind: 'unmapped' | 'protected'; access: AccessKind; address: bigint }
  /** An access that the instruction requires to be aligned to `alignment` bytes. */
  | { kind: 'misaligned-access'; alignment: number }
  | { kind: 'misaligned-sp' }
  /** A library function whose real code needs sp to be a multiple of `alignment` at the call. */
  | { kind: 'misaligned-call'; alignment: number }
  | { kind: 'misaligned-pc' }
  | { kind: 'divide-error' }
  | { kind: 'breakpoint' }
  /** An instruction that the hardware itself rejects, such as `ud2` or `udf`. `disabledBy` is the control that disables a floating-point one. */
  | { kind: 'undefined-instruction'; disabledBy?: string }
  | { kind: 'privileged-instruction' }
  /** Bytes that no definition decodes, or a named feature that the emulator lacks. */
  | { kind: 'unsupported'; name?: string }
  | { kind: 'authentication-failed' }
  /** `gate` is the instruction: `syscall`, `int`, `svc`, `smc` or `hvc`. */
  | { kind: 'system-call'; gate: string; immediate: number }
  /** `wfi`: with no platform to wait for, it does nothing. */
  | { kind: 'wait' }
  /** An address outside a pasted disassembly, or a function that neither the program nor the library defines. */
  | { kind: 'absent-code'; address: bigint; name?: string }
  /** A line pasted from an object file, whose address the linker has yet to fill in. */
  | { kind: 'unlinked' }
  /** A library function that takes or gives floats, called by code that does not show which registers carry them. */
  | { kind: 'floats-unplaced' }
  | { kind: 'unsupported-system-call'; number: number }
  | {
      kind: 'abort';
      cause: 'abort' | 'assertion' | 'stack-smashed' | 'buffer-overflow' | 'invalid-free' | 'invalid-stream';
    }
  | { kind: 'limit'; resource: 'output' | 'memory'; limit: number };

/** Carries a trap out of host code. It is no Error, because a stack trace would only cost time. */
export class Trapped {
  readonly trap: Trap;

  constructor(trap: Trap) {
    this.trap = trap;
  }
}

export function raise(trap: Trap): never {
  throw new Trapped(trap);
}
