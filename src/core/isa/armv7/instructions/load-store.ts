// Loads and stores of one or two registers.
import { extend } from '../../../machine/saturation.ts';
import type { Value } from '../../../machine/value.ts';
import type { Fields } from '../../fixed-width/pattern.ts';
import type { Core } from '../core.ts';
import { PC, SP } from '../registers.ts';
import { formatBinary, defineInstruction, type Semantics, type InstructionDefinition } from '../definition.ts';
import { shiftByConstant } from '../shifter.ts';

/** `P` applies the offset before the access, `U` adds it, and `W` writes the moved address back to Rn. */
function addressed(access: (core: Core, fields: Fields, address: Value) => void): Semantics {
  return (core, fields) => {
    const { Rn, P, U, W } = fields;
    const base = core.base(Rn);
    const offset = 'Rm' in fields ? shiftByConstant(core, fields).value : fields.imm;
    const moved = offset === 0 ? base : U ? base.add(offset) : base.sub(offset);
    access(core, fields, P ? moved : base);
    if (!W) return;
    if (Rn === PC) core.refuse();
    else core.set(Rn, moved);
  };
}

function load(bits: number, signed: boolean): Semantics {
  return addressed((core, { Rt, Rn, P }, address) => {
    const value = extend(core.builder.load(address, bits), 32, signed);
    if (Rt === PC) core.goTo(core.interwork(value), Rn === SP && !P);
    else core.set(Rt, value);
  });
}

function store(bits: number): Semantics {
  return addressed((core, { Rt }, address) => core.builder.store(address, core.get(Rt).extract(0, bits)));
}

function transferPair(core: Core, { Rt, Rt2 }: Fields, address: Value, loads: boolean): void {
  [Rt, Rt2].forEach((number, index) => {
    const slot = index ? address.add(4) : address;
    if (loads) core.set(number, core.builder.load(slot, 32));
    else core.builder.store(slot, core.get(number));
  });
}

function addressingModes(head: string, offset: string): string[] {
  const inner = offset === '#<offset>' ? `{, ${offset}}` : `, ${offset}`;
  return [
    `${head}, [<Rn>${inner}] ; P=1 W=0`,
    `${head}, [<Rn>${inner}]! ; P=1 W=1`,
    `${head}, [<Rn>], ${offset} ; P=0 W=1`,
  ];
}

const CONSTANT = '#<offset>';
const INDEX = '<index>{, <shift>}';

/** ARM spends the encoding of "write back, post-indexed" on the unprivileged forms. */
function armModes(bits: (P: string, W: string) => string, rules = ''): string[] {
  return [`${bits('1', 'W')} ; P=1 ${rules}`, `${bits('0', '0')} ; W=1 ${rules}`];
}

/** Halfwords, signed bytes and pairs came late to ARM, and have a cramped format of their own. */
function armExtra(L: number, kind: string, Rt: string, indexed: boolean): (P: string, W: string) => string {
  const [high, low] = indexed ? ['0000', 'Rm:4'] : ['imm:4', 'imm:4'];
  return (P, W) => `cond:4 000 ${P} U ${Number(!indexed)} ${W} ${L} Rn*:4 ${Rt} ${high} 1 ${kind} 1 ${low}`;
}

