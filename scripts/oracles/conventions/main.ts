import { writeFileSync } from 'node:fs';
import type { ConventionName } from '../../../src/core/abi/convention.ts';
import { CONVENTIONS, isConventionName } from '../../../src/core/abi/conventions.ts';
import { getFixtureUrl } from '../../../src/core/abi/testing/fixtures.ts';
import { Random } from '../../../src/core/testing/random.ts';
import { withTempDirectory, getVersion } from '../toolchains.ts';
import { generateSample, formatPrototype, type Sample } from './generate.ts';
import { probe } from './probe.ts';

const SAMPLES = 500;

function canAsk(convention: ConventionName, sample: Sample): boolean {
  const text = formatPrototype(sample);
  if (/call|cdecl|aapcs32|swift/.test(convention) && text.includes('__int128')) return false;
  if (convention === 'swift-x86-64' && text.includes('long double')) return false;
  return !convention.startsWith('swift') || sample.named === undefined;
}

function writeFixture(name: string, lines: string[]): void {
  const header = `# Written by \`node scripts/oracles/main.ts conventions\` with ${getVersion('clang-19')}.`;
  writeFileSync(getFixtureUrl(name), [header, ...lines, ''].join('\n'));
}

/** Takes the conventions to record, by default all. */
export function main(parameters: string[]): void {
  const random = new Random(0);
  const samples = Array.from({ length: SAMPLES }, () => generateSample(random));
  writeFixture('prototypes', samples.map(formatPrototype));
  for (const convention of (parameters.length > 0 ? parameters : Object.keys(CONVENTIONS)).filter(isConventionName)) {
    const asked = new Map([...samples.entries()].filter(([, sample]) => canAsk(convention, sample)));
    const answers = withTempDirectory((directory) => probe(asked, convention, directory));
    writeFixture(
      convention,
      samples.map((_, id) => answers.get(id) ?? '-'),
    );
    console.log(`${convention}: recorded ${answers.size} prototypes`);
  }
}
