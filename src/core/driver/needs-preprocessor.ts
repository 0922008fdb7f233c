import type { SourceFile } from '../assembler/assemble.ts';

/** As for `cc`, assembly is preprocessed if its name ends in `.S`. One without directives is left as it was written. */
export function needsPreprocessor({ name, text }: SourceFile): boolean {
  return name.endsWith('.S') && /^[^\S\n]*#[^\S\n]*(?:if|ifn?def|define|undef|include|error)\b/m.test(text);
}
