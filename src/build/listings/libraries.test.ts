import { expect, test, vi } from 'vitest';
import { StepInspector } from '../../debugger/authoring/step-inspector.ts';
import { prepareEditedVariant } from '../../debugger/edits.ts';
import { linkLibraries } from '../../debugger/libraries/link.ts';
import { MAX_STEP_OVER_STEPS } from '../../debugger/libraries/step-ranges.ts';
import { launchPacked } from '../../debugger/packing.ts';
import { getPlainText } from '../../debugger/source-text.ts';
import type { Variant } from '../../debugger/variant.ts';
import { buildListing } from './build-listing.ts';
import { readLibraryTexts } from './library-text.ts';
import { createDebugger } from './testing.ts';

function readTexts({ libraries = [], image }: Variant['program']) {
  return readLibraryTexts(libraries, image.target);
}

// Only Vite serves the libraries as modules.
vi.mock('../../debugger/libraries/texts.ts', () => ({ loadLibraryTexts: readTexts }));

const SEND = { src: 'objc-msgsend/send.m', libraries: 'objc', start: 'main/bl _objc_msgSend:returned', exit: '18' };

async function buildVariant(attributes: Record<string, string>) {
  const found = { attributes: { id: 'test', ...attributes }, file: 'test.mdx', line: 1 };
  return (await buildListing(JSON.stringify(found), 'en')).listing.variants[0];
}

async function debugAt(variant: Variant, locator: string) {
  const program = await linkLibraries(variant.program, await readTexts(variant.program));
  const inspector = await StepInspector.create(program, variant.launchOptions);
  const target = await createDebugger(variant);
  target.execute({ kind: 'seek', step: (await inspector.inspect(locator, 'en', expect.fail)).step });
  return target;
}

async function editSend(change: (text: string) => string) {
  const original = await buildVariant(SEND);
  const text = change(getPlainText(original.program.assembly));
  return { original, text, ...(await prepareEditedVariant(original, text, 'en')) };
}

test('a page carries none of the library', async () => {
  const variant = await buildVariant(SEND);
  expect(JSON.stringify(variant)).not.toContain('_cache_fill');
  expect(variant.program.image.segments).toEqual([]);
});

test('a Step across objc_msgSend marks only the registers that it changed', async () => {
  const target = await debugAt(await buildVariant(SEND), 'main/bl _objc_msgSend');
  const before = target.getViewModel({ format: 'hex' }).registers;
  target.execute({ kind: 'step' });
  // The first row is the program counter, which is never marked.
  const after = target.getViewModel({ format: 'hex' }).registers.slice(1);
  const changed = after.filter(({ value }, index) => value !== before[index + 1].value);
  expect(after.filter(({ was }) => was !== undefined)).toEqual(changed);
  expect(changed.map(({ name }) => name)).toContain('x30');
  expect(changed.map(({ name }) => name)).not.toContain('x0');
});

test('stepping does not depend on the view that was last drawn', async () => {
  const target = await debugAt(await buildVariant(SEND), 'main/bl _objc_msgSend');
  target.getViewModel({ entersLibraries: true });
  target.execute({ kind: 'step' });
  expect(target.getViewModel().excerpt).toBeUndefined();
});

test('two distant edits keep the C line of everything between them', async () => {
  const { original, variant } = await editSend((text) => `// first\n${text}\n// last`);
  const listSourceLines = ({ program }: Variant) => program.assembly.lines.map(({ sourceLine }) => sourceLine);
  expect(listSourceLines(variant!).slice(1, -1)).toEqual(listSourceLines(original));
});

test('each function of a library goes by its own name', async () => {
  const { program, launchOptions } = await buildVariant(SEND);
  const { session } = await launchPacked((await linkLibraries(program, await readTexts(program))).image, launchOptions);
  const names = session.program.symbols.filter(({ kind }) => kind === 'code');
  expect(names.length).toBeGreaterThan(20);
  expect(names.filter(({ address }) => session.symbolIndex.findContainingSymbol(address)?.address !== address)).toEqual(
    [],
  );
});

test('the same registers show outside a library and inside it', async () => {
  const variant = await buildVariant(SEND);
  const names = ({ registers, flags }: Variant['firstView']) => [...registers, ...flags].map(({ name }) => name);
  const inside = (await debugAt(variant, 'objc_msgSend')).getViewModel({ entersLibraries: true });
  expect(inside.excerpt?.file).toBe('objc/send.arm64.s');
  expect(names(inside)).toEqual(names(variant.firstView));
});

