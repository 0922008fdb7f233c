import { write } from '../abi/system-calls.ts';
import type { Call } from './call.ts';
import { defineProcedure, type Definitions } from './definition.ts';
import { BUFFERING, flushAllFiles, getDescriptor, getFileAddress, OutputFile, STDIN, STDOUT } from './file.ts';
import { encodeText, readChunks, readString } from './memory.ts';
import { ERRORS } from './state.ts';

const EOF = -1;
const NEWLINE = 10;
const BUFSIZ = { linux: 8192n, apple: 1024n, windows: 512n, bare: 1024n };

/** By the values of `_IOFBF`, `_IOLBF` and `_IONBF`. Microsoft's library takes line buffering as full buffering. */
const UNIX_MODES: Partial<Record<number, number>> = { 0: BUFFERING.full, 1: BUFFERING.line, 2: BUFFERING.none };
const WINDOWS_MODES: Partial<Record<number, number>> = { 0: BUFFERING.full, 0x40: BUFFERING.full, 4: BUFFERING.none };

/** `stdout` if no `file` is given. Undefined for `stdin`. */
export function findOutputFile({ processor, environment }: Call, file?: bigint): OutputFile | undefined {
  const descriptor = file === undefined ? STDOUT : getDescriptor(processor, environment, file);
  return descriptor === STDIN ? undefined : new OutputFile(processor, environment, descriptor);
}

/** Writes each of `chunks` as `fwrite` would. Returns whether the stream is open for writing. */
export function writeChunks(call: Call, file: bigint | undefined, chunks: Iterable<Uint8Array>): boolean {
  const output = findOutputFile(call, file);
  if (!output) return call.fail(ERRORS.EBADF, false);
  for (const chunk of chunks) output.write(chunk);
  return true;
}

function putByte(call: Call, character: bigint, file?: bigint): number {
  const output = findOutputFile(call, file);
  const byte = Number(character & 0xffn);
  output?.writeByte(byte);
  return output ? byte : call.fail(ERRORS.EBADF, EOF);
}

function setBuffer(call: Call, file: bigint, buffer: bigint, size: bigint): void {
  findOutputFile(call, file)?.setBuffering(buffer ? BUFFERING.full : BUFFERING.none, buffer, size);
}

export const STREAMS: Definitions = {
  'int puts(ptr)': (call, address) => {
    const text = readString(call.processor, address);
    const output = new OutputFile(call.processor, call.environment, STDOUT);
    output.write(encodeText(text));
    output.writeByte(NEWLINE);
    return text.length + 1;
  },
  'int fputs|fputs_unlocked(ptr, ptr)': (call, text, file) =>
    writeChunks(call, file, [encodeText(readString(call.processor, text))]) ? 1 : EOF,
  'int putchar|putchar_unlocked(int)': putByte,
  'int fputc|putc|_IO_putc|fputc_unlocked(int, ptr)': putByte,
  'size fwrite|fwrite_unlocked(ptr, size, size, ptr)': (call, data, size, count, file) =>
    size && count && writeChunks(call, file, readChunks(call.processor, data, size * count)) ? count : 0,
  'ssize write|_write(int, ptr, size)': (call, descriptor, data, size) => {
    const result = write(call.processor, Number(descriptor), data, size);
    return result < 0 ? call.fail(-result, -1) : result;
  },
  'int fileno|_fileno(ptr)': ({ processor, environment }, file) => getDescriptor(processor, environment, file),
  'int fflush|fflush_unlocked(ptr)': (call, file) => {
    if (file === 0n) flushAllFiles(call.processor, call.environment);
    else findOutputFile(call, file)?.flush();
    return 0;
  },
  'int setvbuf(ptr, ptr, int, size)': (call, file, buffer, mode, size) => {
    const output = findOutputFile(call, file);
    const buffering = (call.target.system === 'windows' ? WINDOWS_MODES : UNIX_MODES)[Number(mode)];
    if (buffering === undefined) return EOF;
    output?.setBuffering(buffering, buffer, size);
    return 0;
  },
  'void setbuf(ptr, ptr)': defineProcedure((call, file, buffer) =>
    setBuffer(call, file, buffer, BUFSIZ[call.target.system]),
  ),
  'void setbuffer(ptr, ptr, size)': defineProcedure(setBuffer),
  'void setlinebuf(ptr)': defineProcedure((call, file) =>
    findOutputFile(call, file)?.setBuffering(BUFFERING.line, 0n, 0n),
  ),
  'ptr __acrt_iob_func(uint)': ({ environment }, descriptor) => getFileAddress(environment, Number(descriptor)),
};
