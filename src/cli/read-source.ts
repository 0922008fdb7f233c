import { createReadStream } from 'node:fs';
import { decodeSource, SOURCE_LIMIT } from '../core/index.ts';
import { BadInput } from './bad-input.ts';

/** Stops just past the assembler's limit, so that it can refuse a huge or endless input at once. */
export async function readSource(file: string): Promise<string> {
  try {
    const chunks: Buffer[] = [];
    let byteCount = 0;
    for await (const chunk of (file === '-' ? process.stdin : createReadStream(file)) as AsyncIterable<Buffer>) {
      chunks.push(chunk);
      if ((byteCount += chunk.length) > SOURCE_LIMIT) break;
    }
    // The text of a truncated file may be shorter than its bytes, and must still be over the limit.
    return byteCount > SOURCE_LIMIT ? Buffer.concat(chunks).toString('latin1') : decodeSource(Buffer.concat(chunks));
  } catch (error) {
    throw new BadInput(`${file}:1:1: cannot read the file (${(error as Error).message.split(',')[0]})`);
  }
}
