// Extending, packing, reversing and counting, and bit fields.
import { mapLanes, reverse } from '../../../machine/arithmetic.ts';
import { extend } from '../../../machine/saturation.ts';
import type { Value } from '../../../machine/value.ts';
import type { Fields } from '../../fixed-width/pattern.ts';
import type { Core } from '../core.ts';
import { defineInstruction, type InstructionDefinition } from '../definition.ts';
import { shiftByConstant } from '../shifter.ts';

/** Extends `bits` bits to fill each lane, with or without adding to Rn. */
function extensions(
  size: string,
  bits: number,
  lane: number,
  arm: string,
  thumb: string,
  narrow?: number,
): InstructionDefinition[] {
  return [0, 1].flatMap((U) => {
    const extended = (core: Core, { Rm, turn }: Fields): Value => {
      const source = turn ? core.get(Rm).ror(turn) : core.get(Rm);
      return mapLanes(lane, [source], (part) => extend(part.extract(0, bits), lane, !U));
    };
    const encodings = (Rn: string): { arm: string; thumb: string } => ({
      arm: `cond:4 01101 ${U} ${arm} ${Rn} Rd:4 turn@3:2 00 0111 Rm:4`,
      thumb: `11111010 0 ${thumb} ${U} ${Rn} 1111 Rd:4 10 turn@3:2 Rm:4`,
    });
    const plain = encodings('1111');
    return [
      defineInstruction({
        syntax: `${'su'[U]}xt${size} <Rd>, <Rm>{, ror #<turn>}`,
        arm: plain.arm,
        thumb: narrow === undefined ? plain.thumb : [`10110010 ${U} ${narrow} Rm:3 Rd:3`, plain.thumb],
        semantics: (core, fields) => core.set(fields.Rd, extended(core, fields)),
      }),
      defineInstruction({
        syntax: `${'su'[U]}xta${size} {<Rd>, }<Rn>, <Rm>{, ror #<turn>}`,
        ...encodings('Rn:4'),
        semantics(core, fields) {
          const operands = [core.get(fields.Rn), extended(core, fields)];
          core.set(
            fields.Rd,
            mapLanes(lane, operands, (a, b) => a.add(b)),
          );
        },
      }),
    ];
  });
}

/** `bits` is the two parts of the ARM opcode, the two of the 32-bit Thumb one, and any 16-bit one. Thumb stores Rm twice. */
function unary(name: string, bits: string, compute: (value: Value) => Value): InstructionDefinition {
  const [a, b, c, d, ...narrow] = bits.split(' ');
  return defineInstruction({
    syntax: `${name} <Rd>, <Rm> ; Rn=Rm`,
    arm: `cond:4 ${a} 1111 Rd:4 1111 ${b} Rm:4 ; Rn=Rm`,
    thumb: [
      ...narrow.map((opcode) => `10111010 ${opcode} Rm:3 Rd:3 ; Rn=Rm`),
      `11111010 ${c} Rn:4 1111 Rd:4 ${d} Rm:4 ; Rn=Rm`,
    ],
    semantics: (core, { Rd, Rm }) => core.set(Rd, compute(core.get(Rm))),
  });
}

function insertion(syntax: string, Rn: string, source: (core: Core, fields: Fields) => Value): InstructionDefinition {
  return defineInstruction({
    syntax,
    arm: `cond:4 0111110 msb:5 Rd:4 lsb:5 001 ${Rn}`,
    thumb: `11110 0 11 011 0 ${Rn} 0 lsb:3 Rd:4 lsb:2 0 msb:5`,
    semantics(core, fields) {
      const { Rd, lsb, msb } = fields;
      core.set(Rd, core.get(Rd).insert(lsb, source(core, fields).extract(0, msb - lsb + 1)));
    },
  });
}

export const BITS: InstructionDefinition[] = [
  ...extensions('b', 8, 32, '10', '10', 1),
  ...extensions('h', 16, 32, '11', '00', 0),
  ...extensions('b16', 8, 16, '00', '01'),
  unary('clz', '00010110 0001 1011 1000', (value) => value.clz()),
  unary('rbit', '01101111 0011 1001 1010', (value) => reverse(value, 1)),
  unary('rev', '01101011 0011 1001 1000 00', (value) => reverse(value, 8)),
  unary('rev16', '01101011 1011 1001 1001 01', (value) => reverse(value, 8, 16)),
  unary('revsh', '01101111 1011 1001 1011 11', (value) => reverse(value.extract(0, 16), 8).signExtend(32)),
  insertion('bfc <Rd>, #<lsb>, #<widthToMsb>', '1111', (core) => core.word(0)),
  insertion('bfi <Rd>, <Rn>, #<lsb>, #<widthToMsb>', 'Rn:4', (core, { Rn }) => core.get(Rn)),
  ...[0, 1].map((U) =>
    defineInstruction({
      syntax: `${'su'[U]}bfx <Rd>, <Rn>, #<lsb>, #<width>`,
      arm: `cond:4 01111 ${U} 1 last:5 Rd:4 lsb:5 101 Rn:4`,
      thumb: `11110 0 11 ${U} 10 0 Rn:4 0 lsb:3 Rd:4 lsb:2 0 last:5`,
      semantics: (core, { Rd, Rn, lsb, last }) => core.set(Rd, extend(core.get(Rn).extract(lsb, last + 1), 32, !U)),
    }),
  ),
  defineInstruction({
    syntax: ['pkhbt {<Rd>, }<Rn>, <Rm>{, lsl #<amount>} ; type=0', 'pkhtb {<Rd>, }<Rn>, <Rm>, asr #<amount> ; type=2'],
    arm: 'cond:4 01101000 Rn:4 Rd:4 amount:5 type@1 01 Rm:4',
    thumb: '11101010110 0 Rn:4 0 amount:3 Rd:4 amount:2 type@1 0 Rm:4',
    semantics(core, fields) {
      const taken = fields.type ? 0 : 16;
      const part = shiftByConstant(core, fields).value.extract(taken, 16);
      core.set(fields.Rd, core.get(fields.Rn).insert(taken, part));
    },
  }),
];
