// A row of the last few colours that this page has painted with, newest first. Each remembers how strong it was.
import { fillIn, TEXT } from '../../text/text.js';
import { setLabel } from '../../ui/controls.js';
import { element } from '../../ui/dom.js';
import { swatch } from '../../ui/swatch.js';
import { PAINTS } from './palette.js';

const KEPT = 6;

/** @param {string} color */
function nameOf(color) {
  const [paint] = Object.entries(PAINTS).find(([, value]) => value === color) ?? [];
  return paint ? TEXT.ink.paints[/** @type {keyof PAINTS} */ (paint)] : fillIn(TEXT.ink.mixture, { color });
}

/** @type {(app: import('../panel.js').App, toolState: import('./tool-state.js').ToolState) => HTMLElement} */
export function recentColors({ pointers }, toolState) {
  const label = TEXT.ink.recentColours;
  const row = element('div', { role: 'group', 'aria-label': label });
  const root = element('div', { class: 'recent-colors', hidden: true }, element('small', {}, label), row);
  pointers.committed.listen(({ event }) => {
    if (event.op !== 'down' || !event.color || event.load === 0) return;
    const color = String(event.color);
    const click = () => toolState.pickPaint(color, event.load === undefined ? undefined : Number(event.load));
    const button = element('button', { type: 'button', class: 'choice', value: color, click }, swatch(color));
    setLabel(button, nameOf(color));
    const others = [...row.querySelectorAll('button')].filter(({ value }) => value !== color);
    row.replaceChildren(button, ...others.slice(0, KEPT - 1));
    root.hidden = false;
  });
  return root;
}
