// Clang, and GCC in a function that realigns its stack, count variables from sp or a frame pointer. Call-frame
// information describes only one of the two, and Windows has none, so this follows the prologue's instructions.
import type { Target } from '../../src/core/index.ts';
import type { Statement } from './statements.ts';

/** Where registers point, counted from sp just before the call. A register that is absent is not known. */
export type Bases = Map<string, number>;

/** The name under which `Bases` has a register, however the assembly or DWARF spells it. */
export function getBaseName(register: string): string {
  return register
    .toLowerCase()
    .replace(/^%?[rew]?([sb]p)$/, '$1')
    .replace(/^w(\d+)$/, 'x$1')
    .replace(/^fp$/, 'r11');
}

/** `to` becomes `from` plus `offset`. */
type Effect = [to: string, from: string, offset: number];

function getX86Effect({ head, operands }: Statement, bases: Bases, word: number): Effect | undefined {
  if (head === '.seh_stackalloc' && !bases.has('sp')) return ['sp', 'probed', -Number(operands)];
  if (head.startsWith('push')) return ['sp', 'sp', -word];
  const parts = operands.split(/,\s*/);
  const [to, from = ''] = operands.includes('%') ? parts.toReversed() : parts;
  if (!/^[sb]p$/.test(getBaseName(to))) return undefined;
  const amount = Number(from.replace('$', ''));
  if (head.startsWith('mov')) return [to, from, 0];
  if (head.startsWith('sub')) return [to, to, -amount];
  if (head.startsWith('add')) return [to, to, amount];
  if (head.startsWith('lea') && from.includes('sp')) return [to, 'sp', Number(/-?\d+/.exec(from) ?? 0)];
  // The caller aligned the stack to 16 bytes, so the effect of aligning it again is known.
  const sp = bases.get('sp') ?? NaN;
  return [to, to, head.startsWith('and') && amount >= -16 ? (sp & amount) - sp : NaN];
}

function getArmEffect({ head, operands }: Statement): Effect | undefined {
  if (/^v?push/.test(head)) return ['sp', 'sp', -operands.split(',').length * (operands.includes('{d') ? 8 : 4)];
  const indexed = /\[sp, #?(-\d+)\]!/.exec(operands);
  if (indexed) return ['sp', 'sp', Number(indexed[1])];
  const [to, ...sources] = operands.split(/,\s*/);
  if (!/^(sp|x29|x19|r6|r7|r11|fp)$/.test(to) || /^(st|cmp|cb|tb)/.test(head)) return undefined;
  if (head.startsWith('mov')) return [to, sources[0], 0];
  const [from, immediate = '', shift] = sources.length > 1 ? sources : [to, ...sources];
  const amount = Number(immediate.replace('#', '')) * (shift === 'lsl #12' ? 4096 : 1);
  return [to, from, head.startsWith('sub') ? -amount : head.startsWith('add') ? amount : NaN];
}

const TRANSFER = /^(j|call|ret|pop|[ct]bn?z|b(l?x?|r|lr|\.?(eq|ne|[gl][te]|h[is]|l[os]|mi|pl))(\.w)?$)/;

/** Follows a function's statements to the end of its prologue, or of the statements. */
export function findBasesAfterPrologue(body: readonly Statement[], target: Target, word: number): Bases {
  const isX86 = target.instructionSet === 'x86';
  const entry = isX86 ? -word : 0;
  const bases: Bases = new Map([['sp', entry]]);
  for (const statement of body) {
    const { kind, head, operands } = statement;
    // Windows probes a large frame by a call, and then subtracts a register.
    if (operands === '__chkstk') bases.set('probed', bases.get('sp') ?? NaN);
    else if (operands.includes('prologue_end') || (kind === 'instruction' && TRANSFER.test(head))) {
      // Optimised code may test for an early return before it makes its frame.
      if (bases.get('sp') !== entry) break;
    } else if (kind === 'instruction' || head === '.seh_stackalloc') {
      const effect = isX86 ? getX86Effect(statement, bases, word) : getArmEffect(statement);
      if (!effect) continue;
      const [to, from, offset] = effect;
      const value = (bases.get(getBaseName(from)) ?? NaN) + offset;
      if (Number.isNaN(value)) bases.delete(getBaseName(to));
      else bases.set(getBaseName(to), value);
    }
  }
  return bases;
}
