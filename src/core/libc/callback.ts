/** Calling guest code from a library function, whose variables wait in a real frame on the guest's stack. */
import { assignArgumentLocations } from '../abi/assign-locations.ts';
import { readResult, writeArguments } from '../abi/transfer.ts';
import { type CType, type Signature } from '../abi/types.ts';
import { alignUp } from '../bytes.ts';
import type { Call } from './call.ts';
import type { Result } from './definition.ts';
import type { Environment } from './environment.ts';

/** The part of a library function that runs after a callback returns. */
export interface Continuation {
  name: string;
  /** Which of the library's places in its code page this is. */
  index: number;
  result?: CType;
  callback: Signature;
  /** How many words it keeps across the callback. */
  words: number;
  resume: (call: Call, answer: bigint, saved: bigint[]) => Result;
}

const SPACING = 16;
/** Above the function's own words lie sp as it was on entry, and the link register. */
const HOUSEKEEPING = 2;

export function getContinuationAddress({ areas }: Environment, { index }: Pick<Continuation, 'index'>): number {
  return areas.code + SPACING * (index + 1);
}

function getWordAddress(call: Call, frame: bigint, index: number): bigint {
  return frame + BigInt(call.wordSize * index);
}

export function callBack(call: Call, next: Continuation, callee: bigint, values: bigint[], saved: bigint[]): undefined {
  const { processor, target, runtime } = call;
  const words = [...saved, call.sp, runtime.linkRegister ? call.returnAddress : 0n];
  const frame = getWordAddress(call, call.sp, -words.length) & -16n;
  const returnAddress = getContinuationAddress(call.environment, next);
  call.sp = frame;
  words.forEach((word, index) => {
    call.storePointer(getWordAddress(call, frame, index), word);
  });
  call.clobberScratch();
  writeArguments(processor, target, assignArgumentLocations(target, next.callback), values);
  if (runtime.linkRegister) processor.set(runtime.linkRegister, BigInt(returnAddress));
  else {
    call.sp = getWordAddress(call, call.sp, -1);
    call.storePointer(call.sp, BigInt(returnAddress));
  }
  processor.call(callee, returnAddress);
  call.hasLeft = true;
}

/** Takes the frame down, so that the function can go on as if it had just been entered. */
export function resumeContinuation(call: Call, continuation: Continuation): Result {
  const { processor, target, runtime } = call;
  const placement = assignArgumentLocations(target, continuation.callback);
  const answer = readResult(processor, target, placement);
  const frame = call.sp + BigInt(alignUp(placement.stackBytes, 16));
  const saved = Array.from({ length: continuation.words + HOUSEKEEPING }, (_, index) =>
    call.loadPointer(getWordAddress(call, frame, index)),
  );
  const [sp, link] = saved.splice(continuation.words);
  call.sp = sp;
  if (runtime.linkRegister) processor.set(runtime.linkRegister, link);
  return continuation.resume(call, answer, saved);
}
