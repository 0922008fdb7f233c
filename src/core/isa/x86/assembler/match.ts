import { reject } from '../../../syntax/problem.ts';
import { SIZE_KEYWORDS, SUFFIXES } from '../format.ts';
import { DI } from '../registers.ts';
import { hasField, type InstructionDefinition, type WordBits } from '../definition.ts';
import { getWidth, type Slot } from '../slot.ts';
import type { Argument, MemoryArgument } from './operands.ts';
import { describeForm, type Form } from './spellings.ts';

/** A form with an argument for each slot; undefined for one that the text leaves out. */
export interface Match extends Form {
  operands: (Argument | undefined)[];
}

function fitsMemory(slot: Slot, operand: MemoryArgument, size: number): boolean {
  const { bits, base, index, segment, quantity } = operand;
  if (slot.memoryBits === undefined) return false;
  if (bits && slot.memoryBits !== 0 && bits !== getWidth(size, slot.memoryBits)) return false;
  if (slot.field === 'offset') return !base && !index;
  if (slot.field !== 'string') return true;
  const segmentFits = slot.number !== DI || !segment || segment === 'es';
  return base?.number === slot.number && !index && quantity.value === 0n && segmentFits;
}

function fits(slot: Slot, operand: Argument, size: number): boolean {
  switch (operand.kind) {
    case 'register': {
      const { bank, bits, number } = operand.register;
      const classFits = slot.register?.bank === bank && getWidth(size, slot.register.bits) === bits;
      return classFits && (slot.field !== 'fixed' || slot.number === number);
    }
    case 'immediate':
      return slot.field === 'immediate' || (slot.field === 'one' && operand.quantity.value === 1n);
    case 'target':
      return slot.field === 'relative';
    case 'memory':
      return fitsMemory(slot, operand, size);
  }
}

/** Pairs operands with slots in order, skipping optional slots where that helps. */
function assign(slots: readonly Slot[], operands: Argument[], size: number): Match['operands'] | undefined {
  if (slots.length === 0) return operands.length === 0 ? [] : undefined;
  const [slot, ...rest] = slots;
  const taken = operands.length > 0 && fits(slot, operands[0], size) && assign(rest, operands.slice(1), size);
  if (taken) return [operands[0], ...taken];
  const skipped = slot.optional ? assign(rest, operands, size) : undefined;
  return skipped && [undefined, ...skipped];
}

function arrangements(definition: InstructionDefinition, operands: Argument[]): Argument[][] {
  if (definition.commutes) return [operands, operands.toReversed()];
  // `imul eax, 3` is `imul eax, eax, 3`.
  const isShortProduct = definition.mnemonic === 'imul' && operands.length === 2 && operands[1].kind === 'immediate';
  return [isShortProduct ? [operands[0], ...operands] : operands];
}

/** In 64-bit mode the byte 90 does nothing, whereas `xchg eax, eax` must clear the top of rax. */
function isFalseNop({ definition, size, operands }: Match, wordBits: WordBits): boolean {
  const allAccumulators = operands.every((operand) => operand?.kind === 'register' && operand.register.number === 0);
  return wordBits === 64 && size === 32 && definition.opcode[0] === 0x90 && allAccumulators;
}

/** The width of the data that a match moves, which two readings of one statement must agree on. */
function dataWidth({ definition, size, operands }: Match): number {
  const slot = definition.slots.find(({ field }, index) => field === 'string' || operands[index]?.kind === 'memory');
  return slot ? getWidth(size, slot.memoryBits) : definition.wordSized ? size : 0;
}

function sizeChoice(match: Match, isIntel: boolean): string {
  const { definition, size } = match;
  if (isIntel) return `${SIZE_KEYWORDS[dataWidth(match)]} ptr`;
  return `${definition.att ?? definition.mnemonic}${SUFFIXES[size] ?? ''}`;
}

export interface Request {
  /** As it was written. */
  mnemonic: string;
  forms: readonly Form[];
  wordBits: WordBits;
  isIntel: boolean;
}

function rejectOperands({ mnemonic, forms, wordBits, isIntel }: Request, operands: Argument[]): never {
  const memories = operands.filter((operand) => operand.kind === 'memory');
  if (memories.length > 1 && !forms.some(({ definition }) => hasField(definition, 'string'))) {
    reject({ kind: 'two-memory-operands', mnemonic }, Math.max(...memories.map(({ column }) => column)));
  }
  const described = new Set(forms.map((form) => describeForm(form.definition, mnemonic, isIntel)));
  const column = operands.length > 0 ? Math.min(...operands.map((operand) => operand.column)) : undefined;
  // If the operands would do but for the widths of their registers, that is the thing to say.
  const fitsAtSomeWidth = (slot: Slot, operand: Argument): boolean =>
    operand.kind === 'register'
      ? slot.field !== 'fixed' && slot.register?.bank === operand.register.bank
      : fits(slot, operand.kind === 'memory' ? { ...operand, bits: undefined } : operand, 0);
  const onlySizesDiffer = forms.some(
    ({ definition }) =>
      definition.slots.length === operands.length &&
      definition.slots.every((slot, index) => fitsAtSomeWidth(slot, operands[index])),
  );
  if (onlySizesDiffer)
    reject(
      { kind: 'wrong-operand-size', mnemonic, stackBits: forms[0].definition.wordSized ? wordBits : undefined },
      column,
    );
  return reject({ kind: 'bad-operands', mnemonic, forms: [...described] }, column);
}

/** Every form that the operands fit, all of one size; never none. */
export function findMatches(request: Request, operands: Argument[]): Match[] {
  const { mnemonic, forms, wordBits, isIntel } = request;
  const matches = forms
    .flatMap((form) =>
      arrangements(form.definition, operands).flatMap((arranged) => {
        const assigned = assign(form.definition.slots, arranged, form.size);
        return assigned ? [{ ...form, operands: assigned }] : [];
      }),
    )
    .filter((match) => !isFalseNop(match, wordBits));
  if (matches.length === 0) rejectOperands(request, operands);
  if (new Set(matches.map(dataWidth)).size === 1) return matches;
  const usual = matches.filter(({ definition, size }) =>
    definition.wordSized ? size === wordBits : definition.name.startsWith('cvtsi') && size === 32,
  );
  if (usual.length > 0) return usual;
  return reject({
    kind: 'ambiguous-size',
    mnemonic,
    choices: [...new Set(matches.map((match) => sizeChoice(match, isIntel)))],
  });
}
