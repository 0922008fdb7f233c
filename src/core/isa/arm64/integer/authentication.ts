// Pointer authentication. Real processors sign with a secret cipher and random keys; this one uses a keyed mix with
// fixed keys, so that every run is the same.
import type { IrBuilder } from '../../../machine/ir-builder.ts';
import type { Value } from '../../../machine/value.ts';
import { read, write, type Execution } from '../execution.ts';
import { formatBinary, type InstructionDefinition } from '../definition.ts';
import { branchWithLink } from './branch.ts';
import { defineInstruction } from './operands.ts';
import { getHintEncoding } from './system.ts';

/** The signature takes the rest of a pointer. */
export const ADDRESS_BITS = 48;

/** For instructions A and B, for data A and B, and for `pacga`. */
const KEYS = [0x243f6a8885a308d3n, 0x13198a2e03707344n, 0xa4093822299f31d0n, 0x082efa98ec4e6c89n, 0x452821e638d01377n];

function mix(value: Value, modifier: Value, key: number): Value {
  const stir = (bits: Value): Value => bits.xor(bits.shr(32)).mul(0x9e3779b97f4a7c15n);
  return stir(stir(stir(value.xor(KEYS[key])).add(modifier)));
}

function strip(pointer: Value): Value {
  return pointer.extract(0, ADDRESS_BITS).zeroExtend(64).from({ kind: 'computed' });
}

/** The signature is odd, so that a plain pointer never passes for a signed one. */
function sign(pointer: Value, modifier: Value, key: number): Value {
  const signature = mix(pointer, modifier, key).extract(ADDRESS_BITS, 64 - ADDRESS_BITS);
  return pointer.insert(ADDRESS_BITS, signature.or(1));
}

function authenticate(builder: IrBuilder, pointer: Value, modifier: Value, key: number): Value {
  const address = strip(pointer);
  builder.raise({ kind: 'authentication-failed' }, sign(address, modifier, key).ne(pointer));
  return address;
}

/** Signs or authenticates, as the definition's `checks` says. */
function apply({ builder, f }: Execution, pointer: Value, modifier: Value): Value {
  const key = f.data * 2 + f.key;
  return f.checks ? authenticate(builder, pointer, modifier, key) : sign(pointer, modifier, key);
}

function zero(builder: IrBuilder): Value {
  return builder.constant(64, 0);
}

const DATA_PROCESSING = '1 10 11010110 00001';

/** The hints keep their registers implicit, so that older processors can take them for `nop`. */
function defineSigning(verb: string, checks: number): InstructionDefinition[] {
  const hint = (
    suffix: string,
    number: (key: number) => number,
    pointer: string,
    modifier?: string,
  ): InstructionDefinition[] =>
    ['a', 'b'].map((letter, key) =>
      defineInstruction(
        `${verb}i${letter}${suffix}`,
        getHintEncoding(number(key)),
        '',
        (x) =>
          write(
            x.builder,
            pointer,
            apply(x, read(x.builder, pointer), modifier ? read(x.builder, modifier) : zero(x.builder)),
          ),
        { given: { checks, key, data: 0 } },
      ),
    );
  return [
    ...hint('sp', (key) => 25 + 4 * checks + 2 * key, 'x30', 'sp'),
    ...hint('z', (key) => 24 + 4 * checks + 2 * key, 'x30'),
    ...hint('1716', (key) => 8 + 4 * checks + 2 * key, 'x17', 'x16'),
    ...['i', 'd'].flatMap((letter, data) => {
      const name = verb + letter;
      const kind = `checks=${checks} data=${data} key`;
      return [
        defineInstruction(name, `${DATA_PROCESSING} 000 ${kind} Rn:5 Rd:5`, `${name}<key> <Xd>, <Xn|SP>`, (x) =>
          x.set('Rd', apply(x, x.get('Rd'), x.get('Rn'))),
        ),
        defineInstruction(name, `${DATA_PROCESSING} 001 ${kind} 11111 Rd:5`, `${name}z<key> <Xd>`, (x) =>
          x.set('Rd', apply(x, x.get('Rd'), zero(x.builder))),
        ),
      ];
    }),
  ];
}

function defineAuthenticatedBranches(name: string, links: number): InstructionDefinition[] {
  const go = ({ builder, f, get }: Execution, modifier: Value): void => {
    const target = authenticate(builder, get('Rn'), modifier, f.key);
    if (links) branchWithLink(builder, target);
    else builder.jump(target);
  };
  const encoding = (Z: number): string => `1101011 ${Z} ${formatBinary(links, 3)} 11111 00001 key Rn:5`;
  return [
    defineInstruction(`${name}a`, `${encoding(1)} Rm:5`, `${name}<key> <Xn>, <Xm|SP>`, (x) => go(x, x.get('Rm'))),
    defineInstruction(`${name}a`, `${encoding(0)} 11111`, `${name}<key>z <Xn>`, (x) => go(x, zero(x.builder))),
  ];
}

export const AUTHENTICATION_INSTRUCTIONS: readonly InstructionDefinition[] = [
  ...['pac', 'aut'].flatMap(defineSigning),
  ...['bra', 'blra'].flatMap(defineAuthenticatedBranches),
  defineInstruction('retaa', '1101011 0010 11111 00001 key 11111 11111', 'reta<key>', ({ builder, f }) =>
    builder.return(authenticate(builder, read(builder, 'x30'), read(builder, 'sp'), f.key)),
  ),
  defineInstruction('xpaclri', getHintEncoding(7), '', ({ builder }) =>
    write(builder, 'x30', strip(read(builder, 'x30'))),
  ),
  ...['xpaci', 'xpacd'].map((name, data) =>
    defineInstruction(name, `${DATA_PROCESSING} 01000 ${data} 11111 Rd:5`, '<Xd>', ({ get, set }) =>
      set('Rd', strip(get('Rd'))),
    ),
  ),
  defineInstruction('pacga', '1 00 11010110 Rm:5 001100 Rn:5 Rd:5', '<Xd>, <Xn>, <Xm|SP>', ({ get, set }) =>
    set('Rd', mix(get('Rn'), get('Rm'), 4).shr(32).shl(32)),
  ),
];
