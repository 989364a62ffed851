// The `brush` message, which tells a painter what their brush carries.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { replay } from '../support/command.js';
import { smallRoom } from '../support/history.js';
import { line, WASH, WireClient } from '../support/wire-client.js';

const vectors = JSON.parse(readFileSync(new URL('../../protocol/vectors.json', import.meta.url), 'utf8'));
const WATER = { tool: 'brush', load: 0 };
/** Several times the gap between two reports. */
const QUIET_MS = 400;

const openLine = (...parts) => line(...parts).slice(0, -1);
const reports = (client) => client.received.filter(({ type }) => type === 'brush');
const channels = (color) => [1, 3, 5].map((at) => parseInt(color.slice(at, at + 2), 16));

async function untilQuiet(client) {
  await client.untilShown();
  await sleep(QUIET_MS);
  await client.roundTrip();
}

for (const backend of ['cpu', 'gl']) {
  test(`${backend}: only the painter is told of the colour picked up, and the next stroke is rinsed`, async (t) => {
    const { server, host } = await smallRoom(t, ['--backend', backend]);
    const otherPage = await WireClient.join(server, { token: host.welcome.token, sheet: host.sheet.id });
    for (const [y, color, strongest] of [
      [35, '#446bb8', 2],
      [100, '#e46342', 0],
    ]) {
      host.paint(...line([30, y], [200, y], { ...WASH, size: 0.8, color }));
      host.paint(...openLine([60, y], [180, y], WATER));
      const report = await host.next('brush', ({ event, opacity }) => event === host.number && opacity > 0.1);
      const rgb = channels(report.color);
      assert.equal(rgb.indexOf(Math.max(...rgb)), strongest, report.color);
      assert.equal(report.left, 1);
    }

    host.paint(...openLine([30, 180], [300, 180], WATER));
    await untilQuiet(host);
    assert.ok(reports(host).every(({ event }) => event < host.number));
    assert.deepEqual(reports(otherPage), []);
    const { text, state } = await host.log();
    assert.equal((await replay(t, text)).state, state);
  });
}

test('a brush that runs out is reported once for each change, and a pen or an endless brush never', async (t) => {
  const { host } = await smallRoom(t);
  host.paint(...openLine([20, 20], [300, 20], { ...WASH, size: 0.5, run_out: 1 }));
  const example = vectors.server_messages.find(({ message }) => message.type === 'brush').message;
  const empty = await host.next('brush', ({ left }) => left === 0);
  // The brush is empty before the line ends, and the report can come between any two of its samples.
  assert.ok(empty.event > 1 && empty.event <= example.event, `event ${empty.event}`);
  assert.deepEqual({ ...empty, event: example.event }, example);
  await host.untilShown();

  // The brush is 17.6 pixels wide on this sheet, so this is half of its ten widths.
  host.paint(...openLine([20, 60], [108, 60], { ...WASH, size: 0.5, run_out: 0.5 }));
  assert.equal((await host.next('brush', ({ event }) => event === host.number)).left, 0.5);
  const count = reports(host).length;
  await untilQuiet(host);
  host.paint(...openLine([20, 110], [300, 110], { ...WASH, size: 0.5 }));
  await untilQuiet(host);
  host.paint(...openLine([20, 110], [300, 110], { tool: 'pen', run_out: 1 }));
  await untilQuiet(host);
  assert.equal(reports(host).length, count);
});
