// A teacher with no terminal: the page that a double click opens, letting the class in, the rooms, and stopping.
import assert from 'node:assert/strict';
import { Desktop } from '../support/desktop.js';
import { tinySheetTest } from './harness.js';

tinySheetTest('a double click leads to the room, lets the class in, and stops again', async (harness, t) => {
  // The harness's room is last week's.
  const { server } = harness;
  await server.stop();
  const desktop = await Desktop.create(t);
  const variables = { INKPOND_DATA: server.data, INKPOND_PORT: String(server.port) };
  const { ended } = desktop.launch(variables);
  const firstUrl = await desktop.nextUrl();
  const teacher = await harness.visit('/healthz');
  const { page } = teacher;
  await page.goto(firstUrl.href);
  await page.waitForURL(server.link);

  await teacher.button('Invite').click();
  const card = page.getByRole('dialog');
  await card.getByText('only this computer can join').waitFor();
  assert.equal(await card.locator('.poster').isVisible(), false);
  await teacher.assertAccessible();
  const opening = page.context().waitForEvent('page');
  await teacher.button('Show on the projector').click();
  const projector = await opening;
  await projector.getByText('only this computer can join').waitFor();
  assert.equal(await projector.locator('#poster').isVisible(), false);

  await teacher.button('Let the class in').click();
  await card.locator('.poster').waitFor();
  const { front, link } = await (await harness.fetch('invitation')).json();
  const address = new URL(front).host;
  for (const shown of [card, projector.locator('#poster')]) await shown.getByText(address, { exact: true }).waitFor();
  assert.equal(await card.getByRole('textbox', { name: 'Link to join' }).inputValue(), link);
  assert.ok(await page.evaluate(() => document.activeElement.closest('dialog')));
  await harness.bot({}, { ...server, origin: `http://127.0.0.2:${server.port}` });
  await card.getByText('1 person has joined').waitFor();
  await projector.close();
  await teacher.press('Escape');

  await teacher.openPeople();
  await teacher.button('Manage rooms').click();
  await page.getByText(server.code).waitFor();
  assert.doesNotMatch(await page.locator('.advice').textContent(), /Only this computer/);
  await server.createRoom('Class 4B');

  await page.goto(firstUrl.href);
  await page.getByRole('alert').getByText('works only once').waitFor();
  desktop.launch(variables);
  await page.goto((await desktop.nextUrl()).href);
  await teacher.button('Stop inkpond').waitFor();
  await teacher.assertAccessible();
  await page.getByRole('link', { name: 'Open: First room' }).click();

  await teacher.openPeople();
  await teacher.button('Stop inkpond').click();
  await teacher.button('Stop').click();
  await page.getByText('You can close this page').waitFor();
  assert.equal((await ended).status, 0);
  desktop.launch(variables);
  await page.getByText('You can close this page').waitFor({ state: 'detached' });
});
