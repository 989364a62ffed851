// Bad networks, and a server that goes away.
import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import { line as strokeEvents, WASH } from '../support/wire-client.js';
import { smallSheetTest, tinySheetTest, until } from './harness.js';
import { line } from './window.js';

const LOST = 'The connection is lost';

/** The level stretches that these strokes cover, as [y, from x, to x], joined where one goes on from another. */
function coverage(strokes) {
  const stretches = [];
  for (const stroke of strokes) {
    const [first, last] = [stroke[0], stroke.findLast(({ x }) => x !== undefined)];
    const previous = stretches.at(-1);
    if (previous?.[0] === first.y && previous[2] === first.x) previous[2] = last.x;
    else stretches.push([first.y, first.x, last.x]);
  }
  return stretches.map((stretch) => stretch.map(Math.round));
}

smallSheetTest(
  'a link cut in mid-stroke for 0.5, 5 or 30 s lands each stroke once, or the painter is told',
  async (harness) => {
    const relay = await harness.relay();
    const painter = await harness.join({ via: relay, clock: true });
    const covered = [];
    for (const [row, seconds] of [0.5, 5, 30].entries()) {
      const y = 60 + 120 * row;
      const cutLine = line([200, y], [800, y], 12);
      await painter.begin(cutLine.slice(0, 5));
      await until('the first part has landed', () => painter.showsInk(cutLine[2]));

      relay.cut();
      await painter.warning(LOST).waitFor();
      await harness.strokes(3 * row + 1);
      await painter.drag(cutLine.slice(5));
      await painter.page.clock.fastForward(1000 * seconds);
      await painter.lift(cutLine.at(-1));
      await painter.stroke(line([200, y + 60], [800, y + 60], 4));
      relay.restore();

      covered.push([y, 200, 800], [y + 60, 200, 800]);
      assert.deepEqual(coverage(await harness.strokes(3 * row + 3)), covered);
      await until('local ink has given way', async () => (await painter.pixel({ x: 500, y: y + 60 }, 1))[3] === 0);
      assert.ok(await painter.showsInk({ x: 500, y: y + 60 }));
    }

    relay.cut();
    await painter.warning(LOST).waitFor();
    await painter.stroke(line([200, 450], [800, 450], 4));
    const host = await harness.bot({ key: harness.server.hostKey });
    host.send({ type: 'rules', frozen: true });
    await host.next('rules', ({ frozen }) => frozen);
    relay.restore();
    await painter.waitForText('The host has paused painting.');
    await painter.warning('Your strokes are waiting').waitFor();
    await harness.strokes(9);
    host.send({ type: 'rules', frozen: false });
    assert.deepEqual(coverage(await harness.strokes(10)).at(-1), [450, 200, 800]);

    relay.cut();
    await painter.warning(LOST).waitFor();
    await painter.stroke(line([200, 480], [800, 480], 4));
    await host.roundTrip({ type: 'each', copy: true });
    relay.restore();
    await painter.waitForText('Your last strokes did not reach the sheet.');
  },
);

smallSheetTest('a dead link is named within 5 s and retried every 2 s, and waking brings no ghost', async (harness) => {
  const relay = await harness.relay();
  const [away, other] = [await harness.join({ via: relay, host: true, clock: true }), await harness.bot()];
  const { clock } = away.page;
  const myself = async () =>
    (await away.openPeople(2)).locator('.person', { hasText: 'you, host' }).locator('bdi').textContent();
  const before = await myself();
  await away.press('Escape');
  relay.swallow();
  await away.stroke(line([200, 200], [800, 200]));
  other.paint(...strokeEvents([200, 400], [800, 400], { size: 1 }));

  // The page's own clock is stepped, so the machine's speed plays no part.
  await away.page.evaluate(() => {
    const { fetch } = window;
    window.attempts = [];
    window.fetch = (...request) => window.attempts.push(performance.now()) && fetch(...request);
  });
  await clock.runFor(5000);
  assert.ok(await away.warning(LOST).isVisible());
  assert.equal(await away.button('Dry and fix').isDisabled(), true);
  await clock.runFor(4000);
  const attempts = await away.page.evaluate(() => [...window.attempts, performance.now()]);
  assert.ok(attempts.length > 2 && attempts.slice(1).every((time, i) => time - attempts[i] <= 2000), String(attempts));

  await clock.fastForward('30:00');
  await clock.pauseAt(await away.page.evaluate(() => Date.now() + 60_000));
  relay.restore();
  await away.page.evaluate(() => document.dispatchEvent(new Event('visibilitychange')));
  await until('the picture is current, with no timer having run', () => away.showsInk({ x: 500, y: 400 }));
  await clock.resume();
  assert.deepEqual(coverage(await harness.strokes(2)), [
    [400, 200, 800],
    [200, 200, 800],
  ]);
  assert.equal(await myself(), before);
});

