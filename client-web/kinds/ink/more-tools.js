// The dock's last tool button, and its card of the less common tools. The button shows the one that is in hand.
import { TEXT } from '../../text/text.js';
import { setLabel } from '../../ui/controls.js';
import { element } from '../../ui/dom.js';
import { icon } from '../../ui/icons.js';
import { popover } from '../../ui/popover.js';
import { runDrySwitch } from './run-dry-switch.js';
import { tintToolIcon } from './tool-icon.js';
import { TOOL_NAMES, TOOLS } from './tools.js';

/** @typedef {import('./tools.js').ToolName | 'eyedropper'} Choice */

/** @type {Choice[]} */
const CHOICES = [...TOOL_NAMES.filter((tool) => TOOLS[tool].extra), 'eyedropper'];

/** @type {(choice: Choice) => { name: string, short?: string, hint: string }} `short` fits under an icon in the dock. */
const wordsOf = (choice) => (choice === 'eyedropper' ? TEXT.ink.eyedropper : TEXT.ink.tools[choice]);

/**
 * @param {import('./tool-state.js').ToolState} toolState
 * @param {{ unmask: HTMLElement, recentColors: HTMLElement }} rows the card's other parts
 * @returns {import('./dock.js').Part}
 */
export function moreTools(toolState, { unmask, recentColors }) {
  const items = CHOICES.map((choice) => {
    const { name, hint } = wordsOf(choice);
    const click = () => (choice === 'eyedropper' ? toolState.setSampling(true) : toolState.pickTool(choice));
    const words = element('span', {}, name, ' ', element('small', {}, hint));
    return element('button', { type: 'button', class: 'item choice', click }, icon(choice), words);
  });
  const face = element('span', { class: 'tool' });
  const button = element('button', { type: 'button', class: 'more-button' }, face);
  const { title, short } = TEXT.ink.more;
  const { root, card, close } = popover(button, title, unmask, ...items, recentColors, runDrySwitch(toolState));
  root.classList.add('more-tools');
  // A switch stays in view, so that it is seen to flip.
  card.addEventListener('click', ({ target }) => {
    if (/** @type {Element} */ (target).closest('button:not([role=switch])')) close();
  });

  function refresh() {
    const held = CHOICES.find((choice) => choice === (toolState.sampling ? 'eyedropper' : toolState.tool));
    items.forEach((item, index) => {
      item.setAttribute('aria-pressed', String(CHOICES[index] === held));
      tintToolIcon(item, toolState, CHOICES[index]);
    });
    face.replaceChildren(icon(held ?? 'dots'), held ? (wordsOf(held).short ?? wordsOf(held).name) : short);
    face.classList.toggle('chosen', held !== undefined);
    if (held) tintToolIcon(face, toolState, held);
    setLabel(button, held ? `${title}: ${wordsOf(held).name}` : title);
  }
  return { root, refresh };
}
