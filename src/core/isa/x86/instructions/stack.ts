import type { Value } from '../../../machine/value.ts';
import type { Execution } from '../execution.ts';
import { BP, FIXED_FLAGS, FLAG_BITS, FLAGS, SP } from '../registers.ts';
import { defineInstruction, type Semantics, type InstructionDefinition } from '../definition.ts';

const push: Semantics = (x, source) => x.push(source.read());
const pop: Semantics = (x, target) => target.write(x.pop());

const enter: Semantics = (x, locals, nesting) => {
  const [sp, bp] = [x.general(SP), x.general(BP)];
  const outer = bp.read();
  const level = nesting.constant! % 32;
  const frame = sp.read().sub(x.size / 8);
  const slot = (from: Value, index: number): Value => from.sub((index * x.size) / 8);
  x.builder.store(frame, outer);
  // A nested function copies the frame pointers of those that enclose it, then adds its own.
  for (let index = 1; index <= level; index++) {
    x.builder.store(slot(frame, index), index < level ? x.builder.load(slot(outer, index), x.size) : frame);
  }
  bp.write(frame);
  sp.write(slot(frame, level).sub(locals.constant!));
};

const leave: Semantics = (x) => {
  const frame = x.general(BP).read();
  x.builder.annotation = { kind: 'unwinds', frame };
  x.general(BP).write(x.pop(0, frame));
};

const ALL_EIGHT = [0, 1, 2, 3, 4, 5, 6, 7];

const pushAll: Semantics = (x) => {
  const top = x.get('esp');
  for (const number of ALL_EIGHT) x.builder.store(top.sub(((number + 1) * x.size) / 8), x.general(number).read());
  x.set('esp', top.sub(x.size));
};

const popAll: Semantics = (x) => {
  const top = x.get('esp');
  for (const number of ALL_EIGHT) {
    if (number !== SP) x.general(number).write(x.builder.load(top.add(((7 - number) * x.size) / 8), x.size));
  }
  x.set('esp', top.add(x.size));
};

function packFlags(x: Execution, bits: number): Value {
  return FLAGS.filter((flag) => FLAG_BITS[flag] < bits).reduce(
    (packed, flag) => packed.insert(FLAG_BITS[flag], x.get(flag)),
    x.builder.constant(bits, FIXED_FLAGS),
  );
}

function unpackFlags(x: Execution, packed: Value): void {
  for (const flag of FLAGS) if (FLAG_BITS[flag] < packed.bits) x.set(flag, packed.bit(FLAG_BITS[flag]));
}

export const STACK: InstructionDefinition[] = [
  defineInstruction('push r', 'd64 50+r', push),
  defineInstruction('push r/m', 'd64 FF /6', push),
  defineInstruction('push simm8', 'd64 6A', push),
  defineInstruction('push imm', 'd64 68', push),
  defineInstruction('pop r', 'd64 58+r', pop),
  defineInstruction('pop r/m', 'd64 8F /0', pop),
  defineInstruction('enter imm16, imm8', 'f64 C8', enter),
  defineInstruction('leave', 'f64 C9', leave),
  defineInstruction('pusha', 'i64 d64 60', pushAll),
  defineInstruction('popa', 'i64 d64 61', popAll),
  defineInstruction('pushf', 'd64 9C', (x) => x.push(packFlags(x, x.size))),
  defineInstruction('popf', 'd64 9D', (x) => unpackFlags(x, x.pop())),
  defineInstruction('lahf', '9F', (x) => x.set('ah', packFlags(x, 8))),
  defineInstruction('sahf', '9E', (x) => unpackFlags(x, x.get('ah'))),
];