/** `size` is log2 of the bytes; `narrow` is the 16-bit opcode with an index, then with a constant if there is one. */
function single(name: string, size: number, narrow: string): InstructionDefinition[] {
  const L = Number(name.startsWith('ldr'));
  const signed = name[3] === 's';
  const [narrowIndexed, ...narrowConstant] = narrow.split(' ');
  const isWord = size === 2;
  const Rt = isWord ? 'Rt*:4' : 'Rt:4';
  const arm = (indexed: boolean): ((P: string, W: string) => string) => {
    if (signed || size === 1) return armExtra(L, `${Number(signed)} ${size}`, Rt, indexed);
    const offset = indexed ? 'amount:5 type:2 0 Rm:4' : 'imm:12';
    return (P, W) => `cond:4 01 ${Number(indexed)} ${P} U ${Number(!isWord)} ${W} ${L} Rn*:4 ${Rt} ${offset}`;
  };
  const wide = (U: string, Rn = 'Rn:4', target = L ? Rt : 'Rt:4'): string =>
    `1111100 ${Number(signed)} ${U} ${formatBinary(size, 2)} ${L} ${Rn} ${target}`;
  const semantics = L ? load(8 << size, signed) : store(8 << size);
  const stackAlias = L ? 'pop <single> ; P=0 U=1' : 'push <single> ; P=1 U=0';
  const unprivileged = `${name}t <Rt>, [<Rn>`;
  return [
    defineInstruction({
      syntax: [
        ...(isWord ? [`${stackAlias} W=1 Rn=13 imm=4`] : []),
        ...addressingModes(`${name} <Rt>`, CONSTANT),
        ...(L ? [`${name} <Rt>, <literal> ; P=1 Rn=15`] : []),
        ...(L && isWord ? ['ldr <Rt>, =<pooled> ; P=1 Rn=15'] : []),
      ],
      arm: armModes(arm(false)),
      thumb: [
        ...narrowConstant.map((opcode) => `${opcode} imm@${size}:5 Rn:3 Rt:3 ; P=1 U=1`),
        ...(isWord ? [`1001 ${L} Rt:3 imm@2:8 ; Rn=13 P=1 U=1`] : []),
        ...(L && isWord ? ['01001 Rt:3 imm@2:8 ; Rn=15 P=1 U=1'] : []),
        `${wide('1')} imm:12 ; P=1 U=1`,
        `${wide('0')} 1 P U W imm:8`,
        ...(L ? [`${wide('U', '1111')} imm:12 ; Rn=15 P=1`] : []),
      ],
      semantics,
    }),
    defineInstruction({
      syntax: addressingModes(`${name} <Rt>`, INDEX),
      arm: armModes(arm(true)),
      thumb: [`0101 ${narrowIndexed} Rm:3 Rn:3 Rt:3 ; P=1 U=1`, `${wide('0')} 000000 amount:2 Rm:4 ; P=1 U=1`],
      semantics,
    }),
    // With no MMU, accessing memory as User mode would changes nothing.
    defineInstruction({
      syntax: [`${unprivileged}]{, ${CONSTANT}} ; P=0 W=1`, `${unprivileged}{, ${CONSTANT}}] ; P=1 W=0`],
      arm: `${arm(false)('0', '1')} ; W=1`,
      thumb: `${wide('0', 'Rn:4', 'Rt:4')} 1110 imm:8 ; P=1 U=1`,
      semantics,
    }),
    defineInstruction({ syntax: `${unprivileged}], ${INDEX} ; W=1`, arm: `${arm(true)('0', '1')} ; W=1`, semantics }),
  ];
}

/** In ARM the first register of a pair is even, and the second is the next. */
const EVEN_RT = 'Rt@1:3 0';
const PAIRED = 'Rt2=afterRt Rt!=14';
const PAIR = '<Rt>{, <Rt2>}';

function pair(name: string, L: number): InstructionDefinition[] {
  const arm = (indexed: boolean): string[] => armModes(armExtra(0, L ? '10' : '11', EVEN_RT, indexed), PAIRED);
  const thumb = (P: string, W: string): string => `1110100 ${P} U 1 ${W} ${L} Rn*:4 Rt:4 Rt2:4 imm@2:8`;
  const semantics = addressed((core, fields, address) => {
    core.requireAlignment(address, 4);
    transferPair(core, fields, address, L === 1);
  });
  const head = `${name} ${PAIR}`;
  return [
    defineInstruction({
      syntax: [...addressingModes(head, CONSTANT), ...(L ? [`${head}, <literal> ; P=1 Rn=15`] : [])],
      arm: arm(false),
      thumb: [`${thumb('1', 'W')} ; P=1`, `${thumb('0', '1')} ; W=1`],
      semantics,
    }),
    defineInstruction({ syntax: addressingModes(head, '<index>'), arm: arm(true), semantics }),
  ];
}

