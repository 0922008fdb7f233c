// Binary-coded decimal, which 64-bit mode dropped.
import type { Value } from '../../../machine/value.ts';
import type { Execution } from '../execution.ts';
import { setLogicFlags } from '../flags.ts';
import { defineInstruction, type Semantics, type InstructionDefinition } from '../definition.ts';

function lowDigitCarried(x: Execution): Value {
  return x.get('al').and(15).gtU(9).or(x.get('af'));
}

function adjustPacked(operation: 'add' | 'sub'): Semantics {
  return (x) => {
    const al = x.get('al');
    const low = lowDigitCarried(x);
    const high = al.gtU(0x99).or(x.get('cf'));
    x.set('al', setLogicFlags(x, al[operation](low.zeroExtend(8).mul(6).add(high.zeroExtend(8).mul(0x60)))));
    x.setFlags({ af: low, cf: operation === 'sub' ? high.or(low.and(al.ltU(6))) : high });
  };
}

function adjustUnpacked(operation: 'add' | 'sub'): Semantics {
  return (x) => {
    const carried = lowDigitCarried(x);
    x.set('ax', x.get('ax')[operation](carried.zeroExtend(16).mul(0x106)).and(0xff0f));
    x.setFlags({ af: carried, cf: carried });
  };
}

const splitDigits: Semantics = (x, base) => {
  const al = x.get('al');
  const radix = base.read();
  x.builder.raise({ kind: 'divide-error' }, radix.eq(0));
  x.set('ah', al.divU(radix));
  x.set('al', setLogicFlags(x, al.remU(radix)));
};

const joinDigits: Semantics = (x, base) =>
  x.set('ax', setLogicFlags(x, x.get('ah').mul(base.read()).add(x.get('al'))).zeroExtend(16));

export const DECIMAL: InstructionDefinition[] = [
  defineInstruction('daa', 'i64 27', adjustPacked('add')),
  defineInstruction('das', 'i64 2F', adjustPacked('sub')),
  defineInstruction('aaa', 'i64 37', adjustUnpacked('add')),
  defineInstruction('aas', 'i64 3F', adjustUnpacked('sub')),
  defineInstruction('aam imm8', 'i64 D4', splitDigits),
  defineInstruction('aad imm8', 'i64 D5', joinDigits),
];
