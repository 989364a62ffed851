// Pens, fingers and mice, and the ways in which they go wrong.
import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import { distance } from '../../client-web/core/math.js';
import { Fingers } from './fingers.js';
import { browserTest, narrowSheetTest, smallSheetTest, tinySheetTest, until } from './harness.js';
import { line } from './window.js';

const TABLET = { hasTouch: true };

const pressed = (points, force) =>
  points.map((point, i) => ({ ...point, force: force instanceof Function ? force(i) : force }));

/** Dates the points `ms` apart, so the hand's speed is the same on any machine. They lie ahead, so none is a rest. */
function paced(points, ms) {
  const start = Date.now() + 60_000;
  return points.map((point, i) => ({ ...point, timestamp: (start + i * ms) / 1000 }));
}

browserTest(
  'fifty flicks 30 ms apart give fifty marks, each to its last point, and a tap gives a dot',
  async (harness) => {
    const painter = await harness.join();
    const flicks = Array.from({ length: 50 }, (_, i) => line([100 + 34 * i, 300], [112 + 34 * i, 420], 2));
    const timed = paced(pressed(flicks.flat(), 0.5), 10);
    const types = ['mousePressed', 'mouseMoved', 'mouseReleased'];
    await Promise.all(timed.map((point, i) => painter.pointer(types[i % 3], point)));
    const tap = { x: 960, y: 700, force: 0.5 };
    await painter.stroke([tap]);

    await harness.strokes(51);
    const picture = await harness.picture();
    for (const point of [...flicks.flat(), tap]) assert.ok(picture.isInked(point), `no ink at ${point.x}, ${point.y}`);
    assert.equal(picture.isInked({ x: 123, y: 360 }), false);
  },
);

tinySheetTest('the first stroke after tapping a tool lands with that tool, under an open card too', async (harness) => {
  const painter = await harness.join(TABLET);
  const tools = ['Brush', 'Liner', 'Pencil', 'Sponge', 'Eraser', 'Pen'];
  for (const tool of tools) {
    await painter.choice(tool).tap();
    if (tool === 'Pen') await painter.button('Menu').tap();
    await painter.fingerStroke(line([100, 200], [200, 200], 3));
  }
  assert.deepEqual(
    (await harness.strokes(6)).map(([down]) => down.tool),
    tools.map((tool) => tool.toLowerCase()),
  );
});

narrowSheetTest(
  'with a palm down first, wide or narrow, only the pen paints; then a finger is clean water',
  async (harness) => {
    const painter = await harness.join(TABLET);
    const bare = await harness.picture();
    const palm = { x: 450, y: 800 };
    for (const [row, radius] of [
      [200, 8],
      [300, 120],
      [400, 8],
    ]) {
      await painter.touch('touchStart', { ...palm, radius });
      if (row === 200) await harness.waitForLogEvent({ op: 'down' });
      await painter.stroke(pressed(line([200, row], [600, row]), 0.5));
      await painter.touch('touchMove', { x: 550, y: 800, radius });
      await painter.touch('touchEnd');
      // Longer than a touch is put down to the hand that holds the pen.
      await sleep(500);
    }
    const strokes = await harness.strokes(4);
    assert.deepEqual(
      strokes.map((stroke) => stroke.at(-1).op),
      ['cancel', 'up', 'up', 'up'],
    );
    const picture = await harness.picture();
    assert.deepEqual(picture.pixel(palm), bare.pixel(palm));
    assert.ok([200, 300, 400].every((y) => picture.isInked({ x: 400, y })));

    await painter.fingerStroke(line([200, 600], [500, 600]));
    const [down] = (await harness.strokes(5)).at(-1);
    assert.deepEqual([down.tool, down.load], ['brush', 0]);
  },
);

smallSheetTest(
  'a pinch zooms and leaves no ink and no water, even if its first finger has begun to paint',
  async (harness) => {
    const painter = await harness.join(TABLET);
    const bare = await harness.picture();
    const fingers = new Fingers(painter);
    const fitted = painter.box.scale;
    for (const [tool, late] of [
      ['Pen', false],
      ['Pen', true],
      ['Brush', true],
    ]) {
      await painter.choice(tool).tap();
      await fingers.land(0, { x: 350, y: 250 });
      if (late) {
        await fingers.slide({ 0: { y: 252 } }, 500, 1);
        await harness.waitForLogEvent({ op: 'down', tool: tool.toLowerCase() });
      }
      await fingers.land(1, { x: 450, y: 250 });
      await fingers.slide({ 0: { x: 300 }, 1: { x: 500 } }, 150);
      await fingers.lift(0, 1);
      assert.ok(Math.abs((await painter.measure()).scale / fitted - 2) < 0.02);
      await painter.press('0');
      await painter.measure();
    }
    assert.deepEqual(
      (await harness.strokes(2)).map((stroke) => stroke.at(-1).op),
      ['cancel', 'cancel'],
    );
    assert.ok((await harness.picture()).equals(bare));
  },
);

narrowSheetTest('an interrupted stroke ends on the server, and no line joins it to the next', async (harness) => {
  const painter = await harness.join();
  const interruptions = [
    () => document.querySelector('#stage').dispatchEvent(new PointerEvent('pointercancel', { pointerId: 1 })),
    () => document.querySelector('#stage').releasePointerCapture(1),
    () => window.dispatchEvent(new Event('blur')),
    () => document.dispatchEvent(new Event('visibilitychange')),
  ];
  for (const [i, interrupt] of interruptions.entries()) {
    const y = 200 + 100 * i;
    await painter.begin(line([100, y], [200, y], 4));
    await painter.page.evaluate(interrupt);
    await painter.drag(line([250, y], [400, y], 3));
    await harness.strokes(2 * i + 1);
    await painter.lift({ x: 400, y });
    await painter.stroke(line([450, y], [550, y], 4));
  }
  await harness.strokes(8);
  const picture = await harness.picture();
  for (const y of [200, 300, 400, 500]) {
    assert.deepEqual(
      [150, 225, 325, 425, 500].map((x) => picture.isInked({ x, y })),
      [true, false, false, false, true],
    );
  }
});

