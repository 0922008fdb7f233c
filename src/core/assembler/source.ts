// Reads a source as the real assembler does. Only where that cannot work is it read in another way, which is recorded.
import type { SemicolonRole } from '../abi/evidence.ts';
import { inferReaderSettings } from '../abi/infer-target.ts';
import { INSTRUCTION_SETS, TARGETS, type InstructionSetName, type TargetName } from '../abi/targets.ts';
import { loadSyntax } from '../isa/load.ts';
import { link } from '../linker/link.ts';
import type { ObjectFile } from '../program/object-file.ts';
import { quoteDemangledNames } from './demangled.ts';
import { Expander } from './expander.ts';
import { layOut } from './layout.ts';
import { writeObjectFile } from './object-file.ts';
import type { Diagnostic } from '../syntax/problem.ts';
import { LIMITS } from '../syntax/limits.ts';
import { Resolver } from './resolver.ts';
import { checkAlignment, checkUndefined, explain } from './validate.ts';
import { splitStatements, type Statement } from './statements.ts';
import type { InstructionReader } from '../syntax/syntax.ts';
import { findPreprocessorLines } from './preprocessor-lines.ts';
import { classifyLayout, findBareAnchors, makeVariablesWritable, restoreSections } from './restore-sections.ts';
import { classifySemicolons } from './semicolons.ts';
import type { Assumption } from '../program/program.ts';
import { Unit } from './unit.ts';

export interface AssembledObject {
  /** Undefined if there are `diagnostics`. */
  object?: ObjectFile;
  diagnostics: Diagnostic[];
  assumptions?: Assumption[];
}

export interface SourceOptions {
  fileName: string;
  target: TargetName;
  /** The one to start in, on ARMv7. Inferred if absent. */
  instructionSet?: InstructionSetName;
}

async function assembleUnit(
  unit: Unit,
  statements: readonly Statement[],
  early: readonly Diagnostic[],
): Promise<AssembledObject> {
  new Expander(unit).run(statements);
  const readWhole = unit.diagnostics.length === 0;
  for (const diagnostic of early) unit.diagnostics.push(diagnostic);
  // Past a limit the text was not read to its end, so names would be missing.
  if (!unit.diagnostics.some(({ problem }) => problem.kind === 'over-limit')) {
    const resolver = new Resolver(unit);
    layOut(unit, resolver);
    if (readWhole) checkAlignment(unit);
    await checkUndefined(unit, resolver);
    if (unit.diagnostics.length === 0) return { object: writeObjectFile(unit, resolver), diagnostics: [] };
  }
  return { diagnostics: explain(unit, statements) };
}

/** Whether an instruction cannot reach its operand or is misaligned, in the assembler or in a trial link. */
async function hasLayoutError({ object, diagnostics }: AssembledObject): Promise<boolean> {
  const errors = object ? (await link([object])).diagnostics : diagnostics;
  return errors.some(({ problem }) => /reach|range|unencodable|relocat|misaligned/.test(problem.kind));
}

type Build = (statements: readonly Statement[]) => Promise<AssembledObject>;

/** Tries the likelier layout of a text that has no sections, and the other if that cannot be encoded. */
async function buildWithLayout(
  statements: readonly Statement[],
  restore: () => Statement[],
  build: Build,
): Promise<AssembledObject> {
  const layout = classifyLayout(statements);
  if (layout === 'complete') return build(statements);
  const buildRestored = async (): Promise<AssembledObject> => ({
    ...(await build(restore())),
    assumptions: ['restored-sections'],
  });
  const buildInPlace = async (): Promise<AssembledObject> => {
    const writable = makeVariablesWritable(statements);
    return { ...(await build(writable ?? statements)), assumptions: writable && ['writable-variables'] };
  };
  const [buildFirst, buildSecond] =
    layout === 'compiled' ? [buildRestored, buildInPlace] : [buildInPlace, buildRestored];
  const first = await buildFirst();
  if (!(await hasLayoutError(first))) return first;
  const second = await buildSecond();
  return (await hasLayoutError(second)) ? first : second;
}

export async function assembleSource(written: readonly string[], options: SourceOptions): Promise<AssembledObject> {
  const lines = quoteDemangledNames(written);
  const target = TARGETS[options.target];
  const syntax = await loadSyntax(target.architecture);
  const {
    statements: allStatements,
    hashLines,
    diagnostics: lexical,
  } = splitStatements(lines, syntax.comments(target));
  const preprocessorErrors = findPreprocessorLines(hashLines, allStatements, options.fileName);
  if (preprocessorErrors.length > 0) return { diagnostics: preprocessorErrors.slice(0, LIMITS.errors) };

  function createReader(dialect: string | undefined, pointerTag: number): InstructionReader {
    return Object.assign(syntax.createReader({ target, dialect, pasted: false }), { pointerTag });
  }

  async function assembleAs(statements: readonly Statement[], semicolon: SemicolonRole): Promise<AssembledObject> {
    const { dialect, thumb, convention } = inferReaderSettings(lines, target.name, semicolon);
    const early = [...lexical, ...findBareAnchors(statements)];
    const assembleIn = async (instructionSet: InstructionSetName): Promise<AssembledObject> => {
      const pointerTag = INSTRUCTION_SETS.indexOf(instructionSet);
      const build: Build = (text) =>
        assembleUnit(new Unit(target, syntax, createReader(dialect, pointerTag)), text, early);
      const result = await (target.system === 'bare'
        ? build(statements)
        : buildWithLayout(statements, () => restoreSections(statements, target, syntax.wordSize), build));
      if (result.object && convention) result.object.convention = convention;
      return result;
    };
    if (options.instructionSet) return assembleIn(options.instructionSet);
    const result = await assembleIn(thumb === 'certain' ? 'thumb' : 'arm');
    if (!thumb || thumb === 'certain' || (thumb === 'fallback' && result.object)) return result;
    const inThumb = await assembleIn('thumb');
    if (result.object && inThumb.object)
      return { diagnostics: [{ problem: { kind: 'ambiguous-instruction-set' }, line: 1, column: 1 }] };
    return inThumb.diagnostics.length < result.diagnostics.length ? inThumb : result;
  }

  const strict = await assembleAs(allStatements, 'separator');
  if (strict.object || !allStatements.some(({ afterSemicolon }) => afterSemicolon)) return strict;
  const { dialect } = inferReaderSettings(lines, target.name, 'comment');
  const reading = classifySemicolons(allStatements, strict.diagnostics, createReader(dialect, 0));
  if (reading.kind === 'separators') return strict;
  const result: AssembledObject =
    reading.kind === 'mixed'
      ? { diagnostics: [reading.diagnostic] }
      : await assembleAs(
          allStatements.filter(({ afterSemicolon }) => !afterSemicolon),
          'comment',
        );
  return { ...result, assumptions: ['semicolon-comments', ...(result.assumptions ?? [])] };
}
