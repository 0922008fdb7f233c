import type { ConventionName } from '../../core/index.ts';
import { loadStrings, type Language } from '../../strings/index.ts';
import { createExcerpt, Explorer, type Comparison, type ShownProblem } from '../convention-explorer/explorer.ts';

type Messages = (typeof import('../../strings/en/type-encoding.ts'))['typeEncoding'];

export type DecoderLabels = Messages['labels'];

export interface Decoded {
  values: { title: string; declaration: string; tokens: { text: string; meaning: string }[] }[];
  source: string;
  hasUnconfirmedLayout: boolean;
  comparison: Comparison;
}

export const EXAMPLES = {
  plain: 'v16@0:8',
  setter: 'v24@0:8@16',
  rectangle: '{CGRect={CGPoint=dd}{CGSize=dd}}16@0:8',
  error: 'B32@0:8r*16^@24',
  block: 'v32@?0@8Q16^B24',
};

/** Describes a type encoding. */
export class Decoder {
  readonly explorer: Explorer;
  readonly messages: Messages;

  constructor(explorer: Explorer, messages: Messages) {
    this.explorer = explorer;
    this.messages = messages;
  }

  static async load(language: Language): Promise<Decoder> {
    const [explorer, { typeEncoding }] = await Promise.all([
      Explorer.load(language),
      loadStrings(language, 'type-encoding'),
    ]);
    return new Decoder(explorer, typeEncoding);
  }

  decode(text: string, conventions: readonly ConventionName[]): { decoded: Decoded } | { problem: ShownProblem } {
    const { explorer, messages } = this;
    const parsed = explorer.tools.parseTypeEncoding(text);
    if ('problem' in parsed) {
      const { column } = parsed.problem;
      const message = `${explorer.messages.at(1, column)}: ${messages.problem(parsed.problem)}`;
      return { problem: { message, excerpt: createExcerpt(text, column - 1, 1) } };
    }
    const values = parsed.encoding.values.map(({ role, declaration, tokens }) => ({
      title: messages.roles[role],
      declaration,
      tokens: tokens.map(({ text, meaning }) => ({ text, meaning: messages.meaning(meaning) })),
    }));
    const compared = explorer.compare(parsed.encoding.source, conventions);
    return 'problem' in compared ? compared : { decoded: { ...parsed.encoding, values, ...compared } };
  }
}
