import { expect, test, vi } from 'vitest';
import fixture from '../storage/fixtures/version-1-playground.json';
import { EMPTY_CONTENT } from '../storage/programs.ts';
import { listTrashItems, recoverItem } from '../storage/recovery.ts';
import { listPendingKeys } from '../storage/store.ts';
import { createFakeStorage, installFakeStorage } from '../storage/testing/fake-storage.ts';
import { ProgramSelection } from './program-selection.ts';

const NAMES = { draft: 'Draft', conflictCopy: 'Earlier draft', untitled: 'Untitled' };
const DRAFT_KEY = 'callret:work:1:playground/program';

const storage = installFakeStorage();

function openTab() {
  vi.stubGlobal('sessionStorage', createFakeStorage());
  const selection = new ProgramSelection({ ...EMPTY_CONTENT, text: 'example' }, NAMES);
  selection.selectInitial();
  return selection;
}

function listTexts(selection: ProgramSelection) {
  return Object.fromEntries(selection.listPrograms().map(({ displayName, record }) => [displayName, record.text]));
}

test('version 1 storage opens without a write, and its draft first, also after a link was opened', () => {
  for (const [key, text] of Object.entries(fixture.items)) storage.items[`callret:work:${key}`] = text;
  storage.maxChars = 0;
  expect(openTab().record).toEqual(JSON.parse(fixture.items['1:playground/program']));
  expect(Object.keys(listTexts(openTab()))).toEqual(['Draft', 'Earlier draft']);
  expect(listPendingKeys()).toEqual([]);
  storage.maxChars = Infinity;
  openTab().findOrAdd({ ...EMPTY_CONTENT, text: 'link' });
  expect(openTab().record.text).toContain('$41');
});

test('a damaged draft opens as text', () => {
  storage.items[DRAFT_KEY] = '{"text":"ret';
  expect(openTab().record.text).toBe('{"text":"ret');
});

test('fields of a later release survive an edit, and distinguish programs', () => {
  const files = [{ name: 'b.s', text: 'ret' }];
  storage.items[DRAFT_KEY] = JSON.stringify({ ...EMPTY_CONTENT, files });
  const tab = openTab();
  tab.save({ text: 'edited' });
  expect(JSON.parse(storage.items[DRAFT_KEY])).toMatchObject({ text: 'edited', files });
  expect(tab.findOrAdd({ ...EMPTY_CONTENT, text: 'edited' })).not.toBe(tab.key);
});

test('a link is added once, and once more after its program was edited', () => {
  const tab = openTab();
  const openLink = () => tab.select(tab.findOrAdd({ ...EMPTY_CONTENT, text: 'link', name: 'Shared' }));
  openLink();
  openLink();
  tab.save({ text: 'edited' });
  openLink();
  openLink();
  expect(listTexts(tab)).toEqual({ Shared: 'edited', 'Shared (2)': 'link' });
});

test.each([
  ['the storage event', (tab: ProgramSelection) => tab.synchronize(), 'first'],
  ['its own next edit', (tab: ProgramSelection) => tab.save({ text: 'first, edited' }), 'first, edited'],
])('a tab that detects another tab’s edit at %s forks its text', (_, detectChange, expectedText) => {
  const firstTab = openTab();
  firstTab.save({ text: 'first' });
  const secondTab = openTab();
  secondTab.save({ text: 'second' });
  expect(detectChange(firstTab)).toBe('forked');
  expect(secondTab.synchronize()).toBeUndefined();
  expect(listTexts(firstTab)).toEqual({ Untitled: 'second', 'Untitled (2)': expectedText });
});

test('a rename in another tab makes no copy', () => {
  const firstTab = openTab();
  firstTab.save({ text: 'first' });
  openTab().save({ name: 'Renamed' });
  expect(firstTab.synchronize()).toBeUndefined();
  firstTab.save({ text: 'edited' });
  expect(listTexts(firstTab)).toEqual({ Renamed: 'edited' });
});

test('with storage full, a fork overwrites neither text', () => {
  const firstTab = openTab();
  firstTab.save({ text: 'first' });
  openTab().save({ text: 'second' });
  storage.maxChars = 0;
  firstTab.synchronize();
  expect(listTexts(firstTab)).toEqual({ Untitled: 'second', 'Untitled (2)': 'first' });
  expect(firstTab.moveToTrash()).toBe(true);
  expect(firstTab.moveToTrash()).toBe(false);
  expect(firstTab.record.text).toBe('second');
});

test('a program that was pasted over is restored beside its replacement', () => {
  const tab = openTab();
  tab.save({ text: 'main: mov $1, %eax\n ret' });
  tab.save({ text: 'pasted' });
  recoverItem(listTrashItems(NAMES)[0]);
  expect(listTexts(tab)).toEqual({ Untitled: 'pasted', 'Untitled (2)': 'main: mov $1, %eax\n ret' });
});
