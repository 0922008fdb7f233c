// The standard headers, for what the built-in library offers (docs/library.md). They are C, and take what differs
// between targets from the predefined macros. Each is read once in a translation unit.

function defineMacros(macros: Record<string, string | number>): string {
  return Object.entries(macros)
    .map(([name, value]) => `#undef ${name.split('(')[0]}\n#define ${name} ${value}\n`)
    .join('');
}

/** One declaration for each of `names`, which replaces the `@` in `pattern`. */
function declareEach(pattern: string, names: string): string {
  return names
    .split(' ')
    .map((name) => `${pattern.replaceAll('@', name)};\n`)
    .join('');
}

/** The same for `double` and `float`, which replace `T`. */
function declareMath(pattern: string, names: string): string {
  return (
    declareEach(pattern.replaceAll('T', 'double'), names) +
    declareEach(pattern.replaceAll('T', 'float').replace('@', '@f'), names)
  );
}

function defineIntegerType(bits: number, type: string, maximum: string, unsignedMaximum: string): string {
  return ['', '_least']
    .map(
      (family) =>
        `typedef signed ${type} int${family}${bits}_t; typedef unsigned ${type} uint${family}${bits}_t;\n` +
        defineMacros({
          [`INT${family.toUpperCase()}${bits}_MAX`]: maximum,
          [`INT${family.toUpperCase()}${bits}_MIN`]: `(-${maximum} - 1)`,
          [`UINT${family.toUpperCase()}${bits}_MAX`]: unsignedMaximum,
        }),
    )
    .join('');
}

const FORMAT_PREFIXES = {
  8: '',
  16: '',
  32: '',
  64: '__INT64_PREFIX__',
  MAX: '__INTMAX_PREFIX__',
  PTR: '__INTPTR_PREFIX__',
};
const SCAN_PREFIXES = { ...FORMAT_PREFIXES, 8: '"hh"', 16: '"h"' };

function defineFormats(family: string, prefixes: Record<string, string>, conversions: string[]): string {
  return Object.entries(prefixes)
    .flatMap(([width, prefix]) =>
      conversions.map((letter) => `#define ${family}${letter}${width} ${prefix} "${letter}"\n`),
    )
    .join('');
}

function defineSystemCalls(numbers: Record<string, number>): string {
  return Object.entries(numbers)
    .map(([name, number]) => `#define __NR_${name} ${number}\n#define SYS_${name} ${number}\n`)
    .join('');
}

const SIZE_AND_NULL = `typedef __SIZE_TYPE__ size_t;\n${defineMacros({ NULL: '((void *)0)' })}`;

