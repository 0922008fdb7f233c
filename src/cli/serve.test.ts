import { mkdirSync, mkdtempDisposableSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { serve } from './serve.ts';

const directory = mkdtempDisposableSync(join(tmpdir(), 'callret-'));
mkdirSync(join(directory.path, 'zh-cn'));
for (const [path, content] of Object.entries({
  '404.html': '<head></head>missing',
  'index.html': 'front',
  'playground.html': 'playground',
  'zh-cn/index.html': '首页',
  'zh-cn/playground.html': '练习场',
  'letters.txt': 'abcdefghijklmnopqrstuvwxyz',
})) {
  writeFileSync(join(directory.path, path), content);
}
const server = await serve(directory.path, 0);
afterAll(() => {
  server.close();
  directory.remove();
});

const get = (path, headers?) => fetch(server.url + path, { headers });

// RFC 9110, section 14.
test.each([
  ['bytes=0-0', 206, 'bytes 0-0/26', 'a'],
  ['bytes=2-4', 206, 'bytes 2-4/26', 'cde'],
  ['bytes=-5', 206, 'bytes 21-25/26', 'vwxyz'],
  ['bytes=23-', 206, 'bytes 23-25/26', 'xyz'],
  ['bytes=24-999', 206, 'bytes 24-25/26', 'yz'],
  ['bytes=10-5', 416, 'bytes */26', ''],
  ['bytes=26-', 416, 'bytes */26', ''],
  ['lines=1-2', 200, null, 'abcdefghijklmnopqrstuvwxyz'],
])('Range: %s is answered with %i', async (range, status, contentRange, body) => {
  const response = await get('letters.txt', { range });
  expect([response.status, response.headers.get('content-range'), await response.text()]).toEqual([
    status,
    contentRange,
    body,
  ]);
});

test.each([
  ['', '', 'front'],
  ['playground', 'playground', 'playground'],
  ['playground/', 'playground.html', 'playground'],
  ['playground.html/?from=mail', 'playground.html?from=mail', 'playground'],
  ['zh-cn', 'zh-cn/', '首页'],
  ['zh-cn/playground/', 'zh-cn/playground.html', '练习场'],
])('/%s is served from /%s, where its relative links resolve', async (path, finalPath, body) => {
  const response = await get(path);
  expect([response.url, await response.text()]).toEqual([server.url + finalPath, body]);
});

test.each(['missing.html', 'missing/', 'playground/deeper/', '%E0%A4%A', '%00'])(
  '/%s gets the 404 page, with its links based at the root',
  async (path) => {
    const response = await get(path);
    expect([response.status, await response.text()]).toEqual([404, '<head><base href="/"></head>missing']);
  },
);
