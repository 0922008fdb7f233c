import type { Decoded } from '../../machine/architecture.ts';
import type { IrBuilder } from '../../machine/ir-builder.ts';
import { ALWAYS, CONDITIONS, evaluateConditionCode } from '../fixed-width/conditions.ts';
import type { Fields } from '../fixed-width/pattern.ts';
import { printTemplate } from '../fixed-width/template.ts';
import { getItState, THUMB } from './context.ts';
import { Core } from './core.ts';
import { satisfiesRule, type Encoding } from './encoding.ts';
import { printField, type DecodeLocation, type Printers } from './printers.ts';
import type { InstructionDefinition, SyntaxForm } from './definition.ts';

export interface Match {
  definition: InstructionDefinition;
  encoding: Encoding;
  spelling: SyntaxForm;
  fields: Fields;
}

/** A Thumb instruction has a second halfword if its first starts with 11101, 11110 or 11111. */
export function getThumbLength(firstHalfword: number): number {
  return firstHalfword >= 0xe800 ? 4 : 2;
}

function countFixedBits({ pattern }: Encoding): number {
  return (pattern.mask >>> 0).toString(2).replaceAll('0', '').length;
}

/** Advances the IT state, and lowers `body` under the condition `cond`. */
export function lowerConditional(builder: IrBuilder, cond: number, body: (core: Core) => void): void {
  const core = new Core(builder);
  if (!core.thumb && builder.address & 2) return builder.raise({ kind: 'misaligned-pc' });
  if (core.context !== builder.context) builder.setContext(core.context);
  if (cond < ALWAYS) builder.onlyIf(evaluateConditionCode(cond, (flag) => core.read(flag)));
  body(core);
}

function lower({ definition, spelling, fields }: Match, builder: IrBuilder): void {
  // A breakpoint stops even where its IT block would skip it.
  lowerConditional(builder, spelling.name === 'bkpt' ? ALWAYS : fields.cond, (core) =>
    definition.semantics(core, fields),
  );
}

/** A 32-bit Thumb word has its first halfword on top. Returns `undefined` if `bytes` is too short. */
export function readWord(bytes: Uint8Array, thumb: boolean): { word: number; length: number } | undefined {
  const [first, second] = [0, 2].map((at) => bytes[at] | (bytes[at + 1] << 8));
  const length = thumb ? getThumbLength(first) : 4;
  if (bytes.length < length) return undefined;
  return { word: length === 2 ? first : thumb ? (first << 16) | second : (second << 16) | first, length };
}

/** Finds the definition for a word. Where patterns overlap, the one that fixes more bits wins. */
export class Decoder {
  readonly #entries: Pick<Match, 'definition' | 'encoding'>[];
  readonly #printers: Printers;

  constructor(definitions: readonly InstructionDefinition[], printers: Printers) {
    this.#printers = printers;
    this.#entries = definitions
      .flatMap((definition) =>
        definition.encodings.map((encoding) => ({ definition, encoding, rank: countFixedBits(encoding) })),
      )
      .sort((a, b) => b.rank - a.rank);
  }

  /** A 32-bit Thumb word has its first halfword on top. */
  match(word: number, location: DecodeLocation, it: number): Match | undefined {
    for (const { definition, encoding } of this.#entries) {
      if (encoding.thumb !== location.thumb || encoding.length !== location.length) continue;
      const fields = encoding.pattern.matches(word) && encoding.unpack(word, it);
      if (!fields) continue;
      const spelling = definition.spellings.find(
        ({ rules, operands }) =>
          rules.every((rule) => satisfiesRule(rule, fields)) &&
          operands.every((operand) => this.#print(operand, fields, location) !== undefined),
      );
      if (spelling) return { definition, encoding, spelling, fields };
    }
    return undefined;
  }

  matchBytes(bytes: Uint8Array, address: number, context: number): Match | undefined {
    const thumb = (context & THUMB) !== 0;
    const fetched = readWord(bytes, thumb);
    return (
      fetched && this.match(fetched.word, { address, thumb, length: fetched.length }, thumb ? getItState(context) : 0)
    );
  }

  decode(bytes: Uint8Array, address: number, context: number): Decoded | undefined {
    const match = this.matchBytes(bytes, address, context);
    if (!match) return undefined;
    return {
      length: match.encoding.length,
      name: match.spelling.name,
      text: () => this.#text(match, address),
      lower: (b) => lower(match, b),
    };
  }

  #print(operand: string, fields: Fields, location: DecodeLocation): string | undefined {
    const printer = this.#printers[operand];
    return printer ? printer(fields, location) : printField(operand, fields);
  }

  #text({ definition, encoding, spelling, fields }: Match, address: number): string {
    const { thumb, length } = encoding;
    const print = (operand: string): string => this.#print(operand, fields, { address, thumb, length }) ?? '';
    const { name, suffix, types, pieces } = spelling;
    const condition = fields.cond < ALWAYS ? CONDITIONS[fields.cond] : '';
    const width = thumb && definition.encodings.some((other) => other.length < length) ? '.w' : '';
    return `${name}${suffix ? print(suffix) : ''}${condition}${width}${types} ${printTemplate(pieces, print)}`.trim();
  }
}
