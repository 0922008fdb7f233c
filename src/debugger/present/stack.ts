import {
  formatHex,
  type MemoryAccess,
  type Session,
  type Slot,
  type StackPicture,
  type StepRecord,
} from '../../core/index.ts';
import { hasHeading, type Role, type SlotRow, type StackBox } from '../view-model.ts';
import { type ValueFormatter } from './numbers.ts';
import { formatTypedValue } from './typed-values.ts';
import type { Messages } from '../messages.ts';

/** A larger slot is drawn this tall, and says its size. */
const MAX_SLOT_ROWS = 4;
const MAX_DEAD_ROWS = 6;

function getRole({ content, state }: Slot): Role {
  if (state === 'dead') return 'dead';
  if (content.kind === 'variable') return content.role;
  return content.kind === 'value' ? 'local' : content.kind === 'unused' ? 'padding' : content.kind;
}

function overlaps(slot: Slot, accesses: readonly MemoryAccess[] = []): boolean {
  return accesses.some(({ address, size }) => address < slot.address + slot.size && slot.address < address + size);
}

export function countRows(box: StackBox): number {
  return box.slots.reduce((rows, slot) => rows + slot.rows, Number(hasHeading(box)));
}

/** Turns a stack picture into labelled rows. */
export class StackPresenter {
  readonly #session: Session;
  readonly #formatter: ValueFormatter;
  readonly #messages: Messages['steps']['stack'];
  readonly #unit: number;
  readonly #record: StepRecord | undefined;

  constructor(
    session: Session,
    formatter: ValueFormatter,
    messages: Messages,
    unit: number,
    record: StepRecord | undefined,
  ) {
    this.#session = session;
    this.#formatter = formatter;
    this.#messages = messages.steps.stack;
    this.#unit = unit;
    this.#record = record;
  }

  present({ boxes, above, below, sp, fp }: StackPicture, hasVariables: (name: string) => boolean): StackBox[] {
    const messages = this.#messages;
    const frames = boxes.map((box, index): StackBox => {
      if (box.kind === 'fold') return { kind: 'fold', name: '⋮', slots: [], note: messages.moreFrames(box.count) };
      const callee = boxes.at(index + 1);
      // A stacked argument is counted from the frame pointer of the function that reads it.
      const getFramePointer = ({ content }: Slot): number | undefined =>
        ('isCallees' in content && callee?.kind === 'frame' ? callee : box).framePointer;
      const slots = box.slots.map((slot) => this.#buildRow(slot, getFramePointer(slot), hasVariables(box.name)));
      const name = box.exception ? messages.handler(box.name, box.exception) : box.name;
      return { kind: index === boxes.length - 1 ? 'running' : 'frame', name, slots, note: messages.emptyFrame };
    });
    const dead = below.map((slot) => this.#buildRow(slot, undefined, false));
    while (dead.reduce((rows, slot) => rows + slot.rows, 0) > MAX_DEAD_ROWS || dead.at(-1)?.written === false)
      dead.pop();
    const all: StackBox[] = [
      this.#buildCallerBox(above, frames, below, sp),
      ...frames,
      ...(dead.length > 0 ? [{ kind: 'outside', name: messages.free, slots: dead } as const] : []),
    ];

    const rows = all.flatMap(({ slots }) => slots);
    const findRow = (address: number): SlotRow | undefined =>
      rows.find((row) => address >= row.address && address < row.address + row.size);
    findRow(sp)?.markers.push(this.#session.machine.architecture.stackPointer);
    const firstInZone = rows.find(({ inRedZone }) => inRedZone);
    if (firstInZone) firstInZone.zone = messages.redZone;
    if (fp) findRow(fp.address)?.markers.push(fp.register);
    for (const row of rows) row.pointsTo = row.pointsTo === undefined ? undefined : findRow(row.pointsTo)?.address;
    return all;
  }

  /** One row of whatever lies over the first frame, so that sp always has something to point at. */
  #buildCallerBox(passed: Slot[], frames: StackBox[], below: Slot[], sp: number): StackBox {
    const highest = passed[0] ?? frames.flatMap(({ slots }) => slots)[0] ?? below[0];
    const address = highest ? highest.address + highest.size : sp;
    const shortAddress = this.#formatter.address(address);
    const about = this.#messages.aboveAbout;
    const row = {
      address,
      size: this.#unit,
      rows: 1,
      shortAddress,
      role: 'padding',
      label: '⋮',
      value: '',
      tooltip: about,
      written: false,
    } as const;
    const slots = [{ ...row, markers: [] }, ...passed.map((slot) => this.#buildRow(slot, undefined, true))];
    return { kind: 'outside', name: this.#messages.above, slots };
  }

  #buildRow(slot: Slot, framePointer: number | undefined, isDescribed: boolean): SlotRow {
    const { address, size, content, state, inRedZone } = slot;
    const { machine } = this.#session;
    const messages = this.#messages;
    const raw = size <= 16 ? machine.memory.peekValue(address, size) : undefined;
    const hasValue = state !== 'unwritten' && content.kind !== 'unused';
    const value = hasValue ? this.#formatValue(slot, raw) : content.kind === 'unused' ? messages.bytes(size) : '?';
    const label = messages.label(slot, isDescribed);
    const isPointer = hasValue && state !== 'dead' && 8 * size === machine.architecture.wordBits;
    const distance = framePointer === undefined ? undefined : address - framePointer;
    return {
      address,
      size,
      rows: Math.min(
        content.kind === 'unused' ? MAX_SLOT_ROWS / 2 : MAX_SLOT_ROWS,
        Math.max(1, Math.round(size / this.#unit)),
      ),
      shortAddress: this.#formatter.address(address).replace(/^0x\w{2,}(?=\w{4})/, '…'),
      offset: distance === undefined ? undefined : `${distance < 0 ? '−' : '+'}${Math.abs(distance)}`,
      role: getRole(slot),
      label,
      inRedZone,
      value,
      tooltip: messages.about(
        slot,
        formatHex(address),
        hasValue && raw !== undefined ? formatHex(raw) : undefined,
        isDescribed,
      ),
      written: state === 'written' ? content.kind !== 'unused' : state === 'dead',
      touched: this.#getAccess(slot),
      markers: [],
      pointsTo: isPointer ? Number(raw) : undefined,
    };
  }

  #getAccess(slot: Slot): 'stored' | 'loaded' | undefined {
    if (overlaps(slot, this.#record?.stores)) return 'stored';
    return overlaps(slot, this.#record?.loads) ? 'loaded' : undefined;
  }

  #formatValue({ address, size, content }: Slot, raw: bigint | undefined): string {
    const formatter = this.#formatter;
    if (content.kind === 'variable')
      return formatTypedValue(this.#session, formatter, content.type, address) ?? this.#messages.bytes(size);
    if (raw === undefined) return this.#messages.bytes(size);
    if (content.kind === 'return-address') return formatter.describeAddress(raw, true) ?? formatHex(raw);
    const quantity = { value: raw, bits: 8 * size, float: false };
    const { registers } = this.#session.machine.architecture;
    const from = 'source' in content ? content.source : 'register' in content ? content.register : undefined;
    const float = registers.find(from ?? '')?.group === 'float';
    return (formatter.isAddress(quantity) && formatter.describeAddress(raw)) || formatter.value({ ...quantity, float });
  }
}
