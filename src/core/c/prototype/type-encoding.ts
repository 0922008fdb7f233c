import { findOffsetMismatch, type OffsetFault, type WrittenNumber } from './encoding-offsets.ts';
import { isKeyword } from '../parser/keywords.ts';
import { parsePrototype } from './parse.ts';
import { PROTOTYPE_LIMITS, PrototypeError } from './problem.ts';
import { TARGETS } from '../../abi/targets.ts';
import { isScalar } from '../../abi/types.ts';

const MAX_CHARACTERS = 400;

const SIMPLE_TYPES = new Map(
  Object.entries({
    c: 'signed char',
    C: 'unsigned char',
    s: 'short',
    S: 'unsigned short',
    i: 'int',
    I: 'unsigned int',
    l: 'int32_t',
    L: 'uint32_t',
    q: 'long long',
    Q: 'unsigned long long',
    t: '__int128',
    T: 'unsigned __int128',
    f: 'float',
    d: 'double',
    D: 'long double',
    B: 'bool',
    v: 'void',
    '*': 'char *',
    '#': 'Class',
    ':': 'SEL',
  }),
);

const QUALIFIERS = new Map(
  Object.entries({ r: 'const', n: 'in', N: 'inout', o: 'out', O: 'bycopy', R: 'byref', V: 'oneway' }),
);

/** Codes that modify the type after them. They are supported only behind a pointer. */
const MODIFIERS = new Map(Object.entries({ j: '_Complex', A: '_Atomic' }));

// Inside a pasted string literal, each quote has a backslash before it.
const MEMBER_NAME = /^\\?"[^"\\]*\\?"/;
const CLASS_NAME = /^\\?"[\p{L}\p{N}_$.<>]*\\?"/u;
/** Among named members, a quoted word that a type follows is the next member's name instead. */
const MEMBER_CLASS_NAME = new RegExp(`${CLASS_NAME.source}(?=[\\\\"})])`, 'u');
/** Apple's form gives the width. GNU's gives the position, the type and the width. */
const BIT_FIELD = /^b(\d+[cCsSiIlLqQB](?=\d))?\d+/;

type Aggregate = 'struct' | 'union' | 'array';

export type EncodingDescription =
  | { kind: 'type' | 'qualifier' | 'class-name' | 'member-name' | 'tag'; name: string }
  | { kind: 'object' | 'block' | 'block-signature' | 'pointer' | 'unknown' | 'no-tag' | 'members' }
  | { kind: 'open' | 'close'; of: Aggregate }
  | { kind: 'length' | 'bit-field' | 'frame-size' | 'offset'; value: number };

/** A run of characters that means one thing. */
interface EncodingToken {
  text: string;
  meaning: EncodingDescription;
}

/** The result or one argument. */
interface EncodedValue {
  role: 'result' | 'self' | 'selector' | 'block' | 'argument';
  /** Its C declaration; for the result, its type. */
  declaration: string;
  tokens: EncodingToken[];
}

export interface TypeEncoding {
  /** The result, then each argument. */
  values: EncodedValue[];
  /** The same function in C. */
  source: string;
  /** A struct or union travels by value and no offset confirms its size, so it may have members with no code. */
  hasUnconfirmedLayout: boolean;
}

type EncodingFault =
  | OffsetFault
  | { kind: 'empty' | 'cut-short' | 'no-value' | 'omitted-type' }
  | { kind: 'unknown-code'; found: string }
  | { kind: 'unsupported' | 'no-members'; name: string }
  | { kind: 'limit'; what: keyof typeof PROTOTYPE_LIMITS; limit: number };

export type EncodingProblem = EncodingFault & { column: number };

/** Writes a C declaration of the given declarator. */
type Declare = (declarator: string) => string;

function plain(type: string): Declare {
  return (declarator) => (type.endsWith('*') ? type + declarator : `${type} ${declarator}`.trimEnd());
}

