import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { FUZZ } from '../../testing/fuzz.ts';
import { parsePrototypeUnder, layOutCallUnder } from './compare.ts';
import { CONVENTIONS } from '../../abi/conventions.ts';
import { TARGETS } from '../../abi/targets.ts';
import {
  getDataModel,
  DOUBLE,
  FLOAT,
  INT,
  createIntegerType,
  computeLayout,
  LONG_DOUBLE,
  POINTER,
  SIZE,
} from '../../abi/types.ts';
import { parsePrototype } from './parse.ts';

const parse = (text, target = 'x86-64-linux') => parsePrototype(text, TARGETS[target]);
const signatureOf = (text, target?) => parse(text, target).prototype.signature;

describe('reads', () => {
  test.each([
    ['long unsigned int', createIntegerType('long', false)],
    ['signed', INT],
    ['long const long', createIntegerType('long long')],
    ['char', createIntegerType('char', 'platform')],
    ['double long', LONG_DOUBLE],
    ['unsigned __int128', createIntegerType('__int128', false)],
    ['uint16_t', createIntegerType('short', false)],
    ['size_t n', SIZE],
    ['bool', createIntegerType('bool', false)],
    ['enum { A = 1 << 3, B, }', INT],
    ['enum e : uint8_t { A }', createIntegerType('char', false)],
    ['enum { BIG = 1ll << 40 }', createIntegerType('long', false)],
    ['struct { int bits : 3; } *', POINTER],
    ['FILE *const file', POINTER],
    ['struct undefined *', POINTER],
    ['char *argv[]', POINTER],
    ['char line[4096]', POINTER],
    ['int (*)(const void *, const void *)', POINTER],
    ['void (^done)(BOOL)', POINTER],
    ['unsigned __int64', createIntegerType('long long', false)],
    ['__int8 n', createIntegerType('char', 'platform')],
    ['__int16 unsigned', createIntegerType('short', false)],
    ['__signed__ char', createIntegerType('char')],
    ['long __const', createIntegerType('long')],
    ['int id', INT],
    ['unsigned N', createIntegerType('int', false)],
    ['float far', FLOAT],
    ['double *ALPHA', POINTER],
  ])('the parameter %s', (text, type) => {
    expect(signatureOf(`void f(${text})`).parameters).toEqual([type]);
  });

  test('a function that returns a pointer to a function', () => {
    expect(parse('void (*signal(int sig, void (*handler)(int)))(int);').prototype).toEqual({
      name: 'signal',
      signature: { result: POINTER, parameters: [INT, POINTER] },
      labels: [
        { name: 'sig', text: 'int sig' },
        { name: 'handler', text: 'void (*handler)(int)' },
      ],
      resultText: 'void (*)(int)',
    });
  });

  test('unnamed arguments after the ellipsis', () => {
    expect(signatureOf('int printf(const char *, ..., float x)')).toEqual({
      result: INT,
      parameters: [POINTER, FLOAT],
      named: 1,
    });
  });

  test('a whole definition, body and all', () => {
    expect(signatureOf('static int twice(int n) { if (n) { n *= 2; } return n; }').parameters).toEqual([INT]);
  });

  test.each([
    ['x86-64-linux', 48, [0, 8, 8, 16, 24, 32, 40]],
    ['i386-linux', 28, [0, 4, 4, 12, 16, 20, 24]],
    ['armv7-linux', 32, [0, 8, 8, 16, 20, 24, 28]],
  ])('a struct defined after its typedef, laid out for %s', (target, size, offsets) => {
    const { result } = signatureOf(`enum { N = 2 }; typedef struct node node;
      struct node { char tag; union { double d; int i; }; long v[N + 1]; node *next; }; node f(void);`);
    const layout = computeLayout(result, getDataModel(TARGETS[target]));
    expect([layout.size, layout.fields.map((field) => field.offset)]).toEqual([size, offsets]);
    expect(layout.fields.map((field) => field.path).join(' ')).toBe('.tag .d .i .v[0] .v[1] .v[2] .next');
  });

  test('text as people paste it', () => {
    const pasted = '\ufeff// 求和\r\ndouble\u00a0f（int a，/* 乙 */\tdouble b，…）；\r\n';
    expect(signatureOf(pasted)).toEqual({ result: DOUBLE, parameters: [INT, DOUBLE], named: 2 });
  });
});

