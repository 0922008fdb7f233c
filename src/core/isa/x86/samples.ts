import type { ArchitectureName } from '../../abi/targets.ts';
import type { Accessor, Random, Registers, Sample, SampleSet } from '../testing/sample.ts';
import type { Form } from './assembler/spellings.ts';
import { createDecoder } from './decode.ts';
import { format } from './format.ts';
import { REP, REPNE, type Prefixes } from './instruction.ts';
import { hasField, type InstructionDefinition, type WordBits } from './definition.ts';
import { INSTRUCTIONS } from './instructions/all.ts';
import { STATUS } from './instructions/x87-stack.ts';
import { prepare } from './sampling/needs.ts';
import { Draw } from './sampling/operands.ts';
import { generateAliasSamples } from './sampling/spellings.ts';

/** These enter the kernel, or show the exception flags, which are not modelled. */
const NOT_RUN = /^(syscall|int|hlt)$/;

function createSample(random: Random, wordBits: WordBits, form: Form, turn: number): Sample {
  const { definition, size } = form;
  const draw = new Draw(random, wordBits, form);
  const inMemory = turn % 2 === 0;
  const operands = definition.slots.map((slot) => draw.operand(slot, inMemory));
  const unknown = prepare(draw, operands);
  const prefixes: Prefixes = {
    rex: 0,
    lock: definition.lockable && operands[0].kind === 'memory' && random.chance(0.3),
  };
  if (hasField(definition, 'string') && definition.mnemonic !== 'xlat' && inMemory)
    prefixes.repeat = random.pick([REP, REP, REPNE]);
  // A locked access that spans two cache lines is punished by some kernels.
  if (draw.address % 16 !== 0 || operands.some((operand) => 'base' in operand && operand.base === 'rip'))
    prefixes.lock = false;
  const mode = random.chance(0.4) ? 'intel' : undefined;
  let text = format({ definition, size, wordBits, operands, prefixes, length: 0 }, mode);
  if (hasField(definition, 'relative')) text = text.replace(/ (-?)/, (_, minus: string) => ` .${minus || '+'}`);
  return {
    text,
    mode,
    registers: draw.registers,
    memory: draw.memory,
    undefined: unknown,
    encodingOnly: NOT_RUN.test(definition.mnemonic),
  };
}

function createStatusAccessor(offset: number, bits: number): Accessor {
  const shift = BigInt(offset);
  const mask = BigInt.asUintN(bits, -1n);
  return {
    get: (machine) => (machine.get('fstat') >> shift) & mask,
    set: (machine, value) => machine.set('fstat', (machine.get('fstat') & ~(mask << shift)) | (value << shift)),
  };
}

const top = createStatusAccessor(STATUS.top, 3);

function rotateRight(byte: bigint, bitCount: bigint): bigint {
  return BigInt.asUintN(8, (byte * 0x101n) >> bitCount);
}

const ACCESSORS: Record<string, Accessor> = {
  ...Object.fromEntries(
    (['c0', 'c1', 'c2', 'c3'] as const).map((code) => [code, createStatusAccessor(STATUS[code], 1)]),
  ),
  ftop: top,
  x87_flags: createStatusAccessor(0, 8),
  fcw: { get: (machine) => machine.get('fctrl'), set: (machine, value) => machine.set('fctrl', value) },
  // The processor tags physical registers, and we tag stack positions.
  ftags: {
    get: (machine: Registers) => rotateRight(machine.get('ftag'), 8n - top.get(machine)),
    set: (machine, value) => machine.set('ftag', rotateRight(value, top.get(machine))),
  },
};

function getRowKey({ mnemonic, slots, encoding }: InstructionDefinition): string {
  return `${mnemonic} ${slots.map(({ text }) => text).join(', ')}: ${encoding}`;
}

export function sampleSet(architecture: ArchitectureName): SampleSet {
  const wordBits = architecture === 'i386' ? 32 : 64;
  const definitions = INSTRUCTIONS.filter((definition) => definition.sizes[wordBits].length > 0);
  const decode = createDecoder(definitions, wordBits);
  return {
    *samples(random) {
      for (const definition of definitions) {
        const sizes = definition.sizes[wordBits];
        const turns = definition.name === 'fxam' ? 30 : definition.slots.length === 0 || sizes.length > 2 ? 3 : 5;
        for (const size of sizes) {
          for (let turn = 0; turn < turns; turn++) yield createSample(random, wordBits, { definition, size }, turn);
        }
      }
      yield* generateAliasSamples(wordBits);
    },
    accessors: ACCESSORS,
    definitions: {
      all: definitions.map(getRowKey),
      of(bytes) {
        const instruction = decode(bytes, 0);
        return instruction && getRowKey(instruction.definition);
      },
    },
  };
}
