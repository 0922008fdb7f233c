import { formatGrouped, formatHex } from '../shared/numbers.ts';
import { formatCode, createDescriber, MAX_FORMS, formatCharacter, type Messages, type Of } from '../shared/problems.ts';

function either(choices: readonly string[]): string {
  return new Intl.ListFormat('en-GB', { type: 'disjunction' }).format(choices.map(formatCode));
}

function perhaps(suggestion: string | undefined): string {
  return suggestion ? ` Did you mean ${formatCode(suggestion)}?` : '';
}

function inSteps(multipleOf: number): string {
  return multipleOf > 1 ? `a multiple of ${multipleOf} ` : '';
}

/** The kinds of thing that a parser can want. Anything else is the very text. */
const EXPECTED = new Map([
  ['end', 'the end of the statement'],
  ['expression', 'a number or a name'],
  ['name', 'a name'],
  ['number', 'a number'],
  ['constant', 'a constant'],
  ['register', 'a register'],
  ['operand', 'an operand'],
  ['condition', 'a condition, such as `eq`'],
  ['statement', 'an instruction, a directive or a label'],
  ['string', 'a string in double quotes'],
]);

const SCHEMES: Record<Of<'unencodable-constant'>['scheme'], string> = {
  bitmask: 'It takes a repeating pattern with one run of ones, such as 0xff00. Put the value in a register first.',
  'move-wide': 'It takes 16 bits at a time. Use `movz` and `movk`, or `ldr` with `=` before the value.',
  'byte-mask': 'It takes one byte, shifted or repeated, or bytes that are each 0 or 0xff. Load any other from memory.',
  rotated:
    'It takes one byte, rotated by an even number of bits. Use `movw` and `movt`, or `ldr` with `=` before the value.',
  thumb: 'It takes one byte, shifted or repeated. Use `movw` and `movt`, or `ldr` with `=` before the value.',
  float: 'It takes a few values from ±0.125 to ±31, such as 0.5 and 10. Load any other from memory.',
};

const ADDRESSES: Record<Of<'bad-address'>['reason'], string> = {
  scale: 'An index can be scaled by 1, 2, 4 or 8 only.',
  register: 'An address takes general registers of full width, such as `rbx` in 64-bit code and `ebx` in 32-bit code.',
  'mixed-sizes': 'The base and the index of an address must be the same size.',
  'stack-index': 'The stack pointer cannot be an index. Make it the base.',
  'rip-index': 'An address relative to `rip` cannot have an index. Load it with `lea` first.',
  brackets: 'A register in an address must stand inside brackets, as in `[rbp - 8]`.',
  shape: 'An address adds up to three things: a base register, an index register times a scale, and a constant.',
};

const FAMILIES: Record<Of<'unsupported-instruction'>['family'], string> = {
  AVX: 'AVX',
  BMI: 'the bit-manipulation extensions',
  MMX: 'MMX',
  SSE: 'the specialised part of SSE',
  SVE: 'SVE',
  x87: 'the specialised part of the x87',
  system: 'the system level',
  'fixed-point': 'Advanced SIMD fixed-point arithmetic',
  estimation: 'Advanced SIMD estimation',
  cryptography: 'the cryptographic extension',
  'after-armv8.1': 'an extension after Armv8.1',
  tagging: 'memory tagging',
  'half-precision': 'half-precision arithmetic',
};

const LIMITS: Record<Of<'over-limit'>['limit'], (maximum: string) => string> = {
  source: (maximum) => `The text is too long. The limit is ${maximum} characters, with macros expanded.`,
  line: (maximum) => `This line is too long. The limit is ${maximum} characters.`,
  expansion: (maximum) => `Macros and repeats may add up to ${maximum} statements, and this adds more.`,
  nesting: (maximum) => `This is nested more than ${maximum} deep.`,
  operators: (maximum) => `An expression may have up to ${maximum} operators.`,
  size: (maximum) => `The program is too large. The limit is ${maximum} bytes.`,
  errors: (maximum) => `There are ${maximum} errors before this line, so the rest was not checked.`,
};

