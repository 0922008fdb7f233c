import { formatHexBytes, isLibraryCode, type Program, type Session, type DisassembledEntry } from '../core/index.ts';
import type { Token } from './highlight.ts';
import { joinTokens, type CodeLine } from './source-text.ts';

interface AnnotationInput {
  text: string;
  highlight: (line: string) => Token[];
  compiled?: { sourceLines: number[] };
}

/** Past this many instructions, decoding them all would hold up the first step. */
const MAX_DECODED_INSTRUCTIONS = 3000;
const MAX_DECIMAL_LITERAL = 4096;

/** Writes an instruction in another dialect, with labels for the addresses that the disassembler prints. */
function formatInDialect(
  session: Session,
  { decoded, ir, target }: DisassembledEntry,
  dialect: string,
): string | undefined {
  const { symbolIndex, machine } = session;
  const label = (address: number): string | undefined =>
    symbolIndex.findLabel(address)?.name ?? symbolIndex.findImport(address)?.name;
  const text = decoded?.text(dialect);
  return text?.replace(/-?0x[\da-f]+/g, (literal) => {
    const value = literal.startsWith('-') ? -Number(literal.slice(1)) : Number(literal);
    const relative = ir && text.includes(machine.architecture.pcName) ? label(ir.next + value) : undefined;
    const named = relative ?? (value === target || value > MAX_DECIMAL_LITERAL ? label(value) : undefined);
    return named ?? (Math.abs(value) <= MAX_DECIMAL_LITERAL ? `${value}` : literal);
  });
}

/** A line with another instruction in place of its own. The label, operands and comment keep their columns. */
function replaceInstruction(tokens: Token[], instruction: string): string | undefined {
  const first = tokens.findIndex(([kind]) => kind === 'm');
  if (first < 0) return undefined;
  const comment = tokens.findIndex(([kind]) => kind === 'c');
  const lead = joinTokens(tokens.slice(0, first));
  const old = joinTokens(tokens.slice(first, comment < 0 ? undefined : comment));
  const operandColumn = /^\S+\s*/.exec(old)?.[0].length ?? 0;
  const aligned = instruction.replace(/^\S+\s+/, (mnemonic) => `${mnemonic.trimEnd()} `.padEnd(operandColumn));
  return comment < 0 ? lead + aligned : lead + `${aligned} `.padEnd(old.length) + joinTokens(tokens.slice(comment));
}

/** Highlights each line, and gives it its address, its bytes and its spelling in the other dialect. */
export function annotateLines(
  session: Session,
  { text, highlight, compiled }: AnnotationInput,
  otherDialect: string | undefined,
): CodeLine[] {
  const { program } = session;
  const texts = text
    .replace(/^\uFEFF/, '')
    .trimEnd()
    .split(/\r\n?|\n/);
  const lines = texts.map((line, index): CodeLine => ({
    tokens: highlight(line),
    sourceLine: compiled?.sourceLines[index] || undefined,
  }));
  const entries =
    Math.min(program.lineTable.length, lines.length) <= MAX_DECODED_INSTRUCTIONS
      ? session.disassemble()
      : program.lineTable;
  for (const entry of entries as Iterable<Partial<DisassembledEntry> & Program['lineTable'][number]>) {
    if (isLibraryCode(program, entry)) break;
    const line = lines[entry.line - 1];
    const { kind, size, address, bytes, decoded } = entry;
    if (kind === 'padding' || size === 0 || line.address !== undefined) continue;
    line.address = program.pasted ? '' : address.toString(16);
    line.definitionName = decoded?.name;
    if (kind !== 'instruction' || !bytes || program.pasted) continue;
    line.bytes = formatHexBytes(bytes);
    if (!otherDialect || decoded?.text(otherDialect) === decoded?.text(program.dialect)) continue;
    const other = formatInDialect(session, entry as DisassembledEntry, otherDialect);
    const respelled = other && replaceInstruction(line.tokens, other);
    if (respelled) line.alternateTokens = highlight(respelled);
  }
  return lines;
}
