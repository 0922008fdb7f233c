// Makes the compiled form of a guest library.
import { basename } from 'node:path';
import { hashLibrary, LIBRARIES } from '../../src/build/listings/library-files.ts';
import { TARGETS, type TargetName } from '../../src/core/index.ts';
import type { CompiledLibrary, CompiledLibraryFile } from '../../src/libraries/library-directory.ts';
import { formatAssembly, selectVisibleStatements } from './filter.ts';
import { compileFile } from './listing.ts';

function compileLibraryFile(path: string, target: TargetName): CompiledLibraryFile {
  const { statements, describe } = compileFile(path, { target, compiler: 'clang', flags: ['-O0'] });
  const lines = formatAssembly(selectVisibleStatements([statements], TARGETS[target], { keepsBindings: true }));
  const numbers = new Map(lines.map(({ statement }, index) => [statement, index + 1]));
  return {
    file: basename(path),
    assembly: lines.map(({ text }) => text),
    sourceLines: lines.map(({ statement }) => statement?.sourceLine ?? 0),
    debug: describe((statement) => numbers.get(statement)),
  };
}

export function compileLibrary(name: string, target: TargetName): CompiledLibrary {
  return {
    sourceHash: hashLibrary(name, target),
    files: LIBRARIES.listCompilableSources(name, target).map((path) => compileLibraryFile(path, target)),
  };
}
