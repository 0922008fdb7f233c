// The front end: preprocesses, parses and checks one translation unit, and gives the code generator its tree.
import type { Target } from '../abi/targets.ts';
import { getOrCreate } from './codegen/get-or-create.ts';
import type { Tree } from './codegen/tree.ts';
import { Diagnostics, type CDiagnostic } from './diagnostics.ts';
import { Parser, type StandardLibrary } from './parser/parser.ts';
import { parseDeclarations } from './parser/translation-unit.ts';
import { HEADERS } from './preprocessor/headers.ts';
import { preprocess, type CSource, type PreprocessOptions } from './preprocessor/preprocessor.ts';
import { BasicTypes } from './types/basic-types.ts';

/** Finds what a name would have meant had its header been included. A header is parsed only when it is asked about. */
function createStandardLibrary(target: Target, types: BasicTypes): StandardLibrary {
  const parsers = new Map<string, Parser>();
  const findHeader = (name: string): string | undefined => {
    if (!/^[a-z]\w\w+$/i.test(name)) return undefined;
    const declaration = new RegExp(`#define ${name}\\b|[ *]${name}\\(|typedef .* ${name}[;[]`);
    return ['stddef.h', 'stdarg.h', ...Object.keys(HEADERS)].find((header) => declaration.test(HEADERS[header]));
  };
  const parseHeader = (header: string): Parser => {
    const diagnostics = new Diagnostics();
    const parser = new Parser(preprocess({ name: header, text: HEADERS[header] }, { target }, diagnostics), {
      target,
      diagnostics,
      types,
    });
    parseDeclarations(parser);
    return parser;
  };
  return {
    findHeader,
    findFunction(name) {
      const header = findHeader(name);
      return header ? getOrCreate(parsers, header, () => parseHeader(header)).linkedEntities.get(name) : undefined;
    },
  };
}

/** `tree` is absent if there is an error among `diagnostics`. */
export function parseTranslationUnit(
  source: CSource,
  options: PreprocessOptions,
): { tree?: Tree; diagnostics: CDiagnostic[] } {
  const { target } = options;
  const diagnostics = new Diagnostics();
  const types = new BasicTypes(target);
  const library = createStandardLibrary(target, types);
  const tree = diagnostics.run(() =>
    parseDeclarations(new Parser(preprocess(source, options, diagnostics), { target, diagnostics, types, library })),
  );
  return { tree, diagnostics: diagnostics.list };
}
