import type { Target } from '../abi/targets.ts';
import type { Value } from './evaluate.ts';
import { NUMERIC_REFERENCE } from './expression.ts';
import { reject } from '../syntax/problem.ts';
import type { Position } from './sections.ts';
import type { Expression } from '../syntax/syntax.ts';

export interface Definition extends Position {
  name: string;
  line: number;
  /** What it was set to. A label has none. */
  expression?: Expression;
  /** Its value, as far as that is known before layout. */
  early: Value | undefined;
  /** It is to be taken for a Thumb function, though nothing declares it one. */
  thumbFunction?: boolean;
}

export interface Attributes {
  global?: boolean;
  weak?: boolean;
  /** Declared with `.local`, which keeps a later `.comm` to this file. */
  local?: boolean;
  common?: boolean;
  /** Defined in a section that other files may have a copy of. */
  comdat?: boolean;
  hidden?: boolean;
  function?: boolean;
  size?: { expression: Expression; position: Position };
}

export function isLocalLabel(name: string, target: Target): boolean {
  return /^(?:\.L|\d+$)/.test(name) || (target.system === 'apple' && /^(?:L|l_|lCPI|lJTI|ltmp)/.test(name));
}

export class SymbolTable {
  /** In the order of the text. */
  readonly definitions: Definition[] = [];
  private readonly byName = new Map<string, Definition[]>();
  private readonly attributesByName = new Map<string, Attributes>();

  /** Numeric labels may repeat, and a name that was set may be set again. */
  define(definition: Definition): void {
    const { name, expression } = definition;
    const earlier = this.byName.get(name);
    if (!earlier) this.byName.set(name, [definition]);
    else if (/^\d+$/.test(name) || (expression && earlier[0].expression)) earlier.push(definition);
    else reject({ kind: 'duplicate-symbol', name, firstLine: earlier[0].line });
    this.definitions.push(definition);
  }

  /** What a name means after `order` definitions: its latest, or else its first. */
  find(name: string, order: number): Definition | undefined {
    const numeric = NUMERIC_REFERENCE.exec(name);
    const candidates = this.byName.get(numeric?.[1] ?? name);
    if (!candidates) return undefined;
    let before = 0;
    let end = candidates.length;
    while (before < end) {
      const middle = (before + end) >> 1;
      if (candidates[middle].order < order) before = middle + 1;
      else end = middle;
    }
    if (!numeric) return candidates[Math.max(before - 1, 0)];
    return candidates[numeric[2].toLowerCase() === 'f' ? before : before - 1];
  }

  attributes(name: string): Attributes {
    return this.attributesByName.get(name) ?? {};
  }

  declare(name: string, attributes: Attributes): void {
    this.attributesByName.set(name, { ...this.attributes(name), ...attributes });
  }
}
