// Turns a prototype as people paste it into C tokens. Every edit keeps the text's length, so positions stay true.
import type { ConventionName } from '../../abi/convention.ts';
import type { Target } from '../../abi/targets.ts';
import type { Diagnostics } from '../diagnostics.ts';
import { tokenize, type Token } from '../lexer.ts';
import { preprocess } from '../preprocessor/preprocessor.ts';
import { findBuiltinMacro, getBuiltinTypedefs } from './typedefs.ts';

/** `#include` lines, C++'s `extern "C"`, and the `[in, optional]` of Microsoft's documentation. */
const IGNORED_TEXT =
  /^[^\S\n]*#\s*(?:include|import)\b.*|\bextern\s*"C(?:\+\+)?"(?:\s*\{)?|(?<=[(,]\s*)\[(?:in|out)\b[a-z, ]*\]/gm;

function normalizeText(source: string): string {
  // NFKC turns the full-width punctuation of a Chinese keyboard into C's.
  const ascii = source.replace(/[\uff01-\uff5e]/g, (character) => character.normalize('NFKC')).replace('\ufeff', ' ');
  const text = ascii.replace(IGNORED_TEXT, (ignored) => ignored.replace(/./g, ' '));
  return /\bextern\s*"C(?:\+\+)?"\s*\{/.test(ascii) ? text.replace(/\}(?=[^};]*;?\s*$)/, ' ') : text;
}

export interface PrototypeTokens {
  /** As the text has them. */
  written: Token[];
  /** After preprocessing, and after the declarations of the built-in typedefs that the text mentions. */
  expanded: Token[];
  builtinTypedefs: ReadonlyMap<string, string>;
}

export function readPrototypeTokens(
  source: string,
  target: Target,
  convention: ConventionName,
  diagnostics: Diagnostics,
): PrototypeTokens {
  const text = normalizeText(source);
  const written = tokenize(text, '', diagnostics);
  const builtinTypedefs = getBuiltinTypedefs(target, convention);
  const lines = written.flatMap(({ text: name }, index) => {
    // glibc's headers write `pid_t` as `__pid_t`.
    const type = builtinTypedefs.get(name) ?? builtinTypedefs.get(name.replace(/^__(?=\w+_t$)/, ''));
    const macro = findBuiltinMacro(name, written.at(index + 1)?.text === '(', target);
    return type ? `typedef ${type} ${name};` : macro ? `#define ${macro}` : [];
  });
  const expanded = preprocess({ name: '', text }, { target, prelude: [...new Set(lines)].join('\n') }, diagnostics);
  return {
    written,
    builtinTypedefs,
    expanded: expanded.map((token) => (token.text === '…' ? { ...token, kind: 'punctuator', text: '...' } : token)),
  };
}