test.each([
  ['', { kind: 'no-function', column: 1 }],
  ['int f(int a', { kind: 'expected', token: ')', found: '', column: 12 }],
  ['int f(int a,)', { kind: 'missing', what: 'type', column: 13 }],
  ['struct s { int a; };\r\nint f(vec v)', { kind: 'unknown-type', name: 'vec', line: 2, column: 7 }],
  ['int f(struct s v)', { kind: 'incomplete-type', name: 'struct s', column: 7 }],
  ['struct s { struct s inner; };', { kind: 'incomplete-type' }],
  ['int f(short double)', { kind: 'invalid-type', name: 'short double' }],
  ['int f(int, void)', { kind: 'void-value' }],
  ['int f(void)[3]', { kind: 'bad-result' }],
  ['struct s { int a[0]; } f(void);', { kind: 'bad-length' }],
  ['struct s { int a; }; struct s { int b; };', { kind: 'redefined' }],
  ['struct s { int a : 3; } f(void);', { feature: 'bit-field' }],
  ['struct s { int n; int rest[]; } f(void);', { feature: 'flexible-array' }],
  ['struct s {} f(void);', { feature: 'empty-struct' }],

  ['#include <stdio.h>', { kind: 'no-function' }],
  ['int f(); int g();', { feature: 'second-function', column: 14 }],
  ['struct s { int a; } __attribute__((packed)) f(void);', { feature: 'layout-attribute' }],
  ['#pragma pack(2)\nstruct s { char c; int a; } f(void);', { feature: 'layout-attribute' }],
  ['int f(vec vec);', { kind: 'unknown-type', name: 'vec' }],
  ['int f(int &x);', { feature: 'reference' }],
  ['int f(int x) __attribute__((tight));', { kind: 'unknown-word', name: 'tight' }],
  ['struct s { char a[LENGTH]; };', { diagnostic: { kind: 'undeclared', parameters: ['LENGTH'] } }],
  ['double _Complex f(void)', { kind: 'unsupported-word', name: '_Complex' }],

  ['enum { BIG = 1 << 40 };', { kind: 'overflow', column: 16 }],
  ['typedef FILE *a, b; b f(void);', { kind: 'incomplete-type', name: 'FILE' }],
  ['typedef T *p, T; T f(void);', { kind: 'incomplete-type', name: 'T' }],
  ['va_list f(void)', { kind: 'bad-result' }],
  ['int f(/* a', { kind: 'open-comment', column: 7 }],
  ['struct s { char a[99999999999]; };', { kind: 'limit', what: 'scalars' }],
  [`int f(${'int,'.repeat(32)}int)`, { kind: 'limit', what: 'parameters' }],
  [`int ${'('.repeat(3000)}`, { kind: 'limit', what: 'depth' }],
  [' '.repeat(4001), { kind: 'limit', what: 'characters' }],
])('refusal %# names its cause', (text, problem) => {
  expect(parse(text).problem).toMatchObject(problem);
});

