// Reads the release's fixtures, and describes a room as a user sees it. make-fixtures.js records that description,
// and compat.test.js compares with it.
import { createHash } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { PNG } from 'pngjs';
import { sendAndAwait } from '../support/history.js';

export const KINDS = ['ink', 'ripple', 'water', 'quantum'];
/** The data folder's `secret`. */
export const SECRET = 'not secret: it is only a fixture';

export const fixture = (name) => new URL(name, import.meta.url);
export const readJson = async (name) => JSON.parse(await readFile(fixture(name), 'utf8'));
export const digest = (bytes) => createHash('sha256').update(bytes).digest('hex');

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
