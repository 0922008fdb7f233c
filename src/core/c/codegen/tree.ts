// The code generator's input: a checked translation unit in which every conversion is explicit, every constant
// expression is folded, and every type is laid out for the target.
import type { ConventionName } from '../../abi/convention.ts';
import type { SourceLocation } from '../../program/source-location.ts';
import type { ArithmeticOperator, ComparisonOperator } from './machine/values.ts';

interface TypeBase {
  /** As C spells it. */
  name: string;
  /** 0 if the type is incomplete, or its size is known only at run time. */
  size: number;
  alignment: number;
  /** The end of `name` that follows a declared identifier, such as `[3]`. */
  nameSuffix?: string;
  /** A set of the front end's `QUALIFIERS`. */
  qualifiers?: number;
  /** The same type without its qualifiers and typedef name, if it has either. */
  canonical?: Type;
  /** An integer's or a float's conversion rank. */
  rank?: number;
  /** The width of a float's format, if that is less than its size. */
  formatBits?: number;
  /** The integer type with which an enum is compatible. */
  underlying?: Type;
  isIncomplete?: boolean;
}

export interface BitField {
  /** From the least significant bit of the byte at the member's offset. It may exceed 7. */
  offset: number;
  width: number;
}

export interface Member {
  /** Empty for an anonymous struct or union, or an unnamed bit-field. */
  name: string;
  type: Type;
  offset: number;
  bitField?: BitField;
}

export type ArrayType = TypeBase & { kind: 'array'; element: Type; length?: number; variableLength?: Expression };
export type RecordType = TypeBase & { kind: 'record'; isUnion: boolean; members: Member[] };
export type FunctionType = TypeBase & {
  kind: 'function';
  result: Type;
  parameters: Type[];
  isVariadic: boolean;
  hasPrototype: boolean;
  convention?: ConventionName;
};

export type Type =
  | (TypeBase & { kind: 'void' | 'bool' | 'signed' | 'unsigned' | 'float' })
  | (TypeBase & { kind: 'pointer'; target: Type })
  | ArrayType
  | RecordType
  | FunctionType;

/** A variable or a function. Every declaration of one shares the same object. */
export interface Entity {
  name: string;
  type: Type;
  storage: 'automatic' | 'static-local' | 'internal' | 'external';
  location: SourceLocation;
  /** From `_Alignas` or the `aligned` attribute. */
  alignment?: number;
  isReadOnly?: boolean;
  isWeak?: boolean;
  isRegister?: boolean;
  isNoReturn?: boolean;
  /** The initial value of a `const` scalar, if that is a constant. */
  constant?: Expression;
}

/** One scalar, struct or string of an initialiser. Later entries override earlier ones, and the rest is zero. */
export interface InitializerEntry {
  offset: number;
  type: Type;
  bitField?: BitField;
  value: Expression;
}

export type Initializer = readonly InitializerEntry[];

/** An lvalue stands for its value unless it is the operand of `address` or the target of an assignment. */
export type Expression = { type: Type; location: SourceLocation } & (
  | { kind: 'constant'; /** An integer's value, or a float's representation. */ bits: bigint }
  | { kind: 'string'; /** With the terminator. */ bytes: Uint8Array }
  | { kind: 'entity'; entity: Entity }
  /** `address` is also the decay of an array or a function. `convert` to `void` discards. */
  | { kind: 'address' | 'dereference' | 'convert' | 'not' | 'alloca' | 'va-start' | 'va-arg'; operand: Expression }
  | { kind: 'member'; operand: Expression; member: Member }
  | { kind: 'unary'; operator: '-' | '~'; operand: Expression }
  /** A pointer operand is on the left. A shift's count and a pointer's index keep their own promoted types. */
  | { kind: 'binary'; operator: ArithmeticOperator; left: Expression; right: Expression }
  | { kind: 'comparison'; operator: ComparisonOperator; left: Expression; right: Expression }
  | { kind: 'and' | 'or' | 'comma'; left: Expression; right: Expression }
  | { kind: 'assign'; left: Expression; right: Expression }
  /** A compound assignment, `++` or `--`. `left` is converted to `operationType` and back. */
  | {
      kind: 'update';
      operator: ArithmeticOperator;
      left: Expression;
      right: Expression;
      operationType: Type;
      isPostfix: boolean;
    }
  | { kind: 'conditional'; condition: Expression; whenTrue: Expression; whenFalse: Expression }
  /** `callee` is a pointer to a function, and the arguments are converted or promoted. */
  | { kind: 'call'; callee: Expression; arguments: Expression[] }
  | { kind: 'compound-literal'; initializer: Initializer }
  /** The size of a variable-length array. */
  | { kind: 'size'; operandType: Type }
  | { kind: 'statements'; body: Statement[]; result?: Expression }
  | { kind: 'frame-address' }
);

export type CaseStatement = { kind: 'case'; location: SourceLocation; /** Absent for `default`. */ value?: bigint };

export type Statement = { location: SourceLocation } & (
  | { kind: 'expression'; expression: Expression }
  /** Only of automatic variables. */
  | { kind: 'declaration'; entity: Entity; initializer?: Initializer }
  /** Evaluates the array lengths in a typedef. */
  | { kind: 'typedef'; type: Type }
  | { kind: 'block'; body: Statement[] }
  | { kind: 'if'; condition: Expression; whenTrue: Statement; whenFalse?: Statement }
  /** A `for` is a block that holds its first clause and its loop. */
  | { kind: 'loop'; condition?: Expression; step?: Expression; body: Statement; testsFirst: boolean }
  | { kind: 'switch'; subject: Expression; cases: CaseStatement[]; body: Statement }
  | CaseStatement
  | { kind: 'label' | 'goto'; name: string }
  | { kind: 'break' | 'continue' }
  | { kind: 'return'; value?: Expression }
);

export interface FunctionDefinition {
  entity: Entity & { type: FunctionType };
  parameters: Entity[];
  body: Statement[];
  /** That of the closing brace. */
  endLocation: SourceLocation;
}

export interface ObjectDefinition {
  entity: Entity;
  initializer?: Initializer;
  /** The function in which a static local is declared. */
  owner?: string;
}

export interface Tree {
  functions: FunctionDefinition[];
  objects: ObjectDefinition[];
}
