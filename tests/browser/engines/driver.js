// What a test can do in any engine. Each engine supplies a few primitives, and the rest is built from them.
import { until } from '../harness.js';
import { Image } from '../image.js';

export const WINDOW = { width: 640, height: 560 };

/**
 * @typedef {{ x: number, y: number }} Point
 * @typedef {object} Engine One window of a browser in which the harness's HOST is this machine.
 * @property {(url: string) => Promise<unknown>} goto
 * @property {(action: Function, argument?: unknown) => Promise<any>} evaluate runs a function in the page
 * @property {(points: Point[]) => Promise<unknown>} drag presses the mouse at the first point, and lifts it at the last
 * @property {(text: string) => Promise<unknown>} type presses a key for each character, and Enter for a line break
 * @property {string[]} errors what its pages have thrown, and how they have broken the content security policy
 */

/** The primitives of a page of Playwright's or Puppeteer's, whose methods are alike. @returns {Engine} */
export function engineOf(page, errors) {
  return {
    errors,
    goto: (url) => page.goto(url),
    evaluate: (action, argument) => page.evaluate(action, argument),
    type: (text) => page.keyboard.type(text),
    async drag([first, ...rest]) {
      await page.mouse.move(first.x, first.y);
      await page.mouse.down();
      for (const { x, y } of rest) await page.mouse.move(x, y);
      await page.mouse.up();
    },
  };
}

/** Runs in the page. Gives the middle of the first match that has the text in its name and would get a click there. */
function findTarget({ selector, text }) {
  for (const node of document.querySelectorAll(selector)) {
    if (!(node.getAttribute('aria-label') ?? node.textContent).includes(text) || node.disabled) continue;
    node.scrollIntoView({ block: 'nearest' });
    const { left, top, width, height } = node.getBoundingClientRect();
    const [x, y] = [Math.round(left + width / 2), Math.round(top + height / 2)];
    if (node.contains(document.elementFromPoint(x, y))) return { x, y };
  }
  return null;
}

export class Driver {
  /** @param {Engine} engine */
  constructor(engine) {
    Object.assign(this, engine);
  }

  /** Waits until a function gives something true in the page. One that is being replaced gives nothing. */
  until(what, action, argument) {
    const isLeaving = /context was destroyed|Cannot find context|navigat|unload/i;
    const probe = () =>
      this.evaluate(action, argument).catch((error) => (isLeaving.test(error.message) ? null : Promise.reject(error)));
    return until(what, probe);
  }

  /** Waits until a match of the selector that has this text is on the screen. */
  sees(selector, text = '') {
    const isShown = (wanted) =>
      [...document.querySelectorAll(wanted.selector)].some(
        (node) => node.offsetHeight > 0 && (node.getAttribute('aria-label') ?? node.textContent).includes(wanted.text),
      );
    return this.until(`the page shows ${selector} ${text}`, isShown, { selector, text });
  }

  async click(text, selector = 'button') {
    await this.drag([await this.until(`${selector} ${text} can be clicked`, findTarget, { selector, text })]);
  }

  /** Drags through points of the sheet, once that lies still. */
  async stroke(points) {
    const { x, y, scale } = await this.until('the sheet lies still', async () => {
      const sheet = document.querySelector('.sheet');
      const before = JSON.stringify(sheet.getBoundingClientRect());
      for (let frame = 0; frame < 2; frame++) await new Promise(requestAnimationFrame);
      const box = sheet.getBoundingClientRect();
      return JSON.stringify(box) === before && { x: box.x, y: box.y, scale: box.width / sheet.offsetWidth };
    });
    await this.drag(
      points.map((point) => ({ x: Math.round(x + point.x * scale), y: Math.round(y + point.y * scale) })),
    );
  }
}

/** The server's picture as a page or an engine has it, or null while the page does not call it exact. */
export async function exactPicture(page) {
  const url = await page.evaluate(
    () => document.querySelector('#stage[aria-busy=false] .sheet canvas')?.toDataURL() ?? null,
  );
  return url && Image.fromPng(Buffer.from(url.split(',')[1], 'base64'));
}
