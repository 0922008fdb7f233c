import type { ArchitectureName } from '../abi/targets.ts';
import type { Syntax } from '../syntax/syntax.ts';
import type { Architecture, LoadOptions } from '../machine/architecture.ts';

/** Fetches one instruction set, so that a page pays only for those it shows. */
export async function loadArchitecture(name: ArchitectureName, options: LoadOptions = {}): Promise<Architecture> {
  if (name === 'arm64') return (await import('./arm64/index.ts')).load(options);
  if (name === 'armv7') return (await import('./armv7/index.ts')).load(options);
  return (await import('./x86/index.ts')).load(name === 'i386' ? 32 : 64, options);
}

/** Listing every spelling takes longer than assembling a listing does. */
const x86Syntaxes: Partial<Record<ArchitectureName, Syntax>> = {};

export async function loadSyntax(name: ArchitectureName): Promise<Syntax> {
  if (name === 'arm64') return (await import('./arm64/syntax.ts')).syntax;
  if (name === 'armv7') return (await import('./armv7/syntax.ts')).syntax;
  const { createSyntax } = await import('./x86/syntax.ts');
  return (x86Syntaxes[name] ??= createSyntax(name === 'i386' ? 32 : 64));
}
