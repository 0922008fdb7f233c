import type { EncodingMeaning, EncodingProblem } from '../../core/index.ts';
import { conventions } from './conventions.ts';

const TYPES: Partial<Record<string, string>> = {
  'signed char': 'signed char, which is also BOOL on x86-64 macOS',
  bool: 'bool, which is also BOOL on arm64',
  int32_t: 'a 32-bit long',
  uint32_t: 'a 32-bit unsigned long',
  'long long': 'long long, or a 64-bit long such as NSInteger',
  'unsigned long long': 'unsigned long long, or a 64-bit unsigned long such as NSUInteger',
  void: 'void: no value',
  'char *': 'a C string',
  Class: 'a class',
  SEL: 'a selector',
};

function meaning(meaning: EncodingMeaning): string {
  switch (meaning.kind) {
    case 'type':
      return TYPES[meaning.name] ?? meaning.name;
    case 'qualifier':
      return `marks what follows as ${meaning.name}`;
    case 'object':
      return 'an object';
    case 'class-name':
      return `declared as ${meaning.name}`;
    case 'block':
      return 'a block';
    case 'block-signature':
      return 'the block’s own result and arguments';
    case 'pointer':
      return 'a pointer to what follows';
    case 'unknown':
      return 'a type with no code, usually a function';
    case 'open':
      return `${meaning.of === 'array' ? 'an' : 'a'} ${meaning.of} begins`;
    case 'close':
      return `the ${meaning.of} ends`;
    case 'tag':
      return 'its name';
    case 'no-tag':
      return 'it has no name';
    case 'members':
      return 'its members follow';
    case 'member-name':
      return 'the name of the next member';
    case 'length':
      return 'the number of elements';
    case 'bit-field':
      return `a bit-field of width ${meaning.value}`;
    case 'frame-size':
      return 'the size of all the arguments together, in bytes';
    case 'offset':
      return meaning.value === 0 ? 'its offset: nothing comes before it' : 'its offset: the sizes before it, summed';
  }
}

function problem(problem: EncodingProblem): string {
  switch (problem.kind) {
    case 'empty':
      return 'Type an encoding, such as v16@0:8.';
    case 'cut-short':
      return 'The encoding ends in the middle of a type.';
    case 'no-value':
      return 'This is no type that C can pass or return.';
    case 'unknown-code':
      return problem.found.trim()
        ? `“${problem.found}” has no meaning here.`
        : 'An encoding has no spaces, except as Clang’s code for _Float16, which is not supported.';
    case 'omitted-type':
      return 'A type has no code here, which is how Clang encodes a vector or a _BitInt. The encoding does not say where it goes.';
    case 'omitted-argument':
      return `The argument at offset ${problem.offset} has no code, which is how Clang encodes a vector or a _BitInt. The encoding does not say where it goes.`;
    case 'offset-mismatch':
      return `The sizes of the arguments sum to ${problem.expected} here, not ${problem.actual}. Either the number is wrong, or a struct has packing, alignment or a vector member that the encoding leaves out.`;
    case 'unsupported':
      return `The decoder does not support ${problem.name} types.`;
    case 'no-members':
      return `“${problem.name}” lists no members, so its size is unknown.`;
    case 'limit':
      return conventions.limit(problem);
  }
}

export const typeEncoding = {
  /** Plain text only: these reach the page before any script. */
  labels: {
    field: 'Type encoding',
    inC: 'The same function in C',
    offsets: 'The offsets are only running sums. This is where the arguments really go.',
    unconfirmedLayout:
      'An encoding leaves out a struct’s packing, alignment and vector members. The drawing assumes that there are none.',
  },
  examples: {
    plain: 'No arguments',
    setter: 'Setter',
    rectangle: 'Returns a struct',
    error: 'Out-parameter',
    block: 'Block',
  },
  roles: { result: 'Result', self: 'Receiver', selector: 'Selector', block: 'The block itself', argument: 'Argument' },
  meaning,
  problem,
};
