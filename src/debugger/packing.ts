import { launch, parseInteger, type Launched, type LaunchOptions, type Program } from '../core/index.ts';
import type { PackedProgram, SerializedLaunchOptions } from './variant.ts';

export function packProgram(program: Program): PackedProgram {
  const segments = program.segments.map((segment) => ({ ...segment, bytes: segment.bytes.toBase64() }));
  return { ...program, segments };
}

export function launchPacked(
  program: PackedProgram,
  { registers = {}, ...options }: SerializedLaunchOptions & Pick<LaunchOptions, 'compileAfter' | 'knownCorrect'>,
): Promise<Launched> {
  const segments = program.segments.map((segment) => ({ ...segment, bytes: Uint8Array.fromBase64(segment.bytes) }));
  const values = Object.entries(registers).map(([name, value]): [string, bigint] => [name, parseInteger(value) ?? 0n]);
  return launch({ ...program, segments }, { ...options, registers: Object.fromEntries(values) });
}
