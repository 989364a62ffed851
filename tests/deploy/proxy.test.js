// The whole flow over TLS: by the server's own, and through each proxy under /art/.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { get } from 'node:https';
import { join } from 'node:path';
import { describe, test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { inkpond, replay } from '../support/command.js';
import { line, WireClient } from '../support/wire-client.js';
import { assertRefused, Server, until } from '../support/server.js';
import { advisedFlags, certify, freePort, IDLE_LIMIT_S, seenAt, startProxy } from './proxy.js';

async function paintInNewSheet(site, { code, key }) {
  const host = await WireClient.join(site, { room: code, key });
  await host.addSheet();
  host.paint(...line([20, 20], [300, 150]), { op: 'fix' });
  await host.untilExact();
  return host;
}

async function runLesson(t, site) {
  assert.equal(site.hostLink, `${site.link}#host=${site.hostKey}`);
  assert.equal((await fetch(site.link.slice(0, -1))).url, site.link);
  const page = await (await fetch(site.link)).text();
  for (const [, path] of page.matchAll(/(?:href|src)="(.+?)"/g))
    assert.ok((await fetch(new URL(path, site.link))).ok, path);

  const host = await paintInNewSheet(site, { code: site.code, key: site.hostKey });
  const fetchAsHost = (path, init) => site.fetch(`r/${site.code}/${path}`, { secret: site.hostKey, ...init });
  assert.equal((await (await fetchAsHost('invitation')).json()).link, site.link);
  const { text, state } = await host.log();
  assert.equal((await replay(t, text)).state, state);
  const archive = Buffer.from(await (await fetchAsHost('all.zip')).arrayBuffer());
  assert.deepEqual([archive.readUInt32BE(0), archive.readUInt32BE(archive.length - 22)], [0x504b0304, 0x504b0506]);
  assert.ok((await fetchAsHost('logs?name=Again', { method: 'POST', body: text + '\n'.repeat(2 << 20) })).ok);
  host.send({ type: 'replay', sheet: 2 });
  await host.next('replay');

  const rename = (origin) => fetchAsHost('name', { method: 'PUT', json: { name: 'Zoë' }, headers: { origin } });
  await assertRefused(rename('https://elsewhere.test'), 403, /Origin/);
  assert.equal((await rename(new URL(site.origin).origin)).status, 204);
  assert.equal((await fetchAsHost('', { method: 'DELETE' })).status, 204);
  assert.equal((await host.closed).reason, 'the room has been deleted');
}

async function staysWhileQuiet(site) {
  const pupil = await WireClient.join(site, { acknowledges: false });
  let heardAt = Date.now();
  pupil.on('received', () => (heardAt = Date.now()));
  while (Date.now() < heardAt + (IDLE_LIMIT_S + 2) * 1000) await sleep(500);
  pupil.send({ type: 'ping', at: 1 });
  assert.equal((await Promise.race([pupil.next('pong'), pupil.closed])).type, 'pong');
}

async function guessFrom(site, localAddress) {
  const [response] = await once(get(`${site.origin}/r/A09999/`, { localAddress, agent: false }), 'response');
  return response.resume().statusCode;
}

async function behind(t, program, nodeFlags) {
  const port = await freePort();
  const origin = `https://127.0.0.1:${port}/art`;
  const flags = ['--threads', '1', ...(await advisedFlags(program, origin))];
  const nodes = await Promise.all(nodeFlags.map((more) => Server.startForTest(t, [...flags, ...more])));
  await startProxy(t, program, port, nodes);
  return { nodes, site: seenAt(nodes[0], origin) };
}

describe('over TLS', { concurrency: true }, () => {
  test('the server serves a lesson by itself', async (t) => {
    const folder = await certify(t);
    const flags = ['--threads', '1', '--tls-cert', join(folder, 'chain.pem'), '--tls-key', join(folder, 'key.pem')];
    const server = await Server.startForTest(t, flags);
    const strange = ['serve', '--port', '0', ...flags, '--tls-key', join(await certify(t), 'key.pem')];
    assert.match((await inkpond([...strange, '--data', folder])).stderr, /is not that certificate's key/);
    await assert.rejects(fetch(`http://127.0.0.1:${server.port}/healthz`));
    await runLesson(t, server);
    assert.deepEqual(await server.stop(), { code: 0, signal: null }, server.output);
  });

  for (const program of ['nginx', 'caddy', 'haproxy']) {
    test(`${program} carries a lesson, a quiet socket and the client's true address`, async (t) => {
      const { site } = await behind(t, program, [[]]);
      assert.equal((await fetch(site.origin)).url, `${site.origin}/`);
      await staysWhileQuiet(site);
      await runLesson(t, site);
      let status = 404;
      for (let guess = 0; guess < 250 && status === 404; guess++) {
        const claim = { method: 'HEAD', headers: { 'x-forwarded-for': `192.0.2.${guess}` } };
        ({ status } = await site.fetch(`r/A0${1000 + guess}/`, claim));
      }
      assert.equal(status, 429);
      assert.ok((await Promise.all(['127.0.0.2', '127.0.0.3'].map((from) => guessFrom(site, from)))).includes(404));
    });
  }

  test("haproxy spreads rooms over three nodes, and a dead node's rooms say so and come back", async (t) => {
    const { nodes, site } = await behind(
      t,
      'haproxy',
      ['A', 'C', 'D'].map((letter) => ['--node', letter, '--open']),
    );
    const rooms = [];
    for (const name of ['One', 'Two', 'Three'])
      rooms.push(await (await site.fetch('rooms', { method: 'POST', json: { name } })).json());
    rooms.sort((a, b) => a.code.localeCompare(b.code));
    assert.deepEqual(
      rooms.map(({ code }) => code[0]),
      ['A', 'C', 'D'],
    );
    assert.equal((await seenAt(nodes[2], `${site.origin}/node/D`).rooms())[1].id, rooms[2].id);
    const hosts = await Promise.all(rooms.map((room) => paintInNewSheet(site, room)));

    const log = async ({ id, key }) => site.fetch(`r/${id}/sheets/2.jsonl`, { secret: key });
    assert.ok((await log(rooms[1])).ok); // So its events are on the disk.
    await nodes[1].kill();
    await hosts[1].closed;
    await assertRefused(log(rooms[1]), 503, /holds this room is not running/);
    for (const room of [rooms[0], rooms[2]]) assert.ok((await log(room)).ok);
    await nodes[1].restart();
    await until(async () => (await site.fetch(`r/${rooms[1].code.toLowerCase()}/`, { method: 'HEAD' })).ok);
    const back = await WireClient.join(site, { room: rooms[1].id, token: hosts[1].welcome.token, hand: hosts[1].hand });
    assert.deepEqual([back.welcome.role, back.welcome.applied], ['host', 11]);
  });
});
