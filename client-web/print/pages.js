// Lays pictures out for the browser to print, one to a page. style/print.css fits each to the paper.
import { element } from '../ui/dom.js';

/** @typedef {{ picture: HTMLElement, width: number, height: number, name?: string }} Page */

/** @type {(page: Page) => string} */
const orientationOf = ({ width, height }) => (width > height ? 'landscape' : width < height ? 'portrait' : 'square');

export function printedPages() {
  const root = element('div', { id: 'print' });
  const link = /** @type {HTMLLinkElement} */ (document.querySelector('link[href$="/room-page.css"]'));
  let paperRule = -1;

  /**
   * One job has one orientation, because some browsers and many printers cannot mix them.
   * @param {string} orientation
   */
  function turnPaper(orientation) {
    const { sheet } = link;
    if (!sheet) return;
    if (paperRule >= 0) sheet.deleteRule(paperRule);
    paperRule = sheet.insertRule(`@page { size: ${orientation} }`, sheet.cssRules.length);
  }

  return {
    root,
    /** @param {Page[]} pages */
    show(pages) {
      const count = (/** @type {string} */ orientation) =>
        pages.filter((page) => orientationOf(page) === orientation).length;
      turnPaper(count('landscape') > count('portrait') ? 'landscape' : 'portrait');
      root.replaceChildren(...pages.map(layOut));
    },
    clear: () => root.replaceChildren(),
  };
}

/** @param {Page} page */
function layOut(page) {
  const caption = page.name ? element('figcaption', { dir: 'auto' }, page.name) : '';
  return element('section', { class: orientationOf(page) }, element('figure', {}, page.picture, caption));
}
