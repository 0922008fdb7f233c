// GNU, C23 and Microsoft attributes. One that would change layout, calls or the order of execution is obeyed or
// refused; one that only advises an optimiser or a checker is dropped; any other draws a warning, as in Clang.
import { getCPlatform } from '../../abi/c-platform.ts';
import type { ConventionName } from '../../abi/convention.ts';
import type { Type } from '../codegen/tree.ts';
import type { Token } from '../lexer.ts';
import type { LayoutAttributes } from '../types/layout.ts';
import { createArray, createFunction, qualify } from '../types/types.ts';
import { parseIntegerConstant } from './expressions.ts';
import type { Parser } from './parser.ts';

export interface Attributes extends LayoutAttributes {
  convention?: ConventionName;
  /** `_Alignas`, unlike the attribute, may not ask for less than the type has. */
  hasAlignmentSpecifier?: boolean;
  isWeak?: boolean;
  isNoReturn?: boolean;
}

const CONVENTION_ATTRIBUTES = new Map<string, ConventionName>([
  ['i386 cdecl', 'cdecl'],
  ['i386 stdcall', 'stdcall'],
  ['i386 fastcall', 'fastcall'],
  ['x86-64 ms_abi', 'microsoft-x64'],
  ['x86-64 sysv_abi', 'sysv-x86-64'],
  ['armv7 pcs"aapcs"', 'aapcs32-soft'],
  ['armv7 pcs"aapcs-vfp"', 'aapcs32-hard'],
]);
const IGNORED =
  /^(?:cdecl|stdcall|fastcall|ms_abi|sysv_abi|noinline|always_inline|noipa|noclone|optnone|optimize|(?:maybe_)?unused|used|const|pure|malloc|nothrow|leaf|cold|hot|nonnull|returns_nonnull|returns_twice|format|format_arg|deprecated|fallthrough|nodiscard|warn_unused_result|visibility|may_alias|access|alloc_size|alloc_align|sentinel|nonstring|noescape|dllimport|dllexport|restrict|noalias|availability)$/;
const UNSUPPORTED =
  /^(?:(?:ext_)?vector_(?:size|type)|mode|cleanup|constructor|destructor|section|alias|weakref|ifunc|naked|interrupt|regparm|sseregparm|thiscall|vectorcall|regcall|swift\w*call|preserve_\w+|transparent_union|ms_struct|gcc_struct|scalar_storage_order|target|thread|overloadable|no_stack_protector)$/;
const MAX_ALIGNMENT = 1n << 16n;

export function requireAlignment(parser: Parser, attributes: Attributes, alignment: bigint, token: Token): void {
  if (alignment < 0n || alignment > MAX_ALIGNMENT || (alignment & (alignment - 1n)) !== 0n)
    parser.diagnostics.fail('invalid-alignment', token, alignment);
  if (alignment > 0n) attributes.alignment = Math.max(attributes.alignment ?? 1, Number(alignment));
}

// attribute: (identifier "::")? identifier ("(" balanced-tokens ")")?
function parseAttribute(parser: Parser, attributes: Attributes): void {
  if (parser.text === ',') return;
  if (parser.peek(1).text === ':' && parser.peek(2).text === ':') parser.index += 3;
  const token = parser.peek().kind === 'identifier' ? parser.next() : parser.failUnexpected('expected-name');
  const name = token.text.replace(/^__(.*)__$/, '$1');
  const { architecture } = parser.target;
  const convention = CONVENTION_ATTRIBUTES.get(`${architecture} ${name}${name === 'pcs' ? parser.peek(1).text : ''}`);
  if (name === 'aligned' || name === 'align') {
    if (!parser.accept('('))
      return requireAlignment(parser, attributes, BigInt(getCPlatform(parser.target).defaultAlignment), token);
    requireAlignment(parser, attributes, parseIntegerConstant(parser), token);
    return void parser.expect(')');
  }
  if (convention) attributes.convention = convention;
  else if (name === 'packed') attributes.isPacked = true;
  else if (name === 'weak') attributes.isWeak = true;
  else if (name === 'noreturn' || name === '_Noreturn') attributes.isNoReturn = true;
  else if (UNSUPPORTED.test(name)) parser.diagnostics.fail('unsupported', token, `__attribute__((${name}))`);
  else if (!IGNORED.test(name)) parser.diagnostics.warn('ignored-attribute', token, name);
  if (parser.text === '(') parser.skipBalanced('(', ')');
}

export function isAttributeStart(parser: Parser, distance = 0): boolean {
  const { text } = parser.peek(distance);
  return text === '__attribute__' || text === '__declspec' || (text === '[' && parser.peek(distance + 1).text === '[');
}

// attributes: ("__attribute__" "((" attribute,* "))" | "[[" attribute,* "]]" | "__declspec" "(" attribute ")")*
export function parseAttributes(parser: Parser, attributes: Attributes = {}): Attributes {
  while (isAttributeStart(parser)) {
    const { text } = parser.next();
    const [opener, closer] = text === '[' ? '[]' : '()';
    if (text === '__attribute__') parser.expect(opener);
    parser.expect(opener);
    parser.parseList(closer, () => parseAttribute(parser, attributes), true);
    if (text !== '__declspec') parser.expect(closer);
  }
  return attributes;
}

/** Gives a convention to the function that `type` is or points to. A variadic function cannot pop its arguments. */
export function applyConvention(parser: Parser, type: Type, convention: ConventionName | undefined): Type {
  if (!convention || convention === parser.target.convention) return type;
  if (type.kind === 'pointer')
    return qualify(parser.types.createPointer(applyConvention(parser, type.target, convention)), type.qualifiers ?? 0);
  if (type.kind === 'array')
    return createArray(applyConvention(parser, type.element, convention), type.variableLength ?? type.length);
  if (type.kind !== 'function' || (type.isVariadic && (convention === 'stdcall' || convention === 'fastcall')))
    return type;
  const { result, parameters, isVariadic, hasPrototype } = type;
  return createFunction({ result, parameters, isVariadic, hasPrototype, convention });
}
