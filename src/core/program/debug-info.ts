/** As much of a source type as it takes to draw a value. */
export type ValueType = { name: string; size: number } & (
  | { kind: 'signed' | 'unsigned' | 'char' | 'float' | 'pointer' }
  | { kind: 'array'; element: ValueType }
  | { kind: 'record'; fields: { name: string; offset: number; type: ValueType }[] }
);

export interface Variable {
  name: string;
  role: 'argument' | 'local';
  type: ValueType;
  /** Where it lives, counted from the value that sp had just before the call. So most locals are negative. */
  frameOffset?: number;
  /** For what a block has captured: where it lies in the block. */
  blockOffset?: number;
  /** The registers that hold it, each while the next instruction is on a line from `first` to `last`. */
  registers?: { name: string; first: number; last: number }[];
}

/** A slot whose purpose shows in how a function uses it. `frameOffset` is counted as a variable's is. */
export interface ObservedSlot {
  kind: 'argument' | 'canary' | 'return-address';
  frameOffset: number;
  size: number;
}

/** An argument that a function stores for the call at `site`. `callOffset` is counted from sp at that call. */
export interface PassedSlot extends Omit<ObservedSlot, 'kind'> {
  kind: 'passed';
  site: number;
  callOffset: number;
  /** The instruction that stores it. */
  storedAt: number;
  /** The register that it comes from, if that holds floats. */
  source?: string;
}

/** What a compiler knows about its output. Lines are those of the assembly text. */
export interface DebugInfo {
  /** By the symbol of each function. */
  functions: Record<string, Variable[]>;
  /** By symbol: what a run has shown, whether or not a compiler said so. */
  observed?: Record<string, (ObservedSlot | PassedSlot)[]>;
  /** By symbol; `name` is the source's. */
  globals: Record<string, { name: string; type: ValueType }>;
}
