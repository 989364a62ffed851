// Hand-outs: how sheets are grouped and dated, and how a host exports or removes many at once.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { describe, test } from 'node:test';
import { readExpected, serveRoom } from '../compat/fixtures.js';
import { scratch } from '../support/command.js';
import { smallRoom } from '../support/history.js';
import { assertRefused, until } from '../support/server.js';
import { line, WASH, WireClient } from '../support/wire-client.js';

const SMALL = { width: 256, height: 128 };
const sheetsOf = (client) => client.last('sheets').sheets;
const handoutsOf = (client) => Object.fromEntries(sheetsOf(client).map(({ id, handout = 0 }) => [id, handout]));

/** The class's sheet is 2. Ada has 3 and 7, Ben has 4 and 8, and 5 and 6 are groups'. */
async function threeLessons(t) {
  const room = await smallRoom(t, ['--sheet-idle', '0']);
  const { server, host } = room;
  const ada = await WireClient.join(server, { name: 'Ada' });
  await host.roundTrip({ type: 'each', fresh: true, ...SMALL });
  await ada.next('sheet', ({ id }) => id === 3);
  ada.paint(...line([20, 64], [240, 64], WASH), { op: 'fix' });
  await ada.untilShown();
  const ben = await WireClient.join(server, { name: 'Ben' });
  await host.roundTrip({ type: 'groups', count: 2, ...SMALL });
  await host.roundTrip({ type: 'each', fresh: true, ...SMALL });
  await host.next('sheets', ({ sheets }) => sheets.length === 7);
  const get = (path, secret = server.hostKey) => server.fetch(`r/${server.code}/${path}`, { secret });
  async function unzip(path) {
    const file = join(await scratch(t), 'sheets.zip');
    await writeFile(file, Buffer.from(await (await get(path)).arrayBuffer()));
    const names = String(execFileSync('unzip', ['-Z1', file]))
      .trim()
      .split('\n');
    return { names, read: (name) => execFileSync('unzip', ['-p', file, name]) };
  }
  return { ...room, ada, ben, get, unzip };
}

