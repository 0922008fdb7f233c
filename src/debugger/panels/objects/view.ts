export type Access = 'read' | 'write';

interface FieldRow {
  name: string;
  value: string;
  touched?: Access;
}

export interface Card {
  heading: string;
  address: string;
  /** The registers that point at it. */
  markers: string[];
  rows: FieldRow[];
}

export interface ObjectsDimensions {
  title: string;
  nothing: string;
  marks: Record<Access, string>;
  /** How tall a column of cards may be. */
  rows: number;
  columns: number;
}

/** A card's heading is one row, and the gap under it is counted as another half. */
function getCardHeight({ rows }: Card): number {
  return rows.length + 1.5;
}

/** How many columns of this height the cards fill, taken in order. */
export function countColumns(cards: readonly Card[], height: number): number {
  let [columns, remainingHeight] = [0, 0];
  for (const card of cards) {
    if (getCardHeight(card) > remainingHeight) [columns, remainingHeight] = [columns + 1, height];
    remainingHeight -= getCardHeight(card);
  }
  return columns;
}

export function getMaxCardHeight(cards: readonly Card[]): number {
  return Math.max(2, ...cards.map(getCardHeight));
}
