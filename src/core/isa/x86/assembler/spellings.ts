import { orderOperands, SUFFIXES } from '../format.ts';
import { hasField, type InstructionDefinition, type WordBits } from '../definition.ts';

/** A definition at one operand size. */
export interface Form {
  definition: InstructionDefinition;
  size: number;
}

export type MnemonicAliases = ReadonlyMap<string, readonly Form[]>;

/** Intel syntax puts a size in the mnemonic only where no operand need show it: `stosd`, `pushfq`. */
function intelSuffix({ definition, size }: Form): string | undefined {
  if (!hasField(definition, 'string') && !definition.wordSized) return undefined;
  return size === 32 ? 'd' : SUFFIXES[size];
}

/** Every mnemonic of a dialect, with the forms that it may mean. */
export function listSpellings(
  definitions: readonly InstructionDefinition[],
  wordBits: WordBits,
  isIntel: boolean,
): MnemonicAliases {
  const spellings = new Map<string, Form[]>();
  const intelMnemonics = new Set(definitions.map((definition) => definition.mnemonic));
  for (const definition of definitions) {
    const { mnemonic, att = mnemonic, aliases = [] } = definition;
    // Assemblers take the other dialect's names too, except where the two swap names, as with fsub and fsubr.
    const swapped = att !== mnemonic && intelMnemonics.has(att);
    const names = isIntel ? [mnemonic] : swapped ? [att] : [att, mnemonic];
    if (isIntel && definition.slots.length === 0) names.push(att);
    for (const size of definition.sizes[wordBits]) {
      const form = { definition, size };
      const takesSuffix = size > 0 && (definition.slots.length > 0 || definition.wordSized);
      const suffix = isIntel ? intelSuffix(form) : takesSuffix ? SUFFIXES[size] : undefined;
      const stems = [...names, ...aliases];
      for (const name of new Set([...stems, ...stems.map((stem) => stem + (suffix ?? ''))])) {
        spellings.set(name, [...(spellings.get(name) ?? []), form]);
      }
    }
  }
  return spellings;
}

/** A definition as a manual would write it, in the operand order of a dialect. */
export function describeForm(definition: InstructionDefinition, mnemonic: string, isIntel: boolean): string {
  const operands = definition.slots.map(({ text }) => (text === 'simm8' ? 'imm8' : text));
  return `${mnemonic} ${orderOperands(operands, definition.mnemonic, isIntel).join(', ')}`.trimEnd();
}
