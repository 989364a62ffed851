// Reading the wave sheets' graphs, hearing a probe, and hiding the answers from the class.
import assert from 'node:assert/strict';
import { browserTest, until } from './harness.js';
import {
  add,
  fitted,
  openWavePage,
  openWavePageAsHost,
  pixelsOf,
  startWaveSheet,
  TABLET,
  WHITE,
} from './wave-helpers.js';

/** 343 Hz, with a wavelength of 20 cells. */
const SOUND = { op: 'set', waves: 'sound', cell: 0.05, step_time: 0.025 / 343, steps: 8 };
const loudspeaker = (id, y) => ({ op: 'source', id, x: 20, y, frequency: 0.025 });
const SCENE = [
  SOUND,
  loudspeaker(1, 23.5),
  loudspeaker(2, 71.5),
  { op: 'screen', id: 3, x: 140, y: 47.5, angle: 90, length: 90 },
  { op: 'probe', id: 4, x: 120, y: 48 },
];

/** Runs in the page, and keeps the nodes that it plays through. */
function spyOnSound() {
  const { connect } = AudioNode.prototype;
  window.nodes = [];
  AudioNode.prototype.connect = function (target) {
    window.nodes.push(this);
    return connect.call(this, target);
  };
}

/** Runs in the page. */
function hasBrightRed(canvas) {
  const { data } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
  return data.some((red, i) => i % 4 === 0 && red > 200 && data[i + 1] < 20 && data[i + 2] < 20);
}

const soundOf = ({ page }) =>
  page.evaluate(() => {
    const [oscillator, volume] = window.nodes.slice(-2);
    return volume && { hertz: oscillator.frequency.value, volume: volume.gain.value, state: volume.context.state };
  });

browserTest('a pupil hears a probe on request, reads the graphs, and sees answers only when shown', async (harness) => {
  const { bot, holds } = await startWaveSheet(harness, 'ripple', [160, 96], ...SCENE);
  const relay = await harness.relay();
  const pupil = await openWavePage(harness, '', { ...TABLET, hasTouch: true, via: relay });
  const { page } = pupil;
  await page.evaluate(spyOnSound);
  await pupil.waitForText(/period 2\.9\d+ ms, 343 Hz/);
  assert.equal(await soundOf(pupil), undefined);
  const hears = (what, isSo) => until(what, async () => isSo(await soundOf(pupil)));
  await pupil.button('Listen at probe 1').click();
  await hears('the tone is loud', ({ hertz, volume }) => Math.abs(hertz - 343) < 0.1 && volume > 0.12 && volume < 0.25);
  bot.paint({ op: 'source', id: 2, phase: 180 });
  await hears('the probe is at a node', ({ volume }) => volume < 0.03);
  bot.paint({ op: 'source', id: 2, on: false });
  await hears('one loudspeaker is left', ({ volume }) => volume > 0.08);
  bot.paint({ op: 'section', id: 5, x: 80, y: 23.5, length: 100 }, { op: 'set', paused: true });
  await hears('a paused sheet is silent', ({ volume }) => volume < 0.01);

  await page.locator('.section figcaption', { hasText: 'Pressure' }).waitFor();
  await fitted(pupil);
  const graph = page.getByRole('slider', { name: 'Place on the section’s graph' });
  const { y, height } = await graph.boundingBox();
  const reads = async (cells) => {
    const text = await until(`the readout is at ${cells} cells`, async () => {
      const [, place, value] = /^(.+) m; Pressure (.+)$/.exec((await graph.getAttribute('aria-valuetext')) ?? '') ?? [];
      return place && Math.abs(Number(place.replace('−', '-')) / 0.05 - cells) < 0.3 && value;
    });
    assert.ok((await page.locator('.section .graph-readout').textContent()).includes(text));
    return Number(text.replace('−', '-').replace(/×10⁻.+/, 'e-4'));
  };
  const above = (cells) => [pupil.onScreen({ x: 80.5 + cells, y: 0 }).x, y + height / 2];
  const field = Buffer.from(await (await harness.fetch(`sheets/${harness.sheet}/field.npy`)).arrayBuffer());
  const cellAt = (x, row) => field.readFloatLE(field.length - 4 * (160 * (96 - row) - x));
  const assertReads = async (cells) => {
    const expected = (cellAt(80 + cells, 23) + cellAt(80 + cells, 24)) / 2;
    assert.ok(Math.abs((await reads(cells)) - expected) < 0.05, `the pressure at ${cells} is ${expected}`);
  };
  await page.mouse.move(...above(-20));
  await assertReads(-20);
  await page.touchscreen.tap(...above(15));
  await assertReads(15);
  await page.keyboard.press('Home');
  await assertReads(-50);
  await page.keyboard.press('Shift+ArrowRight');
  await assertReads(-48);
  await pupil.assertAccessible('.wave-layout');

  const showsTheory = async () => (await pixelsOf(pupil, '.screen canvas', WHITE)).length > 0;
  assert.ok(await showsTheory());
  const host = await openWavePageAsHost(harness);
  await host.button('Hide the answers from the class').click();
  await holds({ conceal: true });
  await until('theory is hidden', async () => !(await showsTheory()));
  for (const answer of ['Theory', 'period']) await page.getByText(answer).waitFor({ state: 'detached' });
  await host.page.getByRole('img', { name: 'Answers hidden from the class' }).waitFor();
  await host.waitForText('Theory');
  await host.button('Hide the answers from the class').click();
  await until('theory is revealed', showsTheory);

  bot.paint({ op: 'set', waves: 'light', cell: 32.5e-9 }, { op: 'remove', id: 5 });
  await until('650 nm makes red fringes', () => page.locator('.screen canvas').evaluate(hasBrightRed));
  await add(host, 'Measure', 'Side view');
  await page.locator('.section figcaption', { hasText: 'Electric field' }).waitFor();
  await hears('light is not heard', ({ state }) => state === 'closed');

  bot.paint(SOUND);
  await pupil.button('Listen at probe 1').click();
  await page.locator('.listen [aria-pressed=true]').waitFor();
  relay.cut();
  await hears('a lost link ends the tone', ({ state }) => state === 'closed');
});
