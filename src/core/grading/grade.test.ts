import { describe, expect, test } from 'vitest';
import { assemble, drawStack, launch, type TargetName } from '../index.ts';
import { gradeCase, parseCases, type Task } from './grade.ts';

async function programOf(target: TargetName, text: string) {
  const { program, diagnostics } = await assemble(text.replaceAll(' | ', '\n'), { target });
  expect(diagnostics).toEqual([]);
  return program!;
}

/** What fell short in the one case, in brief. */
async function grade(target: TargetName, task: Task | string, given: string, text: string) {
  const program = await programOf(target, text);
  const { failures } = await gradeCase(
    program,
    typeof task === 'string' ? { signature: task } : task,
    parseCases(given)[0],
  );
  return failures.map((each) =>
    each.kind === 'finding'
      ? each.finding.kind
      : each.kind === 'wrong'
        ? `${each.actual} for ${each.expected}`
        : each.kind,
  );
}

const ADD = 'int f(int a, int b)';
const SEVEN = 'long f(long, long, long, long, long, long, long g)';
const TRIPLE = 'struct t { long a, b, c; }; struct t f(long n)';

describe('a right answer passes', () => {
  test.each<[TargetName, Task | string, string, string]>([
    ['x86-64-linux', ADD, '-5, 2 -> -3', 'f: lea (%rdi,%rsi), %eax | ret'],
    ['x86-64-linux', SEVEN, '1, 2, 3, 4, 5, 6, 7 -> 7', 'f: mov 8(%rsp), %rax | ret'],
    [
      'x86-64-linux',
      TRIPLE,
      '4 -> {4, 0, -1}',
      'f: mov %rsi, (%rdi) | movq $0, 8(%rdi) | movq $-1, 16(%rdi) | mov %rdi, %rax | ret',
    ],
    [
      'x86-64-linux',
      'double f(double x, float y)',
      '0.1, 0.25 -> 0.35',
      'f: cvtss2sd %xmm1, %xmm1 | addsd %xmm1, %xmm0 | ret',
    ],
    ['x86-64-linux', 'void f(char *s)', '"a; b" -> output = "a; b\\n"', 'f: jmp puts'],
    ['x86-64-linux', 'char *f(char *s)', '"abc" -> "bc", s = "abc"', 'f: lea 1(%rdi), %rax | ret'],
    [
      'x86-64-windows',
      'int f(int, int, int, int, int e)',
      '1, 2, 3, 4, 5 -> 6',
      'f: mov 40(%rsp), %eax | add %ecx, %eax | ret',
    ],
    ['i386-linux', ADD, '1, 2 -> 3', 'f: mov 4(%esp), %eax | add 8(%esp), %eax | ret'],
    ['i386-linux', { signature: ADD, convention: 'stdcall' }, '1, 2 -> 2', 'f: mov 8(%esp), %eax | ret $8'],
    ['i386-linux', 'double f(double x)', '1.5 -> 3', 'f: fldl 4(%esp) | fadd %st(0), %st(0) | ret'],
    [
      'arm64-linux',
      'void f(long *a, long b[])',
      '[1], [2, 3] -> a = [3], b = [2, 1]',
      'f: ldr x2, [x0] | ldr x3, [x1, #8] | str x3, [x0] | str x2, [x1, #8] | ret',
    ],
    [
      'arm64-linux',
      'struct p { char c; int n; }; int f(struct p *p)',
      '[{1, 2}, {3, 4}] -> 4',
      'f: ldr w0, [x0, #12] | ret',
    ],
    ['arm64-linux', 'int f(char **v)', '["a", "b"] -> 98', 'f: ldr x0, [x0, #8] | ldrb w0, [x0] | ret'],
    ['arm64-apple', 'int f(signed char c)', '-1 -> -1', '_f: ret'],
    [
      'armv7-linux',
      'long long f(int a, long long b)',
      '1, 0x200000003 -> 0x200000003',
      'f: mov r0, r2 | mov r1, r3 | bx lr',
    ],
    ['armv7-linux', 'int f(int (*g)(void))', '&g -> 9', 'f: bx r0 | .thumb | .thumb_func | g: movs r0, #9 | bx lr'],
    ['armv7-linux', 'float f(float a, double b, float c)', '1, 2, 3 -> 4', 'f: vadd.f32 s0, s0, s1 | bx lr'],
    ['armv7-bare', ADD, '1, 2 -> 3', 'f: add r0, r0, r1 | bx lr'],
    ['arm64-linux', {}, 'x1 = 3 -> x0 = 4, exit = 4', 'main: add x0, x1, #1 | ret'],
  ])('%s %j %s', async (...given) => expect(await grade(...given)).toEqual([]));
});

