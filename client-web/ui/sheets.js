// The name of the sheet on show, and the list of all of them. A host can add, rename and remove.
import { iconButton, menuItem } from './controls.js';
import { askForName, askToConfirm } from './dialog.js';
import { element } from './dom.js';
import { icon } from './icons.js';
import { popover } from './popover.js';
import { TEXT } from './text.js';

/** @typedef {import('../core/room.js').Room} Room */
/** @typedef {import('../core/wire.js').SheetEntry} SheetEntry */

/** @param {Room} room */
export function sheetSwitcher(room) {
  const name = element('bdi');
  const button = element('button', { type: 'button', class: 'labelled sheet-name' }, name, icon('more'));
  const list = element('ul', { class: 'sheets' });
  const additions = element('div');
  const { root, close } = popover(button, TEXT.sheets.title, element('h2', {}, TEXT.sheets.title), list, additions);
  for (const part of [list, additions]) part.addEventListener('click', close, { capture: true });

  function refresh() {
    const host = room.me.get()?.role === 'host';
    const title = room.sheetName || TEXT.appName;
    name.textContent = title;
    button.setAttribute('aria-label', TEXT.sheets.current(title));
    document.title = room.sheetName ? `${title} · ${TEXT.appName}` : title;
    list.replaceChildren(...room.sheets.get().map((sheet) => row(room, sheet, host)));
    const adders = room.kinds
      .get()
      .map((kind) => menuItem('add', TEXT.sheets.add[kind] ?? kind, () => room.ask({ type: 'add_sheet', kind })));
    additions.replaceChildren(...(host ? [element('hr'), ...adders] : []));
  }

  for (const value of [room.me, room.sheets, room.sheet]) value.watch(refresh);
  return root;
}

/** @type {(room: Room, sheet: SheetEntry, host: boolean) => HTMLElement} */
function row(room, { id, name, kind }, host) {
  async function rename() {
    const newName = await askForName(TEXT.sheets.rename(name), name);
    if (newName) room.ask({ type: 'rename_sheet', sheet: id, name: newName });
  }
  async function remove() {
    if (await askToConfirm(TEXT.sheets.removeQuestion(name))) room.ask({ type: 'remove_sheet', sheet: id });
  }

  const open = menuItem(kind === 'ink' ? 'sheet' : 'waves', name, () => room.ask({ type: 'open', sheet: id }));
  open.setAttribute('aria-current', String(id === room.sheet.get()?.id));
  const item = element('li', {}, open);
  if (host) item.append(iconButton('rename', TEXT.sheets.rename(name), rename));
  if (host && room.sheets.get().length > 1) item.append(iconButton('clear', TEXT.sheets.remove(name), remove));
  return item;
}
