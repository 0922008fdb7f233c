import { describe, expect, test } from 'vitest';
import { findUnhandledException, type TargetName } from '../index.ts';
import { start } from '../testing/start.ts';

/** The few lines that differ between architectures, so that one error can be made on every target. */
const X86_64 = {
  enter: 'push %rbp',
  leave: 'pop %rbp',
  ret: 'ret',
  call: (name: string) => `call ${name}`,
  take: 'sub $16, %rsp',
  give: 'add $16, %rsp',
  misalign: 'sub $8, %rsp',
  realign: 'add $8, %rsp',
  smash: 'movq $77, 8(%rsp)',
  clobber: 'mov $5, %ebx',
  setScratch: (value: number) => `mov $${value}, %r10d`,
  useScratch: 'add %r10d, %eax',
  below: 'movl $1, -256(%rsp)',
};
const I386 = {
  ...X86_64,
  enter: 'sub $12, %esp',
  leave: 'add $12, %esp',
  take: 'sub $16, %esp',
  give: 'add $16, %esp',
  misalign: 'sub $4, %esp',
  realign: 'add $4, %esp',
  smash: 'movl $77, 12(%esp)',
  setScratch: (value: number) => `mov $${value}, %ecx`,
  useScratch: 'add %ecx, %eax',
  below: 'movl $1, -256(%esp)',
};
const ARM64 = {
  enter: 'stp x29, x30, [sp, #-16]!',
  leave: 'ldp x29, x30, [sp], #16',
  ret: 'ret',
  call: (name: string) => `bl ${name}`,
  take: 'sub sp, sp, #16',
  give: 'add sp, sp, #16',
  misalign: 'sub sp, sp, #8',
  realign: 'add sp, sp, #8',
  smash: 'str xzr, [sp, #8]',
  clobber: 'mov x19, #5',
  setScratch: (value: number) => `mov w9, #${value}`,
  useScratch: 'add w0, w0, w9',
  below: 'stur w0, [sp, #-256]',
};
const ARMV7 = {
  ...ARM64,
  enter: 'push {r11, lr}',
  leave: 'pop {r11, lr}',
  ret: 'bx lr',
  misalign: 'sub sp, sp, #4',
  realign: 'add sp, sp, #4',
  smash: 'str sp, [sp, #4]',
  clobber: 'mov r4, #5',
  setScratch: (value: number) => `mov r3, #${value}`,
  useScratch: 'add r0, r0, r3',
  below: 'str r0, [sp, #-256]',
};
const PHRASES: Record<TargetName, typeof X86_64> = {
  'x86-64-linux': X86_64,
  'x86-64-apple': X86_64,
  'x86-64-windows': X86_64,
  'i386-linux': I386,
  'arm64-linux': ARM64,
  'arm64-apple': ARM64,
  'armv7-linux': ARMV7,
  'armv7-bare': ARMV7,
};

async function findingsOf(lines: string[], target?: TargetName, steps = 2_000_000) {
  const session = await start(lines.join('\n'), { target, stackSize: 65536 });
  session.run(steps);
  return session.findings().map(({ kind, line, causeLine }) => ({ kind, line, causeLine }));
}

describe.each(Object.entries(PHRASES) as [TargetName, typeof X86_64][])('%s', (target, say) => {
  const found = (...lines: string[]) => findingsOf(['main:', ...lines], target);

  test('a correct call gives nothing', async () => {
    expect(await found(say.enter, say.call('f'), say.leave, say.ret, 'f:', say.take, say.give, say.ret)).toEqual([]);
  });

  test('space that is never given back', async () => {
    expect(await found(say.take, say.take, say.give, say.ret)).toEqual([
      { kind: 'stack-unbalanced', line: 5, causeLine: 2 },
    ]);
  });

  test('space given back twice', async () => {
    expect(
      await found(say.enter, say.call('f'), say.leave, say.ret, 'f:', say.take, say.give, say.give, say.ret),
    ).toEqual([{ kind: 'stack-unbalanced', line: 10, causeLine: 9 }]);
  });

  test('a store over the return address', async () => {
    const [first] = await found(say.enter, say.smash, say.leave, say.ret);
    expect(first).toEqual({ kind: 'return-address-overwritten', line: 5, causeLine: 3 });
  });

  test('a library call with a misaligned stack', async () => {
    const callee = target.endsWith('apple') ? '_rand' : 'rand';
    const call = target.endsWith('windows') ? 'sub $32, %rsp; call rand; add $32, %rsp' : say.call(callee);
    expect(await found(say.enter, say.misalign, call, say.realign, say.leave, say.ret)).toEqual([
      { kind: 'stack-misaligned', line: 4, causeLine: 3 },
    ]);
  });

  test('a clobbered callee-saved register is blamed on the callee alone', async () => {
    expect(await found(say.enter, say.call('f'), say.leave, say.ret, 'f:', say.clobber, say.ret)).toEqual([
      { kind: 'callee-saved-clobbered', line: 8, causeLine: 7 },
    ]);
  });

  test('a scratch register kept across a call', async () => {
    const caller = [say.enter, say.setScratch(1), say.call('f'), say.useScratch, say.leave, say.ret, 'f:'];
    expect(await found(...caller, say.setScratch(2), say.ret)).toEqual([
      { kind: 'caller-saved-lost', line: 5, causeLine: 4 },
    ]);
    expect(await found(...caller, say.ret)).toEqual([]);
    expect(await found(...caller, say.setScratch(1), say.ret)).toEqual([]);
  });

  test('a store below the stack pointer', async () => {
    expect(await found(say.below, say.ret)).toEqual([{ kind: 'below-stack-pointer', line: 2, causeLine: 2 }]);
  });

  test('recursion with no end', async () => {
    const [first] = await findingsOf(
      ['main:', say.enter, say.take, say.take, say.take, say.call('main')],
      target,
      1_600_000,
    );
    expect(first).toMatchObject({ kind: 'stack-overflow', causeLine: 6 });
  });
});

