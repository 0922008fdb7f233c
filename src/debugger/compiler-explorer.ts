import type { TargetName } from '../core/index.ts';
import type { CFlags } from './variant.ts';

export const CLANG_TRIPLES: Record<TargetName, string> = {
  'x86-64-linux': 'x86_64-linux-gnu',
  'x86-64-apple': 'x86_64-apple-macos13',
  'x86-64-windows': 'x86_64-pc-windows-msvc',
  'i386-linux': 'i686-linux-gnu',
  'arm64-linux': 'aarch64-linux-gnu',
  'arm64-apple': 'arm64-apple-macos13',
  'armv7-linux': 'armv7a-linux-gnueabihf',
  'armv7-bare': 'armv7a-none-eabi',
};

/** Clang 19.1.0 for C, whose frames the book's compiler follows. */
const COMPILER_ID = 'cclang1910';

/** A link that opens `source` in Compiler Explorer. Nothing is sent until the reader follows it. */
export function createCompilerExplorerUrl(source: string, target: TargetName, flags: CFlags): string {
  const options = [
    `-target ${CLANG_TRIPLES[target]} -O0`,
    flags.hasStackProtector ? '-fstack-protector-strong' : '-fno-stack-protector',
    ...(flags.hasRedZone ? [] : ['-mno-red-zone']),
    ...(flags.isPositionIndependent ? [] : ['-fno-pie']),
  ].join(' ');
  const compilers = [{ id: COMPILER_ID, options, filters: { intel: false } }];
  // The site decodes the state as ASCII.
  const json = JSON.stringify({ sessions: [{ id: 1, language: 'c', source, compilers }] }).replace(
    /[\u007f-\uffff]/g,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
  return `https://godbolt.org/clientstate/${encodeURIComponent(btoa(json))}`;
}
