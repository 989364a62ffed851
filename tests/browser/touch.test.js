// Touches that are easy to misread: wide fingers, grazes, two people at one board, and a stylus with or without a finger.
import assert from 'node:assert/strict';
import { Fingers } from './fingers.js';
import { smallSheetTest, tinySheetTest, until } from './harness.js';
import { line } from './window.js';

const TABLET = { hasTouch: true, viewport: { width: 1024, height: 768 } };
const BOARD = { hasTouch: true, viewport: { width: 1600, height: 1000 } };

/** Each stroke as where it began and ended across the screen, and how it ended. */
async function spans(harness, { box }, count) {
  const across = ({ x }) => Math.round(box.x + x * box.scale);
  return (await harness.strokes(count)).map((stroke) => [across(stroke[0]), across(stroke.at(-2)), stroke.at(-1).op]);
}

tinySheetTest(
  'a flat finger paints, a wide sample never takes a stroke back, and a palm leaves nothing',
  async (harness) => {
    const painter = await harness.join(TABLET);
    const fingers = new Fingers(painter);
    await fingers.land(0, { x: 700, y: 400, width: 230 });
    await fingers.slide({ 0: { x: 800 } }, 300);
    await fingers.lift(0);
    await fingers.land(0, { x: 700, y: 400 });
    await fingers.slide({ 0: { x: 704, width: 300 } }, 30, 1);
    await fingers.slide({ 0: { x: 800 } }, 300);
    await fingers.lift(0);

    for (const width of [102, 129]) {
      await fingers.land(0, { x: 200, y: 200, width });
      await fingers.slide({ 0: { x: 400 } }, 200);
      await fingers.lift(0);
    }
    for (const width of [84, 300]) {
      await fingers.land(0, { x: 200, y: 300 });
      await fingers.slide({ 0: { x: 260 } }, 60, 2);
      await fingers.slide({ 0: { x: 280, width } }, 16, 1);
      await fingers.slide({ 0: { x: 400, width: 30 } }, 200);
      await fingers.lift(0);
    }
    assert.deepEqual(await spans(harness, painter, 4), Array(4).fill([200, 400, 'up']));
  },
);

tinySheetTest('a second finger that grazes or rests costs the line nothing, and leaves no mark', async (harness) => {
  const painter = await harness.join(TABLET);
  const fitted = painter.box;
  const fingers = new Fingers(painter);
  const touches = [
    [250, 30],
    [50, 30],
    [250, 500],
  ];
  for (const [after, stay] of touches) {
    await fingers.land(0, { x: 200, y: 300 });
    await fingers.slide({ 0: { x: 400 } }, after);
    await fingers.land(1, { x: 450, y: 400 });
    await fingers.slide({ 0: { x: 420 } }, stay, 2);
    await fingers.lift(1);
    await fingers.slide({ 0: { x: 600 } }, 200);
    await fingers.lift(0);
  }
  assert.deepEqual(await spans(harness, painter, 3), Array(3).fill([200, 600, 'up']));
  assert.deepEqual(await painter.measure(), fitted);
});

tinySheetTest('a thumb that holds the tablet is no half of a pinch, and keeps no line waiting', async (harness) => {
  const painter = await harness.join(TABLET);
  const fingers = new Fingers(painter);
  await fingers.land(0, { x: 40, y: 400 });
  await fingers.slide({ 0: { x: 43 } }, 2000, 2);
  await fingers.land(1, { x: 300, y: 300 });
  await fingers.slide({ 1: { x: 500 } }, 200);
  await fingers.lift(1);
  const [thumb, drawn] = await spans(harness, painter, 2);
  assert.deepEqual([thumb[2], drawn], ['cancel', [300, 500, 'up']]);
});

