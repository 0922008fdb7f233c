import * as fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { FUZZ } from '../../core/testing/fuzz.ts';
import { CONFLICT_PREFIX } from './conflict-copies.ts';
import playgroundFixture from './fixtures/version-1-playground.json';
import fixture from './fixtures/version-1.json';
import { EMPTY_CONTENT, listPrograms } from './programs.ts';
import { isSolved } from './progress.ts';
import { listConflictItems, listTrashItems, recoverItem } from './recovery.ts';
import { SavedText } from './saved-text.ts';
import { listKeys, listPendingKeys, readItem, retryPendingWrites, takeWarning } from './store.ts';
import { countChars, installFakeStorage } from './testing/fake-storage.ts';
import { eraseWork, exportWork, importWork } from './transfer.ts';
import { isOverwrite } from './trash.ts';

const NAME = 'answer/page/id';
const KEY = `callret:work:1:${NAME}`;
const DEFAULT_NAMES = { draft: 'Draft', conflictCopy: 'Earlier draft' };
const NO_CHANGES = { addedCount: 0, conflictCount: 0, unsavedCount: 0 };

const storage = installFakeStorage();

const listConflictTexts = () => listKeys(CONFLICT_PREFIX).map(readItem);
const listTrashTexts = () => listTrashItems(DEFAULT_NAMES).map(({ text }) => text);
const createFile = (items: unknown, version: unknown = 1) => JSON.stringify({ format: 'callret-work', version, items });

test('work from version 1 opens whole, from a file and from storage', () => {
  expect(importWork(JSON.stringify(fixture))).toEqual({ addedCount: 4, conflictCount: 1, unsavedCount: 0 });
  expect({ ...storage.items }).toEqual(
    Object.fromEntries(Object.entries(fixture.items).map(([key, text]) => [`callret:work:${key}`, text])),
  );
  const listener = vi.fn();
  new SavedText('answer/call-and-ret/sample').watch(listener);
  expect(listener).toHaveBeenCalledWith(expect.stringContaining('相加'));
  expect(isSolved('call-and-ret/sample')).toBe(true);
  expect(JSON.parse(exportWork())).toEqual(fixture);
});

test('importing a version 1 draft adds a program, replaces none, and is idempotent', () => {
  const draft = JSON.stringify({ ...EMPTY_CONTENT, text: 'mine' });
  storage.items['callret:work:1:playground/program'] = draft;
  expect(importWork(JSON.stringify(playgroundFixture))).toMatchObject({ addedCount: 3, conflictCount: 2 });
  expect(listPrograms(DEFAULT_NAMES).map(({ displayName, record }) => [displayName, record.text])).toEqual([
    ['Draft', 'mine'],
    ['Earlier draft', expect.stringContaining('add w0, w0, w0')],
    ['Draft (2)', expect.stringContaining('$41')],
  ]);
  const firstExport = exportWork();
  importWork(JSON.stringify(playgroundFixture));
  expect(exportWork()).toBe(firstExport);
});

test('a text that this tab never read becomes a conflict copy, and typing is not interrupted', async () => {
  const [saved, listener] = [new SavedText(NAME), vi.fn()];
  saved.watch(listener);
  saved.save('mine');
  storage.items[KEY] = 'theirs';
  saved.save('mine, longer');
  saved.save('mine, longer still');
  await Promise.resolve();
  expect([storage.items[KEY], listConflictTexts(), takeWarning()]).toEqual([
    'mine, longer still',
    ['theirs'],
    'conflict',
  ]);
  expect(listener).not.toHaveBeenCalled();
});

test('restoring a conflict copy moves the current text to the trash', () => {
  new SavedText(NAME).save('mine');
  importWork(createFile({ [`1:${NAME}`]: 'theirs' }));
  recoverItem(listConflictItems(DEFAULT_NAMES)[0]);
  expect([storage.items[KEY], listConflictTexts(), listTrashTexts()]).toEqual(['theirs', [], ['mine']]);
  recoverItem(listTrashItems(DEFAULT_NAMES)[0]);
  expect([storage.items[KEY], listTrashTexts()]).toEqual(['mine', ['theirs']]);
});

test('a reset is undone by another instance, as after a reload, and earlier resets stay in the trash', () => {
  const saved = new SavedText(NAME);
  for (const text of ['first', 'second']) {
    saved.save(text);
    saved.reset();
  }
  expect(storage.items[KEY]).toBeUndefined();
  new SavedText(NAME).undoReset();
  expect([storage.items[KEY], listTrashTexts()]).toEqual(['second', ['first']]);
});

test('the latest five overwritten versions are retained', () => {
  const saved = new SavedText(NAME);
  for (const letter of 'abcdefgh') saved.save(letter.repeat(20));
  expect(listTrashTexts()).toEqual([...'gfedc'].map((letter) => letter.repeat(20)));
});

test.each([
  ['typing', 'main: mov $1, %eax\n ret', 'main: mov $12, %eax\n ret', false],
  ['an insertion', 'main: mov $1, %eax\n ret', `${'nop\n'.repeat(99)}main: mov $1, %eax\n ret`, false],
  ['clearing', 'main: mov $1, %eax\n ret', '', true],
  ['pasting over', 'main: mov $1, %eax\n ret', 'twice: add w0, w0, w0\n ret', true],
  ['a new prediction', '12', '345', false],
])('isOverwrite: %s', (_, oldText, newText, expected) => {
  expect(isOverwrite(oldText, newText)).toBe(expected);
});

