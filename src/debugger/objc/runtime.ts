// Reads the book's Objective-C runtime out of guest memory. The offsets are those of content/libraries/objc/private.h.
import type { Session } from '../../core/index.ts';
import type { BlockStorageClass, Referent } from '../../strings/shared/objects.ts';

export const POINTER = 8;
export const CLASS = { superclass: 8, buckets: 16, mask: 24, data: 32 };
export const METHOD = { imp: 16, next: 24 };
export const BLOCK = { flags: 8, invoke: 16, descriptor: 24, captures: 32 };
export const BUCKET_SIZE = 16;

const CLASS_SYMBOL = /^_OBJC_(META)?CLASS_\$_(.+)/;
const BLOCK_SYMBOL = /^__NSConcrete(Stack|Global|Malloc)Block$/;
/** Bounds every walk, since a program may have trampled what is walked. */
export const MAX_LIST_LENGTH = 256;
const MAX_NAME_BYTES = 120;

export class ObjcRuntime {
  readonly session: Session;
  /** By address, metaclasses included. */
  readonly classes = new Map<number, { kind: 'class' | 'metaclass'; name: string }>();
  readonly #storageClasses = new Map<number, BlockStorageClass>();
  readonly #selectorList: number | undefined;

  constructor(session: Session) {
    this.session = session;
    for (const { name: symbol, address } of session.program.symbols) {
      const [, meta, name] = CLASS_SYMBOL.exec(symbol) ?? [];
      if (name) this.classes.set(address, { kind: meta ? 'metaclass' : 'class', name });
      const storageClass = BLOCK_SYMBOL.exec(symbol)?.[1];
      if (storageClass) this.#storageClasses.set(address, storageClass as BlockStorageClass);
    }
    this.#selectorList = session.symbolIndex.findSymbol('selector_names')?.address;
  }

  read(address: number, size = POINTER): number {
    return Number(this.session.machine.memory.peekValue(address, size));
  }

  readText(address: number): string {
    return new TextDecoder().decode(this.session.machine.memory.peek(address, MAX_NAME_BYTES)).split('\0')[0];
  }

  /** The nodes of a linked list, from the address of its head and the offset of each link. */
  readList(head: number, link: number): number[] {
    const nodes = [];
    for (let node = this.read(head); node && nodes.length < MAX_LIST_LENGTH; node = this.read(node + link))
      nodes.push(node);
    return nodes;
  }

  listMethods(cls: number): number[] {
    return this.readList(this.read(cls + CLASS.data) + POINTER, METHOD.next);
  }

  listBuckets(cls: number): number[] {
    const first = this.read(cls + CLASS.buckets);
    const length = Math.min(this.read(cls + CLASS.mask, 4) + 1, MAX_LIST_LENGTH);
    return Array.from({ length }, (_, index) => first + index * BUCKET_SIZE);
  }

  findStorageClass(address: number): BlockStorageClass | undefined {
    const storageClass = this.#storageClasses.get(this.read(address));
    if (!storageClass) return undefined;
    // Code that was written at run time has no function's name.
    const invoke = this.read(address + BLOCK.invoke);
    const isCode = this.session.program.segments.some(
      ({ executable, address: start, size }) => executable && invoke >= start && invoke < start + size,
    );
    return isCode ? storageClass : undefined;
  }

  identify(address: number): Referent | undefined {
    const cls = this.classes.get(address);
    if (cls) return cls;
    const names = this.#selectorList === undefined ? [] : this.readList(this.#selectorList, POINTER);
    if (names.some((node) => this.read(node) === address)) return { kind: 'selector', name: this.readText(address) };
    const storageClass = this.findStorageClass(address);
    if (storageClass) return { kind: 'block', storageClass };
    const symbolicAddress = this.session.locate(address);
    if (
      symbolicAddress?.kind === 'data' &&
      /^l_OBJC_METH_VAR_TYPE/i.test(symbolicAddress.name) &&
      symbolicAddress.offset === 0
    )
      return { kind: 'text', name: this.readText(address) };
    return symbolicAddress?.kind === 'heap' ? this.#identifyOnHeap(address) : undefined;
  }

  #identifyOnHeap(address: number): Referent | undefined {
    const isa = this.classes.get(this.read(address));
    if (isa?.kind === 'class') return { kind: 'object', name: isa.name };
    for (const cls of this.classes.keys()) {
      const index = this.listBuckets(cls).indexOf(address);
      if (index >= 0) return { kind: 'bucket', index };
      if (this.listMethods(cls).includes(address)) return { kind: 'method', name: this.readText(this.read(address)) };
    }
    return undefined;
  }
}
