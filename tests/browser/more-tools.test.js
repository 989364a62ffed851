// The tools under More tools, a stylus's lean, rubbing off masking fluid, the eyedropper and tilting the board.
import assert from 'node:assert/strict';
import { line as wireLine } from '../support/wire-client.js';
import { narrowSheetTest, tinySheetTest, until } from './harness.js';
import { line } from './window.js';

const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true };

async function pick(window, name) {
  await window.button(/^More tools/).click();
  await window.button(new RegExp(`^${name}`)).click();
}

tinySheetTest('on a phone the dock has one more button, which leads to every other tool', async (harness) => {
  const painter = await harness.join(PHONE);
  const controls = painter.page.locator('#dock :is(button, input):visible');
  const [tools, paints, sliders] = [6, 16, 3];
  assert.equal(await controls.count(), tools + paints + sliders + 1);

  const names = { flat: 'Flat brush', rigger: 'Rigger', spatter: 'Spatter', mask: 'Masking fluid' };
  Object.assign(names, { salt: 'Salt', dryer: 'Dryer' });
  for (const name of Object.values(names)) {
    await pick(painter, name);
    if (name === 'Flat brush') await painter.choice('Rose').tap();
    await painter.button(`More tools: ${name}`).waitFor();
    await painter.fingerStroke(line([100, 200], [200, 200], 3));
  }
  const downs = (await harness.strokes(6)).map(([down]) => down);
  assert.deepEqual(
    downs.map(({ tool }) => tool),
    Object.keys(names),
  );
  assert.equal(downs[0].color, '#cc567c');
  assert.ok(downs.slice(0, 3).every(({ load }) => load > 0));
  assert.equal(await controls.count(), tools + paints + sliders + 1);

  await painter.button(/^More tools/).press('Enter');
  await painter.button('Rub off my fluid').waitFor();
  const card = await painter.page.getByRole('group', { name: 'More tools' }).boundingBox();
  assert.ok(card.x >= 0 && card.y >= 0 && card.x + card.width <= 360);
  await painter.assertAccessible('#dock');
  await painter.page.getByRole('group', { name: 'Last colours' }).getByRole('button', { name: 'Rose' }).click();
  await painter.button('More tools: Spatter').waitFor();
  assert.equal(await painter.choice('Rose').isChecked(), true);
});

tinySheetTest('masking fluid is rubbed off as one step, and everyone’s only by those who may fix', async (harness) => {
  const [host, pupil] = [await harness.join({ host: true }), await harness.join()];
  const [theirs, own] = [line([100, 80], [300, 80], 4), line([100, 180], [300, 180], 4)];
  const shows = (...wanted) =>
    until(`the two lines of fluid are ${wanted}`, async () => {
      const pixels = [await pupil.pixel(theirs[2]), await pupil.pixel(own[2])];
      return pixels.every(([red, green], i) => green - red > 10 === wanted[i]);
    });
  await pupil.button('More tools').click();
  assert.equal(await pupil.button(/^Rub off/).count(), 0);
  await host.press('m');
  await host.stroke(theirs);
  await pupil.button('Rub off my fluid').waitFor();
  assert.equal(await pupil.button('Rub off all fluid').count(), 0);
  await pupil.button('Rub off my fluid').click();
  await pupil.waitForText('only fluid that you have put on');

  await pupil.press('m');
  await pupil.stroke(own);
  await shows(true, true);
  await pick(pupil, 'Rub off my fluid');
  await shows(true, false);
  await pupil.press('Control+z');
  await shows(true, true);
  await pick(host, 'Rub off all fluid');
  await shows(false, false);
});

tinySheetTest('a pupil rubs off any fluid on their own sheet, though the paper is locked', async (harness) => {
  const [host, pupil] = [await harness.bot({ key: harness.server.hostKey }), await harness.join()];
  const spot = { x: 200, y: 80 };
  const hasFluid = async () => pupil.pixel(spot).then(([red, green]) => green - red > 10);
  host.paint(...wireLine([100, 80], [300, 80], { tool: 'mask', size: 1 }));
  await host.untilShown();
  await host.roundTrip({ type: 'rules', locked: true });
  host.send({ type: 'each', copy: true });
  await pupil.page.locator('button:not([hidden])', { hasText: 'Colouring page' }).waitFor({ state: 'attached' });
  await until('the fluid shows', hasFluid);

  await pupil.press('e');
  await pupil.waitForText('Touch a colour');
  await pupil.stroke([spot]);
  assert.equal(await pupil.choice('Clean water').isChecked(), true);
  assert.equal(await pupil.page.getByText('Touch a colour').count(), 0);

  await pupil.button(/^More tools/).click();
  assert.deepEqual(await pupil.button(/^Rub off/).allInnerTexts(), ['Rub off the fluid']);
  await pupil.button('Rub off the fluid').click();
  await until('the fluid has gone', async () => !(await hasFluid()));
});

