// The card of a sheet's own settings. Each control sends a `set` event, and shows what the server then reports.
import { TEXT } from '../text/text.js';
import { forOp } from './commands.js';
import { labelledButton, segments, slider } from './controls.js';
import { element } from './dom.js';
import { popover } from './popover.js';

/**
 * A choice of `words`, or else a slider.
 * @typedef {{ label: string, words?: Record<string, string>, ends?: string[],
 *   range?: import('./controls.js').Range }} Setting
 */

/**
 * @param {import('../kinds/panel.js').App} app
 * @param {string} title
 * @param {Record<string, Setting>} settings by their key in the event
 * @param {HTMLElement[]} extras controls of other sorts, which follow those
 */
export function settingsCard({ room, sendCommand }, title, settings, ...extras) {
  const controls = Object.entries(settings).map(([key, { words, ...setting }]) => {
    const onChange = (/** @type {number | string} */ value) => sendCommand({ op: 'set', [key]: value });
    return { key, ...(words ? segments(setting.label, words, onChange) : slider({ ...setting, onChange })) };
  });
  room.settings.watch((values) => controls.forEach(({ key, show }) => show(values[key])));
  return popover(
    forOp(room, 'set', labelledButton('settings', title)),
    title,
    element('h2', {}, title),
    element('p', {}, TEXT.sharedSettings),
    ...controls.map(({ root }) => root),
    ...extras,
  ).root;
}
