import { raise, type AccessKind } from './trap.ts';

export const PAGE_SIZE = 4096;
export const TLB_ENTRIES = 256;
/** An entry is four words: the page's address, low then high, and where its bytes and its tags start in the arena. */
export const WRITE_TLB = TLB_ENTRIES * 4;
const NO_PAGE = 1;
/** Up to this size the arena grows by doubling, and then by quarters. */
const LARGE_ARENA = 16 * 2 ** 20;
/** Untagged pages all keep their tags and stamps here, where nobody reads them. */
const SPARE_TAGS = 0;

export interface Region {
  address: number;
  size: number;
  writable: boolean;
  executable: boolean;
  /** Whether to keep a tag beside each byte, saying what was stored, and a stamp beside each word, saying when. */
  tagged?: boolean;
  /** For a region with holes, such as a paste: whether a byte is really there to be accessed. */
  holds?: (address: number) => boolean;
  /** Address space only: a page exists while one of the memory's `mappings` covers it. */
  reserved?: boolean;
  /** The program's behaviour does not depend on the contents, so `equals` ignores them. */
  opaque?: boolean;
}

/** Whole pages of a reserved region that the program has obtained, as by `brk` or `mmap`. */
export interface Mapping {
  readonly address: number;
  readonly size: number;
}

interface Page {
  readonly address: number;
  readonly region: Region;
  readonly offset: number;
  /** Its bytes, tags and stamps, which lie together in the arena. */
  readonly length: number;
  /** What it held at the last snapshot or restore; undefined for zeros. */
  saved: Uint8Array | undefined;
  dirty: boolean;
  holdsCode: boolean;
  /** False in a reserved region, outside every mapping. Such a page has no TLB entry. */
  isMapped: boolean;
}

export interface MemorySnapshot {
  /** One copy a page, in order of first use. Snapshots share the copies of pages that did not change between them. */
  readonly pages: readonly (Uint8Array | undefined)[];
  readonly mappings: readonly Mapping[];
}

const transit = new BigUint64Array(1);
/** Its first bytes, by how many. */
const transitBytes = Array.from({ length: 9 }, (_, size) => new Uint8Array(transit.buffer, 0, size));

/** `%` would call a slow routine for an address past 2^32. */
function getPageOffset(address: number): number {
  return address & (PAGE_SIZE - 1);
}

function copy(from: Uint8Array, start: number, to: Uint8Array, at: number, count: number): void {
  // Making a view costs more than moving a register's worth of bytes.
  if (count > 16) to.set(from.subarray(start, start + count), at);
  else for (let index = 0; index < count; index++) to[at + index] = from[start + index];
}

/**
 * Paged memory with permissions. Pages are made on first use, in one arena, and compiled code reaches them through
 * `tlb`. A page has a write entry only while it is dirty and holds no code, so every other store comes through here.
 */
export class Memory {
  view = new DataView(new ArrayBuffer(16 * PAGE_SIZE));
  readonly tlb = new Int32Array(2 * WRITE_TLB).fill(NO_PAGE);
  /** Told of changes to pages from which instructions were fetched. */
  onCodeChange: (address: number, size: number) => void = () => undefined;
  #bytes = new Uint8Array(this.view.buffer);
  #used = 2 * PAGE_SIZE;
  readonly #regions: Region[] = [];
  readonly #pages = new Map<number, Page>();
  #recent: Page | undefined;
  #mappings: readonly Mapping[] = [];

  /** Permissions apply to every page that the region touches. Where two share a page, the earlier one decides. */
  map(region: Region): void {
    this.#regions.push(region);
  }

  /** In order of address. */
  get mappings(): readonly Mapping[] {
    return this.#mappings;
  }

  /** Creates or resizes the mapping that starts at `address`; a `size` of 0 removes it. Unmapped pages become zero. */
  setMapping(address: number, size: number): void {
    const oldSize = this.#mappings.find((mapping) => mapping.address === address)?.size ?? 0;
    const others = this.#mappings.filter((mapping) => mapping.address !== address);
    this.#mappings = size === 0 ? others : [...others, { address, size }].sort((a, b) => a.address - b.address);
    const grows = size > oldSize;
    for (let offset = Math.min(size, oldSize); offset < Math.max(size, oldSize); offset += PAGE_SIZE) {
      const page = this.#pages.get((address + offset) / PAGE_SIZE);
      if (!page?.region.reserved) continue;
      page.isMapped = grows;
      if (grows) continue;
      this.#content(page).fill(0);
      page.dirty = true;
    }
    if (!grows) this.tlb.fill(NO_PAGE);
  }

