// The card of keys and gestures.
import { iconButton } from './controls.js';
import { showDialog } from './dialog.js';
import { element } from './dom.js';
import { TEXT } from './text.js';

/** @typedef {import('./text.js').HelpSection} HelpSection */

/** @param {HelpSection} ownSection the part about the kind of sheet on show */
export function showHelp(ownSection) {
  const close = iconButton('close', TEXT.close);
  close.type = 'submit';
  showDialog(
    TEXT.menu.help,
    'help',
    close,
    element('div', { class: 'columns' }, ...[ownSection, ...TEXT.help].map(section)),
  );
}

/** @param {HelpSection} help */
function section({ title, keys, gestures }) {
  /** @type {(term: (Node | string)[], meaning: string) => Node[]} */
  const row = (term, meaning) => [element('dt', {}, ...term), element('dd', {}, meaning)];
  const rows = [
    ...keys.flatMap(([caps, meaning]) =>
      row(
        caps.map((cap) => (cap === '…' ? cap : element('kbd', {}, cap))),
        meaning,
      ),
    ),
    ...gestures.flatMap(([gesture, meaning]) => row([gesture], meaning)),
  ];
  return element('section', {}, element('h3', {}, title), element('dl', {}, ...rows));
}