/** The range of `source` that holds the encoding, without the quotes of a C or Objective-C string literal around it. */
function findEncodingRange(source: string): [start: number, end: number] {
  const literal = /^\s*(?:["“](.*)["”]|@["“]((?:[^"\\]|\\.)*)["”])[\s;,]*$/d.exec(source);
  // `@"NSString"` is itself an encoding: an object, with its class or protocols.
  const isObjectType = /^\s*@"(?=[^"]{2})([A-Z_][\w$.]*)?(<[\w$.]+>)*"\s*$/.test(source);
  const range = isObjectType ? undefined : (literal?.indices?.[1] ?? literal?.indices?.[2]);
  return range ?? [source.length - source.trimStart().length, source.trimEnd().length];
}

function unquote(text: string): string {
  return text.replace(/[\\"]/g, '');
}

class Decoder {
  /** The members of each struct and union, by its name in C. */
  readonly definitions = new Map<string, string>();
  /** The number after each value: the frame size, then each argument's offset. */
  readonly numbers: (WrittenNumber | undefined)[] = [];
  declareResult = plain('void');
  readonly #source: string;
  #index: number;
  #tokens: EncodingToken[] = [];

  constructor(source: string) {
    const [start, end] = findEncodingRange(source);
    this.#source = source.slice(0, end);
    this.#index = start;
  }

  values(): EncodedValue[] {
    if (this.#rest === '') this.#fail({ kind: 'empty' });
    const values: EncodedValue[] = [];
    while (this.#rest !== '') {
      let role: EncodedValue['role'] = values.length === 0 ? 'result' : 'argument';
      if (values.length === 1 && /^@(\\?"[^"]*")?\d*:/.test(this.#rest)) role = 'self';
      if (values.length === 1 && this.#rest.startsWith('@?')) role = 'block';
      if (values.length === 2 && values[1].role === 'self') role = 'selector';
      const position = values.filter((value) => value.role === 'argument').length + 1;
      const name = { result: '', self: 'self', selector: '_cmd', block: 'block', argument: `arg${position}` }[role];
      this.#checkLimit('parameters', values.length);
      this.#tokens = [];
      const start = this.#index;
      const declare = this.#type(0, role !== 'result' && /^r?\[/.test(this.#rest));
      if (role !== 'result' && declare('') === 'void') this.#fail({ kind: 'no-value' }, start);
      const column = this.#index + 1;
      const kind = role === 'result' ? 'frame-size' : 'offset';
      const digits = this.#take(/^\d+/, (text) => ({ kind, value: Number(text) }));
      this.numbers.push(digits === undefined ? undefined : { digits, column });
      if (role === 'result') this.declareResult = declare;
      values.push({ role, declaration: declare(name), tokens: this.#tokens });
    }
    return values;
  }

  get #rest(): string {
    return this.#source.slice(this.#index);
  }

  #fail(fault: EncodingFault, index = this.#index): never {
    throw new PrototypeError<EncodingProblem>({ ...fault, column: index + 1 });
  }

  #checkLimit(what: 'parameters' | 'depth', count: number): void {
    if (count > PROTOTYPE_LIMITS[what]) this.#fail({ kind: 'limit', what, limit: PROTOTYPE_LIMITS[what] });
  }

  #unexpected(): never {
    const [found] = this.#rest;
    return this.#fail(this.#rest === '' ? { kind: 'cut-short' } : { kind: 'unknown-code', found });
  }

  #take(pattern: RegExp, meaning: EncodingDescription | ((text: string) => EncodingDescription)): string | undefined {
    const text = pattern.exec(this.#rest)?.[0];
    if (!text) return undefined;
    this.#tokens.push({ text, meaning: typeof meaning === 'function' ? meaning(text) : meaning });
    this.#index += text.length;
    return text;
  }

  /** What a pointer or an array parameter points to is `isOpaque`: its layout has no bearing on the call. */
  #type(depth: number, isOpaque: boolean, hasMemberNames = false): Declare {
    this.#checkLimit('depth', depth);
    const code = this.#rest.charAt(0);
    const [simple, qualifier, modifier] = [SIMPLE_TYPES, QUALIFIERS, MODIFIERS].map((table) => table.get(code));
    if (simple) {
      this.#take(/^./, { kind: 'type', name: simple });
      return plain(simple);
    }
    if (qualifier) {
      this.#take(/^./, { kind: 'qualifier', name: qualifier });
      const declare = this.#type(depth + 1, isOpaque, hasMemberNames);
      return code === 'r' ? (declarator) => `const ${declare(declarator)}` : declare;
    }
    if (modifier) {
      if (!isOpaque) this.#fail({ kind: 'unsupported', name: modifier });
      this.#take(/^./, { kind: 'qualifier', name: modifier });
      const declare = this.#type(depth + 1, isOpaque, hasMemberNames);
      return plain(`void /* ${modifier} ${declare('').replace(/\/\*|\*\//g, '')} */`);
    }
    if (code === '!') this.#fail({ kind: 'unsupported', name: 'vector' });
    if (code === 'b') this.#fail({ kind: 'unsupported', name: 'bit-field' });
    // Clang writes no code for a vector or a _BitInt, and a space for a _Float16.
    if (
      isOpaque &&
      this.#take(this.#source[this.#index - 1] === '^' ? /^ (?=[\d\]})])/ : /^ /, { kind: 'type', name: '_Float16' })
    )
      return plain('void /* _Float16 */');
    if (depth === 0 ? /\d/.test(code) : /[\d\]})"\\]/.test(code)) {
      return isOpaque ? plain('void') : this.#fail({ kind: 'omitted-type' });
    }
    if (code === '@') return this.#object(hasMemberNames);
    if (code === '{' || code === '(') return this.#record(code === '{' ? 'struct' : 'union', depth, isOpaque);
    if (code === '[') return this.#array(depth, isOpaque);
    if (!this.#take(/^\^/, { kind: 'pointer' })) this.#unexpected();
    if (this.#take(/^\?/, { kind: 'unknown' })) return (declarator) => `void (*${declarator})()`;
    const isArray = this.#rest.startsWith('[');
    const declare = this.#type(depth + 1, true, hasMemberNames);
    return (declarator) => declare(isArray ? `(*${declarator})` : `*${declarator}`);
  }

  #object(hasMemberNames: boolean): Declare {
    if (this.#take(/^@\?/, { kind: 'block' })) {
      const inside = this.#rest.startsWith('<') ? findBalancedLength(this.#rest) : 0;
      this.#take(new RegExp(`^.{${inside}}`), { kind: 'block-signature' });
    } else {
      this.#take(/^@/, { kind: 'object' });
      this.#take(hasMemberNames ? MEMBER_CLASS_NAME : CLASS_NAME, (text) => ({
        kind: 'class-name',
        name: unquote(text),
      }));
    }
    return plain('id');
  }

  #array(depth: number, isOpaque: boolean): Declare {
    this.#take(/^\[/, { kind: 'open', of: 'array' });
    const length = this.#take(/^\d+/, (text) => ({ kind: 'length', value: Number(text) })) ?? this.#unexpected();
    if (Number(length) === 0 && !isOpaque) this.#fail({ kind: 'unsupported', name: 'T[0]' }, this.#index - 1);
    const declare = this.#type(depth + 1, isOpaque);
    if (!this.#take(/^\]/, { kind: 'close', of: 'array' })) this.#unexpected();
    return (declarator) => declare(`${declarator}[${Number(length)}]`);
  }

  #record(of: 'struct' | 'union', depth: number, isOpaque: boolean): Declare {
    const start = this.#index;
    this.#take(/^./, { kind: 'open', of });
    const tag =
      this.#take(of === 'struct' ? /^[^=}]+/ : /^[^=)]+/, (name) =>
        name === '?' ? { kind: 'no-tag' } : { kind: 'tag', name },
      ) ?? '?';
    const members: string[] = [];
    const closing = of === 'struct' ? /^\}/ : /^\)/;
    this.#take(/^=/, { kind: 'members' });
    while (!this.#take(closing, { kind: 'close', of })) {
      const quoted = this.#take(MEMBER_NAME, (text) => ({ kind: 'member-name', name: unquote(text) }));
      if (isOpaque && this.#take(BIT_FIELD, (text) => ({ kind: 'bit-field', value: Number(/\d+$/.exec(text)?.[0]) })))
        continue;
      const memberStart = this.#index;
      const declare = this.#type(depth + 1, isOpaque, quoted !== undefined);
      if (this.#index === memberStart && quoted === undefined) this.#unexpected();
      members.push(`${declare(identifier(quoted && unquote(quoted)) ?? `m${members.length + 1}`)};`);
    }
    const stem = `${of} ${identifier(tag) ?? 'anon'}`;
    if (isOpaque) return plain(stem);
    // How a C++ class travels depends on its constructors and destructor, which no encoding shows.
    if (tag.includes('<')) this.#fail({ kind: 'unsupported', name: 'C++' }, start);
    if (members.length === 0) this.#fail({ kind: 'no-members', name: tag }, start);
    const body = members.join(' ');
    let name = stem;
    for (let copy = 2; (this.definitions.get(name) ?? body) !== body; copy++) name = stem + String(copy);
    this.definitions.set(name, body);
    return plain(name);
  }
}

