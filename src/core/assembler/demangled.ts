// Compiler Explorer prints C++ names as `area(int, int)`. Putting them in quotes makes them ordinary symbols.
import { blankBlockComments } from '../abi/evidence.ts';

/** A line that is only a label, and one that no assembler would take. */
const DEFINITION = /^\s*((?:[\p{L}_]|\(anonymous)[^"]*?(?:[(<]|::| for )[^"]*?):\s*(?:(?:\/\/|[#@;]+\s).*)?$/u;
/** A mnemonic with one operand that is a signature, which may name a function that is not in the text. */
const REFERENCE =
  /^\s*(?:call[lq]?|j[a-z]+|bl?x?|b\.?[a-z]{2})\s+((?:[\p{L}_]|\(anonymous)[^"%@;]*\)(?: const| \[[a-z ]+\])?)(?:@PLT)?\s*(?:(?:\/\/|[#@;]+\s).*)?$/u;
const COMMON = /^\s*\.(?:l?comm\s+|zerofill\s+\w+,\w+,)([^"]+?),\s*\d+(?:,\s*\d+)?\s*(?:[#;]+\s.*)?$/;
/** One kind of constructor or destructor that is set to another, and the C++ library's own tables. */
const ALIAS = /^\s*\.(?:thumb_)?set\s+([^"]+? \[[a-z ]+\])\s*,/;
const TABLE = /^\s*\.(?:quad|long|x?word)\s+((?:vtable|typeinfo) for [^"+]+?)(?:\+\d+)?\s*$/;
const NOT_A_SIGNATURE = /\((?:plt|got)\)$|#(?!\d+\})|\/\/|[@;]|^[\p{L}\d_.$]+\s*:(?!:)/iu;
const MAX_NAME_CHARS = 2000;

export function quoteDemangledNames(lines: readonly string[]): readonly string[] {
  const names = new Set<string>();
  for (const line of blankBlockComments(lines)) {
    if (line.length > MAX_NAME_CHARS || !/[(<]|::| for /.test(line)) continue;
    const name = [DEFINITION, COMMON, ALIAS, TABLE, REFERENCE]
      .map((pattern) => pattern.exec(line)?.[1])
      .find(Boolean)
      ?.replace(/\(PLT\)$/, '');
    if (name && /[(<]|::| for /.test(name) && !NOT_A_SIGNATURE.test(name)) names.add(name);
  }
  if (names.size === 0) return lines;

  // The first characters and the lengths of the names bound the search.
  const starts = new Set([...names].map((name) => name.slice(0, 3)));
  const lengths = [...new Set([...names].map((name) => name.length))].sort((a, b) => b - a);
  return lines.map((line) => {
    if (line.length > MAX_NAME_CHARS) return line;
    let result = '';
    let copied = 0;
    for (const { index } of line.split('"', 1)[0].matchAll(/(?<![\p{L}\d_.])[\p{L}_(]/gu)) {
      if (index < copied || !starts.has(line.slice(index, index + 3))) continue;
      const fits = (length: number): boolean =>
        index + length <= line.length &&
        !/\w/.test(line[index + length] ?? '') &&
        names.has(line.slice(index, index + length));
      const length = lengths.find(fits);
      if (!length) continue;
      result += `${line.slice(copied, index)}"${line.slice(index, index + length)}"`;
      copied = index + length;
    }
    return result + line.slice(copied);
  });
}
