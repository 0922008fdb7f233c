import {
  formatHex,
  loadRegisterBanks,
  type BankCell,
  type BankedRegister,
  type BankPicture,
  type Status,
} from '../../../core/index.ts';
import type { registerBanks } from '../../../strings/en/register-banks.ts';
import { loadStrings, type Language } from '../../../strings/index.ts';
import { findLongest } from '../../text-width.ts';
import type { PanelContext, PanelPresenter } from '../../panel.ts';
import type { BankEntry, BanksDimensions, BanksView, Cell, StatusRow } from './view.ts';

class BanksPresenter {
  readonly #context: PanelContext;
  readonly #messages: typeof registerBanks;
  readonly #now: BankPicture;
  /** As things stood before the last step. */
  readonly #before: BankPicture;

  constructor(context: PanelContext, messages: typeof registerBanks, now: BankPicture, before: BankPicture) {
    this.#context = context;
    this.#messages = messages;
    this.#now = now;
    this.#before = before;
  }

  present(): BanksView {
    const { modes, mode, cells, cpsr, spsr, lines } = this.#now;
    const messages = this.#messages;
    const noSpsr = { name: 'spsr', value: '', summary: messages.noSpsr(mode), fields: [] };
    return {
      rows: modes.map((id) => ({
        id,
        name: messages.modeName(id),
        about: messages.aboutMode(id),
        current: id === mode,
        cells: cells.filter((cell) => cell.modes[0] === id).map((cell) => this.#buildCell(cell)),
      })),
      fields: cpsr.fields.map(({ name, offset, bits }) => ({
        name: messages.fieldName(name),
        about: messages.aboutField(name, offset, bits),
      })),
      statuses: [this.#buildStatusRow(cpsr), spsr ? this.#buildStatusRow(spsr) : noSpsr],
      lines: lines.map(({ name, pending, masked }) => ({
        name,
        label: messages.fire(name),
        state: messages.lineStates[pending ? (masked ? 'held' : 'pending') : masked ? 'masked' : 'open'],
        pending,
      })),
      note: this.#describeStep(),
    };
  }

  #wasWritten(physical: string): boolean {
    return this.#context.record?.writes.some(({ register }) => register.name === physical) ?? false;
  }

  get #hasReturned(): boolean {
    const transfer = this.#context.record?.transfer;
    return transfer?.kind === 'exception-return' && transfer.taken;
  }

  #buildCell(cell: BankCell): Cell {
    const current = cell.modes.includes(this.#now.mode);
    const entries = cell.registers.map((register) => this.#buildEntry(register, cell, current));
    return { column: cell.column, span: cell.modes.length, current, entries };
  }

  #buildEntry({ name, physical, value }: BankedRegister, { column, modes }: BankCell, current: boolean): BankEntry {
    const { formatter, record } = this.#context;
    const isData = name !== 'pc' && (column === 'low' || column === 'high');
    const shown = isData ? formatter.value({ value, bits: 32, float: false }) : value === 0n ? '0' : formatHex(value);
    const isSource =
      this.#hasReturned && record?.reads.some(({ register }) => register.name === physical) && column !== 'sp';
    return {
      physical,
      value: shown,
      about: this.#messages.aboutRegister(physical, shown, modes, this.#now.modes.length, current ? name : undefined),
      touched: this.#wasWritten(physical) ? 'written' : isSource ? 'copied' : undefined,
    };
  }

  #buildStatusRow({ physical, value, mode, fields }: Status): StatusRow {
    const isSet = (name: string): boolean => fields.some((field) => field.name === name && field.value === 1);
    const earlier = physical === 'cpsr' ? this.#before.cpsr.fields : fields;
    return {
      name: physical,
      value: formatHex(value),
      summary: mode ? this.#messages.summary(mode, isSet('t'), isSet('i'), isSet('f')) : this.#messages.noStatus,
      fields: fields.map((field, index) => ({
        bits: field.value.toString(2).padStart(field.bits, '0'),
        changed: this.#wasWritten(physical) || field.value !== earlier[index].value,
      })),
    };
  }

  #describeStep(): string {
    const { mode, cells, spsr, lines } = this.#now;
    const messages = this.#messages;
    const own = cells
      .filter(({ modes }) => modes.includes(mode))
      .flatMap(({ registers }) => registers.filter(({ name, physical }) => name !== physical));
    const link = own.findLast(({ name }) => name === 'lr' || name === 'elr');
    const due = lines.findLast(({ pending, masked }) => pending && !masked);
    const held = lines.find(({ pending }) => pending);
    if (due) return messages.pending(due.name);
    if (this.#context.record?.exception && spsr && link)
      return messages.entered(spsr.physical, link.physical, formatHex(link.value), mode);
    if (this.#hasReturned) return messages.returned(this.#before.mode, mode);
    if (held) return messages.held(held.name);
    return messages.meanings(
      mode,
      own.map(({ name }) => name),
    );
  }
}

export async function createPanel(language: Language): Promise<PanelPresenter<BanksView, BanksDimensions>> {
  const [{ drawBanks }, { registerBanks: messages }] = await Promise.all([
    loadRegisterBanks(),
    loadStrings(language, 'register-banks'),
  ]);
  const { title, modeHeading, columns, shared, none, status } = messages;
  return {
    interrupts: ['irq', 'fiq'],
    present(context) {
      const { session, record } = context;
      const now = drawBanks(session.machine);
      const before = record ? session.evaluateAtStep(record.index, () => drawBanks(session.machine)) : now;
      return new BanksPresenter(context, messages, now, before).present();
    },
    measure(views) {
      const notes = views.flatMap(({ note, rows, fields }) => [
        note,
        ...[...fields, ...rows, ...rows.flatMap(({ cells }) => cells.flatMap(({ entries }) => entries))].map(
          ({ about }) => about,
        ),
      ]);
      return { title, modeHeading, columns, shared, none, status, longestNote: findLongest(notes) };
    },
  };
}
