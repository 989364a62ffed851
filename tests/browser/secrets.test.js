// No key is on a screen with a code or a QR, which a host may be showing to the class.
import assert from 'node:assert/strict';
import { Image } from './image.js';
import { tinySheetTest, until } from './harness.js';

tinySheetTest("the Invite card shows the QR or the projector's key, and always opens on the QR", async (harness) => {
  const host = await harness.join({ host: true });
  const { page } = host;
  const qr = page.getByRole('img', { name: 'QR code of the link' });
  const key = page.getByRole('textbox', { name: 'Link for a projector' });
  const code = page.getByLabel('Link to join', { exact: true });
  const shown = () => Promise.all([qr, code, key].map((part) => part.isVisible()));
  await host.press('i');
  await qr.waitFor();
  assert.deepEqual(await shown(), [true, true, false]);
  await page.getByText('Link for a projector').click();
  await key.waitFor();
  assert.deepEqual(await shown(), [false, false, true]);
  await host.press('Escape');
  await page.getByRole('dialog').waitFor({ state: 'detached' });
  await host.press('i');
  await qr.waitFor();
  assert.deepEqual(await shown(), [true, true, false]);
});

tinySheetTest("the owner's list of codes shows no key, and a host link covers it", async (harness) => {
  const { server } = harness;
  const window = await harness.visit(`/owner#key=${server.ownerKey}`, { viewport: { width: 1200, height: 900 } });
  const { page } = window;
  const clip = await page.getByText(server.code).boundingBox();
  const hasKey = async () => (await page.content()).includes(server.hostKey);
  assert.equal(await hasKey(), false);

  const codeShows = async () => new Set(Image.fromPng(await page.screenshot({ clip })).data).size > 4;
  assert.equal(await codeShows(), true);
  await window.button('Host link: First room').click();
  assert.ok((await page.getByLabel('Host link', { exact: true }).inputValue()).endsWith(server.hostKey));
  assert.equal(await codeShows(), false);
  await window.press('Escape');

  const witness = await harness.bot();
  await page.getByRole('link', { name: 'Open: First room' }).click({ button: 'middle' });
  await until('a host has come', () => witness.last('people')?.people.some(({ role }) => role === 'host'));
  await until('the key has gone again', async () => !(await hasKey()));
});