test('an edit opens where its original does, and crosses and enters the library', async () => {
  const { original, variant } = await editSend((text) => text.replace('_main:', '_main:\n    nop') + '\n\n');
  expect(variant!.firstView.line).toBe(original.firstView.line! + 1);
  expect(variant!.dimensions.steps).toBe(original.dimensions.steps);
  const target = await debugAt(variant!, 'main/bl _objc_msgSend');
  target.execute({ kind: 'step' });
  expect(target.getViewModel().sentence).toMatch(/called `_objc_msgSend`.*jumped to `-\[Square areaTimes:\]`/);
  target.execute({ kind: 'back' });
  target.execute({ kind: 'step', entersLibraries: true });
  const { excerpt, line } = target.getViewModel({ entersLibraries: true });
  expect(getPlainText({ lines: [excerpt!.assembly.lines[line! - 2]], folds: [] })).toBe('_objc_msgSend:');
});

test('an edit that never reaches the start locator, nor ends, opens at main', async () => {
  const { variant } = await editSend((text) => text.replace('_main:', '_main:\n    add x9, x9, #1\n    b _main'));
  expect(variant!.firstView.registers[0].meaning).toBe('_main');
  expect(variant!.dimensions.steps).toBeUndefined();
});

test('one Step goes only so far into a library that does not return', async () => {
  // A class that is its own superclass sends the search for a method round for ever.
  const loop = [
    'adrp x0, Lobject@PAGE',
    'add x0, x0, Lobject@PAGEOFF',
    'ldr x9, [x0]',
    'str x9, [x9, #8]',
    'mov x1, #1',
  ];
  const { variant } = await editSend(
    (text) =>
      text.replace('_main:', ['_main:', ...loop, 'b _objc_msgSend'].join('\n    ')) +
      '\n    .data\n    .p2align 3\nLobject: .quad _OBJC_CLASS_$_Square',
  );
  const target = await debugAt(variant!, 'main/b _objc_msgSend');
  const before = target.getViewModel().step;
  target.execute({ kind: 'step' });
  expect(target.getViewModel().step - before).toBeGreaterThan(20);
  expect(target.getViewModel().step - before).toBeLessThanOrEqual(MAX_STEP_OVER_STEPS + 1);
  expect(target.getViewModel().excerpt?.file).toMatch(/^objc\//);
});

test('a name that the library defines too is an error within the edit', async () => {
  const { text, variant, errors } = await editSend((text) => `${text}\n.globl _objc_msgSend\n_objc_msgSend: ret`);
  expect(variant).toBeUndefined();
  expect(errors[0]).toMatchObject({
    line: text.split('\n').length,
    message: expect.stringContaining('_objc_msgSend'),
  });
});

test('an edit may have a private label that the library has too', async () => {
  const { original, variant } = await editSend((text) => `${text}\n.text\nLprobe:\n_cache_fill: ret`);
  expect(variant!.dimensions.steps).toBe(original.dimensions.steps);
});

test('what the slow path left on the stack is not the method’s', async () => {
  const code = [
    '.globl _main, _method',
    '_main: stp x29, x30, [sp, #-32]!',
    '  stp x0, x1, [sp, #16]',
    '  ldp x29, x30, [sp], #32',
    '  b _method',
    '_method: sub sp, sp, #32',
    '  stp x29, x30, [sp]',
    '  add sp, sp, #32',
    '  mov w0, #0',
    '  ret',
  ].join('\n');
  const target = await createDebugger(await buildVariant({ code, target: 'arm64-apple', exit: '0' }));
  const written = (step: number) => {
    target.execute({ kind: 'seek', step });
    const { slots } = target.getViewModel().stack.find(({ kind }) => kind === 'running')!;
    return slots.reduce((bytes, slot) => bytes + (slot.written ? slot.size : 0), 0);
  };
  expect([2, 5, 6].map(written)).toEqual([32, 0, 16]);
});

test('a slot of the GOT is named for what it holds', async () => {
  const code = [
    '.globl _main',
    '_main: adrp x8, _count@GOTPAGE',
    '  ldr x8, [x8, _count@GOTPAGEOFF]',
    '  ldr w0, [x8]',
    '  ret',
    '.cstring',
    'l_.str: .asciz "before"',
    '.data',
    '_count: .long 0',
  ].join('\n');
  const target = await createDebugger(await buildVariant({ code, target: 'arm64-apple', exit: '0' }));
  target.execute({ kind: 'seek', step: 2 });
  expect(target.getViewModel().sentence).toContain('_count@GOT');
});

test('code written at run time is decoded, and a block built by hand is drawn', async () => {
  const variant = await buildVariant({
    src: 'libffi-and-swift/block.c',
    libraries: 'blocks ffi',
    panel: 'objects',
    exit: '36',
  });
  const target = await debugAt(variant, 'apply');
  const view = { entersLibraries: true };
  let viewModel = target.getViewModel(view);
  expect(viewModel.panel).toMatchObject([{ heading: expect.stringMatching(/global/i) }]);
  for (; !viewModel.unlisted && !viewModel.stop; viewModel = target.getViewModel(view))
    target.execute({ kind: 'step', ...view });
  expect(viewModel.unlisted).toMatch(/^(ldr|adr)\s+x1[67]/);
});
