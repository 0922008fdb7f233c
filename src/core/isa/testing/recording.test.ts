import { expect, it } from 'vitest';
import { formatRecording, parseRecordings } from './recording.ts';
import { listChanges, applyPatches, createStartingState } from './state.ts';

it.each([
  'call .+0x40\te83b000000\tseed=2a331\trsp=200007f8 @200007f8=051f002000000000 pc=20001f40',
  'divl %ecx\tf7f1\tseed=11ef4 rcx=0\taf=? signal=SIGFPE',
  'ite eq; moveq r0,#1; movne r0,#2\t0cbf01200220\tmode=thumb seed=42359 thumb=1\tr0=1',
  'nop\t90\tseed=16341\t-',
  'syscall\t0f05\t-',
])('writes back what it read: %s', (line) => {
  expect(parseRecordings(`# comment\n${line}\n`).map(formatRecording)).toEqual([line]);
});

it('finds the changes that were patched in', () => {
  const before = createStartingState('arm64', { seed: 1, registers: { x3: 0n }, memory: [] });
  const bytes = before.pages[1].slice(0x10, 0x14).map((byte) => ~byte);
  const change = { registers: { x3: 5n }, memory: [{ address: 0x20002010, bytes }] };
  expect(listChanges(before, applyPatches(before, change))).toEqual(change);
});
