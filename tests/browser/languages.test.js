// Each person's own language, and room for the longest words on a phone.
import assert from 'node:assert/strict';
import { readLanguage } from '../support/languages.js';
import { findAsciiWords, findCutText } from './cut-text.js';
import { tinySheetTest } from './harness.js';
import { PSEUDO } from './pseudo-language.js';
import { PHONE, tour } from './tour.js';
import { line } from './window.js';

const [DE, ES, JA, UK] = ['de', 'es', 'ja', 'uk'].map(readLanguage);

const pickLanguage = ({ page }, label) => page.locator('.language select:visible').selectOption({ label });

const showsLanguage = ({ page }, tag) => page.locator(`html[lang=${tag}] [data-connection=live]`).waitFor();

async function typeName(window, words, name) {
  await window.page.locator('[data-connection=live]').click();
  await window.button(words.class.people.changeMine).click();
  await window.page.locator('dialog [type=text]').fill(name);
  await window.pressInDialog(words.class.save);
}

tinySheetTest('in a stretched language nothing is cut off on a phone, and nothing stays English', async (harness) => {
  const faults = [];
  // There is no Greek file, so the page takes the stretched English, with dates that have no Latin letters.
  await tour(harness, PSEUDO, { ...PHONE, words: PSEUDO, locale: 'el' }, async ({ page }, view) => {
    const english = (await page.evaluate(findAsciiWords)).map((text) => `"${text}" is not translated`);
    faults.push(...[...(await page.evaluate(findCutText)), ...english].map((fault) => `${view}: ${fault}`));
  });
  assert.deepEqual(faults, []);

  const { page } = await harness.visit('/healthz', { ...PHONE, bypassCSP: true });
  await page.setContent(`
    <p style="width: 40px; overflow: hidden">Clipped</p>
    <button style="width: 30px">Spilling</button>
    <p style="margin-left: 340px">Outside</p>
    <p style="height: 0; margin: 0">Under</p><p style="margin: 0" translate="no">Over</p>`);
  assert.deepEqual(await page.evaluate(findCutText), [
    '"Clipped" is cut off',
    '"Spilling" spills out',
    '"Outside" is off the screen',
    '"Over" lies on "Under"',
  ]);
  assert.deepEqual(await page.evaluate(findAsciiWords), ['Clipped', 'Spilling', 'Outside', 'Under']);
});

tinySheetTest('in German, whose single words are the longest, nothing is cut off on a phone', async (harness) => {
  const faults = [];
  await tour(harness, DE, { ...PHONE, locale: 'de' }, async ({ page }, view) => {
    faults.push(...(await page.evaluate(findCutText)).map((fault) => `${view}: ${fault}`));
  });
  assert.deepEqual(faults, []);
});

tinySheetTest('on a phone, a sheet keeps its number and a refusal lies over the open card', async (harness) => {
  const bot = await harness.bot({ key: harness.server.hostKey, name: 'Frau Kaya', acknowledges: false });
  const pupil = await harness.join({ ...PHONE, locale: 'uk' });
  await bot.roundTrip({ type: 'rename_sheet', sheet: harness.sheet, name: 'Sheet 128' });
  const name = pupil.page.locator('.sheet-name bdi', { hasText: 'Аркуш 128' });
  const overhang = await name.evaluate((node) => {
    const number = document.createRange();
    number.selectNodeContents(node.lastChild);
    return number.getBoundingClientRect().right - node.getBoundingClientRect().right;
  });
  assert.ok(overhang < 1, `the number is cut by ${overhang} px`);

  await typeName(pupil, UK, 'Frau Kaya');
  const refusal = pupil.page.locator('.notifications .notification', { hasText: UK.server.name_of_host });
  await refusal.waitFor();
  const [upper, ...lower] = await refusal.evaluate((node) => {
    node.style.pointerEvents = 'auto';
    const { x, y, width, height } = node.getBoundingClientRect();
    return document.elementsFromPoint(x + width / 2, y + height / 2).map(({ classList }) => [...classList].join(' '));
  });
  assert.equal(upper, 'notification');
  assert.ok(lower.some((classes) => classes.includes('popover')));
});

tinySheetTest(
  'two people read one room, its refusals and its demonstrations in their own languages',
  async (harness) => {
    const bot = await harness.bot({ key: harness.server.hostKey, name: 'Frau Kaya', acknowledges: false });
    const host = await harness.join({ host: true, locale: 'ja-JP' });
    const pupil = await harness.join({ locale: 'de-AT' });
    const fetched = await pupil.page.evaluate(() => performance.getEntriesByType('resource').map(({ name }) => name));
    assert.deepEqual(
      fetched.flatMap((url) => url.match(/languages\/.*/) ?? []),
      ['languages/de.json'],
    );

    // The pupil is the room's fourth person, whom the server calls Violet Kingfisher.
    await pupil.button(/Violetter Eisvogel/).click();
    await host.page.locator('[data-connection]').click();
    await host.waitForText(JA.defaultNames.hues.Violet + JA.defaultNames.animals.Kingfisher.name);
    async function saveName(name) {
      await pupil.button(DE.class.people.changeMine).click();
      if (name) await pupil.page.locator('dialog [type=text]').fill(name);
      await pupil.choice(DE.class.people.colours[name ? 0 : 1]).click();
      await pupil.pressInDialog(DE.class.save);
    }
    await saveName();
    const { people } = await bot.next('people', (now) =>
      now.people.some(({ person, color }) => person === 4 && color === '#c0392b'),
    );
    assert.equal(people.find(({ person }) => person === 4).name, 'Violet Kingfisher');
    await saveName('Frau Kaya');
    await pupil.waitForText(DE.server.name_of_host);

    bot.send({ type: 'preset', name: 'young' });
    const { id, settings } = await bot.next('sheet', (sheet) => sheet.kind === 'ripple');
    bot.paint({ op: 'set', paused: true });
    await bot.roundTrip({ type: 'gather', sheet: id });
    await pupil.waitForText(DE.presets[settings.hint]);
    await pupil.waitForText(DE.presets['Slit spacing']);
    await pupil.page.locator('.sheet-name', { hasText: DE.presets[settings.title] }).waitFor();
    bot.paint({ op: 'hint', text: 'Look at the {middle}' });
    await pupil.waitForText('Look at the {middle}');
  },
);

