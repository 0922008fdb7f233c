// Saturating arithmetic, and arithmetic on the bytes or halves of a register at once.
import { mapLanes } from '../../../machine/arithmetic.ts';
import { clamp, extend } from '../../../machine/saturation.ts';
import { Value } from '../../../machine/value.ts';
import type { Core } from '../core.ts';
import { formatBinary, defineInstruction, type InstructionDefinition } from '../definition.ts';
import { shiftByConstant } from '../shifter.ts';

/** Clamps, and sets Q if that changed anything. */
function saturate(core: Core, value: Value, bits: number, signed: boolean): Value {
  const clamped = clamp(value, bits, signed);
  core.noteSaturation(clamped.ne(value));
  return clamped;
}

const WHOLE_WORDS = ['qadd', 'qsub', 'qdadd', 'qdsub'].map((name, code) => {
  const [doubles, subtracts] = [code >> 1, code & 1];
  return defineInstruction({
    syntax: `${name} {<Rd>, }<Rm>, <Rn>`,
    arm: `cond:4 00010 ${doubles} ${subtracts} 0 Rn:4 Rd:4 0000 0101 Rm:4`,
    thumb: `11111010 1000 Rn:4 1111 Rd:4 10 ${subtracts} ${doubles} Rm:4`,
    semantics(core, { Rd, Rn, Rm }) {
      const [first, second] = [Rm, Rn].map((number) => core.get(number).signExtend(64));
      const change = doubles ? saturate(core, second.shl(1), 32, true) : second;
      core.set(Rd, saturate(core, subtracts ? first.sub(change) : first.add(change), 32, true).resize(32));
    },
  });
});

const TO_A_WIDTH = [0, 1].flatMap((U) => {
  const [name, width] = U ? ['usat', '<imm>'] : ['ssat', '<immPlusOne>'];
  return [
    defineInstruction({
      syntax: `${name} <Rd>, #${width}, <Rm>{, <shift>}`,
      arm: `cond:4 01101 ${U} 1 imm:5 Rd:4 amount:5 type@1 01 Rm:4`,
      thumb: `11110 0 11 ${U} 0 type@1 0 Rm:4 0 amount:3 Rd:4 amount:2 0 imm:5`,
      semantics(core, fields) {
        core.set(fields.Rd, saturate(core, shiftByConstant(core, fields).value, fields.imm + 1 - U, !U));
      },
    }),
    defineInstruction({
      syntax: `${name}16 <Rd>, #${width}, <Rm>`,
      arm: `cond:4 01101 ${U} 10 imm:4 Rd:4 1111 0011 Rm:4`,
      thumb: `11110 0 11 ${U} 0 1 0 Rm:4 0 000 Rd:4 00 00 imm:4`,
      semantics(core, { Rd, Rm, imm }) {
        const halves = core.get(Rm).lanes(16);
        core.set(Rd, Value.concat(halves.map((half) => saturate(core, half, imm + 1 - U, !U))));
      },
    }),
  ];
});

/** What each lane does, lowest first, and the opcodes in ARM and Thumb. Mixed signs swap the second operand's halves. */
const LANEWISE = {
  add16: ['++', 0, 1],
  asx: ['-+', 1, 2],
  sax: ['+-', 2, 6],
  sub16: ['--', 3, 5],
  add8: ['++++', 4, 0],
  sub8: ['----', 7, 4],
} as const;

/** By the low three bits of the Thumb opcode: `q` saturates and `h` halves; otherwise the GE flags are set. */
const PREFIXES = { s: 0, q: 1, sh: 2, u: 4, uq: 5, uh: 6 };

const PARALLEL = Object.entries(PREFIXES).flatMap(([prefix, code]) =>
  Object.entries(LANEWISE).map(([name, [signs, arm, thumb]]) =>
    defineInstruction({
      syntax: `${prefix}${name} {<Rd>, }<Rn>, <Rm>`,
      arm: `cond:4 01100 ${formatBinary(code + 1, 3)} Rn:4 Rd:4 1111 ${formatBinary(arm, 3)} 1 Rm:4`,
      thumb: `11111010 1 ${formatBinary(thumb, 3)} Rn:4 1111 Rd:4 0 ${formatBinary(code, 3)} Rm:4`,
      semantics(core, { Rd, Rn, Rm }) {
        const [bits, signed] = [32 / signs.length, code < 4];
        const lanes = (number: number): Value[] =>
          core
            .get(number)
            .lanes(bits)
            .map((lane) => extend(lane, 32, signed));
        const [left, right] = [lanes(Rn), lanes(Rm)];
        if (signs[0] !== signs[1]) right.reverse();
        const exact = left.map((a, lane) => (signs[lane] === '+' ? a.add(right[lane]) : a.sub(right[lane])));
        const results = exact.map((value) => (code & 1 ? clamp(value, bits, signed) : value.sar(code & 2 ? 1 : 0)));
        core.set(Rd, Value.concat(results.map((value) => value.extract(0, bits))));
        if (code & 3) return;
        const flags = exact.map((value, lane) => (signed || signs[lane] === '-' ? value.sign.not() : value.bit(bits)));
        core.write('ge', Value.concat(flags.map((flag) => flag.signExtend(bits / 8))));
      },
    }),
  ),
);

export const SATURATING: InstructionDefinition[] = [
  ...WHOLE_WORDS,
  ...TO_A_WIDTH,
  ...PARALLEL,
  defineInstruction({
    syntax: 'sel {<Rd>, }<Rn>, <Rm>',
    arm: 'cond:4 01101000 Rn:4 Rd:4 1111 1011 Rm:4',
    thumb: '11111010 1010 Rn:4 1111 Rd:4 1000 Rm:4',
    semantics(core, { Rd, Rn, Rm }) {
      const mask = mapLanes(1, [core.read('ge')], (flag) => flag.signExtend(8));
      core.set(Rd, core.get(Rn).and(mask).or(core.get(Rm).and(mask.not())));
    },
  }),
];
