import { mapLanes } from '../../../machine/arithmetic.ts';
import { Value } from '../../../machine/value.ts';
import { defineInstruction, type Semantics, type InstructionDefinition } from '../definition.ts';
import { LANE_BITS, definePacked, defineVariants } from './vector.ts';

/** Says which lane of which operand goes to lane `index` of the result. */
type Choice = (index: number, control: number) => [from: 'target' | 'source', lane: number];

function shuffle(bits: number, choose: Choice): Semantics {
  return (_, target, source, ...immediate) => {
    const control = immediate.at(0)?.constant ?? 0;
    const choices = Array.from({ length: 128 / bits }, (_, index) => choose(index, control));
    const keepsSome = choices.some(([from]) => from === 'target');
    const lanes = { source: source.read().lanes(bits), target: keepsSome ? target.read().lanes(bits) : [] };
    target.write(Value.concat(choices.map(([from, lane]) => lanes[from][lane])));
  };
}

/** The two bits of a control byte that belong to a lane. */
const selector = (control: number, index: number): number => (control >> (2 * (index % 4))) & 3;

function interleave(bits: number, half: 0 | 1): Semantics {
  return shuffle(bits, (index) => [index % 2 ? 'source' : 'target', (index >> 1) + (half * 64) / bits]);
}

function defineInterleavings(stem: string, list: string, half: 0 | 1): InstructionDefinition[] {
  return defineVariants(list).map(([ending, opcode]) =>
    definePacked(stem + ending, `66 0F ${opcode}`, interleave(LANE_BITS[ending[0]], half)),
  );
}

function shuffleWords(half: 0 | 1): Semantics {
  return shuffle(16, (index, control) => ['source', index >> 2 === half ? 4 * half + selector(control, index) : index]);
}

function blend(bits: number): Semantics {
  return shuffle(bits, (index, control) => [(control >> index) & 1 ? 'source' : 'target', index]);
}

function blendBySigns(bits: number): Semantics {
  return (_, target, source, mask) =>
    target.write(
      mapLanes(bits, [target.read(), source.read(), mask.read()], (a, b, chooser) => chooser.sign.select(b, a)),
    );
}

const shuffleBytes: Semantics = (_, target, source) => {
  const [low, high] = target.read().lanes(64);
  const lookUp = (index: Value): Value =>
    index.sign.select(0, index.bit(3).select(high, low).shr(index.shl(3)).extract(0, 8));
  target.write(mapLanes(8, [source.read()], lookUp));
};

const alignRight: Semantics = (_, target, source, bytes) =>
  target.write(
    Value.concat([source.read(), target.read()])
      .shr(8 * bytes.constant!)
      .extract(0, 128)
      .from({ kind: 'computed' }),
  );

/** The control byte picks a lane to take, a lane to put it in, and lanes to clear. */
const insertSingle: Semantics = (x, target, source, immediate) => {
  const control = immediate.constant!;
  const taken = x.part(source, 32, { offset: 32 * selector(control, 3) }).read();
  const lanes = target.read().lanes(32).with(selector(control, 2), taken);
  target.write(Value.concat(lanes.map((lane, index) => ((control >> index) & 1 ? x.builder.constant(32, 0) : lane))));
};

export const SSE_SHUFFLES: InstructionDefinition[] = [
  ...defineInterleavings('punpckl', 'bw 60, wd 61, dq 62, qdq 6C', 0),
  ...defineInterleavings('punpckh', 'bw 68, wd 69, dq 6A, qdq 6D', 1),
  definePacked('unpcklps', '0F 14', interleave(32, 0)),
  definePacked('unpckhps', '0F 15', interleave(32, 1)),
  definePacked('unpcklpd', '66 0F 14', interleave(64, 0)),
  definePacked('unpckhpd', '66 0F 15', interleave(64, 1)),
  definePacked(
    'shufps',
    '0F C6',
    shuffle(32, (index, control) => [index < 2 ? 'target' : 'source', selector(control, index)]),
    'imm8',
  ),
  definePacked(
    'shufpd',
    '66 0F C6',
    shuffle(64, (index, control) => [index ? 'source' : 'target', (control >> index) & 1]),
    'imm8',
  ),
  definePacked(
    'pshufd',
    '66 0F 70',
    shuffle(32, (index, control) => ['source', selector(control, index)]),
    'imm8',
  ),
  definePacked('pshuflw', 'F2 0F 70', shuffleWords(0), 'imm8'),
  definePacked('pshufhw', 'F3 0F 70', shuffleWords(1), 'imm8'),
  definePacked('pshufb', '66 0F 38 00', shuffleBytes),
  definePacked('palignr', '66 0F 3A 0F', alignRight, 'imm8'),
  definePacked(
    'movsldup',
    'F3 0F 12',
    shuffle(32, (index) => ['source', index & 2]),
  ),
  definePacked(
    'movshdup',
    'F3 0F 16',
    shuffle(32, (index) => ['source', index | 1]),
  ),
  defineInstruction(
    'movddup xmm, xmm/m64',
    'F2 0F 12 /r',
    shuffle(64, () => ['source', 0]),
  ),
  defineInstruction('insertps xmm, xmm/m32, imm8', '66 0F 3A 21 /r', insertSingle),
  definePacked('blendps', '66 0F 3A 0C', blend(32), 'imm8'),
  definePacked('blendpd', '66 0F 3A 0D', blend(64), 'imm8'),
  definePacked('pblendw', '66 0F 3A 0E', blend(16), 'imm8'),
  definePacked('blendvps', '66 0F 38 14', blendBySigns(32), '{xmm0}'),
  definePacked('blendvpd', '66 0F 38 15', blendBySigns(64), '{xmm0}'),
  definePacked('pblendvb', '66 0F 38 10', blendBySigns(8), '{xmm0}'),
];
