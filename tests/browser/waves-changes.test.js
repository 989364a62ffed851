// What the page shows, and what it keeps, as a wave scene is changed.
import assert from 'node:assert/strict';
import { browserTest, until } from './harness.js';
import {
  add,
  openWavePage,
  openWavePageAsHost,
  fitted,
  clickDataMenu,
  pixelsOf,
  select,
  selected,
  startWaveSheet,
  type,
  watchLabels,
  WHITE,
} from './wave-helpers.js';

const PAUSED = { op: 'set', paused: true };
const SLITS = { op: 'wall', id: 2, shape: 'slits', x: 80, y: 90, angle: 90, length: 400 };
const slider = (slot, label, key) => ({ op: 'slider', slot, label, id: 2, key, min: 8, max: 90, step: 2 });

browserTest(
  "deleted slits come back with their sliders, and a pupil's title goes only into their file",
  async (harness) => {
    const lesson = [{ op: 'title', text: 'Slits' }, slider(1, 'Spacing', 'spacing'), slider(2, 'Width', 'gap')];
    const { bot, settings } = await startWaveSheet(
      harness,
      'ripple',
      [320, 180],
      PAUSED,
      SLITS,
      { op: 'wall', id: 3 },
      ...lesson,
    );
    const before = await until('the scene is set', () => settings().sliders.length === 2 && settings());
    await bot.roundTrip({ type: 'rules', shared_controls: true });
    const pupil = await openWavePage(harness);
    await select(pupil, 'Slits');
    await pupil.button('Delete').click();
    await until('the sliders are gone', () => settings().sliders.length === 0);
    await pupil.button('Undo').click();
    await until('the sliders are back', () => settings().sliders.length === 2);
    assert.deepEqual(settings(), before);

    await clickDataMenu(pupil, 'Save this scene');
    await pupil.page.getByRole('textbox', { name: 'Title' }).fill('Mine');
    await pupil.page.getByRole('textbox', { name: 'What to look for' }).fill('My "line"');
    await pupil.page.getByRole('combobox', { name: 'Slider 1' }).selectOption('None');
    await pupil.page.getByRole('combobox', { name: 'Slider 3' }).selectOption('Wall: Angle');
    const { name, bytes } = await pupil.captureDownload(() => pupil.pressInDialog('Save'));
    assert.equal(name, 'Mine.jsonl');
    await pupil.press('q');
    await harness.waitForLogEvent({ op: 'calm' });
    await bot.roundTrip();
    assert.deepEqual(settings(), before);

    const host = await openWavePageAsHost(harness);
    await host.button('Scenes').click();
    const [chooser] = await Promise.all([
      host.page.waitForEvent('filechooser'),
      host.pressInDialog('Open a saved scene'),
    ]);
    assert.ok(!(await chooser.element().getAttribute('accept')), 'iOS would grey the file out');
    await chooser.setFiles({ name, mimeType: 'text/plain', buffer: bytes });
    for (const window of [host, pupil]) await window.page.getByRole('heading', { name: 'Mine' }).waitFor();
    await host.waitForText('My "line"');
    assert.deepEqual(await host.page.locator('.lesson .slider span').allTextContents(), ['Width', 'Angle']);
    assert.match(await (await harness.fetch(`sheets/${harness.sheet}/scene.jsonl`)).text(), /"text":"Slits"/);
  },
);