test.each([
  ['struct s { char c; int i; } __packed; int f(struct s v);', '__packed'],
  ['struct s { char c; int i; } packed; int f(struct s v);', 'packed'],
  ['struct s { char c; int i; } tight; int f(struct s v);', 'tight'],
  ['struct s { int i; } __aligned(16); int f(struct s v);', '__aligned'],
  ['struct s { char c; int i; } PACKED f(void);', 'PACKED'],
  ['struct PACKED s { char c; int i; }; int f(struct s v);', 'PACKED'],
  ['__packed struct s { char c; int i; }; int f(struct s v);', '__packed'],
  ['typedef struct __packed { char c; int i; } t; int f(t v);', '__packed'],
  ['typedef struct { char c; int i; } __packed t; int f(t v);', '__packed'],
  ['typedef struct { char c; int i; } t __packed; int f(t v);', '__packed'],
  ['typedef struct s { char c; int i; } PACKED; int f(struct s v);', 'PACKED'],
  ['typedef enum __packed { A } t; int f(t v);', '__packed'],
  ['struct s { struct { char c; int i; } __packed; }; int f(struct s v);', '__packed'],
  ['struct s { char c; int i ALIGN16; }; int f(struct s v);', 'ALIGN16'],
  ['int f(struct { char c; int i; } __packed);', '__packed'],
  ['int f(double complex);', 'complex'],
  ['int f(double complex z);', 'complex'],
  ['int f(complex float z);', 'complex'],
  ['int f(long double imaginary);', 'imaginary'],
  ['double complex f(void);', 'complex'],
  ['int f(float __complex__);', '__complex__'],
  ['int f(unsigned __int256);', '__int256'],
  ['int f(unsigned __int128_t);', '__int128_t'],
  ['int f(unsigned int64_t);', 'int64_t'],
  ['int f(unsigned LONGLONG);', 'LONGLONG'],
  ['int f(unsigned NSInteger);', 'NSInteger'],
  ['int f(short _Accum);', '_Accum'],
  ['int f(float __vector);', '__vector'],
  ['int f(int *__ptr32);', '__ptr32'],
  ['int f(void *__capability);', '__capability'],
  ['BOOL MYAPI f(void);', 'MYAPI'],
  ['int f(void) __NOTHROW;', '__NOTHROW'],
])('%s is refused at %s, which may not be a name', (text, name) => {
  expect(parse(text).problem).toMatchObject({ name, index: text.indexOf(name) });
});

test.each([
  'typedef struct _GUID { int a; } GUID; void f(GUID v);',
  'typedef struct tagPOINT { int a; } POINT, *PPOINT; void f(struct tagPOINT v);',
  'typedef struct s { int a; } RECT; void f(RECT v);',
  'struct packed { int a; }; void f(struct packed v);',
  'typedef struct { int a; } complex; void f(complex v);',
  'struct s { int __pad; }; void f(struct s v);',
  'typedef struct { int a; } va_list; void f(va_list v);',
])('%s uses its doubtful words as names', (text) => {
  expect(signatureOf(text).parameters).toMatchObject([{ kind: 'struct', members: [{ type: INT }] }]);
});

test.each([
  ['#include <unistd.h>\n\nssize_t read(int fd, void buf[.count], size_t count);', 'fd buf count'],
  ['ssize_t read(size_t count; int fd, void buf[count], size_t count);', 'fd buf count'],
  ['void *memcpy(void dest[restrict .n], const void src[restrict .n], size_t n);', 'dest src n'],
  [
    'void qsort(void base[.size * .n], size_t n, int (*compar)(const void [.size], const void [.size]));',
    'base n compar',
  ],
  ['[[noreturn]] void _exit(int status);', 'status'],
  ['[[deprecated]] char *getwd(char buf[PATH_MAX]);', 'buf'],
  ['pid_t waitpid(pid_t pid, int *_Nullable wstatus, int options);', 'pid wstatus options'],
  [
    'extern char *strcpy (char *__restrict __dest, const char *__restrict__ __src) __THROW __nonnull ((1, 2));',
    '__dest __src',
  ],
  [
    'extern int __REDIRECT_NTH (strerror_r, (int __errnum, char *__buf), __xpg_strerror_r) __attr_access ((__write_only__, 2));',
    '__errnum __buf',
  ],
  ['extern __pid_t getpgid (__pid_t __pid) __THROW;', '__pid'],
  ['extern "C" int f(int a) noexcept;', 'a'],
  ['extern "C" {\nstruct s { int i; };\nint f(struct s a);\n}', 'a'],
  ['#define COUNT 3\nstruct s { int v[COUNT]; }; void f(struct s a);', 'a'],
  ['WINBASEAPI BOOL WINAPI ReadFile(_In_ HANDLE file, _Out_writes_(n) LPVOID buffer, DWORD n);', 'file buffer n'],
  ['int MessageBoxW(\n  [in, optional] HWND window,\n  [in] UINT type\n);', 'window type'],
  ['CG_EXTERN CGRect CGRectInset(CGRect rect, CGFloat dx) API_AVAILABLE(macos(10.0));', 'rect dx'],
])('%s, as it is copied, has the parameters %s', (text, names) => {
  expect(parse(text).prototype.labels.map(({ name }) => name)).toEqual(names.split(' '));
});

