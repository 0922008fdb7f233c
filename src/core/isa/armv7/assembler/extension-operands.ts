// Parsers for the operands of floating-point and vector instructions.
import { reject } from '../../../syntax/problem.ts';
import { formatHex } from '../../../bytes.ts';
import { encodeFloatImmediate } from '../../fixed-width/float-immediate.ts';
import { expandByteMask } from '../instructions/neon-constants.ts';
import { FLOAT_SYSTEM_REGISTERS } from '../instructions/vfp-transfer.ts';
import { pooled } from './core-operands.ts';
import { parseKeyword, numeric, registerList, sets, take, checkRange } from './operand.ts';
import type { Bind, Parser, Parsers, Source } from './operand.ts';

/** A Q register is given the number of its first D register. */
function register(source: Source, bank: string): number | undefined {
  return take(source, (word) => {
    const number = Number(word.slice(1)) * (bank === 'q' ? 2 : 1);
    return new RegExp(`^${bank}(0|[1-9]\\d?)$`).test(word) && number < 32 ? number : undefined;
  });
}

const REGISTER_PARSERS = ['S', 'D', 'Q'].flatMap((bank) =>
  ['d', 'n', 'm'].map((role): [string, Parser] => [
    bank + role,
    (source) => {
      const number = register(source, bank.toLowerCase());
      return number === undefined ? undefined : sets({ [`V${role}`]: number });
    },
  ]),
);

/** A list of evenly spaced registers, each followed by `ending`. */
function run(source: Source, bank: 's' | 'd', ending = ''): { first: number; count: number; step: number } | undefined {
  const numbers = registerList(source, () => {
    const quad = bank === 'd' ? register(source, 'q') : undefined;
    if (quad !== undefined) return [quad, quad + 1];
    const number = register(source, bank);
    return number !== undefined && ending.split('').every((mark) => source.cursor.accept(mark)) ? [number] : undefined;
  });
  if (!numbers) return undefined;
  const [first, second = first + 1] = numbers;
  const step = second - first;
  const isEven = step > 0 && numbers.every((number, index) => number === first + index * step);
  return isEven ? { first, count: numbers.length, step } : undefined;
}

function consecutive(bank: 's' | 'd', ending = ''): Parser {
  return (source) => {
    const found = run(source, bank, ending);
    return found?.step === 1 ? sets({ Vd: found.first, count: found.count }) : undefined;
  };
}

/** A number that may have a fraction. `whole` is set if it was written as an integer. */
function decimal({ cursor }: Source): { value: number; whole: boolean; column: number } | undefined {
  const { column } = cursor.peek();
  const sign = cursor.accept('-') ? -1 : 1;
  const { kind, text } = cursor.next();
  if (kind !== 'float' && kind !== 'integer') return undefined;
  return { value: sign * Number(text), whole: kind === 'integer', column };
}

function floatConstant(source: Source): Bind | undefined {
  const number = decimal(source);
  if (!number) return undefined;
  // objdump shows the eight bits themselves.
  const imm = source.pasted && number.whole ? number.value : encodeFloatImmediate(number.value);
  if (imm !== undefined) return sets({ imm });
  return reject({ kind: 'unencodable-constant', value: String(number.value), scheme: 'float' }, number.column);
}

function oneLane(source: Source): Bind | undefined {
  const { cursor } = source;
  const Vd = cursor.accept('{') ? register(source, 'd') : undefined;
  if (Vd === undefined || !cursor.accept('[') || cursor.peek().kind !== 'integer') return undefined;
  const lane = Number(cursor.next().text);
  return cursor.accept(']') && cursor.accept('}') ? sets({ Vd, lane }) : undefined;
}

export const EXTENSION_PARSERS: Parsers = {
  ...Object.fromEntries(REGISTER_PARSERS),
  Sm1(source) {
    const { column } = source.cursor.peek();
    const number = register(source, 's');
    if (number === undefined) return undefined;
    return ({ fields }) => {
      if (number !== fields.Vm + 1)
        reject({ kind: 'expected', required: `s${fields.Vm + 1}`, found: `s${number}` }, column);
    };
  },
  singles: consecutive('s'),
  doubles: consecutive('d'),
  allLanes: consecutive('d', '[]'),
  vectors(source) {
    const found = run(source, 'd');
    return found && sets({ Vd: found.first, count: found.count, spaced: found.step - 1 });
  },
  table(source) {
    const found = run(source, 'd');
    return found?.step === 1 ? sets({ Vn: found.first, last: found.count - 1 }) : undefined;
  },
  oneLane,
  align({ cursor }) {
    if (cursor.peek(1).word === ':') cursor.accept(',');
    if (!cursor.accept(':')) return sets({});
    return cursor.peek().kind === 'integer' ? sets({ align: Number(cursor.next().text) }) : undefined;
  },
  pooledf32: pooled(4),
  pooledf64: pooled(8),
  float: floatConstant,
  zero: (source) => (decimal(source)?.value === 0 ? sets({}) : undefined),
  fraction: numeric((value, { fields }, column) => {
    fields.imm = fields.fixedBits - checkRange(value, fields.fixedBits === 16 ? 0 : 1, fields.fixedBits, column);
  }),
  floatSystem: parseKeyword((word) => {
    const found = Object.entries(FLOAT_SYSTEM_REGISTERS).find(([, name]) => name === word);
    return found && { system: Number(found[0]) };
  }),
  splat: numeric((value, { fields, suspects }, column) => {
    suspects.push({ kind: 'splat', field: 'imm', column });
    const bits = 8 << fields.size;
    const lane = checkRange(value, -(2 ** (bits - 1)), 2 ** bits - 1, column);
    fields.imm = lane < 0 ? lane + 2 ** bits : lane;
  }),
  overOnes: numeric((value, { fields }) => {
    fields.imm = (Number(value) + 1) / 2 ** fields.ones - 1;
  }),
  byteMask: numeric((value, { fields }, column) => {
    const expected = value < 0n && value >= -(2n ** 63n) ? BigInt.asUintN(64, value) : value;
    fields.imm =
      [...Array(256).keys()].find((imm) => expandByteMask(imm) === expected) ??
      reject({ kind: 'unencodable-constant', value: formatHex(expected), scheme: 'byte-mask' }, column);
  }),
  rightShift: numeric((value, { fields }, column) => {
    const bits = 8 << fields.size;
    fields.imm = bits - checkRange(value, 1, bits, column);
  }),
  element: numeric((value, { fields }, column) => {
    fields.imm = checkRange(value, 0, ((8 << fields.Q) >> fields.size) - 1, column) << fields.size;
    // The element size only scales the index; the instruction counts bytes.
    fields.size = 0;
  }),
};
