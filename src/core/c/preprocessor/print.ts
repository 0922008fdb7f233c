// The preprocessor alone, as `cc` runs it on a `.S` file.
import { Diagnostics, type CDiagnostic } from '../diagnostics.ts';
import { preprocess, type CSource, type PreprocessOptions } from './preprocessor.ts';

/** Each line of `source` keeps its number. An included file's lines go, between `;`, on the line before what follows them. */
export function preprocessAssembly(
  source: CSource,
  options: PreprocessOptions,
): { text?: string; diagnostics: CDiagnostic[] } {
  const diagnostics = new Diagnostics();
  const text = diagnostics.run(() => {
    const lines = [''];
    let included = '';
    for (const token of preprocess(source, options, diagnostics, true)) {
      const spelling = token.hasLeadingSpace ? ` ${token.text}` : token.text;
      if (token.file !== source.name) {
        included += token.isLineStart ? `;${spelling}` : spelling;
        continue;
      }
      while (lines.length < token.line) lines.push('');
      if (included) lines[Math.max(0, lines.length - 2)] += included;
      included = '';
      lines[lines.length - 1] += spelling;
    }
    return lines.join('\n');
  });
  return { text, diagnostics: diagnostics.list };
}
