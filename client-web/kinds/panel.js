// The types between the page and a kind of sheet: the `App` that a panel is given, and the `Panel` that it gives back.

/** @typedef {import('../core/messages.js').SheetEvent} SheetEvent */
/**
 * What the page shares with each of its features.
 * @typedef {object} App
 * @property {import('../core/room.js').Room} room
 * @property {(event: SheetEvent) => boolean} sendCommand sends an event that is no part of a stroke; false if it cannot be sent
 * @property {import('../ui/notifications.js').Notify} notify
 * @property {() => void} toolChanged
 * @property {import('../core/viewport.js').Viewport} viewport
 * @property {import('../input/pointers.js').Pointers} pointers
 * @property {HTMLElement} stage fills the window, and takes every pointer that no control does
 * @property {HTMLElement} frame the part of the window that the toolbars leave free for the sheet
 */
/**
 * @typedef {object} Panel
 * @property {HTMLElement} dock below the sheet
 * @property {HTMLElement[]} actions in the bar, beside undo
 * @property {Element} [overlay] over the sheet, in the window's coordinates; on the projector too. It lets pointers
 *   through, except where its CSS says `pointer-events: auto`
 * @property {Element} [underCursors] the same, but below people's cursors, and it takes no pointers
 * @property {(sheet: import('../core/messages.js').Sheet) => void} [enter] a sheet of this kind has become the current one
 * @property {() => void} [leave] before another sheet does, of any kind
 * @property {import('../ui/keys.js').Keymap} keys
 * @property {import('../text/text.js').HelpSection} help
 * @property {(grip: import('../input/pointers.js').PointerMode) => import('../input/stroke.js').Tool | null} toolFor
 * @property {() => number} diameter of the selected tool's mark, in sheet pixels; 0 for no brush cursor
 * @property {(down: SheetEvent) => import('../core/local-ink.js').PreviewBrush} [previewBrushFor] for a kind with local ink
 * @property {App['sendCommand']} [sendCommand] for the page's own commands, if the panel must know of them to undo them
 * @property {() => void} [swapTool] on the pen's barrel button
 */

export {};
