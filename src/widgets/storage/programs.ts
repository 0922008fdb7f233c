// The playground's programs. A record extends the draft of the first release, so a draft and its conflict copies are
// programs where they are: opening them needs no write, and succeeds when storage is full.
import { getOriginalKey } from './conflict-copies.ts';
import { createItemId, listKeys, readItem, VERSION_PREFIX, writeItem } from './store.ts';

const PROGRAM_PREFIX = `${VERSION_PREFIX}playground/`;
const DRAFT_KEY = `${PROGRAM_PREFIX}program`;

/** What the reader sets in the playground, and what a share link holds. */
export interface ProgramContent {
  text: string;
  /** A target's name, or empty to infer it. */
  target: string;
  entry: string;
  /** As typed: `x0=3, x1=0x10`. */
  registers: string;
}

/** Fields that a later release adds, such as further files, are preserved by every read and write. */
export interface ProgramRecord extends ProgramContent {
  name?: string;
  /** When the reader last changed it, in milliseconds since the epoch. */
  editedAt?: number;
}

export interface SavedProgram {
  key: string;
  /** Unique in the list. */
  displayName: string;
  record: ProgramRecord;
}

/** The names of records that have none. */
export interface DefaultNames {
  draft: string;
  conflictCopy: string;
}

export const EMPTY_CONTENT: ProgramContent = { text: '', target: '', entry: '', registers: '' };

export function isProgramKey(key: string): boolean {
  return getOriginalKey(key).startsWith(PROGRAM_PREFIX);
}

export function createProgramKey(): string {
  return PROGRAM_PREFIX + createItemId();
}

/** Returns undefined unless `json` has every field of `ProgramContent`. */
export function parseRecord(json: string): ProgramRecord | undefined {
  try {
    const { name, editedAt, ...fields } = JSON.parse(json);
    if (Object.keys(EMPTY_CONTENT).some((field) => typeof fields[field] !== 'string')) return undefined;
    return { ...fields, ...(typeof name === 'string' && { name }), ...(typeof editedAt === 'number' && { editedAt }) };
  } catch {
    return undefined;
  }
}

/** A damaged record becomes the text of a program, so that the reader can repair it. */
export function decodeRecord(json: string): ProgramRecord {
  return parseRecord(json) ?? { ...EMPTY_CONTENT, text: json };
}

/** Compares every field but `name` and `editedAt`. */
export function hasSameContent(first: ProgramRecord, second: ProgramRecord): boolean {
  const [firstFields, secondFields] = [first, second].map((record) => new Map(Object.entries(record)));
  return [...firstFields.keys(), ...secondFields.keys()]
    .filter((field) => field !== 'name' && field !== 'editedAt')
    .map((field) => [firstFields.get(field), secondFields.get(field)])
    .every(
      ([left, right]) => left === right || (typeof left === 'object' && JSON.stringify(left) === JSON.stringify(right)),
    );
}

export function getProgramName(key: string, record: ProgramRecord, defaultNames: DefaultNames): string {
  return record.name || (key === getOriginalKey(key) ? defaultNames.draft : defaultNames.conflictCopy);
}

/** Returns `name`, with a number after it if it is one of `usedNames`. */
export function createUniqueName(name: string, usedNames: readonly string[]): string {
  const baseName = name.replace(/ \(\d+\)$/, '');
  let uniqueName = name;
  for (let number = 2; usedNames.includes(uniqueName); number++) uniqueName = `${baseName} (${number})`;
  return uniqueName;
}

/** Lists the first release's draft, then the other records in order of creation. */
export function listRecords(): Omit<SavedProgram, 'displayName'>[] {
  return listKeys()
    .filter(isProgramKey)
    .sort((first, second) => Number(second === DRAFT_KEY) - Number(first === DRAFT_KEY))
    .map((key) => ({ key, record: decodeRecord(readItem(key) ?? '') }));
}

export function listPrograms(defaultNames: DefaultNames): SavedProgram[] {
  const usedNames: string[] = [];
  return listRecords().map(({ key, record }) => {
    const displayName = createUniqueName(getProgramName(key, record, defaultNames), usedNames);
    usedNames.push(displayName);
    return { key, displayName, record };
  });
}

/** Returns false if the write is pending. */
export function writeRecord(key: string, record: ProgramRecord): boolean {
  return writeItem(key, JSON.stringify(record));
}

/** Returns `key` if it is free, or else a new key, so that no program is replaced. */
export function findFreeProgramKey(key: string): string {
  return readItem(key) === undefined ? key : createProgramKey();
}
