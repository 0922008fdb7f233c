import { parseInteger } from '../../core/index.ts';

export interface Answer {
  /** Unsigned, in decimal. */
  value: string;
  bits: number;
  /** As the listing's panes write it. */
  shown: string;
  kind: 'number' | 'float' | 'address' | 'stack';
  /** If the value is a code pointer, where it leads: without any Thumb bit. */
  code?: number;
  /** Labels and variables, in lower case, with their addresses. */
  names: Record<string, number>;
}

export type PredictionResult = 'right' | 'wrong' | 'unreadable';

const FLOAT_TOLERANCE = 1e-5;

function normalizeText(text: string): string {
  return text
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[−–]/g, '-')
    .replace(/。/g, '.')
    .replace(/[\s`<>]/g, '');
}

/** `main+0x14` or `&b`. */
function parseSymbolicAddress(typed: string, names: Answer['names']): bigint | undefined {
  const [, name = '', offset = '0'] = /^&?([^+-]+)([+-].+)?$/.exec(typed) ?? [];
  const distance = parseInteger(offset);
  return Object.hasOwn(names, name) && distance !== undefined ? BigInt(names[name]) + distance : undefined;
}

/** Judges a prediction, in any of the ways that the book or a debugger writes a value. */
export function checkPrediction(
  { value: digits, bits, shown, kind, code, names }: Answer,
  text: string,
): PredictionResult {
  const typed = normalizeText(text);
  const value = BigInt(digits);
  if (typed === normalizeText(shown)) return 'right';
  if (kind === 'float' && /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/.test(typed))
    return Math.abs(Number(typed) - Number(shown)) <= FLOAT_TOLERANCE * Math.abs(Number(shown)) ? 'right' : 'wrong';

  const place = parseSymbolicAddress(typed, names);
  const number = parseInteger(typed);
  const [, dots, hex] = /^(?:0x)?(\.{2,})?([\da-f]+)h?$/.exec(typed) ?? [];
  // Bare digits are decimal, except for an address, which the code pane writes without its 0x.
  const isHex = hex !== undefined && (kind !== 'number' || number === undefined);
  const readings = [place, number, isHex && !dots ? BigInt(`0x${hex}`) : undefined].filter(
    (reading) => reading !== undefined,
  );
  const isAbbreviation =
    isHex &&
    (kind === 'stack' || dots !== undefined) &&
    hex.length >= (dots ? 2 : 4) &&
    value.toString(16).endsWith(hex);
  if (isAbbreviation || (place !== undefined && Number(place) === code)) return 'right';
  if (readings.some((reading) => reading === value || reading === BigInt.asIntN(bits, value))) return 'right';
  return readings.length > 0 || isHex ? 'wrong' : 'unreadable';
}
