// Properties that hold after any activity. SEEDS="4 5 6" tries others. With an even seed, a sheet leaves
// memory as soon as it is unused.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { replay } from '../support/command.js';
import { RandomUsers } from '../support/random-users.js';
import { line, WireClient, WASH } from '../support/wire-client.js';
import { Server } from '../support/server.js';

const ROUNDS = 4;
const ACTS = 60;

async function assertConverges(person) {
  await person.roundTrip();
  person.send({ type: 'view', x: 0, y: 0, width: person.sheet.width, height: person.sheet.height, scale: 1 });
  await person.untilStill();
  const truth = await person.serverPixels();
  while (!truth.equals(person.pixels())) await person.next('update', ({ exact }) => exact);
}

for (const seed of (process.env.SEEDS ?? '1 2').split(' ').map(Number)) {
  test(`after random activity (seed ${seed}) logs replay to the live hashes, and every viewer converges`, async (t) => {
    const server = await Server.startForTest(t, ['--threads', '2', '--sheet-idle', seed % 2 ? '30' : '0']);
    const users = await RandomUsers.join(server, seed);
    const logs = [];
    for (let round = 0; round < ROUNDS; round++) {
      await users.paintTogether();
      logs.push(await users.host.log());
      for (let act = 0; act < ACTS; act++) await Promise.all([users.act(), sleep(8)]);
      await users.finishJobs();
    }
    await users.settle();
    await Promise.all(users.everyone.map(assertConverges));
    for (const { id } of users.sheets) {
      await users.open(id);
      logs.push(await users.host.log());
    }

    for (const log of logs) assert.equal((await replay(t, log.text, ['--threads', '1'])).state, log.state, log.text);
    assert.ok(logs.slice(0, ROUNDS).every(({ events }) => events.length > 0));
    assert.deepEqual(await server.stop(), { code: 0, signal: null }, server.output);
  });
}

// Sheets of one size share their paper and their scratch fields, and light ones are stepped a thread each.
test('sheets that pupils paint at once replay to the live hashes, and each pupil gets their own pixels', async (t) => {
  const server = await Server.startForTest(t, ['--threads', '3']);
  const host = await WireClient.join(server, { key: server.hostKey, acknowledges: false });
  await host.roundTrip({ type: 'each', width: 320, height: 192 }, { type: 'overview', on: true });
  const pupils = await Promise.all(Array.from({ length: 6 }, () => WireClient.join(server)));
  assert.equal(new Set(pupils.map(({ sheet }) => sheet.id)).size, pupils.length);

  for (let round = 0; round < 4; round++) {
    const strokes = pupils.map((_, i) => line([20 + 40 * i, 20], [300 - 60 * round, 170], { ...WASH, load: i / 5 }));
    for (let step = 0; step < strokes[0].length; step++) {
      for (const [i, pupil] of pupils.entries()) pupil.paint(strokes[i][step]);
      await Promise.all(pupils.map((pupil) => pupil.untilShown()));
    }
    pupils[round].paint({ op: 'undo' });
  }
  for (const pupil of pupils) pupil.paint({ op: 'fix' });
  for (const pupil of pupils) {
    await assertConverges(pupil);
    const { text, events, state } = await pupil.log();
    assert.equal(events.length, pupil.number);
    assert.equal((await replay(t, text, ['--threads', '1'])).state, state);
  }
});
