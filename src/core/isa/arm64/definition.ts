import { Pattern, type Fields } from '../fixed-width/pattern.ts';
import { parseTemplate, type Piece } from '../fixed-width/template.ts';
import type { Semantics } from './execution.ts';
import { printOperand, type Operand, type Operands, type RegisterOperand } from './operand.ts';

type Test = (f: Fields) => unknown;

/**
 * One way to write a definition: `cmp <Rn>, <Rm> | Rd=31`. After the bar come the fields that it implies. Without a mnemonic
 * it takes the definition's name. The first form that covers an encoding is the one printed, so aliases come first; a test
 * beside the text narrows when it is printed. A form marked `~` is never printed, and assembled as a last resort.
 */
export type FormText = string | readonly [text: string, printedIf: Test];

export interface Form {
  text: string;
  mnemonic: Piece[];
  pieces: Piece[];
  operands: Operand[];
  /** Each field equals a number, or another field. */
  implies: [field: string, value: number | string][];
  lastResort: boolean;
  printedIf: Test | undefined;
}

export interface RowOptions {
  /** Values that operands and the semantics may read as if they were fields. */
  given?: Fields;
  /** False for encodings that the manual reserves. */
  valid?: Test;
  /** Pairs of register fields that must differ, or the result is unpredictable. */
  distinct?: readonly (readonly [string, string])[];
}

/** An instruction's encoding, syntax and semantics. In the encoding, `size=10` is fixed bits that have a name. */
export class InstructionDefinition {
  readonly name: string;
  readonly encoding: string;
  readonly pattern: Pattern;
  readonly semantics: Semantics;
  readonly operands: Operands;
  readonly options: RowOptions;
  readonly given: Fields;
  readonly #texts: readonly FormText[];
  #forms: Form[] | undefined;

  constructor(
    operands: Operands,
    name: string,
    encoding: string,
    forms: string | readonly FormText[],
    semantics: Semantics,
    options: RowOptions = {},
  ) {
    this.name = name;
    this.given = { ...options.given };
    this.encoding = encoding.replace(/(\w+)=([01]+)/g, (_, field: string, digits: string) => {
      this.given[field] = parseInt(digits, 2);
      return digits;
    });
    this.pattern = new Pattern(this.encoding);
    this.semantics = semantics;
    this.operands = operands;
    this.options = options;
    this.#texts = typeof forms === 'string' ? [forms] : forms;
  }

  /** Parsed on first use, since a program meets few definitions. */
  get forms(): readonly Form[] {
    return (this.#forms ??= this.#texts.map((text) => this.#parse(text)));
  }

  fieldsOf(word: number): Fields {
    return { ...this.given, ...this.pattern.unpack(word) };
  }

  /** The forms that may be printed for these fields, best first. There are none for a reserved encoding. */
  formsFor(f: Fields): Form[] {
    if (this.options.valid && !this.options.valid(f)) return [];
    return this.forms.filter(
      ({ lastResort, implies, printedIf, operands }) =>
        !lastResort &&
        implies.every(([field, value]) => f[field] === (typeof value === 'string' ? f[value] : value)) &&
        (!printedIf || printedIf(f)) &&
        operands.every((operand) => printOperand(operand, f) !== undefined),
    );
  }

  operandsIn(pieces: readonly Piece[]): Operand[] {
    return pieces.flatMap((piece) => {
      if (piece.kind === 'optional') return this.operandsIn(piece.pieces);
      return piece.kind === 'operand' ? this.operands[piece.name] : [];
    });
  }

  #parse(source: FormText): Form {
    const [marked, printedIf] = typeof source === 'string' ? [source] : source;
    const [written, implied = ''] = marked.replace(/^~/, '').split(/ ?\| /);
    const text = /^[a-z]/.test(written) ? written : `${this.name} ${written}`.trim();
    const [head] = text.split(' ');
    const [mnemonic, pieces] = [head, text.slice(head.length)].map(parseTemplate);
    return {
      text,
      mnemonic,
      pieces,
      operands: this.operandsIn([...mnemonic, ...pieces]),
      implies: [...implied.matchAll(/(\w+)=(\w+)/g)].map(([, field, value]) => [field, isNaN(+value) ? value : +value]),
      lastResort: marked.startsWith('~'),
      printedIf,
    };
  }
}

type RowParameters =
  ConstructorParameters<typeof InstructionDefinition> extends [Operands, ...infer Rest] ? Rest : never;

/** Gives the function that declares definitions whose templates name these operands. */
export function createRowFactory(operands: Operands): (...definition: RowParameters) => InstructionDefinition {
  return (...definition) => new InstructionDefinition(operands, ...definition);
}

/** The first definition that covers an instruction, with its fields and the forms that may be printed for them. */
export function findDefinition(
  definitions: readonly InstructionDefinition[],
  bytes: Uint8Array,
): { definition: InstructionDefinition; f: Fields; forms: Form[] } | undefined {
  if (bytes.length < 4) return undefined;
  const word = new DataView(bytes.buffer, bytes.byteOffset).getInt32(0, true);
  for (const definition of definitions) {
    if (!definition.pattern.matches(word)) continue;
    const f = definition.fieldsOf(word);
    const forms = definition.formsFor(f);
    if (forms.length > 0) return { definition, f, forms };
  }
  return undefined;
}

export function findRegisterName(form: Form, field: string): RegisterOperand | undefined {
  return form.operands.find((operand): operand is RegisterOperand => 'field' in operand && operand.field === field);
}

/** A number as the digits of an encoding. */
export function formatBinary(value: number, width: number): string {
  return value.toString(2).padStart(width, '0');
}
