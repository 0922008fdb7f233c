import { expect, test } from 'vitest';
import { loadPrototypeTools } from '../../core/index.ts';
import { registerRows, buildStackRows } from './rows.ts';

const { parsePrototypeUnder, layOutCallUnder } = await loadPrototypeTools();

function valuesOf(convention, text) {
  const { signature, labels } = parsePrototypeUnder(convention, text).prototype;
  return layOutCallUnder(convention, signature).parameters.map((placed, index) => ({
    id: index + 1,
    name: labels[index].name,
    placed,
  }));
}

const sketch = (rows) =>
  rows.map(({ name, cells }) => `${name}: ${cells.map(({ label, size }) => `${label || '_'}/${size}`).join(' ')}`);

test('padding is drawn, even where it fills a register', () => {
  const values = valuesOf('aapcs32-soft', 'void f(struct { char c; double d; } s)');
  expect(sketch(registerRows(values, 4))).toEqual(['r0: .c/1 _/3', 'r1: _/4', 'r2: s.d/4', 'r3: s.d/4']);
});

test('the members of a union share one cell', () => {
  const values = valuesOf('aapcs64', 'void f(struct { union { char c[4]; int i; } u; int n; } s)');
  expect(sketch(registerRows(values, 8))).toEqual(['x0: s.u/4 s.n/4']);
});

test('a long value on the stack folds, and keeps both ends', () => {
  const values = valuesOf('cdecl', 'void f(struct { int v[100]; } s, int n)');
  const rows = ['400: n/4', '396: s.v[99]/4', '392: s.v[98]/4', '⋮: ⋯/4', '4: s.v[1]/4', '0: s.v[0]/4'];
  expect(sketch(buildStackRows(values, 4, String))).toEqual(rows);
});
