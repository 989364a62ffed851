// Requests that follow one another on one connection.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { connect } from 'node:net';
import { test } from 'node:test';
import { Server } from '../support/server.js';

const CLIENTS = 6;
const REQUESTS = 400;
const PATHS = ['healthz', 'static/main.js', 'static/lobby/pond.jpg', 'metrics'];

/**
 * Sends each request the moment that the last response is whole, until `count` are answered or the server announces
 * that it will close. Resolves to the number answered, and rejects if the connection ends in any other way.
 */
async function requestInTurn(port, path, count) {
  const socket = connect({ port, host: '127.0.0.1', noDelay: true });
  const send = () => socket.write(`GET /${path} HTTP/1.1\r\nHost: x\r\n\r\n`);
  let answered = 0;
  let unread = 0;
  let head;
  let finished = false;
  // An async iterator would reply too late to race with the server.
  socket.on('data', (bytes) => {
    if (unread === 0) {
      head = bytes.toString('latin1', 0, bytes.indexOf('\r\n\r\n') + 4);
      assert.match(head, /^HTTP\/1.1 200 /);
      unread = head.length + Number(/^content-length: (\d+)/m.exec(head)[1]);
    }
    unread -= bytes.length;
    if (unread > 0) return;
    finished = ++answered === count || /^connection: close/m.test(head);
    if (finished) socket.end();
    else send();
  });
  send();
  await once(socket, 'close');
  assert.ok(finished, `the connection for ${path} was dropped after ${answered} requests`);
  return answered;
}

// libwebsockets 4.3 drops a connection whose next request arrives before the last one is marked as complete.
test('a request that is sent as soon as the last is answered is never reset', async (t) => {
  const server = await Server.startForTest(t, ['--threads', '1']);
  let connections = 0;
  const clients = Array.from({ length: CLIENTS }, async (_, i) => {
    for (let left = REQUESTS; left > 0; connections++)
      left -= await requestInTurn(server.port, PATHS[i % PATHS.length], left);
  });
  await Promise.all(clients);
  assert.ok(connections <= (CLIENTS * REQUESTS) / 20, `${connections} connections were needed`);
});
