import type { Session } from '../../core/index.ts';
import type { Fold } from '../source-text.ts';
import type { VariantInput } from '../prepare.ts';

/** Folds the named functions, and those whose source is folded. Neighbours share one fold. */
export function foldFunctions(
  session: Session,
  { text, compiled }: Pick<VariantInput, 'text' | 'compiled'>,
  names: readonly string[],
): Fold[] {
  const { symbolIndex, program } = session;
  const lines = text.split('\n');
  const inSourceFold = (line: number): boolean => {
    const sourceLine = compiled?.sourceLines[line - 1] ?? 0;
    return compiled?.source.folds.some(({ first, last }) => sourceLine >= first && sourceLine <= last) ?? false;
  };
  const named = names.map((name) => symbolIndex.findSymbol(name));
  if (named.includes(undefined)) throw new Error(`there is no ${names[named.indexOf(undefined)]} to fold`);
  const placed = Map.groupBy(program.lineTable, ({ address }) => symbolIndex.findContainingSymbol(address));
  const folds: Fold[] = [];
  for (const [owner, lineTable] of placed) {
    if (!owner || !(named.includes(owner) || lineTable.some(({ line }) => inSourceFold(line)))) continue;
    const last = Math.max(owner.line, ...lineTable.filter(({ kind }) => kind !== 'padding').map(({ line }) => line));
    const previous = folds.at(-1);
    const between = previous && lines.slice(previous.last, owner.line - 1);
    if (previous && owner.line > previous.last && between?.every((line) => /^\s*(\.\w+(\s.*)?)?$/.test(line))) {
      Object.assign(previous, { last, label: `${previous.label.slice(0, -2)}, ${owner.name} …` });
    } else folds.push({ first: owner.line, last, label: `${owner.name} …` });
  }
  return folds;
}
