import type { Bank, UnsupportedReason, PlacementRule, PrototypeProblem } from '../../core/index.ts';
import { CONVENTION_NAMES } from '../shared/convention-names.ts';
import { describeCDiagnostic } from './c-diagnostics.ts';

const BANKS: Record<Bank, string> = { integer: 'integer', float: 'floating-point' };
const ORDINALS = ['first', 'second', 'third', 'fourth'];

function bytes(count: number): string {
  return count === 1 ? '1 byte' : `${count} bytes`;
}

function rule(rule: PlacementRule): string {
  switch (rule.kind) {
    case 'next-register':
      return `Takes the next free ${BANKS[rule.bank]} register.`;
    case 'result-register':
      return `Comes back in the first ${BANKS[rule.bank]} result register.`;
    case 'registers-exhausted':
      return `No ${BANKS[rule.bank]} register is left, so it goes on the stack.`;
    case 'too-few-registers':
      return `The ${BANKS[rule.bank]} registers that are left cannot hold it, so all of it goes on the stack. ${rule.closesBank ? 'No later argument may use them.' : 'A later argument may still use them.'}`;
    case 'stack-only':
      return 'Every argument goes on the stack, the first at the lowest address.';
    case 'fastcall-unfit':
      return 'Only integers and pointers of up to 4 bytes use the registers. Compilers disagree on what then happens to later arguments; this is Clang’s answer on Linux.';
    case 'fastcall-forfeit':
      return 'A register is free, but Clang counts it as spent on an earlier struct.';
    case 'variadic-cdecl':
      return 'A variadic callee cannot know how much to pop, so the call falls back to cdecl and uses the stack.';
    case 'unnamed-on-stack':
      return 'Apple puts every unnamed argument on the stack, even while registers are free.';
    case 'x87-in-memory':
      return 'A long double belongs to the x87 unit, which has no argument registers, so it goes on the stack.';
    case 'x87-result':
      return 'Comes back on top of the x87 register stack, as an 80-bit number.';
    case 'vector-result':
      return 'Microsoft’s compiler has no 128-bit integer. Clang returns it like a vector.';
    case 'eightbytes':
      return `Up to 16 bytes travel in registers, 8 to each: a floating-point register if those bytes hold only floats, otherwise an integer one. Here: ${rule.banks.map((bank) => BANKS[bank]).join(', then ')}.`;
    case 'too-large-for-registers':
      return `Larger than ${bytes(rule.limit)}, so the caller copies all of it onto the stack.`;
    case 'large-by-reference':
      return `Larger than ${bytes(rule.limit)}, so the caller makes a copy and passes its address.`;
    case 'by-position':
      return `In ${ORDINALS[rule.position - 1]} place, so it takes the ${ORDINALS[rule.position - 1]} register of its kind.`;
    case 'float-in-both':
      return `In a variadic call a float goes in the ${ORDINALS[rule.position - 1]} register of both kinds, since the callee may look in either.`;
    case 'beyond-fourth':
      return 'Only the first four places have registers. The rest take 8 bytes each, above the shadow space.';
    case 'odd-size-by-reference':
      return 'Its size is not 1, 2, 4 or 8 bytes, so the caller makes a copy and passes its address.';
    case 'struct-as-integer':
      return 'A struct or union of 1, 2, 4 or 8 bytes travels as an integer, whatever it holds.';
    case 'register-pair':
      return 'Twice as wide as a register, so it takes two, low half first.';
    case 'struct-in-registers':
      return 'Its bytes fill integer registers just as they lie in memory.';
    case 'split':
      return `${rule.skipped ? `Its alignment leaves ${rule.skipped} empty. ` : ''}Its first bytes fill the registers that are left, and the rest go on the stack.`;
    case 'soft-float':
      return 'Under soft-float rules a float travels as an integer of the same size.';
    case 'variadic-soft-float':
      return 'A variadic call uses soft-float rules throughout, so a float travels as an integer.';
    case 'back-fill':
      return 'Goes back to fill a gap that an earlier, wider argument left.';
    case 'even-register':
      return `Its alignment makes it start in an even register, so ${rule.register} stays empty.`;
    case 'homogeneous':
      return `Up to four floats of one type, and nothing else, get a floating-point register each. It holds ${rule.count}.`;
    case 'swift-expanded':
      return `Swift passes each float, and the integers of each 8 bytes, like a value of its own. That makes ${rule.count}.`;
    case 'swift-indirect':
      return `Taken apart it would need ${rule.count} registers. Swift allows four, so it stays in memory and its address is passed.`;
    case 'packed-on-stack':
      return 'No register is left. Apple packs it on the stack at its own size, with no 8-byte slot.';
    case 'large-result':
      return `Larger than ${bytes(rule.limit)}, so the caller sets memory aside for it and passes the address.`;
    case 'result-in-memory':
      return `${{ struct: 'On Linux no struct or union comes back in registers', 'odd-size': 'Its size is not 1, 2, 4 or 8 bytes', 'mixed-x87': 'It overlays a long double with another type' }[rule.cause]}, so the caller sets memory aside for it and passes the address.`;
  }
}

