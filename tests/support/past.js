// A painter's dealings with a sheet's past, written from protocol/history.md.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { Painter } from './painter.js';
import { Server } from './server.js';

/** A server whose only sheet is a small one, with a host on it. */
export async function smallRoom(t, flags = [], env = {}) {
  const server = await Server.start(['--threads', '1', ...flags], env);
  t.after(() => server.close());
  const host = await Painter.join(server, { key: server.hostKey });
  await host.addSheet({ name: 'Мария' });
  host.send({ type: 'remove_sheet', sheet: 1 });
  await host.next('sheets', ({ sheets }) => sheets[0].id !== 1);
  const comeBack = () => Painter.join(server, { token: host.welcome.token, hand: host.hand, sheet: host.sheet.id });
  const file = join(server.data, `${host.welcome.room.id}.room`);
  const sql = (statement) => execFileSync('sqlite3', [file, statement], { encoding: 'utf8' }).trim();
  return { server, host, comeBack, file, sql };
}

/** Sends a message about the open sheet, and resolves to the next one of the type `answer`. */
export function ask(painter, message, answer) {
  const before = painter.heard.length;
  painter.send({ sheet: painter.sheet.id, ...message });
  return painter.next(answer, (heard) => painter.heard.lastIndexOf(heard) >= before);
}

export const timeline = (painter) => ask(painter, { type: 'timeline' }, 'timeline');

/** The last message of a job. */
export const outcome = (host, job) => host.next('job', (heard) => heard.job === job && heard.state !== 'running');

/** Starts a job, which must succeed. */
export async function perform(host, message) {
  const end = await outcome(host, (await ask(host, message, 'job')).job);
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

/** Uploads a log that must be sound, and moves to its sheet. */
export async function openLog(host, body) {
  const end = await outcome(host, await upload(host, body));
  assert.equal(end.state, 'done', end.text);
  await ask(host, { type: 'open', sheet: end.sheet }, 'sheet');
  return end;
}

export const logOf = (...lines) => lines.map((line) => `${JSON.stringify(line)}\n`).join('');

/** Opens a replay of the open sheet. */
export class Replay {
  #steered = 0;

  static async open(painter, order = {}) {
    const replay = new Replay();
    replay.painter = painter;
    replay.first = await ask(painter, { type: 'replay', ...order }, 'replay');
    return replay;
  }

  /** Resolves to the first status since the order that passes the test. */
  steer(order, test = () => true) {
    const steered = ++this.#steered;
    this.painter.send({ type: 'steer', ...order });
    return this.painter.next('replay', (status) => status.steered >= steered && test(status));
  }

  /** The exact state at a tick, as `inkpond replay` prints it. */
  async stateAt(tick) {
    const status = await this.steer({ tick, playing: false, verify: true }, ({ hash }) => hash);
    return `tick ${status.tick} hash ${status.hash}`;
  }

  close() {
    return ask(this.painter, { type: 'end_replay' }, 'sheet');
  }
}

/** The mean difference of two RGBA pictures, in levels. */
export function difference(a, b) {
  assert.equal(a.length, b.length);
  return a.reduce((sum, level, i) => sum + Math.abs(level - b[i]), 0) / a.length;
}
