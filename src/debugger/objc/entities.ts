// The objects, classes, caches and blocks of a run, each as a list of named fields.
import { listAllocatedBlocks, listLeaves, type DebugInfo } from '../../core/index.ts';
import type { EntityIdentity } from '../../strings/shared/objects.ts';
import { listInvocationFields, listSignatureFields } from './calls.ts';
import { createField, createPointerField, decodeScalarType, type Field } from './field.ts';
import { BLOCK, BUCKET_SIZE, CLASS, MAX_LIST_LENGTH, METHOD, POINTER, type ObjcRuntime } from './runtime.ts';

export type RuntimeEntity = EntityIdentity & { address: number; fields: Field[] };

/** In a `class_ro`, and in each entry of its list of instance variables. */
const IVARS = { list: 48, first: 8, size: 32, name: 8, type: 16 };
const TRAMPOLINE_COUNT = 8;
/** A larger one is drawn without its empty buckets. */
const MAX_FULLY_SHOWN_BUCKETS = 4;
const MAX_SCANNED_STACK_BYTES = 4096;

/** The library's own classes are internal, and only their instances are drawn. */
function isLibraryClass(name: string): boolean {
  return name.startsWith('NS');
}

function listInstanceVariables(runtime: ObjcRuntime, cls: number, object: number): Field[] {
  const list = runtime.read(runtime.read(runtime.read(cls + CLASS.data)) + IVARS.list);
  const own = Array.from({ length: list && Math.min(runtime.read(list + 4, 4), MAX_LIST_LENGTH) }, (_, index) => {
    const entry = list + IVARS.first + index * IVARS.size;
    const readTextField = (offset: number): string => runtime.readText(runtime.read(entry + offset));
    const type = decodeScalarType(readTextField(IVARS.type), runtime.read(entry + IVARS.size - 4, 4));
    return createField(readTextField(IVARS.name), object + runtime.read(runtime.read(entry), 4), type);
  });
  const superclass = runtime.read(cls + CLASS.superclass);
  return [...(runtime.classes.has(superclass) ? listInstanceVariables(runtime, superclass, object) : []), ...own];
}

function listInstanceFields(runtime: ObjcRuntime, className: string, address: number): Field[] {
  if (className === 'NSInvocation') return listInvocationFields(runtime, address);
  if (className === 'NSMethodSignature') return listSignatureFields(runtime, address);
  return listInstanceVariables(runtime, runtime.read(address), address);
}

function readObject(runtime: ObjcRuntime, address: number): RuntimeEntity[] {
  const cls = runtime.read(address);
  const { kind, name = '' } = runtime.classes.get(cls) ?? {};
  if (kind !== 'class') return [];
  return [{ kind: 'object', name, address, fields: listInstanceFields(runtime, name, address) }];
}

function readClass(runtime: ObjcRuntime, address: number, name: string): RuntimeEntity {
  const methods = runtime.listMethods(address).map((method): Field => ({
    ...createPointerField(runtime.readText(runtime.read(method)), method + METHOD.imp),
    role: 'method',
    extent: { address: method, size: METHOD.next },
  }));
  return {
    kind: 'class',
    name,
    address,
    fields: [createPointerField('superclass', address + CLASS.superclass), ...methods],
  };
}

function readCache(runtime: ObjcRuntime, cls: number, name: string): RuntimeEntity {
  const buckets = runtime.listBuckets(cls).map((bucket, index): Field => {
    const selector = runtime.read(bucket);
    return {
      ...createPointerField(`${index} ${selector ? runtime.readText(selector) : ''}`, bucket + POINTER),
      role: 'bucket',
      extent: { address: bucket, size: BUCKET_SIZE },
    };
  });
  const shown = buckets.filter(
    ({ extent }) => buckets.length <= MAX_FULLY_SHOWN_BUCKETS || runtime.read(extent.address) !== 0,
  );
  const mask = createField('mask', cls + CLASS.mask, decodeScalarType('I', 4));
  return { kind: 'cache', name, address: buckets[0].extent.address, fields: [mask, ...shown] };
}

function readBlock(runtime: ObjcRuntime, address: number, debug: DebugInfo | undefined): RuntimeEntity[] {
  const home = runtime.findStorageClass(address);
  if (!home) return [];
  const variables = debug?.functions[runtime.session.getFunctionName(runtime.read(address + BLOCK.invoke))] ?? [];
  const captures = variables.flatMap(({ name, type, blockOffset }) =>
    blockOffset === undefined ? [] : listLeaves(name, type, blockOffset),
  );
  const fields: Field[] = [
    createPointerField('isa', address),
    { ...createField('flags', address + BLOCK.flags, decodeScalarType('I', 4)), role: 'flags' },
    createPointerField('invoke', address + BLOCK.invoke),
    { ...createPointerField('descriptor', address + BLOCK.descriptor), role: 'descriptor' },
    ...captures.map(({ name, offset, type }) => createField(name, address + offset, type)),
  ];
  return [{ kind: 'block', storageClass: home, address, fields }];
}

/** The slots that are in use, and the next. */
function readTrampolines(runtime: ObjcRuntime): RuntimeEntity[] {
  const address = runtime.session.symbolIndex.findSymbol('block_slots')?.address;
  if (address === undefined) return [];
  const slots = Array.from({ length: TRAMPOLINE_COUNT }, (_, index): Field => ({
    ...createPointerField(`${index}`, address + index * POINTER),
    role: 'slot',
  }));
  const used = slots.findLastIndex((slot) => runtime.read(slot.address) !== 0) + 1;
  return used > 0 ? [{ kind: 'trampolines', address, fields: slots.slice(0, used + 1) }] : [];
}

export function findRuntimeEntities(runtime: ObjcRuntime, debug: DebugInfo | undefined): RuntimeEntity[] {
  const { machine, space, tracker, program } = runtime.session;
  const heap = listAllocatedBlocks(machine.memory, space.library).map(({ address }) => address);
  const bottom = Math.max(tracker.sp, space.stack.start - MAX_SCANNED_STACK_BYTES);
  const stack = Array.from({ length: (space.stack.start - bottom) / POINTER }, (_, index) => bottom + index * POINTER);
  const data = program.symbols.filter(({ kind, name }) => kind === 'data' || name.includes('block_literal'));
  const globals = new Set(data.map(({ address }) => address));
  const objects = heap.flatMap((address) => readObject(runtime, address));
  const instantiated = new Set(objects.map(({ address }) => runtime.read(address)));
  const classes = [...runtime.classes].filter(([, { kind, name }]) => kind === 'class' && !isLibraryClass(name));
  return [
    ...objects,
    ...[...globals, ...stack, ...heap].flatMap((address) => readBlock(runtime, address, debug)),
    ...readTrampolines(runtime),
    ...classes
      .toReversed()
      .flatMap(([address, { name }]) => [
        readClass(runtime, address, name),
        ...(instantiated.has(address) ? [readCache(runtime, address, name)] : []),
      ]),
  ];
}
