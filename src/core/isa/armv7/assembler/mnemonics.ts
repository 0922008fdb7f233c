// Takes a mnemonic apart: name, `s`, condition, width and data types.
import { ALWAYS, CONDITION_CODES } from '../../fixed-width/conditions.ts';
import type { InstructionDefinition, SyntaxForm } from '../definition.ts';
import { EXTRA_SPELLINGS, SYNONYMS } from './older-spellings.ts';
import { INSTRUCTIONS } from './table.ts';

export interface Form {
  definition: InstructionDefinition;
  spelling: SyntaxForm;
  /** The text that stands for the spelling's `suffix` operand. */
  suffix: string;
}

export interface Mnemonic {
  forms: Form[];
  cond: number;
  /** The length that `.n` or `.w` asks for. */
  length: number | undefined;
}

const IT_PATTERNS = ['', 't', 'e', 'tt', 'te', 'et', 'ee', 'ttt', 'tte', 'tet', 'tee', 'ett', 'ete', 'eet', 'eee'];

const SPELLINGS = [
  ...INSTRUCTIONS.flatMap((definition) => definition.spellings.map((spelling) => ({ definition, spelling }))),
  ...EXTRA_SPELLINGS,
];

/** By mnemonic, without condition or data types. */
export const FORMS = Map.groupBy(
  SPELLINGS.flatMap(({ definition, spelling }) => {
    const suffixes = spelling.suffix === 'S' ? ['', 's'] : spelling.suffix ? IT_PATTERNS : [''];
    return suffixes.map((suffix): Form => ({ definition, spelling, suffix }));
  }),
  ({ spelling, suffix }) => spelling.name + suffix,
);

interface Named {
  forms: Form[];
  /** The data types that an older name implies. */
  types: string;
}

function findForms(written: string): Named | undefined {
  const [name, types = ''] = (SYNONYMS.get(written) ?? written).split(/(\..*)/);
  const forms = FORMS.get(name);
  return forms && { forms, types };
}

/** The condition comes last, or, in the older syntax, before the `s`, the size or the direction. */
function splitCondition(head: string): (Named & { cond: number }) | undefined {
  const plain = findForms(head);
  if (plain) return { ...plain, cond: ALWAYS };
  for (let at = head.length - 2; at > 0; at--) {
    const before = head.slice(0, at);
    const cond = CONDITION_CODES.get(head.slice(at, at + 2));
    const after = head.slice(at + 2);
    const named = findForms(before + after);
    const mayFollow =
      !after || (after === 's' ? named?.forms[0].suffix === 's' : /^(ldr|str|ldm|stm|swp)$/.test(before));
    if (named && mayFollow && cond !== undefined && cond <= ALWAYS) return { ...named, cond };
  }
  return undefined;
}

/** A data type may say more than the instruction needs: `.s32` will do for `.i32`, that for `.32`, that for none. */
function listTypeChoices(types: string): string[] {
  return [...new Set([types, types.replace(/[su]/g, 'i'), types.replace(/[a-z]/g, ''), ''])];
}

/** `forms` is empty if the name is known but the data types do not go with it. */
export function parseMnemonic(word: string): (Mnemonic & { all: Form[] }) | undefined {
  const [, head, width, types] = /^(\w+)(?:\.([nw]))?((?:\.[fipsu]?\d+)*)$/.exec(word) ?? [];
  const named = head ? splitCondition(head) : undefined;
  if (!named || (types && !head.startsWith('v'))) return undefined;
  const forms = listTypeChoices(types || named.types).flatMap((choice) =>
    named.forms.filter(({ spelling }) => spelling.types === choice),
  );
  return { forms, all: named.forms, cond: named.cond, length: width ? (width === 'n' ? 2 : 4) : undefined };
}
