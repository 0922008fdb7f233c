// The C compiler as one function.
import { TARGETS, type TargetName } from '../abi/targets.ts';
import { generateCode, type CompiledUnit } from './codegen/generate.ts';
import type { CodeOptions } from './codegen/machine/selector.ts';
import type { CDiagnostic } from './diagnostics.ts';
import { parseTranslationUnit } from './front-end.ts';

type FrontEndInput = Parameters<typeof parseTranslationUnit>;

export const DEFAULT_C_TARGET: TargetName = 'x86-64-linux';

/** By default the code is position-independent, uses the red zone, and has no stack protector. */
export interface CompileOptions extends Partial<CodeOptions>, Pick<FrontEndInput[1], 'resolveInclude'> {
  target?: TargetName;
}

export interface CompileResult {
  /** Absent if there is an error among `diagnostics`. */
  unit?: CompiledUnit;
  diagnostics: CDiagnostic[];
}

export async function compileC(source: FrontEndInput[0], options: CompileOptions = {}): Promise<CompileResult> {
  const { hasStackProtector = false, hasRedZone = true, isPositionIndependent = true, resolveInclude } = options;
  const target = TARGETS[options.target ?? DEFAULT_C_TARGET];
  const { tree, diagnostics } = parseTranslationUnit(source, { target, resolveInclude });
  const codeOptions = { hasStackProtector, hasRedZone, isPositionIndependent };
  return { unit: tree && (await generateCode(tree, target, codeOptions)), diagnostics };
}