tinySheetTest('a network that blocks WebSockets is named, and the page joins once it relents', async (harness) => {
  const relay = await harness.relay();
  relay.blockWebSockets = true;
  const pupil = await harness.visit(`/r/${harness.server.code}/`, { via: relay });
  await pupil.warning('This network blocks WebSockets').waitFor();
  relay.blockWebSockets = false;
  await pupil.waitForConnection();
});

smallSheetTest('a throttled viewer is marked, holds nobody up, and is exact once released', async (harness) => {
  const relay = await harness.relay();
  const [host, slow] = [await harness.join({ host: true }), await harness.join({ via: relay })];
  relay.bytesPerSecond = 2000;
  await host.choice('Brush').click();
  await host.choice('Ultramarine').click();
  await host.stroke(line([200, 300], [800, 300], 20));
  await until('the host sees the wash', () => host.showsInk({ x: 700, y: 300 }));
  await host.fix();
  const poor = (await host.openPeople(2)).getByText('poor connection', { exact: true });
  await poor.waitFor();
  relay.bytesPerSecond = Infinity;
  await harness.waitForSamePixels(slow);
  await poor.waitFor({ state: 'detached' });
});

for (const ending of ['stop', 'kill']) {
  smallSheetTest(
    `after a ${ending} and a restart the page carries on by itself, and each stroke is there once`,
    async (harness) => {
      const host = await harness.join({ host: true });
      await host.stroke(line([200, 200], [800, 200]));
      await harness.strokes(1);
      await harness.server[ending]();
      await host.warning(LOST).waitFor();
      await host.stroke(line([200, 400], [800, 400]));

      await harness.server.restart();
      await until(
        'both lines show',
        async () => (await host.showsInk({ x: 500, y: 200 })) && host.showsInk({ x: 500, y: 400 }),
      );
      await host.fix();
      await harness.waitForLogEvent({ op: 'fix' });
      const downs = (await harness.events()).filter(({ op }) => op === 'down');
      assert.deepEqual(coverage(await harness.strokes(downs.length)), [
        [200, 200, 800],
        [400, 200, 800],
      ]);
    },
  );
}

tinySheetTest(
  'the host alone is warned while the server gets too little of its machine to keep pace',
  async (harness) => {
    const [host, pupil] = [await harness.join({ host: true }), await harness.join()];
    const bot = await harness.bot({ key: harness.server.hostKey });
    bot.paint({ op: 'set', dry: 0 }, ...strokeEvents([50, 50], [200, 100], WASH));
    await bot.untilShown();
    const slow = 'working as hard as it can';
    await until('the host is warned', async () => {
      process.kill(harness.server.pid, 'SIGSTOP');
      await sleep(400);
      process.kill(harness.server.pid, 'SIGCONT');
      return host.warning(slow).isVisible();
    });
    assert.equal(await pupil.warning(slow).count(), 0);
    bot.paint({ op: 'clear' });
    await host.warning(slow).waitFor({ state: 'hidden' });
  },
);

tinySheetTest('a wrong host key is refused in words', async (harness) => {
  const stranger = await harness.visit(`/r/${harness.server.code}/#host=wrong`);
  await stranger.warning(/You cannot join: .*key/).waitFor();
});
