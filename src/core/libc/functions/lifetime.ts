/** What runs before and after `main`: constructors, exit handlers, and the guards of C++'s static variables. */
import { INT, POINTER } from '../../abi/types.ts';
import type { Call } from '../call.ts';
import { callBack, type Continuation } from '../callback.ts';
import { defineProcedure, type Definitions } from '../definition.ts';
import { flushAllFiles } from '../file.ts';

/** A handler is a record on the heap: the one registered before it, the function, and its argument. */
function register(call: Call, handler: bigint, argument = 0n): number {
  const record = call.heap.require(BigInt(3 * call.wordSize));
  [call.loadPointer(call.state.exitHandlers), handler, argument].forEach((word, index) => {
    call.storePointer(record + BigInt(index * call.wordSize), word);
  });
  call.storePointer(call.state.exitHandlers, record);
  return 0;
}

function exit(call: Call, status: bigint): undefined {
  const record = call.loadPointer(call.state.exitHandlers);
  if (!record) {
    flushAllFiles(call.processor, call.environment);
    return void call.exit(status);
  }
  const [earlier, handler, argument] = [0, 1, 2].map((index) =>
    call.loadPointer(record + BigInt(index * call.wordSize)),
  );
  call.storePointer(call.state.exitHandlers, earlier);
  return callBack(call, AFTER_HANDLER, handler, [argument], [status]);
}

/** The address after a vector's terminating null. */
function findVectorEnd(call: Call, vector: bigint): bigint {
  let slot = vector;
  while (call.loadPointer(slot) !== 0n) slot += BigInt(call.wordSize);
  return slot + BigInt(call.wordSize);
}

/** Calls the constructor with this index or, after the last, `main`. */
function proceed(call: Call, [index, main, count, list]: bigint[]): undefined {
  const { envp } = call.environment;
  const values = [count, list, envp, findVectorEnd(call, envp)];
  const next = call.environment.lifetime?.constructors.at(Number(index));
  return next === undefined
    ? callBack(call, AFTER_MAIN, main, values, [])
    : callBack(call, AFTER_CONSTRUCTOR, BigInt(next), values, [index + 1n, main, count, list]);
}

export function startMain(call: Call, main: bigint, count: bigint, list: bigint): undefined {
  for (const destructor of call.environment.lifetime?.destructors ?? []) register(call, BigInt(destructor));
  return proceed(call, [0n, main, count, list]);
}

export const START = { name: '__libc_start_main', index: 5 };
/** The fourth parameter is Apple's; other systems' programs do not read it. */
export const MAIN = { result: INT, parameters: [INT, POINTER, POINTER, POINTER] };

const AFTER_MAIN: Continuation = { ...START, index: 2, callback: MAIN, words: 0, resume: exit };
const AFTER_CONSTRUCTOR: Continuation = {
  ...START,
  index: 3,
  callback: MAIN,
  words: 4,
  resume: (call, _, saved) => proceed(call, saved),
};
const AFTER_HANDLER: Continuation = {
  name: 'exit',
  index: 4,
  callback: { result: INT, parameters: [POINTER] },
  words: 1,
  resume: (call, _, [status]) => exit(call, status),
};

export const LIFETIME_CONTINUATIONS = [AFTER_MAIN, AFTER_CONSTRUCTOR, AFTER_HANDLER];

export const LIFETIME: Definitions = {
  'void __libc_start_main(ptr, int, ptr)': startMain,
  'void exit(int)': exit,
  'int atexit(ptr)': register,
  'int __cxa_atexit(ptr, ptr)': register,
  'int __aeabi_atexit(ptr, ptr)': (call, argument, handler) => register(call, handler, argument),
  'int __cxa_guard_acquire(ptr)': ({ processor }, guard) => processor.load(guard, 1) === 0n,
  'void __cxa_guard_release(ptr)': defineProcedure(({ processor }, guard) => processor.store(guard, 1, 1n)),
};
