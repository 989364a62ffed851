// What the frozen files hold, as a user would see it. freeze.js records this, and the test looks again.
import { createHash } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { PNG } from 'pngjs';
import { ask } from '../support/past.js';

export const KINDS = ['ink', 'ripple', 'water', 'quantum'];
/** The data folder's `secret`. */
export const SECRET = 'not secret: it is only a fixture';

export const frozen = (name) => new URL(name, import.meta.url);
export const readJson = async (name) => JSON.parse(await readFile(frozen(name), 'utf8'));
export const digest = (bytes) => createHash('sha256').update(bytes).digest('hex');

export async function download(host, path) {
  const response = await host.server.fetch(`r/${host.welcome.room.id}/${path}`, { secret: host.welcome.token });
  if (!response.ok) throw new Error(`${path}: ${await response.text()}`);
  return { bytes: Buffer.from(await response.arrayBuffer()), state: response.headers.get('inkpond-state') };
}

export const pictureOf = async (host, sheet) => PNG.sync.read((await download(host, `sheets/${sheet}.png`)).bytes);

/** The room of a host who has just come, to a room whose sheets are all at rest. */
export async function portray(host) {
  await host.ask({ type: 'register' });
  const messages = ['welcome', 'rules', 'sheets', 'sheet', 'rights', 'register'].map((type) => host.last(type));
  const sheets = [];
  for (const { id } of host.last('sheets').sheets) {
    const log = await download(host, `sheets/${id}.jsonl`);
    sheets.push({
      id,
      log: digest(log.bytes),
      state: log.state,
      picture: digest((await pictureOf(host, id)).data),
      timeline: await ask(host, { type: 'timeline', sheet: id }, 'timeline'),
      painters: await ask(host, { type: 'who_painted', sheet: id }, 'painters'),
    });
  }
  return { messages, sheets, photo: digest((await download(host, 'photo.jpg')).bytes) };
}
