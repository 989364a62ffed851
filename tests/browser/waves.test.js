// The wave sheets in the page: building a scene, measuring it, sharing it, and keeping it.
import assert from 'node:assert/strict';
import { browserTest, until } from './harness.js';
import {
  add,
  openWavePage,
  openWavePageAsHost,
  fitted,
  clickDataMenu,
  pixelsOf,
  selected,
  TABLET,
  startWaveSheet,
  type,
  WHITE,
  YELLOW,
} from './wave-helpers.js';
import { line } from './window.js';

/** Selects the only object by key, with the Drop tool in hand, once the page lists it. */
async function selectNext(window, name) {
  await window.choice('Select').click();
  await window.page.locator('.tool-options option', { hasText: name }).waitFor({ state: 'attached' });
  await window.choice('Drop').click();
  await window.press('n');
  await selected(window, name);
}

async function assertSheetIsClear(window) {
  await fitted(window);
  const { x, y, width, height } = window.box;
  const page = window.page.viewportSize();
  for (const card of await window.page.locator('.graph:visible, .lesson:visible').all()) {
    const box = await card.boundingBox();
    const across = Math.min(x + width, box.x + box.width) - Math.max(x, box.x);
    const down = Math.min(y + height, box.y + box.height) - Math.max(y, box.y);
    assert.ok(across < 1 || down < 1, `${JSON.stringify(box)} covers the sheet`);
    assert.ok(box.x > -1 && box.y > -1 && box.x + box.width < page.width + 1 && box.y + box.height < page.height + 1);
  }
}

browserTest(
  'a host places, moves, turns, resizes and deletes objects by mouse, finger, key and number',
  async (harness) => {
    const { settings, holds } = await startWaveSheet(harness, 'ripple', [320, 180], { op: 'set', paused: true });
    const host = await openWavePageAsHost(harness, { ...TABLET, hasTouch: true });
    const place = host.box;

    await add(host, 'Glass', 'Block');
    const { id, x, y, width } = await holds({ op: 'region', shape: 'block', angle: 90, length: 126 });
    await host.waitForText('Refractive index');
    assert.deepEqual(await host.measure(), place, 'selecting must not move the sheet');
    await host.stroke(line([x, y], [x + 30, y], 3));
    await holds({ id, x: x + 30, y });
    await host.fingerStroke(line([x + 30, y + 63], [x + 30, y + 40], 3));
    await holds({ id, length: 80 });
    const stalk = width / 2 + 52 / host.box.scale;
    await host.fingerStroke(line([x + 30 + stalk, y], [x + 30 + 40, y + 40], 3));
    await holds({ id, angle: 135 });
    for (const key of ['ArrowUp', '[', '+']) await host.press(key);
    await holds({ id, y: y - 2, angle: 130, length: 84 });
    await type(host, 'Refractive index', '1,33');
    await holds({ id, index: 1.33 });
    await host.button('All values').click();
    await host.assertAccessible();

    const field = await type(host, 'Refractive index', '0.5');
    await host.waitForText('Refractive index must be from 1 to 4.');
    await until('the refused value is taken back', async () => (await field.inputValue()) === '1.33');
    await host.button('Delete').click();
    await until('the glass is gone', () => settings().objects.length === 0);

    await add(host, 'Wall', 'Draw');
    await host.stroke(line([40, 40], [140, 40], 5));
    await until('the wall is drawn', () => settings().objects[0]?.points?.length === 6);
    await selectNext(host, 'Drawn wall');
    await host.choice('Absorbing').click();
    await holds({ shape: 'path', finish: 'absorbing' });
    await host.press('Delete');
    await until('the wall is gone', () => settings().objects.length === 0);
    await host.button('Undo').click();
    await until('the wall is back', () => settings().objects[0]?.points?.length === 6);
    await selectNext(host, 'Drawn wall');
    await host.stroke([{ x: 200, y: 140 }]);
    assert.ok(!(await harness.events()).some(({ op }) => op === 'down'), 'editing must make no drops');
    await host.stroke([{ x: 200, y: 140 }]);
    await harness.waitForLogEvent({ op: 'down', x: 200 });

    await host.button('Settings').click();
    await host.choice('Fixed').click();
    await holds({ edge: 'fixed' });
    await type(host, 'Wave speed', '0.9');
    await host.waitForText('Wave speed must be from 0.01 to 0.7 cells/step.');
    await host.press('Escape');

    await add(host, 'Measure', 'Ruler');
    const ruler = await holds({ op: 'ruler', length: 81 });
    await selected(host, 'Ruler');
    const start = ruler.x - 40.5;
    await host.stroke(line([ruler.x + 41, ruler.y + 0.5], [start + 40.5, ruler.y + 30.5], 2));
    await holds({ id: ruler.id, length: 50, angle: 36.9 });
    await host.press('Delete');
    await add(host, 'Measure', 'Protractor');
    const arms = await holds({ op: 'protractor', length: 54 });
    await selected(host, 'Protractor');
    await host.stroke(line([arms.x + 54.5, arms.y + 0.5], [arms.x + 0.5, arms.y + 60.5], 2));
    await holds({ id: arms.id, length: 60, angle: 90, spread: -135 });

    for (const name of ['One step', 'Slow motion', 'Calm', 'Pause']) await host.button(name).click();
    await holds({ slow: 8, paused: false });
    for (const op of ['step', 'calm']) await harness.waitForLogEvent({ op });
  },
);

