import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { FUZZ } from '../../testing/fuzz.ts';
import { parsePrototype } from './parse.ts';
import { TARGETS } from '../../abi/targets.ts';
import { parseTypeEncoding } from './type-encoding.ts';

// The method encodings are what Clang 19 emits for x86_64-apple-macos13.
test.each([
  ['v16@0:8', 'void method(id self, SEL _cmd);'],
  [
    '{R={P=dd}{P=dd}}16@0:8',
    'struct P { double m1; double m2; };\nstruct R { struct P m1; struct P m2; };\nstruct R method(id self, SEL _cmd);',
  ],
  ['B32@0:8r*16^@24', 'bool method(id self, SEL _cmd, const char *arg1, id *arg2);'],
  [
    'v52@0:8(U=i[3f])16{N=^{N}[4c]}28^{N=^{N}[4c]}44',
    'union U { int m1; float m2[3]; };\nstruct N { struct N *m1; signed char m2[4]; };\nvoid method(id self, SEL _cmd, union U arg1, struct N arg2, struct N *arg3);',
  ],
  [
    'Vv64@0:8^?16@?24[3i]32^[3i]40D48',
    'void method(id self, SEL _cmd, void (*arg1)(), id arg2, int arg3[3], int (*arg4)[3], long double arg5);',
  ],
  [
    '^[2i]44@0:8r^{P=dd}16#24^v32S40',
    'int (*method(id self, SEL _cmd, const struct P *arg1, Class arg2, void *arg3, unsigned short arg4))[2];',
  ],
  ['v@:@', 'void method(id self, SEL _cmd, id arg1);'],
  ['v24@?0@"NSString"8@?<v@?B>16', 'void invoke(id block, id arg1, id arg2);'],
  ['{?="x"d"o"@"y"@"Thing"}', 'struct anon { double x; id o; id y; };\nstruct anon method(void);'],
  ['{?=i}{?=d}', 'struct anon { int m1; };\nstruct anon2 { double m1; };\nstruct anon method(struct anon2 arg1);'],
  ['\ufeff "i16@0:8"\r\n', 'int method(id self, SEL _cmd);'],
  ['@"NSString"', 'id method(void);'],
  ['@"<NSCopying>"', 'id method(void);'],
  ['@"v@:"', 'void method(id self, SEL _cmd);'],
  ['@"@@:";', 'id method(id self, SEL _cmd);'],
  ['@“B@:i”', 'bool method(id self, SEL _cmd, int arg1);'],
  ['@"q"', 'long long method(void);'],
  ['"v16@?0@\\"NSString\\"8"', 'void invoke(id block, id arg1);'],
  ['v24@0:8^{B=b3b5}16', 'void method(id self, SEL _cmd, struct B *arg1);'],
  ['v24@0:8^{B=b0i3b3I5}16', 'void method(id self, SEL _cmd, struct B *arg1);'],
  ['v24@0:8[2{B=b3b5}]16', 'void method(id self, SEL _cmd, struct B arg1[2]);'],
  ['v24@0:8^{A=[4]}16', 'void method(id self, SEL _cmd, struct A *arg1);'],
  ['v24@0:8^{?= i}16', 'void method(id self, SEL _cmd, struct anon *arg1);'],
  ['v28@0:8^16i24', 'void method(id self, SEL _cmd, void *arg1, int arg2);'],
  ['v24@0:8^jf16', 'void method(id self, SEL _cmd, void /* _Complex float */ *arg1);'],
  ['v24@0:8^{Pair<int, void (*)(int)>=i^?}16', 'void method(id self, SEL _cmd, struct anon *arg1);'],
  ['v28@0:8[1{__va_list_tag=II^v^v}]16i24', 'void method(id self, SEL _cmd, struct __va_list_tag arg1[1], int arg2);'],
  ['{?="class"#}', 'struct anon { Class m1; };\nstruct anon method(void);'],
  // For arm64, and for i386.
  ['v48@0:8D16t24q40', 'void method(id self, SEL _cmd, long double arg1, __int128 arg2, long long arg3);'],
  ['v12@0:4c8', 'void method(id self, SEL _cmd, signed char arg1);'],
])('%j is the C function it came from', (text, source) => {
  expect(parseTypeEncoding(text).encoding.source).toBe(source);
});

