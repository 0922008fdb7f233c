import type { MemoryOperand } from '../instruction.ts';
import { AX, DX } from '../registers.ts';
import { defineInstruction, type Semantics, type InstructionDefinition } from '../definition.ts';

export const move: Semantics = (_, target, source) => target.write(source.read());
const zeroExtend: Semantics = (x, target, source) => target.write(source.read().zeroExtend(x.size));
const signExtend: Semantics = (x, target, source) => target.write(source.read().signExtend(x.size));
const widenAccumulator: Semantics = (x) => signExtend(x, x.general(AX), x.general(AX, x.size / 2));
const spreadSign: Semantics = (x) =>
  x.general(DX).write(
    x
      .general(AX)
      .read()
      .sar(x.size - 1)
      .from({ kind: 'computed' }),
  );

const exchange: Semantics = (_, first, second) => {
  const [a, b] = [first.read(), second.read()];
  first.write(b);
  second.write(a);
};

const loadAddress: Semantics = (x, target) => {
  const offset = x.offset(x.instruction.operands[1] as MemoryOperand);
  target.write(offset.resize(x.size));
};

const translate: Semantics = (x, table) =>
  x.set('al', x.builder.load(table.address!().add(x.get('al').zeroExtend(x.wordBits)), 8));

const absolute = { name: 'mov', aliases: ['mov'] };

export const MOVES: InstructionDefinition[] = [
  defineInstruction('mov r/m, r', '88+w /r', move),
  defineInstruction('mov r, r/m', '8A+w /r', move),
  defineInstruction('mov r, imm', 'o8 B0+r', move),
  defineInstruction('mov r, imm', 'o16 o32 B8+r', move),
  defineInstruction('mov r/m, imm', 'C6+w /0', move),
  defineInstruction('mov acc, moffs', 'i64 A0+w', move),
  defineInstruction('mov moffs, acc', 'i64 A2+w', move),
  defineInstruction('movabs r, imm64', 'o64 B8+r', move, absolute),
  defineInstruction('movabs acc, moffs', 'only64 A0+w', move, absolute),
  defineInstruction('movabs moffs, acc', 'only64 A2+w', move, absolute),
  defineInstruction('movnti m, r', 'o32 o64 0F C3 /r', move),
  defineInstruction('movzx r, r/m8', '0F B6 /r', zeroExtend, { att: 'movzb' }),
  defineInstruction('movzx r, r/m16', 'o32 o64 0F B7 /r', zeroExtend, { att: 'movzw' }),
  defineInstruction('movsx r, r/m8', '0F BE /r', signExtend, { att: 'movsb' }),
  defineInstruction('movsx r, r/m16', 'o32 o64 0F BF /r', signExtend, { att: 'movsw' }),
  defineInstruction('movsxd r, r/m32', 'o64 63 /r', signExtend, { att: 'movsl', aliases: ['movsx'] }),
  defineInstruction('cbw', 'o16 98', widenAccumulator, { att: 'cbtw' }),
  defineInstruction('cwde', 'o32 98', widenAccumulator, { att: 'cwtl' }),
  defineInstruction('cdqe', 'o64 98', widenAccumulator, { att: 'cltq' }),
  defineInstruction('cwd', 'o16 99', spreadSign, { att: 'cwtd' }),
  defineInstruction('cdq', 'o32 99', spreadSign, { att: 'cltd' }),
  defineInstruction('cqo', 'o64 99', spreadSign, { att: 'cqto' }),
  defineInstruction('lea r, addr', '8D /r', loadAddress),
  defineInstruction('xchg r, acc', '90+r', exchange, { commutes: true }),
  defineInstruction('xchg r/m, r', '86+w /r', exchange, { commutes: true, lockable: true }),
  defineInstruction('xlat {[bx]}', 'o8 D7', translate),
];
