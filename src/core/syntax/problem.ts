import { LIMITS, type Limit } from './limits.ts';
import type { Program } from '../program/program.ts';
import type { SourceLocation } from '../program/source-location.ts';
import type { LinkProblem } from './link-problem.ts';
import type { SourceProblem } from './source-problem.ts';

type Family =
  | 'AVX'
  | 'BMI'
  | 'MMX'
  | 'SSE'
  | 'SVE'
  | 'x87'
  | 'system'
  | 'fixed-point'
  | 'estimation'
  | 'cryptography'
  | 'after-armv8.1'
  | 'tagging'
  | 'half-precision';

/** What an instruction set can find wrong with a statement. */
type InstructionProblem =
  /** The assembler adds the nearest known mnemonic. */
  | { kind: 'unknown-instruction'; mnemonic: string; suggestion?: string }
  /** A habit from another processor. `instead` is how this one does the same. */
  | { kind: 'foreign-instruction'; mnemonic: string; instead: string }
  /** `forms` are the ways the instruction can be written. */
  | { kind: 'bad-operands'; mnemonic: string; forms: readonly string[] }
  | { kind: 'expected'; required: string; found: string }
  | { kind: 'unknown-register'; name: string }
  | { kind: 'out-of-range'; value: bigint; minimum: bigint; maximum: bigint; multipleOf: number }
  /** A constant that the scheme cannot express: A64's repeating bit masks, ARM's rotated bytes, and so on. */
  | {
      kind: 'unencodable-constant';
      value: string;
      scheme: 'bitmask' | 'move-wide' | 'byte-mask' | 'rotated' | 'thumb' | 'float';
    }
  | { kind: 'target-out-of-reach'; distance: number; minimum: number; maximum: number; multipleOf: number }
  | { kind: 'ambiguous-size'; mnemonic: string; choices: readonly string[] }
  | { kind: 'register-conflict'; first: string; second: string }
  | { kind: 'wrong-condition'; expected: string | undefined; found: string | undefined }
  | { kind: 'two-memory-operands'; mnemonic: string }
  /** `stackBits` is given for an instruction that works on whole stack words. */
  | { kind: 'wrong-operand-size'; mnemonic: string; stackBits: number | undefined }
  | {
      kind: 'bad-address';
      reason: 'scale' | 'register' | 'mixed-sizes' | 'stack-index' | 'rip-index' | 'brackets' | 'shape';
    }
  /** `ah` and its kin, in an instruction that needs a REX prefix. */
  | { kind: 'high-byte-unreachable'; name: string }
  | { kind: 'bad-prefix'; prefix: string; mnemonic: string }
  /** A real instruction or register, of a `family` such as AVX that the emulator leaves out. */
  | { kind: 'unsupported-instruction'; name: string; family: Family }
  | { kind: 'register-not-allowed'; name: string; mnemonic: string }
  /** The operands have a valid shape, but this instruction set, or its 16-bit part, cannot store them. */
  | { kind: 'not-encodable'; mnemonic: string; state: 'arm' | 'thumb' | 'narrow' }
  | { kind: 'odd-register-pair' }
  /** A label, or a name that nothing defines, where only a number will do. */
  | { kind: 'address-as-constant' }
  | { kind: 'branch-inside-it' }
  /** A plain branch to code of the other instruction set, which is the one named. */
  | { kind: 'branch-changes-state'; state: 'arm' | 'thumb' }
  | { kind: 'no-encoding-of-length'; length: number }
  /** The operand is in another section or file, and no relocation can fill this instruction's field. */
  | { kind: 'unrelocatable-operand' }
  /** The same, where only Mach-O lacks the relocation. */
  | { kind: 'no-mach-o-relocation'; operand: 'address' | 'branch' };

export type Problem = InstructionProblem | SourceProblem | LinkProblem;

/** Carries a problem out of a parser. It is no Error, because parsers backtrack and a stack trace costs time. */
export class AssemblyError {
  readonly problem: Problem;
  /** Undefined to blame the start of the statement. */
  readonly column: number | undefined;

  constructor(problem: Problem, column: number | undefined) {
    this.problem = problem;
    this.column = column;
  }
}

export function reject(problem: Problem, column?: number): never {
  throw new AssemblyError(problem, column);
}

export type Families = Partial<Record<Family, RegExp>>;

/** Refuses a real instruction or register by the name of its family, rather than as a slip of the pen. */
export function rejectIfListed(families: Families, name: string, column: number): void {
  const family = (Object.keys(families) as Family[]).find((key) => families[key]?.test(name.toLowerCase()));
  if (family) reject({ kind: 'unsupported-instruction', name, family }, column);
}

export interface Diagnostic {
  problem: Problem;
  /** Both from 1. */
  line: number;
  column: number;
}

export type FileDiagnostic = Diagnostic & SourceLocation;

export function createLimitProblem(limit: Limit): Problem {
  return { kind: 'over-limit', limit, maximum: LIMITS[limit] };
}

/** Runs `action`, and gives its rejection if there is one. */
export function catchAssemblyError(action: () => void): AssemblyError | undefined {
  try {
    action();
    return undefined;
  } catch (thrown) {
    if (thrown instanceof AssemblyError) return thrown;
    throw thrown;
  }
}

export type Assembled = { program: Program; diagnostics: [] } | { program: undefined; diagnostics: FileDiagnostic[] };