function found(text: string): string {
  return text === '' ? 'but the text ends' : `but found “${text}”`;
}

const LIMITED = {
  characters: 'characters',
  parameters: 'arguments',
  scalars: 'numbers and pointers in one value',
  depth: 'levels of nesting',
};

const UNSUPPORTED = {
  'bit-field': 'Bit-fields are not supported. Write the integer that holds them.',
  'empty-struct': 'A struct or union needs at least one member.',
  'flexible-array': 'A member of no fixed size is not supported.',
  'layout-attribute': 'Packing or alignment changes this struct’s layout, which the explorer cannot draw.',
  reference: 'C++ references are not supported. A reference travels as a pointer, so write * for &.',
  'second-function': 'This is a second function. Keep one at a time.',
};

function limit({ what, limit }: { what: keyof typeof LIMITED; limit: number }): string {
  return `The limit is ${limit} ${LIMITED[what]}.`;
}

function problem(problem: PrototypeProblem): string {
  switch (problem.kind) {
    case 'no-function':
      return 'There is no function here yet. Declare one, such as int add(int a, int b).';
    case 'void-value':
      return 'No value has the type void.';
    case 'bad-length':
      return 'An array needs a length of at least 1.';
    case 'bad-result':
      return 'A function cannot return an array or a function. Return a pointer, or wrap the array in a struct.';
    case 'invalid-c':
      return describeCDiagnostic(problem.diagnostic).replace(/`([^`]*)`/g, '“$1”');
    case 'open-comment':
      return 'This comment never ends.';
    case 'overflow':
      return 'This constant overflows its type.';
    case 'unknown-word':
      return `“${problem.name}” could be a macro or a compiler’s keyword that changes the type. If it is only a name, choose another.`;
    case 'expected':
      return `Expected “${problem.token}”, ${found(problem.found)}.`;
    case 'missing':
      return `Expected a ${problem.what}, ${found(problem.found)}.`;
    case 'unknown-type':
      return `“${problem.name}” is not a known type. Define it first, with typedef.`;
    case 'incomplete-type':
      return `“${problem.name}” has no definition, so its size is unknown. Define it first.`;
    case 'invalid-type':
      return `“${problem.name}” is not a valid type.`;
    case 'redefined':
      return `“${problem.name}” is already defined.`;
    case 'unsupported-word':
      return `${problem.name} is not supported.`;
    case 'unsupported':
      return UNSUPPORTED[problem.feature];
    case 'limit':
      return limit(problem);
  }
}

export const conventions = {
  /** Plain text only: these reach the page before any script. */
  labels: {
    field: 'C prototype',
    examples: 'Examples',
    conventions: 'Conventions',
    trace: 'Trace',
    registers: 'In registers',
    stack: 'On the stack',
    result: 'Result',
    why: 'Why',
    none: 'Nothing',
    legend:
      'Each row is drawn with its lowest byte on the right. Stack offsets are as the callee finds them on entry, and & marks an address passed in place of a value. Hatching is padding.',
    names: CONVENTION_NAMES,
  },
  examples: {
    integers: 'Ten integers',
    mixed: 'Integers and floats',
    small: 'Small struct',
    floats: 'Struct of floats',
    large: 'Large struct',
    variadic: 'printf',
  },
  result: 'result',
  unnamed: (position: number): string => `arg${position}`,
  inMemory: 'memory',
  returnAddress: 'return address',
  shadowSpace: 'shadow space',
  rule,
  promoted: (type: string): string => `Promoted to ${type}.`,
  echo: (register: string): string => `The callee hands the address back in ${register}.`,
  pops: (callee: number, caller: number): string =>
    `The callee pops ${bytes(callee)} as it returns${caller > 0 ? `, and the caller removes the other ${caller}` : ''}.`,
  vectorCount: (count: number): string =>
    `Set to ${count}, the number of floating-point registers that hold arguments.`,
  unsupportedReasons: {
    'no-int128': 'This 32-bit platform has no __int128.',
    'swift-variadic': 'Swift’s convention has no C-style variadic calls.',
    'swift-wide': 'The explorer does not place 16-byte numbers under Swift’s convention.',
  } satisfies Record<UnsupportedReason, string>,
  limit,
  problem,
  at: (line: number, column: number): string => (line > 1 ? `Line ${line}, column ${column}` : `Column ${column}`),
  table: {
    registers: 'Registers under each convention',
    stack: 'The stack and the sizes of types under each convention, in bytes',
    convention: 'Convention',
    integerArguments: 'Integer arguments',
    floatArguments: 'Float arguments',
    results: 'Results',
    calleeSaved: 'Callee-saved',
    resultPointer: 'Result pointer',
    onStack: 'stack',
    stackAlignment: 'Alignment at a call',
    redZone: 'Red zone',
    shadowSpace: 'Shadow space',
    removedBy: 'Arguments removed by',
    caller: 'caller',
    callee: 'callee',
    pointer: 'Pointer',
    none: 'none',
  },
};
