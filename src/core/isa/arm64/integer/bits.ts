// Moves, logic, shifts and bit fields.
import { reverse } from '../../../machine/arithmetic.ts';
import { extend } from '../../../machine/saturation.ts';
import { Value } from '../../../machine/value.ts';
import type { Fields } from '../../fixed-width/pattern.ts';
import { setFlags, type Execution, type Semantics } from '../execution.ts';
import { formatBinary, type FormText, type InstructionDefinition } from '../definition.ts';
import { decodeBitmask, defineInstruction, getWidth } from './operands.ts';
import { readShiftedRegister, SHIFTS } from './shifts.ts';

const HALFWORD = '<Rd>, #<imm16>{, lsl #<halfword>}';

/** Where two encodings give one constant, `mov` means the one that an assembler would choose. */
const isPlainest = (f: Fields): boolean => f.imm16 !== 0 || f.hw === 0;

const MOVE_INSTRUCTIONS = [
  defineInstruction('movz', 'sf 10 100101 hw:2 imm16:16 Rd:5', [['mov <Rd>, #<wide>', isPlainest], HALFWORD], (x) =>
    x.set('Rd', x.constant('wide', getWidth(x.f))),
  ),
  defineInstruction(
    'movn',
    'sf 00 100101 hw:2 imm16:16 Rd:5',
    [['mov <Rd>, #<~wide>', (f) => isPlainest(f) && (f.sf || f.imm16 !== 0xffff)], HALFWORD],
    (x) => x.set('Rd', x.constant('~wide', getWidth(x.f))),
  ),
  defineInstruction('movk', 'sf 11 100101 hw:2 imm16:16 Rd:5', HALFWORD, ({ f, get, set, constant }) =>
    set('Rd', get('Rd').insert(f.hw * 16, constant('imm16', 16))),
  ),
];

function needsBitmask(f: Fields): boolean {
  const value = decodeBitmask(f) ?? 0n;
  const halfwords = [0n, 16n, 32n, 48n].slice(0, getWidth(f) / 16).map((shift) => (value >> shift) & 0xffffn);
  return [0n, 0xffffn].every((blank) => halfwords.filter((halfword) => halfword !== blank).length > 1);
}

function logic({ builder, f, get, set }: Execution, right: Value): void {
  const left = get('Rn');
  const operation = (['and', 'or', 'xor', 'and'] as const)[f.opc];
  const result = operation === 'or' && f.Rn === 31 ? right : left[operation](right);
  set('Rd', result);
  if (f.opc < 3) return;
  setFlags(builder, [result.sign, result.eq(0), 0, 0]);
  if (f.Rd === 31) builder.compares(left, right, 'bits');
}

const SHIFTED = '<Rm>{, <shift> #<amount>}';

const IMMEDIATE_ALIASES: Partial<Record<string, FormText[]>> = {
  orr: [['mov <Rd|SP>, #<bitmask> | Rn=31', needsBitmask]],
  ands: ['tst <Rn>, #<bitmask> | Rd=31'],
};

const REGISTER_ALIASES: Partial<Record<string, FormText[]>> = {
  orr: ['mov <Rd>, <Rm> | Rn=31 shift=0 imm6=0', '~uxtw <Wd>, <Wm> | sf=0 Rn=31', '~uxtw <Xd>, <Wm> | sf=0 Rn=31'],
  orn: [`mvn <Rd>, ${SHIFTED} | Rn=31`],
  ands: [`tst <Rn>, ${SHIFTED} | Rd=31`],
};

function defineLogical(names: string, opc: number): InstructionDefinition[] {
  const [plain, inverting] = names.split(' ');
  const head = `sf opc=${formatBinary(opc, 2)}`;
  const operands = opc === 3 ? '<Rd>, <Rn>' : '<Rd|SP>, <Rn>';
  return [
    defineInstruction(
      plain,
      `${head} 100100 N immr:6 imms:6 Rn:5 Rd:5`,
      [...(IMMEDIATE_ALIASES[plain] ?? []), `${operands}, #<bitmask>`, `~${inverting} ${operands}, #<~bitmask>`],
      (x) => logic(x, x.constant('bitmask', getWidth(x.f))),
    ),
    ...[plain, inverting].map((name, N) =>
      defineInstruction(
        name,
        `${head} 01010 shift:2 ${N} Rm:5 imm6:6 Rn:5 Rd:5`,
        [...(REGISTER_ALIASES[name] ?? []), `<Rd>, <Rn>, ${SHIFTED}`],
        (x) => logic(x, N ? readShiftedRegister(x).not() : readShiftedRegister(x)),
      ),
    ),
  ];
}

/** The bits that a bit-field move takes from `Rn`, and the position that they go to. */
function bitField({ f, get }: Execution): { bits: Value; position: number } {
  return f.imms >= f.immr
    ? { bits: get('Rn').extract(f.immr, f.imms - f.immr + 1), position: 0 }
    : { bits: get('Rn').extract(0, f.imms + 1), position: getWidth(f) - f.immr };
}

const moveField: Semantics = (x) => {
  const { f, get, set } = x;
  const signed = f.opc === 0;
  if (f.imms === getWidth(f) - 1) return set('Rd', get('Rn')[signed ? 'sar' : 'shr'](f.immr));
  if (f.imms + 1 === f.immr) return set('Rd', get('Rn').shl(getWidth(f) - f.immr));
  const { bits, position } = bitField(x);
  set('Rd', extend(bits, getWidth(f), signed).shl(position));
};

const insertField: Semantics = (x) => {
  const { bits, position } = bitField(x);
  x.set('Rd', x.get('Rd').insert(position, bits));
};

