// The fields of "ELF for the Arm Architecture", section 5.6, that a linker fills. A Thumb instruction is handled as one
// word with its first halfword on top.
import { formatHex, toLittleEndian } from '../../bytes.ts';
import type { ArmRelocationType } from '../../program/object-file.ts';
import { reject } from '../../syntax/problem.ts';
import {
  checkDistance,
  checkValue,
  findTypeByOpcode,
  insertBits,
  scaleDistance,
  type Fixup,
  type InstructionRelocation,
} from '../relocation.ts';
import { encodeRotated } from './constants.ts';
import { getAlignedPc, getVisiblePc } from './context.ts';

type Field = [shift: number, width: number, value: number];
type Handlers<Prefix extends string> = Record<Extract<ArmRelocationType, `${Prefix}-${string}`>, InstructionRelocation>;

const [ARM, THUMB] = [false, true];
/** `ldr pc` from the word that follows. */
const ARM_VENEER = { jump: toLittleEndian(0xe51ff004n, 4), pointerTag: 0 };
const THUMB_VENEER = { jump: toLittleEndian(0xf000f8dfn, 4), pointerTag: 1 };
/** The top byte of an ARM `bl` that has no condition, and of `blx`. */
const ARM_BL = 0xeb;
const ARM_BLX = 0xfa;
const THUMB_LINK_BIT = 1 << 14;

function swapHalves(word: number, thumb: boolean): number {
  return (thumb ? (word << 16) | (word >>> 16) : word) >>> 0;
}

function readWord(view: DataView, thumb: boolean): number {
  return swapHalves(view.getUint32(0, true), thumb);
}

function writeFields(view: DataView, thumb: boolean, ...fields: Field[]): void {
  const word = fields.reduce((partial, field) => insertBits(partial, ...field), readWord(view, thumb));
  view.setUint32(0, swapHalves(word, thumb), true);
}

/** Only a Thumb function's address has bit 0 set, and that bit is no part of the distance. */
function getBranchDistance({ value, pointerTag }: Fixup, origin: number): number {
  return ((pointerTag ? Number(value) & ~1 : Number(value)) - origin) | 0;
}

function getLiteralDistance({ value, address }: Fixup, thumb: boolean): number {
  return (Number(value) - getAlignedPc(address, thumb)) | 0;
}

function isArmBlx(view: DataView): boolean {
  return (view.getUint8(3) & ~1) === ARM_BLX;
}

function isArmCall(view: DataView): boolean {
  return view.getUint8(3) === ARM_BL || isArmBlx(view);
}

/** A call becomes `bl` or `blx`, whichever its destination needs. */
function applyArmBranch(fixup: Fixup): void {
  const { view, address, pointerTag } = fixup;
  const distance = getBranchDistance(fixup, getVisiblePc(address, ARM));
  if (pointerTag === undefined ? isArmBlx(view) : pointerTag === 1) {
    const halfwords = scaleDistance(distance, 25, 2);
    return writeFields(view, ARM, [24, 8, ARM_BLX | (halfwords & 1)], [0, 24, halfwords >> 1]);
  }
  if (isArmCall(view)) view.setUint8(3, ARM_BL);
  writeFields(view, ARM, [0, 24, scaleDistance(distance, 24, 4)]);
}

function applyThumbBranch24(fixup: Fixup): void {
  const { view, address, pointerTag } = fixup;
  const staysInThumb = pointerTag ?? (readWord(view, THUMB) >> 12) & 1;
  const distance = getBranchDistance(fixup, (staysInThumb ? getVisiblePc : getAlignedPc)(address, THUMB));
  const count = staysInThumb ? scaleDistance(distance, 24, 2) : 2 * scaleDistance(distance, 23, 4);
  const sign = count >> 23;
  const [j1, j2] = [22, 21].map((bit) => ~((count >> bit) ^ sign));
  writeFields(view, THUMB, [26, 1, sign], [16, 10, count >> 11], [13, 1, j1], [11, 1, j2], [0, 11, count]);
  writeFields(view, THUMB, [12, 1, staysInThumb]);
}

function applyThumbBranch20(fixup: Fixup): void {
  const count = scaleDistance(getBranchDistance(fixup, getVisiblePc(fixup.address, THUMB)), 20, 2);
  writeFields(fixup.view, THUMB, [26, 1, count >> 19], [11, 1, count >> 18], [13, 1, count >> 17]);
  writeFields(fixup.view, THUMB, [16, 6, count >> 11], [0, 11, count]);
}

/** A load or store whose offset from pc is a sign, in the U bit, and a magnitude. */
function createLiteral(
  thumb: boolean,
  maximum: number,
  multipleOf: number,
  getFields: (magnitude: number) => Field[],
): (fixup: Fixup) => void {
  return (fixup) => {
    const distance = checkDistance(getLiteralDistance(fixup, thumb), -maximum, maximum, multipleOf);
    writeFields(fixup.view, thumb, [23, 1, Number(distance >= 0)], ...getFields(Math.abs(distance) / multipleOf));
  };
}

