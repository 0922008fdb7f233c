function isCompound(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null;
}

/** Gives `next`, with each part that equals the one in `shown` replaced by it, so that only the rest is drawn again. */
export function shareStructure<Data>(shown: Data, next: Data): Data {
  if (shown === next || !isCompound(shown) || !isCompound(next)) return next;
  const kept = (Array.isArray(next) ? [] : {}) as Record<string, unknown>;
  const keys = Object.keys(next);
  for (const key of keys) kept[key] = shareStructure(shown[key], next[key]);
  const isSame =
    keys.length === Object.keys(shown).length && keys.every((key) => key in shown && kept[key] === shown[key]);
  return isSame ? shown : (kept as Data);
}