test('gives the signature that the prototype gives, and a meaning to every character', () => {
  const { values, source } = parseTypeEncoding('c44@0:8c16d20{?=dd}28').encoding;
  const parseSignature = (text) => parsePrototype(text, TARGETS['x86-64-apple']).prototype.signature;
  expect(parseSignature(source)).toEqual(
    parseSignature('BOOL f(id, SEL, signed char, double, struct { double m1, m2; })'),
  );
  expect(
    values.map(({ role, tokens }) => [role, ...tokens.map(({ text, meaning }) => `${text} ${meaning.kind}`)]),
  ).toEqual([
    ['result', 'c type', '44 frame-size'],
    ['self', '@ object', '0 offset'],
    ['selector', ': type', '8 offset'],
    ['argument', 'c type', '16 offset'],
    ['argument', 'd type', '20 offset'],
    ['argument', '{ open', '? no-tag', '= members', 'd type', 'd type', '} close', '28 offset'],
  ]);
});

test.each([
  [' ', { kind: 'empty' }],
  ['v16@0:8x16', { kind: 'unknown-code', found: 'x', column: 8 }],
  ['v@:{P=dd', { kind: 'cut-short', column: 9 }],
  ['v@:{P}', { kind: 'no-members', name: 'P', column: 4 }],
  ['v@:{?=b3}', { kind: 'unsupported', name: 'bit-field', column: 7 }],
  // Clang 19's encodings of methods and blocks with vectors, and with packed or aligned structs.
  ['v36@0:816i32', { kind: 'omitted-argument', offset: 16, column: 8 }],
  ['v36@0:8i1620', { kind: 'omitted-argument', offset: 20, column: 11 }],
  ['v40@0:81624@32', { kind: 'omitted-argument', offset: 16 }],
  ['v28@?08i24', { kind: 'omitted-argument', offset: 8 }],
  ['20@0:8i16', { kind: 'omitted-type', column: 1 }],
  ['{A=[4]}16@0:8', { kind: 'omitted-type', column: 6 }],
  ['v48@0:8{VI=i}16', { kind: 'offset-mismatch', expected: 20, actual: '48', column: 2 }],
  ['v25@0:8{P=ci}16i21', { kind: 'offset-mismatch', expected: 24, actual: '21', column: 17 }],
  ['v32@0:8{AL=i}16', { kind: 'offset-mismatch', expected: 20 }],
  ['v22@0:8 16i18', { kind: 'unknown-code', found: ' ' }],
  ['v20@0:8{F=i[0i]}16', { kind: 'unsupported', name: 'T[0]' }],
  ['v32@0:8jd16', { kind: 'unsupported', name: '_Complex' }],
  ['v24@0:8{Box<int>=^i}16', { kind: 'unsupported', name: 'C++' }],
  ['v@:v', { kind: 'no-value', column: 4 }],
  ['{?=[999i]}', { kind: 'limit', what: 'scalars' }],
  ['^'.repeat(50), { kind: 'limit', what: 'depth' }],
  ['r'.repeat(300) + 'i', { kind: 'limit', what: 'depth' }],
  ['i'.repeat(401), { kind: 'limit', what: 'characters' }],
])('refusal %# names its cause', (text, problem) => {
  expect(parseTypeEncoding(text).problem).toMatchObject(problem);
});

test.each([
  ['{IV=i}16@0:8', true],
  ['v@:{P=ci}', true],
  ['v24@0:8{P=ci}16', false],
  ['v@:^{P=ci}', false],
])('%s leaves a layout unconfirmed: %s', (text, expected) => {
  expect(parseTypeEncoding(text).encoding.hasUnconfirmedLayout).toBe(expected);
});

test('fuzz: any text gives a problem, or tokens that spell it', async () => {
  const text = fc.string({ unit: fc.constantFrom(...'cidv@:?^r{}()[]=<>3Pbj'), maxLength: 12 });
  const check = (source) => {
    const { encoding, problem } = parseTypeEncoding(source);
    if (problem) return problem.column <= source.length + 1;
    return encoding.values.flatMap(({ tokens }) => tokens.map((token) => token.text)).join('') === source;
  };
  await fc.assert(fc.property(text, check), FUZZ);
});
