import type { Tree } from '../codegen/tree.ts';
import { getPosition } from '../semantics/context.ts';
import { createArray } from '../types/types.ts';
import { parseDeclaration } from './declarations.ts';
import type { Parser } from './parser.ts';

// translation-unit: declaration*
export function parseDeclarations(parser: Parser): Tree {
  while (parser.peek().kind !== 'end')
    parser.recover(() => parseDeclaration(parser, ['typedef', 'extern', 'static', 'register']));
  for (const entity of parser.objects.keys()) {
    const { type } = entity;
    if (!type.isIncomplete) continue;
    // A tentative array whose length was never given has one element (C17 6.9.2).
    if (type.kind === 'array') entity.type = createArray(type.element, 1);
    else parser.diagnostics.report('incomplete-type', getPosition(entity), type.name);
  }
  return { functions: [...parser.functions.values()], objects: [...parser.objects.values()] };
}
