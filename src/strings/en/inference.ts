import type { Assumption, InferenceReport } from '../../core/index.ts';

const ASSUMPTIONS: Record<Assumption, string> = {
  'semicolon-comments': 'Semicolons were read as the start of comments.',
  'restored-sections': 'The text has no sections, so its data was moved out of the code.',
  'writable-variables': 'The text has no sections, so its code and variables are writable.',
};

/** Empty if nothing was inferred. */
export function describeInference({ target, instructionSet, entry, assumptions }: InferenceReport): string {
  const settings = [
    target && `target \`${target}\``,
    instructionSet && `instruction set \`.${instructionSet}\``,
    entry && `entry \`${entry}\``,
  ].filter(Boolean);
  const sentences = assumptions.map((assumption) => ASSUMPTIONS[assumption]);
  return (settings.length > 0 ? [`Inferred ${settings.join(', ')}.`, ...sentences] : sentences).join(' ');
}
