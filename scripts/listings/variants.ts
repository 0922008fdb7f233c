// What a source's `//!` lines ask for.
import { TOOL_LINE } from '../../src/build/listings/compiled.ts';
import { isTargetName, TARGETS, type TargetName } from '../../src/core/index.ts';

export interface Build {
  target: TargetName;
  compiler: 'gcc' | 'clang';
  flags: string[];
}

export interface Variant extends Build {
  label: string;
  line: number;
}

/** A file that is compiled apart and appended, and how its build differs from the variant's. */
export interface Companion {
  file: string;
  build: Partial<Build>;
}

const TARGET_NAMES: Record<TargetName, [short: string, full: string]> = {
  'x86-64-linux': ['x86-64', 'x86-64 Linux'],
  'x86-64-apple': ['x86-64 Apple', 'x86-64 Apple'],
  'x86-64-windows': ['Windows x64', 'Windows x64'],
  'i386-linux': ['i386', 'i386'],
  'arm64-linux': ['ARM64', 'ARM64 Linux'],
  'arm64-apple': ['ARM64 Apple', 'ARM64 Apple'],
  'armv7-linux': ['ARMv7', 'ARMv7 Linux'],
  'armv7-bare': ['ARMv7', 'ARMv7 bare'],
};
const FLAG_NAMES: Record<string, string> = { '-marm': 'ARM', '-mthumb': 'Thumb', '-masm=intel': 'Intel' };

/** Names the target if targets differ, and then only what tells it from the other builds for that target. */
function createLabel(build: Build, all: readonly Build[]): string {
  const peers = all.filter(({ target }) => target === build.target);
  const hasRelative = all.some(
    ({ target }) => target !== build.target && TARGETS[target].architecture === TARGETS[build.target].architecture,
  );
  const targetName = TARGET_NAMES[build.target][hasRelative ? 1 : 0];
  const compilerName = build.compiler === 'gcc' ? 'GCC' : 'Clang';
  const rivals = peers.filter(({ compiler }) => compiler === build.compiler);
  const ownFlags = build.flags.filter((flag) => !rivals.every(({ flags }) => flags.includes(flag)));
  const parts = [
    ...(peers.length < all.length ? [targetName] : []),
    ...(rivals.length < peers.length ? [compilerName] : []),
    ...ownFlags.map((flag) => FLAG_NAMES[flag] ?? flag.replaceAll(',', ' ')),
  ];
  return parts.join(' ') || (all.length > 1 ? 'default' : targetName);
}

function isCompiler(name: string | undefined): name is Build['compiler'] {
  return name === 'gcc' || name === 'clang';
}

export function readRequests(path: string, source: string): { variants: Variant[]; companions: Companion[] } {
  const variants: Variant[] = [];
  const companions: Companion[] = [];
  const fail = (line: number, message: string): never => {
    throw new Error(`${path}:${line}: ${message}`);
  };
  source.split('\n').forEach((text, index) => {
    const line = index + 1;
    if (!TOOL_LINE.test(text)) return;
    const [, label = '', rest] = /^(?:(.*?):\s+)?(.*)/.exec(text.replace(TOOL_LINE, '').trim()) ?? [];
    if (label === 'fold' || rest === 'end') return;
    const [subject, compiler, ...flags] = rest.split(/\s+/);
    if (label === 'with' && compiler === undefined) return void companions.push({ file: subject, build: {} });
    if (!isCompiler(compiler)) return fail(line, `expected gcc or clang after "${subject}"`);
    if (label === 'with') return void companions.push({ file: subject, build: { compiler, flags } });
    if (!isTargetName(subject)) return fail(line, `"${subject}" is none of ${Object.keys(TARGETS).join(', ')}`);
    if (label.includes(',')) return fail(line, 'a label cannot hold a comma');
    variants.push({ label, line, target: subject, compiler, flags });
  });
  for (const variant of variants) variant.label ||= createLabel(variant, variants);
  for (const variant of variants) {
    const first = variants.find(({ label }) => label === variant.label);
    if (first !== variant) fail(variant.line, `line ${first?.line} already has the label "${variant.label}"`);
  }
  return { variants, companions };
}
