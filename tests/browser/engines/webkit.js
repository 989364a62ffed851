// WebKitGTK, which has Safari's engine, on a plain-http name. It needs a display, and speaks plain WebDriver.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, rm } from 'node:fs/promises';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { until } from '../harness.js';
import { startProxy } from './proxy.js';

const ENTER = '\ue007';

async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

/** @implements {import('./driver.js').Engine} */
class WebKit {
  errors = [];
  /** The number of its X display. */
  display = '';
  #url = '';
  #closers = [];

  /** @type {(host: string, size: { width: number, height: number }) => Promise<void>} */
  async start(host, { width, height }) {
    const home = await mkdtemp(join(tmpdir(), 'inkpond-webkit-'));
    this.#closers.push(() => rm(home, { recursive: true, force: true }));
    const proxy = await startProxy(host, (error) => this.errors.push(error));
    this.#closers.push(() => void proxy.close());

    const screen = ['-screen', '0', `${width}x${height + 100}x24`];
    const xvfb = await this.#spawn('Xvfb', ['-displayfd', '1', '-nolisten', 'tcp', ...screen]);
    [this.display] = await once(createInterface({ input: xvfb.stdout }), 'line');

    const port = await freePort();
    await this.#spawn('WebKitWebDriver', [`--port=${port}`], {
      PATH: process.env.PATH,
      HOME: home,
      LC_ALL: 'C.UTF-8',
      DISPLAY: `:${this.display}`,
      http_proxy: `http://127.0.0.1:${proxy.address().port}`,
      no_proxy: '127.0.0.1',
      NO_AT_BRIDGE: '1',
      // An emulated GPU would take the cores that the server needs.
      WEBKIT_DISABLE_COMPOSITING_MODE: '1',
    });
    this.#url = `http://127.0.0.1:${port}`;
    await until('WebKitWebDriver listens', () => this.command('GET', 'status').catch(() => null));

    const { sessionId } = await this.command('POST', 'session', { capabilities: {} });
    this.#url += `/session/${sessionId}`;
    this.#closers.push(() => fetch(this.#url, { method: 'DELETE' }));
    await this.command('POST', 'window/rect', { x: 0, y: 0, width, height });
  }

  /** Each child leads a process group, which ends with it. */
  async #spawn(program, flags, env = process.env) {
    const child = spawn(program, flags, { env, detached: true, stdio: ['ignore', 'pipe', 'ignore'] });
    await once(child, 'spawn');
    const exited = once(child, 'exit');
    const end = () => child.exitCode ?? child.signalCode ?? process.kill(-child.pid);
    process.once('exit', end);
    this.#closers.push(() => (end(), exited));
    return child;
  }

  async command(method, path, body) {
    const response = await fetch(`${this.#url}/${path}`, { method, body: body && JSON.stringify(body) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`WebKit: ${value.error}: ${value.message}`);
    return value;
  }

  goto = (url) => this.command('POST', 'url', { url });

  evaluate = (action, argument = null) =>
    this.command('POST', 'execute/sync', { script: `return (${action})(arguments[0]);`, args: [argument] });

  drag = (points) => {
    const [first, ...rest] = points.map((point) => ({ type: 'pointerMove', ...point }));
    const [down, up] = ['pointerDown', 'pointerUp'].map((type) => ({ type, button: 0 }));
    return this.#perform('pointer', [first, down, ...rest, up]);
  };

  type = (text) => {
    const keys = [...text.replaceAll('\n', ENTER)];
    const press = (value) => ['keyDown', 'keyUp'].map((type) => ({ type, value }));
    return this.#perform('key', keys.flatMap(press));
  };

  #perform(type, actions) {
    return this.command('POST', 'actions', { actions: [{ id: type, type, actions }] });
  }

  async close() {
    for (const close of this.#closers.splice(0).reverse()) await close();
  }
}

/** Resolves to a browser with one window of that size, in which `host` is this machine. */
export async function launchWebKit(host, size) {
  const webkit = new WebKit();
  await webkit.start(host, size).catch(async (error) => {
    await webkit.close();
    throw error;
  });
  return webkit;
}
