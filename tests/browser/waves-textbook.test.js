// Textbook problems, worked through the page in real units. The waves themselves must give the textbook's answers.
import assert from 'node:assert/strict';
import { browserTest, until } from './harness.js';
import {
  add,
  clickDataMenu,
  openWavePage,
  openWavePageAsHost,
  select,
  selected,
  startWaveSheet,
  TABLET,
  type,
  watchLabels,
} from './wave-helpers.js';

const HURRIED = { op: 'set', steps: 32, view: 'amplitude' };
const ACROSS = { angle: 90, length: 400 };

function assertWithin(share, actual, expected, what) {
  assert.ok(Math.abs(actual / expected - 1) < share, `${what} is ${actual}, not ${expected}`);
}

/** Waits for the page's own account of the waves, which stands in the corner of the sheet. */
const legend = (window, name) => window.page.getByRole('img', { name }).waitFor();

async function inSettings(window, change) {
  await window.button('Settings').click();
  await change();
  await window.press('Escape');
}

/** Lets the waves run for so many steps, and then pauses them. */
async function run({ bot, holds }, steps) {
  bot.send({ type: 'readings' });
  const { time: start } = await bot.next('readings', ({ whole }) => whole);
  bot.paint({ op: 'set', paused: false });
  await until('the waves have settled', () => bot.last('readings').time > start + steps);
  bot.paint({ op: 'set', paused: true });
  await holds({ paused: true });
}

/** The first and the last place in a stretch of a row where the height rises through zero, and the waves between. */
async function wavesBetween(harness, width, y, from, to) {
  const bytes = await (await harness.fetch(`sheets/${harness.sheet}/field.npy`)).arrayBuffer();
  const row = new Float32Array(bytes, 10 + new DataView(bytes).getUint16(8, true)).subarray(y * width);
  const rises = [];
  for (let x = from; x < to; x++) if (row[x] < 0 && row[x + 1] >= 0) rises.push(x + row[x] / (row[x] - row[x + 1]));
  return { first: rises[0], last: rises.at(-1), count: rises.length - 1 };
}

browserTest('343 Hz is 1.00 m long in air, and keeps its frequency in a slower medium', async (harness) => {
  const instruments = [
    { op: 'probe', id: 1, x: 100, y: 32 },
    { op: 'probe', id: 2, x: 240, y: 32 },
    { op: 'ruler', id: 3, x: 100, y: 50, length: 10 },
  ];
  const tank = await startWaveSheet(harness, 'ripple', [320, 64], { ...HURRIED, paused: true }, ...instruments);
  const { bot, holds } = tank;
  const host = await openWavePageAsHost(harness);
  const says = await watchLabels(host);

  /** Lays the ruler over a whole number of the waves, and reads it. */
  async function metresPerWave(from, to) {
    const { first, last, count } = await wavesBetween(harness, 320, 32, from, to);
    bot.paint({ op: 'ruler', id: 3, x: (first + last) / 2, length: last - first });
    const [, metres] = await says(new RegExp(`^([\\d.]+) m = (${count}\\.[01]|${count - 1}\\.[89]) λ$`));
    return metres / count;
  }
  /** From the periods that the two probes time. */
  async function assertProbesHear(hertz) {
    const caption = await host.page.locator('.traces figcaption').textContent();
    const periods = [...caption.matchAll(/period ([\d.]+) ms/g)].map(([, milliseconds]) => milliseconds / 1000);
    assert.equal(periods.length, 2, caption);
    for (const period of periods) assertWithin(0.005, 1 / period, hertz, 'f');
  }

  await inSettings(host, () => host.choice('Sound').click());
  await holds({ waves: 'sound' });
  await add(host, 'Source', 'Plane');
  await selected(host, 'Plane source');
  await legend(host, 'f = 570 Hz, λ = 0.602 m, v = 343 m/s');
  const { id } = await holds({ op: 'source' });
  await type(host, 'Frequency', '343');
  // Longer, so that no wave spreads from its ends into so narrow a tank.
  bot.paint({ op: 'source', id, ...ACROSS }, { op: 'region', id: 4, ...ACROSS, x: 360, y: 32, width: 380, index: 1.5 });
  await legend(host, 'f = 343 Hz, λ = 1.00 m, v = 343 m/s. n = 1.5, λ = 0.667 m, v = 229 m/s');
  await run(tank, 1600);
  assertWithin(0.02, await metresPerWave(35, 168), 1, 'λ in air');
  assertWithin(0.02, await metresPerWave(175, 315), 1 / 1.5, 'λ beyond the boundary');
  await assertProbesHear(343);

  // The slowest speed that the slider offers makes the shortest waves, which are the least accurate.
  await inSettings(host, () => host.page.getByRole('slider', { name: 'Wave speed' }).press('Home'));
  await until('the waves are slower', () => tank.settings().speed < 0.3);
  const shown = await host.page.locator('.instruments').getAttribute('aria-label');
  const [, inGlass] = /^f = 343 Hz.* n = 1.5, λ = ([\d.]+) m, v = \d+(\.\d)? m\/s\. The scale/.exec(shown);
  await run(tank, 4000);
  assertWithin(0.02, await metresPerWave(175, 260), inGlass, 'the shortest λ');
  await assertProbesHear(343);

  await select(host, 'Plane source');
  await host.button('All values').click();
  await type(host, 'Wavelength', '0.25');
  await legend(host, /λ = 0\.250 m.*too short to be accurate/);
  await type(host, 'Frequency', '0');
  await host.waitForText('Frequency must be more than zero.');
  await host.assertAccessible();
  await host.button('All values').click();
  await host.button('Source on').click();
  await holds({ id, on: false });
  await host.button('Send one pulse').click();
  await harness.waitForLogEvent({ op: 'pulse', id });
});

