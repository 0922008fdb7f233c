import { INT, POINTER } from '../../abi/types.ts';
import type { Call } from '../call.ts';
import { callBack, type Continuation } from '../callback.ts';
import type { Definitions, Result } from '../definition.ts';
import { move } from '../memory.ts';

const COMPARATOR = { result: INT, parameters: [POINTER, POINTER] };

/** Elements `start` up to `end`, whose halves are sorted and wait to be merged. */
type Run = [start: bigint, end: bigint];

function getMiddle([start, end]: Run): bigint {
  return start + (end - start) / 2n;
}

/** The run that a recursive merge sort of `run` would merge first. */
function findFirstRun(run: Run): Run {
  const [start, end] = run;
  const middle = getMiddle(run);
  if (middle - start > 1n) return findFirstRun([start, middle]);
  return end - middle > 1n ? findFirstRun([middle, end]) : run;
}

/** The run that it would merge after `done`, which lies inside `run`. This spares keeping a stack of them. */
function runAfter(done: Run, run: Run): Run {
  const middle = getMiddle(run);
  const half: Run = done[0] < middle ? [run[0], middle] : [middle, run[1]];
  if (half[1] - half[0] > done[1] - done[0]) return runAfter(done, half);
  return half[1] === middle && run[1] - middle > 1n ? findFirstRun([middle, run[1]]) : run;
}

/** `sort` is base, count, size, comparator and buffer. */
function compareNext(call: Call, sort: bigint[], run: Run, left = run[0], right = getMiddle(run)): Result {
  const [base, , size, comparator] = sort;
  return callBack(call, QSORT, comparator, [base + left * size, base + right * size], [...sort, ...run, left, right]);
}

/** A merge sort that makes the same comparisons as glibc's, in the same order. */
export const QSORT: Continuation = {
  name: 'qsort',
  index: 0,
  callback: COMPARATOR,
  words: 9,
  resume(call, order, saved) {
    const sort = saved.slice(0, 5);
    const [base, count, size, , buffer, start, end] = saved;
    let [left, right] = saved.slice(7);
    const run: Run = [start, end];
    const middle = getMiddle(run);
    const merged = left - start + right - middle;
    move(call.processor, buffer + merged * size, base + (order <= 0n ? left++ : right++) * size, size);
    if (left < middle && right < end) return compareNext(call, sort, run, left, right);

    move(call.processor, base + (start + merged + 1n) * size, base + left * size, (middle - left) * size);
    move(call.processor, base + start * size, buffer, (merged + 1n) * size);
    if (end - start < count) return compareNext(call, sort, runAfter(run, [0n, count]));
    call.heap.free(buffer);
    return undefined;
  },
};

/** `search` is key, base, size and comparator. */
function probe(call: Call, search: bigint[], run: Run): Result {
  const [key, base, size, comparator] = search;
  if (run[0] >= run[1]) return 0;
  return callBack(call, BSEARCH, comparator, [key, base + getMiddle(run) * size], [...search, ...run]);
}

export const BSEARCH: Continuation = {
  name: 'bsearch',
  index: 1,
  result: POINTER,
  callback: COMPARATOR,
  words: 6,
  resume(call, order, saved) {
    const [, base, size, , start, end] = saved;
    const middle = getMiddle([start, end]);
    if (order === 0n) return base + middle * size;
    return probe(call, saved.slice(0, 4), order < 0n ? [start, middle] : [middle + 1n, end]);
  },
};

export const SORTING: Definitions = {
  'void qsort(ptr, size, size, ptr)': (call, base, count, size, comparator) =>
    count > 1n &&
    compareNext(call, [base, count, size, comparator, call.heap.require(count * size)], findFirstRun([0n, count])),
  'ptr bsearch(ptr, ptr, size, size, ptr)': (call, key, base, count, size, comparator) =>
    probe(call, [key, base, size, comparator], [0n, count]),
};
