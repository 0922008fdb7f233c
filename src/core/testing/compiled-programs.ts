// The C programs in programs/, as real compilers translate them, and what the real binaries do.
import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { brotliDecompressSync } from 'node:zlib';
import { assemble, describeStop, launch, type Program } from '../index.ts';
import { show } from './show.ts';

export const SOURCES = new URL('programs/', import.meta.url);
export const EXPECTED = new URL('expected.json', SOURCES);
/** A JSON object from `<program>/<configuration>` to its `Compiled`. */
export const ARCHIVE = new URL('assembly.json.br', SOURCES);

export interface Result {
  stdout: string;
  exitCode: number | null;
}

export interface Expected {
  compilers: string[];
  sourceHash: string;
  results: Record<string, Result>;
}

export interface Compiled {
  assembly: string;
  /** The size of each function from the real assembler, which shows its choice of encodings, branches and padding. */
  sizes?: Record<string, number>;
}

export interface CompiledProgram extends Compiled {
  name: string;
  expected: Result;
}

/** Several times what the longest program takes. */
const STEP_LIMIT = 3_000_000;

export function listSourceFiles(): string[] {
  return readdirSync(SOURCES)
    .filter((file) => /\.[ch]$/.test(file))
    .sort();
}

export function hashSources(): string {
  const texts = listSourceFiles().map((file) => readFileSync(new URL(file, SOURCES), 'utf8').replaceAll('\r', ''));
  return createHash('sha256').update(texts.join('\0')).digest('hex');
}

export function readExpected(): Expected {
  return JSON.parse(readFileSync(EXPECTED, 'utf8')) as Expected;
}

export function readCompiledPrograms(): CompiledProgram[] {
  const { results } = readExpected();
  const archive = JSON.parse(brotliDecompressSync(readFileSync(ARCHIVE)).toString()) as Record<string, Compiled>;
  return Object.entries(archive).map(([name, compiled]) => ({
    name,
    ...compiled,
    expected: results[name.split('/')[0]],
  }));
}

function findOutputDifference(real: string, ours: string): string[] {
  if (real === ours) return [];
  const [realLines, ourLines] = [real.split('\n'), ours.split('\n')];
  const first = [...realLines, undefined].findIndex((line, index) => line !== ourLines[index]);
  return [`output line ${first + 1}: real ${show(realLines[first])}, ours ${show(ourLines[first])}`];
}

function findSizeDifferences({ symbols }: Program, sizes: Compiled['sizes'] = {}): string[] {
  return Object.entries(sizes).flatMap(([name, real]) => {
    const ours = symbols.find((symbol) => symbol.name === name)?.size;
    return ours === real ? [] : [`size of ${name}: real ${real}, ours ${ours}`];
  });
}

/** How our run differs from the real one: nothing, if all is well. Correct code must draw no findings. */
export async function findDifferences({ assembly, sizes, expected }: CompiledProgram): Promise<string[]> {
  const quote = (line = 0): string => `line ${line} \`${assembly.split('\n')[line - 1]?.trim().replace(/\s+/g, ' ')}\``;
  const { program, diagnostics } = await assemble(assembly);
  if (!program) return diagnostics.map(({ line, problem }) => `${quote(line)}: ${show(problem)}`);
  const { session, problem } = await launch(program);
  if (!session) return [show(problem)];
  session.run(STEP_LIMIT);
  const { stop } = session;
  const findings = session.findings().map((finding) => `finding at ${quote(finding.line)}: ${show(finding)}`);
  if (stop?.kind !== 'exit')
    return [`${show(stop ?? 'step limit')} at ${quote(describeStop(session)?.line)}`, ...findings];
  return [
    ...findOutputDifference(expected.stdout, session.machine.output.text('stdout')),
    ...(stop.code === expected.exitCode ? [] : [`exit code: real ${expected.exitCode}, ours ${stop.code}`]),
    ...findings,
    ...findSizeDifferences(program, sizes),
  ];
}