test.each(['arm64-linux', 'arm64-apple', 'armv7-linux', 'armv7-bare'] as const)(
  '%s: a call that replaces the link register',
  async (target) => {
    const { call, ret } = PHRASES[target];
    expect(await findingsOf(['main:', call('f'), ret, 'f:', ret], target)).toEqual([
      { kind: 'return-address-lost', line: 3, causeLine: 2 },
    ]);
  },
);

describe('what only looks wrong', () => {
  test.each<[string, TargetName, string]>([
    ['a PC thunk', 'i386-linux', 'main: push %ebx; call t; pop %ebx; ret; t: mov (%esp), %ebx; ret'],
    ['a call to the next instruction', 'i386-linux', 'main: call 1f; 1: pop %eax; ret'],
    ['a callee that pops its arguments', 'i386-linux', 'main: push $1; call f; ret; f: ret $4'],
    ['the red zone', 'x86-64-linux', 'main: movl $1, -128(%rsp); ret'],
    ['a tail call', 'arm64-linux', 'main: b f; f: ret'],
    ['a return by br', 'arm64-linux', 'main: mov x9, x30; bl f; br x9; f: br x30'],
    [
      'a call by mov lr, pc',
      'armv7-linux',
      'main: push {r4, lr}; adr r3, f; mov lr, pc; bx r3; pop {r4, pc}; f: bx lr',
    ],
    [
      'zeroing a lost register',
      'x86-64-linux',
      'main: mov $1, %ecx; call f; xor %ecx, %ecx; ret; f: mov $2, %ecx; ret',
    ],
    [
      'pushing one as padding',
      'x86-64-linux',
      'main: mov $1, %ecx; call f; push %rcx; pop %rdx; ret; f: mov $2, %ecx; ret',
    ],
    [
      'a callee that restores a scratch register',
      'x86-64-linux',
      'main: mov $1, %ecx; call f; mov %ecx, %eax; ret; f: push %rcx; inc %ecx; pop %rcx; ret',
    ],
    ['a call by push and jmp', 'x86-64-linux', 'main: lea 1f(%rip), %rax; push %rax; jmp f; 1: ret; f: ret'],
    ['a call by mov lr, pc and b', 'armv7-linux', 'main: push {r4, lr}; mov lr, pc; b f; pop {r4, pc}; f: bx lr'],
    [
      'a jump table based on lr',
      'armv7-linux',
      'main: push {r4, lr}; adr lr, 1f; ldr r3, [lr]; add pc, lr, r3; 1: .long 2f - 1b; 2: pop {r4, pc}',
    ],
    [
      'an outlined function',
      'arm64-linux',
      'main: mov x8, x30; mov w9, #1; bl OUTLINED_FUNCTION_0; mov w0, w9; ret x8; OUTLINED_FUNCTION_0: add w9, w9, #1; ret',
    ],
    ['a stack probe', 'armv7-linux', 'main: sub ip, sp, #4096; str r0, [ip, #4080]; bx lr'],
  ])('%s', async (_, target, text) => {
    const session = await start(text, { target });
    session.run();
    expect([session.stop?.kind, session.findings()]).toEqual(['exit', []]);
  });
});

test('an argument used after a call is lost, even when a library function is the one to read it', async () => {
  const lines = ['main: push %rbp', 'mov $65, %edi', 'call putchar', 'call putchar', 'pop %rbp', 'ret'];
  expect(await findingsOf(lines)).toEqual([{ kind: 'caller-saved-lost', line: 4, causeLine: 3 }]);
});

