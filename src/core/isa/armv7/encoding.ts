import { ALWAYS } from '../fixed-width/conditions.ts';
import { Pattern, signExtend, type Fields } from '../fixed-width/pattern.ts';
import { encodeModified, encodeRotated, expandModified, expandRotated, rotateRight } from './constants.ts';
import { PC } from './registers.ts';

/** Bits that stand for a field in some other way than by holding it. */
interface Codec {
  unpack(bits: number, fields: Fields): void;
  pack(fields: Partial<Fields>): number | undefined;
}

const CODECS: Partial<Record<string, Codec>> = {
  rotated: {
    unpack(bits, fields) {
      fields.imm = expandRotated(bits);
      // `rotation` is set only where the constant alone would not bring these bits back.
      if (encodeRotated(fields.imm) !== bits) fields.rotation = (bits >> 8) * 2;
    },
    pack: ({ imm = 0, rotation }) => (rotation ? (rotation << 7) | rotateRight(imm, -rotation) : encodeRotated(imm)),
  },
  modified: {
    unpack: (bits, fields) => void (fields.imm = expandModified(bits)),
    pack: ({ imm = 0 }) => encodeModified(imm),
  },
  // Bits 23 and 22 of a long Thumb branch, flipped unless it goes backward.
  J: {
    unpack: (bits, fields) => void (fields.offset += (fields.offset < 0 ? bits : bits ^ 3) << 22),
    pack: ({ offset = 0 }) => ((offset >> 22) & 3) ^ (offset < 0 ? 0 : 3),
  },
};

/** Values that a rule may name, besides numbers and other fields. */
const DERIVED: Partial<Record<string, (fields: Fields, it: number) => number>> = {
  outsideIt: (_, it) => Number(it === 0),
  baseNotListed: ({ list, Rn }) => (~list >> Rn) & 1,
  afterRt: ({ Rt }) => Rt + 1,
};

/** `Rn=13`, `Rn=Rd` or `type!=3`. */
export interface Rule {
  field: string;
  equal: boolean;
  value(fields: Fields, it: number): number;
}

/** Splits `text ; rule rule`. */
export function splitRules(text: string): [string, Rule[]] {
  const [head, tail = ''] = text.split(';');
  const rules = [...tail.matchAll(/(\w+)(!?)=(\w+)/g)].map(([, field, not, value]): Rule => ({
    field,
    equal: !not,
    value: DERIVED[value] ?? (/^\d/.test(value) ? () => Number(value) : (fields) => fields[value]),
  }));
  return [head.trim(), rules];
}

export function satisfiesRule(rule: Rule, fields: Fields, it = 0): boolean {
  return ((fields[rule.field] ?? 0) === rule.value(fields, it)) === rule.equal;
}

interface Slice {
  key: string;
  field: string;
  shift: number;
  width: number;
  isSigned: boolean;
  mayBePc: boolean;
}

/**
 * One way to store an instruction's fields. Beyond what `Pattern` knows: `imm@2:8` holds a field's bits from bit 2 up,
 * `-offset` is signed, and `Rn*` may be pc, which no other register may. Rules after `;` give or limit further fields.
 * A field that is not mentioned is zero.
 */
export class Encoding {
  readonly text: string;
  readonly thumb: boolean;
  readonly pattern: Pattern;
  readonly length: number;
  readonly slices: readonly Slice[];
  readonly #rules: readonly Rule[];

  constructor(text: string, thumb: boolean) {
    const [bits, rules] = splitRules(text);
    this.text = text;
    this.thumb = thumb;
    this.pattern = new Pattern(bits);
    this.length = this.pattern.bits / 8;
    this.#rules = rules;
    this.slices = Object.entries(this.pattern.widths).map(([key, width]) => {
      const [name, shift = 0] = key.split('@');
      const field = name.replace(/[-*]/, '');
      return { key, field, shift: Number(shift), width, isSigned: name.startsWith('-'), mayBePc: name.endsWith('*') };
    });
  }

  /** The fields of a word that matches the pattern, or undefined if they break a rule. */
  unpack(word: number, it: number): Fields | undefined {
    const bits = this.pattern.unpack(word);
    const fields: Fields = {};
    for (const { key, field, shift, width, isSigned, mayBePc } of this.slices) {
      if (CODECS[key]) continue;
      fields[field] = (fields[field] ?? 0) + (isSigned ? signExtend(bits[key], width) : bits[key]) * 2 ** shift;
      if (field.startsWith('R') && fields[field] === PC && !mayBePc) return undefined;
    }
    for (const { key } of this.slices) CODECS[key]?.unpack(bits[key], fields);
    // A Thumb branch with a condition of its own cannot take one from an IT block as well.
    if ('cond' in fields && (this.thumb ? it || fields.cond >= ALWAYS : fields.cond > ALWAYS)) return undefined;
    fields.cond ??= it ? it >> 4 : ALWAYS;
    for (const rule of this.#rules) {
      if (rule.equal) fields[rule.field] ??= rule.value(fields, it);
      if (!satisfiesRule(rule, fields, it)) return undefined;
    }
    return fields;
  }

  /** The word that unpacks to exactly these fields, if there is one. */
  pack(fields: Partial<Fields>, it: number): number | undefined {
    const bits: Partial<Fields> = {};
    for (const { key, field, shift, width } of this.slices) {
      bits[key] = CODECS[key]?.pack(fields) ?? ((fields[field] ?? 0) >> shift) & (2 ** width - 1);
    }
    const word = this.pattern.pack(bits);
    const kept = word === undefined ? undefined : this.unpack(word, it);
    const survives = (field: string): boolean => (fields[field] ?? 0) === (kept?.[field] ?? 0);
    return kept && Object.keys({ ...fields, ...kept }).every(survives) ? word : undefined;
  }
}
