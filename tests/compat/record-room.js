// What the scripts that make a room's fixture share.
import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { Server } from '../support/server.js';
import { WireClient } from '../support/wire-client.js';
import { describeRoom, download, fixture, SECRET } from './fixtures.js';

/** What that client says to come back as the same person. */
export const helloOf = ({ hand, welcome }, sheet) => ({ hand, token: welcome.token, sheet });

export const put = (server, path, content) =>
  server.fetch(`r/${server.code}/${path}`, { method: 'PUT', secret: server.hostKey, ...content });

export async function useAsPhoto(host, sheet) {
  await put(host.server, 'photo.jpg', { body: (await download(host, `sheets/${sheet}/track.jpg?height=16`)).bytes });
}

/**
 * Writes room.gz and expected.json in `folder`. `holdLesson(server)` fills the room, and resolves to its `id`, the
 * `hellos` of its people and whatever else is to be recorded. `describeMore(server, lesson)` may add to that after a restart.
 */
export async function recordRoom(folder, holdLesson, describeMore) {
  const server = await Server.start();
  try {
    await server.stop();
    await writeFile(join(server.data, 'secret'), SECRET);
    await server.restart();
    const lesson = await holdLesson(server);
    await server.stop();
    const file = await readFile(join(server.data, `${lesson.id}.room`));
    await writeFile(fixture(`${folder}/room.gz`), gzipSync(file, { level: 9 }));
    await server.restart();
    const room = await describeRoom(await WireClient.join(server, lesson.hellos.host));
    const expected = { ...lesson, hostKey: server.hostKey, room, ...(await describeMore(server, lesson)) };
    await writeFile(fixture(`${folder}/expected.json`), `${JSON.stringify(expected, null, 1)}\n`);
  } finally {
    await server.close();
  }
}
