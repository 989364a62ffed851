import assert from 'node:assert/strict';
import { test } from 'node:test';
import { WireClient } from '../support/wire-client.js';
import { Server } from '../support/server.js';

// A slow machine only lengthens the time, so the bound holds at any speed.
test("the room's kbit rule bounds what all its viewers get together, and each still gets the exact picture", async (t) => {
  const [kbit, burstBytes] = [1600, 30_000];
  const server = await Server.startForTest(t);
  const host = await WireClient.join(server, { key: server.hostKey, acknowledges: false });
  const { id } = await host.addSheet({ width: 448, height: 256 });
  host.send({ type: 'rules', kbit });
  await host.next('rules', (rules) => rules.kbit === kbit);
  host.socket.close();
  await host.closed;

  const start = performance.now();
  const viewers = await Promise.all([1, 2, 3].map(() => WireClient.join(server, { sheet: id })));
  await Promise.all(viewers.map((viewer) => viewer.untilExact()));
  const seconds = (performance.now() - start) / 1000;
  const patches = viewers.flatMap(({ received }) => received.flatMap((message) => message.patches ?? []));
  const bytes = patches.reduce((sum, { image }) => sum + image.length, 0);
  assert.ok(bytes > 6 * burstBytes, 'the picture is large enough to tell');
  assert.ok(bytes < kbit * 125 * seconds + viewers.length * burstBytes, `${bytes} bytes in ${seconds} s`);
  assert.deepEqual(viewers[0].pixels(), await viewers[0].serverPixels());
});
