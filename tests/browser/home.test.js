// The front page and the owner's page.
import assert from 'node:assert/strict';
import { Server } from '../support/server.js';
import { tinySheetTest, until } from './harness.js';

tinySheetTest('the front page forgives how a code is typed, and explains a wrong one', async (harness) => {
  const window = await harness.visit('/');
  const { page } = window;
  const type = async (text) => {
    await page.getByLabel('Type the code').fill(text);
    await window.press('Enter');
  };
  await type('abc');
  await page.getByRole('alert').getByText('six letters and digits').waitFor();
  await type('000 000');
  await page.getByRole('alert').getByText('No room has that code').waitFor();
  await window.assertAccessible();

  const { code } = harness.server;
  await type(` а${code.slice(1, 3).toLowerCase()} - ${code.slice(3)} `); // The first letter is Cyrillic.
  await window.waitUntilExact();
  assert.ok(page.url().endsWith(`/r/${code}/`));

  const open = await Server.start(['--open']);
  try {
    await page.goto(page.url().replace(/:\d+\/.*/, `:${open.port}/`));
    await window.button('Make a room').click();
    await page.getByLabel('Name of the room').fill('Club');
    await window.press('Enter');
    const link = await page.getByLabel('Host link', { exact: true }).inputValue();
    const { id, key, name } = (await open.rooms())[1];
    assert.deepEqual([name, link.endsWith(`/r/${id}/#host=${key}`)], ['Club', true]);
    await window.assertAccessible();
  } finally {
    await open.close();
  }
});

tinySheetTest('the owner makes, renames, exports, deletes and opens rooms', async (harness) => {
  const { server } = harness;
  const window = await harness.visit('/owner#key=wrong');
  const { page } = window;
  await page.getByRole('alert').getByText("not the owner's key").waitFor();
  await window.assertAccessible();
  await page.getByLabel('link or key').fill(server.ownerLink);
  await window.press('Enter');
  await page.getByRole('heading', { name: 'First room' }).waitFor();
  await page.reload();
  assert.ok(page.url().endsWith('/owner'));

  const name = '<b>"x"</b> 李明';
  await page.getByLabel('Name of a new room').fill('Draft');
  await window.press('Enter');
  await window.button('Rename: Draft').click();
  await page.getByRole('textbox', { name: 'Rename: Draft' }).fill(name);
  await window.press('Enter');
  await page.getByRole('heading', { name }).waitFor();
  await window.assertAccessible();

  const [download] = await Promise.all([
    page.waitForEvent('download'),
    window.button('Export all sheets: First room').click(),
  ]);
  assert.equal(download.suggestedFilename(), 'First room.zip');

  const pupil = await harness.bot({ room: (await server.rooms())[1].code, acknowledges: false });
  await window.button(`Delete: ${name}`).click();
  await window.button('Delete the room').click();
  await page.getByRole('status').getByText('is deleted').waitFor();
  assert.equal((await pupil.closed).code, 4004);
  assert.equal(await page.getByRole('listitem').count(), 1);

  const witness = await harness.bot();
  await page.getByRole('link', { name: 'Open: First room' }).click();
  await window.waitUntilExact();
  await until('a host has come', () =>
    witness.received.findLast(({ type }) => type === 'people')?.people.some(({ role }) => role === 'host'),
  );
});
