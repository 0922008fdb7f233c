import type { Clause, Quantity, Term } from '../../core/index.ts';

/** Writes values as the rest of the figure does. */
export interface Notation {
  value(quantity: Quantity): string;
  address(value: number | bigint): string;
  label(address: number | bigint): string | undefined;
  describeAddress(value: number | bigint, isCode?: boolean): string | undefined;
}

const SIGNS = { '*': '×', '/': '÷', '-': '−', '%': 'mod', '&': 'and', '|': 'or', '^': 'xor' } as Record<string, string>;

/** The name of what lies at an address, marked as code. */
export function getNameAt(address: number | bigint, n: Notation): string | undefined {
  const name = n.describeAddress(address);
  return name && `\`${name.replace('&', '')}\``;
}

/** The name of what a value points at, if it could be a pointer. */
export function getPointee(term: Term, n: Notation): string | undefined {
  return term.bits >= 32 && !term.float ? getNameAt(term.value, n) : undefined;
}

/** Writes a term as arithmetic. `source` words the registers and memory in it. */
export function formatFormula(
  term: Term,
  n: Notation,
  source: (term: Extract<Term, { kind: 'register' | 'memory' }>) => string,
  nested = false,
): string {
  if (term.kind === 'register' || term.kind === 'memory') return source(term);
  if (term.kind !== 'operator') return n.value(term);
  const subtracts = term.operator === '+' && term.right.kind === 'number' && n.value(term.right).startsWith('-');
  const right = subtracts ? n.value(term.right).slice(1) : formatFormula(term.right, n, source, true);
  const text = `${formatFormula(term.left, n, source, true)} ${subtracts ? '−' : (SIGNS[term.operator] ?? term.operator)} ${right}`;
  return nested && term.operator !== '+' ? `(${text})` : text;
}

/** How the first value stands to the second under each reading. Undefined if they are equal. */
export function getOrdering(
  left: Quantity,
  right: Quantity,
): Record<'signed' | 'unsigned', 'smaller' | 'larger'> | undefined {
  const bits = Math.max(left.bits, right.bits);
  const [unsigned, signed] = [BigInt.asUintN, BigInt.asIntN].map((read) =>
    read(bits, left.value) < read(bits, right.value) ? 'smaller' : 'larger',
  );
  return left.value === right.value ? undefined : { signed, unsigned };
}

/** A store that works on what was already there: the old value, and the arithmetic with that as a plain number. */
export function updateInPlace({
  terms,
  address,
}: Extract<Clause, { kind: 'store' }>): Record<'before' | 'after', Term> | undefined {
  const first = terms.at(0);
  if (first?.kind !== 'operator' || first.left.kind !== 'memory' || first.left.address !== address) return undefined;
  return { before: first.left, after: { ...first, left: { ...first.left, kind: 'number' } } };
}
