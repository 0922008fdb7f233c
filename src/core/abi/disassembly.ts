// What reading a pasted disassembly must know about particular processors.
import type { InferredSystem } from './infer-system.ts';
import { inferTarget } from './infer-target.ts';
import { TARGETS, type ArchitectureName, type TargetName } from './targets.ts';

/** An instruction whose last operand, if it is an address, is where it goes. */
export const BRANCH =
  /^(?:(?:bnd|notrack|addr32|[cd]s) +)?(?:call[lq]?|j[a-z]+|loop\w*|b(?:lx?)?(?:\.?[a-z]{2})?(?:\.[nw])?|[ct]bn?z)\s/i;
/** Padding, for which any no-operation of the same length will do. */
export const PADDING = /^(?:(?:data16|cs) +)*(?:nop[wlq]?\b|xchg +%?ax, *%?ax)/i;
/** In an object file, an address that the linker has yet to fill in. */
export const BLANK_ADDRESS = /^adrp\s|\b0x0\(%rip\)|\[rip(?: ?\+ ?0x0)?\]|\s\(%rip\)/i;
/** Setting up the pointer to the GOT does no harm unlinked; using it has a relocation of its own. */
export const HARMLESS_RELOCATION = /^_GLOBAL_OFFSET_TABLE_|^\*ABS\*$/;

const FORMATS: readonly (readonly [RegExp, TargetName])[] = [
  [/^mach-o.*arm64/, 'arm64-apple'],
  [/^mach-o.*x86-64/, 'x86-64-apple'],
  [/^(?:pei?|coff)-x86-64/, 'x86-64-windows'],
  [/aarch64/, 'arm64-linux'],
  [/x86-64/, 'x86-64-linux'],
  [/i386/, 'i386-linux'],
];

/** `format` is what objdump calls the file, or empty. Without it, the address tells the system. */
export function inferPasteTarget(lines: readonly string[], address: number, format: string): InferredSystem {
  const named = FORMATS.find(([pattern]) => pattern.test(format))?.[1];
  if (named) return { target: named };
  const inference = inferTarget([lines]);
  const { architecture } = TARGETS[inference.target];
  if (architecture === 'armv7' && address >= TARGETS['armv7-bare'].layout.stackTop) return { target: 'armv7-linux' };
  if (architecture === 'armv7') return inference;
  const wide = architecture === 'arm64' ? 'arm64' : 'x86-64';
  if (format === 'otool' && architecture !== 'i386') return { target: `${wide}-apple` };
  if (format || address < 2 ** 32) return inference;
  const windows =
    wide === 'x86-64' && (Math.floor(address / 2 ** 28) === 0x14 || Math.floor(address / 2 ** 32) === 0x7ff6);
  if (windows) return { target: 'x86-64-windows' };
  return address < 2 ** 33 ? { target: `${wide}-apple` } : { target: `${wide}-linux`, candidate: inference.candidate };
}

interface Evidence {
  address: number;
  text: string;
  /** How many bytes the disassembler printed as one number; 0 if it printed none. */
  unit: number;
}

/** Whether a function's instructions are Thumb (1) or not (0). Undefined where nothing shows it. */
export function getPointerTag(instructions: readonly Evidence[], architecture: ArchitectureName): number | undefined {
  if (architecture !== 'armv7') return 0;
  const thumb = ({ address, text, unit }: Evidence): boolean =>
    unit === 2 || address % 4 !== 0 || /^(?:\w+\.[wn]|it[te]*|cbn?z)\s/i.test(text);
  if (instructions.some(thumb)) return 1;
  return instructions.length > 1 || instructions[0]?.unit === 4 ? 0 : undefined;
}

/** ARM instructions whose text shows every bit. gdb prints a literal as one, even in a Thumb function. */
export const EXACT_ARM_WORD =
  /^(?:(?:and|eor|sub|rsb|add|adc|sbc|rsc|orr|bic)s?|(?:ldr|str)b?t?|(?:ldm|stm)(?:[id][ab])?|mov[wt]|svc|\.inst)(?:eq|ne|c[sc]|h[si]|l[oste]|mi|pl|v[sc]|g[et])?\s/i;

export function printsLiteralsAsCode(architecture: ArchitectureName): boolean {
  return architecture === 'armv7';
}
