import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { getRedZoneSize, type SourceFile } from '../../core/index.ts';
import type { CBuild } from '../../debugger/variant.ts';
import type { CompiledVariant } from './compiled.ts';

const COMPANION = /^\s*\/\/!\s*with:\s+(\S+)/gm;
const HEADER = /^\s*#\s*include\s*"(.+?)"/gm;
/** Swift's convention, inline assembly, and the guest libraries' headers. */
const UNSUPPORTED = /swift|\basm\b|__asm__|<\w+\/\w+\.h>/;

/** How the book's compiler would build an edit of the listing at `path`; undefined if it cannot. */
export function describeCBuild(path: string, { target, flags }: CompiledVariant): CBuild | undefined {
  const text = readFileSync(path, 'utf8');
  const readNamedFiles = (pattern: RegExp): SourceFile[] =>
    [...text.matchAll(pattern)].map(([, name]) => ({ name, text: readFileSync(join(dirname(path), name), 'utf8') }));
  const companions = readNamedFiles(COMPANION);
  const headers = readNamedFiles(HEADER);
  const isSupported = ![text, ...[...companions, ...headers].map((file) => file.text)].some((one) =>
    UNSUPPORTED.test(one),
  );
  if (!path.endsWith('.c') || companions.length > 1 || !isSupported) return undefined;
  const flagList = flags.split(' ');
  return {
    flags: {
      hasStackProtector: flagList.some((flag) => flag.startsWith('-fstack-protector')),
      hasRedZone: !flagList.includes('-mno-red-zone'),
      isPositionIndependent: !flagList.includes('-fno-pie'),
    },
    offersRedZone: getRedZoneSize(target) > 0,
    companion: companions.at(0),
    headers,
  };
}