export const HEADERS: Record<string, string> = {
  'alloca.h': defineMacros({ 'alloca(size)': '__builtin_alloca(size)' }),
  'asm/unistd.h': `#ifdef __APPLE__
${defineSystemCalls({ exit: 1, read: 3, write: 4 })}#elif !defined __linux__
#elif defined __x86_64__
${defineSystemCalls({ read: 0, write: 1, exit: 60, exit_group: 231 })}#elif defined __aarch64__
${defineSystemCalls({ read: 63, write: 64, exit: 93, exit_group: 94 })}#elif defined __arm__
${defineSystemCalls({ exit: 1, read: 3, write: 4, exit_group: 248 })}#else
${defineSystemCalls({ exit: 1, read: 3, write: 4, exit_group: 252 })}#endif`,
  'assert.h': `#undef assert
#define static_assert _Static_assert
#ifdef NDEBUG
#define assert(...) ((void)0)
#elif defined __APPLE__
_Noreturn void __assert_rtn(const char *, const char *, int, const char *);
#define assert(...) ((__VA_ARGS__) ? (void)0 : __assert_rtn(__func__, __FILE__, __LINE__, #__VA_ARGS__))
#elif defined _WIN32
_Noreturn void _assert(const char *, const char *, unsigned);
#define assert(...) ((__VA_ARGS__) ? (void)0 : _assert(#__VA_ARGS__, __FILE__, __LINE__))
#else
_Noreturn void __assert_fail(const char *, const char *, unsigned, const char *);
#define assert(...) ((__VA_ARGS__) ? (void)0 : __assert_fail(#__VA_ARGS__, __FILE__, __LINE__, __func__))
#endif`,
  'ctype.h': declareEach(
    'int @(int)',
    'isalnum isalpha isblank iscntrl isdigit isgraph islower isprint ispunct isspace isupper isxdigit tolower toupper',
  ),
  'errno.h': `#ifdef __APPLE__
#define __ERRNO_FUNCTION __error
#elif defined _WIN32
#define __ERRNO_FUNCTION _errno
#else
#define __ERRNO_FUNCTION __errno_location
#endif
int *__ERRNO_FUNCTION(void);
${defineMacros({ errno: '(*__ERRNO_FUNCTION())', EPERM: 1, ENOENT: 2, EINTR: 4, EIO: 5, EBADF: 9, ENOMEM: 12, EINVAL: 22, EDOM: 33, ERANGE: 34 })}`,
  'float.h': defineMacros({
    FLT_RADIX: 2,
    FLT_MANT_DIG: 24,
    FLT_DIG: 6,
    FLT_MIN_EXP: '(-125)',
    FLT_MAX_EXP: 128,
    FLT_MIN_10_EXP: '(-37)',
    FLT_MAX_10_EXP: 38,
    FLT_EPSILON: '0x1p-23F',
    FLT_MIN: '0x1p-126F',
    FLT_TRUE_MIN: '0x1p-149F',
    FLT_MAX: '0x1.fffffep127F',
    DBL_MANT_DIG: 53,
    DBL_DIG: 15,
    DBL_MIN_EXP: '(-1021)',
    DBL_MAX_EXP: 1024,
    DBL_MIN_10_EXP: '(-307)',
    DBL_MAX_10_EXP: 308,
    DBL_EPSILON: '0x1p-52',
    DBL_MIN: '0x1p-1022',
    DBL_TRUE_MIN: '0x1p-1074',
    DBL_MAX: '0x1.fffffffffffffp1023',
  }),
  'inttypes.h': `#include <stdint.h>\n${defineFormats('PRI', FORMAT_PREFIXES, ['d', 'i', 'o', 'u', 'x', 'X'])}${defineFormats('SCN', SCAN_PREFIXES, ['d', 'i', 'o', 'u', 'x'])}`,
  'iso646.h': defineMacros({
    and: '&&',
    and_eq: '&=',
    bitand: '&',
    bitor: '|',
    compl: '~',
    not: '!',
    not_eq: '!=',
    or: '||',
    or_eq: '|=',
    xor: '^',
    xor_eq: '^=',
  }),
  'limits.h': `${defineMacros({
    CHAR_BIT: 8,
    SCHAR_MIN: '(-128)',
    SCHAR_MAX: 127,
    UCHAR_MAX: 255,
    SHRT_MIN: '(-32768)',
    SHRT_MAX: 32767,
    USHRT_MAX: 65535,
    INT_MIN: '(-INT_MAX - 1)',
    INT_MAX: '__INT_MAX__',
    UINT_MAX: '4294967295U',
    LONG_MIN: '(-LONG_MAX - 1)',
    LONG_MAX: '__LONG_MAX__',
    ULONG_MAX: '(LONG_MAX * 2UL + 1)',
    LLONG_MIN: '(-LLONG_MAX - 1)',
    LLONG_MAX: '__LONG_LONG_MAX__',
    ULLONG_MAX: '(LLONG_MAX * 2ULL + 1)',
  })}#ifdef __CHAR_UNSIGNED__
${defineMacros({ CHAR_MIN: 0, CHAR_MAX: 255 })}#else
${defineMacros({ CHAR_MIN: '(-128)', CHAR_MAX: 127 })}#endif`,
  'malloc.h': '#include <stdlib.h>',
  'math.h':
    declareMath(
      'T @(T)',
      'sqrt fabs floor ceil trunc round rint nearbyint exp exp2 expm1 log log2 log10 log1p cbrt sin cos tan asin acos atan sinh cosh tanh asinh acosh atanh',
    ) +
    declareMath('T @(T, T)', 'fmod fmin fmax copysign pow hypot atan2') +
    declareMath('long @(T)', 'lround lrint') +
    declareEach('long double @l(long double)', 'sqrt fabs floor ceil trunc round rint nearbyint') +
    declareEach('long double @l(long double, long double)', 'fmod fmin fmax copysign') +
    declareMath('T @(T, T, T)', 'fma') +
    declareMath('T @(T, int)', 'ldexp') +
    declareMath('T @(T, int *)', 'frexp') +
    declareMath('T @(T, T *)', 'modf') +
    defineMacros({
      M_PI: Math.PI,
      M_PI_2: Math.PI / 2,
      M_PI_4: Math.PI / 4,
      M_E: Math.E,
      M_SQRT2: Math.SQRT2,
      M_LN2: Math.LN2,
      M_LN10: Math.LN10,
      INFINITY: '__builtin_inff()',
      HUGE_VAL: '__builtin_inf()',
      HUGE_VALF: '__builtin_inff()',
      NAN: '__builtin_nanf("")',
      'isnan(x)': '({ double __value = (x); __value != __value; })',
      'isinf(x)': '({ double __value = (x); __value == HUGE_VAL || __value == -HUGE_VAL; })',
      'isfinite(x)': '({ double __value = (x); __value < HUGE_VAL && __value > -HUGE_VAL; })',
      'signbit(x)': '((union { double __value; long long __bits; }){ (x) }.__bits < 0)',
    }),
  'setjmp.h': `#ifdef _WIN32
typedef struct { _Alignas(16) long long __words[32]; } jmp_buf[1];
#elif defined __APPLE__ && defined __x86_64__
typedef int jmp_buf[37];
#elif defined __APPLE__
typedef int jmp_buf[48];
#elif defined __x86_64__
typedef long jmp_buf[25];
#elif defined __arm__
typedef long long jmp_buf[49];
#else
typedef long jmp_buf[39];
#endif
int setjmp(jmp_buf); _Noreturn void longjmp(jmp_buf, int);`,
  'stdalign.h': defineMacros({ alignas: '_Alignas', alignof: '_Alignof' }),
  'stdarg.h': `typedef __builtin_va_list va_list;\n${defineMacros({
    'va_start(list, last)': '__builtin_va_start(list, last)',
    'va_arg(list, type)': '__builtin_va_arg(list, type)',
    'va_end(list)': '__builtin_va_end(list)',
    'va_copy(to, from)': '__builtin_va_copy(to, from)',
  })}`,
  'stdbool.h': defineMacros({ bool: '_Bool', true: 1, false: 0, __bool_true_false_are_defined: 1 }),
  'stddef.h': `${SIZE_AND_NULL}typedef __PTRDIFF_TYPE__ ptrdiff_t; typedef __WCHAR_TYPE__ wchar_t;
#ifdef __APPLE__
typedef long double max_align_t;
#else
typedef struct { _Alignas(8) long long __integer; long double __float; } max_align_t;
#endif
#define offsetof(type, member) __builtin_offsetof(type, member)`,
  'stdint.h':
    defineIntegerType(8, 'char', '127', '255') +
    defineIntegerType(16, 'short', '32767', '65535') +
    defineIntegerType(32, 'int', '2147483647', '4294967295U') +
    defineIntegerType(64, '__INT64_TYPE__', 'INT64_C(9223372036854775807)', 'UINT64_C(18446744073709551615)') +
    `typedef __INTPTR_TYPE__ intptr_t; typedef __UINTPTR_TYPE__ uintptr_t;
typedef __INTMAX_TYPE__ intmax_t; typedef unsigned __INTMAX_TYPE__ uintmax_t;
typedef int8_t int_fast8_t; typedef uint8_t uint_fast8_t; typedef int64_t int_fast64_t; typedef uint64_t uint_fast64_t;
#ifdef __linux__
typedef intptr_t int_fast16_t, int_fast32_t; typedef uintptr_t uint_fast16_t, uint_fast32_t;
#else
typedef int16_t int_fast16_t; typedef uint16_t uint_fast16_t; typedef int32_t int_fast32_t; typedef uint32_t uint_fast32_t;
#endif
` +
    defineMacros({
      '__PASTE(a, b)': 'a##b',
      '__ADD_SUFFIX(a, b)': '__PASTE(a, b)',
      'INT8_C(n)': 'n',
      'INT16_C(n)': 'n',
      'INT32_C(n)': 'n',
      'UINT8_C(n)': 'n',
      'UINT16_C(n)': 'n',
      'UINT32_C(n)': 'n##U',
      'INT64_C(n)': '__ADD_SUFFIX(n, __INT64_C_SUFFIX__)',
      'UINT64_C(n)': 'INT64_C(n##U)',
      'INTMAX_C(n)': '__ADD_SUFFIX(n, __INTMAX_C_SUFFIX__)',
      'UINTMAX_C(n)': 'INTMAX_C(n##U)',
      INTMAX_MAX: 'INTMAX_C(9223372036854775807)',
      INTMAX_MIN: '(-INTMAX_MAX - 1)',
      UINTMAX_MAX: 'UINTMAX_C(18446744073709551615)',
      INTPTR_MAX: '__INTPTR_MAX__',
      INTPTR_MIN: '(-INTPTR_MAX - 1)',
      UINTPTR_MAX: '(__ADD_SUFFIX(INTPTR_MAX, U) * 2 + 1)',
      PTRDIFF_MAX: 'INTPTR_MAX',
      PTRDIFF_MIN: 'INTPTR_MIN',
      SIZE_MAX: 'UINTPTR_MAX',
    }),
  'stdio.h': `${SIZE_AND_NULL}typedef struct __FILE FILE; typedef __PTRDIFF_TYPE__ ssize_t; typedef __builtin_va_list va_list;
#define EOF (-1)
#ifdef _WIN32
FILE *__acrt_iob_func(unsigned);
${defineMacros({ stdin: '__acrt_iob_func(0)', stdout: '__acrt_iob_func(1)', stderr: '__acrt_iob_func(2)', BUFSIZ: 512, _IOFBF: 0, _IOLBF: 64, _IONBF: 4 })}#else
${defineMacros({ BUFSIZ: 8192, _IOFBF: 0, _IOLBF: 1, _IONBF: 2 })}#ifdef __APPLE__
${defineMacros({ stdin: '__stdinp', stdout: '__stdoutp', stderr: '__stderrp', BUFSIZ: 1024 })}#endif
extern FILE *stdin, *stdout, *stderr;
#endif
int printf(const char *, ...), fprintf(FILE *, const char *, ...), dprintf(int, const char *, ...);
int sprintf(char *, const char *, ...), snprintf(char *, size_t, const char *, ...), asprintf(char **, const char *, ...);
int vprintf(const char *, va_list), vfprintf(FILE *, const char *, va_list), vdprintf(int, const char *, va_list);
int vsprintf(char *, const char *, va_list), vsnprintf(char *, size_t, const char *, va_list), vasprintf(char **, const char *, va_list);
int scanf(const char *, ...), fscanf(FILE *, const char *, ...), sscanf(const char *, const char *, ...), vsscanf(const char *, const char *, va_list);
int puts(const char *), fputs(const char *, FILE *), putchar(int), getchar(void), setvbuf(FILE *, char *, int, size_t);
char *fgets(char *, int, FILE *); ssize_t getline(char **, size_t *, FILE *); void setbuf(FILE *, char *), perror(const char *);
size_t fwrite(const void *, size_t, size_t, FILE *), fread(void *, size_t, size_t, FILE *);
FILE *fopen(const char *, const char *);
${declareEach('int @(int, FILE *)', 'putc fputc ungetc')}${declareEach('int @(FILE *)', 'fflush fileno getc fgetc feof ferror fclose')}`,
  'stdlib.h': `${SIZE_AND_NULL}#include <alloca.h>
${defineMacros({ EXIT_SUCCESS: 0, EXIT_FAILURE: 1, RAND_MAX: 2147483647 })}#ifdef _WIN32
${defineMacros({ RAND_MAX: 32767, _alloca: 'alloca' })}#endif
typedef __WCHAR_TYPE__ wchar_t;
typedef struct { int quot, rem; } div_t; typedef struct { long quot, rem; } ldiv_t; typedef struct { long long quot, rem; } lldiv_t;
div_t div(int, int); ldiv_t ldiv(long, long); lldiv_t lldiv(long long, long long);
void *malloc(size_t), *calloc(size_t, size_t), *realloc(void *, size_t), *reallocarray(void *, size_t, size_t), *aligned_alloc(size_t, size_t);
void free(void *), srand(unsigned); char *getenv(const char *); _Noreturn void exit(int), _Exit(int), abort(void);
int posix_memalign(void **, size_t, size_t), atexit(void (*)(void)), rand(void), abs(int), atoi(const char *);
long labs(long), atol(const char *), strtol(const char *, char **, int);
long long llabs(long long), atoll(const char *), strtoll(const char *, char **, int);
unsigned long strtoul(const char *, char **, int); unsigned long long strtoull(const char *, char **, int);
double atof(const char *), strtod(const char *, char **); float strtof(const char *, char **); long double strtold(const char *, char **);
void qsort(void *, size_t, size_t, int (*)(const void *, const void *));
void *bsearch(const void *, const void *, size_t, size_t, int (*)(const void *, const void *));`,
  'stdnoreturn.h': defineMacros({ noreturn: '_Noreturn' }),
  'string.h':
    `#include <strings.h>
void *memset(void *, int, size_t), *memchr(const void *, int, size_t); int memcmp(const void *, const void *, size_t);
size_t strlen(const char *), strnlen(const char *, size_t), strspn(const char *, const char *), strcspn(const char *, const char *);
int strcmp(const char *, const char *), strncmp(const char *, const char *, size_t);
char *strtok_r(char *, const char *, char **), *strdup(const char *), *strndup(const char *, size_t);
` +
    declareEach('void *@(void *, const void *, size_t)', 'memcpy memmove mempcpy') +
    declareEach('char *@(char *, const char *)', 'strcpy stpcpy strcat strtok') +
    declareEach('char *@(char *, const char *, size_t)', 'strncpy stpncpy strncat') +
    declareEach('size_t @(char *, const char *, size_t)', 'strlcpy strlcat') +
    declareEach('char *@(const char *, int)', 'strchr strrchr') +
    declareEach('char *@(const char *, const char *)', 'strstr strpbrk'),
  'strings.h': `${SIZE_AND_NULL}int strcasecmp(const char *, const char *), strncasecmp(const char *, const char *, size_t);
int bcmp(const void *, const void *, size_t); void bcopy(const void *, void *, size_t), bzero(void *, size_t);`,
  'sys/syscall.h': '#include <asm/unistd.h>',
  'sys/types.h': `${SIZE_AND_NULL}typedef __PTRDIFF_TYPE__ ssize_t;`,
  'unistd.h': `#include <sys/types.h>
${defineMacros({ STDIN_FILENO: 0, STDOUT_FILENO: 1, STDERR_FILENO: 2 })}ssize_t read(int, void *, size_t), write(int, const void *, size_t);
_Noreturn void _exit(int);`,
};

/** Headers that a real system has and the built-in library does not. */
export const UNSUPPORTED_HEADER =
  /^(?:(?:complex|fenv|locale|signal|stdatomic|tgmath|threads|time|uchar|wchar|wctype|pthread|fcntl|windows|\w+intrin|arm_neon|sys\/\w+)\.h)$/;
