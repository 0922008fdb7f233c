// Spellings that GNU as accepts and no disassembler prints. Only the assembler downloads them.
import { parseSpelling, type InstructionDefinition, type SyntaxForm } from '../definition.ts';
import { INSTRUCTIONS } from './table.ts';

/** A stack is full or empty, and descending or ascending; that gives opposite directions to a store and a load. */
const STACK_DIRECTIONS = { fd: ['db', ''], fa: ['ib', 'da'], ed: ['da', 'ib'], ea: ['', 'db'], ia: ['', ''] };

/** Splits `old:new old:new`. */
function pairs(text: string): [string, string][] {
  return text.split(/\s+/).map((pair) => pair.split(':') as [string, string]);
}

/** These took an `s` or a `d` for the precision, which is `#` in their new names. */
const BY_PRECISION = pairs(`fadd:vadd.# fsub:vsub.# fmul:vmul.# fdiv:vdiv.# fmac:vmla.# fnmac:vmls.# fmsc:vnmls.#
  fnmsc:vnmla.# fnmul:vnmul.# fcpy:vmov.# fabs:vabs.# fneg:vneg.# fsqrt:vsqrt.# fcmp:vcmp.# fcmpe:vcmpe.#
  fsito:vcvt.#.s32 fuito:vcvt.#.u32 ftosiz:vcvt.s32.# ftouiz:vcvt.u32.# ftosi:vcvtr.s32.# ftoui:vcvtr.u32.#
  fld:vldr fst:vstr fldmia:vldmia fldmfd:vldmia fldmdb:vldmdb fldmea:vldmdb fstmia:vstmia fstmea:vstmia
  fstmdb:vstmdb fstmfd:vstmdb`);

/** Each with the mnemonic that it stands for, data types included. */
export const SYNONYMS: ReadonlyMap<string, string> = new Map([
  ...Object.entries(STACK_DIRECTIONS).flatMap(([old, directions]) =>
    ['stm', 'ldm', 'srs', 'rfe'].map((name, index) => [name + old, name + directions[index & 1]] as const),
  ),
  ...BY_PRECISION.flatMap(([old, name]) =>
    Object.entries({ s: 'f32', d: 'f64' }).map(([letter, type]) => [old + letter, name.replace('#', type)] as const),
  ),
  ...pairs(`swi:svc smi:smc asl:lsl asls:lsls cpy:mov vldm:vldmia vstm:vstmia fmrx:vmrs fmxr:vmsr fmrs:vmov fmsr:vmov
    fmrrd:vmov fmdrr:vmov fcvtds:vcvt.f64.f32 fcvtsd:vcvt.f32.f64`),
]);

/** Each after the start of a spelling that its definition has. */
const EXTRA: [like: string, spelling: string][] = [
  ['vmrs apsr_nzcv', 'fmstat'],
  ['nop', 'nop <hintZero>'],
  ['pkhbt', 'pkhtb <Rd>, <Rm>, <Rn>'],
  ...['b', 'h', 'sb', 'sh'].map((size): [string, string] => [
    `ldr${size} <Rt>, <literal>`,
    `ldr${size} <Rt>, =<pooled> ; P=1 Rn=15`,
  ]),
  ...Object.entries({ s: 'f32', d: 'f64' }).flatMap(([letter, type]): [string, string][] => {
    const register = `<${letter.toUpperCase()}d>`;
    return [
      [`vldr ${register}`, `vldr ${register}, =<pooled${type}> ; Rn=15`],
      [`vcmp.${type} ${register}, #`, `fcmpz${letter} ${register}`],
      [`vcmpe.${type} ${register}, #`, `fcmpez${letter} ${register}`],
      [`vmov.${type} ${register}, #`, `fconst${letter} ${register}, #<imm>`],
    ];
  }),
];

export const EXTRA_SPELLINGS = EXTRA.flatMap(
  ([like, text]): { definition: InstructionDefinition; spelling: SyntaxForm }[] =>
    INSTRUCTIONS.filter(({ spellings }) =>
      spellings.some(({ name, types, template }) => `${name}${types} ${template}`.startsWith(like)),
    ).map((definition) => ({ definition, spelling: parseSpelling(text) })),
);
