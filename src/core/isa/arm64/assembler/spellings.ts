// From a mnemonic as typed to the forms that it may be.
import type { Fields } from '../../fixed-width/pattern.ts';
import { printTemplate } from '../../fixed-width/template.ts';
import { printOperand } from '../operand.ts';
import type { Form, InstructionDefinition } from '../definition.ts';
import { INSTRUCTIONS } from '../table.ts';

export interface MnemonicForm {
  definition: InstructionDefinition;
  form: Form;
  /** What is known before any operand is read. */
  known: Fields;
}

/** Every way to fill in those of the named fields that the definition has and `known` lacks, lowest values first. */
export function* listCompletions(
  definition: InstructionDefinition,
  known: Fields,
  names: readonly string[],
): Generator<Fields> {
  const { widths } = definition.pattern;
  const open = names.filter((name) => !(name in known) && name in widths).reverse();
  const count = 2 ** open.reduce((bits, name) => bits + widths[name], 0);
  for (let index = 0; index < count; index++) {
    const fields = { ...known };
    let rest = index;
    for (const name of open) {
      fields[name] = rest % 2 ** widths[name];
      rest >>= widths[name];
    }
    yield fields;
  }
}

function* listForms(definition: InstructionDefinition, form: Form): Generator<[string, MnemonicForm]> {
  const fixed = form.implies.filter((entry): entry is [string, number] => typeof entry[1] === 'number');
  const inMnemonic = definition.operandsIn(form.mnemonic).flatMap(({ fields }) => fields);
  for (const known of listCompletions(definition, { ...definition.given, ...Object.fromEntries(fixed) }, inMnemonic)) {
    const mnemonic = printTemplate(form.mnemonic, (name) => printOperand(definition.operands[name], known) ?? '');
    const synonym = 'cond' in known ? mnemonic.replace(/hs$/, 'cs').replace(/lo$/, 'cc') : mnemonic;
    for (const name of new Set([mnemonic, synonym])) yield [name, { definition, form, known }];
  }
}

function indexForms(): Map<string, MnemonicForm[]> {
  const all = INSTRUCTIONS.flatMap((definition) =>
    definition.forms.flatMap((form) => [...listForms(definition, form)]),
  );
  const index = new Map<string, MnemonicForm[]>();
  for (const [mnemonic, spelling] of all.sort(([, a], [, b]) => +a.form.lastResort - +b.form.lastResort)) {
    index.set(mnemonic, [...(index.get(mnemonic) ?? []), spelling]);
  }
  return index;
}

/** Each list is in the order to try it. */
export const SPELLINGS: ReadonlyMap<string, readonly MnemonicForm[]> = indexForms();

const PLAIN_NAMES: [RegExp, string][] = [
  [/<(label\d+|page)>/g, 'label'],
  [/<!cond>/g, 'cond'],
  [/<(offset\d*|imm\d+|bitmask|~?wide)>/g, 'imm'],
  [/<(left|immr|lsb)>(?=, #<(inserted|extracted)>)/g, 'lsb'],
  [/<(inserted|extracted)>/g, 'width'],
  [/<widen>/g, 'extend'],
  [/<list([^>]*)>/g, '{ Vt$1, ... }'],
  [/[<>]/g, ''],
];

/** A form as a manual would write it. */
export function describe({ text, mnemonic }: Form): string {
  const [head] = text.split(' ');
  const name = printTemplate(mnemonic, (part) => (part === 'cond' ? part : part === 'key' ? '{a|b}' : `{${part}}`));
  return name + PLAIN_NAMES.reduce((rest, [from, to]) => rest.replace(from, to), text.slice(head.length));
}