browserTest('650 nm through two slits gives fringes λL/d apart, with decimal commas', async (harness) => {
  const scene = [
    { op: 'source', id: 1, shape: 'line', ...ACROSS, x: 10, y: 95.5 },
    { op: 'wall', id: 2, shape: 'slits', ...ACROSS, x: 29.5, y: 95.5, gap: 16, thickness: 2 },
    { op: 'screen', id: 3, x: 630, y: 95.5, angle: 90, length: 140 },
    { op: 'ruler', id: 4, x: 330, y: 170, length: 600 },
  ];
  const tank = await startWaveSheet(harness, 'ripple', [640, 192], { ...HURRIED, speed: 0.7, paused: true }, ...scene);
  const host = await openWavePageAsHost(harness, { ...TABLET, locale: 'it-IT' });
  const says = await watchLabels(host);
  await inSettings(host, () => host.choice('Light').click());
  await select(host, 'Plane source');
  await type(host, 'Wavelength', '650');
  await select(host, 'Slits');
  await type(host, 'Slit spacing', '3,9');
  await tank.holds({ spacing: 156 });
  await legend(host, 'f = 461 THz, λ = 650 nm, v = 3,00 × 10⁸ m/s');
  await says('15 µm = 23,1 λ');
  await run(tank, 2000);

  const { bytes } = await host.captureDownload(() => clickDataMenu(host, 'Screen graph (CSV)'));
  const [header, ...lines] = String(bytes).trim().split('\r\n');
  assert.match(header, /^from centre \(µm\);/);
  assert.ok(
    lines.every((line) => /^([-\d,e+]+;){3}[-\d,e+]+$/.test(line)),
    lines[0],
  );
  const rows = lines.map((line) => line.replaceAll(',', '.').split(';').map(Number));
  const spacing = (0.65 * 15) / 3.9;
  const darkest = (side) =>
    rows.filter(([place]) => side * place > 0 && side * place < spacing).reduce((a, b) => (a[3] < b[3] ? a : b))[0];
  assertWithin(0.03, darkest(1) - darkest(-1), spacing, 'the spacing of the fringes');

  const pupil = await openWavePage(harness, '', { ...TABLET, locale: 'ar-EG' });
  const pupilSays = await watchLabels(pupil);
  await legend(pupil, 'λ = ٦٥٠ nm');
  tank.bot.paint({ op: 'set', conceal: true });
  await legend(pupil, 'f = ٤٦١ THz. Predict first: the answers are hidden. The scale bar');
  await pupilSays('١٥ µm');
  await legend(host, 'λ = 650 nm');
});
