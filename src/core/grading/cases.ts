// The language of an exercise's cases. See docs/exercises.md.

export type Literal =
  | { kind: 'number'; text: string }
  | { kind: 'string'; value: string }
  | { kind: 'label'; name: string }
  | { kind: 'array' | 'struct'; items: Literal[] };

export interface Expectation {
  /** `output`, `exit`, a parameter, a register, or with `bytes` a label. Absent for the result. */
  name?: string;
  bytes?: number | 'word';
  value: Literal;
}

export interface Case {
  /** The two sides as written. */
  inputText: string;
  expected: string;
  arguments: Literal[];
  registers: { name: string; value: Literal }[];
  interrupts: { line: string; label: string; arrival: number }[];
  expectations: Expectation[];
}

const ESCAPES: Record<string, string> = { n: '\n', t: '\t', '0': '\0' };

/** Splits at a separator that is outside every string and bracket. */
function split(text: string, separator: string): string[] {
  const parts = [''];
  let depth = 0;
  for (const [token] of text.matchAll(/"(?:[^"\\]|\\.)*"|->|./gs)) {
    if (token === '[' || token === '{') depth++;
    if (token === ']' || token === '}') depth--;
    if (token === separator && depth === 0) parts.push('');
    else parts[parts.length - 1] += token;
  }
  return parts.map((part) => part.trim());
}

function splitItems(text: string, separator = ','): string[] {
  return split(text, separator).filter((item) => item !== '');
}

function parseLiteral(text: string): Literal {
  if (/^".*"$/s.test(text))
    return {
      kind: 'string',
      value: text.slice(1, -1).replace(/\\(.)/g, (_, letter: string) => ESCAPES[letter] ?? letter),
    };
  if (/^(\[.*\]|\{.*\})$/s.test(text))
    return { kind: text[0] === '[' ? 'array' : 'struct', items: splitItems(text.slice(1, -1)).map(parseLiteral) };
  if (/^&[\w.$]+$/.test(text)) return { kind: 'label', name: text.slice(1) };
  if (!Number.isNaN(Number(text.replace(/^-/, '') || NaN))) return { kind: 'number', text };
  throw new Error(`\`${text}\` is no value`);
}

function parseExpectation(text: string): Expectation {
  const [, name, label, size, value] = /^(?:(\w+)|\[([\w.$]+)\](?::([1248]))?)\s*=\s*(.*)$/s.exec(text) ?? [];
  if (value === undefined) return { value: parseLiteral(text) };
  return label
    ? { name: label, bytes: size ? Number(size) : 'word', value: parseLiteral(value) }
    : { name, value: parseLiteral(value) };
}

function parseCase(text: string): Case {
  const [inputText, expected, ...extra] = split(text, '->');
  if (!expected || extra.length > 0) throw new Error(`the case \`${text}\` needs one \`->\`, with something after it`);
  const expectations = splitItems(expected).map(parseExpectation);
  const parsed: Case = { inputText, expected, arguments: [], registers: [], interrupts: [], expectations };
  for (const input of splitItems(inputText)) {
    const [, line, label, arrival = '1'] = /^(irq|fiq) at ([\w.$]+)(?:#(\d+))?$/.exec(input) ?? [];
    const [, name, value] = /^(\w+)\s*=\s*(.*)$/s.exec(input) ?? [];
    if (line) parsed.interrupts.push({ line, label, arrival: Number(arrival) });
    else if (name) parsed.registers.push({ name, value: parseLiteral(value) });
    else parsed.arguments.push(parseLiteral(input));
  }
  return parsed;
}

/** Cases are the book's own text, so an error in one throws, and fails the build. */
export function parseCases(text: string): Case[] {
  const cases = splitItems(text, ';').map(parseCase);
  if (cases.length === 0) throw new Error('there must be at least one case');
  return cases;
}
