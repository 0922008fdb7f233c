// The code generator. One lowering walks the tree and asks the architecture's selector for instructions on virtual
// registers; a local allocator then assigns real ones, and the frame is laid out as Clang's is without optimisation.
import { assignArgumentLocations } from '../../abi/assign-locations.ts';
import type { Target, TargetName } from '../../abi/targets.ts';
import type { DebugInfo } from '../../program/debug-info.ts';
import type { SourceLocation } from '../../program/source-location.ts';
import { getConvention, getSignature } from './lowering/calls.ts';
import { FunctionContext } from './lowering/context.ts';
import { receiveParameters } from './lowering/parameters.ts';
import { ResultLowering } from './lowering/result.ts';
import { StatementLowering } from './lowering/statements.ts';
import { StaticData } from './lowering/static-data.ts';
import { toValueType } from './lowering/types.ts';
import { CodeBuilder } from './machine/code.ts';
import type { CodeOptions, Selector } from './machine/selector.ts';
import { Module, type AssemblyLine } from './module.ts';
import { finishFunction } from './operations/function-exit.ts';
import { saveUnnamedArguments } from './operations/variadic.ts';
import { loadSelector } from './selectors/load.ts';
import type { FunctionDefinition, Tree } from './tree.ts';

export interface CompiledUnit {
  target: TargetName;
  assembly: string;
  /** For each line of `assembly`, the line of C that it comes from. */
  locations: (SourceLocation | undefined)[];
  debug: DebugInfo;
  /** By symbol: from the CFA down to sp after the prologue, or to the end of the part of the red zone that is used. */
  frameSizes: Record<string, number>;
}

function lowerFunction(
  context: FunctionContext,
  definition: FunctionDefinition,
  labelPrefix: string,
): { lines: AssemblyLine[]; frameSize: number } {
  const { entity, parameters, body, endLocation } = definition;
  const selector: Selector = context.selector;
  const signature = getSignature(
    entity.type,
    parameters.map(({ type }) => type),
  );
  const placement = assignArgumentLocations(selector.module.target, signature, selector.convention);
  selector.frame.incomingSize = placement.stackBytes;
  const result = new ResultLowering(context, definition, placement);
  if (entity.type.isVariadic) context.initializeList = saveUnnamedArguments(selector, signature);
  receiveParameters(context, parameters, placement, result.home);
  const isMain = entity.name === 'main' && entity.type.result.kind === 'signed' && entity.type.result.size === 4;
  if (isMain) result.storeScalar([0n]);
  new StatementLowering(context, result).lowerBody(body);
  context.code.location = endLocation;
  const assignResult = result.finish(isMain);
  return finishFunction(selector, { placement, assignResult, entryLocation: entity.location, labelPrefix });
}

export async function generateCode(tree: Tree, target: Target, options: CodeOptions): Promise<CompiledUnit> {
  const TargetSelector = await loadSelector(target.architecture);
  const module = new Module(target, options);
  const statics = new StaticData(module, tree);
  const functions: [string, DebugInfo['functions'][string]][] = [];
  const frameSizes: [string, number][] = [];
  for (const object of tree.objects) statics.defineObject(object);
  for (const [index, definition] of tree.functions.entries()) {
    const { entity, parameters } = definition;
    const selector = new TargetSelector(module, new CodeBuilder(entity.location), getConvention(entity.type, target));
    const context = new FunctionContext(entity.name, selector, statics);
    const { lines, frameSize } = lowerFunction(context, definition, `${module.format.localPrefix}BB${index}_`);
    const { name } = statics.getSymbol(entity);
    module.defineFunction(statics.getDefinition(entity), lines);
    functions.push([name, context.listVariables(parameters)]);
    frameSizes.push([name, frameSize]);
  }
  const globals = tree.objects.map(
    ({ entity }) => [statics.getSymbol(entity).name, { name: entity.name, type: toValueType(entity.type) }] as const,
  );
  const lines = module.listLines();
  return {
    target: target.name,
    assembly: lines.map(({ text }) => `${text}\n`).join(''),
    locations: lines.map(({ location }) => location && { file: location.file, line: location.line }),
    debug: { functions: Object.fromEntries(functions), globals: Object.fromEntries(globals) },
    frameSizes: Object.fromEntries(frameSizes),
  };
}
