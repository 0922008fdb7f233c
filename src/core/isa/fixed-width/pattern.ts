export type Fields = Record<string, number>;

interface Slice {
  field: string;
  shift: number;
  width: number;
}

/**
 * An encoding written as the manual draws it, highest bit first: `sf 0 0 100010 sh imm12:12 Rn:5 Rd:5`. A field is one
 * bit wide unless it says otherwise; one named twice is the two parts joined, the first part high, unless it is
 * marked as in `imm.low:2`.
 */
export class Pattern {
  readonly bits: number;
  /** The bits that the pattern fixes, and what it fixes them to. */
  readonly mask: number;
  readonly match: number;
  readonly #slices: Slice[] = [];

  constructor(text: string) {
    let shift = 0;
    let mask = 0;
    let match = 0;
    for (const part of text.trim().split(/\s+/).reverse()) {
      const [field, width = '1'] = part.split(':');
      if (/^[01]+$/.test(part)) {
        mask |= (2 ** part.length - 1) << shift;
        match |= parseInt(part, 2) << shift;
        shift += part.length;
      } else {
        this.#slices.unshift({ field, shift, width: Number(width) });
        shift += Number(width);
      }
    }
    for (const slice of this.#slices.filter(({ field }) => field.endsWith('.low'))) {
      this.#slices.splice(this.#slices.indexOf(slice), 1);
      this.#slices.push({ ...slice, field: slice.field.replace('.low', '') });
    }
    if (shift !== 16 && shift !== 32) throw new Error(`${text} has ${shift} bits`);
    this.bits = shift;
    this.mask = mask;
    this.match = match;
  }

  matches(word: number): boolean {
    return (word & this.mask) === this.match;
  }

  /** Each field's width in bits. */
  get widths(): Fields {
    const widths: Fields = {};
    for (const { field, width } of this.#slices) widths[field] = (widths[field] ?? 0) + width;
    return widths;
  }

  unpack(word: number): Fields {
    const fields: Fields = {};
    for (const { field, shift, width } of this.#slices) {
      fields[field] = (fields[field] ?? 0) * 2 ** width + ((word >>> shift) & (2 ** width - 1));
    }
    return fields;
  }

  /** A missing field is zero. Undefined if a value is too wide for its field. */
  pack(fields: Partial<Fields>): number | undefined {
    const rest: Fields = {};
    let word = this.match;
    for (const { field, shift, width } of this.#slices.toReversed()) {
      const value = rest[field] ?? fields[field] ?? 0;
      word |= (value & (2 ** width - 1)) << shift;
      rest[field] = value >> width;
    }
    return Object.values(rest).every((value) => value === 0) ? word >>> 0 : undefined;
  }
}

export function signExtend(value: number, bits: number): number {
  return (value << (32 - bits)) >> (32 - bits);
}
