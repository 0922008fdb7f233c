// What the assembler's tests share.
import { readFileSync } from 'node:fs';
import { launch, type Stop, type TargetName } from '../../index.ts';
import { assemble } from '../assemble.ts';
import type { Program } from '../../program/program.ts';

export const FIXTURES = new URL('../fixtures/', import.meta.url);

export function readFixture(path: string): string {
  return readFileSync(new URL(path, FIXTURES), 'utf8');
}

export async function build(text: string, target?: TargetName): Promise<Program> {
  const { program, diagnostics } = await assemble(text, { target });
  if (program) return program;
  throw new Error(diagnostics.map(({ line, problem }) => `line ${line}: ${problem.kind}`).join('\n'));
}

export function assembleToHex(program: Program, kind: string): string {
  const segment = program.segments.find((candidate) => candidate.kind === kind);
  return Buffer.from(segment?.bytes ?? [])
    .toString('hex')
    .padEnd((segment?.size ?? 0) * 2, '0');
}

export async function run(text: string, entry?: string): Promise<{ stop: Stop | undefined; stdout: string }> {
  const { session, problem } = await launch(await build(text), { entry });
  if (!session) throw new Error(problem.kind);
  session.run(100_000);
  return { stop: session.stop, stdout: session.machine.output.text('stdout') };
}
