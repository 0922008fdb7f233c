import { Value } from '../../../machine/value.ts';
import { defineInstruction, type Semantics, type InstructionDefinition, type RowOptions } from '../definition.ts';
import { move } from './moves.ts';

const unaligned = { unaligned: true };

/** The load comes first, because assemblers use it between registers. */
function loadAndStore(
  mnemonic: string,
  operand: string,
  load: string,
  store: string,
  semantics: Semantics,
  options?: RowOptions,
): InstructionDefinition[] {
  return [
    defineInstruction(`${mnemonic} xmm, ${operand}`, `${load} /r`, semantics, options),
    defineInstruction(`${mnemonic} ${operand}, xmm`, `${store} /r`, semantics, options),
  ];
}

/** Between registers the rest of the destination is kept; a load clears it. */
function moveScalar(bits: number): Semantics {
  return (x, target, source) => move(x, x.part(target, bits, { clearsRest: !source.name }), x.part(source, bits));
}

function moveLow(bits: number): Semantics {
  return (x, target, source) => move(x, x.part(target, bits, { clearsRest: true }), x.part(source, bits));
}

/** The offsets apply to registers. */
function moveHalf(to: number, from = to): Semantics {
  return (x, target, source) => move(x, x.part(target, 64, { offset: to }), x.part(source, 64, { offset: from }));
}

function gatherSigns(bits: number): Semantics {
  return (_, target, source) => {
    const signs = Value.concat(
      source
        .read()
        .lanes(bits)
        .map((lane) => lane.sign),
    );
    target.write(signs.zeroExtend(32).from({ kind: 'computed' }));
  };
}

function insertLane(bits: number): Semantics {
  return (x, target, source, lane) =>
    move(x, x.part(target, bits, { offset: (lane.constant! * bits) % 128 }), x.part(source, bits));
}

function extractLane(bits: number): Semantics {
  return (x, target, source, lane) =>
    target.write(
      x
        .part(source, bits, { offset: (lane.constant! * bits) % 128 })
        .read()
        .zeroExtend(target.bits),
    );
}

export const SSE_MOVES: InstructionDefinition[] = [
  ...loadAndStore('movaps', 'xmm/m128', '0F 28', '0F 29', move),
  ...loadAndStore('movapd', 'xmm/m128', '66 0F 28', '66 0F 29', move),
  ...loadAndStore('movdqa', 'xmm/m128', '66 0F 6F', '66 0F 7F', move),
  ...loadAndStore('movups', 'xmm/m128', '0F 10', '0F 11', move, unaligned),
  ...loadAndStore('movupd', 'xmm/m128', '66 0F 10', '66 0F 11', move, unaligned),
  ...loadAndStore('movdqu', 'xmm/m128', 'F3 0F 6F', 'F3 0F 7F', move, unaligned),
  ...loadAndStore('movss', 'xmm/m32', 'F3 0F 10', 'F3 0F 11', moveScalar(32)),
  ...loadAndStore('movsd', 'xmm/m64', 'F2 0F 10', 'F2 0F 11', moveScalar(64)),
  ...loadAndStore('movd', 'r/m32', 'o32 66 0F 6E', 'o32 66 0F 7E', moveLow(32)),
  ...loadAndStore('movq', 'xmm/m64', 'F3 0F 7E', '66 0F D6', moveLow(64)),
  ...loadAndStore('movq', 'r/m64', 'o64 66 0F 6E', 'o64 66 0F 7E', moveLow(64)),
  ...loadAndStore('movlps', 'm64', '0F 12', '0F 13', moveHalf(0)),
  ...loadAndStore('movlpd', 'm64', '66 0F 12', '66 0F 13', moveHalf(0)),
  ...loadAndStore('movhps', 'm64', '0F 16', '0F 17', moveHalf(64)),
  ...loadAndStore('movhpd', 'm64', '66 0F 16', '66 0F 17', moveHalf(64)),
  defineInstruction('movhlps xmm, xmm2', '0F 12 /r', moveHalf(0, 64)),
  defineInstruction('movlhps xmm, xmm2', '0F 16 /r', moveHalf(64, 0)),
  defineInstruction('lddqu xmm, m128', 'F2 0F F0 /r', move, unaligned),
  defineInstruction('movntdqa xmm, m128', '66 0F 38 2A /r', move),
  defineInstruction('movntdq m128, xmm', '66 0F E7 /r', move),
  defineInstruction('movntps m128, xmm', '0F 2B /r', move),
  defineInstruction('movntpd m128, xmm', '66 0F 2B /r', move),
  defineInstruction('movmskps r32, xmm2', '0F 50 /r', gatherSigns(32)),
  defineInstruction('movmskpd r32, xmm2', '66 0F 50 /r', gatherSigns(64)),
  defineInstruction('pmovmskb r32, xmm2', '66 0F D7 /r', gatherSigns(8)),
  defineInstruction('pinsrb xmm, r32/m8, imm8', '66 0F 3A 20 /r', insertLane(8)),
  defineInstruction('pinsrw xmm, r32/m16, imm8', '66 0F C4 /r', insertLane(16)),
  defineInstruction('pinsrd xmm, r/m32, imm8', 'o32 66 0F 3A 22 /r', insertLane(32)),
  defineInstruction('pinsrq xmm, r/m64, imm8', 'o64 66 0F 3A 22 /r', insertLane(64)),
  defineInstruction('pextrb r32/m8, xmm, imm8', '66 0F 3A 14 /r', extractLane(8)),
  defineInstruction('pextrw r32, xmm2, imm8', '66 0F C5 /r', extractLane(16)),
  defineInstruction('pextrw r32/m16, xmm, imm8', '66 0F 3A 15 /r', extractLane(16)),
  defineInstruction('pextrd r/m32, xmm, imm8', 'o32 66 0F 3A 16 /r', extractLane(32)),
  defineInstruction('pextrq r/m64, xmm, imm8', 'o64 66 0F 3A 16 /r', extractLane(64)),
  defineInstruction('extractps r/m32, xmm, imm8', '66 0F 3A 17 /r', extractLane(32)),
];
