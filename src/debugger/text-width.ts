/** A Chinese character or mark is as wide as two letters. */
function getDisplayWidth(item: string | unknown[]): number {
  return typeof item === 'string' ? item.replace(/[\u3001-\u9fff\uff01-\uff60]/g, '..').length : item.length;
}

/** Of equals, the last. */
export function findLongest<Item extends string | unknown[]>(items: Item[]): Item {
  return items.reduce((a, b) => (getDisplayWidth(b) >= getDisplayWidth(a) ? b : a));
}
