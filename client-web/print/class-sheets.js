// Which of a room's sheets make up "the class", for printing.
import { LOCALE } from '../text/text.js';

/** @typedef {import('../core/messages.js').SheetEntry} SheetEntry */

/**
 * The selections that are not empty, the likeliest first. A pupil or a group has only its newest sheet in one, and while
 * the class works apart, sheets from earlier hand-outs are left out.
 * @param {SheetEntry[]} sheets oldest first
 * @param {import('../core/messages.js').Rules} rules
 * @returns {[key: string, sheets: SheetEntry[]][]}
 */
export function classSelections(sheets, { layout, layout_after: after = 0 }) {
  /** @type {(ownLayout: string, keyOf: (sheet: SheetEntry) => unknown) => SheetEntry[]} */
  function newest(ownLayout, keyOf) {
    const current = sheets.filter((sheet) => keyOf(sheet) && (layout !== ownLayout || sheet.id > after));
    const chosen = [...new Map(current.map((sheet) => [keyOf(sheet), sheet])).values()];
    return chosen.sort((a, b) => a.name.localeCompare(b.name, LOCALE, { numeric: true }));
  }
  const pupils = newest('each', ({ owner }) => owner);
  const groups = newest('groups', ({ group, name }) => group && name);
  const lastId = (/** @type {SheetEntry[]} */ some) => Math.max(0, ...some.map(({ id }) => id));
  const groupsFirst = layout === 'groups' || (layout !== 'each' && lastId(groups) > lastId(pupils));
  const selections = groupsFirst ? { groups, pupils, all: sheets } : { pupils, groups, all: sheets };
  return Object.entries(selections).filter(([, some]) => some.length > 0);
}
