export type Descriptions = Record<string, { title: string; does: string }>;
export type Entry = [title: string, does: string];

export function createDescription(table: Record<string, Entry>): Descriptions {
  return Object.fromEntries(Object.entries(table).map(([name, [title, does]]) => [name, { title, does }]));
}

/** Describes each instruction whose name is `stem` and one of the `endings`. */
export function describeFamily<Detail>(
  stem: string,
  endings: Record<string, Detail>,
  describe: (detail: Detail) => Entry,
): Descriptions {
  return createDescription(
    Object.fromEntries(Object.entries(endings).map(([ending, detail]) => [stem + ending, describe(detail)])),
  );
}

/** For instructions that exist with both an `s` and a `u` in front. `signs` gives each one's word, and the start of its titles. */
export function describeSignedAndUnsigned<Sign extends string>(
  signs: Record<'s' | 'u', [word: Sign, titleStart: string]>,
): (table: (sign: Sign) => Record<string, Entry>) => Descriptions {
  return (table) => {
    const entries = Object.entries(signs).flatMap(([letter, [sign, start]]) =>
      Object.entries(table(sign)).map(([stem, [title, does]]): [string, Entry] => [
        letter + stem,
        [start + title, does],
      ]),
    );
    return createDescription(Object.fromEntries(entries));
  };
}

export function mergeDescriptions(groups: Descriptions[]): Descriptions {
  return Object.fromEntries(groups.flatMap((group) => Object.entries(group)));
}
