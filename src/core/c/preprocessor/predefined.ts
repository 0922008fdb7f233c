// The macros that Clang predefines for each target, as far as portable programs and the standard headers use them.
import { getCPlatform } from '../../abi/c-platform.ts';
import type { Target } from '../../abi/targets.ts';
import { getDataModel } from '../../abi/types.ts';
import { getPointerSizedType } from '../types/basic-types.ts';

const SUFFIXES = { int: '', long: 'L', 'long long': 'LL' };

export function getPredefinedMacros(target: Target, isAssembly: boolean): string {
  const { pointer, long, longDouble, charIsSigned } = getDataModel(target);
  const { macros, wideCharacter } = getCPlatform(target);
  const word = getPointerSizedType(target);
  const maximum = long === 8 ? 'long' : 'long long';
  const int64 = target.system === 'apple' ? 'long long' : maximum;
  const getMaximum = (size: number, suffix: string): string => `${2n ** BigInt(8 * size - 1) - 1n}${suffix}`;
  const flags = [
    macros,
    '__STDC__ __STDC_HOSTED__ __LITTLE_ENDIAN__ __STDC_NO_ATOMICS__ __STDC_NO_COMPLEX__ __STDC_NO_THREADS__',
    long === 8 && '__LP64__ _LP64',
    pointer === 4 && '__ILP32__',
    !charIsSigned && '__CHAR_UNSIGNED__',
    isAssembly && '__ASSEMBLER__',
  ].flatMap((names) => (names ? names.split(' ') : []));
  const values = {
    STDC_VERSION: '201710L',
    GNUC: 4,
    GNUC_MINOR: 2,
    // Fixed, so that a program always compiles to the same bytes.
    DATE: '"Jan  1 1970"',
    TIME: '"00:00:00"',
    USER_LABEL_PREFIX: target.symbolPrefix,
    ORDER_LITTLE_ENDIAN: 1234,
    ORDER_BIG_ENDIAN: 4321,
    BYTE_ORDER: 1234,
    CHAR_BIT: 8,
    SIZEOF_SHORT: 2,
    SIZEOF_INT: 4,
    SIZEOF_LONG: long,
    SIZEOF_LONG_LONG: 8,
    SIZEOF_POINTER: pointer,
    SIZEOF_SIZE_T: pointer,
    SIZEOF_FLOAT: 4,
    SIZEOF_DOUBLE: 8,
    SIZEOF_LONG_DOUBLE: longDouble,
    INT_MAX: getMaximum(4, ''),
    LONG_MAX: getMaximum(long, 'L'),
    LONG_LONG_MAX: getMaximum(8, 'LL'),
    INTPTR_MAX: getMaximum(pointer, SUFFIXES[word]),
    SIZE_TYPE: `unsigned ${word}`,
    PTRDIFF_TYPE: word,
    INTPTR_TYPE: word,
    UINTPTR_TYPE: `unsigned ${word}`,
    INT64_TYPE: int64,
    INTMAX_TYPE: maximum,
    WCHAR_TYPE: wideCharacter,
    INT64_C_SUFFIX: SUFFIXES[int64],
    INTMAX_C_SUFFIX: SUFFIXES[maximum],
    INT64_PREFIX: quoteLength(int64),
    INTMAX_PREFIX: quoteLength(maximum),
    INTPTR_PREFIX: quoteLength(word),
  };
  return [
    ...flags.map((name) => (name.includes('=') ? name.replace('=', ' ') : `${name} 1`)),
    ...Object.entries(values).map(([name, value]) => `__${name}__ ${value}`),
    ...['cdecl', 'stdcall', 'fastcall'].map((name) => `__${name} __attribute__((${name}))`),
    ...['attribute', 'builtin', 'feature', 'extension'].map((name) => `__has_${name}(name) 0`),
  ]
    .map((definition) => `#define ${definition}\n`)
    .join('');
}

/** The length modifier that `printf` takes for `type`, as a string literal. */
function quoteLength(type: keyof typeof SUFFIXES): string {
  return `"${SUFFIXES[type].toLowerCase()}"`;
}
