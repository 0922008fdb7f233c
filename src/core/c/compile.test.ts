import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import {
  buildProgram,
  compileC,
  launch,
  TARGETS,
  type CompiledUnit,
  type CompileOptions,
  type TargetName,
} from '../index.ts';
import { runSources } from './codegen/testing/recording.ts';

const TARGET_NAMES = Object.keys(TARGETS) as TargetName[];
const AREA = 'int area(int w, int h) {\n  int a = w * h;\n  return a;\n}\n';

async function compileUnit(text: string, options: CompileOptions = {}): Promise<CompiledUnit> {
  const { unit, diagnostics } = await compileC({ name: 'main.c', text }, options);
  if (!unit) throw new Error(JSON.stringify(diagnostics));
  return unit;
}

function listInstructions({ assembly }: CompiledUnit): string[] {
  return assembly.split('\n').flatMap((line) => (/^ +\w/.test(line) ? line.trim().replace(/ +/g, ' ') : []));
}

describe('frames', () => {
  it.each([
    ['sum', 16],
    ['four', 16],
    ['five', 32],
    ['show', 48],
  ])('gives %s the %i bytes that the chapter on ARM64 frames prints', async (name, frameSize) => {
    const text = readFileSync(`content/listings/arm64-frames/${name}.c`, 'utf8');
    const unit = await compileUnit(text, { target: 'arm64-apple' });
    expect(unit.frameSizes[`_${name}`]).toBe(frameSize);
    expect(listInstructions(unit)[0]).toBe(`sub sp, sp, #${frameSize}`);
  });

  it('writes the instructions of clang -O0 for a leaf, each with its line', async () => {
    const unit = await compileUnit(AREA);
    expect(listInstructions(unit)).toEqual([
      'pushq %rbp',
      'movq %rsp, %rbp',
      'movl %edi, -4(%rbp)',
      'movl %esi, -8(%rbp)',
      'movl -4(%rbp), %eax',
      'imull -8(%rbp), %eax',
      'movl %eax, -12(%rbp)',
      'movl -12(%rbp), %eax',
      'popq %rbp',
      'retq',
    ]);
    const lines = unit.assembly
      .split('\n')
      .flatMap((text, index) => (/^ +\w/.test(text) ? unit.locations[index]?.line : []));
    expect(lines).toEqual([1, 1, 1, 1, 2, 2, 2, 3, 3, 3]);
  });

  it('describes variables as the compiled listings do', async () => {
    const { debug } = await compileUnit(`char tag[2];\n${AREA}`, { target: 'i386-linux' });
    const type = { kind: 'signed', name: 'int', size: 4 };
    expect(debug.functions.area).toEqual([
      { name: 'w', role: 'argument', type, frameOffset: 0 },
      { name: 'h', role: 'argument', type, frameOffset: 4 },
      { name: 'a', role: 'local', type, frameOffset: -12 },
    ]);
    expect(debug.globals.tag.type).toMatchObject({ kind: 'array', size: 2, element: { kind: 'char' } });
  });

  it('moves sp in a leaf only without the red zone', async () => {
    expect((await compileUnit(AREA)).assembly).not.toMatch(/sub/);
    expect((await compileUnit(AREA, { hasRedZone: false })).assembly).toMatch(/subq +\$\d+, %rsp/);
  });

  it.each(TARGET_NAMES)('catches an overflow with the stack protector on %s', async (target) => {
    const text = `int main(void) {
      int count = 17;
      char buffer[8];
      for (int i = 0; i < count; i++) buffer[i] = 'A';
      return 0;
    }`;
    const { program } = await buildProgram([{ name: 'main.c', text }], { target, hasStackProtector: true });
    expect(program?.imports.map(({ name }) => name).join()).toMatch(/__stack_chk_fail|__security_check_cookie/);
    const { session } = await launch(program!);
    session!.run(10_000);
    expect(JSON.stringify(session!.stop)).toMatch(/stack-smash|canary|protector/);
  });
});

describe('several files', () => {
  const MAIN = { name: 'main.c', text: 'int twice(int);\nint main(void) {\n  return twice(21);\n}\n' };

  it('takes the target from a hand-written function', async () => {
    const twice = { name: 'twice.s', text: '.globl twice\ntwice:\n  add w0, w0, w0\n  ret\n' };
    expect(await runSources([MAIN, twice], {})).toEqual({ stdout: '', exitCode: 42 });
  });

  it('keeps static names apart', async () => {
    const other = { name: 'twice.c', text: 'static int main = 2;\nint twice(int n) { return n * main; }' };
    expect(await runSources([MAIN, other], {})).toEqual({ stdout: '', exitCode: 42 });
  });

  it('reports a link error at the line of C', async () => {
    const { diagnostics } = await buildProgram([MAIN, { name: 'other.c', text: 'int other;' }]);
    expect(diagnostics).toMatchObject([
      { file: 'main.c', line: 3, problem: { kind: 'undefined-symbol', name: 'twice' } },
    ]);
  });
});

it.each(['armv7-linux', 'armv7-bare'] as const)('takes remainders by constants on %s', async (target) => {
  const divisors = ['2', '3', '7', '10', '-10', '64', '641', '2147483647', '(-2147483647 - 1)'];
  const values = [0, 1, -1, 9, -70, 123456789, 2147483647, -2147483648];
  const text = `int printf(const char *, ...);
    int values[] = {${values.join()}};
    int main(void) {
      for (int i = 0; i < ${values.length}; i++) {
        ${divisors.map((divisor) => `printf("%d %u ", values[i] % ${divisor}, values[i] % (unsigned)${divisor});`).join('\n')}
      }
    }`;
  const numbers = divisors.map((divisor) => (divisor.startsWith('(') ? -(2 ** 31) : Number(divisor)));
  const stdout = values
    .flatMap((value) => numbers.map((divisor) => `${value % divisor} ${(value >>> 0) % (divisor >>> 0)} `))
    .join('');
  expect(await runSources([{ name: 'main.c', text }], { target })).toEqual({ stdout, exitCode: 0 });
});
