import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { launchPacked } from '../../../src/debugger/packing.ts';
import { listLinuxListings, RECORD_PATH, type Records } from './programs.ts';

const records: Records = JSON.parse(readFileSync(RECORD_PATH, 'utf8'));
const listings = await listLinuxListings();

test('every Linux listing is recorded as it now stands; otherwise run npm run oracles -- listings', () => {
  expect(listings.map(({ name, sourceHash }) => [name, sourceHash])).toEqual(
    Object.entries(records).map(([name, { sourceHash }]) => [name, sourceHash]),
  );
});

/** What the real binary cannot vouch for, and why. */
const UNCHECKED = new Map([
  ['arm64-frames#misaligned', 'qemu-aarch64 does not check the alignment of sp'],
  ['findings#misaligned-access', 'qemu-aarch64 does not check the alignment of sp'],
  ['prototypes-and-varargs#wrong x86-64', 'it returns whatever the caller of main left in a register'],
]);

/** The linker chooses addresses. */
const maskAddresses = (output: string) => output.replace(/0x[\da-f]{6,}/g, 'ADDRESS');

test.each(listings.filter(({ name }) => !UNCHECKED.has(name)))(
  '$name ends as the real binary does',
  async ({ name, variant }) => {
    const { session } = await launchPacked(variant.program.image, variant.launchOptions);
    session.run();
    const { sourceHash: _, ...expected } = records[name];
    expect({
      stop: session.stop.kind,
      exitCode: session.stop.code,
      output: maskAddresses(session.machine.output.text('stdout')),
    }).toEqual({ ...expected, output: maskAddresses(expected.output) });
  },
);
