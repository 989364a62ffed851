import assert from 'node:assert/strict';
import { test } from 'node:test';
import { distance } from '../../client-web/core/math.js';
import { Viewport } from '../../client-web/core/viewport.js';

function laptop() {
  const viewport = new Viewport();
  viewport.setFrame({ x: 20, y: 50, width: 960, height: 700 });
  viewport.setSheet({ width: 1920, height: 1080 });
  return viewport;
}

const placement = ({ x, y, scale }) => ({ x, y, scale });
const FITTED = { x: 20, y: 130, scale: 0.5 };

test('a new sheet is fitted and centred in the frame', () => {
  assert.deepEqual(placement(laptop()), FITTED);
});

test('a fitted sheet can be neither pushed away nor made smaller', () => {
  const viewport = laptop();
  viewport.panBy(300, -200);
  viewport.zoomBy(0.5, { x: 0, y: 0 });
  assert.deepEqual(placement(viewport), FITTED);
});

test('zooming keeps the spot under the pointer, in a corner too', () => {
  const viewport = laptop();
  const pointer = { x: 30, y: 140 };
  const spot = viewport.toSheet(pointer);
  for (let notch = 0; notch < 30; notch++) {
    viewport.zoomBy(1.2, pointer);
    assert.ok(distance(viewport.toScreen(spot), pointer) < 1e-6, `notch ${notch}`);
  }
  assert.equal(viewport.scale, 8);
});

test('however far a zoomed sheet is dragged, it covers the middle of the frame', () => {
  const viewport = laptop();
  viewport.zoomBy(4);
  for (const push of [-1e5, 1e5]) {
    viewport.panBy(push, push);
    const { x, y } = viewport.toSheet({ x: 500, y: 400 });
    assert.ok(x > 0 && x < 1920 && y > 0 && y < 1080);
  }
});

test('turning the tablet keeps the zoom and the spot in the middle', () => {
  const viewport = laptop();
  viewport.zoomBy(3, { x: 400, y: 350 });
  const spot = viewport.toSheet({ x: 500, y: 400 });
  viewport.setFrame({ x: 0, y: 0, width: 700, height: 960 });
  assert.ok(Math.abs(viewport.zoom - 3) < 1e-9);
  assert.ok(distance(viewport.toScreen(spot), { x: 350, y: 480 }) < 1e-6);
});

test('the visible part is whole pixels inside the sheet', () => {
  const viewport = laptop();
  assert.deepEqual(viewport.visible(1000, 800), { x: 0, y: 0, width: 1920, height: 1080 });
  viewport.zoomBy(4);
  assert.deepEqual(viewport.visible(1000, 800), { x: 710, y: 340, width: 500, height: 400 });
});
