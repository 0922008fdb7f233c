// Seeded operands for every definition, drawn from the table itself.
import type { Fields } from '../fixed-width/pattern.ts';
import { CODE, drawCodePointer, DATA, STACK, type Random, type Sample, type SampleSet } from '../testing/sample.ts';
import { findConflict, encodeWord } from './assembler/encode.ts';
import { disassemble } from './disassemble.ts';
import { getLaneBits } from './float/operands.ts';
import { AUTHENTICATION_INSTRUCTIONS } from './integer/authentication.ts';
import { getOperandNumber, type ScaledOperand } from './operand.ts';
import { findDefinition, type Form, type InstructionDefinition } from './definition.ts';
import { INSTRUCTIONS } from './table.ts';

/** Besides one for each form. */
const SAMPLES_PER_DEFINITION = 3;
const ATTEMPTS = 20_000;

/** What these do depends on the kernel, or on keys that only the processor knows. */
const NOT_RUN = new Set([
  'svc',
  'hint',
  'dc',
  'ic',
  'wfi',
  'wfe',
  ...AUTHENTICATION_INSTRUCTIONS.map(({ name }) => name),
]);

/** These need an aligned address, and yet take any offset. */
function isOrdered({ name }: InstructionDefinition): boolean {
  return name === 'ldapur' || name === 'stlur';
}

function drawRandomFields(random: Random, definition: InstructionDefinition, form: Form): Fields {
  const f = { ...definition.given };
  for (const [field, bits] of Object.entries(definition.pattern.widths)) f[field] = random.between(0, 2 ** bits - 1);
  // Pc-relative loads must land in the data page.
  if ('imm19' in f && 'scale' in f) f.imm19 = random.between(0x40, 0x400);
  if (isOrdered(definition) && f.Rn === 31) f.imm9 &= ~15;
  for (const [field, value] of form.implies) f[field] = typeof value === 'string' ? f[value] : value;
  return f;
}

/** Fields for which the disassembler could choose this form of this definition. */
function drawFields(random: Random, definition: InstructionDefinition, form: Form): Fields {
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    const f = drawRandomFields(random, definition, form);
    if (!definition.formsFor(f).includes(form) || findConflict(definition, form, f)) continue;
    const sharesIndex = form.text.includes('[<Xn') && f.Rm === f.Rn;
    if (
      !sharesIndex &&
      findDefinition(INSTRUCTIONS, encodeWord(definition.pattern.pack(f) ?? 0))?.definition === definition
    )
      return f;
  }
  throw new Error(`No encoding is written as ${form.text}`);
}

function getRegisterName(number: number): string {
  return number === 31 ? 'sp' : `x${number}`;
}

/** Points the base register so that the access lands in the data page. */
function seedAddressRegisters(
  random: Random,
  definition: InstructionDefinition,
  form: Form,
  f: Fields,
): Sample['registers'] {
  const offsetName = /#<(offset\d*)>[\]}]/.exec(form.text)?.[1];
  let offset = offsetName ? Number(getOperandNumber(definition.operands[offsetName] as ScaledOperand, f, 0)) : 0;
  const index: Record<string, bigint> = {};
  if ('signed' in f && f.Rm < 31) {
    const count = random.between(f.signed || f.long ? -40 : 0, 40);
    const ignored = f.long ? 0n : random.bits(32) << 32n;
    index[`x${f.Rm}`] = ignored | BigInt.asUintN(f.long ? 64 : 32, BigInt(count));
    offset = count << (f.S * f.scale);
  }
  const address = DATA + random.between(-0x400, 0x400);
  const base = (isOrdered(definition) || form.text.includes('#<0>') ? address & ~15 : address) - offset;
  return { ...index, [getRegisterName(f.Rn)]: f.Rn === 31 ? base & ~15 : base };
}

function seedFloatRegisters(random: Random, definition: InstructionDefinition, f: Fields): Sample['registers'] {
  const isFloat = definition.name.startsWith('f') && ('sz' in f || f.size > 1);
  if (!isFloat) return {};
  const bits = getLaneBits(f) === 32 ? 32 : 64;
  const used = ['Rd', 'Rn', 'Rm', 'Ra'].filter((field) => field in f);
  const width = 'Q' in f || 'index' in f ? 128 : bits;
  return Object.fromEntries(used.map((field) => [`v${f[field]}`, random.lanes(width, bits, () => random.float(bits))]));
}

function seedRegisters(random: Random, definition: InstructionDefinition, form: Form, f: Fields): Sample['registers'] {
  if (form.text.includes('[<Xn')) return seedAddressRegisters(random, definition, form, f);
  if (['br', 'blr', 'ret'].includes(definition.name)) return f.Rn < 31 ? { [`x${f.Rn}`]: drawCodePointer(random) } : {};
  if (definition.name.startsWith('tb') && 'count' in f) {
    return { [`v${f.Rm}`]: random.lanes(128, 8, () => BigInt(random.below(80))) };
  }
  return seedFloatRegisters(random, definition, f);
}

