import { z } from 'astro/zod';
import { FINDING_KINDS } from '../../core/index.ts';

function createListSchema(separator: RegExp): z.ZodType<string[], string | undefined> {
  return z
    .string()
    .optional()
    .transform((text) => text?.trim().split(separator) ?? []);
}

const words = createListSchema(/[\s,]+/);
const flag = z
  .string()
  .optional()
  .transform((text) => text !== undefined);
const pairs = words.transform((items) => Object.fromEntries(items.map((item) => item.split('=') as [string, string])));

/** What an author may say about a listing, in a fence's first line or as attributes. See docs/authoring.md. */
export const optionsSchema = z.strictObject({
  id: z.string().regex(/^[a-z][a-z\d-]*$/),
  title: z.string().optional(),
  src: z.string().optional(),
  code: z.string().optional(),
  target: z.string().optional(),
  exit: z.coerce.number<string>().int().optional(),
  result: pairs,
  output: z
    .string()
    .transform((text) => text.replaceAll('\\n', '\n'))
    .optional(),
  finding: words.pipe(z.array(z.enum(FINDING_KINDS))),
  stop: z.enum(['exit', 'fault', 'endless-loop', 'waiting']).default('exit'),
  entry: z.string().optional(),
  set: pairs,
  stack: z.coerce.number<string>().int().positive().optional(),
  conventions: pairs,
  signatures: createListSchema(/\s*\|\s*/),
  start: z.string().optional(),
  fold: words,
  show: words,
  captions: createListSchema(/\s*\|\s*/).transform(
    (items) => new Map(items.map((item) => item.split('=') as [string, string])),
  ),
  format: z.enum(['hex', 'signed', 'unsigned', 'float']).optional(),
  panel: z.string().optional(),
  libraries: words,
  into: flag,
  variants: createListSchema(/\s*,\s*/),
  bytes: flag,
  compare: flag,
});

export type Attributes = Record<string, string>;

/** A listing as the Markdown plugin found it. */
export interface Found {
  attributes: Attributes;
  file: string;
  line: number;
}

export type Spec = z.infer<typeof optionsSchema> & Omit<Found, 'attributes'>;

/** An error in the book, which fails the build. */
export function fail({ file, line }: Pick<Found, 'file' | 'line'>, message: string): never {
  throw new Error(`${file}:${line}: ${message}`);
}

export function readSpec(found: Found): Spec {
  const { data, error } = optionsSchema.safeParse(found.attributes);
  return error ? fail(found, z.prettifyError(error)) : { ...data, file: found.file, line: found.line };
}

/** Identifies what a listing runs. A translation changes only the title and captions, and prose moves only the line. */
export function getListingKey({ attributes: { title: _title, captions: _captions, ...attributes } }: Found): string {
  return JSON.stringify(attributes);
}
