// C17's keywords, the extensions that are accepted, and those that are refused by name.

function createSet(words: string): ReadonlySet<string> {
  return new Set(words.split(' '));
}

/** GCC's and Microsoft's other spellings of keywords. */
export const KEYWORD_ALIASES = new Map([
  ...['const', 'volatile', 'restrict', 'inline', 'signed', 'typeof', 'asm'].flatMap(
    (word) =>
      [
        [`__${word}`, word],
        [`__${word}__`, word],
      ] as const,
  ),
  ...Object.entries({
    __attribute: '__attribute__',
    __alignof: '_Alignof',
    __alignof__: '_Alignof',
    __int8: 'char',
    __int16: 'short',
    __int32: 'int',
  }),
]);

export const TYPE_WORDS = createSet('void _Bool char short int long float double signed unsigned __int64 __int128');
export const STORAGE_CLASSES = createSet('typedef extern static auto register');
export const OTHER_SPECIFIERS = createSet(
  'const volatile restrict inline _Noreturn _Alignas struct union enum typeof __attribute__ __declspec',
);
const OTHER_KEYWORDS = createSet(
  'break case continue default do else for goto if return sizeof switch while _Alignof _Generic _Static_assert',
);

export const UNSUPPORTED_KEYWORD =
  /^(?:asm|_Complex|__complex(?:__)?|_Imaginary|_Atomic|_Thread_local|__thread|__auto_type|__label__|__(?:real|imag)__|_(?:Bit|Ext)Int|_(?:Float|Decimal)\d+x?|__(?:fp16|bf16|float80|float128)|__m(?:64|128|256|512)[di]?|__ptr(?:32|64)|__(?:thiscall|vectorcall|regcall))$/;

export function isKeyword(word: string): boolean {
  return (
    TYPE_WORDS.has(word) ||
    STORAGE_CLASSES.has(word) ||
    OTHER_SPECIFIERS.has(word) ||
    OTHER_KEYWORDS.has(word) ||
    UNSUPPORTED_KEYWORD.test(word)
  );
}
