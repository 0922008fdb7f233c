import type { Problem } from '../../core/index.ts';

export type Of<Kind extends Problem['kind']> = Extract<Problem, { kind: Kind }>;
export type Messages = { [Kind in Problem['kind']]: (problem: Of<Kind>) => string };

export const MAX_FORMS = 8;

export function formatCode(text: string): string {
  return `\`${text.length > 80 ? `${text.slice(0, 80)}…` : text}\``;
}

/** A character and its code point; the code point alone if the character cannot be seen. */
export function formatCharacter(character: string): string {
  const point = `U+${character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, '0')}`;
  return /\p{C}/u.test(character) ? point : `${formatCode(character)} (${point})`;
}

export function createDescriber(messages: Messages): (problem: Problem) => string {
  return (problem) => (messages[problem.kind] as (problem: Problem) => string)(problem);
}
