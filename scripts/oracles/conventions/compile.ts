import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { ConventionName } from '../../../src/core/abi/convention.ts';
import { run } from '../toolchains.ts';
import type { Sample, SampleType } from './generate.ts';
import { MAP, VALUE_SIZE } from './image.ts';

const COMPILERS: Record<ConventionName, [flags: string, attribute?: string]> = {
  cdecl: ['--target=i686-linux-gnu -fno-pic'],
  stdcall: ['--target=i686-linux-gnu -fno-pic', 'stdcall'],
  fastcall: ['--target=i686-linux-gnu -fno-pic', 'fastcall'],
  'sysv-x86-64': ['--target=x86_64-linux-gnu'],
  'microsoft-x64': ['--target=x86_64-windows-msvc'],
  'aapcs32-soft': ['--target=armv7a-none-eabi -mfloat-abi=soft'],
  'aapcs32-hard': ['--target=armv7a-linux-gnueabihf'],
  aapcs64: ['--target=aarch64-linux-gnu'],
  'apple-arm64': ['--target=arm64-apple-macos13'],
  'swift-x86-64': ['--target=x86_64-apple-macos13', 'swiftcall'],
  'swift-arm64': ['--target=arm64-apple-macos13', 'swiftcall'],
};

/** Copies each scalar of a variable to the same offset in output slot `slot`, and so leaves padding untouched. */
function copyOut(variable: string, { scalars }: SampleType, slot: number): string {
  const copies = scalars.map(([path, type]) => {
    const to = `(char *)${MAP.IMAGE + MAP.OUTPUT + slot * VALUE_SIZE} + ((char *)&${variable}${path} - (char *)&${variable})`;
    const size = type === 'long double' ? '__LDBL_MANT_DIG__ == 64 ? 10 : sizeof(long double)' : `sizeof(${type})`;
    return `__builtin_memcpy_inline(${to}, &${variable}${path}, ${size});`;
  });
  return copies.join('\n');
}

/** A callee that writes out its arguments, and a caller that writes out what the stub returns. */
function generateSource({ result, parameters, named }: Sample, id: number, convention: ConventionName): string {
  const attribute = `__attribute__((${COMPILERS[convention][1] ?? ''}))`;
  const types = parameters.map((_, index) => `T${id}_${index}`);
  const declared = types.slice(0, named).map((type, index) => `${type} p${index}`);
  const unnamed = types
    .map((type, index) => `${type} p${index} = __builtin_va_arg(list, ${type});`)
    .slice(declared.length);
  const list = named === undefined ? declared.join() : `${declared.join()}, ...`;
  const input = (type: string): string => `*(${type} *)${MAP.IMAGE + MAP.INPUT}`;
  // The stub pops nothing, so the caller passes arguments only where they matter: for `al`.
  const variadic = convention === 'sysv-x86-64' ? [list, types.map(input).join()] : ['int, ...', '0'];
  const [stubList, passed] = named === undefined ? ['void', ''] : variadic;
  const call = `(*(R${id} (${attribute} **)(${stubList}))${MAP.IMAGE + MAP.STUB})(${passed})`;
  return `
    typedef ${result?.text ?? 'void'} R${id};
    ${parameters.map((type, index) => `typedef ${type.text} ${types[index]};`).join('\n')}
    ${attribute} R${id} callee${id}(${list}) {
      ${named === undefined ? '' : `__builtin_va_list list; __builtin_va_start(list, p${named - 1}); ${unnamed.join('\n')}`}
      ${parameters.map((type, index) => copyOut(`p${index}`, type, index)).join('\n')}
      ${result ? `return ${input(`R${id}`)};` : ''}
    }
    void caller${id}(void) { ${result ? `R${id} r = ${call}; ${copyOut('r', result, 0)}` : `${call};`} }`;
}

/** Writes code.bin, which refers to no symbol and so runs on Linux whatever it was compiled for. Gives its labels. */
export function compile(
  samples: Map<number, Sample>,
  convention: ConventionName,
  directory: string,
): Map<string, number> {
  writeFileSync(
    join(directory, 'code.c'),
    [...samples].map(([id, sample]) => generateSource(sample, id, convention)).join('\n'),
  );
  const clang = (step: string): string =>
    run(
      `clang-19 ${COMPILERS[convention][0]} -O1 -w -fno-strict-aliasing -fno-stack-protector ${step}`.split(' '),
      directory,
    );
  // swiftcall stores a whole register into a local struct of 3, 5, 6 or 7 bytes, and the optimiser then drops that
  // store as out of bounds. Doubling each local's space changes no signature and no call.
  const ir = clang('-Xclang -disable-llvm-passes -S -emit-llvm code.c -o -');
  writeFileSync(join(directory, 'code.ll'), ir.replace(/= alloca (%[\w.]+), align/g, '= alloca [2 x $1], align'));
  clang('-c code.ll -o code.o');
  const dump = (option: string): string =>
    run(['llvm-objdump-19', option, '-j', '.text', '-j', '__text', 'code.o'], directory);
  if (/^[\da-f]{8,} /m.test(dump('-r'))) throw new Error(`The code for ${convention} needs a linker:\n${dump('-r')}`);
  const rows = [...dump('-s').matchAll(/^ [\da-f]+ ([\da-f ]{35})/gm)].map(([, row]) => row.replaceAll(' ', ''));
  writeFileSync(join(directory, 'code.bin'), Buffer.from(rows.join(''), 'hex'));
  const labels = run(['llvm-nm-19', 'code.o'], directory).matchAll(/^([\da-f]+) T _?(\w+)/gm);
  return new Map([...labels].map(([, address, name]) => [name, parseInt(address, 16)]));
}
