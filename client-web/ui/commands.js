// What can be done to any kind of sheet: undo, save, clear. Each has a button and a key.
import { iconButton, menuItem } from './controls.js';
import { askToConfirm } from './dialog.js';
import { element } from './dom.js';
import { popover } from './popover.js';
import { TEXT } from './text.js';

/** @typedef {import('../core/room.js').Room} Room */

/** Safari reads a download's blob some time after the click. */
const BLOB_LIFE_MS = 60_000;

/**
 * Shows a button only on a sheet that takes its op, and greys it out while there is no link.
 * @type {(room: Room, op: string, button: HTMLButtonElement) => HTMLButtonElement}
 */
export function forOp(room, op, button) {
  room.ops.watch((ops) => (button.hidden = !ops.includes(op)));
  room.connection.watch(() => (button.disabled = !room.live));
  return button;
}

/**
 * @param {object} parts
 * @param {Room} parts.room
 * @param {(text: string) => void} parts.say
 * @param {(event: import('../core/wire.js').SheetEvent) => void} parts.act
 * @param {() => void} parts.fit
 * @param {() => void} parts.help
 */
export function commands({ room, say, act, fit, help }) {
  const undo = () => act({ op: 'undo' });
  const redo = () => act({ op: 'redo' });
  const save = () => savePicture(room).catch(() => say(TEXT.menu.saveFailed));
  async function clear() {
    const sheet = room.sheet.get();
    if (room.me.get()?.role !== 'host') say(TEXT.menu.hostOnly);
    else if (room.allows('clear') && (await askToConfirm(TEXT.menu.clearQuestion)) && sheet === room.sheet.get())
      act({ op: 'clear' });
  }

  const fullscreen = menuItem('fullscreen', TEXT.menu.fullscreen, toggleFullscreen, 'F');
  fullscreen.hidden = !document.fullscreenEnabled;
  const stopDemo = menuItem('close', TEXT.offer.stop, () => room.ask({ type: 'demo', play: false }));
  room.demo.watch((demo) => (stopDemo.hidden = demo !== 'playing'));
  const items = element(
    'div',
    {},
    menuItem('save', TEXT.menu.save, save, 'S'),
    menuItem('fit', TEXT.menu.fit, fit, '0'),
    fullscreen,
    menuItem('help', TEXT.menu.help, help, '?'),
    stopDemo,
    forOp(room, 'clear', menuItem('clear', TEXT.menu.clear, clear, 'C')),
  );
  const menu = popover(iconButton('menu', TEXT.menu.title), TEXT.menu.title, items);
  items.addEventListener('click', menu.close, { capture: true });
  const saveButton = iconButton('save', TEXT.menu.save, save);
  saveButton.classList.add('roomy');

  return {
    history: [
      forOp(room, 'undo', iconButton('undo', TEXT.menu.undo, undo)),
      forOp(room, 'redo', iconButton('redo', TEXT.menu.redo, redo)),
    ],
    menu: [saveButton, menu.root],
    /** @type {import('./keys.js').Keymap} */
    keys: {
      'mod+z': undo,
      'mod+shift+z': redo,
      'mod+y': redo,
      s: save,
      'mod+s': save,
      c: clear,
      f: toggleFullscreen,
      '?': help,
    },
  };
}

/** @param {Room} room */
async function savePicture(room) {
  // The browser replaces whatever its file system does not allow in a name.
  const download = `${room.sheetName}.png`;
  const href = URL.createObjectURL(await room.download('png'));
  element('a', { href, download }).click();
  setTimeout(() => URL.revokeObjectURL(href), BLOB_LIFE_MS);
}

function toggleFullscreen() {
  if (document.fullscreenElement) document.exitFullscreen();
  else if (document.fullscreenEnabled) document.documentElement.requestFullscreen();
}
