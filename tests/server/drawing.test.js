// Line drawings in a room: who may place one, and how it is kept.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { replay } from '../support/command.js';
import { logOf, runJob, smallRoom } from '../support/history.js';
import { WireClient } from '../support/wire-client.js';

const tile = (left, pixels = '3J7/'.repeat(40)) => ({ op: 'drawing_tile', left, top: 80, pixels });
const drawing = (left) => [{ op: 'drawing' }, tile(left), { op: 'up' }];

async function send(painter, ...events) {
  painter.paint(...events);
  await painter.untilShown();
}

/** Which of the tiles at 50, 100 and 150 show. */
async function shown(painter) {
  const pixels = await painter.serverPixels();
  return [50, 100, 150].filter((left) => pixels[4 * (100 * painter.sheet.width + left + 5)] < 128);
}

test('a host hands a drawing out, a pupil adds one only on their own sheet, and removing marks takes it', async (t) => {
  const { server, host } = await smallRoom(t);
  const ada = await WireClient.join(server, { name: 'Ada' });
  ada.paint(...drawing(150));
  assert.equal((await ada.next('refused')).code, 'own_sheet_only');
  await send(host, ...drawing(50));
  host.send({ type: 'each', copy: true });
  await ada.next('rights', ({ sheet, ops }) => sheet !== host.sheet.id && ops.includes('drawing'));
  await send(ada, ...drawing(100));
  assert.deepEqual([await shown(host), await shown(ada)], [[50], [50, 100]]);

  await host.roundTrip({ type: 'rules', frozen: true });
  ada.paint(...drawing(150));
  await ada.next('refused', ({ code }) => code === 'blocked_frozen');
  await runJob(host, { type: 'remove_marks', sheet: ada.sheet.id, person: ada.welcome.person });
  assert.deepEqual(await shown(ada), [50]);
});

test('a drawing that a restart cuts short replays to the same state on both back ends, and is undone', async (t) => {
  const { server, host, rejoin } = await smallRoom(t);
  await send(host, ...drawing(50), { op: 'drawing' }, tile(100), tile(103));
  await server.restart();
  const again = await rejoin();
  await send(again, ...drawing(150), { op: 'undo' }, { op: 'undo' }, { op: 'redo' });
  assert.deepEqual(await shown(again), [50, 100]);
  const { text, state } = await again.log();
  for (const backend of ['cpu', 'gl']) assert.equal((await replay(t, text, ['--backend', backend])).state, state);
});

test('a log with a bad tile is refused with its line and the character at fault', async (t) => {
  for (const [pixels, message] of [
    ['cD/c D', /:3: character 5 of "pixels" must be a letter, a digit from 1 to 9 or "\/"/],
    ['ZZLA', /:3: character 4 of "pixels" makes the tile more than 64 pixels wide or high/],
    [`${'/'.repeat(64)}A`, /:3: character 65 of "pixels" makes the tile more/],
  ]) {
    const events = [{ op: 'drawing' }, tile(0, pixels)].map((event) => ({ tick: 0, ...event }));
    const { code, stderr } = await replay(t, logOf({ inkpond: 1, kind: 'ink', width: 64, height: 64 }, ...events));
    assert.notEqual(code, 0);
    assert.match(stderr, message);
  }
});
