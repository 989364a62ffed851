import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFile, stat, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { replay } from '../support/command.js';
import { line, Painter, WASH } from '../support/painter.js';
import { Server } from '../support/server.js';

async function start(t, flags) {
  const server = await Server.start(flags);
  t.after(() => server.close());
  const host = await Painter.join(server, { key: server.hostKey });
  await host.addSheet({ name: 'Мария' });
  const comeBack = () => Painter.join(server, { token: host.welcome.token, hand: host.hand, sheet: host.sheet.id });
  return { server, host, comeBack };
}

for (const backend of ['cpu', 'gl']) {
  test(`a restart keeps the link, the sheets, the role and the picture (${backend})`, async (t) => {
    const { server, host, comeBack } = await start(t, ['--backend', backend]);
    const link = server.hostLink;
    host.paint(...line([20, 20], [300, 150], WASH), ...line([20, 150], [300, 20]), { op: 'fix' });
    await host.shown();
    const asleep = async () => /^inkpond_awake_sheets 0$/m.test(await (await fetch(`${server.origin}/metrics`)).text());
    while (!(await asleep())) await sleep(100, null, { signal: t.signal });
    const picture = await host.serverPixels();
    assert.deepEqual(await server.stop(), { code: 0, signal: null }, server.output);
    assert.equal((await host.closed).code, 1001);

    await server.restart();
    const again = await comeBack();
    assert.equal(server.hostLink, link);
    assert.deepEqual([again.welcome.role, again.welcome.applied], ['host', 21]);
    assert.equal((await again.next('sheets')).sheets[1].name, 'Мария');
    await again.exact();
    assert.ok(again.pixels().equals(picture));
    const { text, state } = await again.log();
    assert.equal((await replay(t, text)).state, state);
    assert.equal((await stat(join(server.data, 'secret'))).mode & 0o777, 0o600);
  });
}

test('wet paint and an open stroke survive a stop and then a kill', async (t) => {
  const { server, host, comeBack } = await start(t);
  host.paint(...line([20, 20], [300, 150], WASH));
  await host.shown();
  await server.restart();

  const second = await comeBack();
  second.paint(...line([20, 150], [300, 20], WASH).slice(0, 5));
  await second.shown();
  await second.log(); // comes from the file, so the events are in it
  await server.kill();
  await server.restart();

  const third = await comeBack();
  assert.equal(third.welcome.applied, 15);
  const { text, events, state } = await third.log();
  assert.deepEqual([events.length, events.at(-1).op], [16, 'up']);
  assert.equal((await replay(t, text)).state, state);
});

test('a host is told while saving fails, and nothing is lost when it works again', async (t) => {
  const { server, host, comeBack } = await start(t);
  const limitFiles = (size) => execFileSync('prlimit', [`--pid=${server.pid}`, `--fsize=${size}:`]);
  limitFiles(1);
  host.paint(...line([20, 20], [300, 150]));
  assert.equal((await host.next('storage')).ok, false);
  limitFiles('unlimited');
  assert.equal((await host.next('storage')).ok, true);
  await server.kill();
  await server.restart();
  assert.equal((await (await comeBack()).log()).events.length, 10);
});

test('a damaged checkpoint is made good from the log', async (t) => {
  const { server, host, comeBack } = await start(t);
  host.paint(...line([20, 20], [300, 150]));
  await host.exact();
  await server.stop();
  const file = join(server.data, `${host.welcome.room.id}.room`);
  execFileSync('sqlite3', [file, 'UPDATE plane SET bytes = substr(bytes, 2) WHERE position = 1']);
  await server.restart();
  assert.ok((await (await comeBack()).serverPixels()).equals(host.pixels()));
  assert.match(server.output, /checkpoint\.damaged/);
});

test('a client that is busy when the server stops is told so', async (t) => {
  const { server, host } = await start(t);
  const chatter = setInterval(() => host.send({ type: 'cursor' }), 16);
  t.after(() => clearInterval(chatter));
  await server.stop();
  assert.equal((await host.closed).code, 1001);
});

test('a damaged room file is reported and left as it is', async (t) => {
  const { server } = await start(t);
  const link = server.hostLink;
  const path = join(server.data, 'adamaged.room');
  await writeFile(path, 'not a database at all');
  await server.restart();
  await server.stop();
  assert.match(server.output, /adamaged\.room is left as it is: file is not a database/);
  assert.equal(await readFile(path, 'utf8'), 'not a database at all');
  assert.equal(server.hostLink, link);
});
