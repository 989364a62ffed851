// JSON messages to and from the server, and telling the user when one may not have arrived.

import { Signal } from './signal.js';

/** @typedef {import('./messages.js').ClientMessage} ClientMessage */
/** @typedef {keyof import('./messages.js').ServerMessages} ServerType */
/**
 * @template {ServerType} [T=ServerType]
 * @typedef {import('./messages.js').ServerMessage<T>} ServerMessage
 */

/** @type {ClientMessage['type'][]} These only keep the page and the server in step. Nobody is told if one is lost. */
const ROUTINE = [
  'scene',
  'ack',
  'away',
  'language',
  'cursor',
  'view',
  'overview',
  'register',
  'readings',
  'timeline',
  'steer',
  'end_replay',
];
/** The members of messages that list people or sheets by name. */
const NAMED_LISTS = ['people', 'projectors', 'painters', 'sheets', 'versions'];
/** Close codes from here up are the server's own. It sends one only after reading all that came before. */
const FIRST_SERVER_CLOSE_CODE = 4000;

export class Channel {
  /** @type {Signal<ServerMessage>} */
  received = new Signal();
  /** @type {Signal<'offline' | 'doubtful'>} A message was not sent, or the connection was lost just after it. */
  unsent = new Signal();

  #session;
  /** Each message that matters is followed by a numbered ping, whose pong shows that it has arrived. */
  #lastPing = 0;
  #lastPong = 0;
  /** @type {Set<ServerType>} The types of the requests that are still unanswered. */
  #pending = new Set();

  /**
   * @param {import('./session.js').Session} session
   * @param {(name: string) => string} localName gives what the page calls a person or a sheet
   */
  constructor(session, localName) {
    this.#session = session;
    session.connection.received.listen((data) => {
      if (typeof data === 'string') this.received.emit(withLocalNames(JSON.parse(data), localName));
    });
    session.connection.lost.listen(({ code }) => {
      if (this.#lastPong < this.#lastPing && code < FIRST_SERVER_CLOSE_CODE) this.unsent.emit('doubtful');
      this.#lastPong = this.#lastPing;
    });
    this.on('pong', ({ at }) => (this.#lastPong = at ?? this.#lastPong));
  }

  /**
   * While offline a message is dropped, not queued: after a reconnection the room may no longer be what the user saw.
   * @param {ClientMessage} message
   */
  send(message) {
    const { live, connection } = this.#session;
    const routine = ROUTINE.includes(message.type);
    if (live) connection.send(message);
    if (live && !routine) connection.send({ type: 'ping', at: ++this.#lastPing });
    else if (!routine) this.unsent.emit('offline');
  }

  /**
   * @template {ServerType} T
   * @param {T | T[]} types
   * @param {(message: ServerMessage<T>) => void} handler
   * @returns {() => void} removes the handler
   */
  on(types, handler) {
    /** @type {string[]} */
    const wanted = Array.isArray(types) ? types : [types];
    return this.received.listen(
      (message) => wanted.includes(message.type) && handler(/** @type {ServerMessage<T>} */ (message)),
    );
  }

  /**
   * Sends a message that the server answers with one of the same type.
   * @template {'register' | 'names' | 'scene'} T
   * @param {T} type
   * @returns {Promise<ServerMessage<T> | undefined>} nothing if it is refused, if the connection is lost, or if it
   *   repeats one that is still unanswered, as after a second tap
   */
  async request(type) {
    if (this.#pending.has(type)) return undefined;
    this.send({ type });
    if (!this.#session.live) return undefined;
    this.#pending.add(type);
    const answer = await Promise.race([
      this.received.next(
        (message) => message.type === type || (message.type === 'refused' && message.reason === 'role'),
      ),
      this.#session.connection.lost.next().then(() => undefined),
    ]);
    this.#pending.delete(type);
    return answer?.type === type ? /** @type {ServerMessage<T>} */ (answer) : undefined;
  }
}

/** @type {(message: any, localName: (name: string) => string) => ServerMessage} */
function withLocalNames(message, localName) {
  const entries = message.type === 'picked' ? [message] : NAMED_LISTS.flatMap((list) => message[list] ?? []);
  for (const entry of entries) entry.name &&= localName(entry.name);
  return message;
}
