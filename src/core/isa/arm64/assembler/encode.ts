// Fits a statement's numbers into fields, once their values are known.
import type { A64RelocationType } from '../../../program/object-file.ts';
import { reject, AssemblyError } from '../../../syntax/problem.ts';
import type { Expression, ReaderOptions, Resolved, Site } from '../../../syntax/syntax.ts';
import type { Fields } from '../../fixed-width/pattern.ts';
import { findTypeByOpcode } from '../../relocation.ts';
import { getOrigin, type DerivedOperand, type NumberOperand, type ScaledOperand } from '../operand.ts';
import { registers } from '../registers.ts';
import { A64_RELOCATIONS } from '../relocations.ts';
import { findRegisterName, type Form, type InstructionDefinition } from '../definition.ts';
import type { Candidate, WrittenNumber } from './operand-reader.ts';
import { listCompletions } from './spellings.ts';

function fitScaled(
  definition: InstructionDefinition,
  operand: ScaledOperand,
  f: Fields,
  value: bigint,
  column: number,
): void {
  const [field] = operand.fields;
  const count = 2 ** definition.pattern.widths[field];
  const scale = operand.scale(f);
  const lowest = operand.signedBits ? -count / 2 : 0;
  const [minimum, maximum] = [lowest * scale, (lowest + count - 1) * scale].sort((a, b) => a - b);
  const multipleOf = Math.abs(scale);
  if (value >= minimum && value <= maximum && Number(value) % scale === 0) {
    f[field] = (Number(value) / scale) & (count - 1);
  } else if (operand.base) {
    reject({ kind: 'target-out-of-reach', distance: Number(value), minimum, maximum, multipleOf }, column);
  } else {
    reject({ kind: 'out-of-range', value, minimum: BigInt(minimum), maximum: BigInt(maximum), multipleOf }, column);
  }
}

/** The few encodings that could give a constant, where trying them all would be slow. */
function* listLikelyFields(scheme: 'bitmask' | 'move-wide', f: Fields, value: bigint): Generator<Fields> {
  for (const bits of [value, ~value]) {
    if (scheme === 'move-wide') {
      for (let hw = 0; hw < 4; hw++) yield { ...f, hw, imm16: Number((bits >> BigInt(16 * hw)) & 0xffffn) };
      continue;
    }
    for (let size = 2; size <= 64; size *= 2) {
      const ones = BigInt.asUintN(size, bits).toString(2).replaceAll('0', '').length;
      const imms = ((-2 * size) | (ones - 1)) & 63;
      for (let immr = 0; immr < size; immr++) yield { ...f, N: size >> 6, immr, imms };
    }
  }
}

function fitDerived(
  definition: InstructionDefinition,
  operand: DerivedOperand,
  f: Fields,
  value: bigint,
  column: number,
): void {
  const { scheme } = operand;
  const bits = operand.wraps?.(f) ?? 64;
  const fitsWidth = value >> BigInt(bits) === 0n || value >> BigInt(bits) === -1n;
  const trials =
    scheme === 'bitmask' || scheme === 'move-wide'
      ? listLikelyFields(scheme, f, value)
      : listCompletions(definition, f, operand.fields);
  const possible: bigint[] = [];
  for (const trial of trials) {
    const result = operand.value(trial);
    if (result === undefined) continue;
    if (fitsWidth && BigInt.asUintN(bits, BigInt(result) - value) === 0n) return void Object.assign(f, trial);
    possible.push(BigInt(result));
  }
  if (scheme) {
    const text = `${value < 0n ? '-' : ''}0x${(value < 0n ? -value : value).toString(16)}`;
    reject({ kind: 'unencodable-constant', value: text, scheme }, column);
  }
  const [minimum = 0n, second = minimum + 1n] = possible.sort((a, b) => Number(a - b));
  const maximum = possible.at(-1) ?? 0n;
  reject({ kind: 'out-of-range', value, minimum, maximum, multipleOf: Number(second - minimum) }, column);
}

/** How far a label is from where its operand counts. */
function computeDistance(
  operand: ScaledOperand,
  written: WrittenNumber,
  { value, absolute }: Resolved,
  from: bigint,
  pasted: boolean,
): bigint {
  const isPage = operand.base === 'page';
  // Assemblers take a bare number for a distance. So do disassemblers after a #, and lldb counts pages in decimal.
  if (absolute && (!pasted || written.start === '#')) return BigInt.asIntN(64, value);
  if (absolute && isPage && !written.start.startsWith('0x')) return value * 4096n;
  return BigInt.asIntN(64, (isPage ? value & ~0xfffn : value) - from);
}

