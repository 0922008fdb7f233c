import { parseInteger } from '../../core/index.ts';

/** Returns the values by register name, or the first token of `input` that is not an assignment. */
export function parseRegisters(input: string): Record<string, string> | string {
  const tokens = input
    .normalize('NFKC')
    .replace(/\s*=\s*/g, '=')
    .split(/[\s,;、]+/)
    .filter(Boolean);
  const pairs = tokens.map((token) => token.split('='));
  const invalidIndex = pairs.findIndex(
    ([name, value = '', extra]) => !name || extra !== undefined || parseInteger(value) === undefined,
  );
  return invalidIndex < 0 ? Object.fromEntries(pairs) : tokens[invalidIndex];
}
