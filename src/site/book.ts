import type { AstroGlobal } from 'astro';
import { z } from 'astro/zod';
import files from 'virtual:pages';
import type { site as english } from '../strings/en/site.ts';
import { DEFAULT_LANGUAGE, loadStrings, type Language } from '../strings/index.ts';

export const FRONT_PAGE = 'index';

const PART_NUMERALS = ['I', 'II', 'III', 'IV', 'V', 'VI'];

/** Frontmatter does not pass through Markdown, so its apostrophes are curled here. */
const typesetText = z.string().transform((text) => text.replaceAll("'", '’'));

const frontmatterSchema = z
  .strictObject({
    title: typesetText,
    description: typesetText,
    part: z.int().min(1).max(PART_NUMERALS.length).optional(),
    chapter: z.int().positive().optional(),
    appendix: z.string().length(1).uppercase().optional(),
  })
  .refine(({ part, chapter }) => !part === !chapter, 'A chapter needs both `part` and `chapter`.');

export type Page = (typeof files)[number] & z.infer<typeof frontmatterSchema>;

export interface Route {
  params: { language?: Language; slug: string };
  props: { page: Page };
}

/** A run of pages under one heading of the contents. */
interface Division {
  numeral?: string;
  title?: string;
  pages: Page[];
}

function readPage(file: (typeof files)[number]): Page {
  const { data, error } = frontmatterSchema.safeParse(file.module.frontmatter);
  if (error) throw new Error(`content/${file.language}/${file.slug}.mdx: ${z.prettifyError(error)}`);
  return { ...file, ...data };
}

/** The front page, the chapters, unnumbered pages such as the playground, then the appendices. */
function getPosition({ slug, chapter, appendix }: Page): number {
  if (slug === FRONT_PAGE) return 0;
  return chapter ?? 1000 + (appendix?.charCodeAt(0) ?? 0);
}

/** Every page in every language, in reading order. */
export const pages: Page[] = files.map(readPage).sort((a, b) => getPosition(a) - getPosition(b));

export function listPages(language: Language): Page[] {
  return pages.filter((page) => page.language === language);
}

/** A page's URL from the book's root. The build makes such URLs relative. */
export function getPageUrl({ language, slug }: Pick<Page, 'language' | 'slug'>): string {
  return language === DEFAULT_LANGUAGE ? `/${slug}.html` : `/${language}/${slug}.html`;
}

export function getRoute(page: Page): Route {
  const language = page.language === DEFAULT_LANGUAGE ? undefined : page.language;
  return { params: { language, slug: page.slug }, props: { page } };
}

/** The language of the page being rendered, for any component on it. */
export function getPageLanguage(astro: Pick<AstroGlobal, 'params'>): Language {
  return (astro.params.language as Language | undefined) ?? DEFAULT_LANGUAGE;
}

export async function loadSiteStrings(astro: Pick<AstroGlobal, 'params'>): Promise<typeof english> {
  return (await loadStrings(getPageLanguage(astro), 'site')).site;
}

export function getPartNumeral(part: number): string {
  return PART_NUMERALS[part - 1];
}

export function listDivisions(language: Language, messages: typeof english): Division[] {
  const all = listPages(language).filter(({ slug }) => slug !== FRONT_PAGE);
  const parts = messages.parts.map((title, index) => ({
    numeral: getPartNumeral(index + 1),
    title,
    pages: all.filter(({ part }) => part === index + 1),
  }));
  return [
    ...parts,
    { pages: all.filter(({ chapter, appendix }) => !chapter && !appendix) },
    { title: messages.appendices, pages: all.filter(({ appendix }) => appendix) },
  ].filter((division) => division.pages.length > 0);
}
