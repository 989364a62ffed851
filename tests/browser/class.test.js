// A host and pupils: who may paint, who is who, and who is in.
import assert from 'node:assert/strict';
import { line as strokeEvents } from '../support/wire-client.js';
import { tinySheetTest, until } from './harness.js';
import { line } from './window.js';

const AWKWARD_NAME = 'Zoë Мария 李明 محمد अनु 🎨 <b>"x"</b>';
/** Within a sentence, a name with right-to-left letters stands between these marks. */
const ISOLATED_NAME = `\u2068${AWKWARD_NAME}\u2069`;
const PHONE = { viewport: { width: 390, height: 700 }, hasTouch: true };

async function takeName(window, name, colour = 'Teal') {
  await (await window.openPeople()).getByRole('button', { name: 'Your name and colour' }).click();
  await window.page.getByRole('textbox', { name: 'Name' }).fill(name);
  await window.choice(colour).click();
  await window.assertAccessible('dialog');
  await window.pressInDialog('Save');
  await window.button(new RegExp(`^Connected.*${name}`)).waitFor();
}

tinySheetTest('a pupil’s tools follow the freeze, watch-only, the pen, the lock and their role', async (harness) => {
  const relay = await harness.relay();
  const [host, pupil] = [await harness.join({ host: true }), await harness.join({ via: relay })];
  const ben = await harness.bot({ name: 'Ben' });
  await takeName(pupil, 'Ana');
  const lineAt = (y) => line([40, y], [400, y], 6);
  const noLocalInk = (point) => until('no local ink is left', async () => (await pupil.pixel(point, 1))[3] === 0);

  // The freeze falls while part of the stroke is still on its way, and the hand goes on moving.
  await pupil.begin(lineAt(40).slice(0, 3));
  await until('the first part has landed', async () => (await harness.events()).some(({ x }) => x > 110));
  relay.delayMs = 200;
  await host.button('Freeze').click();
  await harness.strokes(1);
  await pupil.drag(lineAt(40).slice(3, 5));
  relay.delayMs = 0;
  await pupil.waitForText('The host has paused painting.');
  await pupil.drag(lineAt(40).slice(5));
  await noLocalInk({ x: 220, y: 40 });
  await pupil.lift({ x: 400, y: 40 });
  assert.equal(await pupil.button('Undo').count(), 0);
  await pupil.assertAccessible();
  await host.press('z');
  await pupil.waitForText('You can paint again.');
  assert.ok((await harness.events()).every(({ x = 0 }) => x < 170));

  await host.setRule('Pupils only watch');
  await host.assertAccessible();
  await pupil.waitForText('You are watching for now.');
  await pupil.stroke(lineAt(80));
  await noLocalInk({ x: 220, y: 80 });
  await host.button('Pass the pen to Ben').click();
  await pupil.waitForText(/Ben.? has the pen/);
  await ben.leave();
  await host.button('Take the pen back').click();
  await pupil.waitForText('You are watching for now.');
  await host.button('Pass the pen to Ana').click();
  await pupil.waitForText('You have the pen.');
  await pupil.stroke(lineAt(120));
  assert.deepEqual(
    (await harness.strokes(2)).map(([down]) => Math.round(down.y)),
    [40, 120],
  );
  await host.button('Pass the pen to Ana').click();
  await pupil.waitForText('You are watching for now.');
  await host.setRule('Pupils only watch', false);

  await pupil.button('Dry and fix').waitFor();
  await host.setRule('Lock the paper');
  await pupil.button('Dry and fix').waitFor({ state: 'hidden' });
  assert.equal(await pupil.button('Paper and water').count(), 0);

  for (const [role, news] of [
    ['Watches', 'You are watching for now.'],
    ['Co-host', 'You are now a host.'],
  ]) {
    await host.openPerson('Ana');
    await host.choice(role).click();
    await host.pressInDialog('Save');
    await pupil.waitForText(news);
  }
  await pupil.setRule('Share the wave controls');
  await (await host.openPeople()).getByRole('switch', { name: 'Share the wave controls', checked: true }).waitFor();
});

tinySheetTest(
  'the host lands with a black pen and no secret on show, and alone clears and undoes it',
  async (harness) => {
    const [host, pupil] = [await harness.join({ host: true }), await harness.join()];
    assert.equal(host.page.url(), pupil.page.url());
    assert.equal(await host.page.locator('dialog').count(), 0);
    const mark = line([100, 100], [300, 100], 4);
    await host.page.getByRole('slider', { name: 'Size' }).fill('1');
    await host.stroke(mark);
    const [[down]] = await harness.strokes(1);
    assert.deepEqual([down.tool, down.color], ['pen', '#000000']);
    const shows = (wanted) =>
      until(`the line shows: ${wanted}`, async () => (await pupil.showsInk(mark[2])) === wanted);
    await shows(true);

    await pupil.button('Menu').click();
    await pupil.assertAccessible('#bar');
    assert.equal(await pupil.button('Clear the sheet').count(), 0);
    await pupil.press('c');
    await pupil.waitForText('Only the host can clear');

    await host.press('c');
    await host.assertAccessible('dialog');
    await host.press('Enter');
    await host.page.locator('dialog').waitFor({ state: 'detached' });
    await host.press('c');
    await host.pressInDialog('Clear');
    await shows(false);
    await host.page.getByRole('status').getByRole('button', { name: 'Undo clear' }).click();
    await shows(true);

    await host.press('c');
    await host.pressInDialog('Clear');
    await shows(false);
    await harness.server.restart();
    await host.page.reload();
    await host.button('Menu').click();
    await pupil.waitForConnection();
    await host.button('Undo clear').click();
    await shows(true);
    assert.equal((await harness.events()).filter(({ op }) => op === 'clear').length, 2);
  },
);

