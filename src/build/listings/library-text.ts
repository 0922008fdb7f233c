// Turns a guest library's files into object files and the text that the stepper shows, and serves those as a module.
import type { Plugin } from 'vite';
import { isTargetName, TARGETS, type TargetName } from '../../core/index.ts';
import { assembleLibraryFile, type LibraryFile } from '../../libraries/library-directory.ts';
import { append, NO_TEXT, type GuestFunctionRange, type LibraryText } from '../../debugger/libraries/library.ts';
import { packObject } from '../../debugger/libraries/objects.ts';
import { containsLine, type LineRange } from '../../debugger/source-text.ts';
import { isLibraryCompiled, LIBRARIES } from './library-files.ts';
import { loadHighlighter } from './shiki.ts';

const MODULE_ID = 'virtual:libraries';
/** Local labels start with `L`, `l_`, a dot or a digit. */
const SYMBOL = /^(?!L|l_|\.|\d)(".+"|[\w$.]+):/;
const INSTRUCTION = /^([\w.]+:)?\s+[a-z]/;

/** Takes in the comment and declarations above a line, as far as a blank one. */
function findParagraphStart(lines: readonly string[], line: number): number {
  return lines.findLastIndex((text, index) => index < line && text.trim() === '') + 2;
}

function findSourceRange(source: readonly string[], used: number[]): LineRange {
  const last = Math.max(...used);
  // A function ends at a brace in the margin, unless it is all on one line.
  const end = source.findIndex((text, index) => index >= last - 1 && /^(\S.*)?\}$/.test(text));
  return { first: findParagraphStart(source, Math.min(...used)), last: Math.max(last, end + 1) };
}

function findFunctionRanges({ file, assembly, source, sourceLines = [] }: LibraryFile): GuestFunctionRange[] {
  const labels = assembly.flatMap((text, index) => (SYMBOL.test(text) ? [index + 1] : []));
  return labels.flatMap((label, index): GuestFunctionRange[] => {
    const next = labels.at(index + 1) ?? Infinity;
    const last = assembly.findLastIndex((text, at) => at < next - 1 && INSTRUCTION.test(text)) + 1;
    if (last < label) return [];
    if (source === undefined) return [{ file, assembly: { first: findParagraphStart(assembly, label), last } }];
    const used = sourceLines.slice(label, last).filter(Boolean);
    const lines = used.length > 0 ? findSourceRange(source.split('\n'), used) : undefined;
    return [{ file, assembly: { first: label, last }, source: lines }];
  });
}

async function buildFileText(file: LibraryFile, target: TargetName): Promise<LibraryText> {
  const functions = findFunctionRanges(file);
  const highlight = await loadHighlighter(TARGETS[target]);
  const highlightSource = await loadHighlighter(file.file.endsWith('.m') ? 'objective-c' : 'c');
  return {
    assembly: file.assembly.map((text, index) =>
      functions.some(({ assembly }) => containsLine(assembly, index + 1))
        ? { tokens: highlight(text)[0], sourceLine: file.sourceLines?.[index] || undefined }
        : { tokens: [] },
    ),
    source: file.source === undefined ? [] : highlightSource(file.source).map((tokens) => ({ tokens })),
    files: [{ object: packObject(await assembleLibraryFile(file, target)), lineOffset: 0 }],
    functions,
    debug: file.debug ?? NO_TEXT.debug,
  };
}

async function buildLibraryText(name: string, target: TargetName): Promise<LibraryText> {
  const files = LIBRARIES.readFiles(name, target);
  if (!isLibraryCompiled(name, target))
    throw new Error(`the library "${name}" has changed since it was compiled; run npm run listings`);
  return (await Promise.all(files.map((file) => buildFileText(file, target)))).reduce(append);
}

const textCache = new Map<string, Promise<LibraryText>>();

export function readLibraryTexts(names: readonly string[], target: TargetName): Promise<LibraryText[]> {
  return Promise.all(
    names.map((name) => textCache.getOrInsertComputed(`${name}/${target}`, () => buildLibraryText(name, target))),
  );
}

/** `virtual:libraries` lists a loader for each library and target, so that each is one chunk for the whole book. */
export function createLibraryModulesPlugin(): Plugin {
  return {
    name: 'callret:libraries',
    resolveId: (id) => (id.startsWith(MODULE_ID) ? `\0${id}` : undefined),
    async load(id, options) {
      if (!id.startsWith(`\0${MODULE_ID}`)) return undefined;
      // The build reads libraries for itself; only a browser loads these.
      if (options?.ssr) return 'export default {};';
      const [, name, target = ''] = id.split('/');
      if (isTargetName(target))
        return `export default JSON.parse(${JSON.stringify(JSON.stringify((await readLibraryTexts([name], target))[0]))});`;
      const entries = LIBRARIES.listNames().map((library) => {
        const loaders = LIBRARIES.readManifest(library).targets.map(
          (each) => `'${each}': () => import('${MODULE_ID}/${library}/${each}')`,
        );
        return `'${library}': { ${loaders.join(', ')} }`;
      });
      return `export default { ${entries.join(', ')} };`;
    },
  };
}
