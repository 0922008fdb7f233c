import { describe, expect, it } from 'vitest';
import { TARGETS } from '../../abi/targets.ts';
import { assemble } from '../../assembler/assemble.ts';
import { createCursor } from '../../assembler/cursor.ts';
import { evaluate } from '../../assembler/evaluate.ts';
import { createSyntax } from './syntax.ts';

const INTEL = '.intel_syntax noprefix\n';
const hex = (bytes) => Buffer.from(bytes).toString('hex');

async function getFirstInstruction(text, target = 'x86-64-linux') {
  const { program } = await assemble(text, { target });
  const [{ address, size }] = program.lineTable;
  const segment = program.segments.find(({ kind }) => kind === 'code');
  return {
    program,
    address,
    bytes: Buffer.from(segment.bytes)
      .subarray(address - segment.address)
      .subarray(0, size),
  };
}

describe('errors', () => {
  it.each([
    ['addb $256, %al', 6, { kind: 'out-of-range', minimum: -128n, maximum: 255n }],
    ['addq $0x80000000, %rax', 6, { kind: 'out-of-range', minimum: -(2n ** 31n), maximum: 2n ** 31n - 1n }],
    ['movl 0x80000000(%rax), %ecx', 6, { kind: 'out-of-range', maximum: 2n ** 31n - 1n }],
    ['loop .+200', 6, { kind: 'target-out-of-reach', distance: 198 }],
    ['mov $1, (%rax)', 1, { kind: 'ambiguous-size', choices: ['movb', 'movw', 'movl', 'movq'] }],
    [`${INTEL}movzx eax, [rax]`, 1, { kind: 'ambiguous-size', choices: ['byte ptr', 'word ptr'] }],
    ['movl (%rax), (%rbx)', 14, { kind: 'two-memory-operands' }],
    ['movl %rax, %rbx', 6, { kind: 'wrong-operand-size' }],
    ['push %eax', 6, { kind: 'wrong-operand-size', stackBits: 64 }],
    ['lea %rax, %rbx', 5, { kind: 'bad-operands', forms: ['lea addr, r'] }],
    ['movb %ah, %sil', 6, { kind: 'high-byte-unreachable', name: 'ah' }],
    ['movl (%rax,%rsp), %ecx', 6, { kind: 'bad-address', reason: 'stack-index' }],
    ['movl (%rax,%rbx,3), %ecx', 6, { kind: 'bad-address', reason: 'scale' }],
    [`${INTEL}mov eax, [rax - rbx]`, 17, { kind: 'bad-address', reason: 'shape' }],
    [`${INTEL}mov eax, rbx + 1`, 10, { kind: 'bad-address', reason: 'brackets' }],
    ['lock addl %eax, %ebx', 1, { kind: 'bad-prefix', prefix: 'lock' }],
    ['movl %exa, %ebx', 7, { kind: 'unknown-register', name: 'exa' }],
    ['vaddps %ymm0, %ymm1, %ymm2', 1, { kind: 'unsupported-instruction', name: 'vaddps', family: 'AVX' }],
    [`${INTEL}movq mm0, rax`, 6, { kind: 'unsupported-instruction', name: 'mm0', family: 'MMX' }],
  ])('%s', async (text, column, problem) => {
    const { diagnostics } = await assemble(text, { target: 'x86-64-linux' });
    expect(diagnostics).toMatchObject([{ column, problem }]);
  });
});

describe('symbols', () => {
  it('reads a bare name in Intel syntax as a number if it is a constant, and otherwise as memory', async () => {
    expect(hex((await getFirstInstruction(`${INTEL}mov ecx, n\n.equ n, 5`)).bytes)).toBe('b905000000');
    expect(hex((await getFirstInstruction(`${INTEL}mov ecx, n\nn: ret`)).bytes)).toMatch(/^8b0c25/);
  });

  it.each(['dx', 'st', 'word', 'offset', 'ptr'])('reads a variable called %s as compilers print it', async (name) => {
    for (const operand of [`DWORD PTR ${name}[rip]`, `dword ptr [rip + ${name}]`]) {
      expect(hex((await getFirstInstruction(`${INTEL}mov eax, ${operand}\n${name}: ret`)).bytes)).toBe('8b0500000000');
    }
    expect(hex((await getFirstInstruction(`${INTEL}lea rax, ${name}[rip]\n${name}: ret`)).bytes)).toBe(
      '488d0500000000',
    );
  });

  it('counts _GLOBAL_OFFSET_TABLE_ from the instruction on i386', async () => {
    const text = 'addl $_GLOBAL_OFFSET_TABLE_, %ebx\n.long _GLOBAL_OFFSET_TABLE_';
    const { program, address, bytes } = await getFirstInstruction(text, 'i386-linux');
    const [segment] = program.segments;
    expect(address + bytes.readInt32LE(2)).toBe(Buffer.from(segment.bytes).readUInt32LE(address - segment.address + 6));
  });
});

describe('a pasted line without its bytes', () => {
  it.each([
    [64, 'nopl (%rax,%rax)', '0f1f440000'],
    [64, 'nopl 0x0(%rax)', '0f1f8000000000'],
    [64, 'data16 cs nopw 0x0(%rax,%rax,1)', '2e66660f1f840000000000'],
    [64, 'nopw %cs:(%rax,%rax)', '6666662e660f1f840000000000'],
    [64, 'nop', '6690'],
    [64, 'sub $0x8,%rsp', '4881ec08000000'],
    [64, 'push $0x0', '6800000000'],
    [64, 'jmp 0x1010', 'e90b000000'],
    [64, 'jmp 0x1010', 'eb0e'],
    [64, 'addr32 call 0x1010', '67e80a000000'],
    [32, 'lea 0x0(%esi,%eiz,1),%esi', '8db42600000000'],
    [32, 'fstp %st(0)', '9bddd8'],
  ])('in %i-bit mode, %s can be %s', (wordBits, text, bytes) => {
    const target = TARGETS[wordBits === 64 ? 'x86-64-linux' : 'i386-linux'];
    const encode = createSyntax(wordBits).createReader({ target, pasted: true }).instruction(createCursor(text));
    const resolve = (expression) => ({ value: evaluate(expression).value, absolute: true });
    expect(hex(encode({ address: 0x1000, exactLength: bytes.length / 2, minimumLength: 0, resolve }))).toBe(bytes);
  });
});
