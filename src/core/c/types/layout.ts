// Where a struct's or a union's members lie. Bit-fields follow one of three rules: System V's; the AAPCS's, in which an
// unnamed one also aligns the struct; and Microsoft's, in which each run of one size has a storage unit of its own.
import { getCPlatform } from '../../abi/c-platform.ts';
import type { Target } from '../../abi/targets.ts';
import { alignUp } from '../../bytes.ts';
import type { Member, RecordType, Type } from '../codegen/tree.ts';

export interface LayoutAttributes {
  isPacked?: boolean;
  /** From `_Alignas` or the `aligned` attribute. */
  alignment?: number;
}

export interface MemberDeclaration extends LayoutAttributes {
  name: string;
  type: Type;
  width?: number;
}

/** Completes `record`. `packing` is the value of `#pragma pack`. */
export function layOutRecord(
  record: RecordType,
  declarations: readonly MemberDeclaration[],
  attributes: LayoutAttributes & { packing?: number },
  target: Target,
): void {
  const { isUnion } = record;
  const { packing = Infinity } = attributes;
  const { bitFieldRule } = getCPlatform(target);
  const isMicrosoft = bitFieldRule === 'microsoft';
  let endBit = 0;
  let recordAlignment = attributes.alignment ?? 1;
  /** Microsoft's current storage unit. */
  let unit: { offset: number; size: number; usedBits: number } | undefined;

  const allocate = (bitCount: number, alignmentBits: number): number => {
    const startBit = isUnion ? 0 : alignUp(endBit, alignmentBits);
    endBit = Math.max(endBit, startBit + bitCount);
    return startBit;
  };

  record.members = declarations.map((declaration): Member => {
    const { name, type, width, alignment: explicitAlignment = 1 } = declaration;
    const isPacked = declaration.isPacked ?? attributes.isPacked;
    const naturalAlignment = Math.min(isPacked ? 1 : type.alignment, packing);
    let alignment = Math.max(naturalAlignment, isMicrosoft ? explicitAlignment : Math.min(explicitAlignment, packing));
    if (width === undefined) {
      unit = undefined;
      recordAlignment = Math.max(recordAlignment, alignment);
      return { name, type, offset: allocate(8 * type.size, 8 * alignment) / 8 };
    }
    if (isMicrosoft) {
      if (width === 0 && !unit) return { name, type, offset: isUnion ? 0 : endBit / 8, bitField: { offset: 0, width } };
      if (isUnion || width === 0 || unit?.size !== type.size || unit.usedBits + width > 8 * type.size) {
        unit = {
          offset: allocate(width === 0 && !isUnion ? 0 : 8 * type.size, 8 * alignment) / 8,
          size: type.size,
          usedBits: 0,
        };
        if (!isUnion) recordAlignment = Math.max(recordAlignment, alignment);
      }
      const member = { name, type, offset: unit.offset, bitField: { offset: unit.usedBits, width } };
      unit = width === 0 ? undefined : { ...unit, usedBits: unit.usedBits + width };
      return member;
    }
    if (width === 0) alignment = type.alignment;
    else if (packing !== Infinity) alignment = Math.min(Math.max(type.alignment, explicitAlignment), packing);
    const isDense = isPacked === true || packing !== Infinity;
    const startsUnit = width === 0 || (!isDense && (endBit % (8 * alignment)) + width > 8 * type.size);
    const startBit = allocate(
      width,
      startsUnit || declaration.alignment ? 8 * (startsUnit ? alignment : explicitAlignment) : 1,
    );
    if (name || bitFieldRule === 'aapcs') recordAlignment = Math.max(recordAlignment, alignment);
    const unitSize = isDense ? 1 : type.alignment;
    const offset = Math.floor(startBit / (8 * unitSize)) * unitSize;
    return { name, type, offset, bitField: { offset: startBit - 8 * offset, width } };
  });
  record.alignment = recordAlignment;
  // Microsoft's C has no empty struct.
  record.size = alignUp(Math.ceil(endBit / 8), recordAlignment) || (isMicrosoft ? Math.max(4, recordAlignment) : 0);
  record.isIncomplete = false;
}
