// Branches, calls and IT blocks.
import { getAlignedPc, THUMB, getVisiblePc, withItState } from '../context.ts';
import type { Core } from '../core.ts';
import { LR } from '../registers.ts';
import { defineInstruction, type InstructionDefinition } from '../definition.ts';

function target(core: Core, offset: number): number {
  return (getVisiblePc(core.builder.address, core.thumb) + offset) >>> 0;
}

function link(core: Core): void {
  core.set(LR, core.builder.next + Number(core.thumb));
}

const FAR = '11110 -offset@24 offset@12:10';

export const BRANCH: InstructionDefinition[] = [
  defineInstruction({
    syntax: 'b <label>',
    arm: 'cond:4 1010 -offset@2:24',
    thumb: [
      '1101 cond:4 -offset@1:8',
      '11100 -offset@1:11',
      '11110 -offset@20 cond:4 offset@12:6 10 offset@18 0 offset@19 offset@1:11',
      `${FAR} 10 J 1 J offset@1:11`,
    ],
    semantics: (core, { offset }) => core.builder.jump(target(core, offset)),
  }),
  defineInstruction({
    syntax: 'bl <label>',
    arm: 'cond:4 1011 -offset@2:24',
    thumb: `${FAR} 11 J 1 J offset@1:11`,
    semantics(core, { offset }) {
      link(core);
      core.builder.call(target(core, offset));
    },
  }),
  defineInstruction({
    syntax: 'blx <otherLabel>',
    arm: '1111 101 offset@1 -offset@2:24',
    thumb: `${FAR} 11 J 0 J offset@2:10 0`,
    semantics(core, { offset }) {
      link(core);
      core.builder.setContext(core.context ^ THUMB);
      core.builder.call((getAlignedPc(core.builder.address, core.thumb) + offset) >>> 0);
    },
  }),
  defineInstruction({
    syntax: 'bx <Rm>',
    arm: 'cond:4 00010010 111111111111 0001 Rm*:4',
    thumb: '01000111 0 Rm*:4 000',
    semantics: (core, { Rm }) => core.goTo(core.interwork(core.get(Rm)), Rm === LR),
  }),
  defineInstruction({
    syntax: 'blx <Rm>',
    arm: 'cond:4 00010010 111111111111 0011 Rm:4',
    thumb: '01000111 1 Rm:4 000',
    semantics(core, { Rm }) {
      const pointer = core.get(Rm);
      link(core);
      core.builder.call(core.interwork(pointer));
    },
  }),
  ...(['eq', 'ne'] as const).map((test, bit) =>
    defineInstruction({
      syntax: `${bit ? 'cbnz' : 'cbz'} <Rn>, <label>`,
      thumb: `1011 ${bit} 0 offset@6 1 offset@1:5 Rn:3 ; cond=14`,
      semantics: (core, { Rn, offset }) => core.builder.jump(target(core, offset), core.get(Rn)[test](0)),
    }),
  ),
  defineInstruction({
    syntax: ['tbb [<Rn>, <Rm>] ; H=0', 'tbh [<Rn>, <Rm>, lsl #1] ; H=1'],
    thumb: '111010001101 Rn*:4 11110000 000 H Rm:4',
    semantics(core, { Rn, Rm, H }) {
      const entry = core.builder.load(core.get(Rn).add(core.get(Rm).shl(H)), 8 << H);
      core.builder.jump(entry.zeroExtend(32).shl(1).add(target(core, 0)));
    },
  }),
  defineInstruction({
    syntax: 'it<pattern> <first>',
    thumb: '10111111 first:4 mask:4 ; mask!=0 first!=15 cond=14',
    semantics: (core, { first, mask }) => core.builder.setContext(withItState(core.context, (first << 4) | mask)),
  }),
];
