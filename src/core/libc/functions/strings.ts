import type { Call } from '../call.ts';
import { defineProcedure, type Body, type Definitions } from '../definition.ts';
import { checkCapacity } from '../fortify.ts';
import { encodeText, fill, move, readString, readWhile, writeString } from '../memory.ts';
import { ERRORS } from '../state.ts';
import { toLower } from './characters.ts';

/** Stands for the buffer size in a function that is not a `_chk` form. */
const UNLIMITED = 1n << 64n;

type Writer = (call: Call, ...values: bigint[]) => bigint;

/** `strcpy` returns where it began writing, and `stpcpy` where it ended. */
function returningDestination(write: Writer): Writer {
  return (call, to, ...rest) => {
    write(call, to, ...rest);
    return to;
  };
}

function copyString(call: Call, to: bigint, from: bigint, capacity: bigint): bigint {
  return append(call, to, 0n, from, UNLIMITED, capacity);
}

/** Each takes the buffer's size last, as its `_chk` form does. */
const WRITERS: Record<string, Writer> = {
  'ptr memcpy(ptr, ptr, size)': copy,
  'ptr memmove(ptr, ptr, size)': copy,
  'ptr mempcpy(ptr, ptr, size)': (call, to, from, size, capacity) => copy(call, to, from, size, capacity) + size,
  'ptr memset(ptr, int, size)': ({ processor }, to, byte, size, capacity) => {
    checkCapacity(size, capacity);
    fill(processor, to, [Number(byte)], size);
    return to;
  },
  'ptr strcpy(ptr, ptr)': returningDestination(copyString),
  'ptr stpcpy(ptr, ptr)': copyString,
  'ptr strcat(ptr, ptr)': returningDestination((call, to, from, capacity) =>
    append(call, to, length(call, to), from, UNLIMITED, capacity),
  ),
  'ptr strncat(ptr, ptr, size)': returningDestination((call, to, from, limit, capacity) =>
    append(call, to, length(call, to), from, limit, capacity),
  ),
  'ptr strncpy(ptr, ptr, size)': returningDestination(copyPadded),
  'ptr stpncpy(ptr, ptr, size)': copyPadded,
  'size strlcpy(ptr, ptr, size)': (call, to, from, size, capacity) => appendWithin(call, to, 0n, from, size, capacity),
  'size strlcat(ptr, ptr, size)': (call, to, from, size, capacity) =>
    appendWithin(call, to, length(call, to, size), from, size, capacity),
};

function length({ processor }: Call, text: bigint, limit?: bigint): bigint {
  return BigInt(readString(processor, text, limit).length);
}

function copy({ processor }: Call, to: bigint, from: bigint, size: bigint, capacity: bigint): bigint {
  checkCapacity(size, capacity);
  move(processor, to, from, size);
  return to;
}

/** Returns the new end. */
function append({ processor }: Call, to: bigint, used: bigint, from: bigint, limit: bigint, capacity: bigint): bigint {
  const text = readString(processor, from, limit);
  checkCapacity(text.length + 1, capacity - used);
  return writeString(processor, to + used, text);
}

/** Returns the length it would have reached, given the space. */
function appendWithin(call: Call, to: bigint, used: bigint, from: bigint, size: bigint, capacity: bigint): bigint {
  checkCapacity(size, capacity);
  if (used < size) append(call, to, used, from, size - used - 1n, capacity);
  return used + length(call, from);
}

/** Returns where the padding starts. */
function copyPadded({ processor }: Call, to: bigint, from: bigint, size: bigint, capacity: bigint): bigint {
  checkCapacity(size, capacity);
  const bytes = encodeText(readString(processor, from, size));
  const end = to + BigInt(bytes.length);
  processor.storeBytes(to, bytes);
  fill(processor, end, [0], to + size - end);
  return end;
}

function comparison(stopsAtZero: boolean, fold = (byte: number): number => byte): Body {
  return ({ processor }, left, right, limit = UNLIMITED) => {
    for (let index = 0n; index < limit; index++) {
      const [a, b] = [left, right].map((side) => fold(Number(processor.load(side + index, 1))));
      if (a !== b || (stopsAtZero && a === 0)) return a - b;
    }
    return 0;
  };
}

function toCharacter(code: bigint): string {
  return String.fromCharCode(Number(code & 0xffn));
}

/** The address of the first character that is in a set or, if `among` is false, outside it; else the terminator's. */
function seek({ processor }: Call, text: bigint, set: string, among = true): bigint {
  const skips = (character: string): boolean => character !== '\0' && set.includes(character) !== among;
  return text + BigInt(readWhile(processor, text, skips).length);
}

