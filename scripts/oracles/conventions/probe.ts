import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { HOME_TARGETS } from '../../../src/core/c/prototype/compare.ts';
import type { ConventionName } from '../../../src/core/abi/convention.ts';
import { TARGETS } from '../../../src/core/abi/targets.ts';
import { describeBytes, describeSource } from '../../../src/core/abi/testing/fixtures.ts';
import { run, TOOLCHAINS } from '../toolchains.ts';
import { compile } from './compile.ts';
import type { Sample } from './generate.ts';
import { MAP, REGISTERS, findSource, VALUE_SIZE } from './image.ts';

const BUFFER_STEP = 16;
const MARKED_SIZE = MAP.STACK + MAP.STACK_SIZE;

/**
 * Finds where Clang's code takes each byte from. First every register and stack word points at a buffer of its own,
 * which shows what is passed by reference. Then every other byte holds its own offset, a digit in each of two runs.
 */
export function probe(
  samples: Map<number, Sample>,
  convention: ConventionName,
  directory: string,
): Map<number, string> {
  const { architecture } = TARGETS[HOME_TARGETS[convention]];
  const { triple, emulator } = TOOLCHAINS[architecture];
  const registers = REGISTERS[architecture];
  const defines = Object.entries(MAP).map(([name, value]) => `-D${name}=${value}`);
  run(
    [`${triple}-gcc`, '-static', '-fno-pie', ...defines, join(import.meta.dirname, 'runner.c'), '-o', 'runner'],
    directory,
  );
  const labels = compile(samples, convention, directory);
  const words = Array.from({ length: MARKED_SIZE / registers.word }, (_, index) => index * registers.word).filter(
    (offset) => offset >= MAP.STACK || offset < registers.general.length * registers.word,
  );
  const bufferOf = (word: number): number => MAP.IMAGE + MAP.BUFFERS + BUFFER_STEP * (words.indexOf(word) + 1);

  const image = (label: string, pointers: number[], mark: (offset: number) => number, fill = false): Buffer => {
    const bytes = Buffer.alloc(MAP.IMAGE_SIZE).fill(0xff, MAP.INPUT, MAP.INPUT + VALUE_SIZE);
    for (let offset = 0; offset < MARKED_SIZE; offset++) bytes[offset] = mark(offset);
    for (const word of pointers) bytes.fill(0, word, word + registers.word).writeUInt32LE(bufferOf(word), word);
    for (let at = MAP.BUFFERS; fill && at < MAP.IMAGE_SIZE; at++) bytes[at] = (at - MAP.BUFFERS) / BUFFER_STEP;
    bytes.writeUInt32LE(labels.get(label) ?? NaN, MAP.FUNCTION);
    return bytes;
  };
  const runAll = (imagesOf: (id: number) => Buffer[]): Map<number, Buffer[]> => {
    const [command, ...parameters] = [...emulator, './runner', 'code.bin'];
    const inputs = [...samples.keys()].map((id) => [id, imagesOf(id)] as const);
    const input = Buffer.concat(inputs.flatMap(([, images]) => images));
    const output = execFileSync(command, parameters, { cwd: directory, input, maxBuffer: Infinity });
    let end = 0;
    return new Map(inputs.map(([id, images]) => [id, images.map(() => output.subarray(end, (end += MAP.IMAGE_SIZE)))]));
  };
  const slot = (bytes: Buffer, index: number): Buffer =>
    bytes.subarray(MAP.OUTPUT + index * VALUE_SIZE).subarray(0, VALUE_SIZE);

  const pointed = runAll((id) => [false, true].map((fill) => image(`callee${id}`, words, () => 0, fill)));
  const referencesOf = (id: number): (number | undefined)[] => {
    const [empty, filled] = pointed.get(id) ?? [];
    const written = empty.subarray(MAP.BUFFERS).findIndex(Boolean);
    const parameters = samples.get(id)?.parameters.map((_, index) => {
      const [before, after] = [slot(empty, index)[0], slot(filled, index)[0]];
      return before === after ? undefined : words[after - 1];
    });
    return [written < 0 ? undefined : words[Math.floor(written / BUFFER_STEP) - 1], ...(parameters ?? [])];
  };

  // Neither digit is zero in `al`, and the high one nowhere, which tells a copied byte from padding.
  const digits = [(offset: number): number => ~offset & 0xff, (offset: number): number => 1 + (offset >> 8)];
  const marked = runAll((id) => {
    const [result, ...parameters] = referencesOf(id);
    const pointers = [result, ...parameters].filter((word) => word !== undefined);
    const hasCaller = result === undefined || convention === 'sysv-x86-64';
    return [`callee${id}`, ...(hasCaller ? [`caller${id}`] : [])].flatMap((label) =>
      digits.map((digit) => image(label, label.startsWith('callee') ? pointers : [], digit)),
    );
  });
  const trace = (low: Buffer, high: Buffer): string => {
    // Only the x87 stack holds the same value in both runs.
    if (low.equals(high)) return low.some(Boolean) ? 'st0' : 'void';
    return describeBytes(
      [...high].map((digit, at) => (digit ? findSource(256 * (digit - 1) + (0xff - low[at]), registers) : undefined)),
    );
  };

  const answer = ([id, sample]: [number, Sample]): [number, string] => {
    const [low, high, callerLow, callerHigh] = marked.get(id) ?? [];
    const references = referencesOf(id);
    const parts = references.map((word, index) => {
      if (word !== undefined) return `*${describeSource(findSource(word, registers))}`;
      return index === 0
        ? trace(slot(callerLow, 0), slot(callerHigh, 0))
        : trace(slot(low, index - 1), slot(high, index - 1));
    });
    const [resultWord] = references;
    if (low.readUInt32LE(MAP.POPPED) > 0) parts.push(`pops ${low.readUInt32LE(MAP.POPPED)}`);
    // Swift's pointer arrives in rax, so finding it there afterwards would prove nothing.
    if (resultWord && low.readUInt32LE(MAP.RETURNED) === bufferOf(resultWord)) parts.push('echo');
    if (convention === 'sysv-x86-64' && sample.named !== undefined) parts.push(`al ${callerLow[MAP.VECTOR_COUNT]}`);
    return [id, parts.join(' | ')];
  };
  return new Map([...samples].map(answer));
}
