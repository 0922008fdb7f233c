// To the assembler, a line that starts with `#` is a comment. The C preprocessor does not run here, so a line that is
// meant for it is refused: to skip it would assemble both branches of an `#if`. Prose such as `# if x is zero` stays a comment.
import type { Diagnostic } from '../syntax/problem.ts';
import { splitLabels, type Statement } from './statements.ts';

const HASH_LINE = /^#(\s*)([a-z]+)\b\s*(.*)/;
const CONDITION_CHARACTERS = /^[\w\s()!<>=&|+*/%~^?:,'.\\-]+$/;
/** Two operands with no operator between them, or an assignment. */
const NOT_AN_EXPRESSION = /[\w)]\s+\w|(?<![=!<>])=(?!=)|[:.,]$/;
/** In a comment, `N` or `EAX` is a variable or a register. */
const SHORT_NAME = /^(?:[A-Z]\d*|[ER]?(?:[A-D][XLH]|[SD]I|[SB]P)|LR|PC)$/;

interface Context {
  /** The file's name ends in `.S`, for which a compiler driver runs the preprocessor. */
  isPreprocessed: boolean;
  hasEndif: boolean;
  isUndefinedName: (name: string) => boolean;
}

/** `DEBUG` or `__x86_64__`, as opposed to the variables and registers of pseudocode. */
function isMacroStyle(name: string): boolean {
  return name.startsWith('__') || !/[a-z]/.test(name);
}

function isConditionDirective(condition: string, isSpaced: boolean, { isPreprocessed, hasEndif }: Context): boolean {
  if (!hasEndif) return /\bdefined\s*\(/.test(condition);
  if (isPreprocessed || /\bdefined\s*\(|\b__has_/.test(condition)) return true;
  const expression = condition.replace(/\bdefined\s+(\w+)/g, '0');
  if (!CONDITION_CHARACTERS.test(expression) || NOT_AN_EXPRESSION.test(expression)) return false;
  return (
    !isSpaced || (expression.match(/\b[a-z_]\w*/gi) ?? []).every((name) => isMacroStyle(name) && !SHORT_NAME.test(name))
  );
}

function isDefineDirective(operands: string, isSpaced: boolean, context: Context): boolean {
  const [, name, parenthesis, body] = /^([a-z_]\w*)(\(?)\s*(.*)/i.exec(operands) ?? [];
  if (!name) return false;
  if (isMacroStyle(name) && !isSpaced) return true;
  // `# define the message` is prose; `#define count r4` and `#define main _main` are not.
  const isProse = !parenthesis && !isMacroStyle(name) && /^[a-z]+(?:\s+[a-z]+\b|$)/i.test(body);
  if (isSpaced && !context.isPreprocessed) return !isProse && context.isUndefinedName(name);
  return !isProse || context.isUndefinedName(name);
}

function isDirective(text: string, context: Context): boolean {
  const [, space, keyword, rest = ''] = HASH_LINE.exec(text) ?? [];
  const operands = rest.replace(/\/[/*].*/, '').trim();
  switch (keyword) {
    case 'include':
      return /^(?:<[^\s>]+>|"[^"]+")$/.test(operands);
    case 'ifdef':
    case 'ifndef':
      return /^\w+$/.test(operands) || context.hasEndif;
    case 'if':
    case 'elif':
      return isConditionDirective(operands, space !== '', context);
    case 'define':
      return isDefineDirective(operands, space !== '', context);
    default:
      return false;
  }
}

function findUndefinedNames(statements: readonly Statement[]): Set<string> {
  const [used, defined] = [new Set<string>(), new Set<string>()];
  for (const { labels, rest } of statements.map(splitLabels)) {
    for (const { text } of labels) defined.add(text);
    const assigned = /^\.(?:equ|set)\s+(\w+)|^(\w+)\s*=/i.exec(rest.text);
    if (assigned) defined.add(assigned[1] ?? assigned[2]);
    for (const name of rest.text.replace(/".*"/, '').match(/\b[a-z_]\w*/gi) ?? []) used.add(name);
  }
  return used.difference(defined);
}

/** `hashLines` are the lines that start with `#`, and `statements` all the others. */
export function findPreprocessorLines(
  hashLines: readonly Statement[],
  statements: readonly Statement[],
  fileName: string,
): Diagnostic[] {
  let undefinedNames: Set<string> | undefined;
  const context: Context = {
    isPreprocessed: fileName.endsWith('.S'),
    hasEndif: hashLines.some(({ text }) => /^#\s*endif\b/.test(text)),
    isUndefinedName: (name) => (undefinedNames ??= findUndefinedNames(statements)).has(name),
  };
  return hashLines
    .filter(({ text }) => isDirective(text, context))
    .map(({ text, line, column }) => ({
      problem: { kind: 'unsupported', feature: 'preprocessor', name: `#${HASH_LINE.exec(text)?.[2]}` },
      line,
      column,
    }));
}
