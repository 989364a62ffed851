// Takes a host and a pupil through the product's views in any language, finding each control by that language's words.
import { fitted } from './wave-helpers.js';
import { line } from './window.js';

export const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true };

/**
 * @param options Playwright's, with which each window comes to be in the language of `words`
 * @param look is called with a window and a name at each view
 */
export async function tour(harness, words, options, look) {
  const room = `/r/${harness.server.code}/`;
  const { class: classWords, waves } = words;
  const bot = await harness.bot({ key: harness.server.hostKey, acknowledges: false });

  await bot.roundTrip({ type: 'rename_sheet', sheet: harness.sheet, name: `Sheet ${harness.sheet}` });

  let window = await harness.visit('/', options);
  const go = (path) => window.page.goto(new URL(path, window.page.url()).href);
  const press = (name) => window.page.getByRole('button', { name }).filter({ visible: true }).first().click();
  const click = (selector) => window.page.locator(selector).filter({ visible: true }).first().click();
  const see = async (name, selector = 'body') => {
    await window.page.locator(selector).filter({ visible: true }).first().waitFor();
    await look(window, name);
  };
  /** Opens a card or a dialog by a series of steps, looks at it, and closes it. */
  async function open(name, layer, ...steps) {
    for (const step of steps) await (typeof step === 'string' ? press(step) : step());
    await see(name, layer);
    await window.press('Escape');
    await window.page.locator(layer).filter({ visible: true }).waitFor({ state: 'detached' });
    if (await window.page.locator('.popover').filter({ visible: true }).count()) await window.press('Escape');
  }
  const card = (name, ...steps) => open(name, '.popover', ...steps);
  const dialog = (name, ...steps) => open(name, 'dialog', ...steps);
  const [sheets, people] = ['.sheet-name', '[data-connection]'].map((selector) => () => click(selector));
  const menu = words.menu.title;

  await window.page.getByRole('textbox').fill('AAAAAA');
  await window.press('Enter');
  await see('front page', '#problem:not(:empty)');
  await go('/check');
  await window.page.locator('.pad').tap();
  await see('browser check', '.pad.used');
  await go(`/owner#key=${harness.server.ownerKey}`);
  await see('owner', '.room-code');
  await dialog('delete a room', words.owner.delete);

  await bot.roundTrip({ type: 'rules', pick_names: true });
  await go(room);
  await window.waitUntilExact();
  await see('pupil', '.prompt');
  await window.stroke(line([100, 100], [300, 150], 3));
  await card('pupil’s class', people);
  await dialog('find your name', people, classWords.names.title);
  await dialog('own name', people, classWords.people.changeMine);
  await dialog('someone else', people, classWords.names.someoneElse);
  await bot.roundTrip({ type: 'rules', frozen: true });
  await see('frozen', '.notice:not(:empty)');
  await bot.roundTrip({ type: 'rules', frozen: false });
  const pupil = window;

  window = await harness.join({ host: true, ...options });
  await card('more tools', words.ink.more.title);
  await card('paper', words.ink.settingsTitle);
  await card('menu', menu);
  await dialog('help', menu, words.menu.help);
  await dialog('clear', menu, words.menu.clear);
  await dialog('save or print', menu, words.print.options.button);
  await dialog('colouring page', menu, words.pictures.title);
  await dialog('timelapse', menu, words.history.timelapse.open);
  await dialog('versions', menu, words.history.versions.open);
  await card('class', people);
  await dialog('invite', people, classWords.share.button, () => window.page.locator('dialog .code').waitFor());
  await dialog('a pupil', people, () => click('.people li:has(.round:not([hidden])) .person'));
  await card('sheets', sheets);
  await dialog('add a sheet', sheets, classWords.add.button);
  await dialog('groups', sheets, classWords.newSheets.groups.button);
  await dialog('a sheet each', sheets, classWords.newSheets.each.button);
  await dialog('photo', sheets, classWords.photo.title);
  await dialog('print the class', sheets, words.print.class.button);
  await press(menu);
  await press(words.history.painters.title);
  await see('who painted', '.painters li');
  await press(words.history.painters.done);
  await window.press('h');
  await see('history', '.timeline');
  await press(words.history.close);
  await bot.roundTrip({ type: 'each', width: 448, height: 252 });
  await card('hand-outs', sheets, () => window.page.locator('.section-heading .round:visible').first().waitFor());
  await dialog('export', sheets, classWords.handouts.exportOne);
  await dialog('remove a hand-out', sheets, classWords.handouts.removeOne);
  await window.press('o');
  await see('overview', '#overview');
  await window.press('Escape');

  const tab = (name) => window.page.locator(`.drawer input[value=${name}]`).click();
  for (const step of [sheets, () => press(classWords.add.button), () => press(classWords.add.gallery)]) await step();
  await see('gallery', '.presets');
  for (const [kind, preset] of Object.entries({ ripple: 'two-loudspeakers', quantum: 'tunnelling' })) {
    if (kind !== 'ripple') await press(waves.scenes.button);
    await click(`.presets [value=${preset}]`);
    await window.page.locator(`#stage[data-kind=${kind}]`).waitFor();
    await press(waves.pause);
    await fitted(window);
    const hasTabs = await window.page.locator('.drawer').isVisible();
    for (const name of hasTabs ? ['graphs', 'lesson', 'tools'] : ['tools']) {
      if (hasTabs) await tab(name);
      await see(`${kind} ${name}`);
    }
    for (const tool of await window.page.locator('.tool-area > .tools input').all()) {
      await tool.click();
      await see(`${kind} tool ${await tool.getAttribute('value')}`);
    }
    await window.choice(waves.tools.select).click();
    for (const index of [1, 2]) {
      await window.press('n');
      await see(`${kind} object ${index}`, '.inspector');
    }
    await card(`${kind} values`, waves.allValues);
    await card(`${kind} settings`, waves.settings);
    await card(`${kind} data`, waves.data.title);
  }
  await dialog('save a scene', waves.data.title, waves.scenes.save);
  await sheets();
  await press(classWords.sheets.gather);
  window = pupil;
  await see('pupil’s waves', '#stage[data-kind=quantum]');
}
