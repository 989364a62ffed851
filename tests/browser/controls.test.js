// The toolbar, the keys and the view.
import assert from 'node:assert/strict';
import { distance } from '../../client-web/core/math.js';
import { smallSheetTest, tinySheetTest, until } from './harness.js';
import { line } from './window.js';

const MARK = line([300, 300], [700, 300], 4);

smallSheetTest('keys and swatches change what the next stroke carries', async (harness) => {
  const painter = await harness.join();
  const slide = (name, value) => painter.page.getByRole('slider', { name, exact: true }).fill(value);
  const steps = [
    [() => painter.press('b'), { tool: 'brush', load: 0 }],
    [() => painter.choice('Rose').click(), { tool: 'brush', color: '#cc567c', load: 0.5 }],
    [() => painter.press('w'), { color: 'white' }],
    [() => painter.press('w'), { color: '#cc567c' }],
    [() => painter.press(']'), { size: 0.6 }],
    [() => slide('Water', '0.3'), { water: 0.3 }],
    [() => slide('Paint', '0.9'), { load: 0.9 }],
    [() => painter.press('b'), { tool: 'pen', color: '#000000', size: 0.5 }],
    [() => painter.page.getByLabel('Any colour').fill('#123456'), { tool: 'pen', color: '#123456' }],
    [() => painter.press('4'), { tool: 'pencil' }],
    [() => painter.choice('Clean water').click(), { tool: 'brush', load: 0 }],
  ];
  for (const [step] of steps) {
    await step();
    await painter.stroke(MARK.slice(0, 1));
  }
  (await harness.strokes(steps.length)).forEach(([down], i) => assert.deepEqual(down, { ...down, ...steps[i][1] }));
});

smallSheetTest('undo, redo and Escape take a line back and forth', async (harness) => {
  const painter = await harness.join();
  const shows = (wanted) =>
    until(`the line is ${wanted ? 'there' : 'gone'}`, async () => (await painter.showsInk(MARK[2])) === wanted);
  await painter.begin(MARK);
  await shows(true);
  await painter.press('Escape');
  await shows(false);
  await painter.lift(MARK.at(-1));

  await painter.stroke(MARK);
  await shows(true);
  await painter.press('Control+z');
  await shows(false);
  await painter.button('Redo').click();
  await shows(true);
});

tinySheetTest(
  'the host changes the paper and the water by keyboard alone, and another host sees it',
  async (harness) => {
    const [host, other] = [await harness.join({ host: true }), await harness.join({ host: true })];
    const focused = () => host.page.evaluate(() => document.activeElement.ariaLabel);
    await until(
      'Tab reaches the settings',
      async () => (await host.press('Tab'), (await focused()) === 'Paper and water'),
    );
    for (const key of ['Enter', 'Tab', 'ArrowRight', 'Tab', 'End', 'Escape', 'd']) await host.press(key);
    assert.equal(await focused(), 'Paper and water');
    for (const members of [{ op: 'set', paper: 'rough' }, { op: 'set', flow: 1 }, { op: 'fix' }])
      await harness.waitForLogEvent(members);

    await other.button('Paper and water').click();
    await until(
      'the other host sees it',
      async () => (await other.page.getByRole('slider', { name: 'Flow' }).inputValue()) === '1',
    );
    assert.equal(await other.choice('Rough').isChecked(), true);
    await other.assertAccessible('#bar');
  },
);

smallSheetTest(
  'wheel, keys and Space move the view without painting, and the ring follows the brush',
  async (harness) => {
    const painter = await harness.join();
    const fitted = painter.box;
    const spot = { x: 400, y: 200 };
    const underPointer = painter.onScreen(spot);
    const ring = async () => (await painter.page.locator('.brush-cursor').boundingBox()).width / painter.box.scale;
    // Dated a second apart, so that each is a gesture of its own however fast the test runs.
    let timestamp = Date.now() / 1000;
    const wheel = (deltaX, deltaY) =>
      painter.pointer('mouseWheel', spot, { button: 'none', buttons: 0, deltaX, deltaY, timestamp: ++timestamp });
    await painter.choice('Brush').click();
    await painter.hover(spot);
    const diameter = await ring();

    await wheel(0, -120);
    await until('the wheel has zoomed', async () => (await painter.measure()).scale > 1.1 * fitted.scale);
    assert.ok(distance(painter.onScreen(spot), underPointer) < 1);
    assert.ok(Math.abs((await ring()) - diameter) < 1);
    await painter.press(']');
    assert.ok((await ring()) > 1.2 * diameter);

    const shift = async (action) => {
      const before = painter.box;
      await action();
      const { x, y } = await painter.measure();
      return [Math.round(x - before.x), Math.round(y - before.y)];
    };
    await shift(async () => (await painter.press('+'), painter.press('+')));
    assert.deepEqual(await shift(() => painter.press('ArrowRight')), [-80, 0]);
    assert.deepEqual(await shift(() => wheel(10, 20)), [-10, -20]);
    await painter.page.keyboard.down('Space');
    assert.deepEqual(
      await shift(() => painter.stroke(line([400, 200], [400, 200 + 50 / painter.box.scale], 2))),
      [0, 50],
    );
    await painter.page.keyboard.up('Space');
    await painter.press('0');
    assert.deepEqual(await painter.measure(), fitted);
    assert.deepEqual(await harness.events(), []);
  },
);

tinySheetTest('? opens the help card, which keeps keys from the sheet, and f goes full screen', async (harness) => {
  const painter = await harness.join();
  await painter.press('?');
  const card = painter.page.getByRole('dialog', { name: 'Keys and gestures' });
  await card.waitFor();
  await painter.assertAccessible('dialog');
  await painter.press('b');
  await painter.press('Escape');
  await card.waitFor({ state: 'detached' });
  assert.equal(await painter.choice('Pen').isChecked(), true);
  await painter.press('f');
  await painter.page.waitForFunction(() => document.fullscreenElement);
});

tinySheetTest(
  'on every screen each control is named, in reach, large enough to touch and clear of the sheet',
  async (harness) => {
    const host = await harness.join({ host: true, hasTouch: true });
    for (const [width, height] of [
      [360, 740],
      [740, 360],
      [768, 1024],
      [1024, 768],
      [1366, 650],
      [1440, 900],
    ]) {
      await host.page.setViewportSize({ width, height });
      const sheet = await host.measure();
      assert.ok(
        sheet.width > 0.95 * width || sheet.height > 0.77 * height,
        `${width}×${height}: a sheet of ${sheet.width}`,
      );
      const controls = await host.page.locator(':is(button, input):visible').evaluateAll((nodes) =>
        nodes.map((node) => {
          const box = node.getBoundingClientRect();
          const onTop = node.contains(document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2));
          return { name: node.ariaLabel, onTop, ...box.toJSON() };
        }),
      );
      assert.ok(controls.length >= 32);
      for (const control of controls) {
        const where = `${width}×${height}: ${JSON.stringify(control)}`;
        assert.ok(control.name && control.onTop && Math.min(control.width, control.height) >= 40, where);
        assert.ok(control.left >= 0 && control.top >= 0 && control.right <= width && control.bottom <= height, where);
        assert.ok(
          control.bottom <= sheet.y || control.top >= sheet.y + sheet.height || control.left >= sheet.x + sheet.width,
          where,
        );
      }
    }
  },
);
