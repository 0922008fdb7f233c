// Seeded instances of every encoding, and of the spellings that only the assembler knows, for real tools to judge.
import { ALWAYS, CONDITIONS } from '../fixed-width/conditions.ts';
import type { Fields } from '../fixed-width/pattern.ts';
import { CODE, drawCodePointer, DATA, STACK, type Random, type Sample, type SampleSet } from '../testing/sample.ts';
import { toBytes } from './assembler/encode.ts';
import { DECODER, INSTRUCTIONS } from './assembler/table.ts';
import { CORE_REGISTERS, MODES } from './banks.ts';
import { THUMB, withItState } from './context.ts';
import type { Match } from './decoder.ts';
import type { Encoding } from './encoding.ts';
import { PC, SP } from './registers.ts';
import type { InstructionDefinition } from './definition.ts';
import { ROR } from './shifter.ts';
import { generateWrittenSamples } from './written-samples.ts';

const NOT_RUN = /^(svc|smc|hvc|eret|srs|rfe|cps|mrs|msr|mrc|mcr|wfi|wfe|udf)|^subs.* pc|fpexc|fpscr, |, fpscr$|\^/;
const ACCESSES_MEMORY = /^(v?ld|v?st|swp|tb[bh])/;

function getEncodingId({ thumb, text }: Encoding): string {
  return `${thumb ? 'thumb' : 'arm'} ${text}`;
}

/** Whether real assemblers take it and every processor agrees on what it does. */
function isPredictable({ encoding, spelling: { name }, fields }: Match): boolean {
  const { Rn, W, list = 0, imm, caret, Vd, Vm } = fields;
  const free = encoding.slices.filter(({ field }) => field.startsWith('R')).map(({ field }) => field);
  const named = new Set([...free, ...('Rt2' in fields ? ['Rt2'] : [])]);
  const numbers = [...named].map((field) => fields[field]);
  const isVectorAccess = /^v(ld|st)\d/.test(name);
  if (name === 'clz' || /^r(ev|bit)/.test(name)) return numbers.every((number) => number < SP);
  if (new Set(numbers).size < numbers.length) return false;
  if ([...named].some((field) => [SP, PC].includes(fields[field]) && !(isVectorAccess && field === 'Rm'))) return false;
  if (list && (list & (1 << SP) || (W && (list >> Rn) & 1))) return false;
  if (list && ((caret && W) || (encoding.thumb && encoding.length === 4 && list >> 14 === 3))) return false;
  if (/^(srs|cps)/.test(name) && imm && !Object.values(MODES).some(({ code }) => code === imm)) return false;
  if (/^v(swp|trn|zip|uzp)/.test(name)) return Vd !== Vm;
  return name !== 'it' && !fields.rotation;
}

function seedOperands(random: Random, { spelling: { name, types }, fields, encoding }: Match): Partial<Sample> {
  const { Rn, Rm, Rs, P = 0, U, list = 0 } = fields;
  const registers: Record<string, bigint | number> = {};
  const pointer = drawCodePointer(random) + random.below(2);
  if ('Rs' in fields)
    registers[CORE_REGISTERS[Rs]] = random.pick([0, 31, 32, 33, 256, random.below(32), random.below(32)]);
  if (/^bl?x$/.test(name) && 'Rm' in fields) registers[CORE_REGISTERS[Rm]] = pointer;
  if (name.startsWith('cb')) registers[CORE_REGISTERS[Rn]] = random.below(2);
  const floatBits = /f(32|64)$/.exec(types)?.[1];
  for (const field of floatBits ? ['Vd', 'Vn', 'Vm'].filter((used) => used in fields) : []) {
    const bits = floatBits === '32' ? 32 : 64;
    const isSingle = encoding.slices.some(({ key }) => key === `${field}@1`);
    registers[`d${fields[field] >> Number(isSingle)}`] = random.lanes(64, bits, () => random.float(bits));
  }
  if (!ACCESSES_MEMORY.test(name) && name !== 'pop') return { registers };
  const base = Rn === SP ? STACK : DATA + 32 * random.between(-4, 4);
  const far = fields.imm > 0x600 && P ? (U ? -1 : 1) * (fields.imm & ~31) : 0;
  if (Rn !== SP && Rn !== PC)
    registers[CORE_REGISTERS[Rn]] = base + far + (/^(ld|st)rd/.test(name) && P ? (U ? -1 : 1) * (fields.imm & 3) : 0);
  if (Rm < SP || Rm === SP + 1)
    registers[CORE_REGISTERS[Rm]] =
      fields.type === ROR || (fields.amount > 4 && !fields.type) ? 0 : 4 * random.below(16);
  const count = list.toString(2).replaceAll('0', '').length;
  const last = U ? base + 4 * (count - 1 + P) : base - 4 * P;
  return { registers, memory: list >> PC ? [{ address: last, size: 4, value: pointer }] : undefined };
}

