const MAX_CHARS = 200;

/** A result of the core as one line, for a failure message. */
export function show(result: unknown): string {
  const line = JSON.stringify(result, (_, value: unknown) => (typeof value === 'bigint' ? String(value) : value));
  return line.length > MAX_CHARS ? `${line.slice(0, MAX_CHARS)}…` : line;
}