test('full storage overwrites nothing, and the pending text is exported', () => {
  const saved = new SavedText(NAME);
  [storage.items[KEY], storage.maxChars] = ['theirs', 0];
  saved.save('mine');
  expect(storage.items[KEY]).toBe('theirs');
  expect(exportWork()).toContain('"mine"');
  storage.maxChars = Infinity;
  saved.save('mine again');
  expect([storage.items[KEY], listConflictTexts(), listPendingKeys()]).toEqual(['mine again', ['theirs'], []]);
});

test('a reset is refused when its copy cannot be stored', () => {
  const saved = new SavedText(NAME);
  saved.save('mine');
  storage.maxChars = countChars(storage.items);
  saved.reset();
  expect([storage.items[KEY], takeWarning(), listPendingKeys()]).toEqual(['mine', 'notRemoved', []]);
});

test('a pending write is retried, but not over a text that another tab stored meanwhile', () => {
  storage.maxChars = 0;
  new SavedText(NAME).save('mine');
  new SavedText(`${NAME}2`).save('mine too');
  [storage.items[KEY], storage.maxChars] = ['theirs', Infinity];
  retryPendingWrites();
  expect({ ...storage.items }).toEqual({ [KEY]: 'theirs', [`${KEY}2`]: 'mine too' });
});

test('with storage blocked, a text is exported, and a reset can be undone', () => {
  vi.stubGlobal('localStorage', undefined);
  const saved = new SavedText(NAME);
  saved.save('mine');
  saved.reset();
  expect(readItem(`1:${NAME}`)).toBeUndefined();
  saved.undoReset();
  expect(JSON.parse(exportWork()).items).toEqual({ [`1:${NAME}`]: 'mine' });
});

test('a newer version’s items are preserved and exported, and its files refused', () => {
  storage.items[`callret:work:2:${NAME}`] = 'future';
  new SavedText(NAME).save('mine');
  expect(JSON.parse(exportWork()).items).toEqual({ [`1:${NAME}`]: 'mine', [`2:${NAME}`]: 'future' });
  expect(importWork(createFile({}, 2))).toEqual({ error: 'newer' });
});

test('an import merges, and a second changes nothing', () => {
  new SavedText(NAME).save('mine');
  const file = createFile({ [`1:${NAME}`]: 'theirs', '1:read/page': '' });
  expect(importWork(file)).toEqual({ addedCount: 1, conflictCount: 1, unsavedCount: 0 });
  importWork(file);
  expect([storage.items[KEY], listConflictTexts()]).toEqual(['mine', ['theirs']]);
});

test('erasing spares what is not the reader’s work', () => {
  storage.items['callret:theme:1'] = 'dark';
  new SavedText(NAME).save('mine');
  eraseWork();
  expect({ ...storage.items }).toEqual({ 'callret:theme:1': 'dark' });
});

test('fuzz: at any quota, resets, restores and imports never remove a stored text', async () => {
  const saved = new SavedText(NAME);
  const recoverFirst = ([item]: ReturnType<typeof listTrashItems>) => item && recoverItem(item);
  const operations = [
    () => saved.reset(),
    () => saved.undoReset(),
    () => recoverFirst(listTrashItems(DEFAULT_NAMES).reverse()),
    () => recoverFirst(listConflictItems(DEFAULT_NAMES)),
    () => importWork(createFile({ [`1:${NAME}`]: 'imported' })),
    () => importWork(createFile({ [`1:${NAME}`]: 'a much longer imported text'.repeat(4) })),
    retryPendingWrites,
  ];
  const steps = fc.array(fc.tuple(fc.nat(operations.length - 1), fc.nat(500)), { maxLength: 20 });
  const property = fc.property(steps, (sequence) => {
    eraseWork();
    storage.items[KEY] = 'mine';
    for (const [index, maxChars] of sequence) {
      const storedTexts = Object.values(storage.items);
      storage.maxChars = maxChars;
      operations[index]();
      expect(Object.values(storage.items)).toEqual(expect.arrayContaining(storedTexts));
    }
  });
  await fc.assert(property, FUZZ);
});

test('fuzz: a file is refused and changes nothing, or is merged into work that imports again', async () => {
  const json = JSON.stringify(fixture);
  const keys = fc.oneof(
    fc.string(),
    fc.tuple(fc.constantFrom('1:', '1:trash/', '1:kept/', '1:playground/'), fc.string()).map((parts) => parts.join('')),
    fc.constant(`1:${NAME}`),
  );
  const files = fc.oneof(
    fc.string(),
    fc.json(),
    fc.jsonValue().map((items) => createFile(items)),
    fc.dictionary(keys, fc.oneof(fc.string(), fc.json()), { maxKeys: 3 }).map((items) => createFile(items)),
    fc
      .tuple(fc.nat(json.length), fc.string())
      .map(([offset, noise]) => json.slice(0, offset) + noise + json.slice(offset + 1)),
  );
  const property = fc.property(files, (file) => {
    eraseWork();
    new SavedText(NAME).save('mine');
    if ('error' in importWork(file)) expect(listKeys()).toHaveLength(1);
    expect(storage.items[KEY]).toBe('mine');
    expect(importWork(exportWork())).toEqual(NO_CHANGES);
  });
  await fc.assert(property, FUZZ);
});
