import type { Target } from '../abi/targets.ts';
import { alignUp } from '../bytes.ts';
import type { ObjectFile, ObjectSection } from '../program/object-file.ts';
import type { Segment } from '../program/program.ts';
import { VECTOR_SECTION } from '../program/section-names.ts';
import type { SourceLocation } from '../program/source-location.ts';
import type { SymbolTable } from './symbol-table.ts';

export interface LayoutOptions {
  /** Leaves a gap between the code of different files, so that a run that passes the end of one stops there. */
  isolatesFiles?: boolean;
}

/** One file's part of an output section. */
export interface InputSection {
  object: ObjectFile;
  section: ObjectSection;
  alignment: number;
  address: number;
  /** The section's bytes, with the relocations applied so far. */
  bytes: Uint8Array;
}

/** The input sections that share a name, or else contents that the linker makes. */
export interface OutputSection {
  name: string;
  kind: Segment['kind'];
  writable: boolean;
  inputs: InputSection[];
  address: number;
  /** For a section that the linker makes, it is set before addresses are assigned. */
  size: number;
  /** Only in a section that the linker makes. */
  bytes?: Uint8Array;
}

export const PAGE_SIZE = 4096;
const KINDS = ['code', 'constants', 'data', 'bss'];
const FILE_GAP = 16;

function createOutputSection(name: string, kind: Segment['kind']): OutputSection {
  return { name, kind, writable: false, inputs: [], address: 0, size: 0 };
}

/** Joins the sections of object files by name, and gives them addresses. */
export class Layout {
  readonly veneers = createOutputSection('.veneers', 'code');
  readonly got = createOutputSection('.got', 'constants');
  /** It is in no segment: the session maps its slots. */
  readonly imports = createOutputSection('imports', 'code');
  /** The output sections in the order of their addresses, in groups that share permissions. */
  readonly groups: OutputSection[][];
  /** In the order of their addresses. */
  readonly inputs: InputSection[];
  readonly isolatesFiles: boolean;
  readonly #target: Target;
  readonly #inputsBySection = new Map<ObjectSection, InputSection>();

  constructor(objects: readonly ObjectFile[], target: Target, symbols: SymbolTable, options: LayoutOptions) {
    this.#target = target;
    this.isolatesFiles = options.isolatesFiles ?? false;
    const outputs = new Map<string, OutputSection>();
    for (const object of objects) {
      for (const input of this.#createInputs(object, symbols)) {
        const { name, kind, writable } = input.section;
        const output = outputs.get(`${kind} ${name}`) ?? createOutputSection(name, kind);
        outputs.set(`${kind} ${name}`, output);
        output.writable ||= writable;
        output.inputs.push(input);
        this.#inputsBySection.set(input.section, input);
      }
    }
    this.groups = this.#groupSections([...outputs.values(), this.veneers, this.got]);
    this.inputs = this.groups.flat().flatMap(({ inputs }) => inputs);
  }

  getSectionAddress(object: ObjectFile, sectionIndex: number): number {
    return this.#inputsBySection.get(object.sections[sectionIndex])!.address;
  }

  findOutputSection(name: string): OutputSection | undefined {
    return this.groups.flat().find((section) => section.name === name);
  }

  /** Returns the location of the first bytes that lie more than `maxSize` from the start, if any do. */
  assignAddresses(maxSize: number): SourceLocation | undefined {
    const { layout, system } = this.#target;
    let address = layout.code;
    let lastCodeOwner: ObjectFile | undefined;
    for (const group of this.groups) {
      if (system !== 'bare' || group[0] === this.imports) address = alignUp(address, PAGE_SIZE);
      for (const output of group) {
        const minAlignment = output.kind === 'code' ? 4 : 8;
        address = alignUp(address, Math.max(minAlignment, ...output.inputs.map(({ alignment }) => alignment)));
        output.address = address;
        for (const input of output.inputs) {
          const { object, section } = input;
          if (this.isolatesFiles && section.kind === 'code' && section.size > 0) {
            if (lastCodeOwner && lastCodeOwner !== object) address += FILE_GAP;
            lastCodeOwner = object;
          }
          input.address = alignUp(address, input.alignment);
          address = input.address + section.size;
          if (address - layout.code <= maxSize) continue;
          const entry = section.lineTable.find(
            ({ offset, size }) => input.address + offset + size - layout.code > maxSize,
          );
          return { file: object.file, line: entry?.line ?? 1 };
        }
        if (output.inputs.length > 0) output.size = address - output.address;
        else address += output.size;
      }
    }
    return undefined;
  }

  /** Leaves out the section of each common symbol that another definition overrides. */
  #createInputs(object: ObjectFile, symbols: SymbolTable): InputSection[] {
    const commons = new Map(
      object.symbols.flatMap((symbol) =>
        symbol.type === 'label' && symbol.binding === 'common' ? [[symbol.section, symbol]] : [],
      ),
    );
    return object.sections.flatMap((section, index) => {
      const common = commons.get(index);
      const isDiscarded = common && symbols.isOverridden(common);
      const alignment = common ? symbols.getCommonAlignment(common.name) : section.alignment;
      return isDiscarded ? [] : { object, section, alignment, address: 0, bytes: section.bytes.slice() };
    });
  }

  #groupSections(sections: OutputSection[]): OutputSection[][] {
    const isBare = this.#target.system === 'bare';
    const getRank = ({ name }: OutputSection): number => (isBare && VECTOR_SECTION.test(name) ? 0 : 1);
    sections.sort((a, b) => getRank(a) - getRank(b));
    const groups = KINDS.flatMap((kind) =>
      [false, true].map((writable) =>
        sections.filter((section) => section.kind === kind && (section.writable && !isBare) === writable),
      ),
    );
    // Imports stay within branch range of the code.
    groups.splice(isBare ? groups.length : 2, 0, [this.imports]);
    return groups.filter((group) => group.length > 0);
  }
}