function createSample(random: Random, definition: InstructionDefinition, form: Form): Sample {
  const f = drawFields(random, definition, form);
  let text = disassemble(definition, form, f, CODE);
  const label = form.operands.find((operand): operand is ScaledOperand => 'base' in operand);
  const distance = label && Number(getOperandNumber(label, f, CODE)) - CODE;
  if (distance === 0) return createSample(random, definition, form);
  if (distance) text = text.replace(/0x\w+$/, `.${distance < 0 ? '' : '+'}${distance}`);
  if (NOT_RUN.has(definition.name) || /fpcr|fpsr|tpidr/.test(text)) return { text, encodingOnly: true };
  return { text, registers: seedRegisters(random, definition, form, f) };
}

/** Spellings that assemblers accept and disassemblers never print. */
const SPELLINGS = `
  add x0, x1, -16; adds w0, w1, #-1; cmp x3, -5; cmn w3, #-4096; sub sp, sp, 0x3000; add x0, x1, #-2, lsl #12
  add x0, x1, x2, sxtw 2; add x0, sp, w1, uxtw; mov w0, -1; mov w0, 0xffff0000; mov x0, -4294967296; MOV FP, SP
  mov x0, 0x5555555555555555; mov w0, 65537; mov sp, 0xff0; and w0, w0, -16; bic x0, x1, 15; mov ip0, lr
  lslv x0, x1, x2; lsl w0, w1, 0; uxtb x0, w1; uxtw x0, w1; bfc x0, 3, 9; bfi w0, w1, 0, 4; rev64 x0, x1
  beq .+8; bcs .+8; b.cc .-8; blo .+16; cset w0, cs; isb sy; hint 25; hint 34; fmov d0, 2.5e-1; fmov s0, -1
  fcmp d0, 0.0; fcmpe s0, #0; movi v0.16b, 0xffffffffffffff80; movi v0.4s, 0; fmul v0.2d, v1.2d, v2.2d[1]`;

const STACK_SAMPLES = `
  stp x29, x30, [sp, -32]!; ldp x29, x30, [sp], 32; str x19, [sp, #-16]!; ldr x19, [sp], #16; stp d8, d9, [sp, 16]
  ldr x0, [sp, -8]; ldr x0, [sp, 3]; strh w0, [sp, 1]; ldrsw x0, [sp, -4]; str q0, [sp, 8]; prfm pldl1keep, [sp, -8]
  ld1 {v0.16b - v2.16b}, [sp]`;

/** Instructions that matter only together, or on values that chance would not give. */
const SEQUENCES: Sample[] = [
  { text: 'ldaxr x0, [sp]\nstlxr w1, x2, [sp]\nstxr w3, x4, [sp]' },
  { text: 'ldxrb w0, [sp]\nclrex\nstxrb w1, w2, [sp]' },
  { text: 'ldxp x0, x1, [sp]\nstxp w2, x3, x4, [sp]' },
  { text: 'ldr w0, [sp]\ncasal w0, w1, [sp]' },
  { text: 'ldp x0, x1, [sp]\ncasp x0, x1, x2, x3, [sp]' },
  { text: 'blr x30', registers: { x30: CODE - 64 } },
  { text: 'ldxr x0, [x1]', registers: { x1: STACK + 4 } },
  ...[1, 2, 3].map((mode) => ({
    text: 'msr fpcr, x0\nfdiv d0, d1, d2\nfrinti d3, d0\nmsr fpcr, xzr',
    registers: { x0: mode << 22, v1: 0xc024000000000000n, v2: 0x4008000000000000n },
  })),
];

function* generateSamples(random: Random): Generator<Sample> {
  for (const definition of INSTRUCTIONS) {
    const forms = definition.forms.filter((form) => !form.lastResort);
    for (const form of forms) yield createSample(random, definition, form);
    for (let count = 0; count < SAMPLES_PER_DEFINITION; count++)
      yield createSample(random, definition, random.pick(forms));
  }
  for (const text of `${SPELLINGS}${STACK_SAMPLES}`.trim().split(/\s*[;\n]\s*/)) {
    yield { text, encodingOnly: text.startsWith('hint') };
  }
  yield* SEQUENCES;
}

function getRowKey({ name, encoding }: InstructionDefinition): string {
  return `${name} ${encoding}`;
}

export function sampleSet(): SampleSet {
  const of = (bytes: Uint8Array): string | undefined => {
    const match = findDefinition(INSTRUCTIONS, bytes);
    return match && getRowKey(match.definition);
  };
  return { samples: generateSamples, definitions: { all: INSTRUCTIONS.map(getRowKey), of } };
}
