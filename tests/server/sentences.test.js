// The code and arguments beside each sentence (protocol/sentences.md).
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { after, before, test } from 'node:test';
import { readRefusal } from '../../client-web/core/server-text.js';
import { jobResult, logOf, upload } from '../support/history.js';
import { Server } from '../support/server.js';
import { WireClient } from '../support/wire-client.js';

const vectors = JSON.parse(readFileSync(new URL('../../protocol/vectors.json', import.meta.url), 'utf8'));
const example = (type) => vectors.server_messages.find(({ message }) => message.type === type).message;
const sentenceIn = ({ text, code, args }) => ({ text, code, args });

let server, host;
before(async () => {
  server = await Server.start(['--threads', '1']);
  host = await WireClient.join(server, { key: server.hostKey });
});
after(() => server.close());

const fetchInRoom = (path, init) =>
  server.fetch(`r/${host.welcome.room.id}/${path}`, { secret: server.hostKey, ...init });

test('a refused event names its key and its limits', async () => {
  const pupil = await WireClient.join(server);
  pupil.paint({ op: 'down', x: 10, y: 10, size: 2.5 });
  assert.deepEqual(await pupil.next('refused'), example('refused'));
});

test('a message that needs a role is refused with the same sentence as a request that needs it', async () => {
  const pupil = await WireClient.join(server);
  const expected = { text: 'Only a host can do that.', code: 'role_needed', args: { role: 'host' } };
  pupil.send({ type: 'remove_sheet', sheet: 1 });
  assert.deepEqual(sentenceIn(await pupil.next('refused')), expected);
  assert.deepEqual(await readRefusal(await fetchInRoom('all.zip', { secret: pupil.welcome.token })), expected);
});

test('`rights` has a sentence only while painting is blocked', async () => {
  const pupil = await WireClient.join(server);
  assert.equal((await pupil.next('rights')).code, undefined);
  host.send({ type: 'rules', frozen: true });
  const expected = { text: 'The host has paused painting.', code: 'blocked_frozen', args: {} };
  assert.deepEqual(sentenceIn(await pupil.next('rights')), expected);
  await host.roundTrip({ type: 'rules', frozen: false });
});

test('a failed upload gives the line, and its cause as another sentence', async () => {
  const job = await upload(host, logOf({ inkpond: 1, kind: 'ink', width: 64, height: 64 }, { tick: 0, op: 'dance' }));
  const cause = { text: 'this kind of sheet has no op "dance"', code: 'unknown_op', args: { op: 'dance' } };
  assert.deepEqual(sentenceIn(await jobResult(host, job)), {
    text: `2: ${cause.text}`,
    code: 'log_line',
    args: { line: 2, cause },
  });
});

test("an HTTP refusal's headers keep what was typed as text", async () => {
  const name = 'Zoë 🎨 "\\\x7f\r\nSet-Cookie: a=b';
  const scene = logOf({ inkpond: 1, kind: 'ripple', width: 64, height: 64 }, { tick: 0, op: name });
  const response = await fetchInRoom('scene.jsonl', { method: 'POST', body: scene });
  assert.match(response.headers.get('inkpond-args'), /^[ -~]+$/);
  assert.equal(response.headers.get('set-cookie'), null);
  const { code, args } = await readRefusal(response);
  assert.deepEqual([code, args.line, args.cause.args], ['scene_line', 2, { op: name.replace('\r\n', '  ') }]);
});

test('a request that reaches no handler is refused with a code', async () => {
  const expected = { text: 'There is nothing at this address.', code: 'no_such_route', args: {} };
  assert.deepEqual(await readRefusal(await server.fetch('nothing')), expected);
});

test('the reason for closing comes first as a sentence', async () => {
  const lost = await WireClient.connect(server, { room: 'NOWHERE' });
  assert.deepEqual(await lost.closed, { code: 4004, reason: example('closing').text });
  assert.deepEqual(lost.received, [example('closing')]);

  const impostor = await WireClient.connect(server);
  impostor.hello({ key: 'wrong' });
  assert.equal((await impostor.closed).code, 4003);
  assert.equal(impostor.last('closing').code, 'closed_wrong_host_key');
});
