// The browser check, which shows what a device reports.
import assert from 'node:assert/strict';
import { browserTest, HOST, until } from './harness.js';
import { line } from './window.js';

const reportOf = ({ page }) => page.locator('textarea').inputValue();
const reports = (window, pattern) =>
  until(`the report has ${pattern}`, async () => pattern.test(await reportOf(window)));
const shows = ({ page }, label, text) => page.locator('dl > div', { hasText: label }).getByText(text).waitFor();

browserTest(
  'the check shows what a pen, a finger and a palm report, and copies that on plain http',
  async (harness) => {
    const window = await harness.visit('/', { hasTouch: true });
    const { page } = window;
    await page.getByRole('link', { name: 'Browser check' }).click();
    await shows(window, 'Storage', 'Works');
    await shows(window, 'WebSockets', 'Works');
    // A busy machine can make any player lag.
    await until('the sample has played', async () => {
      await reports(window, /^Video: (?!checking)/m);
      return /^Video: works, \d+ of 90 frames/m.test(await reportOf(window)) || window.button('Check again').click();
    });

    window.box = { ...(await page.locator('.pad').boundingBox()), scale: 1 };
    const start = Date.now() / 1000;
    const points = line([40, 40], [300, 100], 6).map((at, i) => ({
      ...at,
      force: 0.2 + i / 10,
      timestamp: start + i / 125,
    }));
    await window.begin(points.slice(0, -1));
    await window.pointer('mouseMoved', points.at(-1), { tiltX: 40 });
    await shows(window, 'Pressure', 'It varies from 0.2 to 0.8');
    await shows(window, 'Tilt', '40° from upright');
    await shows(window, 'Sample rate', '125 a second');
    await shows(window, 'Coalesced events', 'Not offered');
    await window.lift(points.at(-1));

    await window.touch('touchStart', { x: 100, y: 200, radius: 20 });
    await shows(window, 'Touch width', 'for a finger');
    await shows(window, 'Pressure', 'It does not vary');
    await window.touch('touchMove', { x: 130, y: 200, radius: 120 });
    await shows(window, 'Touch width', 'for a palm');
    await window.touch('touchCancel');
    await reports(window, /1 cancelled by the system/);
    await window.assertAccessible();

    const report = await reportOf(window);
    assert.match(report, /^Screen: 800 x 640, window 800 x 640, pixel ratio 1$/m);
    assert.match(report, /^Secure context: no$/m);
    assert.match(report, /Pointer: pen\n.*\n {2}Pressure: 0.20 to 0.80, varies\n {2}Tilt: 0 to 40 degrees/);
    assert.match(report, /Pointer: touch\n[^]*Width: 40 to 240 px, 1 taken for a palm/);
    assert.ok(!report.includes(HOST));
    await window.button('Copy').click();
    await window.waitForText('The report is copied.');
    const field = await page.evaluateHandle(() => document.body.appendChild(document.createElement('textarea')));
    await field.press('Control+v');
    assert.equal(await field.inputValue(), report);
  },
);

browserTest('the check names what fails, in the page’s language, and its report stays English', async (harness) => {
  const relay = await harness.relay();
  relay.blockWebSockets = true;
  const window = await harness.visit('/healthz', { via: relay, locale: 'de', viewport: { width: 320, height: 600 } });
  const { page } = window;
  await page.addInitScript(() => {
    Storage.prototype.setItem = () => {
      throw new DOMException('Full', 'QuotaExceededError');
    };
    HTMLMediaElement.prototype.play = () => Promise.reject(new DOMException('Refused', 'NotAllowedError'));
  });
  await page.goto(new URL('check', page.url()).href);
  for (const label of ['Speicher', 'WebSockets', 'Video']) await shows(window, label, 'Funktioniert nicht');
  await reports(window, /^Storage: refused\nWebSocket: blocked\nVideo: failed \(refused\) after 0 frames$/m);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 320);

  relay.cut();
  await window.button('Neu prüfen').click();
  await reports(window, /^WebSocket: the server is unreachable\nVideo: the server is unreachable$/m);
});
