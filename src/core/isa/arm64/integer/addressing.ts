// The addressing modes, which general and floating-point registers share.
import { extend } from '../../../machine/saturation.ts';
import type { Value } from '../../../machine/value.ts';
import type { Execution, Semantics } from '../execution.ts';
import { formatBinary, type FormText, type InstructionDefinition, type RowOptions } from '../definition.ts';
import type { defineInstruction as integerRow } from './operands.ts';

type Declare = typeof integerRow;
type Move = (x: Execution, address: Value, field: string) => void;

/** One kind of load or store, which exists in several addressing modes. */
export interface Transfer {
  name: string;
  /** How the register, or each way to write what stands in its place, is spelled. */
  registers: readonly string[];
  /** The logarithm of its size in bytes. */
  scale: number;
  move: Move;
}

/** The base register. The processor checks sp's alignment whenever sp is one, except in a prefetch. */
export function getBaseAddress({ builder, f, get }: Execution): Value {
  const base = get('Rn');
  if (f.Rn === 31 && !f.advisory) builder.raise({ kind: 'misaligned-sp' }, base.extract(0, 4).ne(0));
  return base;
}

export function checkAlignment({ builder }: Execution, address: Value, alignment: number): Value {
  builder.raise({ kind: 'misaligned-access', alignment }, address.and(alignment - 1).ne(0));
  return address;
}

export function displace(address: Value, offset: number): Value {
  if (offset === 0) return address;
  return offset < 0 ? address.sub(-offset) : address.add(offset);
}

export function load(signed = false): Move {
  return ({ builder, f, set, bitsOf }, address, field) =>
    set(field, extend(builder.load(address, 8 << f.scale), bitsOf(field), signed));
}

export const store: Move = ({ builder, f, get }, address, field) =>
  builder.store(address, get(field).resize(8 << f.scale));

type Indexing = 'offset' | 'pre' | 'post';
type Access = (x: Execution, address: Value) => void;

function indexed(indexing: Indexing, offset: string, access: Access): Semantics {
  return (x) => {
    const base = getBaseAddress(x);
    const moved = displace(base, x.number(offset));
    access(x, indexing === 'post' ? base : moved);
    if (indexing !== 'offset') x.set('Rn', moved);
  };
}

function formatAddress(indexing: Indexing, offset: string): string {
  if (indexing === 'offset') return `[<Xn|SP>{, #<${offset}>}]`;
  return indexing === 'pre' ? `[<Xn|SP>, #<${offset}>]!` : `[<Xn|SP>], #<${offset}>`;
}

/** `head` is the encoding's top ten bits, with `?` for the bit that marks a scaled offset. */
export function defineSingleTransfers(
  defineInstruction: Declare,
  head: string,
  transfer: Transfer,
): InstructionDefinition[] {
  const { name, registers, scale, move } = transfer;
  const advisory = Number(name === 'prfm');
  const access: Access = (x, address) => move(x, address, 'Rt');
  const spell = (address: string, mnemonic = name): string[] =>
    registers.map((register) => `${mnemonic} ${register}, ${address}`);
  const declare = (
    rowName: string,
    tail: string,
    forms: FormText[],
    semantics: Semantics,
    options?: RowOptions,
  ): InstructionDefinition => {
    const encoding = `${head.replace('?', tail.startsWith('imm12') ? '1' : '0')} ${tail} Rn:5 Rt:5`;
    return defineInstruction(rowName, encoding, forms, semantics, { ...options, given: { scale, advisory } });
  };
  const unscaled = name.replace(/^(ld|st|prf)/, '$1u');
  const near = formatAddress('offset', 'offset9');
  return [
    declare(name, 'imm12:12', spell(formatAddress('offset', 'offset')), indexed('offset', 'offset', access)),
    declare(
      unscaled,
      '0 imm9:9 00',
      [...spell(near, unscaled), ...spell(near, `~${name}`)],
      indexed('offset', 'offset9', access),
    ),
    declare(
      name,
      '1 Rm:5 signed 1 long S 10',
      [
        ...spell('[<Xn|SP>, <Xm>] | signed=0 long=1 S=0'),
        ...spell('[<Xn|SP>, <Rindex>, <widen>] | S=0').map((text): FormText => [text, (f) => f.signed || !f.long]),
        ...spell('[<Xn|SP>, <Rindex>, <widen> #<scale>]'),
      ],
      (x) => access(x, getBaseAddress(x).add(extend(x.get('Rm'), 64, !!x.f.signed).shl(x.f.S * scale))),
    ),
    ...(advisory ? [] : (['post', 'pre'] as const)).map((indexing, pre) =>
      declare(
        name,
        `0 imm9:9 ${pre} 1`,
        spell(formatAddress(indexing, 'offset9')),
        indexed(indexing, 'offset9', access),
        {
          distinct: [['Rt', 'Rn']],
        },
      ),
    ),
  ];
}

/** An access with a small offset in bytes, of a kind that has no other addressing mode. */
export function defineUnscaledTransfer(
  defineInstruction: Declare,
  name: string,
  encoding: string,
  form: string,
  transfer: Transfer,
): InstructionDefinition {
  const semantics = indexed('offset', 'offset9', (x, address) => transfer.move(x, address, 'Rt'));
  const forms = `${form} ${transfer.registers[0]}, ${formatAddress('offset', 'offset9')}`;
  return defineInstruction(name, `${encoding} Rn:5 Rt:5`, forms, semantics, { given: { scale: transfer.scale } });
}

/** `head` is the encoding's top six bits. */
export function definePairTransfers(
  defineInstruction: Declare,
  head: string,
  { name, registers, scale, move }: Transfer,
): InstructionDefinition[] {
  const loads = name.startsWith('ld');
  const access: Access = (x, address) => {
    move(x, address, 'Rt');
    move(x, address.add(1 << scale), 'Rt2');
  };
  const modes = (['offset', 'post', 'offset', 'pre'] as const).map((indexing, mode) => {
    const distinct: [string, string][] = loads ? [['Rt', 'Rt2']] : [];
    if (indexing !== 'offset') distinct.push(['Rt', 'Rn'], ['Rt2', 'Rn']);
    return defineInstruction(
      mode ? name : name.replace('p', 'np'),
      `${head} 0 ${formatBinary(mode, 2)} ${Number(loads)} imm7:7 Rt2:5 Rn:5 Rt:5`,
      `${registers[0]}, ${registers[0].replace('>', '2>')}, ${formatAddress(indexing, 'offset7')}`,
      indexed(indexing, 'offset7', access),
      { given: { scale }, distinct },
    );
  });
  // Mode 0 only adds a hint that the data will not be used again, and has no sign-extending form.
  return name === 'ldpsw' ? modes.slice(1) : modes;
}

/** `head` is the encoding's top six bits. */
export function defineLiteralLoad(
  defineInstruction: Declare,
  head: string,
  { name, registers, scale, move }: Transfer,
): InstructionDefinition {
  return defineInstruction(
    name,
    `${head} 00 imm19:19 Rt:5`,
    registers.flatMap((register) => [`${register}, <label19>`, `~${register}, =<value>`]),
    (x) => move(x, x.constant('label19', 64), 'Rt'),
    { given: { scale } },
  );
}
