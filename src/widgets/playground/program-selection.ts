// Which saved program this tab has open. Nothing here replaces one program's text with another's.
import {
  createProgramKey,
  createUniqueName,
  decodeRecord,
  EMPTY_CONTENT,
  findFreeProgramKey,
  hasSameContent,
  listPrograms,
  writeRecord,
  type DefaultNames,
  type ProgramContent,
  type ProgramRecord,
  type SavedProgram,
} from '../storage/programs.ts';
import { restoreItem } from '../storage/restore.ts';
import { cancelPendingWrite, readItem, readStoredItem, removeItem } from '../storage/store.ts';
import { backUpOverwrittenText, findTrashEntries, isOverwrite, moveToTrash } from '../storage/trash.ts';

/** In sessionStorage, which belongs to one tab and survives a reload. */
const SELECTION_KEY = 'callret:playground:selection';

/** The key of the book's example, which is never stored. Editing it creates a program. */
export const EXAMPLE_KEY = '';

export interface ProgramNames extends DefaultNames {
  untitled: string;
}

/** What another tab, or "Your work", did to the open program. */
export type ExternalChange = 'forked' | 'removed';

function readSelectedKey(): string | null {
  try {
    return sessionStorage.getItem(SELECTION_KEY);
  } catch {
    return null;
  }
}

function writeSelectedKey(key: string): void {
  try {
    sessionStorage.setItem(SELECTION_KEY, key);
  } catch {
    // Storage is blocked, so a reload has no saved program to select.
  }
}

export class ProgramSelection {
  key = EXAMPLE_KEY;
  record: ProgramRecord;
  readonly #example: ProgramContent;
  readonly #names: ProgramNames;
  /** The stored JSON of the open program when this tab last read or wrote it. */
  #baseJson: string | undefined;

  constructor(example: ProgramContent, names: ProgramNames) {
    this.record = this.#example = example;
    this.#names = names;
  }

  listPrograms(): SavedProgram[] {
    return listPrograms(this.#names);
  }

  /** Selects the program that this tab had open before a reload, or else the one edited last. */
  selectInitial(): void {
    const key = readSelectedKey();
    if (key === EXAMPLE_KEY || (key && readItem(key) !== undefined)) this.select(key);
    else this.#selectLastEdited();
  }

  select(key: string): void {
    const json = key === EXAMPLE_KEY ? undefined : readItem(key);
    this.key = json === undefined ? EXAMPLE_KEY : key;
    this.record = json === undefined ? this.#example : decodeRecord(json);
    this.#baseJson = readStoredItem(this.key);
    writeSelectedKey(this.key);
  }

  /** Adds a program and selects it. */
  create(record: ProgramRecord = { ...EMPTY_CONTENT, editedAt: Date.now() }): void {
    this.select(this.#add(record));
  }

  /** Returns the key of a program with the content of `record`, which is added if there is none. */
  findOrAdd(record: ProgramRecord): string {
    const matches = this.listPrograms().filter((program) => hasSameContent(program.record, record));
    return (matches.find(({ key }) => key === this.key) ?? matches[0])?.key ?? this.#add(record);
  }

  /** Saves the reader's change. Returns `forked` if another tab changed the program first. */
  save(changes: Partial<ProgramRecord>): ExternalChange | undefined {
    const hasConflict = this.#hasConflict();
    this.record = { ...this.record, ...changes, editedAt: Date.now() };
    if (hasConflict) return this.#fork();
    if (this.key === EXAMPLE_KEY) return void this.create(this.record);
    const storedJson = readStoredItem(this.key);
    const isStored = writeRecord(this.key, this.record);
    this.#baseJson = readStoredItem(this.key);
    if (isStored && storedJson !== undefined && isOverwrite(decodeRecord(storedJson).text, this.record.text))
      backUpOverwrittenText(this.key, storedJson);
    return undefined;
  }

  /** Call it after every change to storage. If another tab edited the open program, this tab keeps its text as a copy. */
  synchronize(): ExternalChange | undefined {
    if (this.key === EXAMPLE_KEY) return undefined;
    if (this.#hasConflict()) return this.#fork();
    if (readItem(this.key) !== undefined) return void this.select(this.key);
    this.#selectLastEdited();
    return 'removed';
  }

  /** Moves the open program to the trash. Returns false, and changes nothing, if storage has no space for that. */
  moveToTrash(): boolean {
    if (!moveToTrash(this.key)) return false;
    this.#selectLastEdited();
    return true;
  }

  erase(): void {
    removeItem(this.key);
    this.#selectLastEdited();
  }

  /** Restores the program that had `key` from the trash, and selects it. */
  restore(key: string): void {
    const [entry] = findTrashEntries(key, 'deleted');
    const destinationKey = entry ? findFreeProgramKey(key) : key;
    if (entry) restoreItem(entry.key, destinationKey);
    this.select(destinationKey);
  }

  #add(record: ProgramRecord): string {
    const key = createProgramKey();
    const usedNames = this.listPrograms().map(({ displayName }) => displayName);
    writeRecord(key, { ...record, name: createUniqueName(record.name || this.#names.untitled, usedNames) });
    return key;
  }

  #selectLastEdited(): void {
    const programs = this.listPrograms().sort(
      (first, second) => (second.record.editedAt ?? 0) - (first.record.editedAt ?? 0),
    );
    this.select(programs[0]?.key ?? EXAMPLE_KEY);
  }

  /** Whether the stored content is neither what this tab last saw nor what it displays. */
  #hasConflict(): boolean {
    const storedJson = readStoredItem(this.key);
    if (this.key === EXAMPLE_KEY || storedJson === undefined || storedJson === this.#baseJson) return false;
    return !hasSameContent(decodeRecord(storedJson), this.record);
  }

  #fork(): ExternalChange {
    const name = this.listPrograms().find(({ key }) => key === this.key)?.displayName;
    cancelPendingWrite(this.key);
    this.select(this.findOrAdd({ ...this.record, name }));
    return 'forked';
  }
}
