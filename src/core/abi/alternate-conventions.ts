// What a function may do beyond its target's usual convention, with nothing in the assembly to say so.
import type { Convention } from './convention.ts';
import { CONVENTIONS } from './conventions.ts';

/** A convention that an attribute can give one function of a program, and that lets it do more than this one does. */
export function getAlternateConvention({ name }: Convention): Convention | undefined {
  return name === 'microsoft-x64' ? CONVENTIONS['sysv-x86-64'] : undefined;
}

/** Every register that may hold a scalar result. With SSE, an i386 compiler returns a static function's float in `xmm0`. */
export function listScalarResults({ integerResults, floatResults }: Convention): readonly string[] {
  return [...integerResults, ...floatResults, ...(floatResults.includes('st0') ? ['xmm0'] : [])];
}

/** The general registers that together return a 16-byte vector, if any do. */
export function getVectorResults({ name, integerArguments }: Convention): readonly string[] {
  return name.startsWith('aapcs32') ? integerArguments : [];
}
