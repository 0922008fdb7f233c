export type Rows = string[][];

/** Markdown, spaced as Prettier would. The first row is the head. */
export function formatTable(rows: Rows): string {
  const widths = rows[0].map((_, column) => Math.max(3, ...rows.map((row) => row[column].length)));
  const line = (cells: string[]): string => `| ${cells.map((cell, at) => cell.padEnd(widths[at])).join(' | ')} |`;
  const [head, ...body] = rows;
  return [head, widths.map((width) => '-'.repeat(width)), ...body].map(line).join('\n');
}

export function count(value: number): string {
  return Math.round(value).toLocaleString('en');
}

export function formatMilliseconds(value: number): string {
  return `${count(value)} ms`;
}

export function formatMegabytes(bytes: number): string {
  return `${count(bytes / 1e6)} MB`;
}

/** Measures three times, one after another, and keeps the reading with the middle value. */
export async function measureMedianOfThree<Reading>(
  measure: () => Promise<Reading>,
  valueOf: (reading: Reading) => number,
): Promise<Reading> {
  const readings = [await measure(), await measure(), await measure()];
  return readings.toSorted((a, b) => valueOf(a) - valueOf(b))[1];
}

export function computeMedian(values: number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1];
}
