// The fields of "ELF for the Arm 64-bit Architecture", section 5.7, that a linker fills.
import type { A64RelocationType } from '../../program/object-file.ts';
import { checkValue, insertBits, scaleDistance, type Fixup, type InstructionRelocation } from '../relocation.ts';

const PAGE_SIZE = 4096;

function writeField(view: DataView, shift: number, width: number, value: number): void {
  view.setUint32(0, insertBits(view.getUint32(0, true), shift, width, value), true);
}

function createWordDistance(shift: number, width: number): (fixup: Fixup) => void {
  return ({ view, address, value }) => writeField(view, shift, width, scaleDistance(Number(value) - address, width, 4));
}

/** `adr` counts bytes and `adrp` pages. The two low bits of the count are apart from the rest. */
function createAddressDistance(unitSize: number): (fixup: Fixup) => void {
  const alignDown = (address: number): number => Math.floor(address / unitSize) * unitSize;
  return ({ view, address, value }) => {
    const count = scaleDistance(alignDown(Number(value)) - alignDown(address), 21, unitSize);
    writeField(view, 29, 2, count);
    writeField(view, 5, 19, count >> 2);
  };
}

function applyLoadStoreOffset({ view, value }: Fixup): void {
  const word = view.getUint32(0, true);
  const isQuadword = (word & 0x04800000) === 0x04800000;
  const accessSize = isQuadword ? 16 : 1 << (word >>> 30);
  writeField(view, 10, 12, Number(checkValue(value, 0n, BigInt(4095 * accessSize), accessSize)) / accessSize);
}

export const A64_RELOCATIONS: Record<A64RelocationType, InstructionRelocation> = {
  'a64-branch26': { opcodes: [[0x7c000000, 0x14000000]], isBranch: true, apply: createWordDistance(0, 26) },
  'a64-branch19': {
    opcodes: [
      [0xff000000, 0x54000000],
      [0x7e000000, 0x34000000],
    ],
    isBranch: true,
    apply: createWordDistance(5, 19),
  },
  'a64-branch14': { opcodes: [[0x7e000000, 0x36000000]], isBranch: true, apply: createWordDistance(5, 14) },
  'a64-literal19': { opcodes: [[0x3b000000, 0x18000000]], apply: createWordDistance(5, 19) },
  'a64-adr': { opcodes: [[0x9f000000, 0x10000000]], apply: createAddressDistance(1) },
  'a64-adrp': { opcodes: [[0x9f000000, 0x90000000]], apply: createAddressDistance(PAGE_SIZE) },
  'a64-add12': {
    opcodes: [[0x1f800000, 0x11000000]],
    apply: ({ view, value }) => writeField(view, 10, 12, Number(checkValue(value, 0n, 4095n))),
  },
  'a64-load-store12': { opcodes: [[0x3b000000, 0x39000000]], apply: applyLoadStoreOffset },
  'a64-move16': {
    opcodes: [[0x1f800000, 0x12800000]],
    apply: ({ view, value }) => writeField(view, 5, 16, Number(checkValue(value, 0n, 0xffffn))),
  },
};
