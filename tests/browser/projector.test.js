// Inviting the class, and what it sees on the projector.
import assert from 'node:assert/strict';
import jsQR from 'jsqr';
import { line as strokeEvents } from '../support/wire-client.js';
import { tinySheetTest, until } from './harness.js';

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

tinySheetTest('the QR holds a link that works and no secret, and a new code keeps the class in', async (harness) => {
  const host = await harness.join({ host: true, ...PROJECTOR });
  await host.button('Invite').click();
  const link = await readQr(host);
  assert.equal(link, host.page.url());
  assert.match(link, new RegExp(`^http://classroom:\\d+/r/${harness.server.code}/$`));
  await host.page.getByText('Nobody has come yet').click();
  await host.waitForText('same Wi-Fi');
  await host.assertAccessible('dialog');

  assert.equal(await host.page.evaluate(() => navigator.clipboard), undefined);
  await host.pressInDialog('Copy: Link to join');
  await host.page.getByRole('dialog').getByText('The link is copied.').waitFor();
  const pupil = await harness.visit(new URL(link).pathname);
  await host.waitForText('1 person has joined.');
  const name = await pupil.button(/^Connected.*2 here/).getAttribute('aria-label');

  await host.pressInDialog('Change the code');
  await host.pressInDialog('Change it');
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
  const stranger = await harness.visit(new URL(link).pathname);
  await stranger.warning('You cannot join').waitFor();

  await host.press('Escape');
  await host.sheets('Rename');
  await host.press('Control+v');
  assert.equal(await host.page.getByRole('textbox', { name: 'Name of the sheet' }).inputValue(), link.slice(0, 40));

  await host.page.goto(harness.server.hostLink.replace(harness.server.code, newLink.split('/').at(-2)));
  await host.button('Invite').click();
  await host.waitForText('So far, only this computer can join');
});

tinySheetTest('B on the projector and the host’s switch are one state, and it sets no other rule', async (harness) => {
  const host = await harness.join({ host: true });
  const pupil = await harness.bot();
  const key = (await harness.bot({ key: harness.server.hostKey })).last('rules').projector_key;
  const relay = await harness.relay();
  const projectorPage = await harness.visit(`/r/${harness.server.code}/#projector=${key}`, { via: relay });
  await projectorPage.waitUntilExact();
  const panel = await host.openPeople();
  const switchIs = (checked) => panel.getByRole('switch', { name: 'Blank the projector', checked }).waitFor();

  await projectorPage.press('b');
  await switchIs(true);
  assert.equal(await isBlack(projectorPage), true);
  await host.setRule('Blank the projector', false);
  await projectorPage.page.locator('#blackout').waitFor({ state: 'hidden' });

  const projector = await harness.bot({ projector: key });
  for (const [sender, rules] of [
    [projector, { blank: true, frozen: true }],
    [pupil, { blank: true }],
  ]) {
    sender.send({ type: 'rules', ...rules });
    assert.equal((await sender.next('refused')).reason, 'role');
    assert.deepEqual([sender.last('rules').blank, sender.last('rules').frozen], [false, false]);
  }

  relay.cut();
  await projectorPage.page.getByRole('alert').getByText(/./).waitFor();
  await projectorPage.press('b');
  assert.equal(await isBlack(projectorPage), true);
  relay.restore();
  await switchIs(true);
});

tinySheetTest(
  'the projector shows what the host chooses, exactly, with one pointer and no controls',
  async (harness) => {
    const host = await harness.join({ host: true });
    const pupil = await harness.bot();
    await host.press('i');
    await host.page.getByText('Link for a projector').click();
    const link = new URL(await host.page.getByRole('textbox', { name: 'Link for a projector' }).inputValue());
    assert.ok(!link.href.includes(harness.server.hostKey));
    const [popup] = await Promise.all([
      host.page.context().waitForEvent('page'),
      host.pressInDialog('Show on the projector'),
    ]);
    await popup.getByRole('img', { name: 'QR code' }).waitFor();
    assert.equal(popup.url(), `${host.page.url()}?projector`);
    await popup.close();
    await host.press('Escape');

    const projectorPage = await harness.visit(link.pathname + link.hash, PROJECTOR);
    assert.equal(await readQr(projectorPage), host.page.url());
    await projectorPage.assertAccessible();
    await host.setRule('Show the code and QR', false);
    await host.openPeople(2);
    await host.press('Escape');
    await projectorPage.page.reload();
    await projectorPage.waitForText(harness.server.code);
    assert.equal(new URL(projectorPage.page.url()).hash, '');
    assert.equal(await projectorPage.page.locator(':is(button, input, select):visible').count(), 0);

    pupil.paint(...strokeEvents([50, 50], [400, 200], { tool: 'pencil' }));
    await pupil.untilShown();
    await harness.waitForSamePixels(projectorPage);
    assert.equal(Math.round(projectorPage.box.width), 1024);
    await host.hover({ x: 100, y: 200 });
    const spot = projectorPage.onScreen({ x: 100, y: 200 });
    await until('the host’s pointer is the only one', async () => {
      const boxes = await projectorPage.page
        .locator('.cursor')
        .evaluateAll((all) => all.map((one) => one.getBoundingClientRect().toJSON()));
      return boxes.length === 1 && Math.hypot(boxes[0].x - spot.x, boxes[0].y - spot.y) < 2;
    });

    for (const window of [host, projectorPage]) {
      await window.press('x');
      await until('the wall is black', () => isBlack(projectorPage));
      await window.press('x');
      await projectorPage.page.locator('#blackout').waitFor({ state: 'hidden' });
    }

    await host.sheets('Add a sheet');
    await host.choice('Ripple tank').click();
    await host.page.getByRole('combobox', { name: 'Size' }).selectOption('small');
    await host.assertAccessible('dialog');
    await host.pressInDialog('Add');
    await projectorPage.page.locator('#stage[data-kind=ripple]').waitFor();
    assert.equal(await projectorPage.page.locator(':is(button, input, select):visible').count(), 0);
    await (await host.openPeople()).getByLabel('It shows').selectOption({ label: 'Sheet' });
    await projectorPage.page.locator('#stage[data-kind=ink]').waitFor();

    const keyless = await harness.visit(`${link.pathname}?projector`);
    await keyless.warning('The host has its link').waitFor();
  },
);
