// Sheets under headings, of which one at a time is unfolded. A folded section has no rows, so a term's sheets cost little.
import { Value } from '../core/signal.js';
import { TEXT } from '../text/text.js';
import { iconButton, menuItem } from '../ui/controls.js';
import { element, keyedList } from '../ui/dom.js';
import { exportHandout, removeHandout } from './handout-actions.js';
import { currentHandout } from './handouts.js';

/** @typedef {import('../core/messages.js').SheetEntry} SheetEntry */
/** @typedef {import('./handouts.js').Section} Section */
/** @typedef {import('./handout-actions.js').Parts} Parts */
/** @typedef {(sheet: SheetEntry) => { root: HTMLElement, show: (sheet: SheetEntry) => void }} MakeRow */

const WORDS = TEXT.class.handouts;

/**
 * The caller watches `unfolded`, the id of the unfolded section, and calls `show` again when it changes.
 * @type {(parts: Parts, makeRow: MakeRow) =>
 *   { root: HTMLElement, unfolded: Value<number | null>, show: (sections: Section[]) => void, reveal: () => void }}
 */
export function sheetSections(parts, makeRow) {
  const { room } = parts;
  const root = element('div', { class: 'sheet-sections' });
  const unfolded = new Value(/** @type {number | null} */ (null));
  const show = keyedList(
    root,
    (/** @type {Section} */ { id }) => id,
    (section) => sectionView(parts, section, unfolded, makeRow),
  );

  let current = -1;
  function followClass() {
    const now = currentHandout(room.sheets.get(), room.rules.get());
    if (now !== current) unfolded.set(now);
    current = now;
  }
  room.sheets.watch(followClass);
  room.rules.watch(followClass);
  const reveal = () => root.querySelector('[aria-expanded="true"]')?.scrollIntoView({ block: 'nearest' });
  return { root, unfolded, show, reveal };
}

/**
 * @param {Parts} parts
 * @param {Section} section
 * @param {Value<number | null>} unfolded
 * @param {MakeRow} makeRow
 */
function sectionView(parts, section, unfolded, makeRow) {
  const toggle = menuItem('more', '', () => {
    unfolded.set(unfolded.get() === section.id ? null : section.id);
    // The section above may have folded, and moved this one.
    root.scrollIntoView({ block: 'nearest' });
    if (!list.hidden) list.firstElementChild?.firstElementChild?.scrollIntoView({ block: 'nearest' });
  });
  toggle.classList.add('fold');
  const title = /** @type {HTMLElement} */ (toggle.querySelector('bdi'));
  const detail = toggle.appendChild(element('small'));
  const save = iconButton('save', WORDS.exportOne, () => exportHandout(parts, section));
  const remove = iconButton('clear', WORDS.removeOne, () => removeHandout(parts.room, section));
  const heading = element('div', { class: 'section-heading' }, toggle, save, remove);
  const list = element('ul');
  const showRows = keyedList(list, (/** @type {SheetEntry} */ { id }) => id, makeRow);
  const root = element('div', {}, heading, list);

  /** @param {Section} now */
  function show(now) {
    section = now;
    const open = !now.title || unfolded.get() === now.id;
    heading.hidden = !now.title;
    list.hidden = !open;
    toggle.setAttribute('aria-expanded', String(open && !heading.hidden));
    if (title.textContent !== now.title) title.textContent = now.title;
    if (detail.textContent !== now.detail) detail.textContent = now.detail;
    save.hidden = remove.hidden = !open || now.id <= 0 || !parts.room.isHost;
    showRows(open ? now.sheets : []);
  }
  return { root, show };
}
