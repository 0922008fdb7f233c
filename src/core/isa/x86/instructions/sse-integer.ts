import { mapLanes } from '../../../machine/arithmetic.ts';
import { clamp, extend } from '../../../machine/saturation.ts';
import { Value } from '../../../machine/value.ts';
import { defineInstruction, type Semantics, type InstructionDefinition } from '../definition.ts';
import {
  defineHorizontal,
  LANE_BITS,
  defineLanewise,
  definePacked,
  defineVariants,
  type LaneOperation,
} from './vector.ts';

/** An instruction for each lane width in the list, whose opcodes follow `66 0F`. */
function defineFamily(
  stem: string,
  list: string,
  operate: LaneOperation,
  semantics = defineLanewise,
): InstructionDefinition[] {
  return defineVariants(list).map(([ending, opcode]) =>
    definePacked(stem + ending, `66 0F ${opcode}`, semantics(LANE_BITS[ending], operate)),
  );
}

/** The same bits result, whichever type the mnemonic names. */
function logic(
  stem: string,
  floatOpcode: string,
  integerOpcode: string,
  operate: (a: Value, b: Value) => Value,
): InstructionDefinition[] {
  const semantics: Semantics = (_, target, source) => target.write(operate(target.read(), source.read()));
  return [
    definePacked(`p${stem}`, `66 0F ${integerOpcode}`, semantics),
    definePacked(`${stem}ps`, `0F ${floatOpcode}`, semantics),
    definePacked(`${stem}pd`, `66 0F ${floatOpcode}`, semantics),
  ];
}

function saturate(value: Value, bits: number, signed: boolean): Value {
  return clamp(value, bits, signed).extract(0, bits);
}

function saturating(operation: 'add' | 'sub', signed: boolean): LaneOperation {
  return (a, b) => saturate(extend(a, 32, signed)[operation](extend(b, 32, signed)), a.bits, signed);
}

function getSourceLanes(bits: number, operate: LaneOperation): Semantics {
  return (x, target, source) => target.write(mapLanes(bits, [source.read()], (lane) => operate(lane, lane, x)));
}

function multiplyLowHalves(signed: boolean): Semantics {
  return defineLanewise(64, (a, b) => extend(a.extract(0, 32), 64, signed).mul(extend(b.extract(0, 32), 64, signed)));
}

/** Multiplies the two halves of one lane by those of another, and adds the products. */
function dotProduct(a: Value, b: Value, leftSigned: boolean): Value {
  const right = b.lanes(b.bits / 2);
  const [low, high] = a
    .lanes(a.bits / 2)
    .map((half, index) => extend(half, 32, leftSigned).mul(right[index].signExtend(32)));
  return low.add(high);
}

const sumOfDistances: LaneOperation = (a, b) =>
  mapLanes(8, [a, b], (left, right) => left.ltU(right).select(right.sub(left), left.sub(right)))
    .lanes(8)
    .map((distance) => distance.zeroExtend(32))
    .reduce((sum, distance) => sum.add(distance))
    .zeroExtend(64);

function narrow(from: number, signed: boolean): Semantics {
  return (_, target, source) => {
    const lanes = [...target.read().lanes(from), ...source.read().lanes(from)];
    target.write(Value.concat(lanes.map((lane) => saturate(lane, from / 2, signed))));
  };
}

function defineWidenings(stem: string, opcodeDigit: number, signed: boolean): InstructionDefinition[] {
  return ['bw', 'bd', 'bq', 'wd', 'wq', 'dq'].map((ending, index) => {
    const [from, to] = [...ending].map((letter) => LANE_BITS[letter]);
    const bits = (128 * from) / to;
    return defineInstruction(
      `${stem}${ending} xmm, xmm/m${bits}`,
      `66 0F 38 ${opcodeDigit}${index} /r`,
      (x, target, source) =>
        target.write(mapLanes(from, [x.part(source, bits).read()], (lane) => extend(lane, to, signed))),
    );
  });
}

/** Unlike the general shifts, these do not wrap their count. */
function defineShifts(
  stem: string,
  list: string,
  digit: number,
  direction: 'shl' | 'shr' | 'sar',
): InstructionDefinition[] {
  return defineVariants(list).flatMap(([ending, opcode]) => {
    const bits = LANE_BITS[ending];
    const semantics: Semantics = (x, target, amount) => {
      const count = x.part(amount, Math.min(amount.bits, 64)).read();
      const shift = (lane: Value): Value =>
        count.ltU(bits).select(lane[direction](count), direction === 'sar' ? lane.sar(bits - 1) : 0);
      target.write(mapLanes(bits, [target.read()], shift));
    };
    return [
      definePacked(stem + ending, `66 0F ${opcode}`, semantics),
      defineInstruction(`${stem}${ending} xmm2, imm8`, `66 0F 7${opcode[1]} /${digit}`, semantics),
    ];
  });
}

const testBits: Semantics = (x, first, second) => {
  const [left, right] = [first.read(), second.read()];
  x.builder.compares(left, right, 'bits');
  x.setFlags({ zf: left.and(right).eq(0), cf: left.not().and(right).eq(0), of: 0, sf: 0, af: 0, pf: 0 });
};

