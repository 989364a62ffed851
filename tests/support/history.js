// Helpers for a sheet's history: jobs, uploaded logs and replays, written from protocol/history.md.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { WireClient } from './wire-client.js';
import { Server } from './server.js';

/** A server whose only sheet is a small one, with a host on it. */
export async function smallRoom(t, flags = [], env = {}) {
  const server = await Server.startForTest(t, ['--threads', '1', ...flags], env);
  const host = await WireClient.join(server, { key: server.hostKey });
  await host.addSheet({ name: 'Мария' });
  host.send({ type: 'remove_sheet', sheet: 1 });
  await host.next('sheets', ({ sheets }) => sheets[0].id !== 1);
  const rejoin = () => WireClient.join(server, { token: host.welcome.token, hand: host.hand, sheet: host.sheet.id });
  const file = join(server.data, `${host.welcome.room.id}.room`);
  const sql = (statement) => execFileSync('sqlite3', [file, statement], { encoding: 'utf8' }).trim();
  return { server, host, rejoin, file, sql };
}

/** Sends a message about the open sheet, and resolves to the next one of the type `answer`. */
export function sendAndAwait(client, message, answer) {
  const before = client.received.length;
  client.send({ sheet: client.sheet.id, ...message });
  return client.next(answer, (incoming) => client.received.lastIndexOf(incoming) >= before);
}

export const timeline = (client) => sendAndAwait(client, { type: 'timeline' }, 'timeline');

/** The last message of a job. */
export const jobResult = (host, job) =>
  host.next('job', (incoming) => incoming.job === job && incoming.state !== 'running');

/** Starts a job, which must succeed. */
export async function runJob(host, message) {
  const end = await jobResult(host, (await sendAndAwait(host, message, 'job')).job);
  assert.equal(end.state, 'done', end.text);
  return end;
}

/** Resolves to the job's number. `body` is anything that fetch sends. */
export async function upload(host, body, name = 'Uploaded') {
  const response = await host.server.fetch(`r/${host.server.code}/logs?${new URLSearchParams({ name })}`, {
    method: 'POST',
    secret: host.welcome.token,
    body,
  });
  assert.equal(response.status, 202);
  return (await response.json()).job;
}

/** Uploads a log that must be valid, and moves to its sheet. */
export async function openLog(host, body) {
  const end = await jobResult(host, await upload(host, body));
  assert.equal(end.state, 'done', end.text);
  await sendAndAwait(host, { type: 'open', sheet: end.sheet }, 'sheet');
  return end;
}

export const logOf = (...lines) => lines.map((line) => `${JSON.stringify(line)}\n`).join('');

/** Opens a replay of the open sheet. */
export class Replay {
  #steered = 0;

  static async open(client, members = {}) {
    const replay = new Replay();
    replay.client = client;
    replay.first = await sendAndAwait(client, { type: 'replay', ...members }, 'replay');
    return replay;
  }

  /** Resolves to the first status since this "steer" that passes the test. */
  steer(members, test = () => true) {
    const steered = ++this.#steered;
    this.client.send({ type: 'steer', ...members });
    return this.client.next('replay', (status) => status.steered >= steered && test(status));
  }

  /** The exact state at a tick, as `inkpond replay` prints it. */
  async stateAt(tick) {
    const status = await this.steer({ tick, playing: false, verify: true }, ({ hash }) => hash);
    return `tick ${status.tick} hash ${status.hash}`;
  }

  close() {
    return sendAndAwait(this.client, { type: 'end_replay' }, 'sheet');
  }
}

/** The mean difference of two RGBA pictures, in levels. */
export function difference(a, b) {
  assert.equal(a.length, b.length);
  return a.reduce((sum, level, i) => sum + Math.abs(level - b[i]), 0) / a.length;
}
