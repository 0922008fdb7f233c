import type { Convention, ConventionName } from './convention.ts';
import { TARGETS, type TargetName } from './targets.ts';

function listNumberedNames(prefix: string, first: number, last: number): string[] {
  return Array.from({ length: last - first + 1 }, (_, index) => prefix + String(first + index));
}

type Rules = Omit<Convention, 'name'>;

const PLAIN = { stackAlignment: 16, redZone: 0, shadowSpace: 0, calleePopsArguments: false };

const X86 = { ...PLAIN, conditionFlags: ['cf', 'pf', 'af', 'zf', 'sf', 'of'] };
const ARM = { ...PLAIN, conditionFlags: ['n', 'z', 'c', 'v'] };

const I386: Rules = {
  ...X86,
  integerArguments: [],
  floatArguments: [],
  integerResults: ['eax', 'edx'],
  floatResults: ['st0'],
  calleeSaved: ['ebx', 'esi', 'edi', 'ebp'],
  scratch: ['eax', 'ecx', 'edx', ...listNumberedNames('xmm', 0, 7)],
  framePointers: ['ebp'],
};

const SYSV: Rules = {
  ...X86,
  integerArguments: ['rdi', 'rsi', 'rdx', 'rcx', 'r8', 'r9'],
  floatArguments: listNumberedNames('xmm', 0, 7),
  integerResults: ['rax', 'rdx'],
  floatResults: ['xmm0', 'xmm1'],
  calleeSaved: ['rbx', 'rbp', ...listNumberedNames('r', 12, 15)],
  scratch: ['rax', 'rcx', 'rdx', 'rsi', 'rdi', ...listNumberedNames('r', 8, 11), ...listNumberedNames('xmm', 0, 15)],
  framePointers: ['rbp'],
  redZone: 128,
};

const MICROSOFT: Rules = {
  ...X86,
  integerArguments: ['rcx', 'rdx', 'r8', 'r9'],
  floatArguments: listNumberedNames('xmm', 0, 3),
  integerResults: ['rax'],
  floatResults: ['xmm0'],
  calleeSaved: ['rbx', 'rbp', 'rsi', 'rdi', ...listNumberedNames('r', 12, 15), ...listNumberedNames('xmm', 6, 15)],
  scratch: ['rax', 'rcx', 'rdx', ...listNumberedNames('r', 8, 11), ...listNumberedNames('xmm', 0, 5)],
  framePointers: ['rbp'],
  shadowSpace: 32,
};

const AAPCS32: Rules = {
  ...ARM,
  integerArguments: listNumberedNames('r', 0, 3),
  floatArguments: [],
  integerResults: ['r0', 'r1'],
  floatResults: [],
  calleeSaved: [...listNumberedNames('r', 4, 11), ...listNumberedNames('d', 8, 15)],
  scratch: [...listNumberedNames('r', 0, 3), 'r12', ...listNumberedNames('d', 0, 7), ...listNumberedNames('d', 16, 31)],
  framePointers: ['r11', 'r7'],
  stackAlignment: 8,
};

const AAPCS64: Rules = {
  ...ARM,
  integerArguments: listNumberedNames('x', 0, 7),
  floatArguments: listNumberedNames('v', 0, 7),
  integerResults: ['x0', 'x1'],
  floatResults: listNumberedNames('v', 0, 3),
  calleeSaved: [...listNumberedNames('x', 19, 29), ...listNumberedNames('d', 8, 15)],
  scratch: [...listNumberedNames('x', 0, 18), ...listNumberedNames('v', 0, 7), ...listNumberedNames('v', 16, 31)],
  framePointers: ['x29'],
  resultPointer: 'x8',
};

const APPLE: Rules = {
  ...AAPCS64,
  scratch: AAPCS64.scratch.filter((name) => name !== 'x18'),
  redZone: 128,
  stacksUnnamedArguments: true,
};

function deriveSwiftRules(base: Rules, self: string, error: string, asyncContext: string): Rules {
  const calleeSaved = base.calleeSaved.filter((name) => name !== error);
  return { ...base, calleeSaved, floatResults: base.floatArguments.slice(0, 4), swift: { self, error, asyncContext } };
}

const RULES: Record<ConventionName, Rules> = {
  cdecl: I386,
  stdcall: { ...I386, calleePopsArguments: true },
  fastcall: { ...I386, calleePopsArguments: true, integerArguments: ['ecx', 'edx'] },
  'sysv-x86-64': SYSV,
  'microsoft-x64': MICROSOFT,
  'aapcs32-soft': AAPCS32,
  'aapcs32-hard': {
    ...AAPCS32,
    floatArguments: listNumberedNames('d', 0, 7),
    floatResults: listNumberedNames('d', 0, 3),
  },
  aapcs64: AAPCS64,
  'apple-arm64': APPLE,
  'swift-x86-64': {
    ...deriveSwiftRules(SYSV, 'r13', 'r12', 'r14'),
    integerResults: ['rax', 'rdx', 'rcx', 'r8'],
    resultPointer: 'rax',
  },
  'swift-arm64': { ...deriveSwiftRules(APPLE, 'x20', 'x21', 'x22'), integerResults: listNumberedNames('x', 0, 3) },
};

export const CONVENTIONS = Object.fromEntries(
  Object.entries(RULES).map(([name, rules]) => [name, { name, ...rules }]),
) as Readonly<Record<ConventionName, Convention>>;

export function isConventionName(name: string): name is ConventionName {
  return Object.hasOwn(CONVENTIONS, name);
}

export function getRedZoneSize(target: TargetName): number {
  return CONVENTIONS[TARGETS[target].convention].redZone;
}
