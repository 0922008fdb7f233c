import type { ObjectFile } from '../program/object-file.ts';

/** Makes labels global, as `.globl` would: those whose name matches `pattern`, but never one like `.L3`. */
export function exportLabels(object: ObjectFile, pattern = /./): ObjectFile {
  const exported = new Set<string>();
  const symbols = object.symbols.map((symbol) => {
    if (symbol.type !== 'label' || symbol.binding !== 'local' || symbol.kind === 'local') return symbol;
    // A name that is set more than once has a symbol for each value.
    if (!pattern.test(symbol.name) || exported.has(symbol.name)) return symbol;
    exported.add(symbol.name);
    return { ...symbol, binding: 'global' as const };
  });
  return { ...object, symbols };
}

/** A listing has no `.globl`, and a guest library may call its `main`. */
export function exportMain(object: ObjectFile): ObjectFile {
  return exportLabels(object, /^_?main$/);
}
