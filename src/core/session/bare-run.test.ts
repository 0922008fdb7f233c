import { describe, expect, it } from 'vitest';
import { stops as english } from '../../strings/en/stops.ts';
import { stops as chinese } from '../../strings/zh-cn/stops.ts';
import { assemble, describeStop, findUnhandledException, launch } from '../index.ts';

/** One line, so that a program's first statement is on line 2. */
const SPINNING_VECTORS = 'b reset; b .; b .; b .; b .; b .; b .; b .; reset:\n';

async function runBare(text, options = {}) {
  const { program, diagnostics } = await assemble(text, { target: 'armv7-bare' });
  expect(diagnostics).toEqual([]);
  const { session } = await launch(program, options);
  session.run(5000);
  return session;
}

describe('a run that ends after an exception', () => {
  it.each([
    ['udf #0', 'undefined', 2],
    ['nop\n.word 0xffffffff', 'undefined', 3],
    ['svc #0', 'svc', 2],
    ['smc #0', 'smc', 2],
    ['bkpt #0', 'prefetch-abort', 2],
    ['mov r0, #0x80000000\nbx r0', 'prefetch-abort', 3],
    ['mov r0, #0x80000000\nstr r0, [r0]', 'data-abort', 3],
    ['mov r0, #0x80000000\nbl strlen', 'data-abort', 3],
  ])('names the exception and its line: %s', async (text, name, line) => {
    expect(describeStop(await runBare(SPINNING_VECTORS + text)).exception).toMatchObject({ name, line });
  });

  it('names the interrupted line', async () => {
    const session = await runBare(`${SPINNING_VECTORS}cpsie i\nb .`, { interrupts: [{ step: 2, line: 'irq' }] });
    expect(english.explain(describeStop(session))).toContain('line 3 was interrupted by an IRQ');
  });

  it('names the first exception when there is no vector table', async () => {
    const session = await runBare('main: nop\nnop\nnop\nnop\npush {r4}\nmov r0, #0x80000000\nldr r0, [r0]');
    expect(describeStop(session).exception).toMatchObject({ name: 'data-abort', line: 7 });
  });

  it('names an abort inside the handler of a call', async () => {
    const text = 'b reset; b .; b on_svc; b .; b .\nreset: svc #0\non_svc: mov r0, #0x80000000\nldr r0, [r0]';
    expect(describeStop(await runBare(text)).exception).toMatchObject({ name: 'data-abort', line: 4 });
  });

  it('says so at the step limit', async () => {
    const session = await runBare('b reset; b count\nreset: udf #0\ncount: add r0, r0, #1\nb count');
    expect(english.stepLimit(session.steps, findUnhandledException(session))).toMatch(/line 2 raised an undefined/);
  });

  it('says nothing once the handler has returned', async () => {
    const session = await runBare('b reset; b skip\nreset: udf #0\nb .\nskip: movs pc, lr');
    expect(describeStop(session).exception).toBeUndefined();
  });

  it('gives the cause in both languages', async () => {
    const report = describeStop(await runBare(`${SPINNING_VECTORS}vmov s0, r0`));
    expect(english.explain(report)).toContain(
      'line 2 raised an undefined-instruction exception (floating point is disabled by `CPACR`)',
    );
    expect(chinese.explain(report)).toContain('第 2 行引发了未定义指令异常（浮点单元被 `CPACR` 禁用）');
  });
});

describe('floating point at the first step', () => {
  const BODY = 'vmov.f32 s0, #7.0\nvcvt.s32.f32 s0, s0\nvmov r0, s0\nbx lr\n';

  it.each([
    ['a function chosen as the entry', `seven: ${BODY}`, { entry: 'seven' }],
    ['compiler output', `main: ${BODY}.ident "GCC: (Debian 12.2.0-14) 12.2.0"`, {}],
  ])('is enabled for %s', async (_, text, options) => {
    expect((await runBare(text, options)).stop).toEqual({ kind: 'exit', code: 7 });
  });

  it.each([
    ['a hand-written main', `main: ${BODY}`, { entry: 'main' }],
    ['a program with a vector table', SPINNING_VECTORS + BODY, { entry: 'reset' }],
    ['a program that sets VBAR', `start: mcr p15, 0, r0, c12, c0, 0\n${BODY}`, { entry: 'start' }],
  ])('is disabled for %s', async (_, text, options) => {
    expect(describeStop(await runBare(text, options)).exception.trap.disabledBy).toBe('CPACR');
  });
});
