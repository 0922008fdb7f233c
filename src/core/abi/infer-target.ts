// Infers what a source does not declare. The evidence is its statements, never its comments or strings.
import type { ConventionName } from './convention.ts';
import { extractEvidence, type Evidence, type SemicolonRole } from './evidence.ts';
import { inferSystem, type InferredSystem } from './infer-system.ts';
import { TARGETS, type ArchitectureName, type Target, type TargetName } from './targets.ts';

export interface ReaderSettings {
  /** The dialect to start reading in, if the text shows one. */
  dialect: string | undefined;
  /**
   * For ARMv7 code with no directive that selects an instruction set. `certain`: it is a compiler's Thumb code without
   * its directives. `fallback`: it is Thumb if it does not assemble as ARM. `ambiguous`: it may be either, and it reads pc.
   */
  thumb?: 'certain' | 'fallback' | 'ambiguous';
  /** Where the text names the convention that it was compiled for. */
  convention?: ConventionName;
}

type Family = 'x86' | 'arm64' | 'armv7';

const CONDITION = '(?:eq|ne|cs|cc|hs|lo|mi|pl|vs|vc|hi|ls|ge|lt|gt|le)';

/** Each statement that matches is a vote. Names such as `r8` and `sp`, which several families have, are left out. */
const VOTES: Readonly<Record<Family, RegExp>> = {
  x86: /^(?:call[lq]?|j[a-z]{1,4}|leave[lq]?|lea[lq]?|syscall|int3?|ret[lq]|ret +\$?\d\w*|endbr\d+|xor|inc|dec|imul|cqo|cdq|cltq|(?:mov|add|sub|cmp)[lq]|(?:push|pop)[lq]? +[^{ ]+|\.(?:intel|att)_syntax)(?: |$)|^[a-z].*?(?:[ ,[(%*+](?:[er](?:[abcd]x|[sd]i|[sbi]p)|r\d+[dwb]|xmm\d+|[abcd][lhx])\b|%r\d|word ptr)/gm,
  arm64:
    /^(?:stp|ldp|adrp|ldur|stur|cset|csel|b\.[a-z]{2}|blr|br|paciasp|\.arch armv[89]\S*)(?: |$)|^[a-z][\w.]* +(?:[xw](?:[12]?\d|30|zr)|v\d+\.\w+(?:\[\d+\])?)(?:,|$)|^[a-z].*\[x\d+[,\]]|^f[a-z]+ [sdh]\d+,/gm,
  armv7: new RegExp(
    String.raw`^(?:bl?x${CONDITION}?|(?:ldm|stm)\w*|it[te]{0,3}|cps\w*|swi|v(?:ldr|str|mov|add|mul|push|pop)(?:\.\w+)*(?= +[{dsr])|\.(?:syntax|thumb\w*|arm|eabi_attribute|fpu|code))(?: |$)|^(?:push|pop)\S* *\{|^[a-z][\w.]* +(?:r[0-7]|ip|pc|sl|[cs]psr\w*)!?(?: *,|$)|^[a-z][\w.]* +r\d+, *(?:[#=]|r[0-7]\b|r\d+,)|\.req +r`,
    'gm',
  ),
};

/** Both ARM families have these. */
const EITHER_ARM = new RegExp(String.raw`^(?:bl?|b${CONDITION}|ldr|str|svc|wfi) (?!=)|, *#`, 'm');
const WIDE_X86 =
  /\b(?:r(?:[abcd]x|[sd]i|[sbi]p)|r(?:[89]|1[0-5])[dwb]?|[sd]il|[sb]pl|xmm(?:[89]|1[0-5])|rip|movabs|syscall|cltq|cdqe|cqo|cqto|endbr64|(?:mov|push|pop|call|ret|add|sub)q(?! .*mm\d))\b/;
const NARROW_X86 =
  /\be[sb]p\b|[[(]%?e(?:[abcd]x|[sd]i)|^(?:push|pop)l? +%?e(?:[abcd]x|[sd]i)\b|^(?:pushl|popl|calll|retl|(?:push|pop)(?:a[ld]?|f[ld])|jcxz|endbr32|int +\$?(?:0x80|80h|128))\b|^\.code32/m;
/** A constant is passed on the stack, and no register is. */
const PUSHES_ARGUMENT = /^push (?:\$|\d|offset ).*\ncall /m;
const ATT = /%(?:[er]?(?:[abcd]x|[sd]i|[sbi]p)|[abcd][lh]|r\d|xmm|st)|^[a-z]+ +[$*]|^(?:call|ret|push|leave)[lq]\b/m;
const INTEL =
  /^[a-z]+ .*(?:\[|\b(?:[er]?(?:[abcd]x|[sd]i|[sb]p)|[abcd][lh]|r\d+[dwb]?|xmm\d+|ptr|offset)\b)|^(?:push|ret|int) +\d/m;

const SELECTS_INSTRUCTION_SET = /^\.(?:thumb(?:_func)?|force_thumb|arm|code)(?: |$)/m;
/** Compiler Explorer hides these, so a text that has one is complete. */
const STRUCTURE = /^\.(?:globa?l|text|section|syntax)(?: |$)/m;
/** Unified syntax also accepts `it` and `.w` in ARM code. */
const THUMB_MNEMONIC = /^(?:it[te]{0,3}|cbn?z|tb[bh]|addw|subw|orn|[a-z]+\.[wn]) /m;
const THUMB_FRAME = /^push \{r7(?:, lr)?\}\n(?:sub sp.*\n)?(?:add|mov) r7, sp\b/m;
/** What compilers write only for Thumb: an offset from a pc that reads 4 ahead. */
const THUMB_PC_OFFSET = /\.lpi?c[\d_]+\+4\)/;
const ARM_PC_OFFSET = /\.lpi?c[\d_]+\+8\)/;
const THUMB_ONLY = /^(?:cbn?z|tb[bh]|addw|subw|orn|[a-z]+\.n) /m;
/** Uses an address whose value depends on the instruction set. */
const READS_PC = /^(?!pop|ldm)[a-z]\S* [^\n{]*[,[] ?(?:pc|r15)\b|^add\S* (?:pc|r15)\b|^[a-z].*[ ,=]\. ?[-+]/m;

function countMatches(code: string, pattern: RegExp): number {
  return code.match(pattern)?.length ?? 0;
}

/** Undefined if no statement is particular to one family. */
function inferFamily({ instructions }: Evidence): Family | undefined {
  const [x86, arm64, armv7] = [VOTES.x86, VOTES.arm64, VOTES.armv7].map((votes) => countMatches(instructions, votes));
  if (armv7 > Math.max(x86, arm64)) return 'armv7';
  if (arm64 > x86) return 'arm64';
  return x86 > 0 ? 'x86' : undefined;
}

function inferArchitecture(family: Family | undefined, { instructions }: Evidence): ArchitectureName {
  if (family === 'arm64' || family === 'armv7') return family;
  if (!family && EITHER_ARM.test(instructions)) return /^ret\b/m.test(instructions) ? 'arm64' : 'armv7';
  const operations = instructions.replace(/^(?:\.(?!code)|(?:call|j[a-z]+) (?![*%[]|.*ptr)).*/gm, '');
  const isNarrow = NARROW_X86.test(operations) || (PUSHES_ARGUMENT.test(instructions) && !/\bedi\b/.test(operations));
  return isNarrow && !WIDE_X86.test(operations) ? 'i386' : 'x86-64';
}

/** `files` holds the lines of each source. */
export function inferTarget(
  files: readonly (readonly string[])[],
  semicolon: SemicolonRole = 'separator',
): InferredSystem {
  const beforeSemicolons = extractEvidence(files, 'comment');
  const isSplit = semicolon === 'separator' && files.some((lines) => lines.some((line) => line.includes(';')));
  const evidence = isSplit ? extractEvidence(files, semicolon) : beforeSemicolons;
  // What follows a `;` is a comment on Apple arm64, so it counts only once that target is ruled out.
  const architecture = inferArchitecture(inferFamily(beforeSemicolons) ?? inferFamily(evidence), evidence);
  return inferSystem(architecture, architecture === 'arm64' ? beforeSemicolons : evidence);
}

/** The two ways to pass floats on a target that has a choice, the one with registers of their own first. */
export function getFloatConventions({ architecture }: Target): ConventionName[] | undefined {
  return architecture === 'armv7' ? ['aapcs32-hard', 'aapcs32-soft'] : undefined;
}

/** ARMv7 code passes floats in core registers or in VFP's. Compilers say which, and soft-float helpers give it away. */
function inferFloatConvention(code: string): ConventionName | undefined {
  if (/^\.eabi_attribute (?:28|tag_abi_vfp_args), ?1/m.test(code)) return 'aapcs32-hard';
  const compiled = /^\.eabi_attribute (?:26,|(?:28|tag_abi_vfp_args), ?0)/m.test(code);
  return compiled || (/__aeabi_[df]/.test(code) && !/^v[a-z]+[. ]/m.test(code)) ? 'aapcs32-soft' : undefined;
}

function inferThumb({ code, definedNames }: Evidence): ReaderSettings['thumb'] {
  if (SELECTS_INSTRUCTION_SET.test(code) || ARM_PC_OFFSET.test(code)) return undefined;
  const hasThumbMnemonic = THUMB_MNEMONIC.test(code);
  if (STRUCTURE.test(code) || definedNames.has('_start')) return hasThumbMnemonic ? 'fallback' : undefined;
  if (THUMB_PC_OFFSET.test(code) || THUMB_ONLY.test(code)) return 'certain';
  if (!hasThumbMnemonic && !THUMB_FRAME.test(code)) return undefined;
  return READS_PC.test(code) ? 'ambiguous' : 'certain';
}

export function inferReaderSettings(
  lines: readonly string[],
  target: TargetName,
  semicolon: SemicolonRole = 'separator',
): ReaderSettings {
  const { architecture, system } = TARGETS[target];
  if (architecture === 'arm64') return { dialect: undefined };
  const evidence = extractEvidence([lines], semicolon);
  if (architecture === 'armv7') {
    // The processor leaves reset in ARM state.
    const thumb = system === 'bare' ? undefined : inferThumb(evidence);
    return { dialect: undefined, thumb, convention: inferFloatConvention(evidence.code) };
  }
  const undeclared = evidence.instructions.split(/^\.(?:intel|att)_syntax/m, 1)[0];
  return { dialect: !ATT.test(undeclared) && INTEL.test(undeclared) ? 'intel' : undefined };
}
