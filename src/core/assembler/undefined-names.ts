// Says what a name that nothing defines was probably meant to be.
import type { Target } from '../abi/targets.ts';
import { loadArchitecture } from '../isa/load.ts';
import type { Problem } from '../syntax/problem.ts';
import { findNearestName } from './spelling.ts';
import { isLocalLabel } from './symbols.ts';

/** Each search looks at every label, so only this many names get one. */
const MAX_SEARCHES = 50;
/** Shorter names are one letter apart by chance. */
const MIN_TYPO_LENGTH = 4;

/** Returns undefined if the name resembles no register and no label. */
export type NameDiagnoser = (name: string) => Problem | undefined;

function removeNumber(name: string): string {
  return name.toLowerCase().replace(/\d+$/, '#');
}

export async function createNameDiagnoser(
  target: Target,
  dialect: string,
  labels: readonly string[],
): Promise<NameDiagnoser> {
  const { registers } = await loadArchitecture(target.architecture, { integerOnly: true });
  const registerNames = registers.names.filter((name) => registers.get(name).group !== 'flag');
  let searchCount = 0;

  function findSimilarRegister(name: string): string | undefined {
    if (registers.find(name.toLowerCase())) return name.toLowerCase();
    if (/^[a-z]{1,3}\d+$/i.test(name))
      return registerNames.findLast((other) => removeNumber(other) === removeNumber(name));
    return /^[er]..$/i.test(name) ? findNearestName(name, registerNames) : undefined;
  }

  function findSimilarLabel(name: string): string | undefined {
    if (searchCount++ >= MAX_SEARCHES) return undefined;
    return labels.includes(`_${name}`) ? `_${name}` : findNearestName(name, labels);
  }

  return (name) => {
    const label = findSimilarLabel(name);
    if (isLocalLabel(name, target)) return { kind: 'undefined-symbol', name, suggestion: label };
    const register = findSimilarRegister(name);
    if (register) return { kind: 'misspelt-register', name, suggestion: dialect === 'att' ? `%${register}` : register };
    // `case1` beside `case2`, or `f(int)` beside `g(int)`, is a name of its own.
    const isTypo =
      label?.toLowerCase() === name.toLowerCase() ||
      (name.length >= MIN_TYPO_LENGTH && !name.includes('(') && removeNumber(label ?? '') !== removeNumber(name));
    return label && isTypo ? { kind: 'undefined-symbol', name, suggestion: label } : undefined;
  };
}
