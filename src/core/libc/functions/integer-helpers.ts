/** C's `div`, and what libgcc, compiler-rt and the ARM EABI supply where a processor lacks an integer instruction. */
import { getBitLength } from '../../machine/float/format.ts';
import { raise } from '../../machine/trap.ts';
import type { Call } from '../call.ts';
import { defineProcedure, findType, type Body, type Definitions } from '../definition.ts';

function checkDivisor(divisor: bigint): bigint {
  return divisor || raise({ kind: 'divide-error' });
}

const quotient: Body = (_, a, b) => a / checkDivisor(b);
const remainder: Body = (_, a, b) => a % checkDivisor(b);

/** libgcc names each width by its machine mode. */
function defineHelpers(mode: string, bits: number, signed: string, unsigned: string): Definitions {
  const count = (by: bigint): bigint => by & BigInt(bits - 1);
  const withRemainder: Body = ({ processor }, a, b, rest) => {
    if (rest) processor.store(rest, bits / 8, a % checkDivisor(b));
    return a / checkDivisor(b);
  };
  const ones = (value: bigint): number => value.toString(2).replaceAll('0', '').length;
  return {
    [`${signed} __div${mode}3(${signed}, ${signed})`]: quotient,
    [`${signed} __mod${mode}3(${signed}, ${signed})`]: remainder,
    [`${signed} __divmod${mode}4(${signed}, ${signed}, ptr)`]: withRemainder,
    [`${unsigned} __udiv${mode}3(${unsigned}, ${unsigned})`]: quotient,
    [`${unsigned} __umod${mode}3(${unsigned}, ${unsigned})`]: remainder,
    [`${unsigned} __udivmod${mode}4(${unsigned}, ${unsigned}, ptr)`]: withRemainder,
    [`${signed} __mul${mode}3(${signed}, ${signed})`]: (_, a, b) => a * b,
    [`${signed} __mulo${mode}4(${signed}, ${signed}, ptr)`]: ({ processor }, a, b, overflowed) => {
      processor.store(overflowed, 4, BigInt(BigInt.asIntN(bits, a * b) !== a * b));
      return a * b;
    },
    [`${signed} __ashl${mode}3(${signed}, int)`]: (_, a, by) => a << count(by),
    [`${signed} __ashr${mode}3(${signed}, int)`]: (_, a, by) => a >> count(by),
    [`${unsigned} __lshr${mode}3(${unsigned}, int)`]: (_, a, by) => a >> count(by),
    [`${unsigned} __bswap${mode}2(${unsigned})`]: (_, a) =>
      BigInt(
        `0x${a
          .toString(16)
          .padStart(bits / 4, '0')
          .match(/../g)
          ?.reverse()
          .join('')}`,
      ),
    [`int __popcount${mode}2(${unsigned})`]: (_, a) => ones(a),
    [`int __parity${mode}2(${unsigned})`]: (_, a) => ones(a) & 1,
    [`int __clz${mode}2(${unsigned})`]: (_, a) => bits - (a ? getBitLength(a) : 0),
    [`int __ctz${mode}2(${unsigned})`]: (_, a) => (a ? getBitLength(a & -a) - 1 : bits),
    [`int __ffs${mode}2(${unsigned})`]: (_, a) => a && getBitLength(a & -a),
    [`int __clrsb${mode}2(${signed})`]: (_, a) => bits - getBitLength(((a < 0n ? ~a : a) << 1n) | 1n),
  };
}

function divisionPair(type: string): (call: Call, a: bigint, b: bigint) => bigint {
  return (call, a, b) => call.pair(findType(type), a / checkDivisor(b), a % b);
}

/** The quotient and then the remainder fill as many result registers as they need. */
function inRegisters(type: string): Body {
  return defineProcedure((call, a, b) => {
    call.returnInRegisters(divisionPair(type)(call, a, b), call.getBitWidth(findType(type)) / 4);
  });
}

export const INTEGER_HELPERS: Definitions = {
  ...defineHelpers('si', 32, 'int', 'uint'),
  ...defineHelpers('di', 64, 'i64', 'u64'),
  ...defineHelpers('ti', 128, 'i128', 'u128'),
  'int*2 div(int, int)': divisionPair('int'),
  'long*2 ldiv(long, long)': divisionPair('long'),
  'i64*2 lldiv(i64, i64)': divisionPair('i64'),
  'int __aeabi_idiv(int, int)': quotient,
  'uint __aeabi_uidiv(uint, uint)': quotient,
  'void __aeabi_idivmod(int, int)': inRegisters('int'),
  'void __aeabi_uidivmod(uint, uint)': inRegisters('int'),
  'void __aeabi_ldivmod(i64, i64)': inRegisters('i64'),
  'void __aeabi_uldivmod(u64, u64)': inRegisters('i64'),
  'i64 __aeabi_lmul(i64, i64)': (_, a, b) => a * b,
  'i64 __aeabi_llsl(i64, int)': (_, a, by) => a << (by & 63n),
  'i64 __aeabi_lasr(i64, int)': (_, a, by) => a >> (by & 63n),
  'u64 __aeabi_llsr(u64, int)': (_, a, by) => a >> (by & 63n),
};
