import type { Finding, SymbolicAddress, StopReport, Trap } from '../../core/index.ts';
import { formatHex } from './numbers.ts';

export type BadAccess = Extract<Trap, { access: unknown }>;
export type AbsentCode = Extract<Trap, { kind: 'absent-code' }>;

const READS_INPUT = /^(?:__isoc\d+_|__mingw_)?(?:v?f?scanf|getchar|f?getc|f?gets|getline|f?read)$/;
const NULL_PAGE_END = 0x1000n;
/** objdump shows a position-independent program at address 0, so its strings may lie in the first page. */
const FILE_HEADER_END = 0x200n;

/** A place in code or data as `name+0x8`, marked as code. */
export function getSymbol(place: SymbolicAddress | undefined): string | undefined {
  if (place?.kind !== 'code' && place?.kind !== 'data') return undefined;
  return `\`${place.name}${place.offset ? `+${formatHex(place.offset)}` : ''}\``;
}

/** Why a read or a write failed. */
export function getAccessCause(
  trap: BadAccess,
  { pasted, bytesUnknown, place }: StopReport,
): 'bytes-unknown' | 'outside-paste' | 'read-only' | 'null' | 'unallocated' | 'unmapped' {
  if (bytesUnknown) return 'bytes-unknown';
  if (place?.kind === 'heap') return 'unallocated';
  if (pasted && trap.address >= FILE_HEADER_END) return 'outside-paste';
  if (trap.kind === 'protected') return 'read-only';
  return trap.address < NULL_PAGE_END ? 'null' : 'unmapped';
}

/** Why there is no code where the program went. */
export function getAbsenceCause(
  { name }: AbsentCode,
  { ranOffEnd, pasted, unnamedFunction }: StopReport,
): 'past-paste' | 'past-end' | 'input' | 'unnamed' | 'outside-paste' | 'undefined' | 'no-code' {
  if (ranOffEnd) return pasted ? 'past-paste' : 'past-end';
  if (name && READS_INPUT.test(name)) return 'input';
  if (name && unnamedFunction) return 'unnamed';
  if (pasted) return 'outside-paste';
  return name ? 'undefined' : 'no-code';
}

/** Whether calls used up the stack, and not one function's own appetite. */
export function isRunawayRecursion({ line, causeLine, depth }: Extract<Finding, { kind: 'stack-overflow' }>): boolean {
  return causeLine !== line || depth > 16;
}

/** The labels to offer in place of an unknown entry, marked as code. */
export function listSomeLabels(labels: readonly string[]): string[] {
  return labels.slice(0, 12).map((label) => `\`${label}\``);
}