tinySheetTest(
  'a name in any script stays text: on the cursor, in the list, on a download, and later',
  async (harness) => {
    const [host, pupil] = [await harness.join({ host: true, ...PHONE }), await harness.join()];
    await takeName(pupil, AWKWARD_NAME);
    const cursor = host.page.locator('.cursor', { hasText: AWKWARD_NAME });
    for (const point of [
      { x: 3, y: 100 },
      { x: 445, y: 240 },
    ]) {
      await pupil.hover(point);
      const spot = host.onScreen(point);
      await until('the cursor is where the pupil points', async () => {
        const { x, y } = await cursor.evaluate((node) => node.getBoundingClientRect().toJSON());
        return Math.hypot(x - spot.x, y - spot.y) < 1;
      });
      const label = await cursor.locator('bdi').boundingBox();
      assert.ok(label.width > 100 && label.x >= 0 && label.x + label.width <= 390, JSON.stringify(label));
    }
    assert.equal(await pupil.page.locator('.cursor').count(), 0);

    await host.sheets('A sheet each');
    await host.pressInDialog('Hand out');
    await pupil.waitForSheet(ISOLATED_NAME);
    // No file system takes every one of < > " and /.
    const { name } = await pupil.captureDownload(() => pupil.press('s'));
    assert.match(name, /^Zoë Мария 李明 محمد अनु 🎨 .b..x...b.\.png$/u);

    await harness.server.restart();
    await pupil.page.reload();
    await pupil.waitForSheet(ISOLATED_NAME);
    const entry = (await host.openPeople(2)).locator('.person', { hasText: AWKWARD_NAME });
    assert.equal(
      await entry.evaluate((node) => getComputedStyle(node, '::before').backgroundColor),
      'rgb(0, 116, 122)',
    );
    assert.equal(await host.page.locator('b').count(), 0);
  },
);

tinySheetTest(
  'the host gives a name and sheet back, renames, removes one of 35, and shuts the door',
  async (harness) => {
    const host = await harness.join({ host: true });
    const lastWeek = await harness.bot({ name: 'Mia' });
    await host.sheets('A sheet each');
    await host.choice('A copy of this one').click();
    await host.pressInDialog('Hand out');
    const { id } = await lastWeek.next('sheet');
    await lastWeek.next('rights', ({ sheet, barrier }) => sheet === id && !barrier);
    lastWeek.paint(...strokeEvents([100, 100], [400, 100], { size: 1 }));
    await lastWeek.untilShown();
    lastWeek.socket.close();
    await host.sheets('Bring everyone here');

    const pupil = await harness.join();
    await takeName(pupil, 'New tablet');
    await (await host.openPeople(2)).getByText('Not here now').waitFor();
    await host.openPerson('New tablet');
    await host.page.getByLabel('Here before').selectOption({ label: 'Give back the name and sheet of Mia' });
    await host.assertAccessible('dialog');
    await host.pressInDialog('Save');
    await pupil.button(/^Connected. Mia: 2 here/).waitFor();
    await pupil.sheets(/^Mia.*yours/);
    await until('last week’s line shows', () => pupil.showsInk({ x: 250, y: 100 }));
    await pupil.waitUntilExact();
    await pupil.stroke(line([100, 200], [400, 200], 2));
    await harness.strokes(2, lastWeek.sheet.id);

    await host.openPerson('Mia');
    await host.page.getByRole('textbox', { name: 'Name' }).fill(' \u200b');
    assert.equal(await host.page.locator('dialog input:invalid').count(), 1);
    await host.page.getByRole('textbox', { name: 'Name' }).fill('Mia K');
    await host.press('Enter');
    await pupil.button(/^Connected.*Mia K/).waitFor();

    await Promise.all(Array.from({ length: 33 }, () => harness.bot({ acknowledges: false })));
    await host.openPeople(35);
    await host.openPerson('Mia K');
    await host.pressInDialog('Remove from the room');
    await host.pressInDialog('Remove');
    await pupil.warning('The host has taken you out').waitFor();
    await pupil.page.reload();
    await pupil.warning('The host has taken you out').waitFor();
    await host.openPeople(34);

    await host.setRule('Close the door');
    const stranger = await harness.visit(`/r/${harness.server.code}/`);
    await stranger.warning(/You cannot join: .*closed/).waitFor();
    await host.page.getByText('Not here now').click();
    await host.openPerson('Mia K');
    await host.pressInDialog('Let back in');
    await host.page.locator('.person', { hasText: 'removed' }).waitFor({ state: 'detached' });
    await pupil.page.reload();
    await pupil.button(/^Connected. Mia K: 35 here/).waitFor();
  },
);
