import { Value } from '../../../machine/value.ts';
import type { Execution } from '../execution.ts';
import { compare, CONDITIONS, type Condition } from '../flags.ts';
import { AX, BX, CX, DX } from '../registers.ts';
import { hex, defineInstruction, type Semantics, type InstructionDefinition } from '../definition.ts';

/** One definition for each condition: `cc` in the syntax becomes its name, and `+cc` adds its code to the opcode. */
function conditional(
  syntax: string,
  encoding: string,
  semantics: (holds: Condition['holds']) => Semantics,
): InstructionDefinition[] {
  const [stem] = syntax.split('cc');
  return CONDITIONS.map(({ code, names: [name, ...others], holds }) =>
    defineInstruction(
      syntax.replace('cc', name),
      encoding.replace(/(\w\w)\+cc/, (_, base: string) => hex(parseInt(base, 16) + code)),
      semantics(holds),
      { aliases: others.map((other) => stem + other) },
    ),
  );
}

function jumpIf(holds: Condition['holds']): Semantics {
  return (x, target) => x.builder.jump(target.read(), holds(x));
}

function isCounterZero(bits: number): Semantics {
  return jumpIf((x) => x.general(CX, bits).read().eq(0));
}

function loop(holds?: Condition['holds']): Semantics {
  return jumpIf((x) => {
    const counter = x.counter();
    const left = counter.read().sub(1);
    counter.write(left);
    return holds ? left.ne(0).and(holds(x)) : left.ne(0);
  });
}

const compareAndExchange: Semantics = (x, target, source) => {
  const accumulator = x.general(AX);
  const [expected, found, replacement] = [accumulator.read(), target.read(), source.read()];
  compare(x, expected, found);
  const equal = expected.eq(found);
  // Memory is written either way, but a register that does not change keeps its upper half.
  if (target.address) target.write(equal.select(replacement, found));
  else x.provided(equal, () => target.write(replacement));
  x.provided(equal.not(), () => accumulator.write(found));
};

function readPair(x: Execution, low: number, high: number): Value {
  return Value.concat([x.general(low).read(), x.general(high).read()]);
}

const compareAndExchangePair: Semantics = (x, target) => {
  const found = target.read();
  const equal = found.eq(readPair(x, AX, DX));
  target.write(equal.select(readPair(x, BX, CX), found));
  x.set('zf', equal);
  x.provided(equal.not(), () => found.lanes(x.size).forEach((half, index) => x.general([AX, DX][index]).write(half)));
};

export const CONDITIONAL: InstructionDefinition[] = [
  ...conditional('jcc rel8', '70+cc', jumpIf),
  ...conditional('jcc rel32', '0F 80+cc', jumpIf),
  ...conditional('setcc r/m', 'o8 0F 90+cc /r', (holds) => (x, target) => target.write(holds(x).zeroExtend(8))),
  ...conditional('cmovcc r, r/m', '0F 40+cc /r', (holds) => (x, target, source) => {
    target.write(holds(x).select(source.read(), target.read()));
  }),
  defineInstruction('jrcxz rel8', 'only64 E3', isCounterZero(64)),
  defineInstruction('jecxz rel8', 'only64 67 E3', isCounterZero(32)),
  defineInstruction('jecxz rel8', 'i64 E3', isCounterZero(32)),
  defineInstruction('jcxz rel8', 'i64 67 E3', isCounterZero(16)),
  defineInstruction('loop rel8', 'E2', loop()),
  defineInstruction(
    'loope rel8',
    'E1',
    loop((x) => x.get('zf')),
    { aliases: ['loopz'] },
  ),
  defineInstruction(
    'loopne rel8',
    'E0',
    loop((x) => x.get('zf').not()),
    { aliases: ['loopnz'] },
  ),
  defineInstruction('cmpxchg r/m, r', '0F B0+w /r', compareAndExchange, { lockable: true }),
  defineInstruction('cmpxchg8b m64', 'o32 0F C7 /1', compareAndExchangePair, { lockable: true }),
  defineInstruction('cmpxchg16b m128', 'o64 0F C7 /1', compareAndExchangePair, { lockable: true }),
];
