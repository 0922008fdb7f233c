// Ordered, exclusive and atomic accesses. With one processor, ordering asks for nothing more.
import { Value } from '../../../machine/value.ts';
import { read, write, type Execution, type Semantics } from '../execution.ts';
import { formatBinary, type InstructionDefinition, type RowOptions } from '../definition.ts';
import { checkAlignment, getBaseAddress, load, store } from './addressing.ts';
import { defineInstruction } from './operands.ts';

const ADDRESS = '[<Xn|SP>{, #<0>}]';

function getAlignedAddress(x: Execution, count = 1): Value {
  return checkAlignment(x, getBaseAddress(x), count << x.f.scale);
}

function loadExclusive(...fields: string[]): Semantics {
  return (x) => {
    const address = getAlignedAddress(x, fields.length);
    fields.forEach((field, index) => load()(x, address.add(index << x.f.scale), field));
    write(x.builder, 'monitor', address);
  };
}

function storeExclusive(...fields: string[]): Semantics {
  return (x) => {
    const address = getAlignedAddress(x, fields.length);
    const reserved = read(x.builder, 'monitor').eq(address);
    write(x.builder, 'monitor', 0);
    x.set('Rs', reserved.not().zeroExtend(32));
    x.builder.onlyIf(reserved);
    fields.forEach((field, index) => store(x, address.add(index << x.f.scale), field));
  };
}

function readModifyWrite(combine: (old: Value, operand: Value) => Value): Semantics {
  return (x) => {
    const address = getAlignedAddress(x);
    const old = x.builder.load(address, 8 << x.f.scale);
    x.builder.store(address, combine(old, x.get('Rs').resize(old.bits)));
    x.set('Rt', old.zeroExtend(x.bitsOf('Rt')));
  };
}

function compareAndSwap(count: number): Semantics {
  return (x) => {
    const { builder, f, get, set, bitsOf } = x;
    const address = getAlignedAddress(x, count);
    const bits = 8 << f.scale;
    const joined = (field: string): Value =>
      Value.concat(Array.from({ length: count }, (_, next) => get(field, next).resize(bits)));
    const old = builder.load(address, bits * count);
    builder.store(address, old.eq(joined('Rs')).select(joined('Rt'), old));
    old.lanes(bits).forEach((part, next) => set('Rs', part.zeroExtend(bitsOf('Rs')), next));
  };
}

/** In the order of their `opc` field. */
const OPERATIONS: Record<string, (old: Value, operand: Value) => Value> = {
  add: (old, operand) => old.add(operand),
  clr: (old, operand) => old.and(operand.not()),
  eor: (old, operand) => old.xor(operand),
  set: (old, operand) => old.or(operand),
  smax: (old, operand) => old.gtS(operand).select(old, operand),
  smin: (old, operand) => old.ltS(operand).select(old, operand),
  umax: (old, operand) => old.gtU(operand).select(old, operand),
  umin: (old, operand) => old.ltU(operand).select(old, operand),
};

function defineForSize(scale: number): InstructionDefinition[] {
  const suffix = ['b', 'h', '', ''][scale];
  const size = formatBinary(scale, 2);
  const declare = (
    name: string,
    encoding: string,
    forms: string[],
    semantics: Semantics,
    options?: RowOptions,
  ): InstructionDefinition =>
    defineInstruction(
      name,
      `${encoding} Rn:5 Rt:5`,
      forms.map((form) => form.replace(' ', `${suffix} `).replace('[]', ADDRESS)),
      semantics,
      { ...options, given: { scale, sf: Number(scale === 3) } },
    );
  const loadOrdered: Semantics = (x) => load()(x, getAlignedAddress(x), 'Rt');
  const status: [string, string][] = [
    ['Rs', 'Rt'],
    ['Rs', 'Rn'],
  ];
  const singles = [
    declare('ldxr', `${size} 001000 010 11111 A 11111`, ['ld<a>xr <Rt>, []'], loadExclusive('Rt')),
    declare('stxr', `${size} 001000 000 Rs:5 L 11111`, ['st<l>xr <Ws>, <Rt>, []'], storeExclusive('Rt'), {
      distinct: status,
    }),
    declare('ldar', `${size} 001000 110 11111 1 11111`, ['ldar <Rt>, []'], loadOrdered),
    declare('ldapr', `${size} 111000 101 11111 1 100 00`, ['ldapr <Rt>, []'], loadOrdered),
    declare('stlr', `${size} 001000 100 11111 1 11111`, ['stlr <Rt>, []'], (x) => store(x, getAlignedAddress(x), 'Rt')),
    declare('cas', `${size} 001000 1 A 1 Rs:5 L 11111`, ['cas<a><l> <Rs>, <Rt>, []'], compareAndSwap(1)),
    declare(
      'swp',
      `${size} 111000 A L 1 Rs:5 1 000 00`,
      ['swp<a><l> <Rs>, <Rt>, []'],
      readModifyWrite((_, operand) => operand),
    ),
    ...Object.entries(OPERATIONS).map(([name, combine], opc) =>
      declare(
        `ld${name}`,
        `${size} 111000 A L 1 Rs:5 0 ${formatBinary(opc, 3)} 00`,
        [`st${name}<l> <Rs>, [] | A=0 Rt=31`, `ld${name}<a><l> <Rs>, <Rt>, []`],
        readModifyWrite(combine),
      ),
    ),
  ];
  if (scale < 2) return singles;
  return [
    ...singles,
    declare('ldxp', `${size} 001000 011 11111 A Rt2:5`, ['ld<a>xp <Rt>, <Rt2>, []'], loadExclusive('Rt', 'Rt2'), {
      distinct: [['Rt', 'Rt2']],
    }),
    declare('stxp', `${size} 001000 001 Rs:5 L Rt2:5`, ['st<l>xp <Ws>, <Rt>, <Rt2>, []'], storeExclusive('Rt', 'Rt2'), {
      distinct: [...status, ['Rs', 'Rt2']],
    }),
    declare(
      'casp',
      `0 ${scale - 2} 001000 0 A 1 Rs:5 L 11111`,
      ['casp<a><l> <Rs>, <Rs+1>, <Rt>, <Rt+1>, []'],
      compareAndSwap(2),
      { valid: (f) => (f.Rs | f.Rt) % 2 === 0 },
    ),
  ];
}

export const ATOMIC_INSTRUCTIONS: readonly InstructionDefinition[] = [
  ...[0, 1, 2, 3].flatMap(defineForSize),
  defineInstruction('clrex', '1101010100 0 00 011 0011 CRm:4 010 11111', ['| CRm=15', '#<CRm>'], ({ builder }) =>
    write(builder, 'monitor', 0),
  ),
];
