// Finds the instructions in what objdump, otool, gdb, lldb and Xcode print. Any other line is passed over.
import { BRANCH } from '../../abi/disassembly.ts';
import { blankBlockComments } from '../../abi/evidence.ts';

export interface PastedLine {
  line: number;
  address: number;
  /** Empty if none were printed. */
  bytes: number[];
  /** How many bytes were printed as one number. */
  unit: number;
  /** The bytes were printed as lldb does, as the number of a whole instruction. */
  isOpcode: boolean;
  /** It jumps through Windows' table of imports. */
  jumpsToImport: boolean;
  /** The instruction as an assembler would take it. */
  text: string;
  /** Where it branches to, and what the disassembler calls that place. */
  destination?: { address: number; name: string | undefined };
  /** The zeros that objdump prints as `...`. They may be read, but not run: the dots could be the reader's. */
  isElided?: true;
  relocation?: { symbol: string; addend: number };
}

/** Rows that follow one another in memory: a function, or part of one. */
export interface Block {
  /** Given to the first block of a function. */
  header?: { name: string | undefined; address: number; line: number };
  section: string;
  rows: PastedLine[];
}

export interface Paste {
  blocks: Block[];
  /** What objdump calls the kind of file, or empty. */
  format: string;
  /** `.eabi_attribute` lines, which a reader adds to name the float convention. */
  attributes: string[];
  /** Every address could also be a numeric label. */
  mayBeSource?: boolean;
}

