// Several people in one room.
import assert from 'node:assert/strict';
import { browserTest, narrowSheetTest, until } from './harness.js';
import { line } from './window.js';

narrowSheetTest(
  "two windows paint at once and see each other's ink and water; a third gets the exact pixels",
  async (harness) => {
    const [ana, ben] = [await harness.join({ host: true }), await harness.join()];
    assert.equal(await ana.page.evaluate(() => isSecureContext), false);
    const bare = await harness.picture();
    const puddle = line([150, 700], [450, 700]);
    const darkening = async (window, point) => bare.pixel(point)[0] - (await window.pixel(point))[0];

    await ben.press('b');
    const inkLine = line([100, 300], [500, 300]);
    await Promise.all([ana.begin(inkLine), ben.begin(puddle)]);
    await until("Ben sees Ana's ink", () => ben.showsInk(inkLine[5]));
    await until("Ana sees Ben's water", async () => (await darkening(ana, puddle[5])) > 5);
    await Promise.all([ana.lift(inkLine.at(-1)), ben.lift(puddle.at(-1))]);

    await ben.stroke(line([240, 300], [420, 300], 20));
    const below = { x: 330, y: 315 };
    // Clean water alone darkens the paper by about 15 levels.
    await until("Ana sees her ink run in Ben's water", async () => (await darkening(ana, below)) > 30);

    await ana.fix();
    await harness.waitForLogEvent({ op: 'fix' });
    const late = await harness.join({ bundled: false });
    for (const window of [late, ana, ben]) {
      await harness.waitForSamePixels(window);
    }
    assert.ok((await late.picture()).isInked(inkLine[2]));
  },
);

browserTest(
  'a fresh sheet offers the sample painting in one click, and takes strokes while it plays',
  async (harness) => {
    const pupil = await harness.join();
    await pupil.button('Watch a painting being painted').click();
    const { who: sample } = await harness.waitForLogEvent({ op: 'down' });
    await pupil.stroke(line([100, 100], [300, 100]));
    await until("the pupil's stroke lands", async () =>
      (await harness.events()).some(({ op, who }) => op === 'up' && who !== sample),
    );
    await pupil.button('Menu').click();
    const stop = pupil.button('Stop the sample painting');
    await stop.click();
    await pupil.button('Menu').click();
    await stop.waitFor({ state: 'hidden' });
  },
);
