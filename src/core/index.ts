// The public entry point of the emulator. What a page needs only sometimes is loaded when it is asked for.
import type * as assembler from './assembler/assemble.ts';
import type * as builder from './driver/build-program.ts';
import type * as compiler from './c/compile.ts';
import type * as linker from './linker/link.ts';
import { LIMITS } from './syntax/limits.ts';

// Targets and instruction sets

export type { Convention, ConventionName } from './abi/convention.ts';
export { getRedZoneSize, isConventionName } from './abi/conventions.ts';
export {
  hasThumb,
  INSTRUCTION_SETS,
  isTargetName,
  TARGETS,
  type InstructionSetName,
  type Target,
  type TargetName,
} from './abi/targets.ts';
export { loadSyntax } from './isa/load.ts';
export { loadVocabulary, type Vocabulary } from './isa/vocabulary.ts';

// Assembling

export type { SourceFile } from './assembler/assemble.ts';
export { isLibraryCode } from './program/program.ts';
export type { ObjectFile, ObjectSection } from './program/object-file.ts';
export type { FileDiagnostic, Problem } from './syntax/problem.ts';
export type { Assumption, LineTableEntry, Program, Segment } from './program/program.ts';
export { UNNAMED_FILE, type SourceLocation } from './program/source-location.ts';

export { decodeSource } from './syntax/decode-source.ts';

export const SOURCE_LIMIT = LIMITS.source;

export async function assemble(...input: Parameters<typeof assembler.assemble>): ReturnType<typeof assembler.assemble> {
  return (await import('./assembler/assemble.ts')).assemble(...input);
}

export async function assembleObject(
  ...input: Parameters<typeof assembler.assembleObject>
): ReturnType<typeof assembler.assembleObject> {
  return (await import('./assembler/assemble.ts')).assembleObject(...input);
}

/** It needs no assembler. */
export async function linkWithLibraries(...input: Parameters<typeof linker.linkWithLibraries>): Promise<linker.Linked> {
  return (await import('./linker/link.ts')).linkWithLibraries(...input);
}

// Compiling C

export type { BuildOptions, BuildResult } from './driver/build-program.ts';
export type { CompileOptions, CompileResult } from './c/compile.ts';
export type { CompiledUnit } from './c/codegen/generate.ts';
export type { CodeOptions } from './c/codegen/machine/selector.ts';
export { isCFile } from './driver/is-c-file.ts';
export { needsPreprocessor } from './driver/needs-preprocessor.ts';

export async function compileC(...input: Parameters<typeof compiler.compileC>): ReturnType<typeof compiler.compileC> {
  return (await import('./c/compile.ts')).compileC(...input);
}

/** Compiles, assembles and links C and assembly files. */
export async function buildProgram(...input: Parameters<typeof builder.buildProgram>): Promise<builder.BuildResult> {
  return (await import('./driver/build-program.ts')).buildProgram(...input);
}

// Running

export { FINDING_KINDS, type Finding, type FindingKind } from './calls/finding.ts';
export type { RegisterRole } from './calls/register-roles.ts';
export type { Stop } from './machine/machine.ts';
export type { MemoryAccess, StepRecord } from './machine/record.ts';
export type { Register } from './machine/registers.ts';
export type { Trap } from './machine/trap.ts';
export type { LaunchProblem } from './session/entry.ts';
export { reportInference, type InferenceReport } from './session/inference-report.ts';
export { launch, type Launched, type LaunchOptions } from './session/launch.ts';
export { DEFAULT_MAX_STEPS, type SymbolicAddress, type Session } from './session/session.ts';
export { describeStop, type StopReport } from './session/stop-report.ts';
export { findUnhandledException, type UnhandledException } from './session/unhandled-exception.ts';
export { getEntryBytes, type DisassembledEntry } from './isa/disassemble-program.ts';

// Views that every stepper has

export type { CallSpan } from './views/call-spans.ts';
export type { DebugInfo, ValueType, Variable } from './program/debug-info.ts';
export { explainStep, type Clause, type Explanation } from './views/explanation.ts';
export { analyzeRun, type RunAnalysis } from './views/run-analysis.ts';
export type { Slot } from './views/slots.ts';
export { drawStack, type StackPicture } from './views/stack-picture.ts';
export type { Quantity, Term } from './views/terms.ts';

// Views for panels

export type { MapRegion, MapEntry, RegionKind } from './views/memory-map.ts';

export function loadMemoryMap(): Promise<typeof import('./views/memory-map.ts')> {
  return import('./views/memory-map.ts');
}

export type { BankCell, BankedRegister, BankPicture, Status } from './isa/armv7/bank-picture.ts';
export type { ModeName } from './isa/armv7/banks.ts';

/** For an ARMv7 machine only. */
export function loadRegisterBanks(): Promise<typeof import('./isa/armv7/bank-picture.ts')> {
  return import('./isa/armv7/bank-picture.ts');
}

export { listAllocatedBlocks } from './libc/heap.ts';
export { listLeaves } from './views/debug-info.ts';

// Prototypes and argument locations

export type { UnsupportedReason } from './c/prototype/compare.ts';
export type { CDiagnostic } from './c/diagnostics.ts';
export type {
  Bank,
  Piece,
  ValueLocation,
  CallLayout as CallPlacement,
  Rule as PlacementRule,
} from './abi/call-layout.ts';
export type { Prototype } from './c/prototype/parse.ts';
export type { PrototypeProblem } from './c/prototype/problem.ts';
export type { EncodingProblem, EncodingDescription as EncodingMeaning } from './c/prototype/type-encoding.ts';
export type PrototypeTools = typeof import('./c/prototype/explore.ts');

/** The prototype and type-encoding parsers, and argument locations under every convention. */
export function loadPrototypeTools(): Promise<PrototypeTools> {
  return import('./c/prototype/explore.ts');
}

/** For naming a hand-written function's arguments from its prototype. */
export function loadArgumentNames(): Promise<typeof import('./c/prototype/arguments.ts')> {
  return import('./c/prototype/arguments.ts');
}

// Exercises

export type { Subject } from './grading/expectations.ts';
export type { CaseFailure, Task } from './grading/grade.ts';

/** For running an exercise's cases. */
export function loadGrader(): Promise<typeof import('./grading/grade.ts')> {
  return import('./grading/grade.ts');
}

// Small helpers

export { formatHex, formatHexBytes } from './bytes.ts';
export { lookUp } from './look-up.ts';
export { parseInteger } from './session/parse-integer.ts';
