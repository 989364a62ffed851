// The real inkpond binary, on a free loopback port, with a data folder of its own.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, readFile, rm } from 'node:fs/promises';
import { connect } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';

export const BINARY = process.env.INKPOND ?? fileURLToPath(new URL('../../build/inkpond', import.meta.url));

const TIMEOUT_MS = 60_000;
const HOST_LINK = /^Host link: (?<hostLink>\S+\/r\/(?<code>\w+)\/#host=(?<hostKey>\S+))$/m;
const OWNER_LINK = /^Owner's link.*: (?<ownerLink>\S+#key=(?<ownerKey>\S+))$/m;
const CRASH_SIGNALS = ['SIGSEGV', 'SIGABRT', 'SIGBUS', 'SIGFPE', 'SIGILL'];
const LISTENING = /listening on \S+, port (?<port>\d+),/;

export class Server {
  /** What the server has written to standard output and standard error, over all its runs. */
  output = '';
  port = 0;
  #flags;
  #env;
  #binary;
  #child;
  #exit;
  #crashed = false;

  /** Resolves once the server listens. `flags` follow the defaults, e.g. `['--threads', '1']`; `env` adds to ours. */
  static async start(flags = [], env = {}, binary = BINARY) {
    const server = new Server();
    server.#flags = flags;
    server.#env = env;
    server.#binary = binary;
    server.data = await mkdtemp(join(tmpdir(), 'inkpond-test-'));
    try {
      await server.#launch();
    } catch (error) {
      await rm(server.data, { recursive: true });
      throw error;
    }
    return server;
  }

  /** The same, for the length of a test. */
  static async startForTest(t, flags, env, binary) {
    const server = await Server.start(flags, env, binary);
    t.after(() => server.close());
    return server;
  }

  /** Whether it has not yet ended. */
  get running() {
    return this.#child.exitCode === null && this.#child.signalCode === null;
  }

  get pid() {
    return this.#child.pid;
  }

  /** Sends SIGTERM and resolves to `{ code, signal }`. The data folder stays. */
  stop() {
    this.#child.kill('SIGTERM');
    return this.#exit;
  }

  /** Sends SIGKILL and resolves to `{ code, signal }`. The data folder stays. */
  kill() {
    this.#child.kill('SIGKILL');
    return this.#exit;
  }

  /** Stops the server if it still runs, and starts it on the same port and data folder, with any more flags. */
  async restart(flags = []) {
    await this.stop();
    this.#flags = [...this.#flags, ...flags];
    await this.#launch();
  }

  /** Stops the server if it still runs, and removes its data folder. Fails if it has crashed, or a sanitizer has reported. */
  async close() {
    await this.stop();
    await rm(this.data, { recursive: true, force: true });
    if (!this.#crashed && !/Sanitizer|runtime error/.test(this.output)) return;
    console.error(this.output); // A test shows only its first failure, which is often just a lost connection.
    assert.fail('The server crashed, or a sanitizer reported something. Its output is above.');
  }

  /** One request. `secret` is a token or a key, and `json` a body. */
  fetch(path, { secret, json, headers, ...init } = {}) {
    return fetch(`${this.origin}/${path}`, {
      body: json && JSON.stringify(json),
      headers: { ...(secret && { authorization: `Bearer ${secret}` }), ...headers },
      ...init,
    });
  }

  /** Sends requests as they are on one connection, each once the last is answered. Resolves to all that came back. */
  async raw(requests) {
    const [first, ...rest] = [requests].flat();
    const socket = connect({ port: this.port, host: '127.0.0.1', noDelay: true }).setEncoding('utf8');
    let received = '';
    socket.write(first);
    for await (const text of socket) {
      received += text;
      if (rest.length > 0) socket.write(rest.shift());
    }
    return received;
  }

  /** As the owner: makes a room, and resolves to its entry. */
  async createRoom(name) {
    const response = await this.fetch('rooms', { method: 'POST', secret: this.ownerKey, json: { name } });
    if (!response.ok) throw new Error(await response.text());
    return response.json();
  }

  /** As the owner: the entries of all rooms. */
  async rooms() {
    return (await (await this.fetch('rooms', { secret: this.ownerKey })).json()).rooms;
  }

  async metric(name) {
    return Number(new RegExp(`^${name} (.*)$`, 'm').exec(await (await this.fetch('metrics')).text())[1]);
  }

  async #launch() {
    const defaults = ['--port', String(this.port), '--data', this.data, '--backend', 'cpu'];
    const child = spawn(this.#binary, ['serve', ...defaults, ...this.#flags], {
      stdio: ['ignore', 'pipe', 'pipe'],
      // With no bus to find, no server takes a lock on this machine's sleep.
      env: { ...process.env, DBUS_SYSTEM_BUS_ADDRESS: `unix:path=${this.data}/no-bus`, ...this.#env },
    });
    const killOrphan = () => child.kill('SIGKILL');
    process.once('exit', killOrphan);
    this.#child = child;
    child.on('exit', (_, signal) => (this.#crashed ||= CRASH_SIGNALS.includes(signal)));
    this.#exit = once(child, 'close')
      .then(([code, signal]) => ({ code, signal }))
      .finally(() => process.off('exit', killOrphan));

    const start = this.output.length;
    const printed = await new Promise((resolve, reject) => {
      let awaited = [HOST_LINK, OWNER_LINK, LISTENING];
      const onLine = (line) => {
        this.output += `${line}\n`;
        const matches = awaited.map((pattern) => pattern.exec(this.output.slice(start)));
        if (!matches.every(Boolean)) return;
        awaited = [];
        resolve(Object.assign({}, ...matches.map((match) => match.groups)));
      };
      for (const input of [child.stdout, child.stderr]) createInterface({ input }).on('line', onLine);
      this.#exit.then(() => reject(new Error(`${BINARY} ended without a host link:\n${this.output}`)), reject);
    });
    Object.assign(this, printed, { port: Number(printed.port) });
    this.origin = `${this.#flags.includes('--tls-key') ? 'https' : 'http'}://127.0.0.1:${this.port}`;
    this.link = `${this.origin}/r/${this.code}/`;
  }
}

/** The addresses on which the kernel listens at the server's port. */
export async function boundAddresses({ port }) {
  // A kernel may lack IPv6.
  const tables = await Promise.all(
    ['tcp', 'tcp6'].map((name) => readFile(`/proc/net/${name}`, 'utf8').catch(() => '')),
  );
  return [...tables.join('').matchAll(/^ *\d+: (\w+):(\w+) \S+ 0A /gm)]
    .filter((match) => parseInt(match[2], 16) === port)
    .map((match) => Buffer.from(match[1], 'hex').reverse().join('.'));
}

/** Resolves to the first truthy result of `check`, which is called repeatedly. */
export async function until(check) {
  for (const deadline = Date.now() + TIMEOUT_MS; Date.now() < deadline; await sleep(50)) {
    const result = await check();
    if (result) return result;
  }
  throw new Error(`this never came true: ${check}`);
}

/** Awaits a response that must have that status and those words. */
export async function assertRefused(pending, status, words) {
  const response = await pending;
  assert.match(`${response.status} ${await response.text()}`, new RegExp(`^${status} .*(?:${words.source})`));
  return response;
}
