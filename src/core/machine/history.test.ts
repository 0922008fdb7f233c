import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { drawStack, type Session } from '../index.ts';
import { start } from '../testing/start.ts';

const PROGRAMS = {
  'recursion on x86-64': `
    main: push %rbx; mov $14, %edi; call fib; mov %eax, %edi; call putchar; pop %rbx; ret
    fib:  mov %edi, %eax; cmp $2, %edi; jl 1f
          push %rbx; push %rdi; dec %edi; call fib; mov %eax, %ebx
          pop %rdi; movb %dil, -3(%rsp); sub $2, %edi; call fib; add %ebx, %eax; pop %rbx
    1:    ret`,
  'IT blocks and interworking': `
    .syntax unified; .thumb; .thumb_func
    main: push {r4, r5, r6, lr}; movs r4, #0; movw r5, #900
    1:    tst r5, #3; ite eq; addeq r4, r4, r5; subne r4, r4, #1; mov r0, r4; blx half; adds r4, r0, r5
          subs r5, #1; bne 1b; mov r0, r4; pop {r4, r5, r6, pc}
    .arm; .align 2; .type half, %function
    half: asrs r0, r0, #1; bxmi lr; str r0, [sp, #-8]!; ldr r0, [sp], #8; bx lr`,
  'a fault in a hot loop': `
    main: adrp x1, v; add x1, x1, :lo12:v; add x1, x1, #3
    1:    adds x0, x0, #1; str x0, [x1], #8; b 1b
    .bss; v: .space 12000`,
  'findings in a hot loop': `
    main: stp x29, x30, [sp, #-16]!; mov w10, #700
    1:    mov x9, x10; bl f; add x0, x0, x9; subs w10, w10, #1; b.ne 1b; ldp x29, x30, [sp], #16; ret
    f:    cmp w10, #9; b.hi 2f; add x9, x9, #1; stur x9, [sp, #-32]; add x19, x19, #1
    2:    ret`,
  'frames that lie across pages': `
    main: push %rbx; mov $400, %edi; call down; pop %rbx; ret
    down: push %rbp; mov %rsp, %rbp; sub $72, %rsp; mov %rdi, -8(%rbp); movw %di, -67(%rbp); dec %edi; jz 1f
          call down; add -8(%rbp), %rax; add -68(%rbp), %eax
    1:    leave; ret`,
  'offsets that carry into the high word': `
    main: mov x1, #0xffffff00; mov w2, #500
    1:    add x3, x1, #200; sub x4, x3, #300; add x4, x4, #100; sub x5, x3, #7; add x0, x0, x5, lsr #32
          eor x0, x0, x4; add x1, x1, #1; tbz w1, #2, 2f; cinc x0, x0, hi
    2:    cmp x0, x5; sub w2, w2, #1; cbnz w2, 1b; ret`,
  'a store before a fault in the same trace': `
    main: lea v+2(%rip), %rsi
    1:    incl n(%rip); add n(%rip), %eax; mov %eax, (%rsi); mov 12(%rsi), %ecx; add $9, %rsi; jmp 1b
    .bss; n: .long 0; v: .space 9000`,
  'code that rewrites itself': `
    .section .patch, "awx"
    main: xor %eax, %eax; mov $600, %ecx
    1:    add $1, %eax; cmp $300, %ecx; jne 2f; movb $3, 1b+2(%rip)
    2:    dec %ecx; jnz 1b; ret`,
};

function everything(session: Session) {
  const { state, output, memory } = session.machine;
  const { sp, registerMasks } = session.tracker;
  return {
    steps: session.steps,
    stop: session.stop,
    state: [...state],
    marks: [...registerMasks],
    stack: [...memory.peek(sp - 256, 512)],
    picture: drawStack(session),
    output: output.text('stdout'),
    findings: session.findings(),
  };
}

describe.each(Object.entries(PROGRAMS))('%s', (_, text) => {
  test('compiled blocks and single steps agree', async () => {
    const [compiled, stepped] = await Promise.all([
      start(text, { compileAfter: 1 }),
      start(text, { compileAfter: Infinity }),
    ]);
    // Replay is not slowed by the search for loops, so it runs compiled from the first step.
    compiled.run();
    const end = everything(compiled);
    for (compiled.seek(0); !stepped.stop;) {
      for (let count = 0; count < 997; count++) stepped.step();
      compiled.run(997);
      expect(everything(compiled)).toEqual(everything(stepped));
    }
    expect(everything(stepped)).toEqual(end);
  });

  test('going back and forward restores the identical state', async () => {
    const session = await start(text, { compileAfter: 5 });
    const seen = [everything(session)];
    while (!session.stop) seen.push((session.run(311), everything(session)));
    const revisit = (index: number) => {
      session.seek(seen[index].steps);
      expect(everything(session)).toEqual(seen[index]);
    };
    await fc.assert(fc.property(fc.nat(seen.length - 1), revisit), { seed: 7, numRuns: 25 });
  });
});

test('a rewritten instruction runs as rewritten', async () => {
  const session = await start(PROGRAMS['code that rewrites itself']);
  session.run();
  expect(session.machine.get('eax')).toBe(301n + 3n * 299n);
});

test('deep recursion is restored across many checkpoints', async () => {
  const session = await start(`
    main: mov w0, #0x30000
    down: stp x29, x30, [sp, #-16]!; subs w0, w0, #1; b.eq 1f; bl down
    1:    ldp x29, x30, [sp], #16; ret`);
  session.run();
  for (const calls of [150_000, 20, 196_000, 70_000]) {
    session.seek(1 + 4 * calls);
    expect([session.depth, session.tracker.frames.top?.step]).toEqual([calls + 1, 4 * calls]);
  }
  session.run();
  expect([session.stop?.kind, session.findings()]).toEqual(['exit', []]);
});

describe('endless loops', () => {
  test('are proved by a repeated state, at the same step however the machine is driven', async () => {
    const text = 'main: mov w0, #300; 1: subs w0, w0, #1; b.ne 1b; 2: eor w1, w1, #1; b 2b';
    const [ran, stepped] = [await start(text), await start(text)];
    ran.run();
    while (stepped.step());
    expect(ran.stop).toEqual({ kind: 'endless-loop', period: 4 });
    expect(stepped.steps).toBe(ran.steps);
    ran.seek(5);
    expect(ran.stop).toBeUndefined();
    ran.run();
    expect(ran.steps).toBe(stepped.steps);
  });

  test('are not claimed while memory still changes', async () => {
    const session = await start('main: incl n(%rip); xor %eax, %eax; jmp main; .data; n: .long 0');
    session.run(100_000);
    expect(session.stop).toBeUndefined();
  });
});

test('an interrupt wakes an idle loop, and replay repeats it', async () => {
  const session = await start(
    'b reset; b .; b .; b .; b .; b .; b irq\nreset: cpsie i\nidle: b idle\nirq: add r4, r4, #1; subs pc, lr, #4',
    { target: 'armv7-bare' },
  );
  session.run();
  expect(session.stop).toEqual({ kind: 'waiting' });
  session.interrupt('irq');
  session.run();
  const end = everything(session);
  expect([session.machine.get('r4'), session.depth]).toEqual([1n, 1]);
  session.seek(1);
  session.run();
  expect(everything(session)).toEqual(end);
});
