export type ConventionName =
  | 'cdecl'
  | 'stdcall'
  | 'fastcall'
  | 'sysv-x86-64'
  | 'microsoft-x64'
  | 'aapcs32-soft'
  | 'aapcs32-hard'
  | 'aapcs64'
  | 'apple-arm64'
  | 'swift-x86-64'
  | 'swift-arm64';

/** A calling convention. Registers go by their names in the architecture's register file. */
export interface Convention {
  name: ConventionName;
  integerArguments: readonly string[];
  floatArguments: readonly string[];
  integerResults: readonly string[];
  floatResults: readonly string[];
  /** Exactly the part that must survive, so `d8` rather than `v8`. Neither sp nor the link register is listed. */
  calleeSaved: readonly string[];
  /** Every general and floating-point register that a callee may wholly destroy, results included, link register not. */
  scratch: readonly string[];
  /** The flags that a callee may change. */
  conditionFlags: readonly string[];
  /** The registers that can be the frame pointer, the usual one first. */
  framePointers: readonly string[];
  /** What sp is a multiple of just before a call. */
  stackAlignment: number;
  /** Bytes below sp that a function may use. */
  redZone: number;
  /** Bytes that the caller reserves above the return address for the callee. */
  shadowSpace: number;
  calleePopsArguments: boolean;
  /** Set if no unnamed argument of a variadic function goes in a register. */
  stacksUnnamedArguments?: true;
  /** The register for the address of a result in memory, where that is not simply the first argument. */
  resultPointer?: string;
  /** The registers that Swift sets aside. Only a function that throws may change `error`. */
  swift?: { self: string; error: string; asyncContext: string };
}
