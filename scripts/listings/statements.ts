// A compiler's output, split into labels, directives and instructions.
import type { Target } from '../../src/core/index.ts';

export interface Statement {
  kind: 'label' | 'directive' | 'instruction';
  /** A label without its colon, a directive with its dot, or a mnemonic. */
  head: string;
  operands: string;
  /** The shortest directive that enters its section. */
  section: string;
  /** 0 unless it is an instruction that came from the file itself. */
  sourceLine: number;
  /** From an `asm` statement, so a person chose to write it. */
  handWritten: boolean;
}

export const CODE = '.text';
export const STRING = /"(?:[^"\\]|\\.)*"/;
const LABEL = new RegExp(`^(${STRING.source}|[\\w.$@]+):\\s*`);

const SHORT_SECTIONS: [RegExp, string][] = [
  [/^(\.text|__TEXT,__text)\b/, CODE],
  [/^\.(rodata|data\.rel\.ro)\b/, '.section .rodata'],
  [/^\.rdata\b/, '.section .rdata,"dr"'],
  [/^(\.data|__DATA,__data)\b/, '.data'],
  [/^\.bss\b/, '.bss'],
  [/^__TEXT,__cstring\b/, '.cstring'],
  [/^__TEXT,__(const|literal\d+)\b/, '.const'],
  [/^__DATA,__const\b/, '.const_data'],
];

function getEnteredSection(head: string, operands: string): string | undefined {
  if (/^\.(text|data|bss)$/.test(head)) return head;
  if (head !== '.section') return undefined;
  const name = operands.replace(/^"(.*?)"/, '$1');
  return (
    SHORT_SECTIONS.find(([pattern]) => pattern.test(name))?.[1] ?? `.section ${name.replace(/^(__\w+,\w+),.*/, '$1')}`
  );
}

function getCommentMarker({ instructionSet, system }: Target): string {
  if (instructionSet === 'arm64') return system === 'apple' ? ';' : '//';
  return instructionSet === 'x86' ? '#' : '@';
}

export function isDebugSection(section: string): boolean {
  return /^\.section (\.debug_|__DWARF,)/.test(section);
}

/** One that a linker would drop. */
export function isLocalLabel(name: string, { system }: Target): boolean {
  return (system === 'apple' ? /^"?[Ll\d]/ : /^(\.L|\d)/).test(name);
}

/** The symbol that a statement defines. */
export function getDefinedSymbol({ kind, head, operands }: Statement): string | undefined {
  if (kind === 'label') return head;
  if (/^\.(l?comm|set|equ)$/.test(head)) return operands.split(',')[0].trim();
  return head === '.zerofill' ? operands.split(',').at(2) : undefined;
}

export function readStatements(output: string, fileName: string, target: Target): Statement[] {
  const comment = new RegExp(`(${STRING.source})|(?:^#|${getCommentMarker(target)}).*`, 'g');
  const statements: Statement[] = [];
  const ownFiles = new Set<string>();
  const outerSections: string[] = [];
  let section = CODE;
  let sourceLine = 0;
  let handWritten = false;
  const add = (kind: Statement['kind'], head: string, operands = ''): void => {
    statements.push({
      kind,
      head,
      operands,
      section,
      sourceLine: kind === 'instruction' ? sourceLine : 0,
      handWritten,
    });
  };
  for (const line of output.split('\n')) {
    if (/^\s*[#@/;]+ ?(APP|InlineAsm Start|[1-9]\d* ".*" 1)$/.test(line)) handWritten = true;
    if (/^\s*[#@/;]+ ?(NO_APP|InlineAsm End|0 "" 2)$/.test(line)) handWritten = false;
    let text = line.trim().replace(comment, '$1').trim();
    for (let label; (label = LABEL.exec(text)); text = text.slice(label[0].length)) {
      if (!isLocalLabel(label[1], target) && !handWritten) sourceLine = 0;
      add('label', label[1]);
    }
    if (!text) continue;
    const [, head, operands] = /^(\S+)\s*(.*)/.exec(text.replace(/^(\S+) = /, '.set $1, ')) ?? [];
    const [file, number] = operands.split(/\s+/);
    if (head === '.file' && operands.endsWith(`"${fileName}"`)) ownFiles.add(file);
    if (head === '.loc') sourceLine = ownFiles.has(file) ? Number(number) : 0;
    if (head === '.pushsection') outerSections.push(section);
    const entered =
      head === '.popsection' ? outerSections.pop() : getEnteredSection(head.replace('push', ''), operands);
    if (entered) section = entered;
    else add(head.startsWith('.') && !head.startsWith('.inst') ? 'directive' : 'instruction', head, operands);
  }
  return statements;
}