describe('a wrong answer says why', () => {
  test.each<[string[], TargetName, Task | string, string, string]>([
    [['1 for 3'], 'arm64-linux', ADD, '1, 2 -> 3', 'f: ret'],
    [['callee-saved-clobbered'], 'arm64-linux', ADD, '1, 2 -> 3', 'f: mov w19, w1 | add w0, w0, w19 | ret'],
    [['callee-saved-clobbered'], 'arm64-linux', ADD, '1, 2 -> 1', 'f: mov w9, w19 | mov w19, w9 | ret'],
    [['stack-unbalanced', 'stopped'], 'x86-64-linux', ADD, '1, 2 -> 2', 'f: push %rsi | ret'],
    [['wrong-pop'], 'i386-linux', { signature: ADD, convention: 'stdcall' }, '1, 2 -> 2', 'f: mov 8(%esp), %eax | ret'],
    [['stack-overflow', 'stopped'], 'x86-64-linux', ADD, '1, 2 -> 3', 'f: call f'],
    [['step-limit'], 'x86-64-linux', ADD, '1, 2 -> 3', 'f: inc %rax | jmp f'],
    [['never-returned'], 'x86-64-linux', 'void f(int n)', '0 -> exit = 0', 'f: push %rax | call exit'],
    [['overrun'], 'arm64-linux', 'void f(int *a)', '[1] -> a = [0]', 'f: str xzr, [x0] | ret'],
    [['0x0 for "a"'], 'arm64-linux', 'char *f(void)', '-> "a"', 'f: mov x0, #0 | ret'],
    [['launch'], 'arm64-linux', ADD, '1, 2 -> 3', 'g: ret'],
    [['missing-label'], 'arm64-linux', {}, '-> [count] = 1', 'main: ret'],
  ])('%j %s %j %s', async (expected, ...given) => expect(await grade(...given)).toEqual(expected));

  test.each<[TargetName, string, string, string]>([
    ['x86-64-linux', ADD, '1, 2 -> 3', 'f: add %edi, %eax | add %esi, %eax | ret'],
    ['x86-64-linux', 'long f(int n)', '1 -> 1', 'f: mov %rdi, %rax | ret'],
    ['x86-64-linux', SEVEN.replace('long g', 'int g'), '1, 2, 3, 4, 5, 6, 7 -> 7', 'f: mov 8(%rsp), %rax | ret'],
    ['arm64-linux', 'int f(unsigned char c)', '1 -> 1', 'f: ret'],
  ])('junk catches %s %s', async (...given) => expect(await grade(...given)).toContain('relies-on-junk'));
});

test('the caller is told where a result in memory is', async () => {
  const text = 'f: mov %rsi, (%rdi) | mov %rsi, 8(%rdi) | mov %rsi, 16(%rdi) | ret';
  expect(await grade('x86-64-linux', TRIPLE, '4 -> {4, 4, 4}', text)).toEqual(['no-result-pointer']);
});

describe('interrupts', () => {
  const bare = (idle: string) =>
    `b reset | .space 20 | b tick | reset: cpsie i | idle: ${idle} | tick: ldr r8, =ticks | ldr r9, [r8] | add r9, r9, #1 | str r9, [r8] | subs pc, lr, #4 | .data | ticks: .word 0`;
  const TWICE = 'irq at idle, irq at idle#2 -> [ticks] = 2';

  test.each(['b idle', 'wfi | b idle'])('arrive at a label, in `%s`', async (idle) => {
    expect(await grade('armv7-bare', {}, TWICE, bare(idle))).toEqual([]);
  });

  test('a label that is never reached fails the case', async () => {
    expect(await grade('armv7-bare', {}, 'irq at tick -> r0 = 0', bare('cpsid i | b .'))).toEqual(['never-reached']);
  });

  test('a case can be run again from how it started', async () => {
    const program = await programOf('armv7-bare', bare('wfi | b idle'));
    const { start } = await gradeCase(program, {}, parseCases(TWICE)[0]);
    const session = (await launch(program, start)).session!;
    expect(session.steps).toBe(0);
    session.run();
    expect(session.machine.get('r9')).toBe(2n);
  });
});

test.each(['1, 2', '1, x -> 3', '1 -> 3', '1, 0x1ffffffff -> 3', '1, 2 -> nothing = 3', '[1], 2 -> 3'])(
  'the mistaken case `%s` throws',
  async (given) => {
    await expect(grade('arm64-linux', ADD, given, 'f: ret')).rejects.toThrow();
  },
);

test('the stack picture names what a case passed', async () => {
  const program = await programOf('i386-linux', 'f: ret');
  const { start, debug } = await gradeCase(
    program,
    { signature: 'void f(int *a, int n)' },
    parseCases('[5, 6], 2 -> a = [5, 6]')[0],
  );
  const { above } = drawStack((await launch(program, start)).session!, debug);
  expect(above.flatMap(({ content }) => (content.kind === 'variable' ? [content.name] : []))).toEqual([
    'a[1]',
    'a[0]',
    'n',
    'a',
  ]);
});
