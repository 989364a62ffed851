// What can be done to any kind of sheet: undo, save, clear. Each has a button and a key.
import { watchAll } from '../core/signal.js';
import { fillIn, TEXT } from '../text/text.js';
import { iconButton, menuItem } from './controls.js';
import { askToConfirm } from './dialog.js';
import { element } from './dom.js';
import { download } from './files.js';
import { languagePicker } from './language-picker.js';
import { popover } from './popover.js';

/** @typedef {import('../core/room.js').Room} Room */

/**
 * Shows a button only on a sheet that takes its op, and greys it out while the op cannot be sent.
 * @type {(room: Room, op: string, button: HTMLButtonElement) => HTMLButtonElement}
 */
export function forOp(room, op, button) {
  room.ops.watch((ops) => (button.hidden = !ops.includes(op)));
  watchAll([room.connectionState, room.ops], () => (button.disabled = !room.allows(op)));
  return button;
}

/**
 * @param {object} parts
 * @param {Room} parts.room
 * @param {import('./notifications.js').Notify} parts.notify
 * @param {(event: import('../core/messages.js').SheetEvent) => boolean} parts.sendCommand
 * @param {() => void} parts.fit
 * @param {() => void} parts.help
 * @param {HTMLElement[]} parts.extras more items for the menu
 */
export function commands({ room, notify, sendCommand, fit, help, extras }) {
  const undo = () => sendCommand({ op: 'undo' });
  const redo = () => sendCommand({ op: 'redo' });
  const save = () => download({ room, notify }, `sheets/${room.sheetId}.png`, `${room.sheetName || TEXT.appName}.png`);
  const unclear = () => sendCommand({ op: 'unclear' });
  async function clear() {
    const sheet = room.sheet.get();
    if (!room.isHost) return notify(TEXT.menu.hostOnly);
    const undoable = room.allows('unclear');
    if (!room.allows('clear') || !(await askToConfirm(fillIn(TEXT.menu.clearQuestion, { undoable })))) return;
    if (sheet === room.sheet.get() && sendCommand({ op: 'clear' }) && undoable)
      notify(TEXT.menu.cleared, { label: TEXT.menu.unclear, run: () => sheet === room.sheet.get() && unclear() });
  }

  const undoClear = menuItem('undo', TEXT.menu.unclear, unclear);
  watchAll([room.ops, room.settings], () => {
    undoClear.hidden = !room.ops.get().includes('unclear') || !room.settings.get().cleared;
  });
  const fullscreen = menuItem('fullscreen', TEXT.menu.fullscreen, toggleFullscreen, 'F');
  // safari-lacks fullscreenEnabled: the item is then hidden.
  fullscreen.hidden = !document.fullscreenEnabled;
  const stopDemo = menuItem('close', TEXT.demo.stop, () => room.send({ type: 'demo', play: false }));
  watchAll([room.demo, room.hands], () => (stopDemo.hidden = room.demo.get() !== 'playing' || !room.controlsDemo));
  const items = element(
    'div',
    {},
    languagePicker(), // first, where someone who cannot read the rest will see it
    element('hr'),
    menuItem('save', TEXT.menu.save, save, 'S'),
    ...extras,
    menuItem('fit', TEXT.menu.fit, fit, '0'),
    fullscreen,
    menuItem('help', TEXT.menu.help, help, '?'),
    stopDemo,
    forOp(room, 'clear', menuItem('clear', TEXT.menu.clear, clear, 'C')),
    undoClear,
  );
  const menu = popover(iconButton('menu', TEXT.menu.title), TEXT.menu.title, items);
  // A switch stays in view, so that it is seen to flip, and the languages so that one can be picked.
  const closeUnlessSwitch = (/** @type {Event} */ { target }) =>
    /** @type {Element} */ (target).closest('[role=switch], .language') || menu.close();
  items.addEventListener('click', closeUnlessSwitch, { capture: true });
  const saveButton = iconButton('save', TEXT.menu.save, save);
  saveButton.classList.add('extra-wide-only');

  return {
    undoButtons: [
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

// safari-lacks fullscreenElement, exitFullscreen, fullscreenEnabled, requestFullscreen: both tests are then false.
export function toggleFullscreen() {
  if (document.fullscreenElement) document.exitFullscreen();
  else if (document.fullscreenEnabled) document.documentElement.requestFullscreen();
}
