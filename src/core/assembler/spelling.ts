/** Whether one insertion, deletion, replacement or swap turns one word into the other. */
function isOneEditApart(a: string, b: string): boolean {
  if (Math.abs(a.length - b.length) > 1) return false;
  let at = 0;
  while (at < a.length && a[at] === b[at]) at++;
  const restsAgree = (skipA: number, skipB: number): boolean => a.slice(at + skipA) === b.slice(at + skipB);
  return (
    restsAgree(1, 1) ||
    restsAgree(1, 0) ||
    restsAgree(0, 1) ||
    (a[at] === b[at + 1] && a[at + 1] === b[at] && restsAgree(2, 2))
  );
}

/** How much of two words agrees, counted from both ends. */
function computeSimilarity(a: string, b: string): number {
  let start = 0;
  let end = 0;
  while (start < a.length && a[start] === b[start]) start++;
  while (end < a.length - start && a.at(-1 - end) === b.at(-1 - end)) end++;
  const sameLetters = [...a].sort().join() === [...b].sort().join();
  return start * 1.1 + end + (sameLetters ? a.length : 0);
}

/** The candidate that `word` is most likely a slip for, whatever their case. */
export function findNearestName(word: string, candidates: Iterable<string>): string | undefined {
  const typed = word.toLowerCase();
  let [best, bestScore]: [string | undefined, number] = [undefined, -1];
  for (const candidate of candidates) {
    if (Math.abs(candidate.length - word.length) > 1) continue;
    const lower = candidate.toLowerCase();
    if (lower === typed) return candidate;
    const score = isOneEditApart(typed, lower) ? computeSimilarity(typed, lower) : -1;
    if (score > bestScore) [best, bestScore] = [candidate, score];
  }
  return best;
}
