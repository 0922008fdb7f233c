// The questions that the front end's tests and their oracle share. Clang's and GCC's answers are in fixtures/answers.json.
import * as fc from 'fast-check';
import { readFileSync } from 'node:fs';

export function getFixtureUrl(name: string): URL {
  return new URL(`../fixtures/${name}`, import.meta.url);
}

function readLines(name: string): string[] {
  return readFileSync(getFixtureUrl(name), 'utf8').trimEnd().split('\n');
}

/** Valid and invalid programs. The file has one a line, with `⏎` for a newline. */
export const PROGRAMS = readLines('programs.txt').map((line) => line.replaceAll('⏎', '\n'));

export const EXPRESSIONS = readLines('expressions.txt');

/** Defines `v0`, `v1` and so on, with the value of each of `EXPRESSIONS`. */
export const EXPRESSION_SOURCE = [
  ...['float', 'limits', 'stdarg', 'stddef', 'stdint'].map((name) => `#include <${name}.h>`),
  ...EXPRESSIONS.map((expression, index) => `long long v${index} = ${expression};`),
].join('\n');

const INTEGER_BITS = Object.entries({ char: 8, 'unsigned short': 16, int: 32, long: 32, 'long long': 64 });
const bitField = fc
  .tuple(fc.constantFrom(...INTEGER_BITS), fc.nat(64), fc.boolean())
  .map(([[type, bits], width, isNamed]) => {
    const bounded = width > 56 ? 0 : width % (bits + 1);
    return `${type} ${isNamed && bounded > 0 ? '@' : ''} : ${bounded};`;
  });
const ordinary = fc.constantFrom(
  'char @;',
  'short @[3];',
  'double @;',
  'void *@;',
  'long double @;',
  '_Alignas(8) char @;',
  'int @ __attribute__((packed));',
);
const record = fc.tuple(
  fc.constantFrom('struct', 'struct', 'struct', 'union'),
  fc.constantFrom('', '', '', '__attribute__((packed))', '__attribute__((aligned(16)))'),
  fc.constantFrom('', '', '', '1', '2', '4'),
  fc.array(fc.oneof(bitField, bitField, ordinary), { minLength: 1, maxLength: 6 }),
);

/** Each defines one variable of a struct or union type. */
export const RECORDS = (await fc.sample(fc.noBias(record), { seed: 1, numRuns: 200 })).map(
  ([keyword, attribute, packing, members], index) => {
    const body = members.map((member, memberIndex) => member.replace('@', `m${memberIndex}`)).join(' ');
    return `#pragma pack(${packing})\n${keyword} ${attribute} r${index} { ${body} } v${index};`;
  },
);
