// The format of what `npm run listings` commits beside each C or Objective-C listing.
import { createHash } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { DebugInfo, TargetName } from '../../core/index.ts';

export interface CompiledVariant {
  /** Its tab. */
  label: string;
  target: TargetName;
  /** Such as `GCC 12.2.0`. */
  compiler: string;
  /** All of them, and those that the source asked for, which the reader is shown. */
  flags: string;
  chosenFlags: string;
  /** The compiler's lines, less those that only tools read. */
  assembly: string[];
  /** For each line of `assembly`, the line of the source file that it came from, or 0. */
  sourceLines: number[];
  debug: DebugInfo;
}

export interface CompiledListing {
  sourceHash: string;
  variants: CompiledVariant[];
}

/** Lines that start like this speak to the tools, and the reader does not see them. */
export const TOOL_LINE = /^\s*\/\/!\s*/;

export function getCompiledPath(sourcePath: string): string {
  return `${sourcePath}.json`;
}

/** Also where the compiler looks for `<objc/runtime.h>`. */
export const LIBRARIES_DIRECTORY = 'content/libraries';

const DEPENDENCY = /^\s*(?:#\s*(?:include|import)\s*(?:"(.+?)"|<(.+?\/.+?)>)|\/\/!\s*with:\s+(\S+))/gm;

/** Covers the sources, the book's headers that they include, and the files that they are compiled with. */
export function hashListing(...sourcePaths: string[]): string {
  const hash = createHash('sha256');
  const paths = new Set(sourcePaths.map((path) => join(path)));
  for (const path of paths) {
    const text = existsSync(path) ? readFileSync(path, 'utf8').replaceAll('\r\n', '\n') : '';
    hash.update(text);
    for (const [, header, library, companion] of text.matchAll(DEPENDENCY))
      paths.add(library ? join(LIBRARIES_DIRECTORY, library) : join(dirname(path), header ?? companion));
  }
  return hash.digest('hex').slice(0, 16);
}

/** Undefined if it is missing, or older than the source. */
export function readCompiled(sourcePath: string): CompiledListing | undefined {
  if (!existsSync(getCompiledPath(sourcePath))) return undefined;
  const compiled = JSON.parse(readFileSync(getCompiledPath(sourcePath), 'utf8')) as CompiledListing;
  return compiled.sourceHash === hashListing(sourcePath) ? compiled : undefined;
}
