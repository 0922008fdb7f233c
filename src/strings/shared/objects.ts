// What the debugger can say about the book's Objective-C runtime: the parameters of the `objects` strings.

export type BlockStorageClass = 'Stack' | 'Global' | 'Malloc';

/** What an address is, to the runtime. */
export type Referent =
  | { kind: 'selector' | 'class' | 'metaclass' | 'object' | 'method' | 'text'; name: string }
  | { kind: 'bucket'; index: number }
  | { kind: 'block'; storageClass: BlockStorageClass };

export type EntityIdentity =
  | { kind: 'object' | 'class' | 'cache'; name: string }
  | { kind: 'block'; storageClass: BlockStorageClass }
  | { kind: 'trampolines' };

export interface FieldIdentity {
  name: string;
  role?: 'method' | 'bucket' | 'flags' | 'descriptor' | 'slot' | 'result';
}
