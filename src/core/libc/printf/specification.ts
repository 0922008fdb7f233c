/** An argument, by its position from 0. */
export interface Reference {
  position: number;
}

/** One `%…` of a format. */
export interface Specification extends Reference {
  flags: string;
  width: number | Reference;
  precision: number | Reference | undefined;
  size: string;
  conversion: string;
}

/** A specification whose width and precision are known. */
export interface Field extends Specification {
  width: number;
  precision: number | undefined;
}

function pattern(sizes: string): RegExp {
  const count = String.raw`\*(?:[1-9]\d*\$)?|\d*`;
  return new RegExp(String.raw`%(?:([1-9]\d*)\$)?([-+ #0']*)(${count})(?:\.(${count}))?(${sizes})?([^]?)`, 'g');
}

const SIZES = 'hh|ll|[hlqjztL]';
const STANDARD = pattern(SIZES);
const MICROSOFT = pattern(`I64|I32|I|${SIZES}`);

/** Splits a format into plain text and specifications. One that means nothing stays as text. */
export function parseFormat(format: string, microsoftSizes = false): (string | Specification)[] {
  const pieces: (string | Specification)[] = [];
  let nextPosition = 0;
  const refer = (written: string | undefined): Reference => ({
    position: written ? parseInt(written) - 1 : nextPosition++,
  });
  const count = (text: string): number | Reference => (text.startsWith('*') ? refer(text.slice(1)) : Number(text));
  let end = 0;
  for (const match of format.matchAll(microsoftSizes ? MICROSOFT : STANDARD)) {
    const [text, position, flags = '', width = '', precision, size = '', conversion = ''] = match as (
      string | undefined
    )[];
    pieces.push(format.slice(end, match.index));
    end = match.index + match[0].length;
    if (!/[diouxXbBfFeEgGaAcspn]/.test(conversion)) {
      pieces.push(conversion === '%' ? '%' : (text ?? ''));
      continue;
    }
    const counts = { width: count(width), precision: precision === undefined ? undefined : count(precision) };
    pieces.push({ flags, ...counts, size, conversion, ...refer(position) });
  }
  return [...pieces, format.slice(end)];
}

export function getSign(negative: boolean, { flags }: Field): string {
  return negative ? '-' : flags.includes('+') ? '+' : flags.includes(' ') ? ' ' : '';
}

/** Fills the field's width. Zeros, where the conversion allows them, go between prefix and body. */
export function pad({ flags, width }: Field, prefix: string, body: string, allowsZeros = false): string {
  if (flags.includes('-')) return (prefix + body).padEnd(width);
  if (allowsZeros && flags.includes('0')) return prefix + body.padStart(width - prefix.length, '0');
  return (prefix + body).padStart(width);
}
