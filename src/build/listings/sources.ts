import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { isTargetName, TARGETS, type DebugInfo, type TargetName } from '../../core/index.ts';
import type { Fold } from '../../debugger/source-text.ts';
import type { VariantInput } from '../../debugger/prepare.ts';
import { describeCBuild } from './c-build.ts';
import { readCompiled, TOOL_LINE } from './compiled.ts';
import { loadHighlighter } from './shiki.ts';
import { fail, type Spec } from './spec.ts';

export const LISTINGS_DIRECTORY = 'content/listings';

/** The assembly of one variant, before it is assembled. */
export interface Source extends Pick<VariantInput, 'label' | 'text' | 'compiled' | 'cBuild'> {
  target: TargetName | undefined;
  debug?: DebugInfo;
  /** Where line 1 of the text is, for messages. */
  origin: { file: string; line: number };
}

/** A fence's language is a target, or an architecture for its Linux target. */
export function resolveTarget(spec: Pick<Spec, 'file' | 'line' | 'target'>): TargetName | undefined {
  if (spec.target === undefined) return undefined;
  const name = [spec.target, `${spec.target}-linux`].find(isTargetName);
  return (
    name ??
    fail(
      spec,
      `a fence must be steppable or \`console\`; "${spec.target}" is none of ${Object.keys(TARGETS).join(', ')}`,
    )
  );
}

/** Drops the lines meant for tools. `//! fold: label` starts a fold, which lasts to `//! end` or the end of the file. */
function stripToolLines(source: string): { lines: string[]; folds: Fold[]; shownAs: number[] } {
  const view = { lines: [] as string[], folds: [] as Fold[], shownAs: [0] };
  let open: Fold | undefined;
  for (const line of source.trimEnd().split(/\r?\n/)) {
    const instruction = TOOL_LINE.test(line) ? line.replace(TOOL_LINE, '') : undefined;
    const label = instruction && /^fold: (.*)/.exec(instruction)?.[1];
    if (label) {
      open = { first: view.lines.length + 1, last: view.lines.length + 1, label };
      view.folds.push(open);
    }
    if (instruction === 'end') open = undefined;
    const isShown = instruction === undefined && (view.lines.length > 0 || line.trim() !== '');
    view.shownAs.push(isShown ? view.lines.push(line) : 0);
    if (isShown && open) open.last = view.lines.length;
  }
  return view;
}

async function readCompiledSources(spec: Spec, path: string): Promise<Source[]> {
  const compiled = readCompiled(path) ?? fail(spec, `${path} has changed since it was compiled; run npm run listings`);
  const { lines, folds, shownAs } = stripToolLines(readFileSync(path, 'utf8'));
  const highlight = await loadHighlighter(path.endsWith('.m') ? 'objective-c' : 'c');
  const source = { lines: highlight(lines.join('\n')).map((tokens) => ({ tokens })), folds };
  const labels = compiled.variants.map(({ label }) => label);
  return (spec.variants.length > 0 ? spec.variants : labels).map((label) => {
    const variant =
      compiled.variants[labels.indexOf(label)] ??
      fail(spec, `${path} has no variant "${label}", only ${labels.join(', ')}`);
    const { target, assembly, debug, compiler, chosenFlags, sourceLines } = variant;
    const provenance = `${compiler.replace(/\.[\d.]+$/, '')} ${chosenFlags}, ${target}`;
    return {
      label,
      target,
      debug,
      cBuild: spec.libraries.length === 0 ? describeCBuild(path, variant) : undefined,
      text: assembly.join('\n'),
      compiled: { provenance, source, sourceLines: sourceLines.map((line) => shownAs[line]) },
      origin: { file: `${path} (${label})`, line: 1 },
    };
  });
}

export async function readSources(spec: Spec): Promise<Source[]> {
  const target = resolveTarget(spec);
  if (spec.code !== undefined)
    return [{ label: '', target, text: spec.code, origin: { file: spec.file, line: spec.line + 1 } }];
  const path = join(LISTINGS_DIRECTORY, spec.src ?? fail(spec, 'a listing needs `src`'));
  if (!existsSync(path)) fail(spec, `there is no ${path}`);
  if (/\.[cm]$/.test(path)) return readCompiledSources(spec, path);
  return [{ label: '', target, text: readFileSync(path, 'utf8').trimEnd(), origin: { file: path, line: 1 } }];
}
