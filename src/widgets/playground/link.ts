// A share link holds its program in the fragment: a version, a dot, and the deflated JSON in base64url.
import { deflateSync, Inflate, strToU8 } from 'fflate';
import { isTargetName } from '../../core/index.ts';
import { parseRecord, type ProgramContent } from '../storage/programs.ts';

const LINK_VERSION = 1;
const MAX_FRAGMENT_CHARS = 64_000;
const MAX_PROGRAM_BYTES = 2_000_000;
/** With input chunks this small, the inflater cannot get far past `MAX_PROGRAM_BYTES` before it is stopped. */
const CHUNK_BYTES = 512;

export type LinkError = 'too-long' | 'damaged' | 'newer';

function pickContent({ text, target, entry, registers }: ProgramContent): ProgramContent {
  return { text, target, entry, registers };
}

/** Returns undefined if `content` is too long for a link. */
export function encodeFragment(content: ProgramContent): string | undefined {
  const bytes = strToU8(JSON.stringify(pickContent(content)));
  if (bytes.length > MAX_PROGRAM_BYTES) return undefined;
  const data = deflateSync(bytes, { level: 9 }).toBase64({ alphabet: 'base64url', omitPadding: true });
  const fragment = `p=${LINK_VERSION}.${data}`;
  return fragment.length <= MAX_FRAGMENT_CHARS ? fragment : undefined;
}

/** Returns undefined if `fragment` is not a share link's. */
export function decodeFragment(fragment: string): ProgramContent | LinkError | undefined {
  if (!fragment.startsWith('p=')) return undefined;
  if (fragment.length > MAX_FRAGMENT_CHARS) return 'too-long';
  const [, version, data = ''] = /^p=(\d+)\.(.*)/.exec(fragment) ?? [];
  if (Number(version) !== LINK_VERSION) return Number(version) > LINK_VERSION ? 'newer' : 'damaged';
  try {
    const compressed = Uint8Array.fromBase64(data, { alphabet: 'base64url' });
    const decoder = new TextDecoder();
    let json = '';
    const inflater = new Inflate((chunk) => (json += decoder.decode(chunk, { stream: true })));
    for (let offset = 0; offset < compressed.length; offset += CHUNK_BYTES) {
      inflater.push(compressed.subarray(offset, offset + CHUNK_BYTES), offset + CHUNK_BYTES >= compressed.length);
      if (json.length > MAX_PROGRAM_BYTES) return 'too-long';
    }
    const record = parseRecord(json);
    return record && (record.target === '' || isTargetName(record.target)) ? pickContent(record) : 'damaged';
  } catch {
    return 'damaged';
  }
}
