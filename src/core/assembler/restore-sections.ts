// Compiler Explorer hides section and alignment directives, so variables and strings stand among the code. Such a text
// has neither a global symbol nor `_start`, so no real linker makes a program of it.
import type { Target } from '../abi/targets.ts';
import { MAX_ANCHOR_OFFSET, MISSING_DATA_PREFIX } from '../program/missing-data.ts';
import type { Diagnostic } from '../syntax/problem.ts';
import { PLACES_DATA } from './directives/index.ts';
import { SECTION_DIRECTIVES } from './directives/sections.ts';
import { ASSIGNMENT } from './read.ts';
import { getHead, splitLabels, type Statement } from './statements.ts';

const STRUCTURE = new Set([
  'globl',
  'global',
  'macro',
  'rept',
  'irp',
  'org',
  ...Object.keys(SECTION_DIRECTIVES).flatMap((names) => names.split(' ')),
]);
/** Local labels that compilers put on constants, as opposed to literal pools and jump tables. */
const CONSTANT_LABEL = /^(?:\.LC\d|[.l]?[L_]\.str|\.L__|l___|\.Lswitch|\.Lstr)/;
const COMPILERS_LABEL = /^(?:\.?L(?:BB|C?\d|CPI|JTI|ANCHOR)|[.l]?[L_]\.?(?:str|__))|_MergedGlobals|[(<]|::/;
const MEASURES_DATA = /^(?:\.(?:set|equ)\s+\S+?\s*,|[\w.]+\s*=)[\s(]*[.$]\s*-/i;
/** An instruction with an operand like `. - 16` relies on everything staying where it was written. */
const COUNTS_FROM_HERE = /^[a-z][\w.]*\s(?:[^=]*,)?\s*\.\s*[-+]\s*\d/i;
const SUBTRAHEND = /-[\s(]*([\p{L}_][\p{L}\d_.$]*)/gu;
const VECTOR_OPERATION = /\b[xy]mm\d|\bq\d+\b|\bv\d+\.|^v(?:ld|st)\d/i;
const ALIGNED_VECTOR_ACCESS = /^(?:movap[sd]|movdqa)\s.*\brip\b|xmmword ptr|:(?:64|128)\]/i;
const VECTOR_ALIGNMENT = 16;
const ANCHOR = /^(?:\.set\s+(\.LANCHOR\d+)\s*,|(\.LANCHOR\d+)\s*=)\s*\.\s*\+\s*0\s*$/;

type Parts = ReturnType<typeof splitLabels>;

function getAnchorName(text: string): string | undefined {
  return ANCHOR.exec(text)?.slice(1).join('');
}

/** Clang gathers several variables under one local label. */
function namesVariable(label: string): boolean {
  return label.includes('_MergedGlobals') || !/^(?:\.L|L[A-Z]|l[CJ_]|\d)/.test(label);
}

function isInstruction({ text }: Statement): boolean {
  return text !== '' && !text.startsWith('.') && !ASSIGNMENT.test(text);
}

/** GCC reaches data through an anchor, so a filter of unused labels may drop that data and leave the anchor bare. */
export function findBareAnchors(statements: readonly Statement[]): Diagnostic[] {
  const bare: Diagnostic[] = [];
  let isOpen = false;
  for (const statement of statements) {
    const { text } = splitLabels(statement).rest;
    const name = getAnchorName(text);
    if (name) bare.push({ problem: { kind: 'hidden-data', name }, line: statement.line, column: 1 });
    else if (isOpen && PLACES_DATA.has(getHead(text))) bare.pop();
    else if (!text || text.startsWith('.')) continue;
    isOpen = name !== undefined;
  }
  return bare;
}

/**
 * `complete`: it means what it means to the real toolchain. `compiled`: a compiler wrote it, so its data has lost its
 * sections and alignment. `fragment`: it has variables, and may rely on where they are.
 */
export function classifyLayout(statements: readonly Statement[]): 'complete' | 'compiled' | 'fragment' {
  const parts = statements.map(splitLabels);
  const texts = parts.map(({ rest }) => rest.text);
  const heads = texts.map(getHead);
  const labels = new Set(parts.flatMap((part) => part.labels.map(({ text }) => text)));
  if (heads.some((head) => head.startsWith('.') && STRUCTURE.has(head.slice(1)))) return 'complete';
  if (labels.has('_start') || !heads.some((head) => PLACES_DATA.has(head))) return 'complete';
  const measuresDistance = (text: string): boolean =>
    COUNTS_FROM_HERE.test(text) ||
    (!text.includes('"') && text.matchAll(SUBTRAHEND).some(([, name]) => labels.has(name) && namesVariable(name)));
  const isCompiled =
    labels.values().some((label) => COMPILERS_LABEL.test(label)) ||
    texts.some((text) => getAnchorName(text) ?? (!text.startsWith('.') && ALIGNED_VECTOR_ACCESS.test(text)));
  return isCompiled && !texts.some(measuresDistance) ? 'compiled' : 'fragment';
}

/** Leaves everything where it was written, and lets the program store to its variables. Undefined if it has none. */
export function makeVariablesWritable(statements: readonly Statement[]): Statement[] | undefined {
  let isNamed = false;
  for (const { labels, rest } of statements.map(splitLabels)) {
    isNamed ||= labels.some(({ text }) => namesVariable(text));
    if (isInstruction(rest)) isNamed = false;
    else if (isNamed && PLACES_DATA.has(getHead(rest.text)))
      return [{ ...statements[0], text: '.section .text, "awx"' }, ...statements];
  }
  return undefined;
}

const DATA_WIDTHS: readonly (readonly [RegExp, number])[] = [
  [/^\.(?:short|hword|value|2byte)$/, 2],
  [/^\.(?:long|int|word|4byte|float|single)$/, 4],
  [/^\.(?:quad|xword|dword|8byte|double)$/, 8],
];

/** Of the data from `start` to the next label. Escapes make a string seem longer than it is. */
function estimateDataSize(parts: readonly Parts[], start: number): number {
  let size = 0;
  for (let index = start; index < parts.length && (index === start || parts[index].labels.length === 0); index++) {
    const { text } = parts[index].rest;
    const head = getHead(text);
    if (!PLACES_DATA.has(head)) break;
    if (/^\.(?:zero|space|skip)$/.test(head)) size += parseInt(text.slice(head.length)) || VECTOR_ALIGNMENT;
    else if (text.includes('"')) size += text.length - text.indexOf('"') - (head === '.ascii' ? 2 : 1);
    else size += text.split(',').length * (DATA_WIDTHS.find(([pattern]) => pattern.test(head))?.[1] ?? 1);
  }
  return size;
}

/** Puts each labelled datum in a section, with no more padding than a compiler's code could rely on. */
export function restoreSections(statements: readonly Statement[], target: Target, wordSize: number): Statement[] {
  const parts = statements.map(splitLabels);
  const usesVectors = parts.some(({ rest }) => isInstruction(rest) && VECTOR_OPERATION.test(rest.text));
  // Where `.word` is four bytes, so is an instruction, and the scaled offset of a load needs an aligned address.
  const maxScalarAlignment = wordSize === 2 ? 1 : target.layout.stackTop > 2 ** 32 ? 8 : 4;
  const restored: Statement[] = [];
  /** Labels and other statements that belong to the next instruction or datum. */
  let pending: Statement[] = [];
  let names: string[] = [];
  /** Where the labelled data that is being read goes; undefined among instructions. */
  let section: string | undefined;
  /** GCC reaches the variables after an anchor by their offsets from it, and pads them itself. */
  let anchor: string | undefined;
  /** Data that stayed in the code may have left the next instruction misaligned. */
  let hasDataInCode = false;

  function flushPending(): void {
    for (const next of pending) restored.push(next);
    [pending, names] = [[], []];
  }

  function insert(text: string, statement: Statement): void {
    restored.push({ ...statement, text });
  }

  /** The filter may have dropped the anchor's last variables, so whatever else it can reach is marked as missing. */
  function closeAnchor(statement: Statement): void {
    if (anchor) insert(`"${MISSING_DATA_PREFIX}${anchor}": .zero ${MAX_ANCHOR_OFFSET}`, statement);
    anchor = undefined;
  }

  function chooseAlignment(index: number, continuesSection: boolean): number {
    if (names.some((name) => name.includes('CPI')) || section === '.rodata') return VECTOR_ALIGNMENT;
    const head = getHead(parts[index].rest.text);
    // A table of bytes or halfwords must directly follow the instruction that reads it.
    if (section === '.text') return /^\.(?:asci|string|2?byte|short|hword)/.test(head) ? 1 : 4;
    const size = estimateDataSize(parts, index);
    if (!continuesSection || (usesVectors && size >= VECTOR_ALIGNMENT)) return VECTOR_ALIGNMENT;
    // The size of a type is a multiple of its alignment.
    return /^\.(?:asciz|string)/.test(head) ? 1 : Math.min(size & -size || 1, maxScalarAlignment);
  }

  statements.forEach((statement, index) => {
    const { labels, rest } = parts[index];
    pending.push(statement);
    for (const label of labels) names.push(label.text);
    // `length = . - text` must stay with the data that it measures.
    if (section && MEASURES_DATA.test(rest.text)) return flushPending();
    if (isInstruction(rest)) {
      closeAnchor(statements[index - 1]);
      if (section) for (const text of ['.text', `.balign ${hasDataInCode ? 4 : 1}`]) insert(text, statement);
      [section, hasDataInCode] = [undefined, false];
    } else if (!PLACES_DATA.has(getHead(rest.text))) return;
    else if (names.length > 0) {
      const newAnchor =
        pending.map(({ text }) => getAnchorName(text)).find(Boolean) ??
        names.find((name) => name.startsWith('.LANCHOR'));
      if (newAnchor) closeAnchor(statement);
      const previousSection = section;
      const isVariable = newAnchor !== undefined || anchor !== undefined || names.some(namesVariable);
      section = isVariable ? '.data' : names.some((name) => CONSTANT_LABEL.test(name)) ? '.rodata' : '.text';
      insert(section, statement);
      if (!anchor) insert(`.balign ${chooseAlignment(index, !newAnchor && section === previousSection)}`, statement);
      anchor ??= newAnchor;
      hasDataInCode ||= section === '.text';
    }
    flushPending();
  });
  closeAnchor(statements[statements.length - 1]);
  return restored.concat(pending);
}
