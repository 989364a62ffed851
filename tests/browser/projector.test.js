// Inviting the class, and what it sees on the wall.
import assert from 'node:assert/strict';
import jsQR from 'jsqr';
import { line as strokeEvents } from '../support/wire-client.js';
import { tinyScene, until } from './harness.js';

const PROJECTOR = { viewport: { width: 1024, height: 768 } };

async function readQr(window) {
  await window.page.getByRole('img', { name: 'QR code' }).waitFor();
  const { data, width, height } = await window.screenshot();
  assert.deepEqual([width, height], [1024, 768]);
  return jsQR(new Uint8ClampedArray(data), width, height)?.data;
}

async function isBlack(window) {
  return (await window.screenshot()).data.every((value, i) => i % 4 === 3 || value === 0);
}

tinyScene('the QR holds a link that works and no secret, and a new code keeps the class in', async (studio) => {
  const host = await studio.join({ host: true, ...PROJECTOR });
  await host.button('Invite').click();
  const link = await readQr(host);
  assert.equal(link, host.page.url());
  assert.match(link, new RegExp(`^http://classroom:\\d+/r/${studio.server.code}/$`));
  await host.page.getByText('Nobody has come yet').click();
  await host.sees('same Wi-Fi');
  await host.accessible('dialog');

  assert.equal(await host.page.evaluate(() => navigator.clipboard), undefined);
  await host.answer('Copy: Link to join');
  await host.page.getByRole('dialog').getByText('The link is copied.').waitFor();
  const pupil = await studio.visit(new URL(link).pathname);
  await host.sees('1 person has joined.');
  const name = await pupil.button(/^Connected.*2 here/).getAttribute('aria-label');

  await host.answer('Change the code');
  await host.answer('Change it');
  const field = host.page.getByRole('textbox', { name: 'Link to join' });
  const newLink = await until(
    'the link is new',
    async () => ![link, ''].includes(await field.inputValue()) && field.inputValue(),
  );
  await host.page.getByText('The link is copied.').first().waitFor({ state: 'detached' });
  assert.equal(await readQr(host), newLink);
  await pupil.page.waitForURL(newLink);
  await pupil.page.goto(link);
  await pupil.button(name).waitFor();
  const stranger = await studio.visit(new URL(link).pathname);
  await stranger.warning('You cannot join').waitFor();

  await host.press('Escape');
  await host.sheets('Rename');
  await host.press('Control+v');
  assert.equal(await host.page.getByRole('textbox', { name: 'Name of the sheet' }).inputValue(), link.slice(0, 40));

  await host.page.goto(studio.server.hostLink.replace(studio.server.code, newLink.split('/').at(-2)));
  await host.button('Invite').click();
  await host.sees('This link works on this computer only');
});

tinyScene('B on the projector and the host’s switch are one state, and it sets no other rule', async (studio) => {
  const host = await studio.join({ host: true });
  const pupil = await studio.bot();
  const key = (await studio.bot({ key: studio.server.hostKey })).last('rules').projector_key;
  const relay = await studio.relay();
  const wall = await studio.visit(`/r/${studio.server.code}/#projector=${key}`, { via: relay });
  await wall.settled();
  const panel = await host.openPeople();
  const switchIs = (checked) => panel.getByRole('switch', { name: 'Blank the projector', checked }).waitFor();

  await wall.press('b');
  await switchIs(true);
  assert.equal(await isBlack(wall), true);
  await host.rule('Blank the projector', false);
  await wall.page.locator('#blind').waitFor({ state: 'hidden' });

  const projector = await studio.bot({ projector: key });
  for (const [sender, rules] of [
    [projector, { blank: true, frozen: true }],
    [pupil, { blank: true }],
  ]) {
    sender.send({ type: 'rules', ...rules });
    assert.equal((await sender.next('refused')).reason, 'role');
    assert.deepEqual([sender.last('rules').blank, sender.last('rules').frozen], [false, false]);
  }

  relay.cut();
  await wall.page.getByRole('alert').getByText(/./).waitFor();
  await wall.press('b');
  assert.equal(await isBlack(wall), true);
  relay.restore();
  await switchIs(true);
});

tinyScene('the projector shows what the host chooses, exactly, with one pointer and no controls', async (studio) => {
  const host = await studio.join({ host: true });
  const pupil = await studio.bot();
  await host.press('i');
  await host.page.getByText('Link for a projector').click();
  const link = new URL(await host.page.getByRole('textbox', { name: 'Link for a projector' }).inputValue());
  assert.ok(!link.href.includes(studio.server.hostKey));
  const [popup] = await Promise.all([host.page.context().waitForEvent('page'), host.answer('Show on the projector')]);
  await popup.getByRole('img', { name: 'QR code' }).waitFor();
  assert.equal(popup.url(), `${host.page.url()}?projector`);
  await popup.close();
  await host.press('Escape');

  const wall = await studio.visit(link.pathname + link.hash, PROJECTOR);
  assert.equal(await readQr(wall), host.page.url());
  await wall.accessible();
  await host.rule('Show the code and QR', false);
  await host.openPeople(2);
  await host.press('Escape');
  await wall.page.reload();
  await wall.sees(studio.server.code);
  assert.equal(new URL(wall.page.url()).hash, '');
  assert.equal(await wall.page.locator(':is(button, input, select):visible').count(), 0);

  pupil.paint(...strokeEvents([50, 50], [400, 200], { tool: 'pencil' }));
  await pupil.untilShown();
  await studio.matched(wall);
  assert.equal(Math.round(wall.box.width), 1024);
  await host.hover({ x: 100, y: 200 });
  const spot = wall.onScreen({ x: 100, y: 200 });
  await until('the host’s pointer is the only one', async () => {
    const boxes = await wall.page
      .locator('.cursor')
      .evaluateAll((all) => all.map((one) => one.getBoundingClientRect().toJSON()));
    return boxes.length === 1 && Math.hypot(boxes[0].x - spot.x, boxes[0].y - spot.y) < 2;
  });

  for (const window of [host, wall]) {
    await window.press('x');
    await until('the wall is black', () => isBlack(wall));
    await window.press('x');
    await wall.page.locator('#blind').waitFor({ state: 'hidden' });
  }

  await host.sheets('Add a sheet');
  await host.choice('Ripple tank').click();
  await host.page.getByRole('combobox', { name: 'Size' }).selectOption('small');
  await host.accessible('dialog');
  await host.answer('Add');
  await wall.page.locator('#stage[data-kind=ripple]').waitFor();
  assert.equal(await wall.page.locator(':is(button, input, select):visible').count(), 0);
  await (await host.openPeople()).getByLabel('It shows').selectOption({ label: 'Sheet' });
  await wall.page.locator('#stage[data-kind=ink]').waitFor();

  const keyless = await studio.visit(`${link.pathname}?projector`);
  await keyless.warning('The host has its link').waitFor();
});
