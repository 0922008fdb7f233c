export function formatHex(value: number | bigint): string {
  return `0x${value.toString(16)}`;
}

/** Every language of the book groups digits in threes, with commas. */
export function formatGrouped(count: number): string {
  return `${count}`.replace(/\B(?=(\d{3})+$)/g, ',');
}

/** A large value is probably an address. */
export function formatValue(value: bigint): string {
  return value < 100_000n ? `${value}` : formatHex(value);
}

/** A size in the largest unit that fits. `unit` is the word for bytes. */
export function formatScaled(bytes: number, unit: string): string {
  const power = Math.floor(Math.log2(Math.max(1, bytes)) / 10);
  return `${Math.round(bytes / 1024 ** power)} ${[unit, 'KiB', 'MiB', 'GiB', 'TiB'][power]}`;
}
