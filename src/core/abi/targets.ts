import type { ConventionName } from './convention.ts';

export type ArchitectureName = 'x86-64' | 'i386' | 'arm64' | 'armv7';

export type TargetName =
  | 'x86-64-linux'
  | 'x86-64-apple'
  | 'x86-64-windows'
  | 'i386-linux'
  | 'arm64-linux'
  | 'arm64-apple'
  | 'armv7-linux'
  | 'armv7-bare';

/** Where things go in memory: close to where the real system puts them with address randomisation off. */
export interface AddressLayout {
  code: number;
  /** The heap starts here, unless the program reaches past it. */
  heap: number;
  /** The C library, and the startup code that calls the entry. */
  library: number;
  /** The first address above the stack. On a bare target, the end of RAM. */
  stackTop: number;
}

export interface Target {
  name: TargetName;
  architecture: ArchitectureName;
  /** The table that it shares with its relatives, by directory name. */
  instructionSet: 'x86' | 'arm64' | 'armv7';
  system: 'linux' | 'apple' | 'windows' | 'bare';
  /** What the platform puts before a C name. */
  symbolPrefix: '' | '_';
  convention: ConventionName;
  layout: AddressLayout;
}

const LINUX_64: AddressLayout = { code: 0x401000, heap: 0x10000000, library: 0x7f000000, stackTop: 0x7ffffffff000 };
const APPLE: AddressLayout = { code: 0x100004000, heap: 0x600000000000, library: 0x180000000, stackTop: 0x16fe00000 };

function defineTarget(name: TargetName, convention: ConventionName, layout: AddressLayout): Target {
  const split = name.lastIndexOf('-');
  const architecture = name.slice(0, split) as ArchitectureName;
  const system = name.slice(split + 1) as Target['system'];
  const instructionSet = architecture === 'arm64' || architecture === 'armv7' ? architecture : 'x86';
  return {
    name,
    architecture,
    instructionSet,
    system,
    symbolPrefix: system === 'apple' ? '_' : '',
    convention,
    layout,
  };
}

export const TARGETS = Object.fromEntries(
  [
    defineTarget('x86-64-linux', 'sysv-x86-64', LINUX_64),
    defineTarget('x86-64-apple', 'sysv-x86-64', { ...APPLE, stackTop: 0x7ff7bff00000 }),
    defineTarget('x86-64-windows', 'microsoft-x64', {
      code: 0x140001000,
      heap: 0x20000000000,
      library: 0x77000000,
      stackTop: 0xa00000,
    }),
    defineTarget('i386-linux', 'cdecl', {
      code: 0x8049000,
      heap: 0x18000000,
      library: 0xf7d00000,
      stackTop: 0xffffe000,
    }),
    defineTarget('arm64-linux', 'aapcs64', { ...LINUX_64, code: 0x400000, stackTop: 0xfffffffff000 }),
    defineTarget('arm64-apple', 'apple-arm64', APPLE),
    defineTarget('armv7-linux', 'aapcs32-hard', {
      code: 0x10000,
      heap: 0x10000000,
      library: 0xb6e00000,
      stackTop: 0xbf000000,
    }),
    defineTarget('armv7-bare', 'aapcs32-soft', { code: 0, heap: 0x800000, library: 0x7fd000, stackTop: 0x1000000 }),
  ].map((entry) => [entry.name, entry]),
) as Readonly<Record<TargetName, Target>>;

export function isTargetName(name: string): name is TargetName {
  return Object.hasOwn(TARGETS, name);
}

/** ARMv7's two instruction sets, indexed by their pointer tags. */
export const INSTRUCTION_SETS = ['arm', 'thumb'] as const;
export type InstructionSetName = (typeof INSTRUCTION_SETS)[number];

export function hasThumb({ architecture }: Target): boolean {
  return architecture === 'armv7';
}
