// The real inkpond binary, on a free loopback port, with a data folder of its own.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';

export const BINARY = process.env.INKPOND ?? fileURLToPath(new URL('../../build/inkpond', import.meta.url));

const HOST_LINK = /^Host link: (http:\/\/\S+\/r\/([^/]+)\/#host=(\S+))$/;

export class Server {
  /** What the server has written to standard output and standard error, over all its runs. */
  output = '';
  port = 0;
  #flags;
  #child;
  #exit;

  /** Resolves once the server listens. `flags` follow the defaults, e.g. `['--threads', '1']`. */
  static async start(flags = []) {
    const server = new Server();
    server.#flags = flags;
    server.data = await mkdtemp(join(tmpdir(), 'inkpond-test-'));
    try {
      await server.#launch();
    } catch (error) {
      await rm(server.data, { recursive: true });
      throw error;
    }
    return server;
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

  /** Stops the server if it still runs, and starts it on the same port and data folder. */
  async restart() {
    await this.stop();
    await this.#launch();
  }

  /** Stops the server if it still runs, and removes its data folder. */
  async close() {
    await this.stop();
    await rm(this.data, { recursive: true, force: true });
  }

  async #launch() {
    const defaults = ['--port', String(this.port), '--data', this.data, '--backend', 'cpu'];
    const child = spawn(BINARY, ['serve', ...defaults, ...this.#flags], { stdio: ['ignore', 'pipe', 'pipe'] });
    const killOrphan = () => child.kill('SIGKILL');
    process.once('exit', killOrphan);
    this.#child = child;
    this.#exit = once(child, 'close')
      .then(([code, signal]) => ({ code, signal }))
      .finally(() => process.off('exit', killOrphan));
    child.stderr.setEncoding('utf8').on('data', (text) => (this.output += text));

    [, this.hostLink, this.code, this.hostKey] = await new Promise((resolve, reject) => {
      createInterface({ input: child.stdout }).on('line', (line) => {
        this.output += `${line}\n`;
        const match = HOST_LINK.exec(line);
        if (match) resolve(match);
      });
      this.#exit.then(() => reject(new Error(`${BINARY} ended without a host link:\n${this.output}`)), reject);
    });
    const url = new URL(this.hostLink);
    this.port = Number(url.port);
    this.origin = url.origin;
    this.link = url.origin + url.pathname;
  }
}
