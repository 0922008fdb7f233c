// Makes the compiled form of one source.
import { basename, dirname, join } from 'node:path';
import type { CompiledVariant } from '../../src/build/listings/compiled.ts';
import { TARGETS, type DebugInfo, type Target } from '../../src/core/index.ts';
import { compile, getCompilerName, getFlags, type Detail } from './compilers.ts';
import { readDwarf } from './dwarf.ts';
import { replaceNames, formatAssembly, selectVisibleStatements } from './filter.ts';
import { getDefinedSymbol, isLocalLabel, readStatements, type Statement } from './statements.ts';
import { readDebugInfo, unquote, type Unit } from './variables.ts';
import type { Build, Companion, Variant } from './variants.ts';

/** Each function's instructions, without the names of local labels, which debug flags renumber. */
function groupCodeByFunction(statements: readonly Statement[], target: Target): Map<string, string> {
  const code = new Map<string, string>();
  let owner = '';
  for (const statement of statements) {
    if (statement.kind === 'label' && !isLocalLabel(statement.head, target)) owner = unquote(statement.head);
    if (statement.kind !== 'instruction') continue;
    const { head, operands } = replaceNames(statement, (name) => (isLocalLabel(name, target) ? '' : name));
    code.set(owner, `${code.get(owner) ?? ''}${head} ${operands}\n`);
  }
  return code;
}

interface CompiledFile {
  statements: Statement[];
  describe: (lineOf: Parameters<typeof readDebugInfo>[1]) => DebugInfo;
}

export function compileFile(path: string, build: Build): CompiledFile {
  const target = TARGETS[build.target];
  const read = (detail: Detail): Statement[] => readStatements(compile(path, build, detail), basename(path), target);
  const plain = groupCodeByFunction(read('nothing'), target);
  const changedIn = (statements: Statement[]): string[] =>
    [...groupCodeByFunction(statements, target)]
      .filter(([name, code]) => plain.get(name) !== code)
      .map(([name]) => name);

  const statements = read('variables');
  const unit: Unit = { target, statements, entries: readDwarf(statements, target) };
  // Clang at -O0 may add a stack slot for the debugger's sake. The reader sees the code without it.
  const changed = changedIn(statements);
  const chosen = changed.length > 0 ? read('lines') : statements;
  if (changedIn(chosen).length > 0) throw new Error(`debug flags change the code of ${changedIn(chosen).join(', ')}`);
  return {
    statements: chosen,
    describe(lineOf) {
      const { functions, globals } = readDebugInfo(unit, lineOf);
      return {
        functions: Object.fromEntries(Object.entries(functions).filter(([name]) => !changed.includes(name))),
        globals,
      };
    },
  };
}

function usesIntelSyntax(statements: readonly Statement[]): boolean {
  return statements.some(({ head }) => head === '.intel_syntax');
}

/** A listing is one text that the reader can edit, so its files cannot each have a private name that is the same. */
function joinFiles(files: readonly Statement[][], target: Target): Statement[] {
  const withSyntax = files.map((file, index): Statement[] =>
    !usesIntelSyntax(file) && files.slice(0, index).some(usesIntelSyntax)
      ? [{ ...file[0], kind: 'directive', head: '.att_syntax', operands: '' }, ...file]
      : file,
  );
  const statements = selectVisibleStatements(withSyntax, target);
  const names = statements
    .flatMap((statement) => getDefinedSymbol(statement) ?? [])
    .filter((name) => !/^\d/.test(name));
  const duplicate = names.find((name, index) => names.indexOf(name) < index);
  if (duplicate) throw new Error(`two of its files define ${duplicate}; change one, or make it a guest library`);
  return statements;
}

export function compileVariant(path: string, variant: Variant, companions: readonly Companion[]): CompiledVariant {
  const files = [
    compileFile(path, variant),
    ...companions.map(({ file, build }) => compileFile(join(dirname(path), file), { ...variant, ...build })),
  ];
  const lines = formatAssembly(
    joinFiles(
      files.map(({ statements }) => statements),
      TARGETS[variant.target],
    ),
  );
  // Only the first file's source is shown.
  const ownStatements = new Set<Statement | undefined>(files[0].statements);
  const numbers = new Map(lines.map(({ statement }, index) => [statement, index + 1]));
  const described = files.map(({ describe }) => describe((statement) => numbers.get(statement)));
  return {
    label: variant.label,
    target: variant.target,
    compiler: getCompilerName(variant),
    flags: getFlags(variant).join(' '),
    chosenFlags: variant.flags.join(' '),
    assembly: lines.map(({ text }) => text),
    sourceLines: lines.map(({ statement }) => (ownStatements.has(statement) && statement?.sourceLine) || 0),
    debug: {
      functions: Object.fromEntries(described.flatMap(({ functions }) => Object.entries(functions))),
      globals: Object.fromEntries(described.flatMap(({ globals }) => Object.entries(globals))),
    },
  };
}
