// On a small screen the sheet takes its room first. The lesson, the graphs and the tools share what is left, below it
// or beside it, and tabs choose which of them shows. The style sheet wave-drawer.css does the rest.
import { TEXT } from '../../text/text.js';
import { segments } from '../../ui/controls.js';
import { element, setCssVariables } from '../../ui/dom.js';

/** @typedef {'lesson' | 'graphs' | 'tools'} Tab */

/** Phones held upright, and windows of any width that are as low as a phone held sideways. */
export const SMALL_SCREEN = '(max-width: 560px) and (max-height: 760px), (max-height: 500px)';
/** @type {Tab[]} The first of these that has anything to show is open until the user picks one. */
const PREFERRED = ['graphs', 'lesson', 'tools'];

/**
 * @param {import('./panel.js').WaveContext} waves
 * @param {HTMLElement} dock it holds the tools
 */
export function waveDrawer({ scene }, dock) {
  const { title, ...words } = TEXT.editing.tabs;
  const tabs = segments(title, words, (tab) => pick(/** @type {Tab} */ (tab)));
  const page = element('div', { class: 'drawer-page', role: 'group', 'aria-label': title, tabindex: 0 });
  const root = element('section', { class: 'drawer' }, tabs.root, page);
  /** @type {Record<Tab, boolean>} */
  let filled = { lesson: false, graphs: false, tools: false };
  /** @type {Tab | undefined} */
  let picked;

  function refresh() {
    if (!root.isConnected) return;
    const offered = PREFERRED.filter((tab) => filled[tab]);
    const open = picked && filled[picked] ? picked : offered[0];
    for (const input of tabs.root.querySelectorAll('input'))
      /** @type {HTMLElement} */ (input.parentElement).hidden = !filled[/** @type {Tab} */ (input.value)];
    tabs.root.hidden = offered.length < 2;
    tabs.show(open);
    page.hidden = !open || open === 'tools';
    document.body.dataset.drawer = open ?? '';
  }

  /** @param {Tab} tab */
  function pick(tab) {
    picked = tab;
    refresh();
  }

  // Whoever adds an instrument still needs the tools, although there is now a graph.
  dock.addEventListener('pointerdown', () => document.body.dataset.drawer === 'tools' && pick('tools'));

  return {
    /** Where the lesson and the graphs go. */
    page,
    /** @param {{ lesson: boolean, graphs: boolean }} parts which of them have anything to show */
    show(parts) {
      filled = { ...parts, tools: scene.editable.get() };
      if (!root.isConnected) document.getElementById('dock')?.before(root);
      setCssVariables(document.body, { 'sheet-aspect': scene.size.width / scene.size.height });
      refresh();
    },
    hide() {
      if (!root.isConnected) return;
      root.remove();
      delete document.body.dataset.drawer;
    },
    forgetTab: () => (picked = undefined),
  };
}