function splitThumbImmediate(value: number): Field[] {
  return [
    [26, 1, value >> 11],
    [12, 3, value >> 8],
    [0, 8, value],
  ];
}

function applyArmMove({ view, value }: Fixup): void {
  const half = Number(checkValue(value, 0n, 0xffffn));
  writeFields(view, ARM, [16, 4, half >> 12], [0, 12, half]);
}

function applyThumbMove({ view, value }: Fixup): void {
  const half = Number(checkValue(value, 0n, 0xffffn));
  writeFields(view, THUMB, [16, 4, half >> 12], ...splitThumbImmediate(half));
}

/** `adr` is an addition to pc or a subtraction from it. */
function applyArmAdr(fixup: Fixup): void {
  const distance = getLiteralDistance(fixup, ARM);
  const constant =
    encodeRotated(Math.abs(distance)) ??
    reject({ kind: 'unencodable-constant', value: formatHex(distance >>> 0), scheme: 'rotated' });
  writeFields(fixup.view, ARM, [22, 2, distance < 0 ? 0b01 : 0b10], [0, 12, constant]);
}

function applyThumbAdr(fixup: Fixup): void {
  const distance = checkDistance(getLiteralDistance(fixup, THUMB), -4095, 4095);
  writeFields(fixup.view, THUMB, [21, 3, distance < 0 ? 0b101 : 0], ...splitThumbImmediate(Math.abs(distance)));
}

const VLDR_LITERAL = [0x0f2f0e00, 0x0d0f0a00] as const;
const THUMB_LDRD_LITERAL = [0xff7f0000, 0xe95f0000] as const;

export const ARM_RELOCATIONS: Handlers<'arm'> = {
  'arm-branch24': {
    opcodes: [[0x0e000000, 0x0a000000]],
    isBranch: true,
    apply: applyArmBranch,
    findVeneer: ({ view, pointerTag }) => (pointerTag === 1 && !isArmCall(view) ? ARM_VENEER : undefined),
  },
  'arm-move16': { opcodes: [[0x0fb00000, 0x03000000]], apply: applyArmMove },
  'arm-literal12': {
    opcodes: [[0x0e0f0000, 0x040f0000]],
    apply: createLiteral(ARM, 4095, 1, (magnitude) => [[0, 12, magnitude]]),
  },
  'arm-literal8': {
    opcodes: [[0x0e4f0090, 0x004f0090]],
    apply: createLiteral(ARM, 255, 1, (magnitude) => [
      [8, 4, magnitude >> 4],
      [0, 4, magnitude],
    ]),
  },
  'arm-literal-words': { opcodes: [VLDR_LITERAL], apply: createLiteral(ARM, 1020, 4, (count) => [[0, 8, count]]) },
  'arm-adr': { opcodes: [[0x0f3f0000, 0x020f0000]], apply: applyArmAdr },
};

export const THUMB_RELOCATIONS: Handlers<'thumb'> = {
  'thumb-branch24': {
    opcodes: [
      [0xf800c000, 0xf000c000],
      [0xf800d000, 0xf0009000],
    ],
    isBranch: true,
    apply: applyThumbBranch24,
    findVeneer: ({ view, pointerTag }) =>
      pointerTag === 0 && !(readWord(view, THUMB) & THUMB_LINK_BIT) ? THUMB_VENEER : undefined,
  },
  'thumb-branch20': {
    opcodes: [[0xf800d000, 0xf0008000]],
    isBranch: true,
    apply: applyThumbBranch20,
    findVeneer: ({ pointerTag }) => (pointerTag === 0 ? THUMB_VENEER : undefined),
  },
  'thumb-move16': { opcodes: [[0xfb708000, 0xf2400000]], apply: applyThumbMove },
  'thumb-literal12': {
    opcodes: [[0xfe0f0000, 0xf80f0000]],
    apply: createLiteral(THUMB, 4095, 1, (magnitude) => [[0, 12, magnitude]]),
  },
  'thumb-literal-words': {
    opcodes: [VLDR_LITERAL, THUMB_LDRD_LITERAL],
    apply: createLiteral(THUMB, 1020, 4, (count) => [[0, 8, count]]),
  },
  'thumb-adr': { opcodes: [[0xfb5f8000, 0xf20f0000]], apply: applyThumbAdr },
};

/** Undefined for an instruction that no relocation can complete, which includes every 16-bit one. */
export function findRelocationType(instruction: Uint8Array, thumb: boolean): ArmRelocationType | undefined {
  if (instruction.length < 4) return undefined;
  const word = readWord(new DataView(instruction.buffer, instruction.byteOffset), thumb);
  return thumb ? findTypeByOpcode(THUMB_RELOCATIONS, word) : findTypeByOpcode(ARM_RELOCATIONS, word);
}