// sizeof in Clang 19. BOOL is from MinGW's windows.h, and from __OBJC_BOOL_IS_BOOL for Apple.
test.each([
  ['i386-linux', { off_t: 4, dev_t: 8, mode_t: 4, va_list: 4, wchar_t: 4, size_t: 4, intmax_t: 8 }],
  ['x86-64-linux', { va_list: 24, wchar_t: 4, size_t: 8, intmax_t: 8 }],
  ['x86-64-apple', { va_list: 24, wchar_t: 4, size_t: 8, BOOL: 1 }],
  ['x86-64-windows', { DWORD: 4, LONG: 4, WPARAM: 8, time_t: 8, off_t: 4, va_list: 8, wchar_t: 2, size_t: 8, BOOL: 4 }],
  ['armv7-linux', { va_list: 4, wchar_t: 4, size_t: 4, intmax_t: 8 }],
  ['arm64-linux', { va_list: 32, wchar_t: 4, size_t: 8, intmax_t: 8 }],
  ['arm64-apple', { va_list: 8, wchar_t: 4, size_t: 8, BOOL: 1 }],
])('built-in typedefs have the sizes of %s', (target, sizes) => {
  for (const [name, size] of Object.entries(sizes)) {
    const { result } = signatureOf(`struct { ${name} member; } f(void)`, target);
    expect([name, computeLayout(result, getDataModel(TARGETS[target])).size]).toEqual([name, size]);
  }
});

test.each([
  ['sysv-x86-64', 'rdi', false],
  ['aapcs64', 'x0', true],
  ['apple-arm64', 'x0', false],
  ['aapcs32-hard', 'r0', false],
])('under %s a va_list argument is in %s; a copy is made: %s', (convention, register, isCopied) => {
  const { signature } = parsePrototypeUnder(convention, 'void f(va_list list)').prototype;
  const [{ pieces, byReference = false }] = layOutCallUnder(convention, signature).parameters;
  expect([pieces, byReference]).toMatchObject([[{ register }], isCopied]);
});

test.each(['microsoft-x64', 'stdcall', 'fastcall'])('BOOL is an int under %s', (convention) => {
  expect(parsePrototypeUnder(convention, 'BOOL f(void)').prototype.signature.result).toEqual(INT);
});

// sizeof(char[expression]) in Clang 19.
test.each([
  ['(~0u >> 30) + 5', 'x86-64-linux', 8],
  ['(-1 + 0u) >> 29', 'x86-64-linux', 7],
  ['(~0xffffffff >> 28) + 2', 'x86-64-linux', 2],
  ['(~0ul >> 30 >> 30) + 1', 'x86-64-linux', 16],
  ['(~0ul >> 30 >> 30) + 1', 'x86-64-windows', 1],
])('the length %s on %s is %i', (expression, target, length) => {
  expect(signatureOf(`struct { char a[${expression}]; } f(void)`, target).result.members[0].type.length).toBe(length);
});

test('fuzz: any damage to a prototype gives a placed signature or a problem within the text', async () => {
  const words =
    'typedef struct s { char a [ 3 ] ; union { float b , c ; } ; } t ; enum e { A = 2 } ; t f ( t x , int ( * g ) ( void ) , ... , enum e )'.split(
      ' ',
    );
  const edit = fc.tuple(fc.nat(words.length), fc.nat(2), fc.oneof(fc.constantFrom('', 'long', ...words), fc.string()));
  const check = (edits) => {
    const text = edits.reduce((all, [at, count, word]) => all.toSpliced(at, count, word), words).join(' ');
    const { prototype, problem } = parse(text);
    if (problem) return problem.index + problem.length <= text.length;
    return Object.keys(CONVENTIONS).every((name) => {
      const placement = layOutCallUnder(name, prototype.signature);
      return typeof placement === 'string' || placement.parameters.every(({ pieces }) => pieces.length > 0);
    });
  };
  await fc.assert(fc.property(fc.array(edit, { maxLength: 3 }), check), FUZZ);
});
