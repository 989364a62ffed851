// A loopback TCP relay that stands in for a bad network between a client and the server.
import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';

const LOOPBACK = '127.0.0.1';
const THROTTLE_SLICE_BYTES = 4096;

export class Relay {
  /** Added in each direction, so the round trip grows by twice this. */
  delayMs = 0;
  /** Limits what each connection receives from the server, which feels the back-pressure. */
  bytesPerSecond = Infinity;
  /** Answers WebSocket handshakes with 403, as a filtering proxy does, and lets plain HTTP through. */
  blockWebSockets = false;
  #accepting = true;
  #swallowing = false;
  #sockets = new Set();
  #listener;

  /** Resolves once the relay listens on `port`, a free one, and forwards to `targetPort`. */
  static async start(targetPort) {
    const relay = new Relay();
    relay.#listener = createServer({ noDelay: true }, (client) => relay.#accept(client, targetPort));
    await once(relay.#listener.listen(0, LOOPBACK), 'listening');
    relay.port = relay.#listener.address().port;
    return relay;
  }

  /** Drops all traffic from now on and closes nothing, like Wi-Fi that has gone away. */
  swallow() {
    this.#swallowing = true;
  }

  /** Closes every connection, and refuses new ones. */
  cut() {
    this.#accepting = false;
    for (const socket of this.#sockets) socket.destroy();
  }

  /** Ends `cut` or `swallow`. Swallowed connections have lost bytes, so they are closed. */
  restore() {
    if (this.#swallowing) this.cut();
    this.#swallowing = false;
    this.#accepting = true;
  }

  async close() {
    this.cut();
    await once(this.#listener.close(), 'close');
  }

  #accept(client, targetPort) {
    if (!this.#accepting) {
      client.destroy();
      return;
    }
    const server = connect({ port: targetPort, host: LOOPBACK, noDelay: true });
    this.#forward(client, server, (chunk) => this.#toServer(chunk, client, server));
    this.#forward(server, client, (chunk) => this.#toClient(chunk, client, server));
  }

  /** Passes on the data and then the close of `from`, in order and `delayMs` late. */
  #forward(from, to, deliver) {
    let queue = Promise.resolve();
    const later = (action) => {
      if (this.#swallowing) return;
      const due = this.delayMs > 0 ? sleep(this.delayMs) : undefined;
      queue = queue.then(() => due).then(action);
    };
    this.#sockets.add(from);
    from.on('data', (chunk) => later(() => deliver(chunk)));
    from.on('error', () => from.destroy());
    from.on('close', () => {
      this.#sockets.delete(from);
      later(() => to.end());
    });
  }

  #toServer(chunk, client, server) {
    if (this.blockWebSockets && /^upgrade: *websocket/im.test(chunk.toString('latin1'))) {
      client.end('HTTP/1.1 403 Forbidden\r\nContent-Length: 0\r\nConnection: close\r\n\r\n');
    } else {
      server.write(chunk);
    }
  }

  async #toClient(chunk, client, server) {
    let rest = chunk;
    while (rest.length > 0 && this.bytesPerSecond < Infinity && !client.destroyed) {
      const slice = rest.subarray(0, THROTTLE_SLICE_BYTES);
      rest = rest.subarray(slice.length);
      server.pause();
      await sleep((1000 * slice.length) / this.bytesPerSecond);
      client.write(slice);
    }
    client.write(rest);
    server.resume();
  }
}
