import { compare } from '../flags.ts';
import { REP } from '../instruction.ts';
import { defineInstruction, type Semantics, type InstructionDefinition } from '../definition.ts';
import { move } from './moves.ts';

const compareElements: Semantics = (x, left, right) => compare(x, left.read(), right.read());

/** Handles one element and moves on. With `rep`, the instruction then jumps to itself, so each step is one round. */
function stringwise(element: Semantics): Semantics {
  return (x, ...operands) => {
    const { repeat } = x.instruction.prefixes;
    const counter = x.counter();
    if (repeat) x.builder.onlyIf(counter.read().ne(0));
    element(x, ...operands);
    for (const operand of x.instruction.operands) {
      if (operand.kind !== 'memory') continue;
      const pointer = x.get(operand.base!);
      x.set(operand.base!, pointer.add(x.get('df').select(-x.size / 8, x.builder.constant(pointer.bits, x.size / 8))));
    }
    if (!repeat) return;
    const left = counter.read().sub(1);
    counter.write(left);
    const goesOn = element === compareElements ? left.ne(0).and(x.get('zf').eq(Number(repeat === REP))) : left.ne(0);
    x.builder.jump(x.builder.address, goesOn);
  };
}

export const STRINGS: InstructionDefinition[] = [
  defineInstruction('movs {[di]}, {[si]}', 'A4+w', stringwise(move)),
  defineInstruction('cmps {[si]}, {[di]}', 'A6+w', stringwise(compareElements)),
  defineInstruction('stos {[di]}, {acc}', 'AA+w', stringwise(move)),
  defineInstruction('lods {acc}, {[si]}', 'AC+w', stringwise(move)),
  defineInstruction('scas {acc}, {[di]}', 'AE+w', stringwise(compareElements)),
];
