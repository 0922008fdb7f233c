export interface BankEntry {
  physical: string;
  value: string;
  about: string;
  /** Written by the last step, or the source of a copy that it made. */
  touched?: 'written' | 'copied';
}

export interface Cell {
  column: string;
  /** How many modes share it. */
  span: number;
  /** Whether the current mode is one of them. */
  current: boolean;
  entries: BankEntry[];
}

export interface ModeRow {
  id: string;
  name: string;
  about: string;
  current: boolean;
  /** Those that start in this row. */
  cells: Cell[];
}

export interface StatusRow {
  name: string;
  value: string;
  summary: string;
  fields: { bits: string; changed: boolean }[];
}

export interface BanksView {
  rows: ModeRow[];
  fields: { name: string; about: string }[];
  /** The CPSR, then the SPSR. */
  statuses: StatusRow[];
  lines: { name: string; label: string; state: string; pending: boolean }[];
  note: string;
}

export interface BanksDimensions {
  title: string;
  modeHeading: string;
  columns: Record<string, string>;
  shared: string;
  none: string;
  status: string;
  longestNote: string;
}
