// Which system a source is for, once its architecture is known. What only one toolchain accepts outranks a naming habit.
import { MICROSOFT_LABEL, type Evidence } from './evidence.ts';
import type { ArchitectureName, TargetName } from './targets.ts';

export interface InferredSystem {
  target: TargetName;
  /** Another target that fits as well, and on which the result differs. */
  alternative?: TargetName;
  /** The text shows no system, but how it passes arguments may still show this one. */
  candidate?: { target: TargetName; reservesShadowSpace: boolean };
}

const MACH_O =
  /^\.(?:build_version|subsections_via_symbols|macosx_version_min|zerofill|cstring|section __(?:text|data)\w* ?,)|@(?:got)?page/m;
const COFF = /^\.(?:seh_|def )/m;
const ELF = /@(?:plt|function|object|progbits)|%function|:lo12:|^\.size |^\.section \.note\.gnu-stack/m;

const APPLE_SYSTEM_CALL =
  /^mov\w* [xw]16,.*\n(?:.*\n){0,6}svc |^mov\w* .*\b0x2000[\da-f]{3}\b.*\n(?:.*\n){0,6}syscall/m;
const LINUX_SYSTEM_CALL = /^(?:mov|ldr)\w* [xw]8,.*\n(?:.*\n){0,6}svc |^syscall$/m;
/** Linux has an `_exit` of its own. */
const APPLE_LIBRARY_CALL =
  /^(?:bl?|callq?|jmpq?) (_(?:s?n?printf|puts|putchar|[mc]alloc|free|str(?:len|cmp|cpy)|mem(?:cpy|set)|abs|objc_\w+))$/gm;
const WINDOWS_NAME =
  /\b(__imp_\w+|__(?:real|xmm)@)|(\.refptr\.)|^(?:call|jmp)q? (__main|_+chkstk(?:_ms)?|__mingw_\w+|__acrt_iob_func|__security_check_cookie)$/gm;
const RESERVES_SHADOW_SPACE =
  /^subq? (?:rsp, ?|\$)(?:3[2-9]|[4-9]\d|\d{3,}|0x0*(?:[2-9a-f][\da-f]|[1-9a-f][\da-f]{2,})|0*[2-9][\da-f]h)\b/m;

function usesExternalName({ code, definedNames }: Evidence, pattern: RegExp): boolean {
  return code.matchAll(pattern).some((match) => !definedNames.has(match.slice(1).join('')));
}

function infer64BitSystem(architecture: 'x86-64' | 'arm64', evidence: Evidence): InferredSystem {
  const { code, definedNames } = evidence;
  const [linux, apple] = [{ target: `${architecture}-linux` }, { target: `${architecture}-apple` }] as const;
  const windows = architecture === 'x86-64' ? ({ target: 'x86-64-windows' } as const) : undefined;
  if (MACH_O.test(code)) return apple;
  if (windows && COFF.test(code)) return windows;
  if (ELF.test(code)) return linux;
  const hasAppleMain = definedNames.has('_main') && !definedNames.has('main');
  // Apple's kernel takes the number in x16, and Linux's in x8.
  if (/^svc #?(?:0x80|128)$/m.test(code) && /^\w+ [xw]16,/m.test(code)) return apple;
  if (APPLE_SYSTEM_CALL.test(code) && (windows || !LINUX_SYSTEM_CALL.test(code))) return apple;
  if (LINUX_SYSTEM_CALL.test(code) && (!hasAppleMain || definedNames.has('_start'))) return linux;
  const hasLinuxMain = definedNames.has('main') && !definedNames.has('_main');
  if (hasAppleMain || (!hasLinuxMain && usesExternalName(evidence, APPLE_LIBRARY_CALL))) return apple;
  if (!windows) return linux;
  if (/^\.section \.rdata/m.test(code) || definedNames.has(MICROSOFT_LABEL) || usesExternalName(evidence, WINDOWS_NAME))
    return windows;
  return { ...linux, candidate: { ...windows, reservesShadowSpace: RESERVES_SHADOW_SPACE.test(code) } };
}

const EXCEPTION_RETURN = /^(?:eret|rfe\w*)(?: |$)|^(?:movs|subs)(?:\.w)? (?:pc|r15) ?,|\b(?:pc|r15) ?\} ?\^/m;
/** These fault or are unpredictable in User mode, unlike p15's barriers and thread register. */
const PRIVILEGED =
  /^(?:smc|hvc|srs\w*)(?: |$)|^mcr p15,(?!.*\b(?:c13|c7, ?c10, ?[45]|c7, ?c5, ?4)\b)|^(?:msr|mrs)\w* .*\b(?:spsr|(?:sp|lr|elr|r\d+)_[a-z]{3}\b)|\} ?\^/m;
/** User mode ignores these. */
const CONTROLS_MODE = /^(?:cps(?:i[de])?|wfi)(?: |$)|^msr\w* cpsr_[fsx]*c/m;
/** Writes the mode as well as the flags, and may be meant for either. */
const WRITES_CPSR = /^msr\w* cpsr ?,/m;
const SETS_STACK_POINTER = /^(?:ldr (?:sp|r13) ?, ?=|mov[wt]? (?:sp|r13) ?, ?#)/m;
const VECTOR_SECTION = /^\.section [._]*(?:text\.)?(?:isr_)?vectors?(?:_?table)?\b/m;
const SETS_VECTOR_BASE = /^mcr p15, ?#?[04], ?\w+, ?c12\b/m;
const VECTOR_TABLE = /^(?:b \S+|ldr pc,.*)\n(?:(?:b \S+|ldr pc,.*|nop|\.word 0)\n){6}/;
const ARM_LINUX_SYSTEM_CALL = /^(?:mov|ldr)\w* r7 ?,.*\n(?:.*\n){0,6}(?:svc|swi) #?(?:0x)?0+$|^bl? _?exit$/m;

function inferArmv7System({ code, definedNames }: Evidence): InferredSystem {
  const [linux, bare] = [{ target: 'armv7-linux' }, { target: 'armv7-bare' }] as const;
  const ambiguous = { ...linux, alternative: bare.target };
  const hasMain = definedNames.has('main');
  const callsLinux = ARM_LINUX_SYSTEM_CALL.test(code);
  const isHosted = callsLinux || (hasMain && !definedNames.has('_start'));
  const isPrivileged = EXCEPTION_RETURN.test(code) || PRIVILEGED.test(code);
  const controlsMode = CONTROLS_MODE.test(code);
  const writesCpsr = WRITES_CPSR.test(code);
  const setsStackPointer = SETS_STACK_POINTER.test(code);
  // A jump table looks like a vector table, so in a hosted program it needs other evidence.
  const hasVectors = VECTOR_SECTION.test(code) || VECTOR_TABLE.test(code.replace(/^\.(?!word).*\n/gm, ''));
  if (hasVectors && (!isHosted || isPrivileged || controlsMode || writesCpsr || setsStackPointer)) return bare;
  if (SETS_VECTOR_BASE.test(code)) return bare;
  if (isPrivileged) return isHosted && !setsStackPointer ? ambiguous : bare;
  if (!controlsMode && !writesCpsr) return linux;
  if (isHosted) return setsStackPointer && !callsLinux ? ambiguous : linux;
  return controlsMode || setsStackPointer || definedNames.has('_start') ? bare : ambiguous;
}

export function inferSystem(architecture: ArchitectureName, evidence: Evidence): InferredSystem {
  if (architecture === 'i386') return { target: 'i386-linux' };
  return architecture === 'armv7' ? inferArmv7System(evidence) : infer64BitSystem(architecture, evidence);
}
