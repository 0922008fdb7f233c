// What the assemblers for ELF, Mach-O and COFF spell differently.
import type { Target } from '../../abi/targets.ts';

export type SectionKind = 'code' | 'data' | 'zeros' | 'constants' | 'relocated-constants';

export interface ObjectFormat {
  /** Starts the name of a label that the assembler leaves out of the symbol table. */
  localPrefix: string;
  /** Starts the name of a string or other unnamed object. */
  privatePrefix: string;
  sections: Record<SectionKind, string>;
  formatWeak(name: string): string[];
  formatType(name: string, kind: 'function' | 'object', isLocal?: boolean): string[];
  formatSize(name: string): string[];
  /** Defines a zero-filled object, if that takes a directive of its own. */
  formatZeroFill?(name: string, size: number, alignment: number): string;
  trailer: string[];
}

const ELF: ObjectFormat = {
  localPrefix: '.L',
  privatePrefix: '.L',
  sections: {
    code: '.text',
    data: '.data',
    zeros: '.bss',
    constants: '.section .rodata',
    'relocated-constants': '.section .data.rel.ro,"aw"',
  },
  formatWeak: (name) => [`.weak ${name}`],
  formatType: (name, kind) => [`.type ${name}, %${kind}`],
  formatSize: (name) => [`.size ${name}, .-${name}`],
  trailer: ['.ident "callret"', '.section .note.GNU-stack,"",%progbits'],
};

const MACH_O: ObjectFormat = {
  localPrefix: 'L',
  privatePrefix: 'l_',
  sections: {
    code: '.section __TEXT,__text,regular,pure_instructions',
    data: '.section __DATA,__data',
    zeros: '.section __DATA,__data',
    constants: '.section __TEXT,__const',
    'relocated-constants': '.section __DATA,__const',
  },
  formatWeak: (name) => [`.globl ${name}`, `.weak_definition ${name}`],
  formatType: () => [],
  formatSize: () => [],
  formatZeroFill: (name, size, alignment) => `.zerofill __DATA,__bss,${name},${size},${Math.log2(alignment)}`,
  trailer: ['.subsections_via_symbols'],
};

const COFF: ObjectFormat = {
  ...ELF,
  sections: { ...ELF.sections, constants: '.section .rdata,"dr"', 'relocated-constants': '.section .rdata,"dr"' },
  formatType: (name, kind, isLocal) =>
    kind === 'function' ? [`.def ${name}; .scl ${isLocal ? 3 : 2}; .type 32; .endef`] : [],
  formatSize: () => [],
  trailer: [],
};

export const OBJECT_FORMATS: Record<Target['system'], ObjectFormat> = {
  linux: ELF,
  bare: ELF,
  apple: MACH_O,
  windows: COFF,
};

const ARMV7 = ['.syntax unified', '.arch armv7-a', '.arm'];

/** The directives that open a file. Attribute 28 tells the linker that floats travel in VFP registers. */
export const HEADERS: Partial<Record<Target['name'], string[]>> = {
  'armv7-linux': [...ARMV7, '.fpu vfpv3-d16', '.eabi_attribute 28, 1'],
  'armv7-bare': ARMV7,
};
