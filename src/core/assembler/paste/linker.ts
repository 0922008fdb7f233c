import { BLANK_ADDRESS, HARMLESS_RELOCATION } from '../../abi/disassembly.ts';
import type { Target } from '../../abi/targets.ts';
import { alignUp, formatHex } from '../../bytes.ts';
import { toCName, IMPORT_SIZE, type Import } from '../../program/program.ts';
import type { Block, Paste, PastedLine } from './read.ts';

const PAGE = 4096;

function getEndAddress({ rows }: Block): number {
  const last = rows[rows.length - 1];
  return last.address + (last.bytes.length || IMPORT_SIZE);
}

/** Connects the branches of a paste with what they name. For an object file, that is a linker's work. */
export class PasteLinker {
  readonly imports = new Map<number, Import>();
  private readonly paste: Paste;
  private readonly target: Target;
  private readonly isObject: boolean;
  private readonly hasRelocations: boolean;
  /** Every section of an object file starts at 0, so those after the first are moved up. */
  private readonly shifts = new Map<string, number>();
  private readonly addresses = new Map<string, number>();
  private nextSlot = 0;

  constructor(paste: Paste, target: Target) {
    this.paste = paste;
    this.target = target;
    const { blocks } = paste;
    this.hasRelocations = blocks.some(({ rows }) => rows.some((row) => row.relocation));
    this.isObject =
      this.hasRelocations || (target.system !== 'bare' && blocks.some(({ rows }) => rows[0].address === 0));
    let end = 0;
    for (const block of blocks) {
      const { section, header, rows } = block;
      if (!this.shifts.has(section))
        this.shifts.set(section, this.isObject && rows[0].address === 0 ? alignUp(end, IMPORT_SIZE) : 0);
      if (header?.name) this.addresses.set(header.name, header.address + this.shiftOf(block));
      end = Math.max(end, getEndAddress(block) + this.shiftOf(block));
    }
    this.nextSlot = alignUp(end, PAGE);
  }

  shiftOf({ section }: Block): number {
    return this.shifts.get(section) ?? 0;
  }

  /** Where a function is, as seen from a block. One that was not pasted gets a slot. */
  addressOf(name: string, from: Block): number {
    let address = this.addresses.get(name);
    if (address === undefined) {
      address = this.nextSlot;
      this.nextSlot += IMPORT_SIZE;
      this.addresses.set(name, address);
      this.addImport(name, address);
    }
    return address - this.shiftOf(from);
  }

  addImport(name: string, address: number): void {
    // Debuggers drop Apple's underscore; objdump and otool keep it.
    const plain = this.paste.format ? toCName(name, this.target) : name.replace(/@.*/, '');
    this.imports.set(address, { name: plain, address });
  }

  /** The row as it would be after linking, or undefined if it needs an address that the paste does not give. */
  link(row: PastedLine, length: number | undefined, block: Block): PastedLine | undefined {
    if (!this.isObject) return row;
    const { destination, relocation, address, text } = row;
    if (!destination) {
      const blank = relocation ? !HARMLESS_RELOCATION.test(relocation.symbol) : BLANK_ADDRESS.test(text);
      return blank ? undefined : row;
    }
    let goal: number;
    const section = relocation && this.shifts.get(relocation.symbol);
    // An addend is counted from the four-byte field, and a branch from the end of it.
    if (relocation && section !== undefined) goal = section + relocation.addend + 4 - this.shiftOf(block);
    else if (relocation) goal = this.addressOf(relocation.symbol, block);
    else if (
      !this.hasRelocations &&
      (length === 5
        ? destination.address > address && destination.address <= address + length
        : destination.address === address && this.target.system === 'apple')
    )
      return undefined;
    else if (destination.name && !destination.name.includes('+')) goal = this.addressOf(destination.name, block);
    else return row;
    return {
      ...row,
      bytes: [],
      destination: undefined,
      text: text.replace(/0x[\da-f]+$/i, formatHex(Math.max(goal, 0))),
    };
  }
}
