// Records which programs Clang accepts, its constants and record layouts on every target, and GCC's macro expansion
// and output.
import { spawnSync, type SpawnSyncReturns } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { EXPRESSION_SOURCE, getFixtureUrl, PROGRAMS, RECORDS } from '../../../src/core/c/testing/recording.ts';
import { CLANG_TRIPLES } from '../../../src/debugger/compiler-explorer.ts';
import { CLANG } from '../../listings/compilers.ts';
import { getVersion, run, withTempDirectory } from '../toolchains.ts';

/** Clang 19 made errors of these. The book's compiler warns, as GCC 12 does. */
const DEMOTED_ERRORS = [
  'implicit-function-declaration',
  'implicit-int',
  'int-conversion',
  'incompatible-function-pointer-types',
];

function runCompiler(command: string, flags: string[], input: string): SpawnSyncReturns<string> {
  return spawnSync(command, ['-std=gnu17', '-x', 'c', ...flags], { input, encoding: 'utf8' });
}

function compile(command: string, flags: string[], input: string): string {
  const { status, stdout, stderr } = runCompiler(command, [...flags, '-o', '-', '-'], input);
  if (status !== 0) throw new Error(stderr);
  return stdout;
}

function recordAcceptance(directory: string): string {
  const paths = PROGRAMS.map((_, index) => join(directory, `${index}.c`));
  for (const [index, path] of paths.entries()) writeFileSync(path, `${PROGRAMS[index]}\n`);
  const flags = [
    `--target=${CLANG_TRIPLES['x86-64-linux']}`,
    '-fsyntax-only',
    ...DEMOTED_ERRORS.map((name) => `-Wno-error=${name}`),
  ];
  const { stderr } = runCompiler(CLANG, [...flags, ...paths], '');
  const rejected = new Set(stderr.match(/^[^:\n]+(?=:\d+:\d+: (?:fatal )?error)/gm));
  return paths.map((path) => (rejected.has(path) ? '-' : '+')).join('');
}

function recordTarget(triple: string): { constants: string; layouts: string } {
  const flags = [`--target=${triple}`, '-ffreestanding', '-w', '-S', '-emit-llvm'];
  const constants = compile(CLANG, flags, EXPRESSION_SOURCE).matchAll(/^@v\d+ = .*? i64 (-?\d+)/gm);
  const layouts = compile(CLANG, [...flags, '-Xclang', '-fdump-record-layouts-simple'], RECORDS.join('\n')).matchAll(
    /Type: \w+ r(\d+)\n[^]*? Size:(\d+)[^]*? Alignment:(\d+)[^]*?FieldOffsets: \[(.*)\]/g,
  );
  return {
    constants: Array.from(constants, ([, value]) => value).join(' '),
    layouts: [...layouts]
      .sort((a, b) => Number(a[1]) - Number(b[1]))
      .map((match) => match.slice(2).join(' ').replaceAll(',', ''))
      .join(';'),
  };
}

function recordOutput(directory: string): string {
  const executable = join(directory, 'semantics');
  run(['gcc', '-w', fileURLToPath(getFixtureUrl('semantics.c')), '-lm', '-o', executable]);
  return run([executable]);
}

export function main(): void {
  const answers = {
    tools: [getVersion(CLANG), getVersion('gcc')],
    acceptance: withTempDirectory(recordAcceptance),
    expansion: compile('gcc', ['-E', '-P', '-nostdinc'], readFileSync(getFixtureUrl('macros.c'), 'utf8')),
    output: withTempDirectory(recordOutput),
    targets: Object.fromEntries(Object.entries(CLANG_TRIPLES).map(([name, triple]) => [name, recordTarget(triple)])),
  };
  writeFileSync(getFixtureUrl('answers.json'), `${JSON.stringify(answers, undefined, 2)}\n`);
}
