// Spellings that stand for another statement, and so have no definition of their own.
import { integer, type Parsed } from './operands.ts';

export interface Statement {
  mnemonic: string;
  /** In Intel's order. */
  operands: Parsed[];
}

const PREDICATES = ['eq', 'lt', 'le', 'unord', 'neq', 'nlt', 'nle', 'ord'];

/** `cmpltsd` is `cmpsd` with the predicate as a last operand. */
export const COMPARISONS: ReadonlyMap<string, { mnemonic: string; predicate: number }> = new Map(
  ['ps', 'pd', 'ss', 'sd'].flatMap((type) =>
    PREDICATES.map((name, predicate) => [`cmp${name}${type}`, { mnemonic: `cmp${type}`, predicate }] as const),
  ),
);

/** Each is `fwait` followed by the instruction with an `n` in its name. */
export const WAITING = ['fstcw', 'fstsw', 'finit', 'fclex'];

export function expandMnemonic(mnemonic: string): string {
  return WAITING.includes(mnemonic) ? `fn${mnemonic.slice(1)}` : (COMPARISONS.get(mnemonic)?.mnemonic ?? mnemonic);
}

function immediate(value: number, column: number): Parsed {
  return { kind: 'immediate', quantity: integer(BigInt(value), column), column };
}

function isThree(operand: Parsed): boolean {
  return operand.kind !== 'register' && operand.quantity.kind === 'integer' && operand.quantity.value === 3n;
}

/** These may name a whole 64-bit register, and are encoded as if they named its low half. */
const USES_LOW_HALF = /^(?:p(?:extr|insr)[bw]|pmovmskb|movmskp[sd]|extractps)$/;

function lowHalf(operand: Parsed): Parsed {
  if (operand.kind !== 'register' || operand.register.bits !== 64) return operand;
  return { ...operand, register: { ...operand.register, bits: 32 } };
}

export function expand(written: string, operands: Parsed[], column: number): Statement {
  const mnemonic = expandMnemonic(written);
  const comparison = COMPARISONS.get(written);
  const count = operands.length;
  if (comparison) return { mnemonic, operands: [...operands, immediate(comparison.predicate, column)] };
  if (/^aa[dm]$/.test(mnemonic) && count === 0) return { mnemonic, operands: [immediate(10, column)] };
  if (/^f(add|mul|subr?|divr?)$/.test(mnemonic) && count === 0) return { mnemonic: `${mnemonic}p`, operands };
  if (mnemonic === 'int' && count === 1 && isThree(operands[0])) return { mnemonic: 'int3', operands: [] };
  const registers = operands.flatMap((operand) => (operand.kind === 'register' ? [operand.register] : []));
  if (mnemonic === 'movd' && registers.some(({ bits }) => bits === 64)) return { mnemonic: 'movq', operands };
  if (USES_LOW_HALF.test(mnemonic)) return { mnemonic, operands: operands.map(lowHalf) };
  if (/^xchgq?$/.test(mnemonic) && count === 2 && registers.filter(({ name }) => name === 'rax').length === 2) {
    return { mnemonic: 'nop', operands: [] };
  }
  return { mnemonic, operands };
}