browserTest(
  'the projector graphs fringes beside theory, and pupils get controls only while shared',
  async (harness) => {
    const source = (id, y) => ({ op: 'source', id, x: 40, y, wavelength: 20 });
    const screen = { op: 'screen', id: 3, x: 240, y: 90, angle: 90, length: 170 };
    const probe = { op: 'probe', id: 4, x: 150, y: 90 };
    const { bot, holds } = await startWaveSheet(
      harness,
      'ripple',
      [320, 180],
      source(1, 60),
      source(2, 120),
      screen,
      probe,
    );
    const projectorPage = await openWavePage(harness, `#projector=${bot.last('rules').projector_key}`);
    await projectorPage.waitForText(/period 40\.0 steps/);

    /** Whether a curve is at its lowest level with the place where the paths differ by half a wavelength. */
    const isDarkAt = async (y, color) => {
      const pixels = await pixelsOf(projectorPage, '.screen canvas', color);
      const near = pixels.filter((pixel) => Math.abs(pixel.y - projectorPage.onScreen({ x: 0, y }).y) < 8);
      const [least, most] = [Math.min, Math.max].map((pick) => pick(...pixels.map(({ x }) => x)));
      return near.length > 0 && most - least > 60 && near.every(({ x }) => x < least + 0.15 * (most - least));
    };
    await assertSheetIsClear(projectorPage);
    await until('theory is dark at the first fringe', () => isDarkAt(90 + 34.2, WHITE));
    await until('the waves are dark there too', () => isDarkAt(90 + 34.2, YELLOW));
    bot.paint({ op: 'source', id: 2, phase: 180 }, { op: 'set', paused: true });
    await until('theory follows the phase', () => isDarkAt(90, WHITE));
    await projectorPage.assertAccessible();

    const pupil = await openWavePage(harness, '', { viewport: { width: 390, height: 844 }, hasTouch: true });
    await pupil.waitForText('Tap for a drop');
    for (const hidden of [pupil.choice('Wall'), pupil.button('Pause')]) assert.equal(await hidden.count(), 0);
    await assertSheetIsClear(pupil);
    await pupil.fingerStroke(line([40, 60], [80, 60], 3));
    await harness.waitForLogEvent({ op: 'down', gentle: true });
    await pupil.press('d');
    await harness.waitForLogEvent({ op: 'down', gentle: true, x: 159.5, y: 89.5 });
    const fringes = await pupil.captureDownload(() => clickDataMenu(pupil, 'Screen graph (CSV)'));
    assert.match(
      String(fringes.bytes),
      /^\ufefffrom centre \(cells\),x \(cells\),y \(cells\),intensity \(relative\)\r\n(.+\r\n){256}$/,
    );
    const traces = await pupil.captureDownload(() => clickDataMenu(pupil, 'Probe traces (CSV)'));
    assert.equal(traces.name, 'Tank probes.csv');
    assert.ok(String(traces.bytes).split('\n').length > 100);
    const heights = await pupil.captureDownload(() => clickDataMenu(pupil, 'Height (.npy)'));
    assert.match(heights.bytes.toString('latin1', 0, 128), /NUMPY.*\(180, 320\)/s);

    bot.send({ type: 'rules', shared_controls: true });
    await pupil.choice('Marker').click();
    await pupil.choice('Pink').click();
    await fitted(pupil);
    await pupil.fingerStroke(line([100, 30], [200, 30], 4));
    const middle = projectorPage.onScreen({ x: 150, y: 30 });
    await until('the mark is on the projector', async () =>
      (await pixelsOf(projectorPage, '.instruments', [255, 111, 174])).some(
        ({ x, y }) => Math.hypot(x - middle.x, y - middle.y) < 3,
      ),
    );
    await add(pupil, 'Measure', 'Stopwatch');
    await pupil.button('Start').click();
    await holds({ op: 'stopwatch', running: true });
    await pupil.assertAccessible();
    bot.send({ type: 'rules', shared_controls: false });
    await pupil.waitForText('Tap for a drop');
  },
);