function exclusive(suffix: string, bytes: number, arm: string, thumb: string): InstructionDefinition[] {
  const isPair = bytes === 8;
  const operands = `${isPair ? PAIR : '<Rt>'}, [<Rn>${bytes === 4 ? '{, #<imm>}' : ''}]`;
  const [armRt, rules] = isPair ? [EVEN_RT, PAIRED] : ['Rt:4', ''];
  const wide = (L: number, Rd: string): string =>
    bytes === 4
      ? `11101000010 ${L} Rn:4 Rt:4 ${Rd} imm@2:8`
      : `11101000110 ${L} Rn:4 Rt:4 ${isPair ? 'Rt2:4' : '1111'} 01 ${thumb} ${Rd}`;
  const addressOf = (core: Core, { Rn, imm }: Fields): Value => {
    const address = imm ? core.get(Rn).add(imm) : core.get(Rn);
    core.requireAlignment(address, bytes);
    return address;
  };
  return [
    defineInstruction({
      syntax: `ldrex${suffix} ${operands}`,
      arm: `cond:4 00011 ${arm} 1 Rn:4 ${armRt} 1111 1001 1111 ; ${rules}`,
      thumb: wide(1, '1111'),
      semantics(core, fields) {
        const address = addressOf(core, fields);
        if (isPair) transferPair(core, fields, address, true);
        else core.set(fields.Rt, core.builder.load(address, 8 * bytes).zeroExtend(32));
        core.write('exclusive', 1);
        core.write('exclusive_address', address);
      },
    }),
    defineInstruction({
      syntax: `strex${suffix} <Rd>, ${operands}`,
      arm: `cond:4 00011 ${arm} 0 Rn:4 Rd:4 1111 1001 ${armRt} ; ${rules}`,
      thumb: wide(0, 'Rd:4'),
      semantics(core, fields) {
        const address = addressOf(core, fields);
        const reserved = core.read('exclusive').and(core.read('exclusive_address').eq(address));
        core.set(fields.Rd, reserved.not().zeroExtend(32));
        core.write('exclusive', 0);
        core.builder.onlyIf(reserved);
        if (isPair) transferPair(core, fields, address, false);
        else core.builder.store(address, core.get(fields.Rt).extract(0, 8 * bytes));
      },
    }),
  ];
}

function swap(name: string, bytes: number): InstructionDefinition {
  return defineInstruction({
    syntax: `${name} <Rt>, <Rm>, [<Rn>]`,
    arm: `cond:4 00010 ${bytes & 1} 00 Rn:4 Rt:4 0000 1001 Rm:4`,
    semantics(core, { Rt, Rm, Rn }) {
      const address = core.get(Rn);
      core.requireAlignment(address, bytes);
      core.builder.store(address, core.get(Rm).extract(0, 8 * bytes));
      core.set(Rt, core.builder.load(address, 8 * bytes).zeroExtend(32));
    },
  });
}

/** There is no cache to fill. */
function preload(name: string, instruction: number, write: number): InstructionDefinition[] {
  const arm = (indexed: number): string => `1111 01 ${indexed} ${1 - instruction} U ${1 - write} 01 Rn*:4 1111`;
  const thumb = (U: string, Rn = 'Rn:4'): string => `1111100 ${instruction} ${U} 0 ${write} 1 ${Rn} 1111`;
  const semantics = (): void => undefined;
  return [
    defineInstruction({
      syntax: [`${name} [<Rn>{, ${CONSTANT}}]`, ...(write ? [] : [`${name} <literal> ; Rn=15`])],
      arm: `${arm(0)} imm:12`,
      thumb: [
        `${thumb('1')} imm:12 ; U=1`,
        `${thumb('0')} 1100 imm:8`,
        ...(write ? [] : [`${thumb('U', '1111')} imm:12 ; Rn=15`]),
      ],
      semantics,
    }),
    defineInstruction({
      syntax: `${name} [<Rn>, ${INDEX}]`,
      arm: `${arm(1)} amount:5 type:2 0 Rm:4`,
      thumb: `${thumb('0')} 000000 amount:2 Rm:4 ; U=1`,
      semantics,
    }),
  ];
}

export const LOAD_STORE: InstructionDefinition[] = [
  ...single('str', 2, '000 01100'),
  ...single('strh', 1, '001 10000'),
  ...single('strb', 0, '010 01110'),
  ...single('ldrsb', 0, '011'),
  ...single('ldr', 2, '100 01101'),
  ...single('ldrh', 1, '101 10001'),
  ...single('ldrb', 0, '110 01111'),
  ...single('ldrsh', 1, '111'),
  ...pair('strd', 0),
  ...pair('ldrd', 1),
  ...exclusive('', 4, '00', ''),
  ...exclusive('d', 8, '01', '11'),
  ...exclusive('b', 1, '10', '00'),
  ...exclusive('h', 2, '11', '01'),
  defineInstruction({
    syntax: 'clrex',
    arm: '11110101011111111111000000011111',
    thumb: '1111001110111111 1000111100101111',
    semantics: (core) => core.write('exclusive', 0),
  }),
  swap('swp', 4),
  swap('swpb', 1),
  ...preload('pld', 0, 0),
  ...preload('pldw', 0, 1),
  ...preload('pli', 1, 0),
];
