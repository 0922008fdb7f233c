import type { RelocationType } from '../program/object-file.ts';
import { A64_RELOCATIONS } from './arm64/relocations.ts';
import { ARM_RELOCATIONS, THUMB_RELOCATIONS } from './armv7/relocations.ts';
import { DATA_RELOCATIONS, type RelocationHandler } from './relocation.ts';
import { X86_RELOCATIONS } from './x86/relocations.ts';

export const RELOCATION_HANDLERS: Readonly<Record<RelocationType, RelocationHandler>> = {
  ...DATA_RELOCATIONS,
  ...X86_RELOCATIONS,
  ...A64_RELOCATIONS,
  ...ARM_RELOCATIONS,
  ...THUMB_RELOCATIONS,
};
