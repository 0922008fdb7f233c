import { GOT_PAGE_SYMBOL, GOT_SYMBOL, IMAGE_BASE_SYMBOL, type Relocation } from '../program/object-file.ts';

/** What a modifier adds to a relocation. One that adds nothing still means the address of its operand. */
interface Modifier extends Pick<Relocation, 'viaGot' | 'bits'> {
  /** The symbol to subtract. */
  relativeTo?: string;
  /** It takes part of an address, so it covers an offset written after it: `x@PAGEOFF+8`. */
  coversOffset?: boolean;
}

function selectBits(shift: number, width: number): Modifier {
  return { bits: { shift, width }, coversOffset: true };
}

const PAGE: Modifier = { coversOffset: true };
const SLOT: Modifier = { viaGot: true };
const SLOT_IN_PAGE: Modifier = { viaGot: true, bits: { shift: 0, width: 12 } };

/** By lower-case name. `:got:x` is the address of a slot; `x@GOT` and `x(GOT)`, here `got_offset`, are its offset. */
export const MODIFIERS: ReadonlyMap<string, Modifier> = new Map<string, Modifier>([
  ['plt', {}],
  ['target1', {}],
  ['page', PAGE],
  ['pg_hi21', PAGE],
  ['pageoff', selectBits(0, 12)],
  ['lo12', selectBits(0, 12)],
  ['lower16', selectBits(0, 16)],
  ['upper16', selectBits(16, 16)],
  ...[0, 1, 2, 3].flatMap((group) =>
    ['', '_nc', '_s'].map((suffix): [string, Modifier] => [`abs_g${group}${suffix}`, selectBits(group * 16, 16)]),
  ),
  ['got', SLOT],
  ['gotpcrel', SLOT],
  ['gotpcrel_norelax', SLOT],
  ['gotpage', SLOT],
  ['gotpageoff', SLOT_IN_PAGE],
  ['got_lo12', SLOT_IN_PAGE],
  ['gotpage_lo15', { ...SLOT, relativeTo: GOT_PAGE_SYMBOL }],
  ['got_offset', { ...SLOT, relativeTo: GOT_SYMBOL }],
  ['got_prel', { ...SLOT, relativeTo: '.' }],
  ['gotoff', { relativeTo: GOT_SYMBOL }],
  ['pltoff', { relativeTo: GOT_SYMBOL }],
  ['imgrel', { relativeTo: IMAGE_BASE_SYMBOL }],
]);

export const THREAD_LOCAL_MODIFIER = /tls|tlv|tpoff|tprel|secrel/;