describe('hand-outs', { concurrency: true }, () => {
  test('an archive waits for a copy that is still loading', async (t) => {
    const { server, host } = await smallRoom(t);
    await host.addSheet({ width: 1280, height: 720 });
    await host.roundTrip({ type: 'groups', count: 4, copy: true });
    const { handout } = sheetsOf(host).at(-1);
    const response = await server.fetch(`r/${server.code}/handouts/${handout}.zip`, { secret: server.hostKey });
    const bytes = Buffer.from(await response.arrayBuffer());
    for (const group of [1, 2, 3, 4]) assert.ok(bytes.includes(`Group ${group}.png`), `group ${group}`);
  });

  test('sheets keep their hand-out and its date, which latecomers share even after a restart', async (t) => {
    const start = Math.floor(Date.now() / 1000);
    const { server, host, rejoin, sql } = await threeLessons(t);
    await host.roundTrip({ type: 'duplicate_sheet', sheet: 3 });
    const handouts = { 2: 0, 3: 3, 4: 3, 5: 5, 6: 5, 7: 7, 8: 7, 9: 0 };
    assert.deepEqual(handoutsOf(host), handouts);
    for (const { handout, handed_out: time } of sheetsOf(host))
      assert.ok(handout ? time >= start && time <= Date.now() / 1000 : time === undefined);

    await host.roundTrip({ type: 'remove_sheet', sheet: 3 });
    await server.stop();
    sql('UPDATE sheet SET handed_out = 1700000000 WHERE handout = 7');
    await server.restart();
    await WireClient.join(server, { name: 'Cy' });
    const again = await rejoin();
    delete handouts[3];
    assert.deepEqual(handoutsOf(again), { ...handouts, 10: 7 });
    assert.equal(sheetsOf(again).at(-1).handed_out, 1700000000);
  });

  test('copies of a wet sheet all begin at one tick, and a later copy has what was painted since', async (t) => {
    const { server, host, sql } = await smallRoom(t);
    await host.addSheet({ width: 1280, height: 720 });
    const pupils = await Promise.all(Array.from({ length: 3 }, () => WireClient.join(server, { acknowledges: false })));
    host.paint(...line([20, 64], [60, 64], WASH));
    await host.roundTrip({ type: 'each', fresh: true, copy: true });
    await Promise.all(pupils.map((pupil) => pupil.next('sheet', ({ id }) => id > host.sheet.id)));
    host.paint(...line([20, 600], [60, 600]));
    await host.roundTrip({ type: 'duplicate_sheet', sheet: host.sheet.id });
    await until(() => host.last('rights').sheet === host.sheet.id && !host.last('rights').barrier);
    assert.equal((await host.log()).events.length, 20);
    assert.equal(sql("SELECT count(*) FROM branch WHERE cause = 'copy' GROUP BY fork ORDER BY fork"), '3\n1');
  });

  test('the sheets of a released room are sorted into undated hand-outs, which then stay as they are', async (t) => {
    const { id, hellos } = await readExpected();
    const server = await serveRoom(t, id, 'room.gz');
    await server.stop();
    const file = join(server.data, `${id}.room`);
    const rows = [
      [7, 'Ben', 3, 0],
      [8, 'Group 1', 0, 1],
      [9, 'Group 2', 0, 1],
      [10, 'Latecomer', 4, 0],
      [11, 'Ben', 3, 0],
      [12, 'Ada', 2, 0],
      [13, 'Group 1', 0, 1],
      [14, 'New pupil', 5, 0],
      [15, 'Ben', 3, 0],
    ].map(
      ([sheet, name, owner, group]) =>
        `INSERT INTO sheet SELECT ${sheet}, '${name}', header, ${owner}, ${group} FROM sheet WHERE id = 6;`,
    );
    const rules = "REPLACE INTO rule VALUES ('own_after', 13), ('groups_after', 12);";
    assert.equal(String(execFileSync('sqlite3', [file, `${rows.join('')}${rules} PRAGMA user_version`])), '1\n');
    await server.restart();
    const host = await WireClient.join(server, hellos.host);
    const handouts = { 2: 0, 3: 0, 4: 0, 5: 0, 6: 6, 7: 6, 8: 8, 9: 8, 10: 6, 11: 11, 12: 11, 13: 13, 14: 14, 15: 14 };
    assert.deepEqual(handoutsOf(host), handouts);
    assert.ok(sheetsOf(host).every((sheet) => !('handed_out' in sheet)));

    await host.roundTrip({ type: 'remove_sheet', sheet: 7 });
    await server.restart();
    delete handouts[7];
    assert.deepEqual(handoutsOf(await WireClient.join(server, hellos.host)), handouts);
  });

  test('a host exports a hand-out or a pupil’s work, and JPEG pictures load no painted sheet', async (t) => {
    const { server, ada, ben, get, unzip, sql } = await threeLessons(t);
    await until(async () => (await server.metric('inkpond_awake_sheets')) === 0);
    const png = Buffer.from(await (await get('sheets/3.png')).arrayBuffer());
    const first = await unzip('handouts/3.zip');
    assert.deepEqual(first.names, ['01 Ada.png', '01 Ada.jsonl', '02 Ben.png', '02 Ben.jsonl']);
    assert.ok(first.read('01 Ada.png').equals(png));

    for (const path of ['handouts/3.zip', `people/${ada.welcome.person}.zip`])
      await assertRefused(get(path, ben.welcome.token), 403, /host/);
    for (const path of ['handouts/0.zip', 'handouts/4.zip']) await assertRefused(get(path), 404, /no such hand-out/);
    await assertRefused(get('people/0.zip'), 404, /no such person/);
    await assertRefused(get('people/1.zip'), 404, /no sheets of their own/);
    await assertRefused(get('all.zip?format=gif'), 400, /png.*jpeg/);
    await assertRefused(get('all.zip?format=jpeg&background=white'), 400, /always on paper/);

    await server.stop();
    sql('UPDATE keyframe SET tick = tick + 1; UPDATE plane SET tick = tick + 1'); // it ran on with no visible change
    await server.restart(['--sheet-idle', '600']);
    const work = await unzip(`people/${ada.welcome.person}.zip?format=jpeg`);
    assert.deepEqual(
      work.names.map((name) => name.replace(/\d{4}-\d\d-\d\d/, 'DAY')),
      ['01 DAY Ada.jpg', '01 DAY Ada.jsonl', '02 DAY Ada.jpg', '02 DAY Ada.jsonl'],
    );
    const darkest = (zip, name) =>
      execFileSync('ffmpeg', '-v error -i - -f rawvideo -pix_fmt gray -'.split(' '), { input: zip.read(name) }).reduce(
        (least, level) => Math.min(least, level),
      );
    assert.ok(darkest(work, '01*.jpg') < 180 && darkest(work, '02*.jpg') > 200);
    assert.equal(await server.metric('inkpond_loaded_sheets'), 2, 'the class’s sheet, and the blank one');
    assert.equal(String(work.read('01*.jsonl')), await (await get('sheets/3.jsonl')).text());

    await server.stop();
    sql('DELETE FROM strip');
    await server.restart();
    const untracked = await unzip('handouts/3.zip?format=jpeg');
    assert.deepEqual(untracked.names, ['01 Ada.jpg', '01 Ada.jsonl', '02 Ben.jpg', '02 Ben.jsonl']);
    assert.ok(darkest(untracked, '01*.jpg') < 180, 'a sheet whose track lacks its marks is loaded');
  });

  test('removing a pupil’s work or a hand-out leaves the rest, and gathers a class that was using it', async (t) => {
    const { server, host, ada, ben, rejoin, sql } = await threeLessons(t);
    await host.roundTrip({ type: 'remove_handout', handout: 5 });
    assert.deepEqual([Object.keys(handoutsOf(host)).join(), host.last('rules').layout], ['2,3,4,7,8', 'each']);

    await host.roundTrip({ type: 'remove_work', person: ada.welcome.person });
    await ada.next('sheet', ({ id }) => id === 9);
    await host.roundTrip({ type: 'remove_handout', handout: 5 });
    assert.equal(host.last('refused').code, 'no_such_handout');
    assert.deepEqual(handoutsOf(host), { 2: 0, 4: 3, 8: 7, 9: 7 });

    ben.paint(...line([20, 20], [200, 100]).slice(0, -1));
    await ben.untilShown();
    await host.roundTrip({ type: 'remove_handout', handout: 7 });
    await until(() => ada.sheet.id === 2 && ben.sheet.id === 2);
    assert.equal(host.last('rules').layout, 'together');

    await host.roundTrip({ type: 'remove_sheet', sheet: 2 }, { type: 'remove_handout', handout: 3 });
    assert.equal(host.last('refused').code, 'last_sheet');
    assert.deepEqual(await server.stop(), { code: 0, signal: null }, server.output);
    assert.equal(sql('SELECT count(*) FROM batch'), '0');
    await server.restart();
    assert.deepEqual(handoutsOf(await rejoin()), { 4: 3 });
  });

  test('an overview has the thumbnails of one hand-out, and the projector’s those of the current one', async (t) => {
    const { server, host } = await threeLessons(t);
    async function thumbnails(client) {
      const seen = new Set();
      while (seen.size < 3) seen.add((await client.next('thumbnail')).sheet);
      return [...seen].sort();
    }
    await host.roundTrip({ type: 'overview', on: true, handout: 3 });
    assert.deepEqual(await thumbnails(host), [2, 3, 4]);
    await host.roundTrip({ type: 'rules', overview: true });
    const projector = await WireClient.join(server, { projector: host.last('rules').projector_key });
    assert.deepEqual(await thumbnails(projector), [2, 7, 8]);
    host.send({ type: 'groups' });
    await projector.next('thumbnail', ({ sheet }) => sheet === 5);
    assert.ok(!host.received.some(({ type, sheet }) => type === 'thumbnail' && sheet > 4));
  });
});
