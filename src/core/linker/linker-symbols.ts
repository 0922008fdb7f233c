// The names that the linker itself defines, where no file does.
import type { Target } from '../abi/targets.ts';
import { GOT_PAGE_SYMBOL, GOT_SYMBOL, IMAGE_BASE_SYMBOL } from '../program/object-file.ts';
import type { Segment } from '../program/program.ts';
import { PAGE_SIZE, type Layout, type OutputSection } from './layout.ts';

const IMAGE_ALIGNMENT = 0x10000;

/** From the default script of GNU ld, each with the last kind of section that it follows. */
const SEGMENT_ENDS = new Map<string, Segment['kind'][]>([
  ['_etext', ['code']],
  ['__etext', ['code']],
  ['_edata', ['code', 'constants', 'data']],
  ['__bss_start', ['code', 'constants', 'data']],
  ['_end', ['code', 'constants', 'data', 'bss']],
]);

function getEnd({ address, size }: OutputSection): number {
  return address + size;
}

/** Returns a function that gives the name's address once `layout` has assigned addresses. */
export function findLinkerSymbol(name: string, layout: Layout, target: Target): (() => number) | undefined {
  const { got } = layout;
  if (name === GOT_SYMBOL) return () => got.address;
  if (name === GOT_PAGE_SYMBOL) return () => got.address - (got.address % PAGE_SIZE);
  if (name === IMAGE_BASE_SYMBOL) return () => target.layout.code - (target.layout.code % IMAGE_ALIGNMENT);

  // Apple's linker names both ends of any section. Those of an absent one coincide.
  const [, machOBound, segmentName, sectionName] = /^section\$(start|end)\$(\w+)\$(\w+)$/.exec(name) ?? [];
  if (machOBound) {
    const section = layout.findOutputSection(`${segmentName},${sectionName}`);
    return () => (!section ? got.address : machOBound === 'end' ? getEnd(section) : section.address);
  }
  if (target.system !== 'linux') return undefined;

  const [, elfBound, identifier] = /^__(start|stop)_(\w+)$/.exec(name) ?? [];
  const section = elfBound && layout.findOutputSection(identifier);
  if (section) return () => (elfBound === 'stop' ? getEnd(section) : section.address);
  const kinds = SEGMENT_ENDS.get(name);
  if (!kinds) return undefined;
  const sections = layout.groups.flat().filter((output) => output !== layout.imports && kinds.includes(output.kind));
  if (name === '__bss_start') {
    const bss = layout.groups.flat().find(({ kind }) => kind === 'bss');
    if (bss) return () => bss.address;
  }
  return () => getEnd(sections.findLast(({ size }) => size > 0) ?? sections[0]);
}
