import { formatHex, formatHexBytes, loadMemoryMap, type MapRegion, type MapEntry } from '../../../core/index.ts';
import type { memoryMap } from '../../../strings/en/memory-map.ts';
import { loadStrings, type Language } from '../../../strings/index.ts';
import { findLongest } from '../../text-width.ts';
import type { PanelContext, PanelPresenter } from '../../panel.ts';
import { formatString, formatTypedValue } from '../../present/typed-values.ts';
import type { Entry, MapDimensions, MapView, RegionRow, Access } from './view.ts';

const MAX_ENTRIES = 12;
const BYTES_SHOWN = 4;

interface Span {
  address: number;
  size: number;
}

function overlaps(a: Span, b: Span): boolean {
  return a.address < b.address + b.size && b.address < a.address + a.size;
}

class MapPresenter {
  readonly #context: PanelContext;
  readonly #messages: typeof memoryMap;
  readonly #regions: MapRegion[];
  readonly #fault: { access: 'read' | 'write' | 'execute'; address: bigint } | undefined;

  constructor(context: PanelContext, messages: typeof memoryMap, regions: MapRegion[]) {
    this.#context = context;
    this.#messages = messages;
    this.#regions = regions;
    const trap = context.record?.trap;
    this.#fault = trap && 'access' in trap ? trap : undefined;
  }

  present(): MapView {
    return { regions: this.#regions.map((region) => this.#buildRow(region)).reverse(), note: this.#describeStep() };
  }

  #findRegion(address: number | bigint): MapRegion | undefined {
    return this.#regions.find((region) => address >= region.address && address < region.end);
  }

  #getAccess(span: Span): Access | undefined {
    const { stores = [], loads = [] } = this.#context.record ?? {};
    if (this.#fault) return overlaps(span, { address: Number(this.#fault.address), size: 1 }) ? 'fault' : undefined;
    if (stores.some((access) => overlaps(span, access))) return 'write';
    return loads.some((access) => overlaps(span, access)) ? 'read' : undefined;
  }

  #describeStep(): string {
    const messages = this.#messages;
    if (this.#fault) {
      const { access, address } = this.#fault;
      const { kind = 'gap', permissions = ['---'] } = this.#findRegion(address) ?? {};
      return messages.refused(access, formatHex(address), kind, permissions);
    }
    const accesses = this.#regions.flatMap(({ kind, address, end }) => {
      const access = this.#getAccess({ address, size: end - address });
      return access === 'read' || access === 'write' ? [{ access, kind }] : [];
    });
    return accesses.length > 0 ? messages.accessed(accesses) : messages.invitation;
  }

  #buildRow(region: MapRegion): RegionRow {
    const { kind, address, end, permissions, mapEntries } = region;
    const { machine, tracker } = this.#context.session;
    const { pcName, stackPointer } = machine.architecture;
    const messages = this.#messages;
    const shown = mapEntries.length > MAX_ENTRIES ? mapEntries.slice(0, MAX_ENTRIES - 1) : mapEntries;
    const entries = shown.map((mapEntry) => this.#buildEntry(mapEntry, region));
    const about = messages.aboutRegion(kind, formatHex(address), formatHex(end - 1), end - address, permissions);
    const hidden = mapEntries.length - shown.length;
    if (hidden > 0) entries.push({ address: end, shortAddress: '', name: messages.more(hidden), value: '', about });
    // An empty stack's pointer is just past its end.
    const pointers = Object.entries({ [pcName]: machine.pc, [stackPointer]: tracker.sp - 1 });
    return {
      kind,
      address: formatHex(address),
      name: kind === 'gap' ? messages.gap(end - address) : messages.name(kind),
      permissions: permissions.join(' '),
      about,
      markers: pointers.filter(([, target]) => this.#findRegion(target) === region).map(([name]) => name),
      touched: this.#getAccess({ address, size: end - address }),
      entries,
    };
  }

  #buildEntry(mapEntry: MapEntry, { kind }: MapRegion): Entry {
    const { session } = this.#context;
    const { address, size } = mapEntry;
    const messages = this.#messages;
    const variable = mapEntry.kind === 'variable' ? mapEntry : undefined;
    const about =
      mapEntry.kind === 'block'
        ? messages.aboutBlock(size, formatHex(address))
        : messages.aboutName(mapEntry.name, variable?.type.name, size, formatHex(address), kind);
    const pointer =
      variable?.isSet && variable.type.kind === 'pointer' ? session.machine.memory.peekValue(address, size) : undefined;
    const target = pointer === undefined ? undefined : this.#findRegion(pointer);
    return {
      address,
      shortAddress: `…${address.toString(16).padStart(4, '0').slice(-4)}`,
      name: mapEntry.kind === 'block' ? messages.block : mapEntry.name,
      value: this.#formatValue(mapEntry),
      about: target ? messages.pointsInto(about, formatHex(pointer ?? 0), target.kind) : about,
      role: variable?.role,
      touched: this.#getAccess(mapEntry),
      running: overlaps(mapEntry, { address: session.machine.pc, size: 1 }) || undefined,
      pointsTo: target?.mapEntries.find((other) => overlaps(other, { address: Number(pointer), size: 1 }))?.address,
    };
  }

  #formatValue(mapEntry: MapEntry): string {
    const { session, formatter } = this.#context;
    const { address, size } = mapEntry;
    if (mapEntry.kind === 'function') return '';
    if (mapEntry.kind === 'variable') {
      if (!mapEntry.isSet) return '?';
      return formatTypedValue(session, formatter, mapEntry.type, address) ?? this.#messages.size(size);
    }
    const { memory } = session.machine;
    const bytes = memory.peek(address, BYTES_SHOWN);
    if (mapEntry.kind === 'block') return formatHexBytes(bytes);
    // A bare label has no type, so its bytes must speak for it.
    if (size > 2 && bytes.subarray(0, 2).every((byte) => byte >= 0x20 && byte < 0x7f))
      return formatString(session, address, size);
    if (size > 8) return this.#messages.size(size);
    return formatter.value({ value: memory.peekValue(address, size), bits: 8 * size, float: false });
  }
}

export async function createPanel(language: Language): Promise<PanelPresenter<MapView, MapDimensions>> {
  const [{ drawMemory }, { memoryMap: messages }] = await Promise.all([
    loadMemoryMap(),
    loadStrings(language, 'memory-map'),
  ]);
  return {
    present: (context) =>
      new MapPresenter(context, messages, drawMemory(context.session, context.getStack(), context.debug)).present(),
    measure: (views) => ({
      title: messages.title,
      order: messages.order,
      marks: messages.marks,
      entryCounts: views[0].regions.map((_, index) =>
        Math.max(...views.map(({ regions }) => regions[index].entries.length)),
      ),
      longestNote: findLongest(
        views.flatMap(({ note, regions }) => [
          note,
          ...regions.flatMap(({ about, entries }) => [about, ...entries.map((entry) => entry.about)]),
        ]),
      ),
    }),
  };
}