/** A random instance of an encoding, by a given spelling if it has any such. */
function instance(
  random: Random,
  definition: InstructionDefinition,
  encoding: Encoding,
  mnemonic?: string,
): Sample | undefined {
  const { thumb, pattern, length } = encoding;
  for (let tries = 0; tries < 400; tries++) {
    const word = ((random.below(2 ** pattern.bits) & ~pattern.mask) | pattern.match) >>> 0;
    const condition =
      thumb && random.chance(encoding.text.includes('outsideIt') ? 0.4 : 0.1) ? random.below(ALWAYS) : undefined;
    const context = thumb ? withItState(THUMB, condition === undefined ? 0 : (condition << 4) | 8) : 0;
    const address = CODE + (condition === undefined ? 0 : 2);
    const mostlyAlways = !thumb && encoding.text.startsWith('cond') && random.chance(0.8);
    const bytes = toBytes(mostlyAlways ? (word & 0x0fffffff) | (ALWAYS << 28) : word, length, thumb);
    const match = DECODER.matchBytes(bytes, address, context);
    if (match?.encoding !== encoding || !isPredictable(match)) continue;
    if (mnemonic && match.spelling.name + match.spelling.types !== mnemonic) continue;
    if (
      condition !== undefined &&
      (!definition.encodings.some(({ text }) => text.startsWith('cond')) || 'mask' in match.fields)
    )
      continue;
    const written = relative(DECODER.decode(bytes, address, context)?.text() ?? '', match.fields, address);
    const text = condition === undefined ? written : `it ${CONDITIONS[condition]}\n${written}`;
    const encodingOnly = NOT_RUN.test(written) && !written.includes('apsr');
    return {
      text,
      mode: thumb ? 'thumb' : undefined,
      ...(encodingOnly ? { encodingOnly } : seedOperands(random, match)),
    };
  }
  return undefined;
}

function relative(text: string, fields: Fields, address: number): string {
  if (!('offset' in fields)) return text;
  return text.replace(/0x\w+$/, (target) => `.+(${(Number(target) - address) | 0})`);
}

function* generateTableSamples(random: Random): Generator<Sample | undefined> {
  for (const definition of INSTRUCTIONS) {
    const isInteger = !definition.spellings[0].name.startsWith('v');
    for (const encoding of definition.encodings) {
      for (let count = isInteger ? 3 : 1; count > 0; count--) yield instance(random, definition, encoding);
    }
    for (const mnemonic of new Set(definition.spellings.map(({ name, types }) => name + types))) {
      for (const encoding of random.several(definition.encodings, definition.encodings.length)) {
        const sample = instance(random, definition, encoding, mnemonic);
        yield sample;
        if (sample) break;
      }
    }
  }
}

export function sampleSet(): SampleSet {
  return {
    samples: (random) =>
      [...generateTableSamples(random), ...generateWrittenSamples(random)].filter((sample) => sample !== undefined),
    accessors: {
      thumb: {
        get: ({ context }) => BigInt((context & THUMB) !== 0),
        set: (machine, value) => void (machine.context = (machine.context & ~THUMB) | (value ? THUMB : 0)),
      },
    },
    definitions: {
      all: INSTRUCTIONS.flatMap(({ encodings }) => encodings.map(getEncodingId)),
      of(bytes, context) {
        const match = DECODER.matchBytes(bytes, CODE, context);
        return match && getEncodingId(match.encoding);
      },
    },
  };
}
