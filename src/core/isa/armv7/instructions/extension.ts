// The floating-point, vector and signal-processing definitions, which are downloaded only for programs that need them.
import { getFloatImmediateValue } from '../../fixed-width/float-immediate.ts';
import type { Fields } from '../../fixed-width/pattern.ts';
import { checkFloatAccess } from '../float-access.ts';
import { formatNumber, type Printer, type Printers } from '../printers.ts';
import type { InstructionDefinition } from '../definition.ts';
import { MEDIA_MULTIPLY } from './multiply-media.ts';
import { expandByteMask, withOnes } from './neon-constants.ts';
import { NEON_INSTRUCTIONS } from './neon.ts';
import { SATURATING } from './saturating.ts';
import { VFP_ARITHMETIC } from './vfp-arithmetic.ts';
import { FLOAT_SYSTEM_REGISTERS, VFP_SYSTEM, VFP_TRANSFER } from './vfp-transfer.ts';

export { decodeFallback } from '../fallback.ts';

function withFloatAccessCheck(definition: InstructionDefinition): InstructionDefinition {
  return {
    ...definition,
    semantics(core, fields) {
      checkFloatAccess(core);
      definition.semantics(core, fields);
    },
  };
}

export const EXTENSION_INSTRUCTIONS: readonly InstructionDefinition[] = [
  ...MEDIA_MULTIPLY,
  ...SATURATING,
  ...[...VFP_ARITHMETIC, ...VFP_TRANSFER].map(withFloatAccessCheck),
  ...VFP_SYSTEM,
  ...NEON_INSTRUCTIONS.map(withFloatAccessCheck),
];

function formatRegisterList(bank: string, first: number, count: number, step = 1, ending = ''): string | undefined {
  if (count === 0 || first + (count - 1) * step > 31) return undefined;
  return `{${Array.from({ length: count }, (_, index) => `${bank}${first + index * step}${ending}`).join(', ')}}`;
}

/** `Sd`, `Dn`, `Qm` and the rest. A field counts quadword registers in doublewords. */
const REGISTER_PRINTERS = ['d', 'n', 'm'].flatMap((role): [string, Printer][] => {
  const number = (fields: Fields): number => fields[`V${role}`];
  return [
    [`S${role}`, (fields) => `s${number(fields)}`],
    [`D${role}`, (fields) => `d${number(fields)}`],
    [`Q${role}`, (fields) => (number(fields) & 1 ? undefined : `q${number(fields) / 2}`)],
  ];
});

export const EXTENSION_PRINTERS: Printers = {
  ...Object.fromEntries(REGISTER_PRINTERS),
  Sm1: ({ Vm }) => (Vm < 31 ? `s${Vm + 1}` : undefined),
  singles: ({ Vd, count }) => formatRegisterList('s', Vd, count),
  doubles: ({ Vd, count }) => (count > 16 ? undefined : formatRegisterList('d', Vd, count)),
  vectors: ({ Vd, count, spaced = 0 }) => formatRegisterList('d', Vd, count, 1 + spaced),
  table: ({ Vn, last }) => formatRegisterList('d', Vn, last + 1),
  oneLane: ({ Vd, lane }) => formatRegisterList('d', Vd, 1, 1, `[${lane}]`),
  allLanes: ({ Vd, count }) => formatRegisterList('d', Vd, count, 1, '[]'),
  align: ({ align }) => (align ? `:${align}` : ''),
  float: ({ imm }) =>
    getFloatImmediateValue(imm)
      .toExponential(7)
      .replace(/(?<=\.\d+?)0+e/, 'e'),
  zero: () => '0',
  fraction: ({ imm, fixedBits }) => (imm <= fixedBits ? String(fixedBits - imm) : undefined),
  floatSystem: ({ system }) => FLOAT_SYSTEM_REGISTERS[system],
  splat: ({ imm }) => formatNumber(imm),
  overOnes: (fields) => formatNumber(withOnes(fields)),
  byteMask: ({ imm }) => formatNumber(expandByteMask(imm)),
  rightShift: ({ imm, size }) => String((8 << size) - imm),
  element: ({ imm, Q }) => (imm < 8 << Q ? String(imm) : undefined),
};
