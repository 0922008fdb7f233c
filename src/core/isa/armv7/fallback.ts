// What a word does when no definition decodes it.
import type { Decoded } from '../../machine/architecture.ts';
import { ALWAYS } from '../fixed-width/conditions.ts';
import { getItState, THUMB } from './context.ts';
import type { Core } from './core.ts';
import { lowerConditional, readWord } from './decoder.ts';
import { checkFloatAccess } from './float-access.ts';
import { findUnimplemented } from './unimplemented.ts';

/** An UNDEFINED word traps as `udf` does. Any other stops the run, unless its condition fails or its unit is disabled. */
export function decodeFallback(bytes: Uint8Array, context: number): Decoded | undefined {
  const thumb = (context & THUMB) !== 0;
  const fetched = readWord(bytes, thumb);
  if (!fetched) return undefined;
  const { word, length } = fetched;
  const text = `.inst${thumb ? (length === 2 ? '.n' : '.w') : ''} 0x${(word >>> 0).toString(16)}`;
  const encoding = findUnimplemented(word, length, thumb);
  const it = getItState(context);
  const cond = thumb ? (it ? it >> 4 : ALWAYS) : word >>> 28;
  const raiseTrap = (core: Core): void => {
    if (!encoding) return core.builder.raise({ kind: 'undefined-instruction' });
    if (encoding.usesFloatUnit) checkFloatAccess(core);
    core.builder.raise({ kind: 'unsupported', name: encoding.name ?? text });
  };
  return { length, name: '.inst', text: () => text, lower: (b) => lowerConditional(b, cond, raiseTrap) };
}
