import type { Trap } from '../../../machine/trap.ts';
import { defineInstruction, type Semantics, type InstructionDefinition } from '../definition.ts';

export const nothing: Semantics = () => {};

const jump: Semantics = (x, target) => x.builder.jump(target.read());

const call: Semantics = (x, target) => {
  const address = target.read();
  x.push(x.builder.constant(x.wordBits, x.builder.next));
  x.builder.call(address);
};

function raise(trap: Trap): Semantics {
  return (x) => x.builder.raise(trap);
}

const interrupt: Semantics = (x, { constant }) =>
  x.builder.raise(constant === 3 ? { kind: 'breakpoint' } : { kind: 'system-call', gate: 'int', immediate: constant! });

const privileged = raise({ kind: 'privileged-instruction' });

export const CONTROL: InstructionDefinition[] = [
  defineInstruction('call rel32', 'f64 E8', call),
  defineInstruction('call r/m', 'f64 FF /2', call),
  defineInstruction('ret', 'f64 C3', (x) => x.builder.return(x.pop()), { aliases: ['retn'] }),
  defineInstruction('ret imm16', 'f64 C2', (x, { constant }) => x.builder.return(x.pop(constant), constant), {
    aliases: ['retn'],
  }),
  defineInstruction('jmp rel8', 'f64 EB', jump),
  defineInstruction('jmp rel32', 'f64 E9', jump),
  defineInstruction('jmp r/m', 'f64 FF /4', jump),

  defineInstruction('syscall', 'only64 0F 05', raise({ kind: 'system-call', gate: 'syscall', immediate: 0 })),
  defineInstruction('int imm8', 'CD', interrupt),
  defineInstruction('int3', 'CC', raise({ kind: 'breakpoint' })),
  defineInstruction('ud2', '0F 0B', raise({ kind: 'undefined-instruction' }), { aliases: ['ud2a'] }),
  defineInstruction('ud1 r, r/m', '0F B9 /r', raise({ kind: 'undefined-instruction' })),
  defineInstruction('hlt', 'F4', privileged),
  defineInstruction('cli', 'FA', privileged),
  defineInstruction('sti', 'FB', privileged),

  defineInstruction('cmc', 'F5', (x) => x.set('cf', x.get('cf').not())),
  defineInstruction('clc', 'F8', (x) => x.set('cf', 0)),
  defineInstruction('stc', 'F9', (x) => x.set('cf', 1)),
  defineInstruction('cld', 'FC', (x) => x.set('df', 0)),
  defineInstruction('std', 'FD', (x) => x.set('df', 1)),

  defineInstruction('nop', '90', nothing),
  defineInstruction('xchg ax, ax', '66 90', nothing, { name: 'nop' }),
  defineInstruction('nop r/m', '0F 1F /0', nothing),
  defineInstruction('pause', 'F3 90', nothing),
  defineInstruction('endbr64', 'F3 0F 1E FA', nothing),
  defineInstruction('endbr32', 'F3 0F 1E FB', nothing),
  defineInstruction('lfence', '0F AE E8', nothing),
  defineInstruction('mfence', '0F AE F0', nothing),
  defineInstruction('sfence', '0F AE F8', nothing),
  ...['nta', 't0', 't1', 't2'].map((hint, digit) =>
    defineInstruction(`prefetch${hint} addr`, `0F 18 /${digit}`, nothing, { name: 'prefetch' }),
  ),
  defineInstruction('prefetchw addr', '0F 0D /1', nothing, { name: 'prefetch' }),
];