browserTest(
  'a pen with constant pressure draws a line shaped by speed, and a spike leaves no blot',
  async (harness) => {
    const rows = [
      [0, 200],
      [0.5, 400],
      [1, 600],
    ];
    const painter = await harness.join();
    for (const [force, y] of rows) {
      // Three constants on one page would pass for a sensor.
      if (force === 1) {
        await painter.page.reload();
        await painter.waitUntilExact();
      }
      const slowThenFast = [...line([200, y], [360, y], 16), ...line([500, y], [1620, y], 8)];
      await painter.stroke(paced(pressed(slowThenFast, force), 25));
    }
    await painter.stroke(
      paced(
        pressed(line([200, 800], [600, 800], 20), (i) => (i === 12 ? 1 : 0.3 + i / 1000)),
        25,
      ),
    );

    await harness.strokes(4);
    const picture = await harness.picture();
    for (const [force, y] of rows) {
      const [slow, fast] = [330, 1400].map((x) => picture.thickness({ x, y }));
      assert.ok(fast >= 1 && slow > 1.5 * fast, `pressure ${force}: ${slow} slow, ${fast} fast`);
    }
    for (const x of [430, 440, 450, 460, 470])
      assert.ok(picture.thickness({ x, y: 800 }) < picture.thickness({ x: 560, y: 800 }) + 1);
  },
);

narrowSheetTest(
  'on a slow link ink shows in the next frame, and hands over with no gap and no change of width',
  async (harness) => {
    const relay = await harness.relay();
    const painter = await harness.join({ via: relay });
    relay.delayMs = 75;
    const points = paced(line([200, 300], [600, 300], 10), 40);
    await painter.begin(points.slice(0, 6));

    // From the frame after the next move on: the line's thickness in each layer, at a spot that the move covers.
    await painter.page.evaluate(() => {
      const layers = [...document.querySelectorAll('.sheet canvas')].map((canvas) => canvas.getContext('2d'));
      const thickness = (context) => {
        const { data } = context.getImageData(420, 290, 1, 20);
        let sum = 0;
        for (let i = 0; i < data.length; i += 4) sum += (Math.max(230 - data[i], 0) / 230) * (data[i + 3] / 255);
        return sum;
      };
      window.frameLog = [];
      const note = () => window.frameLog.push(layers.map(thickness)) && requestAnimationFrame(note);
      window.addEventListener('pointermove', () => requestAnimationFrame(note), { once: true });
    });
    await painter.drag(points.slice(6));
    await painter.lift(points.at(-1));
    const frames = await until('local ink has gone', () =>
      painter.page.evaluate(() => window.frameLog.at(-1)[1] === 0 && window.frameLog),
    );

    const [serverAtFirst, local] = frames[0];
    assert.ok(serverAtFirst < 0.2 && local > 2, `the first frame has ${frames[0]}`);
    for (const layers of frames) assert.ok(Math.abs(Math.max(...layers) - local) < 1, `${layers} after ${local}`);
  },
);

browserTest('dots land within a sheet pixel at any pixel ratio, zoom and orientation', async (harness) => {
  const targets = [];
  for (const deviceScaleFactor of [1, 1.25, 3]) {
    const painter = await harness.join({ deviceScaleFactor, viewport: { width: 360, height: 640 } });
    const changes = [
      () => {},
      () => painter.page.setViewportSize({ width: 640, height: 360 }),
      () => painter.press('+'),
    ];
    for (const change of changes) {
      await change();
      await painter.measure();
      targets.push({ x: 700.3 + 61 * targets.length, y: 500.6 });
      await painter.stroke(pressed([targets.at(-1)], 0.5));
      await harness.strokes(targets.length);
    }
    await painter.page.close();
  }
  const picture = await harness.picture();
  for (const target of targets) {
    const ink = picture.inkNear(target, 12);
    const mean = (axis) => ink.reduce((sum, point) => sum + point[axis], 0) / ink.length;
    assert.ok(
      distance({ x: mean('x'), y: mean('y') }, target) < 1,
      `the dot for ${target.x} is at ${mean('x')}, ${mean('y')}`,
    );
  }
});

tinySheetTest('the barrel button swaps pen and brush, and Force Touch gives pressure', async (harness) => {
  const painter = await harness.join();
  const spot = { x: 300, y: 100, force: 0 };
  await painter.pointer('mousePressed', spot, { button: 'right', buttons: 2 });
  await painter.pointer('mouseReleased', spot, { button: 'right' });
  assert.equal(await painter.choice('Brush').isChecked(), true);

  await painter.begin([{ x: 200, y: 200 }]);
  for (const [i, point] of line([220, 200], [400, 200], 6).entries()) {
    await painter.page.evaluate(
      (webkitForce) => {
        document
          .querySelector('#stage')
          .dispatchEvent(Object.assign(new Event('webkitmouseforcechanged'), { webkitForce }));
      },
      Math.min(1 + i / 2, 2.7),
    );
    await painter.drag([point]);
  }
  await harness.waitForLogEvent({ op: 'move', pressure: 0.9 });
});
