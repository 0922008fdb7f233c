import { StepInspector, type InspectedStep } from '../../debugger/authoring/step-inspector.ts';
import { linkLibraries } from '../../debugger/libraries/link.ts';
import type { Variant } from '../../debugger/variant.ts';
import type { Language } from '../../strings/index.ts';
import { buildListing } from './build-listing.ts';
import { readLibraryTexts } from './library-text.ts';
import { fail, type Found } from './spec.ts';

/** The props of an element that refers to a step of a listing. The plugin adds the first two. */
export interface StepReference {
  found: string;
  here: string;
  listing?: string;
  variant?: string;
  at?: string;
}

export interface ResolvedReference extends InspectedStep {
  /** The id of the figure, and which of its variants. */
  id: string;
  index: number;
}

/** The id of one half of a listing that is laid out side by side. */
export function getComparedId(id: string, index: number): string {
  return index === 0 ? id : `${id}-${index + 1}`;
}

const inspectorCache = new Map<string, Promise<StepInspector>>();

async function createInspector({ program, launchOptions }: Variant): Promise<StepInspector> {
  const texts = await readLibraryTexts(program.libraries ?? [], program.image.target);
  return StepInspector.create(await linkLibraries(program, texts), launchOptions);
}

export async function resolveReference(
  { found, here, variant: label, at = 'start' }: StepReference,
  language: Language,
): Promise<ResolvedReference> {
  const { listing, spec, key } = await buildListing(found, language);
  const { id, variants } = listing;
  const throwError = (message: string): never => fail(JSON.parse(here) as Found, `${id}: ${message}`);
  const index = label === undefined ? 0 : variants.findIndex((candidate) => candidate.label === label);
  const variant = variants[index] ?? throwError(`there is no variant "${label}"`);
  const inspector = await inspectorCache.getOrInsertComputed(key + variant.label, () => createInspector(variant));
  const figure = spec.compare ? { id: getComparedId(id, index), index: 0 } : { id, index };
  return { ...figure, ...(await inspector.inspect(at, language, throwError)) };
}
