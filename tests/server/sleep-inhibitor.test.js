// The server keeps its computer awake during a lesson. A script stands in for systemd-inhibit.
import assert from 'node:assert/strict';
import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { test } from 'node:test';
import { scratch } from '../support/command.js';
import { WireClient } from '../support/wire-client.js';
import { Server, until } from '../support/server.js';

const FOR_A_CLASS = ['--public-url', 'http://classroom.test', '--idle', '1'];
/** As the real one does, it holds the lock until its command ends. */
const GRANTS = 'for last; do :; done; "$last"';

/** A server whose systemd-inhibit runs `script`, and `calls()`, which lists that script's runs. */
async function start(t, flags, script) {
  const folder = await scratch(t);
  const record = join(folder, 'calls');
  await writeFile(record, '');
  await writeFile(join(folder, 'systemd-inhibit'), `#!/bin/sh\necho "$$ $1" >>'${record}'\n${script}\n`, {
    mode: 0o755,
  });
  const server = await Server.startForTest(t, flags, { PATH: `${folder}:${process.env.PATH}` });
  const calls = async () =>
    [...(await readFile(record, 'utf8')).matchAll(/(\d+) (.*)\n/g)].map(([, pid, what]) => ({ pid, what }));
  return { server, calls };
}

/** One that has ended but has not been waited for has no command line. */
async function runs({ pid }) {
  return (await readFile(`/proc/${pid}/cmdline`, 'utf8').catch(() => '')) !== '';
}

test('the computer is kept awake while a room is in use, and never after the server has gone', async (t) => {
  const { server, calls } = await start(t, FOR_A_CLASS, GRANTS);
  await server.fetch('healthz');
  assert.deepEqual(await calls(), []);

  const pupils = [await WireClient.join(server), await WireClient.join(server)];
  const lock = await until(async () => (await calls())[0]);
  assert.equal(lock.what, '--what=idle:sleep');
  await pupils[0].leave();
  await pupils[1].roundTrip();
  assert.equal(await runs(lock), true);
  await pupils[1].leave();
  await until(async () => !(await runs(lock)));

  await WireClient.join(server);
  const next = await until(async () => (await calls())[1]);
  assert.equal(await runs(next), true);
  await server.kill();
  await until(async () => !(await runs(next)));
  assert.equal((await calls()).length, 2);
});

test('a refusal to keep the computer awake is logged once with its cause, and the lesson goes on', async (t) => {
  const { server, calls } = await start(t, FOR_A_CLASS, 'echo "Access denied" >&2; exit 1');
  const pupil = await WireClient.join(server);
  await until(async () => (await pupil.roundTrip(), /sleep\.allowed: .*Access denied/.test(server.output)));
  await (await WireClient.join(server)).leave();
  await server.stop();
  assert.equal(server.output.match(/sleep\.allowed/g).length, 1);
  assert.equal((await calls()).length, 1);
});

test('a server that nobody else can reach lets its computer sleep', async (t) => {
  const { server, calls } = await start(t, [], GRANTS);
  const painter = await WireClient.join(server);
  await painter.roundTrip();
  await painter.leave();
  assert.deepEqual(await calls(), []);
});
