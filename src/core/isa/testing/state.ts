// The state that a sample starts from. The recorder and the suite both derive it from the seed.
import type { ArchitectureName } from '../../abi/targets.ts';
import { toLittleEndian } from '../../bytes.ts';
import { PAGE_SIZE } from '../../machine/memory.ts';
import { Random } from '../../testing/random.ts';
import { DATA, STACK } from './sample.ts';

/** The stack page and the data page. The page of code lies between them. */
export const SEEDED_PAGES = [STACK, DATA].map((address) => address - (address % PAGE_SIZE));

export type RegisterValues = Record<string, bigint>;

export interface Patch {
  address: number;
  bytes: Uint8Array;
}

/** What a starting state is made from. */
export interface Given {
  seed: number;
  registers: RegisterValues;
  memory: Patch[];
}

export interface State {
  registers: RegisterValues;
  /** The contents of `SEEDED_PAGES`. */
  pages: Uint8Array[];
}

export interface ObservedRegister {
  name: string;
  bits: number;
  start(random: Random): bigint;
}

function listNumberedNames(prefix: string, count: number, first = 0): string {
  return Array.from({ length: count }, (_, index) => `${prefix}${first + index}`).join(' ');
}

function createRegisterGroup(
  names: string,
  bits: number,
  start: 'integer' | 'bits' | 'vector' | 'x87' | number,
): ObservedRegister[] {
  const draw = (random: Random): bigint => {
    if (typeof start === 'number') return BigInt(start);
    return start === 'x87' ? random.float(80) : random[start](bits);
  };
  return names.split(' ').map((name) => ({ name, bits, start: draw }));
}

function createX86Registers(general: string, stackPointer: string, bits: number): ObservedRegister[] {
  return [
    ...createRegisterGroup(general, bits, 'integer'),
    ...createRegisterGroup(stackPointer, bits, STACK),
    ...createRegisterGroup(listNumberedNames('xmm', bits / 4), 128, 'vector'),
    ...createRegisterGroup('cf pf af zf sf of', 1, 'bits'),
    ...createRegisterGroup('df', 1, 0),
    ...createRegisterGroup('ftop', 3, 4),
    ...createRegisterGroup('ftags', 8, 0xf0),
    ...createRegisterGroup(listNumberedNames('st', 8), 80, 'x87'),
    ...createRegisterGroup(listNumberedNames('c', 4), 1, 'bits'),
    ...createRegisterGroup('fcw', 16, 0x37f),
    ...createRegisterGroup('x87_flags', 8, 0),
    ...createRegisterGroup('mxcsr', 32, 0x1f80),
  ];
}

/** In the order in which scripts/oracles/instructions/registers.h lists them. */
export const OBSERVED: Record<ArchitectureName, ObservedRegister[]> = {
  'x86-64': createX86Registers(`rax rcx rdx rbx rbp rsi rdi ${listNumberedNames('r', 8, 8)}`, 'rsp', 64),
  i386: createX86Registers('eax ecx edx ebx ebp esi edi', 'esp', 32),
  arm64: [
    ...createRegisterGroup(listNumberedNames('x', 31), 64, 'integer'),
    ...createRegisterGroup('sp', 64, STACK),
    ...createRegisterGroup(listNumberedNames('v', 32), 128, 'vector'),
    ...createRegisterGroup('n z c v', 1, 'bits'),
    ...createRegisterGroup('fpsr', 32, 0),
  ],
  armv7: [
    ...createRegisterGroup(`${listNumberedNames('r', 13)} lr`, 32, 'integer'),
    ...createRegisterGroup('sp', 32, STACK),
    ...createRegisterGroup(listNumberedNames('d', 32), 64, 'vector'),
    ...createRegisterGroup('n z c v q', 1, 'bits'),
    ...createRegisterGroup('ge', 4, 'bits'),
    ...createRegisterGroup('thumb', 1, 0),
    ...createRegisterGroup('fpscr_nzcv', 4, 'bits'),
    ...createRegisterGroup('fpscr_control', 28, 0),
  ],
};

const POOL_INSTRUCTIONS = 4096;
const ROW_SIZE = 16;
/** Each sample's pages are windows onto this, because seeding them afresh would take most of the suite's time. */
const pool = new Uint8Array(POOL_INSTRUCTIONS * ROW_SIZE + PAGE_SIZE);
const poolSource = new Random(1);
for (let at = 0; at < pool.length; at += ROW_SIZE) pool.set(toLittleEndian(poolSource.vector(128), ROW_SIZE), at);

export function createStartingState(architecture: ArchitectureName, given: Given): State {
  const random = new Random(given.seed);
  const seeded = Object.fromEntries(OBSERVED[architecture].map(({ name, start }) => [name, start(random)]));
  const pages = SEEDED_PAGES.map(() => {
    const at = random.below(POOL_INSTRUCTIONS) * ROW_SIZE;
    return pool.subarray(at, at + PAGE_SIZE);
  });
  return applyPatches({ registers: seeded, pages }, given);
}

export function applyPatches(state: State, { registers, memory }: Pick<Given, 'registers' | 'memory'>): State {
  const pages = state.pages.map((page) => page.slice());
  for (const { address, bytes } of memory) {
    const index = SEEDED_PAGES.indexOf(address - (address % PAGE_SIZE));
    if (index < 0) throw new Error(`0x${address.toString(16)} is in neither the stack page nor the data page`);
    pages[index].set(bytes, address % PAGE_SIZE);
  }
  return { registers: { ...state.registers, ...registers }, pages };
}

/** An empty x87 register holds leftovers that no program can read. */
function isEmpty(name: string, { ftop, ftags }: RegisterValues): boolean {
  return /^st\d$/.test(name) && ((ftags >> ((ftop + BigInt(name[2])) % 8n)) & 1n) === 0n;
}

/** Changed bytes that are fewer than this apart make one patch. */
const PATCH_GAP = 8;

/** What `applyPatches` would need to turn one state into the other. */
export function listChanges(before: State, after: State): Pick<Given, 'registers' | 'memory'> {
  const registers = Object.entries(after.registers).filter(
    ([name, value]) => value !== before.registers[name] && !isEmpty(name, after.registers),
  );
  const memory = after.pages.flatMap((page, index) => {
    const old = before.pages[index];
    const spans: { start: number; end: number }[] = [];
    for (let at = 0; at < PAGE_SIZE; at++) {
      if (page[at] === old[at]) continue;
      const last = spans.at(-1);
      if (last && at - last.end < PATCH_GAP) last.end = at + 1;
      else spans.push({ start: at, end: at + 1 });
    }
    return spans.map(({ start, end }) => ({ address: SEEDED_PAGES[index] + start, bytes: page.slice(start, end) }));
  });
  return { registers: Object.fromEntries(registers), memory };
}

/** Bytes that trap wherever execution enters them: `hlt`, `udf`, and a word undefined in both ARM and Thumb. */
export const TRAP_FILL: Record<ArchitectureName, number> = { 'x86-64': 0xf4, i386: 0xf4, arm64: 0, armv7: 0xff };
