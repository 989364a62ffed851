// Fits the overview's cards into a window. Lengths are screen pixels.

/** Width over height of a card's picture. */
const ASPECT = 16 / 9;

/**
 * The number of columns at which the cards are largest and all fit. If that makes them narrower than `narrowest`,
 * they fill the width at that size or more, and overflow the height.
 * @param {number[]} counts of the cards in each section, which starts a new row
 * @param {{ width: number, height: number, gap: number, caption: number }} space `caption` is under every picture
 * @param {number} narrowest
 */
export function bestColumns(counts, { width, height, gap, caption }, narrowest) {
  /** @type {(length: number, parts: number) => number} There is a gap around the outside too. */
  const share = (length, parts) => (length - gap * (parts + 1)) / parts;
  let best = { columns: 1, width: 0 };
  for (let columns = 1; columns <= Math.max(...counts); columns++) {
    const rows = counts.reduce((sum, count) => sum + Math.ceil(count / columns), 0);
    const cardWidth = Math.min(share(width, columns), ASPECT * (share(height, rows) - caption));
    if (Math.floor(cardWidth) > best.width) best = { columns, width: Math.floor(cardWidth) };
  }
  if (best.width >= narrowest) return best;
  const columns = Math.max(1, Math.floor((width - gap) / (narrowest + gap)));
  return { columns, width: Math.floor(share(width, columns)) };
}
