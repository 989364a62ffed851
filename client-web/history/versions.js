// The versions of a sheet that rewinding and removing marks have left behind, and the way back to each.
import { fillIn, TEXT } from '../text/text.js';
import { askToConfirm, closeButton, showDialog } from '../ui/dialog.js';
import { element } from '../ui/dom.js';
import { formatTicks } from './format-ticks.js';

/** @typedef {import('../core/messages.js').Version} Version */
/** @typedef {{ sheet: number, version: number, since: number }} Choice */

/**
 * @param {import('../core/room.js').Room} room
 * @param {import('./replay.js').Replay} replay
 * @returns {() => void} asks for the versions of the current sheet, and offers them when they come
 */
export function versionsCommand(room, replay) {
  const words = TEXT.history.versions;
  let wanted = false;
  /** @type {Choice | null} It waits to hear whose work it would take off the sheet. */
  let chosen = null;

  /** @type {(sheet: number, versions: Version[]) => Promise<void>} the present version first */
  async function choose(sheet, versions) {
    const rows = versions.slice(1).map((version, index) => element('li', {}, row(version, versions[index])));
    const content = [element('p', {}, rows.length ? words.detail : words.none), element('ul', {}, ...rows)];
    const version = Number(await showDialog(words.title, 'question versions', closeButton(), ...content));
    if (!version) return;
    const since = Math.min(...versions.filter((later) => later.version > version).map(({ began }) => began));
    chosen = { sheet, version, since };
    room.send({ type: 'who_painted', sheet });
  }

  /** @type {(choice: Choice, painters: import('./who-painted.js').Painter[]) => Promise<void>} */
  async function restore({ sheet, version, since }, painters) {
    const names = painters.filter(({ last }) => last >= since).map(({ name }) => name);
    if (names.length > 0 && !(await askToConfirm(fillIn(words.newWork, { names })))) return;
    room.send({ type: 'restore', sheet, version });
  }

  room.on('painters', ({ sheet, x, painters }) => {
    if (!chosen || sheet !== chosen.sheet || x !== undefined) return;
    restore(chosen, painters);
    chosen = null;
  });
  room.on('timeline', ({ sheet, versions }) => {
    if (!wanted || sheet !== replay.source) return;
    choose(sheet, versions);
    wanted = false;
  });
  room.on(['refused', 'welcome'], () => (chosen = null));
  room.on(['refused', 'sheet'], () => (wanted = false));
  return () => {
    wanted = true;
    room.send({ type: 'timeline', sheet: replay.source });
  };
}

/**
 * A version is named after the change that replaced it.
 * @type {(version: Version, next: Version) => HTMLElement}
 */
function row({ version, end }, next) {
  const label = fillIn(TEXT.history.versions.before[next.cause], {
    moment: formatTicks(next.tick),
    name: next.name ?? '',
  });
  const parts = [element('bdi', {}, label), element('small', {}, formatTicks(end))];
  return element('button', { class: 'item', value: version }, ...parts);
}
