import { DOUBLE, INT, LONG_DOUBLE, POINTER, type ScalarType } from '../../abi/types.ts';
import type { NextArgument } from '../../abi/variadic.ts';
import { OUTPUT_LIMIT } from '../../machine/output.ts';
import { raise } from '../../machine/trap.ts';
import type { Call } from '../call.ts';
import { findType } from '../definition.ts';
import { readString } from '../memory.ts';
import type { Dialect } from './dialects.ts';
import { formatFloat } from './floats.ts';
import { pad, parseFormat, getSign, type Field, type Reference, type Specification } from './specification.ts';

const MAX_ARGUMENTS = 4096;
const RADIXES: Partial<Record<string, number>> = { o: 8, x: 16, X: 16, b: 2, B: 2 };
const NARROW_BITS: Partial<Record<string, number>> = { hh: 8, h: 16 };

function isFloat({ conversion }: Specification): boolean {
  return 'fega'.includes(conversion.toLowerCase());
}

function getIntegerType(size: string): ScalarType {
  if (size === 'l') return findType('long');
  if (['z', 't', 'I'].includes(size)) return findType('size');
  return findType(['ll', 'q', 'j', 'L', 'I64'].includes(size) ? 'i64' : 'int');
}

function limited(length: number): number {
  return length > OUTPUT_LIMIT ? raise({ kind: 'limit', resource: 'output', limit: OUTPUT_LIMIT }) : length;
}

function formatInteger(pattern: bigint, bits: number, field: Field): string {
  const { conversion, precision, flags } = field;
  const isSigned = conversion === 'd' || conversion === 'i';
  const value = isSigned ? BigInt.asIntN(bits, pattern) : BigInt.asUintN(bits, pattern);
  const radix = RADIXES[conversion] ?? 10;
  let digits = (value === 0n ? '' : (value < 0n ? -value : value).toString(radix)).padStart(precision ?? 1, '0');
  let prefix = isSigned ? getSign(value < 0n, field) : '';
  if (flags.includes('#') && radix === 8) digits = digits.replace(/^0?/, '0');
  else if (flags.includes('#') && radix !== 10 && value !== 0n) prefix = `0${conversion}`;
  return pad(field, prefix, conversion === 'X' ? digits.toUpperCase() : digits, precision === undefined);
}

export interface FormattedText {
  text: string;
  /** The same text, divided at each conversion. A stream receives the pieces one at a time. */
  pieces: string[];
}

/** One use of a format string. */
class Formatter {
  text = '';
  readonly #call: Call;
  readonly #dialect: Dialect;

  constructor(call: Call, dialect: Dialect) {
    this.#call = call;
    this.#dialect = dialect;
  }

  typeOf(specification: Specification): ScalarType {
    const { conversion, size } = specification;
    if ('spn'.includes(conversion)) return POINTER;
    if (!isFloat(specification)) return conversion === 'c' ? INT : getIntegerType(size);
    if (size !== 'L') return DOUBLE;
    // A long double that the target's convention lacks travels as any other 16 bytes do.
    return this.#dialect.longDoubleBits ? findType('u128') : LONG_DOUBLE;
  }

  convert(field: Field, value: bigint): string {
    const call = this.#call;
    const { conversion, size } = field;
    if (conversion === 's') return pad(field, '', this.#string(field, value));
    limited(field.precision ?? 0);
    if (conversion === 'c')
      return pad(field, '', size === 'l' ? this.#narrow(value) : String.fromCharCode(Number(value & 0xffn)));
    if (conversion === 'p') {
      const [, prefix, digits] = /^(0x|)(.*)/.exec(this.#dialect.pointer(value)) ?? [];
      return pad(field, prefix, digits, prefix !== '');
    }
    if (isFloat(field)) {
      const bits = size === 'L' ? (this.#dialect.longDoubleBits ?? call.getBitWidth(LONG_DOUBLE)) : 64;
      return formatFloat(value, bits, field, this.#dialect);
    }
    const bits = NARROW_BITS[size] ?? call.getBitWidth(getIntegerType(size));
    if (conversion !== 'n') return formatInteger(value, bits, field);
    call.processor.store(value, bits / 8, BigInt(this.text.length));
    return '';
  }

  #string({ size, precision }: Field, address: bigint): string {
    const { processor } = this.#call;
    if (address === 0n) return this.#dialect.nullString(precision);
    if (size !== 'l') return readString(processor, address, precision);
    const width = this.#dialect.wideSize ?? 4;
    let text = '';
    while (text.length !== precision) {
      const character = processor.load(address + BigInt(width * text.length), width);
      if (character === 0n) break;
      text += this.#narrow(character);
    }
    return text;
  }

  #narrow(character: bigint): string {
    if (character < 0n || character > 127n) raise({ kind: 'unsupported', name: 'wchar_t > 127' });
    return String.fromCharCode(Number(character));
  }
}

function formatField(specification: Specification, values: bigint[]): Field {
  const resolve = (count: number | Reference = -1): number =>
    typeof count === 'number' ? count : Number(values[count.position]);
  const [width, precision] = [specification.width, specification.precision].map(resolve);
  return {
    ...specification,
    flags: specification.flags + (width < 0 ? '-' : ''),
    width: limited(Math.abs(width)),
    precision: precision < 0 ? undefined : precision,
  };
}

/** What a format string prints. The arguments are all read first, since the format may name them in any order. */
export function format(call: Call, dialect: Dialect, address: bigint, next: NextArgument): FormattedText {
  const formatter = new Formatter(call, dialect);
  const pieces = parseFormat(readString(call.processor, address), dialect.microsoftSizes);
  const types: (ScalarType | undefined)[] = [];
  const expect = (reference: Reference | number | undefined, type: ScalarType): void => {
    if (typeof reference !== 'object') return;
    if (reference.position >= MAX_ARGUMENTS)
      raise({ kind: 'unsupported', name: `%${String(reference.position + 1)}$` });
    types[reference.position] = type;
  };
  for (const piece of pieces.filter((piece) => typeof piece !== 'string')) {
    expect(piece.width, INT);
    expect(piece.precision, INT);
    expect(piece, formatter.typeOf(piece));
  }
  const values = Array.from(types, (type) => next(type ?? INT));
  const texts = pieces.map((piece) => {
    const text =
      typeof piece === 'string' ? piece : formatter.convert(formatField(piece, values), values[piece.position]);
    formatter.text += text;
    limited(formatter.text.length);
    return text;
  });
  return { text: formatter.text, pieces: texts };
}