browserTest('a thrown packet tunnels as theory says, and its scene is saved and opened again', async (harness) => {
  const barrier = { op: 'potential', id: 1, x: 127.5, y: 64, angle: 90, length: 300, thickness: 4, level: 0.2 };
  const hurried = { op: 'set', steps: 16, paused: true };
  const { bot, settings, holds } = await startWaveSheet(harness, 'quantum', [256, 128], barrier, hurried);
  const host = await openWavePageAsHost(harness);
  await type(host, 'Packet width', '10');
  await host.stroke(line([75, 64], [125, 64], 4));
  await until('the packet is thrown', () => Math.abs(settings().packet.kx - 0.5) < 0.01);
  await host.stroke([{ x: 40, y: 20 }]);
  await harness.waitForLogEvent({ op: 'cancel' });
  await add(host, 'Measure', 'Section');
  await holds({ op: 'section' });
  await add(host, 'Measure', 'Screen');
  await holds({ op: 'screen' });
  await host.button('Pause').click();
  // By then the packet has left the barrier, so a share that only rises through the theory's does not pass.
  await host.waitForText(/Hits [2-9]\d/);
  await host.press('p');
  const caption = await host.page.locator('.section figcaption').textContent();
  const [, measured, theory] = /Transmitted (.+)%Theory (.+)%/.exec(caption);
  assert.ok(theory > 10 && theory < 25 && Math.abs(measured / theory - 1) < 0.06, caption);
  await host.button('Fire again').click();
  await host.waitForText('Transmitted 0.0%');
  await assertSheetIsClear(host);

  const title = '<b>Zoë’s</b> barrier';
  await clickDataMenu(host, 'Save this scene');
  await host.page.getByRole('textbox', { name: 'Title' }).fill(title);
  await host.page.getByRole('textbox', { name: 'What to look for' }).fill('Some gets through.');
  await host.page.getByRole('combobox', { name: 'Slider 1' }).selectOption('Barrier: Potential');
  await host.assertAccessible('dialog');
  const { bytes } = await host.captureDownload(() => host.pressInDialog('Save'));
  bot.paint({ op: 'clear' });
  await host.page.locator('.lesson').waitFor({ state: 'hidden' });

  const open = async (contents) => {
    await host.button('Scenes').click();
    const [chooser] = await Promise.all([
      host.page.waitForEvent('filechooser'),
      host.pressInDialog('Open a saved scene'),
    ]);
    await chooser.setFiles({ name: 'scene.jsonl', mimeType: 'text/plain', buffer: contents });
  };
  await open(Buffer.from(String(bytes).replace('"potential"', '"portent"')));
  await host.waitForText(/scene\.jsonl was not opened: line \d/);
  await open(bytes);
  await host.page.getByRole('heading', { name: title }).waitFor();
  await host.page.locator('.lesson').getByRole('slider', { name: 'Potential' }).press('ArrowRight');
  await holds({ id: 1, level: 0.205 });
});

browserTest('a preset from the gallery shows its lesson, and water is measured in real units', async (harness) => {
  await startWaveSheet(harness, 'water', [64, 32], { op: 'set', cell: 0.005, paused: true });
  const host = await openWavePageAsHost(harness);
  await add(host, 'Measure', 'Ruler');
  await type(host, 'Length', '12');
  await harness.waitForLogEvent({ op: 'ruler', length: 24 });
  await type(host, 'Length', '0.1');
  await host.waitForText('Length must be from 0.5 to 4096 cm.');
  await host.choice('Boat').click();
  await host.stroke(line([10, 5], [30, 5], 3));
  await harness.waitForLogEvent({ op: 'down', tool: 'boat' });

  await host.button('Scenes').click();
  const pictures = host.page.locator('.presets img');
  await until('twenty thumbnails have loaded', () =>
    pictures.evaluateAll((all) => all.length >= 20 && all.every((image) => image.naturalWidth > 0)),
  );
  await host.assertAccessible('dialog');
  const topic = host.page.getByRole('region', { name: 'Quantum physics' });
  await host.page.getByRole('navigation', { name: 'Topics' }).getByRole('button', { name: 'Quantum physics' }).click();
  const { y, height } = await topic.getByRole('button', { name: /^Spreading packet/ }).boundingBox();
  assert.ok(y > 0 && y + height < host.page.viewportSize().height, "a topic's button brings it into view");
  await host.button(/^Double slit/).click();
  await host.page.getByRole('heading', { name: 'Double slit' }).waitFor();
  await host.press('p');
  await host.waitForText('Theory');
  await assertSheetIsClear(host);
  await type(host, 'Slit spacing', '9');
  await harness.waitForLogEvent({ op: 'wall', spacing: 90 }, harness.sheet + 1);
});
