import { STRING } from './lexer.ts';
import { reject } from '../syntax/problem.ts';
import type { Statement } from './statements.ts';

interface Parameter {
  name: string;
  fallback: string;
  required: boolean;
  /** It takes all the remaining arguments. */
  variadic: boolean;
}

export interface Macro {
  name: string;
  parameters: Parameter[];
  body: readonly Statement[];
}

const PIECE = new RegExp(String.raw`${STRING}|\s+|[^]`, 'g');

/** An argument ends at a comma, or at spaces that stand between two operands, outside brackets and quotes. */
function locateArguments(text: string): { value: string; offset: number }[] {
  const values = [{ value: '', offset: 0 }];
  let depth = 0;
  for (const { 0: piece, index } of text.matchAll(PIECE)) {
    if ('([{'.includes(piece)) depth++;
    if (')]}'.includes(piece)) depth--;
    const blank = !piece.trim();
    const after = text.slice(index + piece.length, index + piece.length + 2);
    const separates = blank
      ? /[\w)\]"']/.test(text[index - 1] ?? '') && /^(?:[\w"'$#.\\([]|%\w)/.test(after)
      : piece === ',';
    if (separates && depth <= 0) values.push({ value: '', offset: index + piece.length });
    else values[values.length - 1].value += piece;
  }
  return text.trim() ? values.map(({ value, offset }) => ({ value: value.trim(), offset })) : [];
}

export function splitArguments(text: string): string[] {
  return locateArguments(text).map(({ value }) => value);
}

export function unquote(value: string): string {
  return value.replace(/^"(.*)"$/, '$1');
}

/** `header` is what follows `.macro`. */
export function defineMacro(header: string, body: readonly Statement[]): Macro {
  const [name = '', ...rest] = splitArguments(header);
  if (!/^[\p{L}_.][\p{L}\d_.$]*$/u.test(name)) reject({ kind: 'expected', required: 'name', found: name });
  const parameters = rest.map((text) => {
    const match =
      /^(\w+)(?::(req|vararg))?(?:\s*=\s*(.*))?$/i.exec(text) ??
      reject({ kind: 'expected', required: 'name', found: text });
    const qualifier = match[2]?.toLowerCase();
    return {
      name: match[1],
      fallback: unquote(match[3] ?? ''),
      required: qualifier === 'req',
      variadic: qualifier === 'vararg',
    };
  });
  return { name, parameters, body };
}

export function bindArguments({ name, parameters }: Macro, text: string): Map<string, string> {
  const values = new Map(parameters.map((parameter) => [parameter.name, parameter.fallback]));
  const refuse = (): never => reject({ kind: 'macro-arguments', name, parameters: [...values.keys()] });
  for (const [index, { value, offset }] of locateArguments(text).entries()) {
    const keyword = /^(\w+)\s*=(?!=)\s*(.*)/.exec(value);
    if (keyword && values.has(keyword[1])) values.set(keyword[1], unquote(keyword[2]));
    else if (index >= parameters.length) refuse();
    else if (parameters[index].variadic) {
      values.set(parameters[index].name, text.slice(offset).trim());
      break;
    } else if (value) values.set(parameters[index].name, unquote(value));
  }
  if (parameters.some((parameter) => parameter.required && !values.get(parameter.name))) refuse();
  return values;
}

/** Replaces `\name` and `\@`, and drops `\()`, which only ends a name. */
export function substitute(text: string, values: ReadonlyMap<string, string>): string {
  return text.replace(/\\(\w+|@|\(\))/g, (whole, name: string) => (name === '()' ? '' : (values.get(name) ?? whole)));
}
