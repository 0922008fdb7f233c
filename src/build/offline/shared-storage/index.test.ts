import { setImmediate } from 'node:timers/promises';
import { runInNewContext } from 'node:vm';
import { expect, test } from 'vitest';
import { readScript } from './index.ts';

const KEY = 'callret:work:1:answer/page/id';
const CONFLICT_KEY = /^callret:work:1:kept\/answer\/page\/id#\w+$/;

/** Runs a script as a file in Firefox would, with `items` as its localStorage. Setting a key in `refusedKeys` throws. */
function runScript(name, items, globals) {
  const prototype = {
    refusedKeys: [],
    getItem: (key) => items[key] ?? null,
    setItem(key, value) {
      if (prototype.refusedKeys.includes(key)) throw new DOMException('', 'QuotaExceededError');
      items[key] = value;
    },
    removeItem: (key) => void delete items[key],
  };
  const listeners = {};
  runInNewContext(readScript(name), {
    Storage: { prototype },
    localStorage: Object.setPrototypeOf(items, prototype),
    addEventListener: (type, listener) => (listeners[type] = listener),
    dispatchEvent: () => undefined,
    Event,
    ...globals,
  });
  return listeners;
}

/** Opens a page. Its frame loads only when `loadFrame` is called, and replies only while `isReplying` is true. */
function openPage(pageItems) {
  const frame = {};
  const document = { createElement: () => frame, currentScript: { dataset: {} }, head: { append: () => undefined } };
  const pageListeners = runScript('page.js', pageItems, { navigator: { userAgent: 'Firefox' }, document });
  const page = {
    isReplying: true,
    loadFrame(sharedItems, refusedKeys = []) {
      const parent = {
        postMessage: (data) => page.isReplying && pageListeners.message({ source: frame.contentWindow, data }),
      };
      const frameListeners = runScript('storage-frame.js', sharedItems, { parent });
      sharedItems.refusedKeys.push(...refusedKeys);
      frame.contentWindow = { postMessage: (data) => frameListeners.message({ source: parent, data }) };
      frame.onload();
    },
  };
  return page;
}

/** Opens a page, calls `change` before its frame loads, and closes it. Without `sharedItems`, the frame never loads. */
async function visitPage(pageItems, sharedItems, change = () => undefined) {
  const page = openPage(pageItems);
  change(pageItems);
  await setImmediate();
  if (sharedItems) page.loadFrame(sharedItems);
}

function listConflictTexts(items) {
  return Object.keys(items).flatMap((key) => (CONFLICT_KEY.test(key) ? items[key] : []));
}

test('what one page writes or removes reaches the others', async () => {
  const [chapter, contents, shared] = [{}, {}, {}];
  await visitPage(chapter, shared, (storage) => storage.setItem(KEY, 'ret'));
  await visitPage(contents, shared);
  expect(contents[KEY]).toBe('ret');
  await visitPage(contents, shared, (storage) => storage.removeItem(KEY));
  await visitPage(chapter, shared);
  expect([chapter[KEY], { ...shared }]).toEqual([undefined, {}]);
});

test('a change on a page that closed too soon is sent at its next visit', async () => {
  const [chapter, shared] = [{}, { [KEY]: 'old' }];
  await visitPage(chapter, shared);
  await visitPage(chapter, undefined, (storage) => storage.setItem(KEY, 'new'));
  await visitPage(chapter, shared);
  expect([chapter[KEY], { ...shared }]).toEqual(['new', { [KEY]: 'new' }]);
});

test.each([
  ['write', (storage) => storage.setItem(KEY, 'mine'), 'mine'],
  ['removal', (storage) => storage.removeItem(KEY), undefined],
])('a stale page’s %s makes a conflict copy of the newer text', async (_, change, expected) => {
  const [chapter, shared] = [{}, { [KEY]: 'old' }];
  await visitPage(chapter, shared);
  shared[KEY] = 'newer';
  await visitPage(chapter, shared, change);
  expect([shared[KEY], listConflictTexts(shared), listConflictTexts(chapter)]).toEqual([
    expected,
    ['newer'],
    ['newer'],
  ]);
});

test('typing faster than the frame replies makes no conflict copy', async () => {
  const [chapter, shared] = [{}, { [KEY]: 'old' }];
  const page = openPage(chapter);
  page.loadFrame(shared);
  page.isReplying = false;
  for (const text of ['r', 're', 'ret']) {
    chapter.setItem(KEY, text);
    await setImmediate();
  }
  expect({ ...shared }).toEqual({ [KEY]: 'ret' });
});

test('a change that the first release left unsent is sent', async () => {
  const [chapter, shared] = [{ unsent: JSON.stringify([KEY]), [KEY]: 'mine' }, { [KEY]: 'theirs' }];
  await visitPage(chapter, shared);
  expect([shared[KEY], listConflictTexts(shared)]).toEqual(['mine', ['theirs']]);
});

test('a change that the frame refuses blocks no other, and is sent again', async () => {
  const [chapter, shared] = [{ [KEY]: 'large', other: 'small' }, {}];
  openPage(chapter).loadFrame(shared, [KEY]);
  expect([chapter[KEY], { ...shared }]).toEqual(['large', { other: 'small' }]);
  await visitPage(chapter, shared);
  expect(shared[KEY]).toBe('large');
});

test('a write that cannot be listed as unsent throws, and keeps the earlier text', () => {
  const chapter = {};
  openPage(chapter).loadFrame({ [KEY]: 'old' });
  chapter.refusedKeys.push('unsent');
  expect(() => chapter.setItem(KEY, 'new')).toThrow();
  expect(chapter[KEY]).toBe('old');
});
