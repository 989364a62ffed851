// The main flow in Chromium, Firefox and WebKit, with real input events and the server's own modules.
import assert from 'node:assert/strict';
import { after } from 'node:test';
import { line as strokeEvents } from '../support/wire-client.js';
import { Driver, engineOf, exactPicture, WINDOW } from './engines/driver.js';
import { launchFirefox } from './engines/firefox.js';
import { launchWebKit } from './engines/webkit.js';
import { browserTest, HOST, tinySheetTest, until } from './harness.js';
import { CALM, watchWaves } from './video-checks.js';
import { installSpy } from './video-spy.js';
import { line } from './window.js';

const LOST = 'The connection is lost';

/** One person's way through a lesson. A bot is the other painter, and the room's first host. */
class Lesson {
  constructor(harness, driver, relay, bot) {
    Object.assign(this, { harness, driver, relay, bot });
  }

  /** Resolves to the picture, once the page has exactly the server's. */
  samePicture() {
    return until("the page has the server's pixels", async () => {
      const picture = await exactPicture(this.driver);
      return picture?.equals(await this.harness.picture()) && picture;
    });
  }

  /** Dries the sheet once it has that many strokes, and checks that the page has ink at each point. */
  async assertInked(strokes, ...points) {
    await this.harness.strokes(strokes);
    this.bot.paint({ op: 'fix' });
    await this.bot.untilShown();
    const picture = await this.samePicture();
    for (const point of points) assert.ok(picture.isInked(point), `ink at ${point.x}, ${point.y}`);
    assert.ok(!picture.isInked({ x: 20, y: 20 }));
  }

  async joinByCode() {
    const { driver } = this;
    await driver.goto(`http://${HOST}:${this.relay.port}/`);
    assert.equal(await driver.evaluate(() => isSecureContext), false);
    await driver.click('', '#code');
    await driver.type(`${this.harness.server.code.toLowerCase()}\n`);
    await driver.sees('button', 'Connected');
    await this.samePicture();
  }

  async paintTogether() {
    const [own, theirs] = [line([60, 80], [380, 80], 4), strokeEvents([60, 130], [380, 130], { size: 1 })];
    await this.driver.type(']]]');
    this.bot.paint(...theirs.slice(0, 5));
    await this.driver.stroke(own);
    this.bot.paint(...theirs.slice(5));
    await this.assertInked(2, own[2], { x: 220, y: 130 });
  }

  /** Resolves to the person's entry in the room's list. */
  async takeName() {
    const { driver } = this;
    await driver.click('Connected');
    await driver.click('Your name and colour');
    await driver.sees('dialog:modal');
    await driver.type('Ana\n');
    await driver.until('the dialog has closed', () => !document.querySelector('dialog'));
    return until('the room has the name', () => this.bot.last('people').people.find(({ name }) => name === 'Ana'));
  }

  async paintOffline() {
    const stroke = line([60, 180], [380, 180], 4);
    this.relay.cut();
    await this.driver.sees('[role=alert]', LOST);
    await this.driver.stroke(stroke);
    await this.harness.strokes(2);
    this.relay.restore();
    await this.driver.sees('button', 'Connected. Ana');
    await this.assertInked(3, stroke[2]);
  }

  async openPreset({ person }) {
    const { driver, bot, harness } = this;
    await bot.roundTrip({ type: 'set_role', person, role: 'host' });
    await driver.click('Sheets');
    await driver.click('Add a sheet');
    await driver.click('Pick a wave demonstration', 'dialog button');
    await driver.click('Spreading packet', 'dialog button');
    await driver.sees('.lesson h2', 'Spreading packet');
    harness.sheet++;
    const look = () => driver.evaluate(() => document.querySelector('.sheet canvas').toDataURL());
    const seen = new Set();
    await until('the packet moves', async () => seen.add(await look()).size > 2);
    await driver.click('Pause');
    await harness.waitForLogEvent({ op: 'set', paused: true });
    await this.samePicture();
  }
}

/** @param {import('./engines/driver.js').Engine} engine */
async function mainFlow(harness, engine) {
  const driver = new Driver(engine);
  const lesson = new Lesson(harness, driver, await harness.relay(), await harness.bot({ key: harness.server.hostKey }));
  await lesson.joinByCode();
  await lesson.paintTogether();
  const person = await lesson.takeName();
  await lesson.paintOffline();
  await lesson.openPreset(person);

  // An error on purpose shows that the engine reports them, and that all the earlier ones have arrived.
  await driver.evaluate(() => void import('/static/ui/dom.js').then(({ element }) => setTimeout(element, 0, '<')));
  await until('the error on purpose is reported', () => engine.errors.some((error) => /character/i.test(error)));
  assert.deepEqual(engine.errors.splice(0).slice(0, -1), []);
}

tinySheetTest('Chromium runs the main flow', async (harness) => {
  const { page } = await harness.visit('/healthz', { bundled: false, viewport: WINDOW });
  await mainFlow(harness, engineOf(page, harness.problems));
});

tinySheetTest('WebKit runs the main flow', async (harness) => {
  const webkit = await launchWebKit(HOST, WINDOW);
  try {
    await mainFlow(harness, webkit);
  } finally {
    await webkit.close();
  }
});

/** Firefox reports a socket that has failed as it would an exception, and the tests cut sockets on purpose. */
const SOCKET_NOTICE = /^(The connection to|Firefox can.t establish a connection to the server at) ws:/;

/** Starting Firefox is a large part of its cost, so its tests share one. */
let firefox;
after(async () => (await firefox)?.close());

/** Runs `body` with Firefox's one page, and leaves that blank. */
async function inFirefox(harness, body) {
  const [page] = await (await (firefox ??= launchFirefox(HOST))).pages();
  await page.setViewport(WINDOW);
  page.on('pageerror', ({ message }) => SOCKET_NOTICE.test(message) || harness.problems.push(message));
  try {
    await body(page);
  } finally {
    await page.removeAllListeners('pageerror').goto('about:blank');
  }
}

tinySheetTest('Firefox runs the main flow', (harness) =>
  inFirefox(harness, (page) => mainFlow(harness, engineOf(page, harness.problems))),
);

browserTest('Firefox plays waves as video, and takes JPEG when the player or the link fails', (harness) =>
  inFirefox(harness, (page) =>
    watchWaves(harness, async (url) => {
      await page.evaluateOnNewDocument(installSpy, CALM);
      await page.goto(url);
      return page;
    }),
  ),
);