tinySheetTest('the board tilts by pointer and by keyboard, snaps to level, and shows to others', async (harness) => {
  const [host, pupil] = [await harness.join({ host: true, ...PHONE }), await harness.join()];
  const sign = (text) => pupil.page.getByRole('img', { name: `Tilted. Wet paint runs ${text}`, exact: true });
  const board = host.page.locator('.tilt .board');
  await host.button('Paper and water').tap();
  await board.tap({ position: { x: 56, y: 98 } });
  await harness.waitForLogEvent({ op: 'set', tilt_x: 0, tilt_y: 1 });
  await sign('down').waitFor();
  await host.page.getByRole('slider', { name: 'Tilt to the right' }).press('ArrowLeft');
  await harness.waitForLogEvent({ op: 'set', tilt_x: -0.25, tilt_y: 1 });
  await host.assertAccessible('.tilt');
  await board.tap({ position: { x: 55, y: 48 } });
  await pupil.page.locator('.tilt-sign').waitFor({ state: 'hidden' });
});

narrowSheetTest('fine lines are 3 to 4 pixels wide with a mouse, and a stylus sends its lean', async (harness) => {
  const painter = await harness.join();
  for (const [key, size, y] of [
    ['8', '0', 200],
    ['2', '-1', 300],
  ]) {
    await painter.press(key);
    await painter.choice('Black ink').click();
    await painter.page.getByRole('slider', { name: 'Size' }).fill(size);
    const start = Date.now() / 1000;
    await painter.stroke(line([100, y], [500, y], 16).map((point, i) => ({ ...point, timestamp: start + i / 50 })));
  }
  await painter.press('4');
  const leaning = { tiltX: 45, tiltY: 0 };
  await painter.pointer('mousePressed', { x: 100, y: 600, force: 0.5 }, leaning);
  await painter.pointer('mouseMoved', { x: 200, y: 600, force: 0.5 }, leaning);
  await painter.pointer('mouseReleased', { x: 200, y: 600, force: 0 });
  const [rigger, brush, pencil] = await harness.strokes(3);
  assert.deepEqual([rigger[0].tool, brush[0].size], ['rigger', -1]);
  assert.deepEqual(
    pencil.filter((event) => 'lean_x' in event).map((event) => [event.op, event.lean_x, event.lean_y]),
    [['down', 0.71, 0]],
  );
  const picture = await harness.picture();
  for (const y of [200, 300]) {
    const width = picture.thickness({ x: 350, y });
    assert.ok(width >= 3 && width <= 4.2, `the line at ${y} is ${width} wide`);
  }
});

tinySheetTest('the eyedropper’s mixture dries to the colour that it was taken from', async (harness) => {
  const painter = await harness.join();
  const [spot, beside] = [60, 190].map((y) => ({ x: 200, y }));
  const across = ({ y }) => line([100, y], [300, y], 8);
  async function dry() {
    await painter.fix();
    await harness.waitForSamePixels(painter);
  }
  async function colorAt({ x, y }) {
    const pixels = await Promise.all(line([x - 4, y], [x + 4, y], 8).map((point) => painter.pixel(point)));
    return [0, 1, 2].map((channel) => pixels.reduce((sum, pixel) => sum + pixel[channel], 0) / pixels.length);
  }
  await painter.press('7');
  await painter.page.getByRole('slider', { name: 'Size' }).fill('1');
  for (const paint of ['Cerulean', 'Gamboge']) {
    await painter.choice(paint).click();
    await painter.stroke(across(spot));
  }
  await harness.strokes(2);
  await dry();

  await pick(painter, 'Eyedropper');
  await painter.stroke([beside]);
  assert.equal(await painter.choice('Clean water').isChecked(), true);
  await painter.press('e');
  await painter.stroke([spot]);
  await painter.stroke(across(beside));
  assert.equal((await harness.strokes(3))[2][0].tool, 'flat');
  await dry();
  const [taken, painted] = [await colorAt(spot), await colorAt(beside)];
  assert.ok(
    Math.min(...taken) < 180 && taken.every((level, i) => Math.abs(level - painted[i]) < 12),
    `${taken} became ${painted}`,
  );
});
