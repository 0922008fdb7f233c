// A distance counts from the field, so its addend holds the offset to the end of the instruction, as in ELF.
import type { X86RelocationType } from '../../program/object-file.ts';
import { checkValue, scaleDistance, type Fixup, type RelocationHandler } from '../relocation.ts';

function applyDistance32({ view, address, value }: Fixup): void {
  view.setInt32(0, scaleDistance(Number(value) - address, 32, 1), true);
}

export const X86_RELOCATIONS: Record<X86RelocationType, RelocationHandler> = {
  'x86-signed32': {
    apply: ({ view, value }) => view.setInt32(0, Number(checkValue(value, -(2n ** 31n), 2n ** 31n - 1n)), true),
  },
  'x86-pc32': { apply: applyDistance32 },
  'x86-branch32': { isBranch: true, apply: applyDistance32 },
  'x86-branch8': {
    isBranch: true,
    apply: ({ view, address, value }) => view.setInt8(0, scaleDistance(Number(value) - address, 8, 1)),
  },
};