export const SSE_INTEGER: InstructionDefinition[] = [
  ...logic('and', '54', 'DB', (a, b) => a.and(b)),
  ...logic('andn', '55', 'DF', (a, b) => a.not().and(b)),
  ...logic('or', '56', 'EB', (a, b) => a.or(b)),
  ...logic('xor', '57', 'EF', (a, b) => a.xor(b)),
  definePacked('ptest', '66 0F 38 17', testBits),

  ...defineFamily('padd', 'b FC, w FD, d FE, q D4', (a, b) => a.add(b)),
  ...defineFamily('psub', 'b F8, w F9, d FA, q FB', (a, b) => a.sub(b)),
  ...defineFamily('padds', 'b EC, w ED', saturating('add', true)),
  ...defineFamily('psubs', 'b E8, w E9', saturating('sub', true)),
  ...defineFamily('paddus', 'b DC, w DD', saturating('add', false)),
  ...defineFamily('psubus', 'b D8, w D9', saturating('sub', false)),
  ...defineFamily('phadd', 'w 38 01, d 38 02', (a, b) => a.add(b), defineHorizontal),
  ...defineFamily('phsub', 'w 38 05, d 38 06', (a, b) => a.sub(b), defineHorizontal),
  ...defineFamily('phadds', 'w 38 03', saturating('add', true), defineHorizontal),
  ...defineFamily('phsubs', 'w 38 07', saturating('sub', true), defineHorizontal),
  ...defineFamily('pavg', 'b E0, w E3', (a, b) => a.or(b).sub(a.xor(b).shr(1))),
  ...defineFamily('pabs', 'b 38 1C, w 38 1D, d 38 1E', (a) => a.sign.select(a.neg(), a), getSourceLanes),
  ...defineFamily('psign', 'b 38 08, w 38 09, d 38 0A', (a, b) => b.sign.select(a.neg(), b.eq(0).select(0, a))),
  ...defineFamily('pmins', 'b 38 38, w EA, d 38 39', (a, b) => a.ltS(b).select(a, b)),
  ...defineFamily('pmaxs', 'b 38 3C, w EE, d 38 3D', (a, b) => a.gtS(b).select(a, b)),
  ...defineFamily('pminu', 'b DA, w 38 3A, d 38 3B', (a, b) => a.ltU(b).select(a, b)),
  ...defineFamily('pmaxu', 'b DE, w 38 3E, d 38 3F', (a, b) => a.gtU(b).select(a, b)),
  ...defineFamily('pcmpeq', 'b 74, w 75, d 76, q 38 29', (a, b) => a.eq(b).signExtend(a.bits)),
  ...defineFamily('pcmpgt', 'b 64, w 65, d 66, q 38 37', (a, b) => a.gtS(b).signExtend(a.bits)),
  definePacked('psadbw', '66 0F F6', defineLanewise(64, sumOfDistances)),

  ...defineFamily('pmull', 'w D5, d 38 40', (a, b) => a.mul(b)),
  ...defineFamily('pmulh', 'w E5', (a, b) => a.mulHighS(b)),
  ...defineFamily('pmulhu', 'w E4', (a, b) => a.mulHighU(b)),
  ...defineFamily('pmulhrs', 'w 38 0B', (a, b) => a.signExtend(32).mul(b.signExtend(32)).add(0x4000).extract(15, 16)),
  definePacked('pmuludq', '66 0F F4', multiplyLowHalves(false)),
  definePacked('pmuldq', '66 0F 38 28', multiplyLowHalves(true)),
  definePacked(
    'pmaddwd',
    '66 0F F5',
    defineLanewise(32, (a, b) => dotProduct(a, b, true)),
  ),
  definePacked(
    'pmaddubsw',
    '66 0F 38 04',
    defineLanewise(16, (a, b) => saturate(dotProduct(a, b, false), 16, true)),
  ),

  ...defineShifts('psll', 'w F1, d F2, q F3', 6, 'shl'),
  ...defineShifts('psrl', 'w D1, d D2, q D3', 2, 'shr'),
  ...defineShifts('psra', 'w E1, d E2', 4, 'sar'),
  defineInstruction('pslldq xmm2, imm8', '66 0F 73 /7', (_, target, bytes) =>
    target.write(target.read().shl(8 * bytes.constant!)),
  ),
  defineInstruction('psrldq xmm2, imm8', '66 0F 73 /3', (_, target, bytes) =>
    target.write(target.read().shr(8 * bytes.constant!)),
  ),

  definePacked('packsswb', '66 0F 63', narrow(16, true)),
  definePacked('packssdw', '66 0F 6B', narrow(32, true)),
  definePacked('packuswb', '66 0F 67', narrow(16, false)),
  definePacked('packusdw', '66 0F 38 2B', narrow(32, false)),
  ...defineWidenings('pmovsx', 2, true),
  ...defineWidenings('pmovzx', 3, false),
];
