// What the tests of wave sheets share.
import { until } from './harness.js';

export const TABLET = { viewport: { width: 1024, height: 768 } };
export const YELLOW = [255, 216, 61];
export const WHITE = [255, 255, 255];

/** Makes a small wave sheet the room's only one. The bot that did so is a host, and sees what the server holds. */
export async function startWaveSheet(harness, kind, [width, height], ...events) {
  const bot = await harness.bot({ key: harness.server.hostKey, acknowledges: false });
  harness.sheet = (await bot.addSheet({ name: 'Tank', kind, width, height })).id;
  if (events.length > 0) bot.paint(...events);
  await bot.roundTrip({ type: 'remove_sheet', sheet: 1 });
  const settings = () => (bot.last('status') ?? bot.last('sheet')).settings;
  /** Waits until the settings, or else an object, have all these members. */
  const holds = (members) => {
    const matches = (entry) => Object.entries(members).every(([key, value]) => entry[key] === value);
    return until(`the sheet has ${JSON.stringify(members)}`, () => [settings(), ...settings().objects].find(matches));
  };
  return { bot, settings, holds };
}

/** A running wave sheet never settles, so this waits only for the sheet. */
export async function openWavePage(harness, fragment = '', options = TABLET) {
  const window = await harness.visit(`/r/${harness.server.code}/${fragment}`, options);
  await window.page.locator('#stage[data-kind]').waitFor();
  await fitted(window);
  return window;
}

export const openWavePageAsHost = (harness, options) =>
  openWavePage(harness, `#host=${harness.server.hostKey}`, options);

/** The sheet makes room for a graph over a few frames. */
export function fitted(window) {
  return until('the sheet lies still', async () => {
    const [before, after] = [await window.measure(), await window.measure(), await window.measure()].slice(1);
    return JSON.stringify(before) === JSON.stringify(after);
  });
}

export async function add(window, tool, item) {
  await window.choice(tool).click();
  await window.page.locator('.palette').getByRole('button', { name: item }).click();
}

/** Waits for the dock to name an object. The bot may hear of a change before the page does. */
export const selected = (window, name) => window.page.locator('.inspector b', { hasText: name }).waitFor();

export async function type(window, label, text) {
  const field = window.page.getByRole('textbox', { name: `${label}, typed` }).last();
  await field.fill(text);
  await field.press('Enter');
  return field;
}

export async function clickDataMenu(window, item) {
  await window.button('Data').click();
  await window.button(item).click();
}

/** The screen positions of all the pixels of a canvas that have exactly this colour. */
export async function pixelsOf(window, selector, color) {
  // As text, since Playwright is slow to pass thousands of objects.
  const text = await window.page.locator(selector).evaluate((canvas, [red, green, blue]) => {
    const { x, y } = canvas.getBoundingClientRect();
    const { data, width } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
    const found = [];
    for (let i = 0; i < data.length; i += 4)
      if (data[i] === red && data[i + 1] === green && data[i + 2] === blue && data[i + 3] === 255)
        found.push({ x: x + ((i / 4) % width), y: y + Math.floor(i / 4 / width) });
    return JSON.stringify(found);
  }, color);
  return JSON.parse(text);
}

/** Gives a way to wait until the page has written a text over the sheet, or one that a pattern matches. */
export async function watchLabels(window) {
  await window.page.locator('.instruments').evaluate((canvas) => {
    const context = canvas.getContext('2d');
    const { clearRect, fillText } = context;
    context.clearRect = (...box) => ((canvas.labels = []), clearRect.apply(context, box));
    context.fillText = (text, ...at) => (canvas.labels.push(text), fillText.call(context, text, ...at));
  });
  const labels = () => window.page.locator('.instruments').evaluate((canvas) => canvas.labels ?? []);
  const matches = (text, label) => (text instanceof RegExp ? text.exec(label) : label === text);
  return (text) =>
    until(`the sheet says ${text}`, async () => (await labels()).map((label) => matches(text, label)).find(Boolean));
}

export async function select(window, name) {
  await window.choice('Select').click();
  await window.page.locator('.tool-options select').selectOption({ label: name });
  await selected(window, name);
}
