// Chooses an encoding, or says why there is none.
import { reject } from '../../../syntax/problem.ts';
import { formatHex } from '../../../bytes.ts';
import type { Fields } from '../../fixed-width/pattern.ts';
import { CORE_REGISTERS } from '../banks.ts';
import type { Encoding } from '../encoding.ts';
import type { Candidate, State } from './candidates.ts';
import type { Binding, Suspect } from './operand.ts';
import { DECODER } from './table.ts';

interface Choice {
  encoding: Encoding;
  word: number;
}

/** Every encoding that holds a candidate and decodes back to its definition, best first. */
function* choices(candidates: Candidate[], lengths: number[], { thumb, it }: State): Generator<Choice> {
  for (const { definition, fields, length: only } of candidates) {
    for (const encoding of definition.encodings) {
      const { length } = encoding;
      if (encoding.thumb !== thumb || !lengths.includes(length) || length !== (only ?? length)) continue;
      const word = encoding.pack(fields, it);
      if (word !== undefined && DECODER.match(word, { address: 0, thumb, length }, it)?.definition === definition) {
        yield { encoding, word };
      }
    }
  }
}

export function toBytes(word: number, length: number, thumb: boolean): Uint8Array {
  const ordered = thumb && length === 4 ? (word << 16) | (word >>> 16) : word;
  return Uint8Array.from({ length }, (_, index) => ordered >>> (8 * index));
}

export function encode(candidates: Candidate[], lengths: number[], state: State): Uint8Array | undefined {
  for (const { encoding, word } of choices(candidates, lengths, state))
    return toBytes(word, encoding.length, state.thumb);
  return undefined;
}

interface Range {
  minimum: number;
  maximum: number;
  multipleOf: number;
}

/** What the roomiest of the encodings can hold in a field. */
function getRange(field: string, encodings: Encoding[]): Range {
  const ranges = encodings.map(({ slices }): Range => {
    const own = slices.filter((slice) => slice.field === field);
    if (own.length === 0) return { minimum: 0, maximum: 0, multipleOf: 1 };
    const multipleOf = 2 ** Math.min(...own.map(({ shift }) => shift));
    const span = 2 ** Math.max(...own.map(({ shift, width }) => shift + width));
    const minimum = own.some(({ isSigned }) => isSigned) ? -span / 2 : 0;
    return { minimum, maximum: minimum + span - multipleOf, multipleOf };
  });
  return ranges.reduce((best, range) => (range.maximum > best.maximum ? range : best));
}

/** Rejects the statement, blaming the first operand that it would assemble without. */
export function explainFailure(
  mnemonic: string,
  binding: Binding,
  candidatesWith: (fields: Fields) => Candidate[],
  lengths: number[],
  state: State,
): never {
  const { fields, suspects } = binding;
  const encodingsWith = (change: Fields): Encoding[] =>
    [...choices(candidatesWith({ ...fields, ...change }), lengths, state)].map(({ encoding }) => encoding);

  const blame = ({ kind, field, column }: Suspect): void => {
    const value = fields[field];
    if (kind === 'register') {
      if (![0, 1, 2, 3].some((other) => encodingsWith({ [field]: other }).length > 0)) return;
      reject({ kind: 'register-not-allowed', name: CORE_REGISTERS[value], mnemonic }, column);
    }
    const hasSign = kind === 'offset' || kind === 'literal';
    const encodings = encodingsWith(hasSign ? { [field]: 0, U: 1 } : { [field]: 0 });
    if (encodings.length === 0) return;
    if (kind === 'splat' || (kind === 'constant' && encodings.some(({ length }) => length === 4))) {
      const scheme = kind === 'splat' ? 'byte-mask' : state.thumb ? 'thumb' : 'rotated';
      reject({ kind: 'unencodable-constant', value: formatHex(value), scheme }, column);
    }
    const range = getRange(field, encodings);
    const downward = hasSign ? encodingsWith({ [field]: 0, U: 0 }) : [];
    if (downward.length > 0) range.minimum = -getRange(field, downward).maximum;
    const found = hasSign && !fields.U ? -value : value;
    if (kind === 'target' || kind === 'literal')
      reject({ kind: 'target-out-of-reach', distance: found, ...range }, column);
    const [minimum, maximum] = [BigInt(range.minimum), BigInt(range.maximum)];
    reject({ kind: 'out-of-range', value: BigInt(found), minimum, maximum, multipleOf: range.multipleOf }, column);
  };
  suspects.toReversed().forEach(blame);
  const narrow = state.thumb && !lengths.includes(4);
  return reject({ kind: 'not-encodable', mnemonic, state: narrow ? 'narrow' : state.thumb ? 'thumb' : 'arm' });
}
