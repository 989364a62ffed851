// The pages under a sub-path, with no --public-url to tell the server of it.
import assert from 'node:assert/strict';
import { after } from 'node:test';
import { tinySheetTest } from '../browser/harness.js';
import { freePort, startProxy } from './proxy.js';

tinySheetTest('behind nginx at /art/, no page reaches outside it', async (harness) => {
  const { server } = harness;
  const port = await freePort();
  await startProxy({ after }, 'nginx', port, [server]);
  const baseUrl = `https://classroom:${port}/art/`;
  const window = await harness.visit('/healthz', { ignoreHTTPSErrors: true });
  const { page } = window;
  const strays = [];
  page.on('response', (response) => {
    const url = response.url();
    if (url.startsWith('https:') && (!url.startsWith(baseUrl) || response.status() >= 400)) strays.push(url);
  });

  await page.goto(baseUrl);
  await page.getByLabel('Type the code').fill(server.code);
  await window.press('Enter');
  await window.waitUntilExact();

  await page.goto(`${baseUrl}owner#key=${server.ownerKey}`);
  await Promise.all([page.waitForEvent('download'), window.button('Export all sheets: First room').click()]);
  await page.getByRole('link', { name: 'Open: First room' }).click();
  await window.waitUntilExact();
  await window.press('i');
  await page.getByRole('img', { name: 'QR code of the link' }).waitFor();
  assert.equal(await page.getByLabel('Link to join', { exact: true }).inputValue(), `${baseUrl}r/${server.code}/`);

  await window.press('Escape');
  await window.press('?');
  const check = await page.getByRole('link', { name: 'Browser check' }).evaluate(({ href }) => href);
  await Promise.all([page.waitForResponse('**/video.mp4'), page.goto(check)]);
  await window.waitForText('The server answers in');
  assert.deepEqual(strays, []);
});