  regionAt(address: number): Region | undefined {
    const start = address - getPageOffset(address);
    return this.#regions.find((region) => start + PAGE_SIZE > region.address && start < region.address + region.size);
  }

  isMapped(address: number): boolean {
    const region = this.regionAt(address);
    return region !== undefined && this.#isObtained(region, address);
  }

  /** The first of these bytes that the program may not access in this way. */
  denied(address: number, size: number, access: AccessKind): number | undefined {
    for (let at = address; at < address + size || at === address; at += PAGE_SIZE - getPageOffset(at)) {
      const page = this.#page(at);
      const region = page?.isMapped ? page.region : undefined;
      if (region?.holds && (access === 'read' || (access === 'write' && region.writable))) {
        // A compiler may read to the end of a variable's last word, so only the start of each word counts.
        const end = region.writable ? Math.min(address + size, at - getPageOffset(at) + PAGE_SIZE) : at + 1;
        for (let word = at; word < end; word += 4 - (word % 4)) if (!region.holds(word)) return word;
      }
      if (!region || (access === 'write' && !region.writable) || (access === 'execute' && !region.executable))
        return at;
    }
    return undefined;
  }

  /** Raises the fault, if any, that this access would cause. */
  check(address: bigint, size: number, access: AccessKind): void {
    const at = this.denied(Number(address), size, access);
    if (at === undefined) return;
    raise({
      kind: this.#page(at)?.isMapped && access !== 'read' ? 'protected' : 'unmapped',
      access,
      address: address + BigInt(at - Number(address)),
    });
  }

  /** Reads whatever the permissions; unmapped bytes are zero. */
  peek(address: number, size: number): Uint8Array {
    return this.read(address, new Uint8Array(size));
  }

