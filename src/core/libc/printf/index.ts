import { getStream } from '../../abi/system-calls.ts';
import type { Call } from '../call.ts';
import type { Body, Definitions } from '../definition.ts';
import { checkCapacity } from '../fortify.ts';
import { encodeText, writeString } from '../memory.ts';
import { ERRORS } from '../state.ts';
import { writeChunks } from '../streams.ts';
import { DIALECTS, MINGW, type Dialect } from './dialects.ts';
import { format, type FormattedText } from './format.ts';

/** Delivers the text, given the arguments before the format. Returns the function's result. */
type Sink = (call: Call, formatted: FormattedText, ...values: bigint[]) => number;

const toDescriptor: Sink = (call, { text }, descriptor) => {
  const stream = getStream(Number(descriptor));
  if (!stream) return call.fail(ERRORS.EBADF, -1);
  call.processor.print(encodeText(text), stream);
  return text.length;
};

const toFile: Sink = (call, { text, pieces }, file?: bigint) =>
  writeChunks(call, file, pieces.map(encodeText)) ? text.length : -1;
const toStdout: Sink = (call, formatted) => toFile(call, formatted);
const toBuffer: Sink = (call, formatted, buffer) =>
  toBounded(call, formatted, buffer, BigInt(formatted.text.length + 1));

const toBounded: Sink = (call, { text }, buffer, size) => {
  if (size > 0n) writeString(call.processor, buffer, text.slice(0, Number(size) - 1));
  return text.length;
};

const toHeap: Sink = (call, formatted, result) => {
  const buffer = call.heap.allocate(BigInt(formatted.text.length + 1));
  call.storePointer(result, buffer);
  return buffer ? toBuffer(call, formatted, buffer) : call.fail(ERRORS.ENOMEM, -1);
};

const toCheckedBuffer: Sink = (call, formatted, buffer, _level, capacity) => {
  checkCapacity(formatted.text.length + 1, capacity);
  return toBuffer(call, formatted, buffer);
};

const toCheckedBounded: Sink = (call, formatted, buffer, size, _level, capacity) => {
  checkCapacity(size, capacity);
  return toBounded(call, formatted, buffer, size);
};

/** Microsoft's older rule: what does not fit is an error, and a full buffer gets no terminator. */
const toLegacyBounded: Sink = (call, { text }, buffer, size) => {
  call.processor.storeBytes(buffer, encodeText(`${text}\0`.slice(0, Number(size))));
  return buffer && text.length > size ? -1 : text.length;
};

/** A function and its `va_list` twin, whose name has a `v` in place of the `*`. */
function pair(names: string, leading: string, sink: Sink, dialect?: Dialect): [string, Body][] {
  const count = leading ? leading.split(',').length : 0;
  const body: Body = (call, ...values) => {
    const next = call.variadic(values.at(count + 1));
    const usual = call.environment.isMingw ? MINGW : DIALECTS[call.target.system];
    return sink(call, format(call, dialect ?? usual, values[count], next), ...values);
  };
  return [
    [`int ${names.replaceAll('*', '')}(${leading}, ptr, ...)`, body],
    [`int ${names.replaceAll('*', 'v')}(${leading}, ptr, ptr)`, body],
  ];
}

const STANDARD: [name: string, leading: string, sink: Sink][] = [
  ['*printf', '', toStdout],
  ['*fprintf', 'ptr', toFile],
  ['*dprintf', 'int', toDescriptor],
  ['*sprintf', 'ptr', toBuffer],
  ['*snprintf', 'ptr, size', toBounded],
  ['*asprintf', 'ptr', toHeap],
];

const STANDARD_SNPRINTF = 2n;

export const PRINTF: Definitions = {
  ...Object.fromEntries([
    ...STANDARD.flatMap(([name, leading, sink]) => [
      ...pair(name, leading, sink),
      ...pair(`__mingw_${name}`, leading, sink, MINGW),
    ]),
    ...pair('__*printf_chk', 'int', toStdout),
    ...pair('__*fprintf_chk', 'ptr, int', toFile),
    ...pair('__*dprintf_chk', 'int, int', toDescriptor),
    ...pair('__*sprintf_chk', 'ptr, int, size', toCheckedBuffer),
    ...pair('__*snprintf_chk', 'ptr, size, int, size', toCheckedBounded),
    ...pair('__*asprintf_chk', 'ptr, int', toHeap),
    ...pair('_*snprintf', 'ptr, size', toLegacyBounded),
    ...pair('__ms_*snprintf', 'ptr, size', toBounded),
  ]),
  'int __stdio_common_vfprintf(u64, ptr, ptr, ptr, ptr)': (call, _options, file, text, _locale, list) =>
    toFile(call, format(call, DIALECTS.windows, text, call.variadic(list)), file),
  'int __stdio_common_vsprintf(u64, ptr, size, ptr, ptr, ptr)': (call, options, buffer, size, text, _locale, list) => {
    const sink = options & STANDARD_SNPRINTF ? toBounded : toLegacyBounded;
    return sink(call, format(call, DIALECTS.windows, text, call.variadic(list)), buffer, size);
  },
};