smallSheetTest('two hands far apart on a board draw two lines, and both show at once', async (harness) => {
  const painter = await harness.join(BOARD);
  const fitted = painter.box;
  const onSheet = ({ x, y }) => ({ x: (x - fitted.x) / fitted.scale, y: (y - fitted.y) / fitted.scale });
  const fingers = new Fingers(painter);
  await painter.press(']');
  for (const [y, late] of [
    [300, 0],
    [500, 500],
  ]) {
    await fingers.land(0, { x: 100, y });
    if (late) await fingers.slide({ 0: { x: 150 } }, late);
    await fingers.land(1, { x: 1250, y });
    await fingers.slide({ 0: { x: 300 }, 1: { x: 1450 } }, 300);
    await fingers.lift(1);
    for (const spot of [200, 1350].map((x) => onSheet({ x, y })))
      await until('both lines show', async () => (await painter.pixel(spot, 1))[3] > 100 || painter.showsInk(spot));
    await fingers.slide({ 0: { x: 400 } }, 100);
    await fingers.lift(0);
  }

  await fingers.land(0, { x: 100, y: 700 });
  await fingers.slide({ 0: { x: 200 } }, 200);
  const pen = line([1250, 700], [1450, 700], 4).map((point) => ({ ...onSheet(point), force: 0.5 }));
  await painter.stroke(pen.map((point, i) => ({ ...point, timestamp: fingers.now + i / 100 })));
  await fingers.slide({ 0: { x: 400 } }, 200);
  await fingers.lift(0);

  assert.deepEqual(
    (await spans(harness, painter, 6)).sort(([a], [b]) => a - b),
    [...Array(3).fill([100, 400, 'up']), ...Array(3).fill([1250, 1450, 'up'])],
  );
  assert.deepEqual(await painter.measure(), fitted);
  await until('local ink has gone', () => painter.page.locator('.sheet canvas').nth(1).isHidden());
});

tinySheetTest(
  'after a stylus, a finger draws with the tool that it picks, and the dock shows which',
  async (harness) => {
    const painter = await harness.join(TABLET);
    const fingers = new Fingers(painter);
    const badge = (tool) => painter.page.getByRole('img', { name: `A finger paints with: ${tool}` }).waitFor();
    async function draw() {
      fingers.wait(1000);
      await fingers.land(0, { x: 200, y: 300 });
      await fingers.slide({ 0: { x: 400 } }, 200);
      await fingers.lift(0);
    }
    const stylus = () => painter.stroke([{ x: 50, y: 50, force: 0.5, timestamp: fingers.now }]);

    await stylus();
    await badge('Clean water');
    await draw();
    await painter.waitForText('Tap a tool to draw with your finger');
    await painter.choice('Liner').tap();
    await badge('Liner');
    await painter.assertAccessible('#dock');
    await draw();
    await stylus();
    await badge('Clean water');
    await draw();
    assert.deepEqual(
      (await harness.strokes(5)).map(([{ tool, load }]) => (load === 0 ? 'water' : tool)),
      ['pen', 'water', 'liner', 'liner', 'water'],
    );
  },
);

tinySheetTest('buttons alone zoom in, move the sheet and zoom out again', async (harness) => {
  const painter = await harness.join();
  const fitted = painter.box;
  const zoom = async () => Math.round((100 * (await painter.measure()).scale) / fitted.scale);
  const drag = () => painter.stroke(line([224, 126], [244, 126], 2).map((point) => ({ ...point, force: 0.5 })));
  await painter.button('Zoom in').click();
  await painter.button('Closer').click();
  assert.equal(await zoom(), 225);
  await painter.assertAccessible('#frame');

  const before = painter.box;
  await painter.button('Drag to move the sheet').click();
  await drag();
  assert.equal(Math.round((await painter.measure()).x - before.x), Math.round(20 * before.scale));
  await painter.choice('Pencil').click();
  await drag();
  assert.equal((await harness.strokes(1))[0][0].tool, 'pencil');

  await painter.button('Further away').click();
  assert.equal(await zoom(), 150);
  await painter.button('The whole sheet').click();
  assert.deepEqual(await painter.measure(), fitted);
  assert.equal(await painter.button('Closer').count(), 0);

  await painter.page.setViewportSize({ width: 360, height: 640 });
  await painter.button('Menu').click();
  await painter.button('Zoom in').click();
  await painter.button('Closer').waitFor();
});