browserTest('a ruler, a protractor, a typed number and a zoomed graph do not mislead', async (harness) => {
  const source = (id, y) => ({ op: 'source', id, x: 40, y, wavelength: 20 });
  const instruments = [
    { op: 'screen', id: 3, x: 240, y: 90, angle: 90, length: 170 },
    { op: 'ruler', id: 4, x: 150, y: 150, length: 60 },
    { op: 'protractor', id: 5, x: 150, y: 60, length: 40, spread: -30.7 },
  ];
  const { bot, holds } = await startWaveSheet(
    harness,
    'ripple',
    [320, 180],
    PAUSED,
    source(1, 60),
    source(2, 120),
    ...instruments,
  );
  const host = await openWavePageAsHost(harness);
  const says = await watchLabels(host);

  await host.hover({ x: 240, y: 110 });
  const { scale } = host.box;
  for (let i = 0; i < 2; i++) await host.press('+');
  await fitted(host);
  assert.ok(host.box.scale > 1.4 * scale, 'the sheet is zoomed');
  await until('the first dark fringe is level with the dip in the theory', async () => {
    const pixels = await pixelsOf(host, '.screen canvas', WHITE);
    const near = pixels.filter(({ y }) => Math.abs(y - host.onScreen({ x: 0, y: 90 + 34.2 }).y) < 10);
    const [least, most] = [Math.min, Math.max].map((pick) => pick(...pixels.map(({ x }) => x)));
    return near.length > 0 && near.every(({ x }) => x < least + 0.1 * (most - least));
  });
  await says('60 cells = 3.0 λ');
  await says('30.7°');

  bot.paint({ op: 'region', id: 6, x: 150, y: 150, length: 100, width: 40, index: 2 });
  await says('60 cells = 6.0 λ');
  await says('was 30.7°');
  bot.paint({ op: 'source', id: 1, speed: 0.5 }, { op: 'protractor', id: 5, spread: -22.5 });
  await says('60 cells');
  await says('22.5°');

  await select(host, 'Ruler');
  await type(host, 'Length', '1,000');
  await holds({ id: 4, length: 1000 });
  await type(host, 'Length', 'long');
  await host.waitForText('Length must be a number.');
  await type(host, 'Length', '1500');
  const track = host.page.locator('.main-values').getByRole('slider', { name: 'Length' });
  await until('the slider reaches the value', async () => (await track.inputValue()) === '1500');
});

browserTest('the transmitted share waits for the next packet once the barrier is changed', async (harness) => {
  const barrier = { op: 'potential', id: 1, x: 80, y: 32, angle: 90, length: 300, level: 0.2 };
  const packet = { op: 'packet', x: 45, y: 32, sigma: 8, kx: 0.6 };
  const section = { op: 'section', id: 2, x: 64, y: 32, length: 128 };
  const { bot } = await startWaveSheet(harness, 'quantum', [128, 64], barrier, section, packet);
  const pupil = await openWavePage(harness);
  await pupil.waitForText(/Transmitted [1-9]/);
  bot.paint(PAUSED, { ...barrier, level: 0.3 });
  await pupil.waitForText('Transmitted (next packet)');
  bot.paint({ op: 'fire' });
  await pupil.waitForText('Transmitted 0.0%');
  bot.paint({ ...barrier, x: 10 });
  await pupil.page.getByText('Transmitted').waitFor({ state: 'detached' });
});

browserTest("a boat launched on Kelvin wake's pond is like the scene's own", async (harness) => {
  const own = { op: 'boat', id: 1, x: 40, y: 8, speed: 3, draught: 0.1 };
  const { holds } = await startWaveSheet(harness, 'water', [64, 32], { ...PAUSED, cell: 0.25, depth: 8 }, own);
  const host = await openWavePageAsHost(harness);
  await add(host, 'Boat', 'Launch');
  await holds({ op: 'boat', speed: 3.1, draught: 0.063 });
  await selected(host, 'Boat 2');
  const track = host.page.locator('.main-values').getByRole('slider', { name: 'Speed' });
  assert.deepEqual([await track.inputValue(), await track.getAttribute('max')], ['3.1', '20']);
});

browserTest("on a phone held sideways, a graph's caption is whole and leaves room for the curves", async (harness) => {
  const screen = { op: 'screen', id: 9, x: 100, y: 32, angle: 90, length: 60 };
  const { bot } = await startWaveSheet(harness, 'ripple', [128, 64], PAUSED, screen);
  const host = await openWavePageAsHost(harness);
  async function check(look) {
    const graph = host.page.locator(`.graph.${look}`);
    await graph.locator('span').first().waitFor();
    for (const width of [568, 667, 720, 844]) {
      await host.page.setViewportSize({ width, height: 320 });
      await fitted(host);
      const { room, cut } = await graph.evaluate((figure) => {
        const [card, plot] = [figure, figure.querySelector('canvas')].map((part) => part.getBoundingClientRect());
        const outside = [...figure.querySelectorAll('span')].filter((entry) => {
          const { left, top, right, bottom } = entry.getBoundingClientRect();
          return left < card.left || top < card.top || right > card.right || bottom > card.bottom;
        });
        return { room: Math.min(plot.width, plot.height), cut: outside.map(({ textContent }) => textContent) };
      });
      assert.deepEqual(cut, [], `${look} at ${width} is cut`);
      assert.ok(room >= 40, `${look} at ${width} has ${room} pixels for its curves`);
    }
  }
  await check('screen');
  await bot.roundTrip({ type: 'preset', name: 'tunnelling' }, { type: 'remove_sheet', sheet: harness.sheet });
  await host.waitForText(/^Theory \d/);
  await check('section');
});
