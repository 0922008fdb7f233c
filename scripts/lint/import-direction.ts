import type { Rule } from 'eslint';
import { dirname, join, relative, sep } from 'node:path';
import { LAYERS } from './layers.ts';

const ROOT = join(import.meta.dirname, '../..');

function splitDirectory(file: string): string[] {
  return relative(ROOT, dirname(file)).split(sep);
}

/** Returns why `importer` may not import `specifier`, or undefined if it may. */
function findViolation(importer: string, specifier: string): string | undefined {
  if (!specifier.startsWith('.')) return undefined;
  const [from, to] = [importer, join(dirname(importer), specifier)].map(splitDirectory);
  const depth = from.findIndex((name, index) => name !== to[index]);
  // A directory and its own subdirectories are one unit.
  if (depth < 0 || depth >= to.length) return undefined;
  const parent = from.slice(0, depth).join('/');
  const [fromLayer, toLayer] = [from[depth], to[depth]].map((name) =>
    (LAYERS[parent] ?? []).findIndex((layer) => layer.split(' ').includes(name)),
  );
  if (fromLayer >= 0 && fromLayer < toLayer) return undefined;
  return `${parent}/${from[depth]} may not import ${to[depth]}, which scripts/lint/layers.ts does not list below it.`;
}

/** Checks static, dynamic and type-only imports, and re-exports, against `LAYERS`. */
export const importDirection: Rule.RuleModule = {
  create: (context) => ({
    'Literal.source'(node: Rule.Node & { value: string }): void {
      const message = findViolation(context.physicalFilename, node.value);
      if (message) context.report({ node, message });
    },
  }),
};
