// The linker. It chooses one definition for each global name, finds the import slots, GOT slots and veneers that the
// relocations need, gives every section an address, and then fills in the relocations. It reads no text, and knows an
// instruction set only through its relocation handlers.
import { TARGETS } from '../abi/targets.ts';
import type { ObjectFile } from '../program/object-file.ts';
import type { Program } from '../program/program.ts';
import { LIMITS } from '../syntax/limits.ts';
import { createLimitProblem, type FileDiagnostic } from '../syntax/problem.ts';
import { exportMain } from './export-labels.ts';
import { buildImage } from './image.ts';
import { Layout, type LayoutOptions } from './layout.ts';
import { Relocator } from './relocator.ts';
import { SymbolTable } from './symbol-table.ts';

export interface Linked {
  /** Undefined if there are `diagnostics`. */
  program: Program | undefined;
  diagnostics: FileDiagnostic[];
  /** Each function that is called and that nothing defines. It is an import, so a run that reaches it stops there. */
  undefinedCalls: FileDiagnostic[];
}

/** Links object files for one target. Sections with one name are joined in the order of `objects`. */
export async function link(objects: readonly ObjectFile[], options: LayoutOptions = {}): Promise<Linked> {
  const target = TARGETS[objects[0].target];
  const mismatch = objects.find((object) => object.target !== target.name);
  if (mismatch) throw new Error(`${mismatch.file} is for ${mismatch.target}, and cannot be linked for ${target.name}`);

  const symbols = await SymbolTable.resolve(objects, target);
  const layout = new Layout(objects, target, symbols, options);
  const relocator = new Relocator(layout, symbols, target);
  const overflow = layout.assignAddresses(LIMITS.size);
  const diagnostics = [...symbols.duplicates, ...relocator.undefinedReferences];
  if (overflow) diagnostics.push({ ...overflow, column: 1, problem: createLimitProblem('size') });
  else {
    // A field that cannot reach an undefined name is no further error.
    const failedLines = new Set(diagnostics.map(({ file, line }) => `${line} ${file}`));
    for (const error of relocator.applyRelocations())
      if (!failedLines.has(`${error.line} ${error.file}`)) diagnostics.push(error);
  }
  const program = diagnostics.length > 0 ? undefined : buildImage(objects, target, layout, symbols, relocator);
  return { program, diagnostics, undefinedCalls: relocator.undefinedCalls };
}

/** Links a listing with its guest libraries. */
export function linkWithLibraries(listing: ObjectFile, libraries: readonly ObjectFile[]): Promise<Linked> {
  return link([exportMain(listing), ...libraries]);
}
