/** The members that are written on one line, however much is in them. */
const ONE_LINE = new Set(['sourceLines']);

/** JSON with a line for each line of assembly, each variable and each global, so that a change diffs well. */
export function formatDiffableJson(value: unknown, indent = ''): string {
  if (typeof value !== 'object' || value === null || Object.keys(value).length === 0) return JSON.stringify(value);
  if ('type' in value && 'name' in value && typeof value.name === 'string') return JSON.stringify(value);
  const inner = `${indent}  `;
  if (Array.isArray(value))
    return `[\n${value.map((item) => inner + formatDiffableJson(item, inner)).join(',\n')}\n${indent}]`;
  const members = Object.entries(value).map(
    ([key, item]) =>
      `${inner}${JSON.stringify(key)}: ${ONE_LINE.has(key) ? JSON.stringify(item) : formatDiffableJson(item, inner)}`,
  );
  return `{\n${members.join(',\n')}\n${indent}}`;
}
