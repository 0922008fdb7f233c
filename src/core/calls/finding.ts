export const FINDING_KINDS = [
  'stack-unbalanced',
  'return-address-overwritten',
  'return-address-lost',
  'stack-misaligned',
  'callee-saved-clobbered',
  'caller-saved-lost',
  'below-stack-pointer',
  'stack-overflow',
  'argument-misplaced',
] as const;

export type FindingKind = (typeof FINDING_KINDS)[number];

export type FindingDetail =
  /** `excess` is how far above its proper place sp was left; negative if below. */
  | { kind: 'stack-unbalanced'; excess: number }
  | { kind: 'return-address-overwritten'; found: bigint }
  | { kind: 'return-address-lost'; register: string }
  /** `callee` is the function that was called, if it was a call that showed it. */
  | { kind: 'stack-misaligned'; alignment: number; remainder: number; callee: string | undefined }
  | { kind: 'callee-saved-clobbered'; register: string; before: bigint; after: bigint }
  /** Without a `callee`, a system call destroyed it. */
  | { kind: 'caller-saved-lost'; register: string; callee: string | undefined; before: bigint; after: bigint }
  /** Without a `register`, it was the flags. */
  | { kind: 'caller-saved-lost'; register: undefined; callee: string }
  /** `owner` is the function, now returned, whose frame the bytes belonged to. */
  | {
      kind: 'below-stack-pointer';
      distance: number;
      redZone: number;
      access: 'read' | 'write';
      owner: string | undefined;
      /** The function that was called while the value lay in the red zone. */
      callee?: string;
    }
  | { kind: 'stack-overflow'; depth: number }
  /** `offset` is where, above sp, the callee looked for it. */
  | { kind: 'argument-misplaced'; register: string; callee: string; offset: number };

/** A broken rule. It explains, and never changes what the machine does. */
export type Finding = FindingDetail & {
  /** The index of the step at which it showed. */
  step: number;
  /** The function at fault. */
  function: string;
  /** Where it showed. */
  file: string;
  line: number;
  /** What did the damage. */
  causeFile: string;
  causeLine: number;
};
