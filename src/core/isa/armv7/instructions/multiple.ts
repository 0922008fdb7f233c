// Loads and stores of a list of registers, and of the state that an exception saves.
import type { Value } from '../../../machine/value.ts';
import type { Fields } from '../../fixed-width/pattern.ts';
import { MODES, findModeByCode } from '../banks.ts';
import type { Core } from '../core.ts';
import { FP, LR, PC, SP } from '../registers.ts';
import { defineInstruction, type Semantics, type InstructionDefinition } from '../definition.ts';
import { returnFromException, getSpsrName } from '../status.ts';

export function listRegisters(list: number): number[] {
  return [...Array(16).keys()].filter((number) => (list >> number) & 1);
}

/** Where `count` words go, and where the base ends up. `U` goes upward; `P` steps before each access. */
export function getBlockAddresses(
  core: Core,
  base: Value,
  count: number,
  { P, U }: Fields,
): { slot: (index: number) => Value; moved: Value } {
  const lowest = U ? (P ? 4 : 0) : (P ? 0 : 4) - 4 * count;
  core.requireAlignment(base, 4);
  return { slot: (index) => base.add(lowest + 4 * index), moved: U ? base.add(4 * count) : base.sub(4 * count) };
}

/** With `^`, a load that includes pc returns from an exception, and anything else moves User's registers. */
function transfer(loads: boolean): Semantics {
  return (core, fields) => {
    const { Rn, W, list, caret } = fields;
    if (caret && (!getSpsrName(core) || core.mode === MODES.hyp)) return core.refuse();
    const numbers = listRegisters(list);
    const mode = caret && !(loads && numbers.includes(PC)) ? MODES.usr : core.mode;
    const { slot, moved } = getBlockAddresses(core, core.get(Rn), numbers.length, fields);
    numbers.forEach((number, index) => {
      if (!loads) return core.builder.store(slot(index), core.get(number, mode));
      const value = core.builder.load(slot(index), 32);
      if (number !== PC) core.set(number, value, mode);
      else if (caret) returnFromException(core, value);
      else core.goTo(core.interwork(value), Rn === SP || Rn === FP);
    });
    if (W && !(loads && numbers.includes(Rn))) core.set(Rn, moved);
  };
}

/** `ia` is the default, and is left unsaid. */
function getDirectionSyntaxes(name: string, operands: string): string[] {
  const endings = { '': 'P=0 U=1', ib: 'P=1 U=1', da: 'P=0 U=0', db: 'P=1 U=0' };
  return Object.entries(endings).map(([ending, rules]) => `${name}${ending} ${operands} ; ${rules}`);
}

const OPERANDS = '<Rn><writeback>, <list><caret>';

export const MULTIPLE: InstructionDefinition[] = [
  defineInstruction({
    syntax: ['push <stacked> ; Rn=13 W=1 P=1 U=0 caret=0', ...getDirectionSyntaxes('stm', OPERANDS)],
    arm: 'cond:4 100 P U caret W 0 Rn:4 list:16',
    thumb: [
      '1011010 list@14 list:8 ; Rn=13 W=1 P=1',
      '11000 Rn:3 list:8 ; W=1 U=1',
      '1110100 01 0 W 0 Rn:4 0 list@14 0 list:13 ; U=1',
      '1110100 10 0 W 0 Rn:4 0 list@14 0 list:13 ; P=1',
    ],
    semantics: transfer(false),
  }),
  defineInstruction({
    syntax: ['pop <stacked> ; Rn=13 W=1 P=0 U=1 caret=0', ...getDirectionSyntaxes('ldm', OPERANDS)],
    arm: 'cond:4 100 P U caret W 1 Rn:4 list:16',
    thumb: [
      '1011110 list@15 list:8 ; Rn=13 W=1 U=1',
      '11001 Rn:3 list:8 ; W=baseNotListed U=1',
      '1110100 01 0 W 1 Rn:4 list@14:2 0 list:13 ; U=1',
      '1110100 10 0 W 1 Rn:4 list@14:2 0 list:13 ; P=1',
    ],
    semantics: transfer(true),
  }),
  defineInstruction({
    syntax: [
      ...getDirectionSyntaxes('srs', 'sp<writeback>, #<imm>'),
      ...getDirectionSyntaxes('srs', '#<imm><writeback>'),
    ],
    arm: '1111 100 P U 1 W 0 1101 0000 0101 000 imm:5',
    thumb: ['1110100 11 0 W 0 1101 11000000000 imm:5 ; U=1', '1110100 00 0 W 0 1101 11000000000 imm:5 ; P=1'],
    semantics(core, fields) {
      const saved = getSpsrName(core);
      const owner = findModeByCode(fields.imm);
      const outOfReach = [core.mode, owner].includes(MODES.hyp) || (owner === MODES.mon && !core.secure);
      if (!saved || !owner || outOfReach) return core.refuse();
      const { slot, moved } = getBlockAddresses(core, core.get(SP, owner), 2, fields);
      core.builder.store(slot(0), core.get(LR));
      core.builder.store(slot(1), core.read(saved));
      if (fields.W) core.set(SP, moved, owner);
    },
  }),
  defineInstruction({
    syntax: getDirectionSyntaxes('rfe', '<Rn><writeback>'),
    arm: '1111 100 P U 0 W 1 Rn:4 0000 1010 0000 0000',
    thumb: ['1110100 11 0 W 1 Rn:4 1100000000000000 ; U=1', '1110100 00 0 W 1 Rn:4 1100000000000000 ; P=1'],
    semantics(core, fields) {
      if (!core.privileged || core.mode === MODES.hyp) return core.refuse();
      const { slot, moved } = getBlockAddresses(core, core.get(fields.Rn), 2, fields);
      if (fields.W) core.set(fields.Rn, moved);
      returnFromException(core, core.builder.load(slot(0), 32), core.builder.load(slot(1), 32));
    },
  }),
];