function toPointer(text: bigint, index: number): bigint {
  return index < 0 ? 0n : text + BigInt(index);
}

function duplicate(call: Call, from: bigint, limit = UNLIMITED): bigint {
  const text = readString(call.processor, from, limit);
  const copied = call.heap.allocate(BigInt(text.length + 1));
  if (!copied) return call.fail(ERRORS.ENOMEM, 0n);
  writeString(call.processor, copied, text);
  return copied;
}

function findNextToken(call: Call, text: bigint, separators: bigint, saved: bigint): bigint {
  const { processor } = call;
  const set = readString(processor, separators);
  const start = seek(call, text || call.loadPointer(saved), set, false);
  const end = seek(call, start, set);
  const isLast = processor.load(end, 1) === 0n;
  if (!isLast) processor.store(end, 1, 0n);
  call.storePointer(saved, isLast ? end : end + 1n);
  return start === end ? 0n : start;
}

function patternFill(size: number): Body {
  return defineProcedure(({ processor }, to, pattern, count) => {
    fill(processor, to, processor.loadBytes(pattern, size), count);
  });
}

export const STRINGS: Definitions = {
  ...Object.fromEntries(
    Object.entries(WRITERS).flatMap(([prototype, body]): [string, Body][] => [
      [prototype, (call, ...values) => body(call, ...values, UNLIMITED)],
      [prototype.replace(/(\w+)\((.*)\)/, '__$1_chk($2, size)'), body],
    ]),
  ),
  'void __aeabi_memcpy|__aeabi_memcpy4|__aeabi_memcpy8|__aeabi_memmove|__aeabi_memmove4|__aeabi_memmove8(ptr, ptr, size)':
    (call, to, from, size) => copy(call, to, from, size, UNLIMITED),
  'void bcopy(ptr, ptr, size)': (call, from, to, size) => copy(call, to, from, size, UNLIMITED),
  'void bzero|__bzero|explicit_bzero|__aeabi_memclr|__aeabi_memclr4|__aeabi_memclr8(ptr, size)': defineProcedure(
    ({ processor }, to, size) => fill(processor, to, [0], size),
  ),
  'void __aeabi_memset|__aeabi_memset4|__aeabi_memset8(ptr, size, int)': defineProcedure(
    ({ processor }, to, size, byte) => fill(processor, to, [Number(byte)], size),
  ),
  'void memset_pattern4(ptr, ptr, size)': patternFill(4),
  'void memset_pattern8(ptr, ptr, size)': patternFill(8),
  'void memset_pattern16(ptr, ptr, size)': patternFill(16),

  'size strlen(ptr)': length,
  'size strnlen(ptr, size)': length,
  'int memcmp|bcmp(ptr, ptr, size)': comparison(false),
  'int strcmp|strcoll(ptr, ptr)': comparison(true),
  'int strncmp(ptr, ptr, size)': comparison(true),
  'int strcasecmp|_stricmp(ptr, ptr)': comparison(true, toLower),
  'int strncasecmp|_strnicmp(ptr, ptr, size)': comparison(true, toLower),

  'ptr memchr(ptr, int, size)': ({ processor }, data, code, size) => {
    const expected = toCharacter(code);
    const skipped = BigInt(readWhile(processor, data, (character) => character !== expected, Number(size)).length);
    return skipped < size ? data + skipped : 0;
  },
  'ptr strchr|index(ptr, int)': (call, text, code) => {
    const found = seek(call, text, toCharacter(code));
    return call.processor.load(found, 1) === (code & 0xffn) ? found : 0;
  },
  'ptr strrchr|rindex(ptr, int)': ({ processor }, text, code) =>
    toPointer(text, `${readString(processor, text)}\0`.lastIndexOf(toCharacter(code))),
  'ptr strstr(ptr, ptr)': ({ processor }, text, part) =>
    toPointer(text, readString(processor, text).indexOf(readString(processor, part))),
  'size strspn(ptr, ptr)': (call, text, set) => seek(call, text, readString(call.processor, set), false) - text,
  'size strcspn(ptr, ptr)': (call, text, set) => seek(call, text, readString(call.processor, set)) - text,
  'ptr strpbrk(ptr, ptr)': (call, text, set) => {
    const found = seek(call, text, readString(call.processor, set));
    return call.processor.load(found, 1) && found;
  },
  'ptr strtok(ptr, ptr)': (call, text, separators) => findNextToken(call, text, separators, call.state.strtok),
  'ptr strtok_r|strtok_s(ptr, ptr, ptr)': findNextToken,
  'ptr strdup|_strdup(ptr)': duplicate,
  'ptr strndup(ptr, size)': duplicate,
};
