// The entries of a graph's caption and of its readout.
import { element, setCssVariables } from '../../../ui/dom.js';

/** @typedef {{ text: string, value?: string, color?: string, dotted?: boolean }} Entry With a colour, it is a curve's key. */
/** @typedef {(Entry | false | null)[]} Entries */

/** @param {Entry} entry */
function entryElement({ text, value, color, dotted = false }) {
  const key = color ? [setCssVariables(element('i', { class: dotted && 'dotted' }), { color })] : [];
  return element('span', {}, ...key, text, ...(value ? [' ', element('b', {}, value)] : []));
}

/** @type {(root: HTMLElement) => (entries: Entries) => void} shows entries in `root`, which it leaves alone if it has them */
export function entryList(root) {
  let shown = '';
  return (entries) => {
    const wanted = JSON.stringify(entries);
    if (wanted === shown) return;
    shown = wanted;
    root.replaceChildren(...entries.flatMap((entry) => (entry ? [entryElement(entry)] : [])));
  };
}
