import type { CDiagnostic } from '../../core/index.ts';
import { formatCode } from '../shared/problems.ts';

function describeFound(text: string): string {
  return text === '' ? 'the text ends' : `found ${formatCode(text)}`;
}

const MESSAGES: Record<CDiagnostic['kind'], (parameters: string[]) => string> = {
  'unterminated-comment': () => 'This comment has no closing `*/`.',
  'unterminated-literal': () => 'This string or character constant has no closing quote on its line.',
  'stray-character': (parameters) =>
    `${formatCode(parameters[0])} is not part of C. Outside strings and comments, use ASCII punctuation.`,
  'invalid-number': (parameters) =>
    `${formatCode(parameters[0])} is not a valid number, or is too large for any integer type.`,
  'invalid-escape': (parameters) => `The escape sequence ${formatCode(parameters[0])} is incomplete or out of range.`,
  'invalid-character': (parameters) =>
    `${formatCode(parameters[0])} must hold one character that fits its type. A string takes double quotes.`,
  'unknown-directive': (parameters) => `${formatCode(parameters[0])} is not a preprocessor directive.`,
  'invalid-directive': (parameters) => `This ${formatCode(parameters[0])} directive is malformed.`,
  'unmatched-directive': (parameters) =>
    `This ${formatCode(parameters[0])} has no open \`#if\`, or comes after its \`#else\`.`,
  'unterminated-conditional': (parameters) => `This ${formatCode(parameters[0])} has no \`#endif\`.`,
  'error-directive': (parameters) => `\`#error\` was reached: ${formatCode(parameters[0])}.`,
  'missing-include': (parameters) => `The included file ${formatCode(parameters[0])} was not found.`,
  'unsupported-header': (parameters) => `The built-in C library does not offer ${formatCode(parameters[0])}.`,
  'unterminated-macro-call': (parameters) =>
    `The arguments of the macro ${formatCode(parameters[0])} have no closing \`)\`.`,
  'macro-argument-count': (parameters) =>
    `Wrong number of arguments for the macro ${formatCode(parameters[0])}: it takes ${parameters[1]} and was given ${parameters[2]}.`,
  'invalid-paste': (parameters) => `\`##\` gives ${formatCode(parameters[0])}, which is not one token.`,
  'expected-token': (parameters) => `Expected ${formatCode(parameters[1])}, but ${describeFound(parameters[0])}.`,
  'expected-expression': (parameters) => `Expected an expression, but ${describeFound(parameters[0])}.`,
  'expected-name': (parameters) => `Expected a name, but ${describeFound(parameters[0])}.`,
  'expected-type': (parameters) => `Expected a type, but ${describeFound(parameters[0])}.`,
  unsupported: (parameters) => `The book’s compiler does not support ${formatCode(parameters[0])}.`,
  undeclared: (parameters) => `${formatCode(parameters[0])} is not declared.`,
  'missing-header': (parameters) =>
    `${formatCode(parameters[0])} is not declared. Include the header ${formatCode(parameters[1])}.`,
  'unknown-type': (parameters) => `${formatCode(parameters[0])} is not a known type.`,
  'invalid-specifiers': (parameters) => `${formatCode(parameters[0])} is not a valid type.`,
  'invalid-storage': (parameters) => `${formatCode(parameters[0])} is not allowed in this declaration.`,
  redefinition: (parameters) => `${formatCode(parameters[0])} is already defined.`,
  'conflicting-types': (parameters) =>
    `${formatCode(parameters[0])} has the type ${formatCode(parameters[1])} here, but an earlier declaration or call gave it ${formatCode(parameters[2])}.`,
  'conflicting-linkage': (parameters) => `${formatCode(parameters[0])} is declared both with and without \`static\`.`,
  'incomplete-type': (parameters) =>
    `The type ${formatCode(parameters[0])} is incomplete here, so it has no size and no values.`,
  'invalid-element': (parameters) =>
    `An array’s elements need a known size, and ${formatCode(parameters[0])} has none.`,
  'invalid-result': (parameters) =>
    `A function cannot return ${formatCode(parameters[0])}. Return a pointer or a struct.`,
  'invalid-member': (parameters) =>
    `The member ${formatCode(parameters[0])} cannot have the type ${formatCode(parameters[1])}. No member is a function, and only a struct’s last member may be an array of no length.`,
  'invalid-length': (parameters) => `An array’s length cannot be ${parameters[0]}.`,
  'invalid-bit-field': (parameters) =>
    `A bit-field cannot have the type ${formatCode(parameters[0])} and the width ${parameters[1]}.`,
  'invalid-alignment': (parameters) =>
    `The alignment ${parameters[0]} is not a power of two, or is too small or too large for this type.`,
  'misplaced-variable-length': (parameters) =>
    `${formatCode(parameters[0])} needs a constant length. Only a local, non-static array can have a variable one.`,
  'not-a-parameter': (parameters) => `${formatCode(parameters[0])} is not in the function’s parameter list.`,
  'not-integer-constant': () => 'Expected an integer constant.',
  'not-constant': () => 'A global or static variable needs a constant initialiser.',
  'static-assertion': (parameters) => `This static assertion fails. ${parameters[0]}`,
  'invalid-operand': (parameters) =>
    `${formatCode(parameters[0])} cannot be applied to the type ${formatCode(parameters[1])}.`,
  'invalid-operands': (parameters) =>
    `${formatCode(parameters[0])} cannot be applied to the types ${formatCode(parameters[1])} and ${formatCode(parameters[2])}.`,
  'not-assignable': (parameters) =>
    `${formatCode(parameters[0])} cannot change this ${formatCode(parameters[1])}: it is an array, a function or a temporary value.`,
  'read-only': (parameters) =>
    `${formatCode(parameters[0])} cannot change this ${formatCode(parameters[1])}: it is \`const\`, or has a \`const\` member.`,
  'not-addressable': () => '`&` cannot take the address of a temporary value, a bit-field or a `register` variable.',
  'incompatible-types': (parameters) =>
    `${formatCode(parameters[0])} cannot be converted to ${formatCode(parameters[1])}.`,
  'invalid-cast': (parameters) => `${formatCode(parameters[0])} cannot be cast to ${formatCode(parameters[1])}.`,
  'not-callable': (parameters) => `A value of the type ${formatCode(parameters[0])} cannot be called.`,
  'argument-count': (parameters) =>
    `Wrong number of arguments for ${formatCode(parameters[0])}: it takes ${parameters[1]} and was given ${parameters[2]}.`,
  'no-member': (parameters) => `${formatCode(parameters[0])} has no member named ${formatCode(parameters[1])}.`,
  'wrong-member-operator': (parameters) =>
    `The left operand has the type ${formatCode(parameters[0])}, so use ${formatCode(parameters[1])}.`,
  'no-generic-match': (parameters) => `This \`_Generic\` has no association for ${formatCode(parameters[0])}.`,
  'not-variadic': () => '`va_start` needs a function whose parameters end in `...`.',
  'invalid-initializer': (parameters) =>
    `${formatCode(parameters[0])} cannot be initialised this way. An array takes braces or a string, and a variable-length array takes no initialiser.`,
  'invalid-designator': (parameters) => `${formatCode(parameters[0])} has no element ${formatCode(parameters[1])}.`,
  'misplaced-statement': (parameters) =>
    `${formatCode(parameters[0])} is outside any statement or function that it could belong to.`,
  'duplicate-case': (parameters) => `The case ${formatCode(parameters[0])} appears twice.`,
  'undefined-label': (parameters) => `This function has no label ${formatCode(parameters[0])}.`,
  'jump-into-scope': (parameters) =>
    `This jump skips the declaration of ${formatCode(parameters[0])}, which has a variable length.`,
  'nested-function': (parameters) =>
    `${formatCode(parameters[0])} is defined inside ${formatCode(parameters[1])}. Functions do not nest; a \`}\` may be missing.`,
  'return-value-missing': (parameters) =>
    `${formatCode(parameters[0])} must return a value of the type ${formatCode(parameters[1])}.`,
  'return-value-unexpected': (parameters) =>
    `${formatCode(parameters[0])} returns \`void\`, so \`return\` takes no value.`,
  'limit-tokens': (parameters) => `Macros and included files produce more than ${parameters[0]} tokens.`,
  'limit-tokenLength': (parameters) => `A macro builds a token of more than ${parameters[0]} characters.`,
  'limit-includeDepth': (parameters) =>
    `\`#include\` nests more than ${parameters[0]} deep. A file may be including itself.`,
  'limit-nesting': (parameters) => `This nests more than ${parameters[0]} levels deep.`,
  'limit-chainLength': (parameters) =>
    `More than ${parameters[0]} operators or \`else if\` branches follow one another.`,
  'limit-objectSize': (parameters) => `This type is larger than ${parameters[0]} bytes.`,
  'limit-initializerEntries': (parameters) => `This initialiser has more than ${parameters[0]} values.`,
  'limit-errors': (parameters) => `Compilation stopped after ${parameters[0]} errors.`,
  'warning-directive': (parameters) => `\`#warning\` was reached: ${formatCode(parameters[0])}.`,
  'macro-redefined': (parameters) => `The macro ${formatCode(parameters[0])} is redefined differently.`,
  'implicit-declaration': (parameters) =>
    `${formatCode(parameters[0])} is called without a prototype, so it is assumed to return \`int\` and its arguments are not checked.`,
  'implicit-library-declaration': (parameters) =>
    `${formatCode(parameters[0])} is called without a prototype. Include the header ${formatCode(parameters[1])}.`,
  'implicit-int': (parameters) => `${formatCode(parameters[0])} has no type, so \`int\` is assumed.`,
  'missing-return': (parameters) => `${formatCode(parameters[0])} can reach its end without returning a value.`,
  'assignment-as-condition': () => 'This condition assigns. To compare, write `==`.',
  'local-address-returned': (parameters) =>
    `This returns the address of ${formatCode(parameters[0])}, whose lifetime ends with the call.`,
  'integer-pointer-conversion': (parameters) =>
    `${formatCode(parameters[0])} is converted to ${formatCode(parameters[1])} without a cast. One is an integer and the other a pointer.`,
  'incompatible-pointers': (parameters) =>
    `${formatCode(parameters[0])} and ${formatCode(parameters[1])} point to different types.`,
  'discarded-const': (parameters) =>
    `Converting ${formatCode(parameters[0])} to ${formatCode(parameters[1])} discards a qualifier.`,
  'format-type': (parameters) =>
    `${formatCode(parameters[0])} expects ${formatCode(parameters[1])}, but the argument has the type ${formatCode(parameters[2])}.`,
  'format-count': (parameters) =>
    `Wrong number of arguments for this format: it takes ${parameters[0]} and was given ${parameters[1]}.`,
  'excess-initializer': (parameters) => `This initialiser has more values than ${formatCode(parameters[0])} can hold.`,
  overflow: () => 'This constant overflows its type, or shifts by more than its width.',
  'division-by-zero': () => 'This divides by zero.',
  'ignored-attribute': (parameters) => `The attribute ${formatCode(parameters[0])} is unknown, and is ignored.`,
};

export function describeCDiagnostic({ kind, parameters }: Pick<CDiagnostic, 'kind' | 'parameters'>): string {
  return MESSAGES[kind](parameters).trimEnd();
}
