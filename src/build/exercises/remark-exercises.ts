import type { Root, RootContent } from 'mdast';
import type { MdxJsxAttribute, MdxJsxFlowElement } from 'mdast-util-mdx-jsx';
import { basename, join, relative } from 'node:path';
import type { Processor, Transformer } from 'unified';
import { visit } from 'unist-util-visit';
import { DEFAULT_LANGUAGE } from '../../strings/index.ts';
import { createAttribute, readAttributes, parseOriginal, type Element } from '../listings/remark-listings.ts';
import { fail, type Attributes, type Found } from '../listings/spec.ts';
import { EXERCISE_KINDS, type FoundExercise } from './spec.ts';

const PARTS = ['Hint', 'Option', 'Solution'] as const;

interface Written extends Found, Record<(typeof PARTS)[number], Element[]> {
  element: MdxJsxFlowElement;
}

function stripPositions(attributes: Attributes): MdxJsxAttribute[] {
  return Object.entries(attributes).map(([name, value]) => ({ type: 'mdxJsxAttribute', name, value }));
}

/** Takes the elements of one name out of an exercise. One written on a single line is inside a paragraph. */
function extract(parent: { children: RootContent[] }, name: string): Element[] {
  const taken: Element[] = [];
  parent.children = parent.children.filter((child) => {
    if ('name' in child && child.name === name) return !taken.push(child);
    if (child.type !== 'paragraph') return true;
    taken.push(...extract(child, name));
    return child.children.some((node) => node.type !== 'text' || node.value.trim() !== '');
  });
  return taken;
}

function collect(tree: Root, file: string): Written[] {
  const all: Written[] = [];
  visit(tree, (element) => {
    if (!('name' in element) || !EXERCISE_KINDS.includes(element.name ?? '')) return;
    const here = { file, line: element.position?.start.line ?? 1 };
    if (element.type !== 'mdxJsxFlowElement') fail(here, 'an exercise’s tags need lines of their own');
    const [Hint, Option, Solution] = PARTS.map((name) => extract(element, name));
    const attributes = readAttributes(element);
    if (all.some((other) => other.attributes.id === attributes.id))
      fail(here, `two exercises are named ${attributes.id}`);
    if (Solution.length !== 1) fail(here, 'an exercise needs one `Solution`');
    if (element.name === 'Choice' ? Option.length < 2 : Option.length > 0)
      fail(here, 'a `Choice`, and nothing else, needs two or more `Option`s');
    all.push({ ...here, element, attributes, Hint, Option, Solution });
  });
  return all;
}

function summarizeExercise(all: Written[]): string {
  return all
    .map(
      ({ element, attributes, Hint, Option }) =>
        `${element.name} ${attributes.id} (${Hint.length} hints, ${Option.length} options)`,
    )
    .join(', ');
}

/** A translation gives only words; all else comes from the original. */
function share(translated: Written[], originals: Written[], file: string): void {
  if (summarizeExercise(translated) !== summarizeExercise(originals))
    fail({ file, line: 1 }, `its exercises must be the original's: ${summarizeExercise(originals)}`);
  translated.forEach((exercise, index) => {
    const merge = (own: Attributes, original: Attributes, word: string): Attributes => {
      const { id: _id, [word]: text, ...copied } = own;
      if (Object.keys(copied).length > 0)
        fail(exercise, `a translation takes \`${Object.keys(copied)[0]}\` from the original`);
      if ((text === undefined) !== (original[word] === undefined))
        fail(exercise, `both editions must give \`${word}\`, or neither`);
      return { ...original, ...own };
    };
    exercise.attributes = merge(exercise.attributes, originals[index].attributes, 'title');
    exercise.Option.forEach((option, at) => {
      option.attributes = stripPositions(
        merge(readAttributes(option), readAttributes(originals[index].Option[at]), 'why'),
      );
    });
  });
}

/** Hands an exercise what was said about it, and its parts as named slots. */
function rewrite({ element, Hint, Option, Solution, ...found }: Written, number: string): void {
  const options = Option.map(readAttributes);
  if (options.length > 0 && options.filter(({ correct }) => correct !== undefined).length !== 1)
    fail(found, 'exactly one `Option` must be `correct`');
  const exercise: FoundExercise = { ...found, number, slug: basename(found.file, '.mdx') };
  const part = (from: Element, name: string, attributes: Attributes): MdxJsxFlowElement =>
    ({ ...from, type: 'mdxJsxFlowElement', name, attributes: stripPositions(attributes) }) as MdxJsxFlowElement;
  element.attributes = [...stripPositions(found.attributes), createAttribute('exercise', exercise)];
  element.children.push(
    ...Option.map((option, index) =>
      part(option, 'Option', { ...options[index], slot: 'options', value: `${index + 1}` }),
    ),
    ...Hint.map((hint, index) =>
      part(hint, 'Hint', { slot: 'hints', number: `${index + 1}`, total: `${Hint.length}` }),
    ),
    ...Option.filter((_, index) => 'correct' in options[index]).map((option) =>
      part(structuredClone(option), 'div', { slot: 'answer' }),
    ),
    part(Solution[0], 'div', { slot: 'solution' }),
  );
}

/** Numbers a page's exercises and checks their shape. It must run before `remarkListings`. */
export function remarkExercises(this: Processor): Transformer<Root> {
  return (tree, { path, data }) => {
    const file = relative('.', path);
    const exercises = collect(tree, file);
    const original = join('content', DEFAULT_LANGUAGE, basename(file));
    if (original !== file) share(exercises, collect(parseOriginal(this, original), original), file);
    const { chapter, appendix } =
      (data.astro as { frontmatter?: Record<string, unknown> } | undefined)?.frontmatter ?? {};
    exercises.forEach((exercise, index) =>
      rewrite(exercise, [chapter ?? appendix, index + 1].filter(Boolean).join('.')),
    );
  };
}
