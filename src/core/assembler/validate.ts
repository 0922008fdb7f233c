// What can be checked, or explained, only once the whole text has been read.
import { findConcatenation } from './concatenation.ts';
import { DIRECTIVES } from './directives/index.ts';
import { LIMITS } from '../syntax/limits.ts';
import { createLimitProblem, type Diagnostic, type Problem } from '../syntax/problem.ts';
import type { Resolver } from './resolver.ts';
import { findNearestName } from './spelling.ts';
import type { Statement } from './statements.ts';
import { isLocalLabel } from './symbols.ts';
import { createNameDiagnoser } from './undefined-names.ts';
import type { Unit } from './unit.ts';

const FOREIGN_COMMENT = /^[^"]*?[^,\s]\s+([#@])\s/;
const OTHER_ASSEMBLERS =
  /^(?:\S+\s+)?(?:d[bwdq]|res[bwdq]|equ|proc|endp|dc[bdw]|segment)(?:\s|$)|^(?:section|global|extern|bits|default|area|export|entry|end|%\w+|\.model|\.[3-6]86)(?:\s|$)|\)\s+(?:proc|endp)\b|(?<=\[)rel(?=\s+\w)/i;

/** An undefined name is left to the linker, unless it is a local label or its statement has already failed. */
export async function checkUndefined(unit: Unit, resolver: Resolver): Promise<void> {
  const { target, symbols, dialect, producer } = unit;
  const failedLines = new Set(unit.diagnostics.map(({ line }) => line));
  const suspects = [...resolver.externals.values()].filter(
    ({ name, line }) =>
      isLocalLabel(name, target) || (failedLines.has(line) && !producer && !symbols.attributes(name).global),
  );
  if (suspects.length === 0) return;
  const labels = symbols.definitions.map(({ name }) => name);
  const diagnoseName = await createNameDiagnoser(target, dialect, labels);
  const errors = suspects.flatMap(({ name, line, column }) => {
    const problem = diagnoseName(name);
    return problem ? { problem, line, column: unit.macroUses.get(line) ?? column } : [];
  });
  // Whatever else went wrong on such a line followed from the name.
  const lines = new Set(errors.map(({ line }) => line));
  unit.diagnostics = unit.diagnostics.filter(({ line }) => !lines.has(line)).concat(errors);
}

/** An instruction after data of odd length cannot be fetched. Only the first of a run is reported. */
export function checkAlignment(unit: Unit): void {
  for (const { items } of unit.sections.values()) {
    let aligned = true;
    for (const { kind, address, pointerTag, line, column } of items) {
      if (kind !== 'instruction') continue;
      // Where `.word` is four bytes, so is an instruction, or two in Thumb code.
      const multipleOf = unit.syntax.wordSize === 4 ? 4 >> pointerTag : 1;
      if (aligned && address % multipleOf)
        unit.diagnostics.push({ problem: { kind: 'misaligned-instruction', multipleOf }, line, column });
      aligned = address % multipleOf === 0;
    }
  }
}

/** The unit's diagnostics in the order of the text, each once, with suggestions and likely causes. */
export function explain(unit: Unit, statements: readonly Statement[]): Diagnostic[] {
  const concatenation = findConcatenation(unit.diagnostics, statements);
  if (concatenation) return [concatenation];
  const byLine = new Map<number, Statement[]>(unit.diagnostics.map(({ line }) => [line, []]));
  for (const statement of statements) byLine.get(statement.line)?.push(statement);
  const mnemonics = unit.syntax.mnemonics();
  const habits = new Map(Object.entries(unit.syntax.habits));

  function improve({ problem, line, column }: Diagnostic): Problem {
    const statement = byLine.get(line)?.findLast((candidate) => candidate.column <= column);
    if (problem.kind === 'over-limit') return problem;
    const remark =
      statement?.afterSemicolon && !statement.text.includes(',')
        ? ';'
        : FOREIGN_COMMENT.exec(statement?.text ?? '')?.[1];
    if (remark)
      return { kind: 'foreign-comment', marker: remark, comment: unit.syntax.comments(unit.target)[0] ?? '//' };
    const foreign = OTHER_ASSEMBLERS.exec(statement?.text.replace(/^\S+:\s*/, '') ?? '')?.[0]
      .trim()
      .split(/\s+/)
      .at(-1);
    if (foreign && /^unknown-(?:instr|dir)|^expected/.test(problem.kind))
      return { kind: 'unsupported', feature: 'other-assembler', name: foreign };
    if (problem.kind === 'unknown-directive')
      return { ...problem, suggestion: findNearestName(problem.name, DIRECTIVES.keys()) };
    if (problem.kind !== 'unknown-instruction') return problem;
    const { mnemonic } = problem;
    const instead = habits.get(mnemonic.toLowerCase());
    if (instead) return { kind: 'foreign-instruction', mnemonic, instead };
    if (statement?.text.trim() === mnemonic && unit.symbols.attributes(mnemonic).global)
      return { ...problem, suggestion: `${mnemonic}:` };
    const suggestion = findNearestName(problem.mnemonic, [...mnemonics, ...DIRECTIVES.keys()]);
    return suggestion === problem.mnemonic.toLowerCase() ? problem : { suggestion, ...problem };
  }

  const distinct = new Map(
    unit.diagnostics.map((diagnostic) => [
      `${diagnostic.line} ${diagnostic.column} ${diagnostic.problem.kind}`,
      diagnostic,
    ]),
  );
  const sorted = [...distinct.values()].sort((a, b) => a.line - b.line || a.column - b.column);
  return sorted.slice(0, LIMITS.errors + 1).map((diagnostic, index) => ({
    ...diagnostic,
    problem: index < LIMITS.errors ? improve(diagnostic) : createLimitProblem('errors'),
  }));
}
