// What a target's C compiler does beyond the sizes in its data model. The answers are Clang's.
import type { ArchitectureName, Target, TargetName } from './targets.ts';

export interface CPlatform {
  wideCharacter: 'unsigned short' | 'int' | 'unsigned int';
  /** Present if `long double` is the x87's format, padded to its size. */
  longDoubleBits?: 80;
  bitFieldRule: 'system-v' | 'aapcs' | 'microsoft';
  /** What the `aligned` attribute means with no argument. */
  defaultAlignment: number;
  /** As `-D` takes them, between spaces. */
  macros: string;
}

const ARCHITECTURE_MACROS: Record<ArchitectureName, string> = {
  'x86-64': '__x86_64__ __x86_64 __amd64__ __amd64',
  i386: '__i386__ __i386',
  arm64: '__aarch64__ __AARCH64EL__ __ARM_ARCH=8',
  armv7: '__arm__ __ARMEL__ __ARM_EABI__ __ARM_ARCH_7A__ __ARM_ARCH=7',
};

const SYSTEM_MACROS: Record<Target['system'], string> = {
  linux: '__linux__ __linux __gnu_linux__ __unix__ __unix __ELF__',
  apple: '__APPLE__ __MACH__',
  windows: '_WIN32 _WIN64',
  bare: '__ELF__',
};

const TARGET_MACROS: Partial<Record<TargetName, string>> = {
  'arm64-apple': '__arm64__',
  'armv7-linux': '__ARM_PCS_VFP',
  'armv7-bare': '__SOFTFP__',
};

export function getCPlatform({ name, architecture, instructionSet, system }: Target): CPlatform {
  const common = {
    defaultAlignment: architecture === 'armv7' ? 8 : 16,
    macros: [ARCHITECTURE_MACROS[architecture], SYSTEM_MACROS[system], TARGET_MACROS[name] ?? []].flat().join(' '),
  };
  if (system === 'windows') return { ...common, wideCharacter: 'unsigned short', bitFieldRule: 'microsoft' };
  if (instructionSet === 'x86')
    return { ...common, wideCharacter: 'int', bitFieldRule: 'system-v', longDoubleBits: 80 };
  if (system === 'apple') return { ...common, wideCharacter: 'int', bitFieldRule: 'system-v' };
  return { ...common, wideCharacter: 'unsigned int', bitFieldRule: 'aapcs' };
}
