// Arithmetic on values of several words, low word first, spelled in 32-bit micro-ops.
import type { Graph, Node } from './graph.ts';

export type Words = readonly Node[];

/** A value as another plus a constant. */
export interface Displaced {
  base: Words;
  offset: number;
}

const MAX_OFFSET = 2 ** 30;
/** By the high word of the sum. */
const displacements = new WeakMap<Node, Displaced & { low: Node }>();

/** Takes a value apart as far as is known. Where its high word is constant, the offset applies to the low word alone. */
export function splitDisplacement(words: Words): Displaced {
  const [low, high] = words;
  if (high && high.kind !== 'constant') return splitWideDisplacement(words);
  const isSum = low.kind === 'add' && low.inputs[1].kind === 'constant';
  return isSum ? { base: words.with(0, low.inputs[0]), offset: low.inputs[1].value } : { base: words, offset: 0 };
}

function splitWideDisplacement(words: Words): Displaced {
  const known = displacements.get(words[1]);
  return known?.low === words[0] ? known : { base: words, offset: 0 };
}

/** Adds a small constant to two words. A run of pushes and pops thus stays one step away from the first sp. */
function displace(graph: Graph, words: Words, [byLow, byHigh]: Words, sign: number): Words | undefined {
  if (byLow.kind !== 'constant' || byHigh?.kind !== 'constant' || byHigh.value !== byLow.value >> 31) return undefined;
  const { base, offset: earlier } = splitWideDisplacement(words);
  const offset = earlier + sign * byLow.value;
  if (offset === 0) return base;
  if (Math.abs(offset) > MAX_OFFSET) return undefined;
  const low = graph.apply('add', base[0], offset);
  const high =
    offset > 0
      ? graph.apply('add', base[1], graph.apply('ltU', low, offset))
      : graph.apply('sub', base[1], graph.apply('ltU', base[0], -offset));
  displacements.set(high, { base, offset, low });
  return [low, high];
}

export function add(graph: Graph, a: Words, b: Words): Words {
  const displaced = displace(graph, a, b, 1) ?? displace(graph, b, a, 1);
  if (displaced) return displaced;
  const low = graph.apply('add', a[0], b[0]);
  if (a.length === 1) return [low];
  return [low, graph.apply('add', graph.apply('add', a[1], b[1]), graph.apply('ltU', low, b[0]))];
}

export function subtract(graph: Graph, a: Words, b: Words): Words {
  const displaced = displace(graph, a, b, -1);
  if (displaced) return displaced;
  const low = graph.apply('sub', a[0], b[0]);
  if (a.length === 1) return [low];
  return [low, graph.apply('sub', graph.apply('sub', a[1], b[1]), graph.apply('ltU', a[0], b[0]))];
}

export function multiply(graph: Graph, a: Words, b: Words): Words {
  const low = graph.apply('mul', a[0], b[0]);
  if (a.length === 1) return [low];
  const cross = graph.apply('add', graph.apply('mul', a[0], b[1]), graph.apply('mul', a[1], b[0]));
  return [low, graph.apply('add', graph.apply('mulHighU', a[0], b[0]), cross)];
}

export function isLessThan(graph: Graph, comparison: 'ltU' | 'ltS', a: Words, b: Words): Node {
  if (a.length === 1) return graph.apply(comparison, a[0], b[0]);
  const tie = graph.apply('and', graph.apply('eq', a[1], b[1]), graph.apply('ltU', a[0], b[0]));
  return graph.apply('or', graph.apply(comparison, a[1], b[1]), tie);
}

/** The `count` words that start at bit `start`. Bits below the value are zero; those above it come from `fill`. */
export function extractBits(graph: Graph, words: Words, start: number, count: number, fill = graph.constant(0)): Words {
  const at = (index: number): Node => (index < 0 ? graph.constant(0) : (words[index] ?? fill));
  const shift = start & 31;
  const across = (index: number): Node =>
    graph.apply('or', graph.apply('shr', at(index), shift), graph.apply('shl', at(index + 1), 32 - shift));
  const result: Node[] = [];
  for (let index = start >> 5; result.length < count; index++) result.push(shift === 0 ? at(index) : across(index));
  return result;
}

/** Shifts one or two words by a count known only at run time, and less than their width. */
export function shift(graph: Graph, direction: 'shl' | 'shr' | 'sar', words: Words, count: Node): Words {
  if (words.length === 1) return [graph.apply(direction, words[0], count)];
  const left = direction === 'shl';
  const [giver, taker] = left ? words : [words[1], words[0]];
  const [forward, backward] = left ? (['shl', 'shr'] as const) : (['shr', 'shl'] as const);
  // Two shifts, because one of 32 places would wrap round to none.
  const crossing = graph.apply(backward, graph.apply(backward, giver, 1), graph.apply('xor', count, 31));
  const given = graph.apply(direction, giver, count);
  const taken = graph.apply('or', graph.apply(forward, taker, count), crossing);
  const far = graph.apply('and', count, 32);
  const vacated = direction === 'sar' ? graph.apply('sar', giver, 31) : 0;
  const result = [graph.apply('select', far, vacated, given), graph.apply('select', far, given, taken)];
  return left ? result : result.reverse();
}
