// Work that is made while offline, and pages that are reloaded or closed before it has landed.
import assert from 'node:assert/strict';
import { smallSheetTest, tinySheetTest, until } from './harness.js';
import { line } from './window.js';

const LOST = 'The connection is lost';
const WAITING = 'Your strokes are waiting';
const lineAt = (y) => line([60, y], [380, y], 8);

async function bigPen(window) {
  await window.page.getByRole('slider', { name: 'Size' }).fill('1');
}

const shows = (window, y, wanted = true, x = 220) =>
  until(`ink at ${x}, ${y}: ${wanted}`, async () => (await window.showsInk({ x, y })) === wanted);

smallSheetTest('a long spell offline with the largest brush lands whole, in order', async (harness) => {
  const relay = await harness.relay();
  const pupil = await harness.join({ via: relay });
  await pupil.choice('Brush').click();
  await bigPen(pupil);
  relay.cut();
  await pupil.warning(LOST).waitFor();
  // The browser would take a frame for each of so many moves, so they are made in the page.
  const points = line([100, 250], [800, 250], 2264);
  await pupil.begin(points.slice(0, 1));
  await pupil.page.evaluate(
    (places) => {
      const start = performance.now();
      for (const [i, { x, y }] of places.entries()) {
        const init = {
          clientX: x,
          clientY: y,
          pointerId: 1,
          pointerType: 'mouse',
          button: -1,
          buttons: 1,
          pressure: 0.5,
        };
        const move = new PointerEvent('pointermove', { ...init, bubbles: true });
        document
          .querySelector('#stage')
          .dispatchEvent(Object.defineProperty(move, 'timeStamp', { value: start + 5 * i }));
      }
    },
    points.map((point) => pupil.onScreen(point)),
  );
  await pupil.lift(points.at(-1));
  await pupil.warning(WAITING).waitFor();
  relay.restore();

  const [stroke] = await harness.strokes(1);
  const xs = stroke.flatMap(({ x }) => x ?? []);
  assert.ok(xs.length >= 2264, `${xs.length} samples landed`);
  assert.ok(xs.every((x, i) => i === 0 || (x >= xs[i - 1] && x - xs[i - 1] < 60)));
  assert.equal(Math.round(xs.at(-1)), Math.round(points.at(-1).x));
  await pupil.warning(WAITING).waitFor({ state: 'hidden' });
});

tinySheetTest(
  'strokes drawn offline land after a reload, and after the page is closed, which it asks about',
  async (harness) => {
    const relay = await harness.relay();
    let pupil = await harness.join({ via: relay });
    const address = pupil.page.url();
    for (const [index, leave] of ['reload', 'close'].entries()) {
      relay.blockWebSockets = true;
      relay.cut();
      relay.restore();
      await pupil.warning(/lost|blocks/).waitFor();
      await pupil.stroke(lineAt(60 + 60 * index));
      await pupil.warning(WAITING).waitFor();
      const { page } = pupil;
      const asked = page.waitForEvent('dialog').then(async (dialog) => (await dialog.accept(), dialog.type()));
      await (leave === 'reload' ? page.reload() : page.close({ runBeforeUnload: true }));
      assert.equal(await asked, 'beforeunload');
      await harness.strokes(index);
      relay.blockWebSockets = false;
      if (leave === 'close') {
        pupil = await harness.watchPage(await page.context().newPage());
        await pupil.page.goto(address);
      }
      await pupil.waitUntilExact();
      await harness.strokes(index + 1);
    }
    await pupil.page.reload();
    await pupil.waitUntilExact();
    const strokes = await harness.strokes(2);
    assert.deepEqual(
      strokes.map((stroke) => [stroke[0].x, stroke.at(-2).x].map(Math.round)),
      [
        [60, 380],
        [60, 380],
      ],
    );
  },
);

tinySheetTest(
  'undo survives a reload, waits its turn offline, and takes back both parts of a cut stroke',
  async (harness) => {
    const relay = await harness.relay();
    const pupil = await harness.join({ via: relay });
    await bigPen(pupil);
    await pupil.stroke(lineAt(50));
    await pupil.begin(lineAt(100).slice(0, 5));
    await shows(pupil, 100, true, 100);
    relay.cut();
    await harness.strokes(2);
    await pupil.drag(lineAt(100).slice(5));
    await pupil.lift(lineAt(100).at(-1));
    await pupil.stroke(lineAt(150));
    await pupil.button('Undo').click();
    await until('the undone line leaves the page', async () => (await pupil.pixel({ x: 220, y: 150 }, 1))[3] === 0);
    relay.restore();
    await harness.waitForLogEvent({ op: 'undo' });
    await shows(pupil, 100, true, 340);
    await shows(pupil, 150, false);

    await pupil.warning(WAITING).waitFor({ state: 'hidden' });
    await pupil.page.reload();
    await pupil.waitUntilExact();
    await pupil.button('Undo').click();
    for (const x of [100, 340]) await shows(pupil, 100, false, x);
    await shows(pupil, 50);
    await pupil.button('Undo').click();
    await shows(pupil, 50, false);
  },
);

tinySheetTest('a name saved or a sheet removed without a link is refused at once', async (harness) => {
  const relay = await harness.relay();
  const host = await harness.join({ via: relay, host: true });
  await host.sheets('Duplicate');
  await until('the copy is on show', async () => !(await host.button('Sheets. This one is Sheet').isVisible()));
  await host.sheets(/^Remove$/);
  relay.cut();
  await host.warning(LOST).waitFor({ state: 'attached' });
  await host.pressInDialog('Remove');
  await host.waitForText('That was not done, because there is no connection');

  // A link that has died unnoticed takes the request, and the page owns up once it knows.
  relay.restore();
  await (await host.openPeople()).getByRole('button', { name: 'Your name and colour' }).click();
  await host.page.getByRole('textbox', { name: 'Name' }).fill('Ms Okafor');
  relay.swallow();
  await host.pressInDialog('Save');
  await host.waitForText(/your last change may not have been made/);
});
