import { describe, expect, it } from 'vitest';
import { describeRegister, instructions } from '../../../strings/en/instructions/x86.ts';
import { indexDefinitions, matches, getSpecificity } from './decode.ts';
import { load } from './index.ts';
import { REP, REPNE } from './instruction.ts';
import { INSTRUCTIONS } from './instructions/all.ts';

const PREFIXES = [undefined, REP, REPNE].flatMap((repeat) =>
  [false, true].flatMap((operandSize) => [false, true].map((addressSize) => ({ repeat, operandSize, addressSize }))),
);

describe.each([32, 64])('the table in %i-bit mode', (wordBits) => {
  it('has no two equally specific rows that decode the same bytes', () => {
    const clashes = new Set();
    for (const [key, definitions] of indexDefinitions(INSTRUCTIONS)) {
      if (definitions.length === 1) continue;
      const opcode = key.split(',').map(Number);
      for (const rex of wordBits === 64 ? [0, 0x41, 0x48] : [0]) {
        for (const prefixes of PREFIXES) {
          for (let modrm = 0x80; modrm < 0x100; modrm++) {
            const head = { prefixes: { ...prefixes, rex }, opcode, modrm };
            const [first, second] = definitions.filter((definition) => matches(definition, head, wordBits));
            if (second && getSpecificity(first) === getSpecificity(second))
              clashes.add(`${first.encoding} and ${second.encoding}`);
          }
        }
      }
    }
    expect([...clashes]).toEqual([]);
  });
});

describe('decoding', () => {
  const decode = async (hex, options) => (await load(64, options)).decode(Buffer.from(hex, 'hex'), 0x1000, 0);

  it.each([
    ['66662e0f1f840000000000', 'nopw %cs:(%rax,%rax,1)', 'nop word ptr cs:[rax + rax*1]'],
    ['4190', 'xchg %eax, %r8d', 'xchg r8d, eax'],
    ['3effe0', 'notrack jmp *%rax', 'notrack jmp rax'],
    ['f2e9fa0f0000', 'bnd jmp 0x2000', 'bnd jmp 0x2000'],
    ['666648e8f80f0000', 'call 0x2000', 'call 0x2000'],
    ['dee9', 'fsubrp %st(0), %st(1)', 'fsubp st(1), st(0)'],
  ])('reads %s', async (hex, att, intel) => {
    const decoded = await decode(hex);
    expect([decoded.length, decoded.text(), decoded.text('intel')]).toEqual([hex.length / 2, att, intel]);
  });

  it.each([
    ['AVX', 'c5f877'],
    ['MMX', '0fefc0'],
    ['an instruction that is cut short', '48c7c001'],
    ['an instruction of 16 bytes', `${'66'.repeat(15)}90`],
  ])('refuses %s', async (_, hex) => {
    expect(await decode(hex)).toBeUndefined();
  });

  it('leaves out SSE when `integerOnly` is set', async () => {
    expect((await decode('0f57c0')).name).toBe('xorps');
    expect(await decode('0f57c0', { integerOnly: true })).toBeUndefined();
  });
});

describe('descriptions', () => {
  it('cover exactly the instructions in the table', () => {
    expect(Object.keys(instructions).sort()).toEqual(
      [...new Set(INSTRUCTIONS.map((definition) => definition.name))].sort(),
    );
  });

  it('name only the special registers', () => {
    expect(['rsp', 'zf', 'rax'].map(describeRegister)).toEqual(['stack pointer', 'zero flag', undefined]);
  });
});
