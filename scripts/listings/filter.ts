// Chooses the statements that a reader sees, and sets them out.
import type { Target } from '../../src/core/index.ts';
import { CODE, isDebugSection, isLocalLabel, STRING, type Statement } from './statements.ts';

const TOOL_SECTION =
  /^\.section (\.(note|comment|eh_frame|ARM\.|llvm|[xp]data|drectve)|__LLVM|__DATA,__objc_imageinfo)/;
const TOOL_DIRECTIVE = new RegExp(
  `^\\.(${`cfi_\\w+ seh_\\w+ cv_\\w+ loc file ident type size def scl endef globl global local hidden private_extern
  addrsig\\w* build_version subsections_via_symbols loh (end_)?data_region no_dead_strip weak_def\\w+
  arch\\w* cpu fpu eabi_attribute fnstart fnend cantunwind v?save pad setfp movsp syntax`.replace(/\s+/g, '|')})$`,
);
/** What tells a linker which files can see a name. */
const BINDING = /^\.(globa?l|local|weak_def\w+)$/;
const ALIGNMENT = /^\.(p2align|b?align)$/;
const STATE = /^\.(arm|thumb|code)$/;
const DATA = /^\.(\d?byte|short|hword|value|word|long|quad|xword|ascii|asciz|string|zero|space|float|double)$/;
const ASCII = /^\.(ascii|asciz|string)$/;

/** Matches each name in an operand list, without Intel's or AT&T's punctuation. */
const NAME = new RegExp(`${STRING.source}|__(?:real|xmm)@\\w+|(?<![%\\w.])[A-Za-z_.][\\w.$]*`, 'g');

export function replaceNames(statement: Statement, replace: (name: string) => string): Statement {
  if (statement.kind === 'label') return { ...statement, head: replace(statement.head) };
  return ASCII.test(statement.head) ? statement : { ...statement, operands: statement.operands.replace(NAME, replace) };
}

function isForTools({ kind, head, operands, section }: Statement): boolean {
  if (isDebugSection(section) || TOOL_SECTION.test(section)) return true;
  return kind === 'directive' && (TOOL_DIRECTIVE.test(head) || operands.startsWith('@feat.00'));
}

function isThumb({ head, operands }: Statement): boolean {
  return head === '.thumb' || (head === '.code' && operands === '16');
}

/** Code needs alignment only around a literal pool or jump table, and where ARM code follows Thumb. */
function isAlignmentNeeded(statements: readonly Statement[], index: number, mixesStates: boolean): boolean {
  const { head, operands, section, handWritten } = statements[index];
  if (head === '.p2align' && parseInt(operands) === 0) return false;
  if (section !== CODE || handWritten || mixesStates) return true;
  const placesBytes = (other: Statement): boolean =>
    other.section === CODE && (other.kind === 'instruction' || DATA.test(other.head));
  const neighbours = [statements.slice(0, index).findLast(placesBytes), statements.slice(index).find(placesBytes)];
  const [before, after] = neighbours;
  return after?.kind === 'directive' || (after !== undefined && /^\.(byte|ascii)/.test(before?.head ?? ''));
}

const LEAVES = /^(ret[lq]?|jmp[lq]?|b|b\.w|br|bx)$/;
const CALLS = /^(call[lq]?|blx?)$/;

/**
 * The `.globl` or `.type` of each function that would pass for a label inside another without it: it is never
 * called by name, and either follows a call that does not return or is the target of a conditional jump.
 */
function findNeededDeclarations(statements: readonly Statement[]): Set<Statement | undefined> {
  const instructions = statements.filter(({ kind }) => kind === 'instruction');
  const needed = new Set<Statement | undefined>();
  let previous: Statement | undefined;
  for (const statement of statements) {
    const { kind, head: name, section } = statement;
    if (kind === 'instruction') previous = statement;
    if (kind !== 'label' || section !== CODE || /^_?main$/.test(name)) continue;
    const mentions = instructions.filter(({ operands }) => operands === name).map(({ head }) => head);
    const isFallenInto = previous && !LEAVES.test(previous.head) && !/\bpc\b/.test(previous.operands);
    if (mentions.some((head) => CALLS.test(head)) || (!isFallenInto && mentions.every((head) => LEAVES.test(head))))
      continue;
    needed.add(
      statements.find(({ head, operands }) => /^\.(globa?l|type)$/.test(head) && operands.split(',')[0] === name),
    );
  }
  return needed;
}

/** Joins the statements of files, and keeps the identity of those that stay. A file that is linked `keepsBindings`. */
export function selectVisibleStatements(
  files: readonly Statement[][],
  target: Target,
  { keepsBindings = false } = {},
): Statement[] {
  const declarations = findNeededDeclarations(files.flat());
  const isKept = (statement: Statement): boolean =>
    declarations.has(statement) || (keepsBindings && BINDING.test(statement.head)) || !isForTools(statement);
  const keptFiles = files.map((file) => file.filter(isKept));
  const statements = keptFiles.flat();
  const usedLabels = new Set(
    keptFiles.flatMap((file) => {
      const names = new Set(file.flatMap(({ operands }) => operands.match(NAME) ?? []));
      return file.filter(({ kind, head }) => kind === 'label' && names.has(head));
    }),
  );
  const mixesStates = new Set(statements.filter(({ head }) => STATE.test(head)).map(isThumb)).size > 1;
  let inThumb = false;
  let syntax = '.att_syntax';
  return statements.filter((statement, index) => {
    const { kind, head, section } = statement;
    if (kind === 'label') {
      const next = statements.at(index + 1);
      const namesData = section !== CODE && next?.section === section && DATA.test(next.head);
      return usedLabels.has(statement) || namesData || /^\d/.test(head) || !isLocalLabel(head, target);
    }
    if (ALIGNMENT.test(head)) return isAlignmentNeeded(statements, index, mixesStates);
    if (head.endsWith('_syntax')) {
      const changes = syntax !== head;
      syntax = head;
      return changes;
    }
    if (!STATE.test(head)) return true;
    const wasThumb = inThumb;
    inThumb = isThumb(statement);
    return inThumb !== wasThumb;
  });
}

const INDENT = '    ';
/** Longer mnemonics than this push their own operands along, rather than everyone's. */
const MAX_MNEMONIC_WIDTH = 6;

export interface Line {
  text: string;
  statement?: Statement;
}

/** Adds the changes of section and syntax that the statements need, from a start in ARM state and in `.text`. */
export function formatAssembly(statements: readonly Statement[]): Line[] {
  const lengths = statements.filter(({ kind }) => kind === 'instruction').map(({ head }) => head.length);
  const width = Math.min(MAX_MNEMONIC_WIDTH, Math.max(0, ...lengths));
  const lines: Line[] = statements.some(isThumb) ? [{ text: `${INDENT}.syntax unified` }] : [];
  let current = CODE;
  for (const statement of statements) {
    const { kind, head, operands, section } = statement;
    const standsAnywhere = /^\.(l?comm|zerofill|set|globa?l|type|weak\w*|\w+_syntax)$/.test(head);
    if (section !== current && !standsAnywhere) {
      lines.push({ text: INDENT + section });
      current = section;
    }
    const spaced = ASCII.test(head) ? operands : operands.replace(/\s+/g, ' ');
    const text = kind === 'label' ? `${head}:` : `${INDENT}${head.padEnd(width)} ${spaced}`.trimEnd();
    lines.push({ text, statement });
  }
  return lines;
}
