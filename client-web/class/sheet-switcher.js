// The name of the sheet on show, and the list of all of them. A host also arranges them here.
import { watchAll } from '../core/signal.js';
import { TEXT } from '../text/text.js';
import { menuItem } from '../ui/controls.js';
import { askForName, askToConfirm } from '../ui/dialog.js';
import { element, rowsOf } from '../ui/dom.js';
import { download } from '../ui/files.js';
import { icon } from '../ui/icons.js';
import { popover } from '../ui/popover.js';
import { addSheet, handOutSheets, splitIntoGroups } from './new-sheets.js';

/** @typedef {import('../core/room.js').Room} Room */
/** @typedef {import('../core/wire.js').SheetEntry} SheetEntry */
/** @typedef {import('../kinds/panel.js').PanelParts} PanelParts */
/** @typedef {{ sheet: () => void, overview: () => void, photo: () => void }} Show What the page can bring up. */

const WORDS = TEXT.class.sheets;

/**
 * @param {PanelParts} parts
 * @param {Show} show
 */
export function sheetSwitcher(parts, show) {
  const { room } = parts;
  const name = element('bdi');
  const button = element('button', { type: 'button', class: 'labelled sheet-name' }, name, icon('more'));
  const { root, card, opened, close } = popover(button, WORDS.title);
  const list = element('ul', { class: 'scroller' });
  list.addEventListener('click', show.sheet);
  const showRows = rowsOf(
    list,
    (/** @type {SheetEntry} */ { id }) => id,
    (sheet) => row(room, sheet),
  );
  const sheets = element('div', { class: 'column' }, element('h2', {}, WORDS.title), list);
  const add = menuItem('add', TEXT.class.add.button, () => addSheet(parts));
  sheets.append(add);
  const actions = element('div', { class: 'column' }, ...forClass(parts, show), forThisSheet(parts));
  card.classList.add('sheet-panel');
  card.addEventListener(
    'click',
    ({ target }) => target instanceof Element && target.closest('button') && close(),
    true,
  );

  room.entry.watch(() => {
    const title = room.sheetName || TEXT.appName;
    name.textContent = title;
    button.setAttribute('aria-label', WORDS.current(title));
    document.title = room.sheetName ? `${title} · ${TEXT.appName}` : title;
  });
  watchAll([opened, room.sheets, room.entry, room.hands], () => opened.get() && showRows(room.sheets.get()));
  room.role.watch(() => {
    add.hidden = !room.hosting;
    card.classList.toggle('two-columns', room.hosting);
    card.replaceChildren(sheets, room.hosting ? actions : '');
  });
  return root;
}

/** @param {PanelParts} parts */
export function exportAll(parts) {
  parts.say(WORDS.exporting);
  download(parts, 'all.zip', `${parts.room.rules.get().name || TEXT.appName}.zip`);
}

/** @type {(room: Room, sheet: SheetEntry) => { root: HTMLElement, show: (sheet: SheetEntry) => void }} */
function row(room, { id, kind }) {
  const open = menuItem(kind === 'ink' ? 'sheet' : 'waves', '', () => room.ask({ type: 'open', sheet: id }));
  const name = /** @type {HTMLElement} */ (open.querySelector('bdi'));
  const remark = open.appendChild(element('small'));
  return {
    root: element('li', {}, open),
    show(sheet) {
      const count = room.people.filter((person) => person.sheet === id).length;
      name.textContent = sheet.name;
      remark.textContent = sheet.owner === room.me.get()?.person ? WORDS.yours : count > 0 ? WORDS.here(count) : '';
      open.setAttribute('aria-current', String(id === room.entry.get()?.id));
    },
  };
}

/** @type {(parts: PanelParts, show: Show) => HTMLElement[]} */
function forClass(parts, show) {
  const { groups, each } = TEXT.class.arrange;
  return [
    element('h2', {}, WORDS.forClass),
    menuItem('grid', TEXT.class.overview.title, show.overview, 'O'),
    menuItem('people', groups.button, () => splitIntoGroups(parts.room, show.overview)),
    menuItem('person', each.button, () => handOutSheets(parts.room, show.overview)),
    menuItem('photo', TEXT.class.photo.title, show.photo),
    menuItem('save', WORDS.exportAll, () => exportAll(parts)),
  ];
}

/** @param {PanelParts} parts */
function forThisSheet({ room, say }) {
  const here = () => room.entry.get()?.id;
  function gather() {
    room.ask({ type: 'gather', sheet: here() });
    if (room.live) say(room.entry.get()?.owner ? WORDS.gatheredToLook : WORDS.gathered);
  }
  async function rename() {
    const sheet = here();
    const name = await askForName(WORDS.renameTitle, room.sheetName);
    if (name) room.ask({ type: 'rename_sheet', sheet, name });
  }
  async function remove() {
    const sheet = here();
    if (await askToConfirm(WORDS.removeQuestion(room.sheetName))) room.ask({ type: 'remove_sheet', sheet });
  }

  const removal = menuItem('clear', WORDS.remove, remove);
  const root = element(
    'div',
    {},
    element('hr'),
    element('h2', {}, WORDS.thisOne),
    menuItem('gather', WORDS.gather, gather),
    menuItem('rename', WORDS.rename, rename),
    menuItem('copy', WORDS.duplicate, () => room.ask({ type: 'duplicate_sheet', sheet: here() })),
    removal,
  );
  room.sheets.watch((sheets) => (removal.hidden = sheets.length < 2));
  return root;
}
