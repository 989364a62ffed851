// A pupil watches waves as video, on a bad link and with a player that fails. Chromium and Firefox both run this.
import assert from 'node:assert/strict';
import { HOST, until } from './harness.js';
import { exactPicture } from './engines/driver.js';
import { startWaveSheet } from './wave-helpers.js';

const [WIDTH, HEIGHT] = [320, 192];
/** A wall keeps the waves from this point, so its colour never changes. */
export const CALM = { x: 296, y: 96 };
const SCENE = [
  { op: 'source', id: 1, x: 60, y: 60, wavelength: 9, amplitude: 3 },
  { op: 'source', id: 2, x: 150, y: 130, wavelength: 13, amplitude: 3 },
  { op: 'wall', id: 3, x: 250, y: 96, angle: 90, length: 600 },
];
/** Of 255. The wrong matrix or range is off by more. */
const COLOR_TOLERANCE = 3;
const FRAMES = 10;
const SLOW_BYTES_PER_S = 25_000;
/** The pupil shares it with the host, and only the stream of half the size fits into that share. */
const LOW_CAP_KBIT = 1000;

const isVideo = (drawing) => drawing.isVideo;
const isImage = (drawing) => !drawing.isVideo;
const isVideoOfWidth = (width) => (drawing) => drawing.isVideo && drawing.width === width;

/** The pupil's page, which Playwright or Puppeteer drives. */
class Pupil {
  constructor(page) {
    this.page = page;
  }

  drawings(start = 0) {
    return this.page.evaluate((from) => window.spy.drawings.slice(from), start);
  }

  failures() {
    return this.page.evaluate(() => window.spy.failures);
  }

  setFault(fault) {
    return this.page.evaluate((name) => void (window.spy.fault = name), fault);
  }

  setHidden(hidden) {
    return this.page.evaluate((value) => window.spy.setHidden(value), hidden);
  }

  /** Waits for new drawings that pass the test. Meanwhile, a page that has given video up tries it again. */
  async sees(what, test, { retries = true } = {}) {
    const start = await this.page.evaluate(() => window.spy.drawings.length);
    await until(`the page draws ${what}`, async () => {
      if (retries) await this.page.evaluate(() => window.spy.retry());
      return (await this.drawings(start)).filter(test).length >= FRAMES;
    });
  }

  /** Video must outlast the step. A busy machine can make any player lag, so there are several attempts. */
  async keepsVideo(what, step) {
    for (let attempt = 0; attempt < 5; attempt++) {
      const before = await this.failures();
      await step();
      await this.sees(`video after ${what}`, isVideo);
      if ((await this.failures()) === before) return;
    }
    assert.fail(`The player never outlasts ${what}`);
  }
}

/** Video starts, follows the host's cap, and leaves an exact picture whenever the sheet rests. */
async function play(harness, pupil, host) {
  await pupil.sees('JPEG while it has no codec', isImage);
  assert.deepEqual((await pupil.drawings()).filter(isVideo), []);
  await pupil.setFault(null);

  await pupil.keepsVideo('being hidden', async () => {
    await pupil.setHidden(true);
    await pupil.setHidden(false);
  });
  await pupil.keepsVideo('a pause', async () => {
    host.paint({ op: 'set', paused: true });
    await until("the page has the server's pixels", async () =>
      (await exactPicture(pupil.page))?.equals(await harness.picture()),
    );
    host.paint({ op: 'set', paused: false });
  });
  await pupil.keepsVideo('a change of size', async () => {
    await host.roundTrip({ type: 'rules', kbit: 0 });
    await pupil.sees('video of the full size', isVideoOfWidth(WIDTH));
    await host.roundTrip({ type: 'rules', kbit: LOW_CAP_KBIT });
    await pupil.sees('video of half the size', isVideoOfWidth(WIDTH / 2));
  });
  await host.roundTrip({ type: 'rules', kbit: 0 });
}

async function failPlayer(pupil) {
  for (const fault of ['bad data', 'no autoplay', 'stall', 'lag']) {
    const before = await pupil.failures();
    await pupil.setFault(fault);
    await until(`the page gives video up for ${fault}`, async () => {
      if ((await pupil.failures()) > before) return true;
      await pupil.page.evaluate((count) => window.spy.failures === count && window.spy.retry(), before);
    });
    await pupil.sees(`JPEG after ${fault}`, isImage, { retries: false });
    if (fault === 'bad data') continue; // autoplay is refused only to a new player
    await pupil.setFault(null);
    await pupil.sees(`video after ${fault}`, isVideo);
  }
}

async function failLink(pupil, relay) {
  await pupil.keepsVideo('a dropped link', async () => {
    const greetings = () => pupil.page.evaluate(() => window.spy.greetings);
    const before = await greetings();
    relay.cut();
    relay.restore();
    await until('the page connects again', async () => (await greetings()) > before);
  });
  await pupil.sees('video of the full size', isVideoOfWidth(WIDTH));
  relay.bytesPerSecond = SLOW_BYTES_PER_S;
  await pupil.sees('smaller pictures on a slow link', ({ width }) => width < WIDTH);
  relay.bytesPerSecond = Infinity;
  await pupil.sees('video once the link is fast again', isVideo);
}

/** @param {(url: string) => Promise<object>} open gives a page at that address, with the spy in it */
export async function watchWaves(harness, open) {
  const { bot: host } = await startWaveSheet(harness, 'ripple', [WIDTH, HEIGHT], ...SCENE);
  const relay = await harness.relay();
  const pupil = new Pupil(await open(`http://${HOST}:${relay.port}/r/${harness.server.code}/`));
  assert.equal(await pupil.page.evaluate(() => isSecureContext), false);
  await play(harness, pupil, host);
  await failPlayer(pupil);
  await failLink(pupil, relay);

  // This also finds a black frame, at any moment of the test.
  const exact = (await harness.picture()).pixel(CALM);
  const error = ({ color }) => Math.max(...color.map((value, i) => Math.abs(value - exact[i])));
  const drawings = await pupil.drawings();
  const videoErrors = drawings
    .filter(isVideoOfWidth(WIDTH))
    .map(error)
    .sort((a, b) => a - b);
  const median = videoErrors[videoErrors.length >> 1];
  assert.ok(median <= COLOR_TOLERANCE, `video is ${median} away from ${exact}`);
  assert.deepEqual(
    drawings.filter((drawing) => error(drawing) > 32),
    [],
  );
}
