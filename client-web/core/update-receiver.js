// Draws the server's binary updates into the picture, and acknowledges each once it is on the screen. Video is
// acknowledged once the player has it, since the player watches its own delay.

import { Signal } from './signal.js';
import { readUpdate } from './wire.js';

export class UpdateReceiver {
  /** @type {Signal<import('./wire.js').Update>} */
  drawn = new Signal();

  #connection;
  #channel;
  #picture;
  /** Counts lost connections, so that an update still being decoded is not acknowledged on the next. */
  #generation = 0;
  #unacknowledged = 0;

  /**
   * @param {import('./connection.js').Connection} connection
   * @param {import('./message-channel.js').Channel} channel
   * @param {import('./picture.js').Picture} picture
   */
  constructor(connection, channel, picture) {
    this.#connection = connection;
    this.#channel = channel;
    this.#picture = picture;
  }

  start() {
    this.#connection.received.listen((data) => typeof data !== 'string' && this.#draw(data));
    this.#connection.lost.listen(() => {
      this.#generation++;
      this.#unacknowledged = 0;
    });
    document.addEventListener('visibilitychange', () => this.#acknowledge());
  }

  /** @param {ArrayBuffer} buffer */
  async #draw(buffer) {
    const generation = this.#generation;
    try {
      const update = readUpdate(buffer);
      if (!update) return;
      const { shown } = await this.#picture.draw(update);
      if (generation !== this.#generation) return;
      this.#unacknowledged = update.update;
      this.#acknowledge();
      if ((await shown) && generation === this.#generation) this.drawn.emit(update);
    } catch (error) {
      // The picture now has a hole that the server does not know of. A new connection sends all of it again.
      console.error(error);
      if (generation === this.#generation) this.#connection.drop();
    }
  }

  /** A hidden page holds its acknowledgement back, which stops the stream until someone looks again. */
  #acknowledge() {
    if (document.hidden || !this.#unacknowledged) return;
    this.#channel.send({ type: 'ack', update: this.#unacknowledged });
    this.#unacknowledged = 0;
  }
}
