import { spawnSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { ArchitectureName } from '../../../src/core/abi/targets.ts';
import { CODE, type Sample } from '../../../src/core/isa/testing/sample.ts';
import { PAGE_SIZE } from '../../../src/core/machine/memory.ts';
import { withTempDirectory, run, TOOLCHAINS } from '../toolchains.ts';

const PREAMBLES: Record<ArchitectureName, string[]> = {
  'x86-64': [],
  i386: [],
  arm64: ['.arch armv8.5-a+fp16+crypto+sha3'],
  armv7: ['.syntax unified', '.cpu cortex-a15', '.fpu neon-vfpv4'],
};

function getModeDirective(architecture: ArchitectureName, mode: Sample['mode']): string {
  if (architecture === 'arm64') return '';
  if (architecture === 'armv7') return mode === 'thumb' ? '.thumb' : '.arm';
  return mode === 'intel' ? '.intel_syntax noprefix' : '.att_syntax';
}

/** An error, or a warning that the bytes do not mean what the text says. */
const COMPLAINT = /^samples\.s:(\d+):(?:\d+:)? (error: .*|.*(?:shortened|truncated|unpredictable).*)$/gim;

/** A table of each sample's offset and length, and then the samples. `owners` has the sample of each line. */
function layOut(architecture: ArchitectureName, samples: Sample[]): { source: string; owners: (Sample | undefined)[] } {
  const table = samples.map((_, index) => `.4byte .Lstart${index} - .Ltable, .Lend${index} - .Lstart${index}`);
  const head = [...PREAMBLES[architecture], '.text', '.Ltable:', ...table].map((line) => ({ line, sample: undefined }));
  const body = samples.flatMap((sample, index) => {
    // Only adrp can tell where in its page it stands, and a page for every sample would be slow.
    const place = /adrp/i.test(sample.text) ? [`.balign ${PAGE_SIZE}`, `.skip ${CODE % PAGE_SIZE}`] : ['.balign 16'];
    const before = [getModeDirective(architecture, sample.mode), ...place, `.Lstart${index}:`];
    return [...before, ...sample.text.split('\n'), `.Lend${index}:`].map((line) => ({ line, sample }));
  });
  const all = [...head, ...body];
  return { source: all.map(({ line }) => `${line}\n`).join(''), owners: all.map(({ sample }) => sample) };
}

export interface Assembled {
  bytes: Map<Sample, Uint8Array>;
  rejections: Map<Sample, string>;
}

/** Assembles in one batch, and again without whatever was rejected. Linking fills in the relocations. */
export function assembleForReal(
  architecture: ArchitectureName,
  samples: Sample[],
  assembler: 'gnu' | 'llvm',
): Assembled {
  const { triple } = TOOLCHAINS[architecture];
  const [command, ...options] =
    assembler === 'gnu' ? [`${triple}-as`] : ['llvm-mc-19', `-triple=${triple}`, '-filetype=obj'];
  const rejections = new Map<Sample, string>();
  return withTempDirectory((cwd) => {
    for (;;) {
      const accepted = samples.filter((sample) => !rejections.has(sample));
      if (accepted.length === 0) return { bytes: new Map(), rejections };
      const { source, owners } = layOut(architecture, accepted);
      writeFileSync(join(cwd, 'samples.s'), source);
      const parameters = [...options, 'samples.s', '-o', 'samples.o'];
      const { status, stderr, error } = spawnSync(command, parameters, { cwd, encoding: 'utf8', maxBuffer: Infinity });
      if (error) throw error;
      for (const [, line, message] of stderr.matchAll(COMPLAINT)) {
        const sample = owners[Number(line) - 1];
        if (sample && !rejections.has(sample)) rejections.set(sample, message);
      }
      if (accepted.some((sample) => rejections.has(sample))) continue;
      if (status !== 0) throw new Error(stderr);

      run([`${triple}-ld`, '-Ttext=0x20000000', '-e', '0', 'samples.o', '-o', 'samples'], cwd);
      run([`${triple}-objcopy`, '-O', 'binary', '-j', '.text', 'samples', 'samples.bin'], cwd);
      const image = readFileSync(join(cwd, 'samples.bin'));
      const bytesOf = (index: number): Uint8Array =>
        image.subarray(image.readUInt32LE(8 * index)).subarray(0, image.readUInt32LE(8 * index + 4));
      return { bytes: new Map(accepted.map((sample, index) => [sample, bytesOf(index)])), rejections };
    }
  });
}