tinySheetTest('a chosen language follows its pupil to another tablet, and leaves with them', async (harness) => {
  const host = await harness.bot({ key: harness.server.hostKey, acknowledges: false });
  await host.roundTrip({ type: 'rules', pick_names: true });
  const first = await harness.visit('/');
  await pickLanguage(first, 'Español');
  await first.page.getByLabel(ES.home.code).fill(harness.server.code);
  await first.press('Enter');
  await first.waitUntilExact();
  await first.stroke(line([100, 100], [200, 100], 2));
  await first.button(ES.menu.title).click();
  await pickLanguage(first, 'Українська');
  await first.button(UK.menu.title).waitFor();
  await harness.strokes(1);
  await typeName(first, UK, 'Оля');
  await host.next('people', ({ people }) => people.some(({ name }) => name === 'Оля'));
  await first.page.close();
  await host.next('people', ({ people }) => people.length === 1);

  // This tablet is set to German, and stores nothing.
  const second = await harness.visit('/healthz', { locale: 'de' });
  await second.page.addInitScript(() => Object.defineProperty(window, 'localStorage', { value: null }));
  await second.page.goto(new URL(`/r/${harness.server.code}/`, second.page.url()).href);
  await second.button(DE.class.greeting.namePrompt).click();
  await second.pressInDialog('Оля');
  await second.pressInDialog(/Оля/);
  await second.page.locator('html[lang=uk]').waitFor();
  await second.button(/Оля/).click();

  await second.button(UK.class.names.someoneElse).click();
  await second.pressInDialog(UK.class.names.leaveQuestion.action);
  await second.page.getByRole('dialog', { name: DE.class.names.title }).waitFor();
  await second.assertAccessible();
});

tinySheetTest('on a tablet that two classes share, nobody is left with another’s language', async (harness) => {
  const other = await harness.server.createRoom('5B');
  const tablet = await harness.join({ locale: 'de' });
  const visit = (code) => tablet.page.goto(new URL(`/r/${code}/`, tablet.page.url()).href);
  await visit(other.code);
  await tablet.button(DE.menu.title).click();
  await pickLanguage(tablet, 'Українська');
  await showsLanguage(tablet, 'uk');
  await visit(harness.server.code);
  await showsLanguage(tablet, 'de');
  await visit(other.code);
  await showsLanguage(tablet, 'uk');

  // A classmate types their own name over the last one.
  await typeName(tablet, UK, 'Оля');
  await tablet.button(/\. Оля\./).waitFor();
  await tablet.press('Escape');
  await typeName(tablet, UK, 'Ben');
  await tablet.pressInDialog('Я хтось інший');
  await showsLanguage(tablet, 'de');
  await tablet.button(/\. Ben[.:]/).waitFor();
});

tinySheetTest('a host’s language, picked with the keys, applies to their other rooms', async (harness) => {
  const other = await harness.server.createRoom('5B');
  const host = await harness.join({ host: true });
  await host.button('Menu').click();
  await host.page.locator('.language select:visible').focus();
  for (const key of ['ArrowDown', 'ArrowDown', 'Enter']) await host.page.keyboard.press(key, { delay: 100 });
  await showsLanguage(host, 'ja');
  await host.page.goto(new URL(`/r/${other.code}/#host=${other.key}`, host.page.url()).href);
  await showsLanguage(host, 'ja');
  assert.equal(await host.page.evaluate(() => history.state.languageChoice.language), 'ja');
});

tinySheetTest('a change of language waits for the network, and so does a page without its words', async (harness) => {
  const pupil = await harness.join({ bundled: false });
  const waiting = new Set(['/languages', '/static/text/languages/es.json']);
  let isOffline = true;
  await pupil.page.route(/languages/, (route) => {
    const isFirst = !isOffline && waiting.delete(new URL(route.request().url()).pathname);
    return isOffline || isFirst ? route.abort() : route.continue();
  });
  await pupil.button('Menu').click();
  const failure = pupil.page.waitForEvent('requestfailed');
  await pickLanguage(pupil, 'Español');
  await failure;
  await pupil.page.waitForEvent('requestfailed');
  await pupil.stroke(line([100, 100], [200, 100], 2));
  isOffline = false;
  await showsLanguage(pupil, 'es');
  assert.deepEqual([...waiting], []);
  await harness.strokes(1);
});

tinySheetTest('the dock makes room for German’s long names of tools', async (harness) => {
  const { page } = await harness.join({ locale: 'de', hasTouch: true });
  for (const [width, height] of [
    [1366, 650],
    [844, 390],
  ]) {
    await page.setViewportSize({ width, height });
    const lines = await page.locator('.dock .tool:visible').evaluateAll((tools) =>
      tools.map(({ lastChild }) => {
        const range = document.createRange();
        range.selectNodeContents(lastChild);
        return range.getClientRects().length;
      }),
    );
    assert.deepEqual(lines, Array(7).fill(1), `at ${width} × ${height}`);
  }
});