test('a pointer into a dead frame names the function that owned it', async () => {
  const session = await start(
    'main: mov x9, x30\nbl f\nldr w0, [x0]\nret x9\nf: str xzr, [sp, #-16]!\nmov x0, sp\nadd sp, sp, #16\nret',
  );
  session.run();
  expect(session.findings()).toMatchObject([{ kind: 'below-stack-pointer', owner: 'f', line: 3, causeLine: 5 }]);
});

test('an error made once, a million steps before it shows, is still traced', async () => {
  const lines = ['main: mov $5, %ebx', 'mov $500000, %ecx', '1: dec %ecx', 'jnz 1b', 'ret'];
  expect(await findingsOf(lines, 'x86-64-linux')).toEqual([{ kind: 'callee-saved-clobbered', line: 5, causeLine: 1 }]);
});

test('a call by hand still loses the link register', async () => {
  const lines = ['main: mov lr, pc', 'b f', 'bx lr', 'f: mov pc, lr'];
  expect(await findingsOf(lines)).toEqual([{ kind: 'return-address-lost', line: 3, causeLine: 1 }]);
});

test('a Windows caller that reserves no shadow space loses its return address', async () => {
  const lines = ['main: push %rbx', 'mov $65, %ecx', 'call putchar', 'pop %rbx', 'ret'];
  expect(await findingsOf(lines, 'x86-64-windows')).toEqual([
    { kind: 'return-address-overwritten', line: 5, causeLine: 3 },
  ]);
});

test('a register clobbered before a tail call is blamed on the function that changed it', async () => {
  const session = await start('main: mov x20, #1\n b other\nother: ret');
  session.run();
  expect(session.findings()).toMatchObject([{ kind: 'callee-saved-clobbered', function: 'main', causeLine: 1 }]);
});

describe('System V functions in a Windows program', () => {
  const savesAll = Array.from({ length: 10 }, (_, index) => `movups %xmm${index + 6}, ${32 + 16 * index}(%rsp)`);
  const caller = (saves: string[], after: string) => [
    `main: push %rsi; sub $192, %rsp; ${saves.join(';')}`,
    'mov $1, %esi; call f',
    after,
    'add $192, %rsp; pop %rsi; ret',
  ];
  const kinds = async (lines: string[]) => (await findingsOf(lines, 'x86-64-windows')).map(({ kind }) => kind);
  const LAX = 'f: mov $2, %esi; mov %esi, -8(%rsp); ret';

  test('a caller that saves xmm6 to xmm15 allows for one', async () => {
    expect(await kinds([...caller(savesAll, 'nop'), LAX])).toEqual([]);
  });

  test('any other caller does not', async () => {
    expect(await kinds([...caller(savesAll.slice(1), 'nop'), LAX])).toEqual([
      'below-stack-pointer',
      'callee-saved-clobbered',
    ]);
  });

  test('nor does one that goes on to use the register', async () => {
    expect(await kinds([...caller(savesAll, 'mov %esi, %eax'), LAX])).toEqual(['callee-saved-clobbered']);
  });

  test('System V has rules too', async () => {
    const lines = [...caller(savesAll, 'nop'), 'f: mov $2, %ebx; mov %ebx, -136(%rsp); ret'];
    expect(await kinds(lines)).toEqual(['below-stack-pointer', 'callee-saved-clobbered']);
  });

  test.each([
    [{ rdi: 3n }, []],
    [{ rcx: 3n }, ['callee-saved-clobbered']],
  ])('a lone function is judged by where it was given its argument: %o', async (registers, expected) => {
    const session = await start('f: inc %edi; mov %edi, %eax; ret', { target: 'x86-64-windows', registers });
    session.run();
    expect(session.findings().map(({ kind }) => kind)).toEqual(expected);
  });
});

test('a callee that uses r0 to r3 as temporaries returns no vector', async () => {
  const caller = ['main: push {r4, lr}; mov r3, #9', 'bl f', 'add r0, r0, r3', 'pop {r4, pc}'];
  const callee = 'f: add r1, r0, #1; add r2, r1, #1; add r3, r2, #1; add r0, r3, r2; bx lr';
  expect(await findingsOf([...caller, callee])).toEqual([{ kind: 'caller-saved-lost', line: 3, causeLine: 2 }]);
});

test('faults that no handler returns from end a bare run', async () => {
  const session = await start('main: push {r11, lr}; str sp, [sp, #4]; pop {r11, lr}; bx lr', { target: 'armv7-bare' });
  session.run();
  expect(session.stop?.kind).toBe('fault');
  expect(findUnhandledException(session)?.name).toBe('prefetch-abort');
});