const MAX_LINE_CHARS = 4000;
/** The most zeros that a literal pool is taken to hold in a row. */
const MAX_ELIDED_BYTES = 32;
const DEBUGGER_ROW = /^(?:[-=]>\s*)?(?:[^\s[]+\[)?0x([\da-f]+)\]?\s*(?:<(.*?)(?:\+(-?\d+))?>)?\s*:\s*(.*)/i;
/** `--visualize-jumps` draws arrows after the address. */
const OBJDUMP_ROW = /^([\da-f]{1,16}):\s[\s|/\\>+,'-]*(?:X\s+)?(.*)|^([\da-f]{16})\s+(?!<)(.*)/i;
/** From `--prefix-addresses`. */
const PREFIXED_ROW = /^([\da-f]{8,16}) <(.+?)(?:\+(0x[\da-f]+))?> (.+)/i;
/** What `objdump -D` prints as instructions, though a loader would change it or leave it out. */
const NOT_CODE =
  /^\.(?:interp|note|gnu|hash|dyn|rela?\.|eh_frame|(?:init|fini)_array|got|t?data|t?bss|comment|debug|ARM\.)/;
const OBJDUMP_HEADER = /^([\da-f]{8,16}) <(.+)>:$/i;
/** gdb's, lldb's and otool's. */
const NAMED_HEADER = /^Dump of assembler code for function (.+):$|^[^`]+`(.+):$|^(_[\w.$]+):$/i;
const RELOCATION = /^(?:R_|IMAGE_REL_|\w+_RELOC_)\w+\s+(.+?)(?:([-+])0x([\da-f]+))?$/;
/** `fadd` is a mnemonic, and as a number would be only half an instruction. */
const BYTES =
  /^(?:(?:0x)?[\da-f]{8}|[\da-f]{4} [\da-f]{4}|(?!fadd)(?:0x)?[\da-f]{4}|[\da-f]{2}(?: [\da-f]{2})*)(?=\s|$)/i;
const REMARK = /(?:^|\s)(?:#+\s|@|;|\/\/)\s*(.*)|;\s*(.*)/;

function parseBytes(group: string): number[] {
  return (group.match(/../g) ?? []).map((pair) => parseInt(pair, 16)).reverse();
}

function findNameInComment(remark: string): string | undefined {
  return /^(?:symbol stub for: )?([-+]\[.*?\]|[a-z_$][\w.$:]*(?:\(.*\))?(?: \+ \d+)?)/i
    .exec(remark)?.[1]
    .replace(' + ', '+');
}

function readRow(line: number, address: number, rest: string): PastedLine {
  const printed = BYTES.exec(rest)?.[0] ?? '';
  const groups = printed ? printed.replace(/^0x/i, '').split(' ') : [];
  const unit = (groups[0]?.length ?? 0) / 2;
  const row: PastedLine = {
    line,
    address,
    bytes: groups.flatMap(parseBytes),
    unit,
    text: '',
    isOpcode: /^0x/i.test(printed),
    jumpsToImport: /\bjmpq?\s.*<__imp_/.test(rest),
  };
  const written = rest.slice(printed.length).trim();
  const word = /<UNDEFINED> instruction: (0x[\da-f]+)/.exec(written)?.[1];
  const remark = REMARK.exec(written);
  const instruction = written.slice(0, remark?.index).trim();
  const annotated = /^(.*?[\s,])(?:0x)?([\da-f]+) <(.*)>$/i.exec(instruction);
  if (word) row.text = `.inst ${word}`;
  else row.text = annotated ? `${annotated[1]}0x${annotated[2]}` : instruction.replace(/ <.*>$/, '');
  const target = BRANCH.test(row.text) ? /[\s,]#?(0x[\da-f]+)$/i.exec(row.text)?.[1] : undefined;
  if (target)
    row.destination = {
      address: Number(target),
      name: annotated?.[3] ?? findNameInComment(remark?.[1] ?? remark?.[2] ?? ''),
    };
  return row;
}

class PasteReader {
  readonly paste: Paste = { blocks: [], format: '', attributes: [] };
  /** Lines that could be nothing but a disassembler's. */
  certain = 0;
  /** Lines that could also be source with a numeric label. */
  likely = 0;
  private section = '';
  private pending: { name: string; line: number } | undefined;
  /** Undefined after anything that breaks the run of addresses. */
  private block: Block | undefined;
  private lastAddress = 0;
  /** The block that a `...` has just ended. */
  private elided: { block: Block; line: number } | undefined;

  read(text: string, line: number): void {
    this.section = /^Disassembly of section (.+):$/i.exec(text)?.[1] ?? this.section;
    if (NOT_CODE.test(this.section) && this.paste.format !== 'binary') return;
    const row = DEBUGGER_ROW.exec(text) ?? PREFIXED_ROW.exec(text);
    if (row) {
      this.certain++;
      const [, address, name, offset = name && '0', rest] = row;
      return this.add(
        readRow(line, parseInt(address, 16), rest),
        name || undefined,
        offset ? Number(offset) : undefined,
      );
    }
    const [, short, shortRest, long, rest = shortRest] = OBJDUMP_ROW.exec(text) ?? [];
    if (short ?? long) return this.readObjdumpRow(short ?? long, rest, line);
    const header = OBJDUMP_HEADER.exec(text);
    const name = header?.[2] ?? NAMED_HEADER.exec(text)?.slice(1).find(Boolean);
    if (header) {
      this.certain++;
      this.lastAddress = parseInt(header[1], 16);
    }
    if (name) this.pending = { name, line };
    if (/^\.eabi_attribute\s/i.test(text)) this.paste.attributes.push(text);
    if (text === '...' && this.block) this.elided = { block: this.block, line };
    if (/^(?:\.\.\.$|End of assembler|Address range|Disassembly of|\((?:gdb|lldb)\))/i.test(text))
      this.block = undefined;
    this.paste.format ||=
      /^\S+:\s+file format (.+)/i.exec(text)?.[1].toLowerCase() ?? (text.includes('(__TEXT,') ? 'otool' : '');
  }

  private readObjdumpRow(digits: string, rest: string, line: number): void {
    const address = parseInt(digits, 16);
    const previous = this.block?.rows.at(-1);
    const relocation = RELOCATION.exec(rest);
    if (relocation && previous) {
      const addend = parseInt(`${relocation[2] ?? ''}${relocation[3] ?? '0'}`, 16);
      previous.relocation = { symbol: relocation[1], addend };
    }
    // A label in interleaved C, such as `bad:`, is also a hexadecimal number.
    if (relocation || (!/\d/.test(digits) && Math.abs(address - this.lastAddress) > 64)) return;
    const row = readRow(line, address, rest);
    if (row.bytes.length > 0 && row.text && /^\d/.test(digits)) this.certain++;
    else if (digits.length > 2 && /^\d/.test(digits)) this.likely++;
    if (!row.text && previous && previous.address + previous.bytes.length === address)
      previous.bytes.push(...row.bytes);
    else this.add(row, undefined, undefined);
  }

  /** Arm code keeps literals among its instructions, and objdump leaves out those that are zero, such as 0.0. */
  private restoreZeros(end: number): void {
    const { elided } = this;
    this.elided = undefined;
    const last = elided?.block.rows.at(-1);
    if (!elided || !last || last.unit < 2) return;
    const address = last.address + last.bytes.length;
    if (end <= address || end - address > MAX_ELIDED_BYTES) return;
    const bytes = Array<number>(end - address).fill(0);
    elided.block.rows.push({ ...readRow(elided.line, address, '.word 0x0'), bytes, isElided: true });
  }

  /** `name` and `offset` are from the row's own `<name+offset>`. */
  private add(row: PastedLine, name: string | undefined, offset: number | undefined): void {
    const { address, line } = row;
    if (!Number.isSafeInteger(address) || (!row.text && row.bytes.length === 0)) return;
    this.restoreZeros(address);
    const step = address - this.lastAddress;
    if (!this.block || this.pending || offset === 0 || step <= 0 || step > 15) {
      const start = address - Math.min(Math.max(offset ?? 0, 0), address);
      const starts = this.pending ?? (offset !== undefined && offset >= 0);
      const header = starts ? { name, line, ...this.pending, address: start } : undefined;
      this.block = { header, section: this.section, rows: [] };
      this.paste.blocks.push(this.block);
    }
    this.block.rows.push(row);
    this.pending = undefined;
    this.lastAddress = address;
  }
}

function readLines(lines: readonly string[]): Paste | undefined {
  const reader = new PasteReader();
  let written = 0;
  let directives = 0;
  lines.forEach((line, index) => {
    const text = line.trim();
    if (!text || text.length > MAX_LINE_CHARS || /^(?:\/\/|[#@;])/.test(text)) return;
    written++;
    if (/^\.(?:text|globl|global|section)\b/i.test(text)) directives++;
    reader.read(text, index + 1);
  });
  const convincing = reader.certain * (directives ? 4 : written) >= written || reader.likely * 2 > written;
  return convincing && reader.paste.blocks.length > 0
    ? { ...reader.paste, mayBeSource: reader.certain === 0 }
    : undefined;
}

/** Undefined if the text is not a disassembly. */
export function readPaste(lines: readonly string[]): Paste | undefined {
  const uncommented = blankBlockComments(lines);
  // Source may quote a disassembly in a block comment, and `objdump -S` may print half of a C comment.
  return uncommented === lines || readLines(uncommented) ? readLines(lines) : undefined;
}
