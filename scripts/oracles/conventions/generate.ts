import type { Random } from '../../../src/core/testing/random.ts';

export interface SampleType {
  /** C that can stand before a name. */
  text: string;
  /** The path to each scalar in it, and that scalar's type. */
  scalars: [path: string, type: string][];
}

export interface Sample {
  result?: SampleType;
  parameters: SampleType[];
  named?: number;
}

const INTEGERS = ['char', 'short', 'int', 'int', 'long', 'long long', 'void*'];
const FLOATS = ['float', 'double'];
const PROMOTED = new Set(['char', 'short', 'float']);
const MAX_SCALARS = 6;

function generateScalar(text: string): SampleType {
  return { text, scalars: [['', text]] };
}

function generateAggregate(random: Random, scalars: readonly string[], depth: number): SampleType {
  const members = Array.from({ length: 1 + random.below(depth > 0 ? 2 : 3) }, (_, index): SampleType => {
    const name = 'abc'[index];
    const inner =
      depth < 2 && random.below(6) === 0
        ? generateAggregate(random, scalars, depth + 1)
        : generateScalar(random.pick(scalars));
    const length = random.below(5) === 0 ? 1 + random.below(5) : 0;
    const steps = length > 0 ? Array.from({ length }, (_, element) => `.${name}[${element}]`) : [`.${name}`];
    return {
      text: `${inner.text} ${name}${length > 0 ? `[${length}]` : ''};`,
      scalars: steps.flatMap((step) => inner.scalars.map(([path, type]): [string, string] => [step + path, type])),
    };
  });
  const all = members.flatMap((member) => member.scalars);
  if (all.length > MAX_SCALARS) return generateAggregate(random, scalars, depth);
  const keyword = random.below(6) === 0 ? 'union' : 'struct';
  return { text: `${keyword}{${members.map((member) => member.text).join('')}}`, scalars: all };
}

/** Each sample leans towards integers or floats, so that either kind of register often runs out. */
export function generateSample(random: Random): Sample {
  const leaning = random.pick([INTEGERS, FLOATS, []]);
  const rare = random.pick([['long double'], ['__int128'], [], [], [], [], []]);
  const scalars = [...INTEGERS, ...FLOATS, ...FLOATS, ...rare, ...rare];
  const pickScalar = (): string => random.pick(leaning.length > 0 && random.below(2) === 0 ? leaning : scalars);
  const pickType = (odds: number): SampleType =>
    random.below(odds) > 0
      ? generateScalar(pickScalar())
      : generateAggregate(random, random.below(2) ? scalars : [pickScalar()], 0);
  const parameters = Array.from({ length: 1 + random.below(14) }, () => pickType(3));
  const result = random.below(8) === 0 ? undefined : pickType(2);
  if (random.below(5) > 0) return { result, parameters };
  const named = 1 + random.below(parameters.length);
  const promoted = parameters.map((type, index) =>
    index >= named - 1 && PROMOTED.has(type.text) ? generateScalar('double') : type,
  );
  return { result, parameters: promoted, named };
}

export function formatPrototype({ result, parameters, named }: Sample): string {
  const texts = parameters.map((type) => type.text);
  return `${result?.text ?? 'void'} f(${(named === undefined ? texts : texts.toSpliced(named, 0, '...')).join(',')})`;
}
