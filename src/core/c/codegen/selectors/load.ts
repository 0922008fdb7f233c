import type { ArchitectureName } from '../../../abi/targets.ts';
import type { SelectorClass } from '../machine/selector.ts';

const loadX86 = async (): Promise<SelectorClass> => (await import('./x86-float.ts')).X86FloatSelector;

const LOADERS: Record<ArchitectureName, () => Promise<SelectorClass>> = {
  'x86-64': loadX86,
  i386: loadX86,
  arm64: async () => (await import('./arm64.ts')).Arm64Selector,
  armv7: async () => (await import('./armv7.ts')).Armv7Selector,
};

/** Fetches one instruction selector, so that a page pays only for the architecture that it shows. */
export function loadSelector(architecture: ArchitectureName): Promise<SelectorClass> {
  return LOADERS[architecture]();
}
