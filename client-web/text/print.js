// The words for printing, and for saving a picture without its paper.

/** @type {(count: number) => string} */
const pages = (count) => (count === 1 ? '1 page' : `${count} pages`);

export const print = {
  action: 'Print',
  background: 'Behind the paint',
  backgrounds: { paper: 'Paper', white: 'White', transparent: 'Transparent' },
  /** @type {Record<string, string>} */
  hints: {
    paper: 'As on the screen. A printer covers the whole page with cream ink.',
    white: 'Only the paint, which takes the least ink to print.',
    transparent: 'Only the paint, to lay over another picture. It prints as on white.',
  },
  options: { button: 'Save or print as…', title: 'Save or print', save: 'Save as PNG' },
  class: {
    button: 'Print the class',
    title: 'Print the class',
    detail: 'Each sheet gets a page of its own, with its name under the picture.',
    action: 'Print',
    which: 'Sheets',
    /** @type {Record<string, (count: number) => string>} */
    selections: {
      pupils: (count) => `The pupils’ own, ${pages(count)}`,
      groups: (count) => `The groups’, ${pages(count)}`,
      all: (count) => `All in the room, ${pages(count)}`,
    },
  },
  /** @type {(number: number, count: number) => string} */
  preparing: (number, count) =>
    count === 1 ? 'Getting the picture ready…' : `Getting page ${number} of ${count} ready…`,
  unreadable: 'This browser could not open the picture.',
  /** @type {(name: string, cause: string) => string} */
  failed: (name, cause) => `Nothing was printed, because “\u2068${name}\u2069” could not be fetched. ${cause}`,
};