function identifier(text: string | undefined): string | undefined {
  return text !== undefined && /^[a-z_]\w*$/i.test(text) && !isKeyword(text) && !/^(?:bool|class|template)$/.test(text)
    ? text
    : undefined;
}

/** The length of the `<…>` at the start of `text`, or 0 if it never closes. */
function findBalancedLength(text: string): number {
  let depth = 0;
  return (
    text.split('').findIndex((character) => (depth += Number(character === '<') - Number(character === '>')) === 0) + 1
  );
}

/** Decodes the string that the Objective-C runtime keeps for a method or a block, such as `v16@0:8`. */
export function parseTypeEncoding(source: string): { encoding: TypeEncoding } | { problem: EncodingProblem } {
  if (source.length > MAX_CHARACTERS) {
    return { problem: { kind: 'limit', what: 'characters', limit: MAX_CHARACTERS, column: MAX_CHARACTERS + 1 } };
  }
  try {
    const decoder = new Decoder(source);
    const values = decoder.values();
    const parameters = values.slice(1).map((value) => value.declaration);
    const call = `${values.at(1)?.role === 'block' ? 'invoke' : 'method'}(${parameters.join(', ') || 'void'})`;
    const definitions = [...decoder.definitions].map(([name, members]) => `${name} { ${members} };\n`);
    const text = `${definitions.join('')}${decoder.declareResult(call)};`;
    // The text uses no typedef that differs between platforms, so one target serves for all.
    const parsed = parsePrototype(text, TARGETS['arm64-apple']);
    if ('problem' in parsed) {
      const { problem } = parsed;
      const fault: EncodingFault =
        problem.kind === 'limit' ? { kind: 'limit', what: problem.what, limit: problem.limit } : { kind: 'no-value' };
      return { problem: { ...fault, column: 1 } };
    }
    const { signature } = parsed.prototype;
    const [frameSize, ...offsets] = decoder.numbers;
    const problem = findOffsetMismatch(signature.parameters, offsets, frameSize);
    if (problem) return { problem };
    const unconfirmedTypes = [signature.result ?? [], frameSize ? [] : signature.parameters].flat();
    return { encoding: { values, source: text, hasUnconfirmedLayout: !unconfirmedTypes.every(isScalar) } };
  } catch (error) {
    if (error instanceof PrototypeError) return { problem: error.problem as EncodingProblem };
    throw error;
  }
}
