// Work is paced and never refused: what is allowed lands, in order, however much comes at once.
import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { test } from 'node:test';
import { line, Painter } from '../support/painter.js';
import { Server } from '../support/server.js';

const vectors = JSON.parse(await readFile(new URL('../../protocol/vectors.json', import.meta.url)));

test('a hand is told how far its events have got, refused ones included', async (t) => {
  const server = await Server.during(t);
  const pupil = await Painter.join(server);
  pupil.paint(...line([20, 20], [90, 60]));
  assert.deepEqual(await pupil.next('applied', ({ event }) => event >= 10), vectors.server_messages[0].message);
  pupil.paint({ op: 'dance' });
  assert.equal((await pupil.next('applied')).event, 11);
  assert.equal(pupil.last('refused').event, 11);
});
