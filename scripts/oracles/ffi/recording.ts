import { join } from 'node:path';
import type { TargetName } from '../../../src/core/index.ts';

export const RECORDING_PATH = join(import.meta.dirname, 'fixtures/cases.json.gz');

export interface Recording {
  target: TargetName;
  /** The cases alone. The test links them with the library as it is today. */
  assembly: string;
  /** One hash for each case, from its direct call under QEMU. */
  direct: string[];
}

/** What the program prints if ffi_call and the closure both agree with each direct call. */
export function formatExpectedOutput(direct: string[]): string {
  return direct.map((hash) => `${hash}\n`.repeat(3)).join('');
}