const UNSUPPORTED: Record<Of<'unsupported'>['feature'], (name: string) => string> = {
  'thread-local': (name) => `Thread-local storage (${name}) is not supported. Use an ordinary global variable.`,
  'other-files': (name) =>
    `${name} is not supported, because a listing is one text. Paste the other file's contents here.`,
  preprocessor: (name) =>
    `${name} needs the C preprocessor, which does not run here. Use \`.equ\`, \`.macro\` or \`.if\`.`,
  'other-assembler': (name) =>
    `${name} belongs to another assembler, such as NASM, MASM or armasm. Use GNU directives: \`.text\`, \`.globl\`, \`.byte\`, \`.asciz\`, \`.equ\`.`,
};

const MESSAGES: Messages = {
  'unknown-instruction': ({ mnemonic, suggestion }) =>
    `${formatCode(mnemonic)} is not an instruction that this emulator supports.${perhaps(suggestion)}`,
  'foreign-instruction': ({ mnemonic, instead }) =>
    `This processor has no ${formatCode(mnemonic)}. Write something like ${formatCode(instead)} instead.`,
  'bad-operands': ({ mnemonic, forms }) => {
    const more = forms.length > MAX_FORMS ? ' The reference lists the other forms.' : '';
    return `${formatCode(mnemonic)} cannot take these operands.${forms.length ? ` Write ${either(forms.slice(0, MAX_FORMS))}.` : ''}${more}`;
  },
  expected: ({ required, found }) =>
    `Expected ${EXPECTED.get(required) ?? formatCode(required)}, but ${found ? `found ${formatCode(found)}` : 'the statement ends here'}.`,
  'unknown-register': ({ name }) => `This processor has no register named ${formatCode(name)}.`,
  'out-of-range': ({ value, minimum, maximum, multipleOf }) =>
    `${value} is out of range. The value must be ${inSteps(multipleOf)}from ${minimum} to ${maximum}.`,
  'unencodable-constant': ({ value, scheme }) =>
    `This instruction cannot hold the constant ${value}. ${SCHEMES[scheme]}`,
  'target-out-of-reach': ({ distance, minimum, maximum, multipleOf }) =>
    `The target is ${distance} bytes away. For this instruction, the distance must be ${inSteps(multipleOf)}from ${minimum} to ${maximum}.`,
  'ambiguous-size': ({ mnemonic, choices }) =>
    `Nothing says how many bytes this ${formatCode(mnemonic)} works on. Write ${either(choices)}.`,
  'register-conflict': ({ first, second }) =>
    first === second
      ? `This instruction cannot use ${formatCode(first)} in both places.`
      : `This instruction cannot use ${formatCode(first)} together with ${formatCode(second)}.`,
  'wrong-condition': ({ expected, found }) =>
    expected
      ? `The \`it\` block gives this instruction the condition ${formatCode(expected)}, but it has ${found ? formatCode(found) : 'none'}.`
      : `This instruction cannot have ${found ? `the condition ${formatCode(found)}` : 'a condition'} here. In Thumb code, put an \`it\` instruction before it.`,
  'register-not-allowed': ({ name, mnemonic }) =>
    `${formatCode(mnemonic)} cannot use ${formatCode(name)} here. Choose another register.`,
  'not-encodable': ({ mnemonic, state }) =>
    state === 'narrow'
      ? `${formatCode(mnemonic)} has no 16-bit form with these operands.`
      : `${state === 'arm' ? 'ARM' : 'Thumb'} code has no ${formatCode(mnemonic)} with these operands.`,
  'odd-register-pair': () => 'In ARM code a pair is an even register and the next one, such as `r4, r5`.',
  'address-as-constant': () =>
    'This must be a number, or a name given one with `.equ`. To get a label’s address, use `adr`, or `ldr` with `=` before the label.',
  'branch-inside-it': () => 'An instruction that changes `pc` must be the last in its `it` block.',
  'branch-changes-state': ({ state }) =>
    `The target is ${state === 'arm' ? 'ARM' : 'Thumb'} code, and this branch cannot switch to that. Load its address into a register, and use \`bx\` or \`blx\`.`,
  'no-encoding-of-length': ({ length }) => `This instruction has no encoding that is ${length} bytes long.`,
  'two-memory-operands': ({ mnemonic }) =>
    `${formatCode(mnemonic)} can have only one operand in memory. Load the other into a register first.`,
  'wrong-operand-size': ({ mnemonic, stackBits }) =>
    stackBits
      ? `On this target ${formatCode(mnemonic)} works on ${stackBits}-bit values. Use a ${stackBits}-bit register.`
      : `The sizes of these operands do not suit ${formatCode(mnemonic)}. Check that they agree with each other and with any suffix.`,
  'bad-address': ({ reason }) => ADDRESSES[reason],
  'high-byte-unreachable': ({ name }) =>
    `${formatCode(name)} cannot be used with a 64-bit operand, or with a register that x86-64 added. Copy it to \`al\` first.`,
  'bad-prefix': ({ prefix, mnemonic }) => `${formatCode(prefix)} cannot stand before this ${formatCode(mnemonic)}.`,
  'unsupported-instruction': ({ name, family }) =>
    `${formatCode(name)} belongs to ${FAMILIES[family]}, which this emulator does not support.`,

  'unknown-directive': ({ name, suggestion }) =>
    `${formatCode(name)} is not a directive that this assembler supports.${perhaps(suggestion)}`,
  'over-limit': ({ limit, maximum }) => LIMITS[limit](formatGrouped(maximum)),
  'stray-character': ({ character, meant }) =>
    `The character ${formatCharacter(character)} can stand only in a string or a comment.${meant ? ` Type ${formatCode(meant)} instead.` : ''}`,
  'not-utf-8': () => 'This is not plain text in UTF-8. Save it as UTF-8 and try again.',
  unclosed: ({ opener, closer }) => `This ${formatCode(opener)} has no ${formatCode(closer)} to close it.`,
  unopened: ({ opener, closer }) => `This ${formatCode(closer)} has no ${formatCode(opener)} before it.`,
  'bad-number': ({ text }) =>
    `${formatCode(text)} is not a number that this assembler can read. Write one like 42, 0x2a or 0b101010. A leading 0 means octal.`,
  'division-by-zero': () => 'This expression divides by zero.',
  'not-constant': () => 'This value must be known here. Use numbers, and constants that are defined above this line.',
  'unknown-modifier': ({ name }) =>
    `${formatCode(name)} is not a modifier that this assembler supports, as \`@PLT\` and \`:lo12:\` are.`,
  'duplicate-symbol': ({ name, firstLine }) =>
    `${formatCode(name)} is already defined on line ${firstLine}. Give one of them another name.`,
  'undefined-symbol': ({ name, suggestion }) =>
    `${formatCode(name)} is not defined.${perhaps(suggestion) || ` Add the label ${formatCode(`${name}:`)}.`}`,
  'undefined-numeric-label': ({ label, direction }) =>
    `There is no label ${formatCode(`${label}:`)} ${direction} this line. ${formatCode(`${label}f`)} looks forward and ${formatCode(`${label}b`)} looks back.`,
  'misspelt-register': ({ name, suggestion }) =>
    `${formatCode(name)} is neither a label nor a register that can stand here.${perhaps(suggestion)}`,
  'circular-definition': ({ name }) => `${formatCode(name)} is defined in terms of itself.`,
  'bad-alignment': ({ value }) => `An alignment must be a power of two, such as 4, 8 or 16, and ${value} is not.`,
  'misaligned-instruction': ({ multipleOf }) =>
    `This instruction's address must be a multiple of ${multipleOf}. Put \`.balign ${multipleOf}\` after the data above it.`,
  'moves-backwards': ({ distance }) =>
    `This would move back by ${distance} bytes, over what is already placed. It can only move forward.`,
  'contents-in-bss': ({ section }) =>
    `${formatCode(section)} holds only zeros. Put \`.data\` before values, and \`.text\` before instructions.`,
  'unsettled-layout': () =>
    'The addresses never settle, because a size depends on itself. Check each `.space` and `.org` that names a later label.',
  'macro-arguments': ({ name, parameters }) =>
    `The macro ${formatCode(name)} takes ${parameters.length ? `these arguments: ${parameters.map(formatCode).join(', ')}` : 'no arguments'}.`,
  'requested-error': ({ message }) => `The text stops itself here${message ? `: ${message}` : '.'}`,
  'foreign-comment': ({ marker, comment }) =>
    `On this target ${formatCode(marker)} starts ${marker === ';' ? 'another statement, and this one is not valid' : 'no comment'}. Start a comment with ${formatCode(comment)}.`,
  'hidden-data': ({ name }) =>
    `The data that belongs after ${formatCode(name)} is missing. In Compiler Explorer, turn off the filters for unused labels and directives, and copy the text again.`,
  'c-source': () =>
    'This looks like C, and the emulator runs assembly. Compile it with `gcc -S` or `clang -S`, and use what that writes.',
  unsupported: ({ feature, name }) => UNSUPPORTED[feature](formatCode(name)),
  'mixed-semicolons': ({ statementLine }) =>
    `\`;\` starts a comment here, but a statement on line ${statementLine}. On this target it separates statements, so start each comment with \`//\`.`,
  'ambiguous-target': ({ targets: [first, second] }) =>
    `This could be code for ${first} or for ${second}, and the result depends on which. Choose the target (\`--target\` on the command line).`,
  'ambiguous-instruction-set': () =>
    'This could be ARM or Thumb code, and the value that it reads from `pc` depends on which. Add `.arm` or `.thumb` as the first line.',
  'wrong-target': ({ given, likely }) => `This looks like code for ${likely}, but the target is ${given}.`,
  'unrelocatable-operand': () =>
    'This operand is in another section or file, and a linker cannot fill it in here. Put its address in a register first.',
  'unrelocatable-expression': () =>
    'A linker cannot compute this. An address can have a number added to it, or a number or another address subtracted from it.',
  'no-mach-o-relocation': ({ operand }) =>
    operand === 'address'
      ? 'On Apple platforms this instruction can reach only a label in its own section. Use `adrp` with `@PAGE`, and then `add` or `ldr` with `@PAGEOFF`.'
      : 'On Apple platforms a conditional branch can reach only a label in its own section. Branch to a nearby `b` instead.',
  'concatenated-files': ({ name, firstLine }) =>
    `This looks like two files pasted into one: ${formatCode(name)} is also defined on line ${firstLine}, in the first. Each file has labels of its own, so keep them apart, as in \`callret run main.s other.s\`, or compile their source as one file.`,
  'multiple-definition': ({ name, other }) =>
    `${formatCode(name)} is also defined at ${other.file}:${other.line}. Give one of them another name.`,
  'not-global': ({ name, definition }) =>
    `${formatCode(name)} is defined at ${definition.file}:${definition.line}, but only that file can see it. Add ${formatCode(`.globl ${name}`)} there.`,
  'paste-among-files': () => 'A disassembly already has its addresses, so it cannot be linked with other files.',
  'overlapping-paste': ({ address, firstLine }) =>
    `Line ${firstLine} already puts another instruction at ${formatHex(address)}. Paste from one program at a time.`,
};

export const describeProblem = createDescriber(MESSAGES);
