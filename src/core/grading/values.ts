// Between the values that a case writes and their bytes, read as one little-endian number.
import { parsePrototype, type Prototype } from '../c/prototype/parse.ts';
import type { Target } from '../abi/targets.ts';
import { isSigned, computeLayout, type CType, type DataModel, type Field } from '../abi/types.ts';
import { parseInteger } from '../session/parse-integer.ts';
import type { Literal } from './cases.ts';

export interface Codec {
  model: DataModel;
  /** The address that a label or a string stands for. */
  pointerTo(literal: Literal): bigint;
}

export function parseSignature(text: string, target: Target): Prototype {
  const parsed = parsePrototype(text, target);
  if ('problem' in parsed) throw new Error(`\`${text}\` is no prototype: ${parsed.problem.kind}`);
  return parsed.prototype;
}

/** What a parameter points at. Call layout has no use for that, so its declaration is read again without the star. */
export function getPointee(signature: string, declaration: string, target: Target): CType {
  const types = /^.*;(?=\s*\S)/s.exec(signature)?.[0] ?? '';
  const element = declaration.replace(declaration.endsWith(']') ? /\[[^\]]*\]/ : /\*(?!.*\*)/, ' ');
  if (element === declaration) throw new Error(`\`${declaration}\` is not a pointer`);
  return parseSignature(`${types} void f(${element})`, target).signature.parameters[0];
}

function listScalars(literal: Literal): Literal[] {
  return 'items' in literal ? literal.items.flatMap(listScalars) : [literal];
}

function encodeFloat(value: number, size: number): bigint {
  if (size > 8) throw new Error('a case cannot use `long double`');
  const view = new DataView(new ArrayBuffer(8));
  if (size === 4) view.setFloat32(0, value, true);
  else view.setFloat64(0, value, true);
  return view.getBigUint64(0, true);
}

function decodeFloat(bits: bigint, size: number): number {
  const view = new DataView(new BigUint64Array([bits]).buffer);
  return size === 4
    ? Number(view.getFloat32(0, true).toPrecision(6))
    : Number(view.getFloat64(0, true).toPrecision(14));
}

function encodeScalar(literal: Literal, { type, size }: Field, codec: Codec): bigint {
  if (literal.kind !== 'number') return codec.pointerTo(literal);
  if (type.kind === 'float') return encodeFloat(Number(literal.text), size);
  const value = parseInteger(literal.text);
  const bits = 8 * size;
  if (value === undefined || (BigInt.asIntN(bits, value) !== value && BigInt.asUintN(bits, value) !== value))
    throw new Error(`${literal.text} is no integer of ${bits} bits`);
  return BigInt.asUintN(bits, value);
}

export function encode(literal: Literal, type: CType, codec: Codec): bigint {
  const { fields } = computeLayout(type, codec.model);
  const scalars = listScalars(literal);
  if (scalars.length !== fields.length)
    throw new Error(`${scalars.length} values are given for ${fields.length} fields`);
  return fields.reduce(
    (all, field, index) => all | (encodeScalar(scalars[index], field, codec) << BigInt(8 * field.offset)),
    0n,
  );
}

/** Writes a value as a case would. Padding is left out and floats are rounded, so equal texts mean equal values. */
export function show(bytes: bigint, type: CType, model: DataModel, hex: boolean): string {
  if (type.kind === 'array') {
    const stride = BigInt(8 * computeLayout(type.element, model).size);
    return `[${Array.from({ length: type.length }, (_, index) => show(bytes >> (BigInt(index) * stride), type.element, model, hex)).join(', ')}]`;
  }
  const texts = computeLayout(type, model).fields.map(({ type: scalar, offset, size }) => {
    const bits = BigInt.asUintN(8 * size, bytes >> BigInt(8 * offset));
    if (scalar.kind === 'float') return `${decodeFloat(bits, size)}`;
    if (hex || (scalar.kind === 'pointer' && bits > 0n)) return `0x${bits.toString(16)}`;
    return `${isSigned(scalar, model) ? BigInt.asIntN(8 * size, bits) : bits}`;
  });
  return 'members' in type ? `{${texts.join(', ')}}` : texts[0];
}

export function usesHex(literal: Literal): boolean {
  return listScalars(literal).some((scalar) => scalar.kind === 'number' && /^0x/i.test(scalar.text));
}
