import type { Convention, ConventionName } from './convention.ts';
import { CONVENTIONS } from './conventions.ts';
import type { ValueLocation, CallLayout } from './call-layout.ts';
import { Aapcs32Allocator } from './rules/aapcs32.ts';
import { Aapcs64Allocator } from './rules/aapcs64.ts';
import type { Allocator } from './rules/allocator.ts';
import { I386Allocator } from './rules/i386.ts';
import { MicrosoftAllocator } from './rules/microsoft.ts';
import { SwiftAllocator } from './rules/swift.ts';
import { SysVAllocator } from './rules/sysv.ts';
import type { Target } from './targets.ts';
import { promote, type CType, type Signature } from './types.ts';

const ALLOCATORS: Record<ConventionName, new (...parameters: ConstructorParameters<typeof Allocator>) => Allocator> = {
  cdecl: I386Allocator,
  stdcall: I386Allocator,
  fastcall: I386Allocator,
  'sysv-x86-64': SysVAllocator,
  'microsoft-x64': MicrosoftAllocator,
  'aapcs32-soft': Aapcs32Allocator,
  'aapcs32-hard': Aapcs32Allocator,
  aapcs64: Aapcs64Allocator,
  'apple-arm64': Aapcs64Allocator,
  'swift-x86-64': SwiftAllocator,
  'swift-arm64': SwiftAllocator,
};

export function createArgumentAllocator(target: Target, convention: Convention, isVariadic: boolean): Allocator {
  return new ALLOCATORS[convention.name](target, convention, isVariadic);
}

export function assignArgumentLocation(allocator: Allocator, type: CType, isNamed: boolean): ValueLocation {
  const shape = allocator.shapeOf(isNamed ? type : promote(type));
  return { ...shape, ...allocator.argument(shape, isNamed) };
}

/** Places a signature, and leaves `allocator` ready for further unnamed arguments. */
export function assignWithAllocator(allocator: Allocator, signature: Signature): CallLayout {
  const { convention, target, isVariadic } = allocator;
  const shape = signature.result && allocator.shapeOf(signature.result);
  const result = shape && { ...shape, ...allocator.result(shape) };
  const hiddenBytes = allocator.stack;
  const named = signature.named ?? Infinity;
  const parameters = signature.parameters.map((type, index) => assignArgumentLocation(allocator, type, index < named));
  const placement: CallLayout = { parameters, result, stackBytes: allocator.stack, calleePops: 0 };
  if (target.architecture === 'i386') {
    placement.calleePops = convention.calleePopsArguments && !isVariadic ? allocator.stack : hiddenBytes;
  }
  const isX86 = target.architecture === 'i386' || target.architecture === 'x86-64';
  if (result?.byReference && isX86 && !convention.swift) placement.resultPointerEcho = convention.integerResults[0];
  if (isVariadic && convention.name === 'sysv-x86-64') placement.vectorCount = allocator.used.float;
  return placement;
}

/** Where each argument and the result of a call go. The target gives the sizes of types, and the usual convention. */
export function assignArgumentLocations(
  target: Target,
  signature: Signature,
  convention = CONVENTIONS[target.convention],
): CallLayout {
  return assignWithAllocator(createArgumentAllocator(target, convention, signature.named !== undefined), signature);
}