/** The names of two registers that must differ and do not. */
export function findConflict(definition: InstructionDefinition, form: Form, f: Fields): string[] | undefined {
  return definition.options.distinct
    ?.map((pair) => pair.map((field) => findRegisterName(form, field)?.view(f) ?? ''))
    .find((names) => {
      const [first, second] = names.map((name) => registers.find(name)?.whole ?? 'zero');
      return first === second;
    });
}

/** Mach-O has no relocation for these fields, so their labels must be in the instruction's own section. */
const ELF_ONLY: Partial<Record<A64RelocationType, 'address' | 'branch'>> = {
  'a64-adr': 'address',
  'a64-literal19': 'address',
  'a64-branch19': 'branch',
  'a64-branch14': 'branch',
};

function hasModifier(expression: Expression): boolean {
  if (expression.kind === 'binary') return hasModifier(expression.left) || hasModifier(expression.right);
  return expression.kind === 'modified';
}

function relocate(word: number, reference: Resolved, column: number, { target }: ReaderOptions): void {
  const type = findTypeByOpcode(A64_RELOCATIONS, word);
  const operand = type && target.system === 'apple' ? ELF_ONLY[type] : undefined;
  if (operand) reject({ kind: 'no-mach-o-relocation', operand }, column);
  reference.relocate?.({ type });
}

function encodeCandidate({ definition, form, fields, numbers }: Candidate, site: Site, options: ReaderOptions): number {
  const f = { ...fields };
  /** The operand that is left to the linker. */
  let pending: { reference: Resolved; column: number } | undefined;

  function getValue(operand: NumberOperand, written: WrittenNumber): bigint {
    const { expression, constant, column } = written;
    if (operand.kind === 'scaled' && operand.base) {
      const from = BigInt(getOrigin(operand, site.address));
      if (operand.pooled) return BigInt(site.literal(expression, 1 << f.scale)) - from;
      const reference = site.resolve(expression);
      if (reference.relocate && (!reference.isInSection || operand.base === 'page')) pending = { reference, column };
      return computeDistance(operand, written, reference, from, options.pasted);
    }
    if (constant !== undefined) return BigInt.asIntN(64, constant);
    const reference = site.resolve(expression);
    if (!reference.relocate) return BigInt.asIntN(64, reference.value);
    // A linker fills such a field with the part of an address that a modifier selects, and nothing else.
    if (!hasModifier(expression)) reject({ kind: 'address-as-constant' }, column);
    pending = { reference, column };
    return 0n;
  }

  for (const written of numbers) {
    const { name, expression, column } = written;
    const operand = definition.operands[name] as NumberOperand;
    // `movk x0, #:abs_g1:name` implies its shift.
    const group = expression.kind === 'modified' && /_g(\d)/.exec(expression.modifier);
    if (group) f.hw = Number(group[1]);
    const value = getValue(operand, written);
    if (operand.kind === 'scaled') fitScaled(definition, operand, f, value, column);
    else fitDerived(definition, operand, f, value, column);
  }
  for (const [field, other] of form.implies) if (typeof other === 'string') f[field] = f[other];
  const conflict = findConflict(definition, form, f);
  if (conflict) reject({ kind: 'register-conflict', first: conflict[0], second: conflict[1] });
  const word = definition.pattern.pack(f) ?? 0;
  if (pending) relocate(word, pending.reference, pending.column, options);
  return word;
}

export function encodeWord(word: number): Uint8Array {
  return Uint8Array.of(word, word >> 8, word >> 16, word >> 24);
}

/** Uses the first candidate whose numbers fit. If none does, the first says what would have. */
export function encode(candidates: readonly Candidate[], site: Site, options: ReaderOptions): Uint8Array {
  for (const candidate of candidates) {
    try {
      return encodeWord(encodeCandidate(candidate, site, options));
    } catch (rejection) {
      if (!(rejection instanceof AssemblyError)) throw rejection;
    }
  }
  return encodeWord(encodeCandidate(candidates[0], site, options));
}
