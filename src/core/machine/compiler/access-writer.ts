import type { Node } from '../graph.ts';
import type { Instruction } from '../instruction.ts';
import type { Access } from '../ir-builder.ts';
import { PAGE_SIZE, TLB_ENTRIES, WRITE_TLB } from '../memory.ts';
import { RED_ZONE, TAG, type Monitor } from '../monitor.ts';
import { splitDisplacement } from '../words.ts';
import type { Script } from './script.ts';

/** Accesses a constant distance apart, which share one look-up in the TLB. */
interface Group {
  readonly id: number;
  readonly key: string;
  readonly writable: boolean;
  /** The first access's offset from the base. The others are measured from it. */
  readonly origin: number;
  from: number;
  to: number;
  /** For each value of sp, the lowest access that must not be below it. */
  readonly guards: Map<Node, { lowest: number }>;
}

/** An instruction, at the point where it accesses memory. */
export interface Accessor {
  readonly instruction: Instruction;
  readonly sp: Node;
  /** Statements that leave the instruction to the interpreter. `straddled` says that its group lay on two pages. */
  emitSideExit(crossesPage?: boolean): string;
}

const CONTINUATION_TAGS = 0x01010101;
const MAX_GROUP_BYTES = 256;

function getViewType(size: number): string {
  return size >= 4 ? 'Int32' : `Uint${8 * size}`;
}

function isCertain({ when }: Access): boolean {
  const [{ kind, value }] = when.words;
  return kind === 'constant' && value !== 0;
}

/** How far an address is above sp, if that is known. */
function getOffsetFromSp(sp: Node, address: Node): number | undefined {
  const [from, to] = [splitDisplacement([sp]), splitDisplacement([address])];
  return from.base[0] === to.base[0] ? (to.offset - from.offset) | 0 : undefined;
}

/** Writes one trace's loads and stores. T is the TLB and M the arena, where d and t locate a group's data and tags. */
export class AccessWriter {
  readonly #script: Script;
  readonly #guard: Monitor['guard'];
  readonly #groups: Group[] = [];

  constructor(script: Script, guard: Monitor['guard']) {
    this.#script = script;
    this.#guard = guard;
  }

  load(load: Access, by: Accessor): void {
    const { words, bits } = load.value;
    const position = words[0].inputs[0].id;
    const { id, distance } = this.#locate(load, false, by, position);
    const names = words.map((word) => this.#script.use(word));
    const reads = names.map(
      (name, word) => `${name}=M.get${getViewType(bits / 8 - 4 * word)}(d${id}+${distance + 4 * word},true);`,
    );
    const zeros = names.map((name) => `${name}=0`);
    this.#script.add(`let ${zeros.join()};${this.#onlyIf(load, reads.join(''))}`, position);
  }

  /** Adds the checks, and gives the statements that store: every store must be cleared before any is made. */
  store(store: Access, by: Accessor, tag: string): string {
    const script = this.#script;
    const { id, distance } = this.#locate(store, true, by, script.graph.nodes.length);
    const [low] = store.address.words;
    const height = getOffsetFromSp(by.sp, low);
    const isBelow = height === undefined ? `${script.use(low)}-${script.use(by.sp)}>>>31` : Number(height < 0);
    const statements = store.value.words.map((word, index) => {
      const set = `M.set${getViewType(store.value.bits / 8 - 4 * index)}`;
      const at = distance + 4 * index;
      const tags = index === 0 ? `${(CONTINUATION_TAGS & ~0xff) | TAG.stored}|${tag}` : CONTINUATION_TAGS;
      const setStamp = `M.setInt32(t${id}+${PAGE_SIZE + at}&-4,stamp|${isBelow},true);`;
      return `${set}(d${id}+${at},${script.use(word)},true);${set}(t${id}+${at},${tags},true);${setStamp}`;
    });
    return this.#onlyIf(store, statements.join(''));
  }

  #locate(access: Access, writable: boolean, by: Accessor, position: number): { id: number; distance: number } {
    const { base, offset } = splitDisplacement(access.address.words);
    const size = access.value.bits / 8;
    const key = isCertain(access) && !by.instruction.crossesPage ? base.map(({ id }) => id).join() : '';
    const fits = ({ origin, from, to }: Group): boolean =>
      Math.max(to, offset - origin + size) - Math.min(from, offset - origin) <= MAX_GROUP_BYTES;
    let group = this.#groups.find((other) => key && other.key === key && other.writable >= writable && fits(other));
    if (!group) {
      group = { id: this.#groups.length, key, writable, origin: offset, from: 0, to: size, guards: new Map() };
      this.#groups.push(group);
      this.#lookUp(group, access, by, position);
    }
    const distance = offset - group.origin;
    group.from = Math.min(group.from, distance);
    group.to = Math.max(group.to, distance + size);
    if (by.instruction.guarded) this.#keepAboveSp(group, distance, access, by, position);
    return { id: group.id, distance };
  }

  #lookUp(group: Group, access: Access, by: Accessor, position: number): void {
    const { id, writable, to: size } = group;
    const [low, high] = access.address.words.map((word) => this.#script.use(word));
    const [miss, crossesPage] = [by.emitSideExit(), by.emitSideExit(true)];
    this.#script.add(() => {
      const { from, to } = group;
      const isAlone = to - from === size;
      // Comparing the page of its last byte makes an access across two pages miss.
      const page = `${low}${isAlone ? `+${size - 1}` : ''}&${-PAGE_SIZE}`;
      const statements = [
        `w=${low}&${PAGE_SIZE - 1};`,
        isAlone ? '' : `if(w<${-from}||w>${PAGE_SIZE - to})${crossesPage}`,
        `i=${low}>>10&${4 * (TLB_ENTRIES - 1)}|${writable ? WRITE_TLB : 0};`,
        `if(T[i]!==(${page})||T[i+1]!==${high})${miss}`,
        `d${id}=T[i+2]+w|0;${writable ? `t${id}=T[i+3]+w|0;` : ''}`,
      ];
      return `let d${id}=0,t${id}=0;${this.#onlyIf(access, statements.join(''))}`;
    }, position);
  }

  #keepAboveSp({ guards }: Group, distance: number, access: Access, by: Accessor, position: number): void {
    const { redZone, reach } = this.#guard;
    const [low] = access.address.words;
    if ((getOffsetFromSp(by.sp, low) ?? -Infinity) >= 0) return;
    const earlier = guards.get(by.sp);
    if (earlier) {
      earlier.lowest = Math.min(earlier.lowest, distance);
      return;
    }
    const guard = { lowest: distance };
    guards.set(by.sp, guard);
    const sp = this.#script.use(by.sp);
    const address = this.#script.use(low);
    const emitSideExit = by.emitSideExit();
    this.#script.add(() => {
      const depth = `${sp}-${address}+${distance - guard.lowest}${redZone > 0 ? `-K[${RED_ZONE}]` : ''}|0`;
      return this.#onlyIf(access, `w=${depth};if(w>0&&w<=${redZone + reach + MAX_GROUP_BYTES})${emitSideExit}`);
    }, position);
  }

  #onlyIf(access: Access, statements: string): string {
    return isCertain(access) ? statements : `if(${this.#script.use(access.when.words[0])}!==0){${statements}}`;
  }
}
