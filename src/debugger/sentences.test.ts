import { expect, test } from 'vitest';
import { compileVariant } from './load-source.ts';
import { Debugger } from './debugger.ts';

/** The sentence after each step. */
async function narrate(text: string, language: 'en' | 'zh-cn' = 'en') {
  const { variant } = await compileVariant(text, { language });
  const target = await Debugger.create(variant!, language);
  const sentences: string[] = [];
  for (let view = target.getViewModel(); !view.stop;) {
    target.execute({ kind: 'step' });
    view = target.getViewModel();
    sentences.push(view.sentence.replaceAll('`', ''));
  }
  return sentences;
}

test.each([
  ['main: mov $3, %eax\n imull $-2, %eax\n ret', 1, 'imull put eax (3) × -2 = -6 in eax.'],
  ['main: pushq $10\n addq $5, (%rsp)\n pop %rax\n ret', 1, 'addq changed the 10 at …dff0 to 10 + 5 = 15.'],
  ['main: mov $-1, %eax\n cmp $1, %eax\n ret', 1, 'the first is smaller if signed, larger if not.'],
  ['main: mov w0, #2\nagain: subs w0, w0, #1\n b.ne again\n ret', 2, 'b.ne jumped to again, because z is 0.'],
  ['main: mov x9, x30\n bl add\n ret x9\nadd: ret', 1, /^bl put 0x400008, the address of the next instruction, in x30/],
  ['main: lea -8(%rsp), %rdi\n mov $1, %ecx\n rep stosb\n ret', 2, /^rep stosb /],
  ['main: push %rbp\n xor %edi, %edi\n call free\n pop %rbp\n ret', 3, 'The library’s free returned to main+0x8.'],
  ['main: push %rbp\n mov $-4, %edi\n call abs\n pop %rbp\n ret', 3, 'abs left 4 in'],
  ['main: mov r1, lr\n blx f\n bx r1\n.thumb\n.thumb_func\nf: bx lr', 1, 'then switched to Thumb state.'],
  ['main: cmp r0, r0\n movne r0, #1\n bx lr', 1, 'movne did nothing, because z is 1.'],
])('%j, step %i', async (text, step, expected) => {
  expect((await narrate(text))[step]).toMatch(expected);
});

const bare = (lines: string) => `b reset\n.org 0x20\nreset: ${lines}\n wfi`;
const PAIR = 'main: ldr r2, =n\n stm r2, {r0, r1}\n ldm r2, {r0, r1}\n bx lr\n.data\nn: .word 0\nm: .word 0';

test.each([
  [
    'main: adrp x1, score\n ret\n.data\nlives: .quad 3\nscore: .quad 0',
    0,
    'adrp put 0x401000, the start of a 4,096-byte page, in x1.',
    'adrp 算出一页（4,096 字节）的起始地址 0x401000，放入 x1。',
  ],
  [
    'main: push %rbp\n mov %rsp, %rbp\n sub $32, %rsp\n leave\n ret',
    3,
    /^leave copied rbp \(…dff0\) into rsp, loaded \S+ from …dff0 into rbp and raised rsp by 8\.$/,
    /^leave 把 rbp（…dff0）复制到 rsp；从 …dff0 读出 \S+，放入 rbp；再把 rsp 上移 8 字节。$/,
  ],
  [bare('cps #0x10\n cps #0x13'), 2, 'cps was ignored in User mode', 'cps 被忽略了，因为 User 模式没有特权。'],
  [bare('cps #0x10\n msr cpsr_c, #0xd3'), 2, 'msr was ignored in User mode', 'msr 被忽略了'],
  [bare('cpsie i, #0x10'), 1, 'cpsie unmasked IRQs and switched to User mode.', 'cpsie 解除对 IRQ 的屏蔽，再切换到'],
  [bare('cpsie aif\n cpsid af'), 2, 'cpsid masked asynchronous aborts and FIQs.', 'cpsid 屏蔽异步中止和 FIQ。'],
  [bare('cpsie i\n msr cpsr_c, #0x93'), 2, 'msr unmasked FIQs and masked IRQs.', '解除对 FIQ 的屏蔽，再屏蔽 IRQ。'],
  [PAIR, 1, /\) at 0x\w+\.$/, /存入 0x\w+。$/],
  [PAIR, 2, /\) from 0x\w+\.$/, /^ldm 从 0x\w+ 加载/],
])('%j, step %i, gives the point of the instruction', async (text, step, english, chinese) => {
  expect((await narrate(text))[step]).toMatch(english);
  expect((await narrate(text, 'zh-cn'))[step]).toMatch(chinese);
});
