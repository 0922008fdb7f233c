// Signatures and invocations, value by value. The offsets are those of content/libraries/forwarding/.
import { createField, createPointerField, decodeScalarType, type Field } from './field.ts';
import { POINTER, type ObjcRuntime } from './runtime.ts';

const SIGNATURE = { types: 8, count: 16, result: 24, arguments: 48 };
const PLACE = { offset: 8, valueSize: 12, indirect: 20, size: 24 };
const INVOCATION = { signature: 8, frame: 16, results: 224 };
const FRAME = { floats: 80, stack: 144 };
const MAX_ARGUMENTS = 16;

interface ArgumentSlot {
  address: number;
  encoding: string;
  offset: number;
  size: number;
  /** The register that it starts in, or its place on the stack. */
  location: string;
}

function formatLocation(offset: number): string {
  if (offset >= FRAME.stack) return `[sp+${offset - FRAME.stack}]`;
  return offset >= FRAME.floats ? `d${(offset - FRAME.floats) / POINTER}` : `x${offset / POINTER}`;
}

function readSlot(runtime: ObjcRuntime, address: number): ArgumentSlot {
  const offset = runtime.read(address + PLACE.offset, 4);
  const isIndirect = runtime.read(address + PLACE.indirect, 4) !== 0;
  const encoding = isIndirect ? '^' : runtime.readText(runtime.read(address));
  const size = isIndirect ? POINTER : runtime.read(address + PLACE.valueSize, 4);
  return { address, encoding, offset, size, location: formatLocation(offset) };
}

function listSlots(runtime: ObjcRuntime, signature: number): { passed: ArgumentSlot[]; result: ArgumentSlot[] } {
  const length = signature && Math.min(runtime.read(signature + SIGNATURE.count, 4), MAX_ARGUMENTS);
  const passed = Array.from({ length }, (_, index) =>
    readSlot(runtime, signature + SIGNATURE.arguments + index * PLACE.size),
  );
  const result = length > 0 ? [readSlot(runtime, signature + SIGNATURE.result)] : [];
  return { passed: passed.filter(({ size }) => size > 0), result: result.filter(({ size }) => size > 0) };
}

export function listSignatureFields(runtime: ObjcRuntime, signature: number): Field[] {
  const { passed, result } = listSlots(runtime, signature);
  const row = (name: string, { address, location, encoding }: ArgumentSlot): Field => ({
    ...createField(name, address, decodeScalarType('', PLACE.size)),
    text: `${encoding[0]} → ${location}`,
  });
  const types = createPointerField('types', signature + SIGNATURE.types);
  const text = runtime.read(types.address);
  return [
    { ...types, text: text ? runtime.readText(text) : undefined },
    ...passed.map((place, index) => row(`${index}`, place)),
    ...result.map((place): Field => ({ ...row('', place), role: 'result' })),
  ];
}

export function listInvocationFields(runtime: ObjcRuntime, invocation: number): Field[] {
  const { passed, result } = listSlots(runtime, runtime.read(invocation + INVOCATION.signature));
  const row = (name: string, frame: number, { offset, encoding, size }: ArgumentSlot): Field =>
    createField(name, invocation + frame + offset, decodeScalarType(encoding, size));
  return [
    ...passed.map((place, index) => row(`${index} ${place.location}`, INVOCATION.frame, place)),
    ...result.map((place): Field => ({ ...row(place.location, INVOCATION.results, place), role: 'result' })),
  ];
}
