// A client of the wire protocol with no browser, written from protocol/wire.md.
import { randomUUID } from 'node:crypto';
import { EventEmitter, once } from 'node:events';
import { PNG } from 'pngjs';
import WebSocket from 'ws';

const PATIENCE_MS = 60_000;

function parseUpdate(bytes) {
  const update = {
    type: 'update',
    exact: Boolean(bytes[1] & 1),
    update: bytes.readUInt32LE(4),
    sheet: bytes.readUInt32LE(8),
    tick: bytes.readUInt32LE(12),
    shown: bytes.readUInt32LE(16),
    patches: [],
  };
  for (let at = 20, left = bytes.readUInt16LE(2); left > 0; left--) {
    const count = bytes.readUInt16LE(at + 2);
    const cells = Array.from({ length: count }, (_, i) => [0, 2].map((k) => bytes.readUInt16LE(at + 12 + 4 * i + k)));
    const start = at + 12 + 4 * count;
    const end = start + bytes.readUInt32LE(at + 8);
    update.patches.push({ codec: bytes[at], cells, image: bytes.subarray(start, end) });
    at = end;
  }
  return update;
}

export class Painter extends EventEmitter {
  /** Every message so far, updates included. */
  heard = [];
  acknowledges = true;
  #read = new Map();

  /** Opens a socket and says nothing. */
  static async connect(server, { room = server.code, headers } = {}) {
    const painter = new Painter();
    painter.server = server;
    painter.socket = new WebSocket(`${server.origin.replace('http', 'ws')}/r/${room}/ws`, { headers });
    painter.closed = new Promise((resolve) =>
      painter.socket.on('close', (code, reason) => resolve({ code, reason: String(reason) })),
    );
    painter.socket.on('message', (data, binary) => painter.#hear(binary ? parseUpdate(data) : JSON.parse(data)));
    painter.socket.on('upgrade', (response) => (painter.tcp = response.socket));
    await once(painter.socket, 'open');
    painter.socket.on('error', () => {}); // the close that follows is what tests look at
    return painter;
  }

  static async join(server, { room, acknowledges = true, ...hello } = {}) {
    const painter = await Painter.connect(server, { room });
    painter.acknowledges = acknowledges;
    painter.hello(hello);
    painter.welcome = await painter.next('welcome');
    painter.number = painter.welcome.applied;
    await painter.next('sheet');
    return painter;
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
    const signal = AbortSignal.timeout(PATIENCE_MS);
    for (let at = this.#read.get(type) ?? 0; ; at++) {
      if (at === this.heard.length) await once(this, 'heard', { signal });
      this.#read.set(type, at + 1);
      if (this.heard[at].type === type && test(this.heard[at])) return this.heard[at];
    }
  }

  /** Resolves once the picture shows all that this painter has sent. */
  shown() {
    return this.next('update', (update) => update.shown >= this.number);
  }

  /** The same, once the picture is also exact. */
  exact() {
    return this.next('update', ({ exact, sheet, shown }) => exact && sheet === this.sheet.id && shown >= this.number);
  }

  /** RGBA of the open sheet, from the exact patches alone; zero where the last patch was not exact. */
  pixels() {
    const { picture_width: width, picture_height: height } = this.sheet;
    const picture = new PNG({ width: width + 64, height: height + 64, fill: true });
    const patches = this.heard.filter((m) => m.type === 'update' && m.sheet === this.sheet.id).flatMap((m) => m.patches);
    const newest = new Map(patches.flatMap((patch) => patch.cells.map((cell) => [String(cell), { patch, cell }])));
    for (const { patch, cell } of newest.values())
      if (patch.codec === 2) PNG.bitblt(PNG.sync.read(patch.image), picture, 0, 0, 64, 64, cell[0] * 64, cell[1] * 64);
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

  #hear(message) {
    if (message.type === 'sheet') this.sheet = message;
    if (message.type === 'update' && this.acknowledges) this.send({ type: 'ack', update: message.update });
    this.heard.push(message);
    this.emit('heard');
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
