// fixtures/prototypes.txt holds one prototype a line, and fixtures/<convention>.txt Clang's answer on the same line:
// the result, then each argument, then any of `pops N`, `echo` and `al N`, parted by ` | `. A lone `-` means not asked.
// A value is a list of runs of its bytes: `rdi/8`, `sp+16/4`, or `_/3` for padding. `*rdi` is a pointer to the value.

/** Where one byte comes from: a register or `sp`, and the distance from its start. */
export type ByteSource = [name: string, offset: number];

export function getFixtureUrl(name: string): URL {
  return new URL(`../fixtures/${name}.txt`, import.meta.url);
}

export function describeSource([name, offset]: ByteSource): string {
  return offset === 0 ? name : `${name}+${offset}`;
}

export function describeBytes(bytes: readonly (ByteSource | undefined)[]): string {
  const runs: { source?: ByteSource; length: number }[] = [];
  for (const source of bytes.slice(0, bytes.findLastIndex(Boolean) + 1)) {
    const last = runs.at(-1);
    const start = last?.source;
    if (last && (source && start ? source[0] === start[0] && source[1] === start[1] + last.length : source === start)) {
      last.length++;
    } else {
      runs.push({ source, length: 1 });
    }
  }
  return runs.map(({ source, length }) => `${source ? describeSource(source) : '_'}/${length}`).join(' ');
}