  /** The same, into bytes that start as zero. `plane` is how far past the data to look, for tags and stamps. */
  read(address: number, into: Uint8Array, plane = 0): Uint8Array {
    this.#eachPart(address, into.length, (page, start, done, count) => {
      if (plane < page.length) copy(this.#bytes, start + plane, into, done, count);
      if (!page.region.holds) this.#remember(page, 0);
    });
    return into;
  }

  peekValue(address: number, size: number): bigint {
    if (size > 8) return this.peekValue(address, 8) | (this.peekValue(address + 8, size - 8) << 64n);
    transit[0] = 0n;
    this.read(address, transitBytes[size]);
    return transit[0];
  }

  /** Zero where nothing was stored, 1 inside a stored value, and the store's own tag at its first byte. */
  tags(address: number, size: number): Uint8Array {
    return this.read(address, new Uint8Array(size), PAGE_SIZE);
  }

  /** The stamp of the last store that began in this aligned word, or ran on a whole word into it. */
  stamp(address: number): number {
    const page = this.#page(address);
    return page?.region.tagged
      ? this.view.getInt32(page.offset + 2 * PAGE_SIZE + (getPageOffset(address) & -4), true)
      : 0;
  }

  /** Writes whatever the permissions. */
  poke(address: number, bytes: Uint8Array, tag = 0, stamp = 0): void {
    this.#eachPart(address, bytes.length, (page, start, done, count) => {
      page.dirty = true;
      copy(bytes, done, this.#bytes, start, count);
      if (page.region.tagged && tag !== 0) {
        this.#bytes.fill(1, start + PAGE_SIZE, start + PAGE_SIZE + count);
        if (done === 0) this.#bytes[start + PAGE_SIZE] = tag;
        for (let word = 0; word < count; word += 4)
          this.view.setInt32((start & -4) + 2 * PAGE_SIZE + word, stamp, true);
      }
      if (page.holdsCode) this.onCodeChange(address + done, count);
      else if (page.region.writable && !page.region.holds) this.#remember(page, WRITE_TLB);
    });
  }

  /** Up to `size` bytes of code, stopping where executable memory does. */
  fetch(address: number, size: number): Uint8Array {
    const available = (this.denied(address, size, 'execute') ?? address + size) - address;
    this.#eachPart(address, available, (page) => {
      if (!page.holdsCode) this.#forgetWrites();
      page.holdsCode = true;
    });
    return this.peek(address, available);
  }

  get dirtyPages(): number {
    return [...this.#pages.values()].filter((page) => page.dirty).length;
  }

  snapshot(): MemorySnapshot {
    this.#forgetWrites();
    const pages = Array.from(this.#pages.values(), (page) => {
      if (page.dirty) page.saved = this.#content(page).slice();
      page.dirty = false;
      return page.saved;
    });
    return { pages, mappings: this.#mappings };
  }

  restore(snapshot: MemorySnapshot): void {
    this.#forgetWrites();
    if (snapshot.mappings !== this.#mappings) {
      this.#mappings = snapshot.mappings;
      for (const page of this.#pages.values()) page.isMapped = this.#isObtained(page.region, page.address);
      this.tlb.fill(NO_PAGE);
    }
    for (const [page, saved] of this.#changedSince(snapshot)) {
      if (saved) this.#content(page).set(saved);
      else this.#content(page).fill(0);
      page.saved = saved;
      page.dirty = false;
      if (page.holdsCode) this.onCodeChange(page.address, PAGE_SIZE);
    }
  }

  /** Whether every byte is as it was. Tags do not count: the program cannot see them. */
  equals(snapshot: MemorySnapshot): boolean {
    if (JSON.stringify(snapshot.mappings) !== JSON.stringify(this.#mappings)) return false;
    return this.#changedSince(snapshot).every(
      ([{ offset, region }, saved]) =>
        region.opaque === true ||
        this.#bytes.subarray(offset, offset + PAGE_SIZE).every((byte, index) => byte === (saved?.[index] ?? 0)),
    );
  }

  #isObtained({ reserved }: Region, pageAddress: number): boolean {
    return (
      !reserved || this.#mappings.some(({ address, size }) => pageAddress >= address && pageAddress < address + size)
    );
  }

  #changedSince(snapshot: MemorySnapshot): [Page, Uint8Array | undefined][] {
    return Array.from(this.#pages.values(), (page, index): [Page, Uint8Array | undefined] => [
      page,
      snapshot.pages[index],
    ]).filter(([page, saved]) => page.dirty || page.saved !== saved);
  }

  #content(page: Page): Uint8Array {
    return this.#bytes.subarray(page.offset, page.offset + page.length);
  }

  #eachPart(
    address: number,
    size: number,
    visit: (page: Page, start: number, done: number, count: number) => void,
  ): void {
    for (let done = 0; done < size;) {
      const within = getPageOffset(address + done);
      const count = Math.min(size - done, PAGE_SIZE - within);
      const page = this.#page(address + done);
      if (page) visit(page, page.offset + within, done, count);
      done += count;
    }
  }

  #page(address: number): Page | undefined {
    const number = Math.floor(address / PAGE_SIZE);
    if (this.#recent?.address === number * PAGE_SIZE) return this.#recent;
    const known = this.#pages.get(number);
    this.#recent = known;
    const region = known ? undefined : this.regionAt(address);
    if (!region) return known;
    const length = region.tagged ? 3 * PAGE_SIZE : PAGE_SIZE;
    const offset = this.#allocate(length);
    const page = {
      address: number * PAGE_SIZE,
      region,
      offset,
      length,
      saved: undefined,
      dirty: false,
      holdsCode: false,
      isMapped: this.#isObtained(region, address),
    };
    this.#pages.set(number, page);
    return page;
  }

  #allocate(length: number): number {
    if (this.#used + length > this.#bytes.length) {
      const size = this.#bytes.length;
      const larger = new Uint8Array(size + (size < LARGE_ARENA ? size : size >> 2));
      larger.set(this.#bytes);
      this.#bytes = larger;
      this.view = new DataView(larger.buffer);
    }
    this.#used += length;
    return this.#used - length;
  }

  #remember({ address, offset, region, isMapped }: Page, table: number): void {
    if (!isMapped) return;
    const entry = table + 4 * ((address / PAGE_SIZE) & (TLB_ENTRIES - 1));
    this.tlb[entry] = address;
    this.tlb[entry + 1] = address / 2 ** 32;
    this.tlb[entry + 2] = offset;
    this.tlb[entry + 3] = region.tagged ? offset + PAGE_SIZE : SPARE_TAGS;
  }

  #forgetWrites(): void {
    this.tlb.fill(NO_PAGE, WRITE_TLB);
  }
}