const extractPair: Semantics = ({ f, get, set }) => {
  const low = get('Rm').shr(f.imms);
  set(
    'Rd',
    f.imms
      ? get('Rn')
          .shl(getWidth(f) - f.imms)
          .or(low)
      : low,
  );
};

function defineBitFields(sf: number): InstructionDefinition[] {
  const [immr, imms] = ['immr', 'imms'].map((field) => (sf ? `${field}:6` : `0 ${field}:5`));
  const encoding = (opc: string): string => `sf=${sf} opc=${opc} 100110 ${sf} ${immr} ${imms} Rn:5 Rd:5`;
  const right = `<Rd>, <Rn>, #<immr> | imms=${(32 << sf) - 1}`;
  const extending = (name: string, bits: number, mark = '', Rd = '<Rd>'): string =>
    `${mark}${name} ${Rd}, <Wn> | immr=0 imms=${bits - 1}`;
  const general = (extract: string, insert: string): string[] => [
    `${extract} <Rd>, <Rn>, #<immr>, #<extracted>`,
    `${insert} <Rd>, <Rn>, #<lsb>, #<inserted>`,
    '<Rd>, <Rn>, #<immr>, #<imms>',
  ];
  // Writing a w register clears the top half anyway, so assemblers take `uxtb x0, w1` for `uxtb w0, w1`.
  const unsigned = [8, 16].flatMap((bits) => {
    const name = bits === 8 ? 'uxtb' : 'uxth';
    return sf ? [] : [extending(name, bits), extending(name, bits, '~', '<Xd>')];
  });
  const signed = [extending('sxtb', 8), extending('sxth', 16), ...(sf ? [extending('sxtw', 32)] : [])];
  return [
    defineInstruction('sbfm', encoding('00'), [`asr ${right}`, ...signed, ...general('sbfx', 'sbfiz')], moveField),
    defineInstruction(
      'bfm',
      encoding('01'),
      [...general('bfxil', 'bfi'), '~bfc <Rd>, #<lsb>, #<inserted> | Rn=31'],
      insertField,
    ),
    defineInstruction(
      'ubfm',
      encoding('10'),
      [`lsr ${right}`, 'lsl <Rd>, <Rn>, #<left>', ...unsigned, ...general('ubfx', 'ubfiz')],
      moveField,
    ),
    defineInstruction(
      'extr',
      `sf=${sf} 00 100111 ${sf} 0 Rm:5 ${imms} Rn:5 Rd:5`,
      ['ror <Rd>, <Rn>, #<imms> | Rm=Rn', '<Rd>, <Rn>, <Rm>, #<imms>'],
      extractPair,
    ),
  ];
}

function variableShift(name: string, code: number): InstructionDefinition {
  return defineInstruction(
    name,
    `sf 00 11010110 Rm:5 0010 ${formatBinary(code, 2)} Rn:5 Rd:5`,
    ['<Rd>, <Rn>, <Rm>', `~${name}v <Rd>, <Rn>, <Rm>`],
    ({ get, set }) => set('Rd', get('Rn')[SHIFTS[code]](get('Rm'))),
  );
}

/** How many bits after the sign are copies of it. */
export function countLeadingSigns(value: Value): Value {
  return value.xor(value.shl(1)).or(1).clz();
}

function defineOneSource(
  name: string,
  sf: string,
  opcode: string,
  compute: (value: Value) => Value,
  also: string[] = [],
): InstructionDefinition {
  return defineInstruction(
    name,
    `${sf} 10 11010110 00000 000 ${opcode} Rn:5 Rd:5`,
    ['<Rd>, <Rn>', ...also],
    ({ get, set }) => set('Rd', compute(get('Rn'))),
  );
}

/** The polynomials of CRC-32 and CRC-32C, lowest power in the highest bit. */
const POLYNOMIALS = { crc32: 0xedb88320n, crc32c: 0x82f63b78n };

function defineChecksums([name, polynomial]: [string, bigint], C: number): InstructionDefinition[] {
  return ['b', 'h', 'w', 'x'].map((letter, size) => {
    const update = (sum: bigint, data: bigint): bigint => {
      let remainder = sum ^ data;
      for (let bit = 0; bit < 8 << size; bit++) remainder = (remainder >> 1n) ^ ((remainder & 1n) * polynomial);
      return remainder;
    };
    const encoding = `sf=${Number(size === 3)} 00 11010110 Rm:5 010 ${C} ${formatBinary(size, 2)} Rn:5 Rd:5`;
    return defineInstruction(name, encoding, `${name}${letter} <Wd>, <Wn>, <Rm>`, ({ get, set }) =>
      set('Rd', Value.compute(32, update, [get('Rn'), get('Rm').resize(8 << size)])),
    );
  });
}

export const BIT_INSTRUCTIONS: readonly InstructionDefinition[] = [
  ...MOVE_INSTRUCTIONS,
  ...['and bic', 'orr orn', 'eor eon', 'ands bics'].flatMap(defineLogical),
  ...[0, 1].flatMap(defineBitFields),
  ...['lsl', 'lsr', 'asr', 'ror'].map(variableShift),
  ...Object.entries(POLYNOMIALS).flatMap(defineChecksums),
  defineOneSource('rbit', 'sf', '000', (value) => reverse(value, 1)),
  defineOneSource('rev16', 'sf', '001', (value) => reverse(value, 8, 16)),
  defineOneSource('rev', 'sf=0', '010', (value) => reverse(value, 8)),
  defineOneSource('rev32', 'sf=1', '010', (value) => reverse(value, 8, 32)),
  defineOneSource('rev', 'sf=1', '011', (value) => reverse(value, 8), ['~rev64 <Rd>, <Rn>']),
  defineOneSource('clz', 'sf', '100', (value) => value.clz()),
  defineOneSource('cls', 'sf', '101', countLeadingSigns),
];
