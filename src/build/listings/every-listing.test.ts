// Takes every variant of every listing in the book forwards and backwards through the debugger's commands.
import { describe, expect, test } from 'vitest';
import { countRows } from '../../debugger/present/stack.ts';
import { findLongest } from '../../debugger/text-width.ts';
import { buildListing } from './build-listing.ts';
import { findBookListings } from './book-listings.ts';
import { createDebugger } from './testing.ts';

/** Longer runs are stepped this far, and then run. */
const MAX_SINGLE_STEPS = 120;

const listings = findBookListings();

/** A library excerpt holds the text of all the libraries, of which its range is the part that varies. */
const serializeView = ({ excerpt, ...view }) => JSON.stringify({ ...view, excerpt: excerpt?.assembly.range });

async function walkVariant(variant, language) {
  const { dimensions, launchOptions, firstView } = variant;
  const { format, entersLibraries } = launchOptions;
  const target = await createDebugger(variant, language);
  const execute = (kind) => {
    for (target.execute({ kind, entersLibraries }); target.isRunning;) target.resume();
    return target.getViewModel({ format, entersLibraries });
  };

  const views = [execute('pause')];
  expect(serializeView(views[0])).toBe(serializeView(firstView));
  while (!views.at(-1).stop && views.length <= MAX_SINGLE_STEPS) {
    const view = execute('step');
    expect(view.step).toBeGreaterThan(views.at(-1).step);
    expect(view.sentence).toMatch(/\p{L}.*[.。]$/su);
    expect(view.sentence.replace('as undefined', '')).not.toMatch(/undefined\b(?!-)|NaN|\[object/);
    expect(findLongest([view.sentence, dimensions.longestSentence])).toBe(dimensions.longestSentence);
    if (!variant.program.libraries)
      expect(view.stack.reduce((sum, box) => sum + countRows(box), 0)).toBeLessThanOrEqual(dimensions.stackRows);
    views.push(view);
  }
  expect(structuredClone(views.at(-1))).toEqual(views.at(-1));
  for (const earlier of views.slice(0, -1).reverse())
    expect(serializeView(execute('back'))).toBe(serializeView(earlier));

  const lastView = execute('run');
  expect([lastView.step, lastView.stop !== undefined]).toEqual([dimensions.steps, true]);
  expect(serializeView(execute('reset'))).toBe(serializeView(firstView));
}

test('the listings of the book are found', () => {
  expect(listings.length).toBeGreaterThan(150);
});

describe.each(['en', 'zh-cn'])('in %s', (language) => {
  test.each(listings.map((found) => [`${found.file}#${found.attributes.id}`, found]))(
    '%s steps to its end and back',
    async (_, found) => {
      for (const variant of (await buildListing(JSON.stringify(found), language)).listing.variants)
        await walkVariant(variant, language);
    },
  );
});
