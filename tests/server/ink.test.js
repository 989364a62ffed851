import assert from 'node:assert/strict';
import { test } from 'node:test';
import { replay } from '../support/command.js';
import { line, WireClient, WASH } from '../support/wire-client.js';
import { smallRoom } from '../support/history.js';
import { until } from '../support/server.js';

test("a host's clear is undone from a new page after a restart, and never by a pupil", async (t) => {
  const { server, host } = await smallRoom(t);
  host.paint(...line([20, 20], [300, 150]));
  await host.untilShown();
  const picture = await host.serverPixels();
  host.paint({ op: 'clear' });
  await host.untilShown();
  assert.ok(!(await host.serverPixels()).equals(picture));
  await server.restart();

  const page = await WireClient.join(server, { key: server.hostKey, sheet: host.sheet.id });
  const pupil = await WireClient.join(server, { sheet: host.sheet.id });
  assert.equal(page.sheet.settings.cleared, true);
  pupil.paint({ op: 'unclear' });
  assert.equal((await pupil.next('refused')).reason, 'role');
  page.paint({ op: 'unclear' });
  await page.next('status', ({ settings }) => !settings.cleared);
  assert.ok((await page.serverPixels()).equals(picture));
});

test('when the GPU fails the server carries on with the CPU, and no stroke is lost', async (t) => {
  const fault = { INKPOND_GL_FAULT: '2000' }; // jobs: some seconds of wet paint
  const { server, host, rejoin } = await smallRoom(t, ['--backend', 'gl'], fault);
  host.paint(...line([20, 20], [300, 150], WASH));
  await host.untilShown();
  assert.doesNotMatch(server.output, /backend\.failed/);
  const hand = setInterval(() => host.paint(...line([20, 150], [300, 20], WASH)), 500);
  t.after(() => clearInterval(hand));
  assert.equal((await host.closed).code, 1001);
  clearInterval(hand);
  await until(() => /backend\.failed.*carrying on with CPU/.test(server.output));

  const again = await rejoin();
  assert.ok(again.welcome.applied >= host.last('update').shown);
  again.paint(...line([20, 80], [300, 80]));
  await again.untilShown();
  const { text, events, state } = await again.log();
  // The fault may fall within a stroke of ten events, which the server then ends with an `up` of its own.
  assert.equal(events.length, again.number + Number(again.welcome.applied % 10 !== 0));
  assert.equal((await replay(t, text)).state, state);
  assert.deepEqual(await server.stop(), { code: 0, signal: null }, server.output);
});
