import type { ConventionName } from '../../abi/convention.ts';
import { CONVENTIONS } from '../../abi/conventions.ts';
import { assignArgumentLocations } from '../../abi/assign-locations.ts';
import type { CallLayout } from '../../abi/call-layout.ts';
import { parsePrototype } from './parse.ts';
import { TARGETS, type TargetName } from '../../abi/targets.ts';
import { getDataModel, computeLayout, type Signature } from '../../abi/types.ts';

/** The target whose types stand for a convention when no program is at hand. */
export const HOME_TARGETS: Readonly<Record<ConventionName, TargetName>> = {
  cdecl: 'i386-linux',
  stdcall: 'i386-linux',
  fastcall: 'i386-linux',
  'sysv-x86-64': 'x86-64-linux',
  'microsoft-x64': 'x86-64-windows',
  'aapcs32-soft': 'armv7-bare',
  'aapcs32-hard': 'armv7-linux',
  aapcs64: 'arm64-linux',
  'apple-arm64': 'arm64-apple',
  'swift-x86-64': 'x86-64-apple',
  'swift-arm64': 'arm64-apple',
};

/** Parses `source` with the types of the platform that stands for the convention `name`. */
export function parsePrototypeUnder(name: ConventionName, source: string): ReturnType<typeof parsePrototype> {
  return parsePrototype(source, TARGETS[HOME_TARGETS[name]], name);
}

export type UnsupportedReason = 'no-int128' | 'swift-variadic' | 'swift-wide';

/** Places a signature under any convention, or says why that convention has no place for it. */
export function layOutCallUnder(name: ConventionName, signature: Signature): CallLayout | UnsupportedReason {
  const [target, convention] = [TARGETS[HOME_TARGETS[name]], CONVENTIONS[name]];
  const model = getDataModel(target);
  const fields = [signature.result ?? [], signature.parameters]
    .flat()
    .flatMap((type) => computeLayout(type, model).fields);
  const hasWide = (kind: string): boolean => fields.some(({ type, size }) => type.kind === kind && size === 16);
  if (model.pointer === 4 && hasWide('integer')) return 'no-int128';
  if (convention.swift && signature.named !== undefined) return 'swift-variadic';
  if (convention.swift && (hasWide('integer') || hasWide('float'))) return 'swift-wide';
  return assignArgumentLocations(target, signature, convention);
}
