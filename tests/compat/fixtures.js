// Reads the releases' fixtures, and describes a room as a user sees it. record-room.js records that description, and
// the compat tests compare with it.
import { createHash } from 'node:crypto';
import { readFile, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { PNG } from 'pngjs';
import { sendAndAwait } from '../support/history.js';
import { Server } from '../support/server.js';

export const KINDS = ['ink', 'ripple', 'water', 'quantum'];
/** The data folder's `secret`. */
export const SECRET = 'not secret: it is only a fixture';

export const fixture = (name) => new URL(name, import.meta.url);
export const readJson = async (name) => JSON.parse(await readFile(fixture(name), 'utf8'));
export const digest = (bytes) => createHash('sha256').update(bytes).digest('hex');

/**
 * What a release recorded in expected.json, with today's state hashes. A hash covers the state as it is saved, so it
 * changes when a kind saves its state in a new way. For each such kind, state-hashes.json maps the old hashes to the new.
 */
export async function readExpected(folder = '.') {
  const current = Object.assign({}, ...Object.values(await readJson('state-hashes.json')));
  const text = await readFile(fixture(`${folder}/expected.json`), 'utf8');
  return JSON.parse(text.replace(/(?<=tick \d+ hash )\w+/g, (released) => current[released] ?? released));
}

/** Starts a server for the test, whose only room is the one in that compressed fixture. */
export async function serveRoom(t, id, name) {
  const server = await Server.startForTest(t, ['--threads', '1']);
  const [{ id: blank }] = await server.rooms();
  await server.stop();
  await rm(join(server.data, `${blank}.room`));
  await writeFile(join(server.data, 'secret'), SECRET);
  await writeFile(join(server.data, `${id}.room`), gunzipSync(await readFile(fixture(name))));
  await server.restart();
  return server;
}

/** As much of `now` as `then` has, since later releases may add members, and add to the end of a list. */
export function pickReleasedKeys(then, now) {
  if (typeof then !== 'object' || typeof now !== 'object' || !then || !now) return now;
  const entries = Object.keys(then).map((key) => [key, pickReleasedKeys(then[key], now[key])]);
  return Array.isArray(then) ? entries.map(([, value]) => value) : Object.fromEntries(entries);
}

export async function download(host, path) {
  const response = await host.server.fetch(`r/${host.welcome.room.id}/${path}`, { secret: host.welcome.token });
  if (!response.ok) throw new Error(`${path}: ${await response.text()}`);
  return { bytes: Buffer.from(await response.arrayBuffer()), state: response.headers.get('inkpond-state') };
}

export const pictureOf = async (host, sheet) => PNG.sync.read((await download(host, `sheets/${sheet}.png`)).bytes);

/** What a host who has just joined sees of a room whose sheets are all at rest. */
export async function describeRoom(host) {
  await host.roundTrip({ type: 'register' });
  const messages = ['welcome', 'rules', 'sheets', 'sheet', 'rights', 'register'].map((type) => host.last(type));
  const sheets = [];
  for (const { id } of host.last('sheets').sheets) {
    const log = await download(host, `sheets/${id}.jsonl`);
    sheets.push({
      id,
      log: digest(log.bytes),
      state: log.state,
      picture: digest((await pictureOf(host, id)).data),
      timeline: await sendAndAwait(host, { type: 'timeline', sheet: id }, 'timeline'),
      painters: await sendAndAwait(host, { type: 'who_painted', sheet: id }, 'painters'),
    });
  }
  return { messages, sheets, photo: digest((await download(host, 'photo.jpg')).bytes) };
}

/** What a host sees of the paused wave sheet that they have open. */
export async function describeWaves(host) {
  const { id, settings } = host.sheet;
  host.send({ type: 'readings' });
  const readings = Object.entries(await host.next('readings', ({ whole }) => whole)).filter(
    ([name]) => name !== 'number',
  );
  return {
    settings,
    picture: digest((await pictureOf(host, id)).data),
    readings: Object.fromEntries(readings.map(([name, value]) => [name, digest(JSON.stringify(value))])),
    probes: digest((await download(host, `sheets/${id}/probes.csv`)).bytes),
    screen: digest((await download(host, `sheets/${id}/screen.csv`)).bytes),
  };
}
