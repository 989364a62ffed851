// Bad networks, and a server that goes away.
import assert from 'node:assert/strict';
import { scene, until } from './studio.js';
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

scene('a link cut in mid-stroke lands each stroke once, with those drawn while it was down', async (studio) => {
  const relay = await studio.relay();
  const painter = await studio.join({ via: relay });
  const cutLine = line([200, 200], [800, 200], 12);
  await painter.begin(cutLine.slice(0, 5));
  await until('the first part has landed', () => painter.showsInk(cutLine[2]));

  relay.cut();
  await painter.warning(LOST).waitFor();
  await studio.logged({ op: 'up' });
  await painter.drag(cutLine.slice(5));
  await painter.lift(cutLine.at(-1));
  await painter.stroke(line([200, 400], [800, 400]));
  relay.restore();

  assert.deepEqual(coverage(await studio.strokes(3)), [
    [200, 200, 800],
    [400, 200, 800],
  ]);
  await painter.warning(LOST).waitFor({ state: 'detached' });
  await until('local ink has given way', async () => (await painter.pixel({ x: 500, y: 400 }, 1))[3] === 0);
  assert.ok(await painter.showsInk({ x: 500, y: 400 }));
});

scene('a link that swallows traffic brings a warning, then the current picture and no ghost', async (studio) => {
  const relay = await studio.relay();
  const [away, other] = [await studio.join({ via: relay, host: true }), await studio.join()];
  relay.swallow();
  await away.stroke(line([200, 200], [800, 200]));
  await other.stroke(line([200, 400], [800, 400]));
  await away.warning(LOST).waitFor();
  assert.equal(await away.button('Dry and fix').isDisabled(), true);

  relay.restore();
  await until('the picture is current', () => away.showsInk({ x: 500, y: 400 }));
  assert.deepEqual(coverage(await studio.strokes(2)), [
    [400, 200, 800],
    [200, 200, 800],
  ]);
  await away.button(/^Connected. 2 here/).click();
  await away.page.getByText('you, host').waitFor();
});

scene('a network that blocks WebSockets is named, and the page joins once it relents', async (studio) => {
  const relay = await studio.relay();
  relay.blockWebSockets = true;
  const pupil = await studio.visit(`/r/${studio.server.code}/`, { via: relay });
  await pupil.warning('This network blocks WebSockets').waitFor();
  relay.blockWebSockets = false;
  await pupil.connected();
});

scene('a throttled viewer holds nobody up, and is exact once released', async (studio) => {
  const relay = await studio.relay();
  const [host, slow] = [await studio.join({ host: true }), await studio.join({ via: relay })];
  relay.bytesPerSecond = 8000;
  await host.choice('Brush').click();
  await host.choice('Ultramarine').click();
  await host.stroke(line([200, 300], [1700, 300], 20));
  await until('the host sees the wash', () => host.showsInk({ x: 1500, y: 300 }));
  await host.fix();
  relay.bytesPerSecond = Infinity;
  await studio.matched(slow);
});

for (const ending of ['stop', 'kill']) {
  scene(
    `after a ${ending} and a restart the page carries on by itself, and each stroke is there once`,
    async (studio) => {
      const host = await studio.join({ host: true });
      await host.stroke(line([200, 200], [800, 200]));
      await studio.strokes(1);
      await studio.server[ending]();
      await host.warning(LOST).waitFor();
      await host.stroke(line([200, 400], [800, 400]));

      await studio.server.restart();
      await until(
        'both lines show',
        async () => (await host.showsInk({ x: 500, y: 200 })) && host.showsInk({ x: 500, y: 400 }),
      );
      await host.fix();
      await studio.logged({ op: 'fix' });
      const downs = (await studio.events()).filter(({ op }) => op === 'down');
      assert.deepEqual(coverage(await studio.strokes(downs.length)), [
        [200, 200, 800],
        [400, 200, 800],
      ]);
    },
  );
}

scene('a wrong host key is refused in words', async (studio) => {
  const stranger = await studio.visit(`/r/${studio.server.code}/#host=wrong`);
  await stranger.warning(/You cannot join: .*key/).waitFor();
});
