// Where `;` separates statements, many people still write `; remark`. This applies only to text that does not assemble.
import { createCursor } from './cursor.ts';
import { catchAssemblyError, type Diagnostic } from '../syntax/problem.ts';
import { ASSIGNMENT } from './read.ts';
import { getHead, splitLabels, type Statement } from './statements.ts';
import type { InstructionReader } from '../syntax/syntax.ts';

/** Three words in a row, which no instruction has but for Intel's `qword ptr` and a prefix. */
const PROSE = /^(?!rep|lock|notrack|bnd)[a-z]+ [a-z\d]+ (?!ptr|flat)[a-z]|^[^"]*[^\0-~]/i;
/** An unknown mnemonic with such operands is a mistyped or unsupported instruction, which must be reported. */
const HAS_OPERANDS = /^\S+\s+(?:\S+,\s*)+\S+$|^\S+\s+[%$#[{]\S+$/;

/** Whether a statement that has an error is prose, and not a faulty instruction or directive. */
function isProse(text: string, reader: InstructionReader): boolean {
  if (/^\.[a-z]|\\[a-z]/i.test(text)) return false;
  if (!/^[a-z]/i.test(text) || ASSIGNMENT.test(text) || PROSE.test(text)) return true;
  const kind = catchAssemblyError(() => reader.instruction(createCursor(text)))?.problem.kind;
  return kind === 'unclosed' || (kind === 'unknown-instruction' && !HAS_OPERANDS.test(text));
}

export type SemicolonReading = { kind: 'separators' | 'comments' } | { kind: 'mixed'; diagnostic: Diagnostic };

/** Decides what each `;` after a space means, from the `diagnostics` of reading them all as separators. */
export function classifySemicolons(
  statements: readonly Statement[],
  diagnostics: readonly Diagnostic[],
  reader: InstructionReader,
): SemicolonReading {
  const errorsByLine = Map.groupBy(diagnostics, ({ line }) => line);
  const lastCheckedLine = diagnostics.find(({ problem }) => problem.kind === 'over-limit')?.line ?? Infinity;
  const remarks: Statement[] = [];
  const instructions: Statement[] = [];
  for (const [line, parts] of Map.groupBy(statements, (statement) => statement.line)) {
    const tails = parts.filter(({ afterSemicolon }) => afterSemicolon).map((tail) => splitLabels(tail).rest);
    if (tails.length === 0 || line >= lastCheckedLine) continue;
    const isWholeLine = tails.length === parts.length;
    const firstColumn = parts[parts.length - tails.length].column;
    if (errorsByLine.get(line)?.some(({ column }) => column >= firstColumn)) {
      if (isWholeLine || tails.some(({ text }) => isProse(text, reader))) remarks.push(tails[0]);
    } else if (!isWholeLine) {
      // A whole line of code after `;` has been commented out, and `x = 1` is as common in a remark as in code.
      const instruction = tails.find(({ text }) => getHead(text) && !ASSIGNMENT.test(text));
      if (instruction) instructions.push(instruction);
    }
  }
  if (remarks.length === 0) return { kind: 'separators' };
  // `; call printf` may be a remark among many. `; add $4, %eax` is not one by chance.
  const instruction =
    instructions.find(({ text }) => /[,%]|^\./.test(text)) ??
    (instructions.length >= remarks.length ? instructions[0] : undefined);
  if (!instruction) return { kind: 'comments' };
  const [{ line, column }] = remarks;
  return {
    kind: 'mixed',
    diagnostic: { problem: { kind: 'mixed-semicolons', statementLine: instruction.line }, line, column },
  };
}
