// A client of the wire protocol with no browser, written from protocol/wire.md.
import { randomUUID } from 'node:crypto';
import { EventEmitter, once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { PNG } from 'pngjs';
import WebSocket from 'ws';

const TIMEOUT_MS = Number(process.env.PATIENCE_MS ?? 60_000);
/** Opening it is refused in its turn, so the refusal marks a place in the order of messages. */
const NO_SHEET = 4e9;

function parseUpdate(bytes) {
  const update = {
    type: bytes[1] & 2 ? 'thumbnail' : 'update',
    exact: Boolean(bytes[1] & 1),
    update: bytes.readUInt32LE(4),
    sheet: bytes.readUInt32LE(8),
    tick: bytes.readUInt32LE(12),
    shown: bytes.readUInt32LE(16),
    patches: [],
  };
  for (let at = 20, left = bytes.readUInt16LE(2); left > 0; left--) {
    const count = bytes.readUInt16LE(at + 2);
    const cells = Array.from({ length: count }, (_, i) => [bytes[at + 12 + 2 * i], bytes[at + 13 + 2 * i]]);
    const start = at + 12 + 2 * count;
    const end = start + bytes.readUInt32LE(at + 8);
    const [cellWidth, cellHeight] = [bytes.readUInt16LE(at + 4), bytes.readUInt16LE(at + 6)];
    update.patches.push({ codec: bytes[at], cells, cellWidth, cellHeight, image: bytes.subarray(start, end) });
    at = end;
  }
  return update;
}

export class WireClient extends EventEmitter {
  /** Every message so far, updates included. */
  received = [];
  acknowledges = true;
  #nextUnread = new Map();
  #awaitsRoundTrip = false;

  /** Opens a socket and says nothing. */
  static async connect(server, { room = server.code, headers } = {}) {
    const client = new WireClient();
    client.server = server;
    client.socket = new WebSocket(`${server.origin.replace('http', 'ws')}/r/${room}/ws`, { headers });
    client.closed = new Promise((resolve) =>
      client.socket.on('close', (code, reason) => resolve({ code, reason: String(reason) })),
    );
    client.socket.on('message', (data, binary) => client.#receive(binary ? parseUpdate(data) : JSON.parse(data)));
    client.socket.on('upgrade', (response) => (client.tcp = response.socket));
    await once(client.socket, 'open');
    client.socket.on('error', () => {}); // the close that follows is what tests look at
    return client;
  }

  static async join(server, { room, headers, acknowledges = true, ...hello } = {}) {
    const client = await WireClient.connect(server, { room, headers });
    client.acknowledges = acknowledges;
    client.hello(hello);
    client.welcome = await client.next('welcome');
    client.number = client.welcome.applied;
    await client.next('sheet');
    return client;
  }

  hello(members = {}) {
    this.hand = members.hand ?? randomUUID();
    this.send({ type: 'hello', version: 1, hand: this.hand, codecs: ['jpeg', 'png'], ...members });
  }

  send(message) {
    this.socket.send(JSON.stringify(message));
  }

  paint(...events) {
    this.send({ type: 'events', sheet: this.sheet.id, first: this.number + 1, events });
    this.number += events.length;
  }

  /** The next message of a type that passes the test, among those not yet looked at. */
  async next(type, test = () => true) {
    const signal = AbortSignal.timeout(TIMEOUT_MS);
    for (let at = this.#nextUnread.get(type) ?? 0; ; at++) {
      if (at === this.received.length) await this.#awaitMessage(type, signal);
      this.#nextUnread.set(type, at + 1);
      if (this.received[at].type === type && test(this.received[at])) return this.received[at];
    }
  }

  /** The newest message of a type so far. */
  last(type) {
    return this.received.findLast((message) => message.type === type);
  }

  /** Sends the messages, and resolves once the room has answered them all. */
  async roundTrip(...messages) {
    for (const message of messages) this.send(message);
    this.send({ type: 'open', sheet: NO_SHEET });
    this.#awaitsRoundTrip = true;
    const signal = AbortSignal.timeout(TIMEOUT_MS);
    while (this.#awaitsRoundTrip) await this.#awaitMessage('answer', signal);
  }

  /** Keeps only the newest message of each type. */
  pruneReceived() {
    this.received = [...new Map(this.received.map((message) => [message.type, message])).values()];
    this.#nextUnread.clear();
  }

  leave() {
    this.socket.close();
    return this.closed;
  }

  /** Resolves once the sheet has stopped changing. */
  async untilStill() {
    await this.untilShown();
    for (let before, now; !now || before !== now; await sleep(100)) [before, now] = [now, (await this.log()).state];
  }

  /** Resolves once the picture shows all that this client has sent. */
  untilShown() {
    return this.next('update', (update) => update.shown >= this.number);
  }

  /** The same, once the picture is also exact. */
  untilExact() {
    return this.next('update', ({ exact, sheet, shown }) => exact && sheet === this.sheet.id && shown >= this.number);
  }

  /** RGBA of the open sheet, from the exact patches alone; zero where the last patch was not exact. */
  pixels() {
    const { picture_width: width, picture_height: height } = this.sheet;
    const picture = new PNG({ width: width + 64, height: height + 64, fill: true });
    const patches = this.received
      .filter((m) => m.type === 'update' && m.sheet === this.sheet.id)
      .flatMap((m) => m.patches);
    for (const { codec, cells, cellWidth, cellHeight, image } of patches) {
      const source = codec === 2 ? PNG.sync.read(image) : new PNG({ width: cellWidth, height: cellHeight, fill: true });
      cells.forEach(([column, row], i) => {
        const top = codec === 2 ? i * cellHeight : 0;
        PNG.bitblt(source, picture, 0, top, cellWidth, cellHeight, column * cellWidth, row * cellHeight);
      });
    }
    const cropped = new PNG({ width, height });
    PNG.bitblt(picture, cropped, 0, 0, width, height, 0, 0);
    return cropped.data;
  }

  download(extension) {
    return fetch(`${this.server.link}sheets/${this.sheet.id}.${extension}`, {
      headers: { authorization: `Bearer ${this.welcome.token}` },
    });
  }

  async serverPixels() {
    return PNG.sync.read(Buffer.from(await (await this.download('png')).arrayBuffer())).data;
  }

  /** The open sheet's log, its events, and the live state that it must replay to. */
  async log() {
    const response = await this.download('jsonl');
    const text = await response.text();
    if (!response.ok) throw new Error(text);
    const events = text.trim().split('\n').slice(1, -1).map(JSON.parse);
    return { text, events, state: response.headers.get('inkpond-state') };
  }

  /** As a host: adds a small sheet and moves to it. */
  addSheet(members = {}) {
    this.send({ type: 'add_sheet', width: 330, height: 200, ...members });
    return this.next('sheet');
  }

  async #awaitMessage(awaited, signal) {
    await once(this, 'received', { signal }).catch(async () => {
      const closed = this.socket.readyState === WebSocket.CLOSED && JSON.stringify(await this.closed);
      throw new Error(
        `No ${awaited} came. ${closed ? `Closed: ${closed}` : `Last refusal: ${this.last('refused')?.text}`}`,
      );
    });
  }

  #receive(message) {
    if (message.type === 'sheet') this.sheet = message;
    if (message.update && this.acknowledges) this.send({ type: 'ack', update: message.update });
    if (this.#awaitsRoundTrip && message.text === 'There is no such sheet.') this.#awaitsRoundTrip = false;
    else this.received.push(message);
    this.emit('received');
  }
}

/** A whole stroke along a straight line: ten events. */
export function line([x0, y0], [x1, y1], tool = {}) {
  const moves = Array.from({ length: 8 }, (_, i) => {
    const t = (i + 1) / 8;
    return { op: 'move', x: x0 + (x1 - x0) * t, y: y0 + (y1 - y0) * t, pressure: 0.7, ms: 40 * (i + 1) };
  });
  return [{ op: 'down', x: x0, y: y0, pressure: 0.7, ms: 0, ...tool }, ...moves, { op: 'up', ms: 330 }];
}

export const WASH = { tool: 'brush', load: 0.5, size: 1, color: '#446bb8' };
