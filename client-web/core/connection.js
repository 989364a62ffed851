// One WebSocket that is kept alive: heartbeat, retries, and telling a dead network from a firewall.
import { Signal } from './signal.js';

/** @typedef {{ code: number, reason: string, blocked: boolean }} Disconnect `blocked`: pages load, but sockets do not. */

const TICK_MS = 1000;
/** How long the server may leave a ping unanswered; less after waking, when the socket has often died unannounced. */
const SILENCE_MS = 3000;
const WAKING_SILENCE_MS = 1500;
const OPEN_TIMEOUT_MS = 5000;
/** Long, since a newcomer who gave up on a slow welcome would rejoin as a second person. */
const GREETING_TIMEOUT_MS = 10_000;
/** One failure can be a server that went down between the probe and the socket. */
const FAILURES_TO_CALL_BLOCKED = 2;
const ABNORMAL_CLOSURE = 1006;

export class Connection {
  opened = new Signal();
  /** @type {Signal<string | ArrayBuffer>} */
  received = new Signal();
  /** @type {Signal<Disconnect>} Retries follow, unless a listener calls `stop`. */
  lost = new Signal();

  #url;
  /** @type {WebSocket | null} */
  #socket = null;
  /** No attempt is made before this time. */
  #resumeTime = Infinity;
  #failures = 0;
  #everReceived = false;
  #deadline = 0;

  /** @param {() => URL} url of the socket, asked before each attempt */
  constructor(url) {
    this.#url = url;
  }

  /** Starts the heartbeat. Nothing connects until `resume`. */
  start() {
    const wake = () => document.hidden || this.#check(WAKING_SILENCE_MS);
    document.addEventListener('visibilitychange', wake);
    window.addEventListener('pageshow', wake);
    window.addEventListener('online', wake);
    setInterval(() => this.#check(SILENCE_MS), TICK_MS);
  }

  stop() {
    this.pause(Infinity);
  }

  /** Connects now, whatever was stopped or paused. */
  resume() {
    this.pause(0);
    this.#connect();
  }

  /** @param {number} ms without a retry */
  pause(ms) {
    this.#resumeTime = performance.now() + ms;
  }

  get #stopped() {
    return performance.now() < this.#resumeTime;
  }

  /** @param {import('./messages.js').ClientMessage} message dropped if the socket is not open */
  send(message) {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(message));
  }

  /** Gives up on this socket, without waiting for a closing handshake that may never come. */
  drop(code = ABNORMAL_CLOSURE, reason = '') {
    const socket = this.#socket;
    if (!socket) return;
    this.#socket = null;
    this.#clearDeadline();
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close();
    this.lost.emit({ code, reason, blocked: this.#failures >= FAILURES_TO_CALL_BLOCKED });
  }

  #connect() {
    if (this.#socket || this.#stopped) return;
    const socket = new WebSocket(this.#url());
    socket.binaryType = 'arraybuffer';
    socket.onopen = () => {
      this.#clearDeadline();
      this.opened.emit();
    };
    socket.onmessage = ({ data }) => {
      this.#everReceived = true;
      this.#failures = 0;
      this.#clearDeadline();
      this.received.emit(data);
    };
    socket.onclose = ({ code, reason }) => {
      if (code !== ABNORMAL_CLOSURE) this.#failures = 0;
      this.drop(code, reason);
    };
    this.#socket = socket;
    this.#failures++;
    this.#expectWithin(OPEN_TIMEOUT_MS);
  }

  /** @param {number} silenceMs */
  #check(silenceMs) {
    if (this.#socket?.readyState === WebSocket.OPEN) {
      this.send({ type: 'ping' });
      this.#expectWithin(this.#everReceived ? silenceMs : GREETING_TIMEOUT_MS);
    } else if (!this.#socket && !this.#stopped) {
      this.#probe();
    }
  }

  /** Asks over plain HTTP first: browsers queue sockets behind one that hangs, and delay them after many failures. */
  async #probe() {
    const abort = new AbortController();
    setTimeout(() => abort.abort(), OPEN_TIMEOUT_MS);
    const response = await fetch('./', { cache: 'no-store', signal: abort.signal }).catch(() => null);
    if (response && response.status < 500) this.#connect();
    else if (!this.#socket) this.#failures = 0;
  }

  /** @param {number} ms */
  #expectWithin(ms) {
    this.#deadline ||= setTimeout(() => this.drop(), ms);
  }

  #clearDeadline() {
    clearTimeout(this.#deadline);
    this.#deadline = 0;
  }
}
