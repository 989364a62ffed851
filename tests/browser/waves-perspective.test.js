// Pointers and overlays on a sheet that is shown in perspective.
import assert from 'node:assert/strict';
import { PERSPECTIVE } from '../../client-web/kinds/waves/perspective.js';
import { browserTest, until } from './harness.js';
import { fitted, openWavePageAsHost, pixelsOf, startWaveSheet, WHITE } from './wave-helpers.js';

const SIZE = { width: 240, height: 160 };
const shown = (x, y) => PERSPECTIVE.toPicture({ x, y }, SIZE);

browserTest('in perspective, objects are drawn, dragged and touched where the picture shows them', async (harness) => {
  const { bot, holds } = await startWaveSheet(
    harness,
    'ripple',
    [SIZE.width, SIZE.height],
    { op: 'set', paused: true },
    { op: 'source', id: 1, x: 30, y: 20 },
    { op: 'wall', id: 2, x: 120, y: 140, length: 60 },
  );
  const window = await openWavePageAsHost(harness);
  const walls = window.page.locator('.walls');
  await window.choice('3D').first().click();
  await holds({ view: 'perspective' });
  await walls.waitFor({ state: 'hidden' });
  await fitted(window);

  const dot = window.onScreen(shown(30.5, 20.5));
  await until('the source is drawn in its place', async () =>
    (await pixelsOf(window, '.instruments', WHITE)).some(({ x, y }) => Math.hypot(x - dot.x, y - dot.y) < 1.5),
  );

  await window.stroke([shown(210, 30)]);
  const touch = await until('the touch is logged', async () => (await bot.log()).text.match(/.*"op":"down".*/));
  const { x, y } = JSON.parse(touch[0]);
  assert.ok(Math.hypot(x - 210, y - 30) < 1, `the touch landed at ${x}, ${y}`);

  await window.stroke([shown(30.5, 20.5), shown(50, 60), shown(70.5, 100.5)]);
  await holds({ id: 1, x: 70, y: 100 });

  bot.paint({ op: 'set', view: 'water' });
  await walls.waitFor();
});
