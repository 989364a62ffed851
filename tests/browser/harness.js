// What every browser test starts from: the real server, and Chromium windows on a plain-http name, as in a classroom.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { statfsSync } from 'node:fs';
import { after, test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { chromium } from 'playwright-core';
import { WireClient } from '../support/wire-client.js';
import { Relay } from '../support/relay.js';
import { Server } from '../support/server.js';
import { Image } from './image.js';
import { Window } from './window.js';

export const HOST = 'classroom';
const TEST_TIMEOUT_MS = 300_000;
/** Generous: a test waits for a condition, and this only bounds a failure. */
const WAIT_TIMEOUT_MS = 30_000;

function sharedMemoryBytes() {
  const { bavail, bsize } = statfsSync('/dev/shm');
  return bavail * bsize;
}

// The shell leaves out the toolbars, which full Chromium renders for every window even when it is headless.
const browser = await chromium.launch({
  executablePath: execFileSync('sh', ['-c', 'command -v chromium-headless-shell'], { encoding: 'utf8' }).trim(),
  args: [
    `--host-resolver-rules=MAP ${HOST} 127.0.0.1`,
    '--no-proxy-server',
    '--disable-gpu', // or a machine with no GPU emulates one, which takes the cores that the server needs
    '--js-flags=--no-sparkplug --no-maglev --no-turbofan', // no page lives long enough to repay compiling its scripts
  ],
  // Playwright keeps shared memory in files on disk, for containers whose /dev/shm is small.
  ignoreDefaultArgs: sharedMemoryBytes() >= 2 ** 30 ? ['--disable-dev-shm-usage'] : [],
  env: { ...process.env, LC_ALL: 'C.UTF-8' }, // in the C locale, a download with a foreign name is called "download"
});
after(() => browser.close());

// Fetching a room's modules one by one is half the cost of opening a page, so most pages get them as one file.
const ROOM_SCRIPT = fileURLToPath(new URL('../../client-web/start.js', import.meta.url));
const bundle = execFileSync('esbuild', [ROOM_SCRIPT, '--bundle', '--format=esm', '--log-level=error'], {
  maxBuffer: 2 ** 24,
}).toString('base64');

/** Playwright's own routing would hold up every request of the page, and turn its cache off. */
function serveBundle({ devtools }) {
  const responseHeaders = [{ name: 'Content-Type', value: 'text/javascript' }];
  devtools.on('Fetch.requestPaused', ({ requestId }) => {
    devtools
      .send('Fetch.fulfillRequest', { requestId, responseCode: 200, responseHeaders, body: bundle })
      .catch(() => {}); // the page has gone elsewhere
  });
  return devtools.send('Fetch.enable', { patterns: [{ urlPattern: '*/static/start.js' }] });
}

/** Runs in a page. With no wake lock, a host's page plays a video, for which Chromium wakes 60 times a second. */
function addWakeLock() {
  navigator.wakeLock ??= { request: async () => ({ release: async () => {} }) };
}

/** Resolves to the first truthy result of `probe`. */
export async function until(what, probe) {
  for (const deadline = Date.now() + WAIT_TIMEOUT_MS; Date.now() < deadline; await sleep(50)) {
    const result = await probe();
    if (result) return result;
  }
  assert.fail(`Gave up waiting until ${what}`);
}

class Harness {
  #closers = [];
  /** Uncaught exceptions and violations of the content security policy, from any window. */
  problems = [];
  /** The sheet on which people land. */
  sheet = 1;

  constructor(server) {
    this.server = server;
    this.#closers.push(() => server.close());
  }

  /** Someone with no browser, who costs next to nothing. */
  async bot(hello = {}, server = this.server) {
    const painter = await WireClient.join(server, hello);
    this.#closers.push(() => painter.socket.terminate());
    return painter;
  }

  /** Swaps the room's first sheet for one of another size. Most of what a join costs is the sheet's tiles. */
  async resize([width, height]) {
    const host = await this.bot({ key: this.server.hostKey, acknowledges: false });
    this.sheet = (await host.addSheet({ name: 'Sheet', width, height })).id;
    host.send({ type: 'remove_sheet', sheet: 1 });
    await host.next('sheets', ({ sheets }) => sheets.length === 1 && sheets[0].id === this.sheet);
    host.socket.close();
    await host.closed;
  }

  async relay() {
    const relay = await Relay.start(this.server.port);
    this.#closers.push(() => relay.close());
    return relay;
  }

  /**
   * A window with a profile of its own, at `path`. With `clock`, a test can step its time, and without `bundled` it
   * fetches the server's own modules. Without `wakeLock` it has none, as on plain http. `words` take the place of the
   * English ones. Other options are Playwright's, for the context.
   */
  async visit(path, { via = this.server, clock = false, bundled = true, wakeLock = bundled, words, ...options } = {}) {
    const context = await browser.newContext({
      viewport: { width: 800, height: 640 },
      reducedMotion: 'reduce',
      ...options,
    });
    this.#closers.push(() => context.close());
    context.setDefaultTimeout(WAIT_TIMEOUT_MS);
    if (words) await context.route('**/languages/en.json', (route) => route.fulfill({ json: words }));
    if (wakeLock) await context.addInitScript(addWakeLock);
    if (clock) await context.clock.install();
    const window = await this.watchPage(await context.newPage());
    if (bundled) await serveBundle(window);
    await window.page.goto(`http://${HOST}:${via.port}${path}`);
    return window;
  }

  /** Watches a page for faults, and gives it as a window. */
  async watchPage(page) {
    page.on('pageerror', (error) => this.problems.push(error.stack));
    page.on(
      'console',
      (message) => /Content Security Policy/.test(message.text()) && this.problems.push(message.text()),
    );
    return new Window(page, await page.context().newCDPSession(page));
  }

  /** Follows the painters' link, or the host's, and waits for the picture. */
  async join({ host = false, ...options } = {}) {
    const window = await this.visit(`/r/${this.server.code}/${host ? `#host=${this.server.hostKey}` : ''}`, options);
    await window.waitUntilExact();
    return window;
  }

  async picture(sheet = this.sheet) {
    return Image.fromPng(Buffer.from(await (await this.fetch(`sheets/${sheet}.png`)).arrayBuffer()));
  }

  /** Waits until a window has exactly the server's pixels. Comparing is slow, so it waits for rest first. */
  waitForSamePixels(window, sheet = this.sheet) {
    return until("the window has the server's pixels", async () => {
      await window.waitUntilExact();
      return (await window.picture()).equals(await this.picture(sheet));
    });
  }

  /** The events in a sheet's log. */
  async events(sheet = this.sheet) {
    const lines = (await (await this.fetch(`sheets/${sheet}.jsonl`)).text()).trim().split('\n');
    return lines.map((line) => JSON.parse(line)).filter(({ op }) => op && op !== 'end');
  }

  /** Waits until the log has an event with all these members. */
  waitForLogEvent(members, sheet = this.sheet) {
    const matches = (event) => Object.entries(members).every(([key, value]) => event[key] === value);
    return until(`the log has ${JSON.stringify(members)}`, async () => (await this.events(sheet)).find(matches));
  }

  /** Waits until `count` strokes have ended, checks that there are no more, and gives each as a list of its events. */
  async strokes(count, sheet = this.sheet) {
    const ends = ({ op }) => op === 'up' || op === 'cancel';
    const events = await until(`${count} strokes have ended`, async () => {
      const all = await this.events(sheet);
      return all.filter(ends).length >= count && all;
    });
    const strokes = [];
    for (const event of events) {
      if (event.op === 'down') strokes.push([event]);
      else if (event.op === 'move' || ends(event)) strokes.findLast(([down]) => down.who === event.who).push(event);
    }
    assert.equal(strokes.length, count);
    return strokes;
  }

  async close() {
    for (const close of this.#closers.reverse()) await close();
  }

  /** One of the room's routes, as the host. */
  async fetch(path) {
    const headers = { Authorization: `Bearer ${this.server.hostKey}` };
    const response = await fetch(`${this.server.link}${path}`, { headers });
    assert.equal(response.status, 200);
    return response;
  }
}

let addTest = test;

/** Loads a file, and runs its tests as subtests of `t`. Files that are run in this way share the browser. */
export async function runFile(t, url) {
  const subtests = [];
  addTest = (...parts) => subtests.push(t.test(...parts));
  await import(url);
  await Promise.all(subtests);
}

/** A test with a server of its own, and a first sheet of `size` if given. It also fails if a page throws. */
export function browserTest(name, body, size) {
  addTest(name, { timeout: TEST_TIMEOUT_MS }, async (t) => {
    const harness = new Harness(await Server.start());
    t.after(() => harness.close());
    if (size) await harness.resize(size);
    await body(harness, t);
    assert.deepEqual(harness.problems, []);
  });
}

/** A tool's width follows the sheet's height, so this has the lines of a full-size sheet for a third of the pixels. */
export const narrowSheetTest = (name, body) => browserTest(name, body, [640, 1080]);

/** Tests that start on a sheet which is cheap to join. */
export const smallSheetTest = (name, body) => browserTest(name, body, [896, 504]);
export const tinySheetTest = (name, body) => browserTest(name, body, [448, 252]);
