// What the page shows of the brush's load, and the switch that lets it run dry.
import assert from 'node:assert/strict';
import { tinySheetTest, until } from './harness.js';
import { line } from './window.js';

/** What the drop beside the pointer and the swatch in the dock each show. */
function gauges({ page }) {
  return page.locator('.brush-gauge').evaluateAll((nodes) =>
    nodes.map((node) => ({
      left: Number(node.style.getPropertyValue('--left')),
      picked: Number(node.style.getPropertyValue('--picked')),
    })),
  );
}

tinySheetTest('a finger sees the colour that its brush picks up, and the next stroke is rinsed', async (harness) => {
  const painter = await harness.join({ hasTouch: true });
  const drop = painter.page.locator('.pointer-gauge .drop');
  await painter.choice('Brush').click();
  await painter.choice('Ultramarine').click();
  await painter.fingerStroke(line([40, 100], [300, 100]));
  await painter.choice('Clean water').click();

  await painter.touch('touchStart', { x: 60, y: 100 });
  for (const point of line([60, 100], [250, 100])) await painter.touch('touchMove', point);
  await until('both gauges are tinted', async () => (await gauges(painter)).every(({ picked }) => picked > 0.2));
  const { y, height } = await drop.boundingBox();
  assert.ok(y + height < painter.onScreen({ x: 250, y: 100 }).y - 40, 'the finger does not hide the drop');
  await painter.assertAccessible();
  await painter.touch('touchEnd');
  await drop.waitFor({ state: 'hidden' });

  await painter.begin(line([40, 200], [300, 200]));
  await drop.waitFor();
  assert.deepEqual(await gauges(painter), Array(2).fill({ left: 1, picked: 0 }));
});

tinySheetTest(
  'a brush that is set to run dry empties, and its local ink stops where its paint does',
  async (harness) => {
    const relay = await harness.relay();
    const painter = await harness.join({ via: relay });
    await painter.choice('Brush').click();
    await painter.choice('Ultramarine').click();
    await painter.button('More tools').click();
    await painter.page.getByRole('switch', { name: 'Brush runs dry', checked: false }).click();
    await painter.page.getByRole('switch', { name: 'Brush runs dry', checked: true }).waitFor();
    await painter.press('Escape');

    await painter.begin(line([20, 100], [420, 100], 20));
    await until('both gauges are empty', async () => (await gauges(painter)).every(({ left }) => left === 0));
    await painter.lift({ x: 420, y: 100 });
    assert.equal((await harness.strokes(1))[0][0].run_out, 0.5);
    await until('the paint shows', () => painter.showsInk({ x: 50, y: 100 }));
    assert.equal(await painter.showsInk({ x: 300, y: 100 }), false);

    await relay.close();
    await painter.stroke(line([20, 200], [420, 200], 20));
    await until('the local ink shows', async () => (await painter.pixel({ x: 50, y: 200 }, 1))[3] > 0);
    assert.equal((await painter.pixel({ x: 300, y: 200 }, 1))[3], 0);
  },
);
