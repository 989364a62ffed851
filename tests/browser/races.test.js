// Races: second tabs, second taps, and a change of user while strokes are waiting.
import assert from 'node:assert/strict';
import { tinySheetTest, until } from './harness.js';
import { line } from './window.js';

const lineAt = (y) => line([60, y], [380, y], 4);
const asHost = (harness) => harness.bot({ key: harness.server.hostKey, acknowledges: false });

/** Leaves the window with pages but no socket, and a line that waits. */
async function drawCutOff(window, relay, y) {
  relay.blockWebSockets = true;
  relay.cut();
  relay.restore();
  await window.warning(/lost|blocks/).waitFor();
  await window.stroke(lineAt(y));
  await window.warning('Your strokes are waiting').waitFor();
}

async function secondTab(harness, window) {
  const tab = await harness.watchPage(await window.page.context().newPage());
  await tab.page.goto(window.page.url());
  return tab;
}

tinySheetTest('strokes that wait in one tab land once, though the code is scanned again', async (harness) => {
  const relay = await harness.relay();
  const first = await harness.join({ via: relay });
  await drawCutOff(first, relay, 50);
  const second = await secondTab(harness, first);
  await second.warning(/blocks/).waitFor();
  await first.stroke(lineAt(100));
  relay.blockWebSockets = false;
  for (const [index, tab] of [first, second].entries()) {
    await tab.waitForConnection();
    await tab.waitUntilExact();
    await tab.stroke(lineAt(150 + 50 * index));
  }
  const heights = await until('the last two lines are in the log', async () => {
    const ys = (await harness.events()).flatMap(({ op, y }) => (op === 'down' ? [Math.round(y / 50)] : []));
    return ys.includes(3) && ys.includes(4) && ys;
  });
  assert.deepEqual(heights.sort(), [1, 2, 3, 4]);
});

tinySheetTest(
  'strokes that wait when a tablet changes hands land on the sheet of whoever drew them',
  async (harness) => {
    const host = await asHost(harness);
    await host.roundTrip({ type: 'each', width: 448, height: 252 });
    const relay = await harness.relay();
    const tablet = await harness.join({ via: relay, clock: true });
    await tablet.takeName('Ada');
    await tablet.waitForSheet('Ada');
    await tablet.waitUntilExact();
    await drawCutOff(tablet, relay, 100);
    await host.roundTrip({ type: 'rules', frozen: true });
    tablet.page.on('dialog', (dialog) => dialog.accept());
    await tablet.comeBackNextWeek();
    relay.blockWebSockets = false;
    await tablet.pressInDialog('I am someone else');
    await tablet.page.getByRole('textbox', { name: 'Name' }).fill('Ben');
    await tablet.pressInDialog('Save');
    await tablet.waitForSheet('Ben');
    await host.roundTrip({ type: 'rules', frozen: false });

    const sheetOf = (name) => host.last('sheets').sheets.find((sheet) => sheet.name === name).id;
    const [stroke] = await harness.strokes(1, sheetOf('Ada'));
    assert.equal(Math.round(stroke.at(-2).x), 380);
    await harness.strokes(0, sheetOf('Ben'));
    await until('Ada is no longer here', async () => {
      await host.roundTrip({ type: 'register' });
      return !host.last('register').people.find(({ name }) => name === 'Ada').here;
    });
  },
);

tinySheetTest(
  'the register opens once however often it is tapped, and a double tap answers nothing',
  async (harness) => {
    const host = await asHost(harness);
    await (await harness.bot({ name: 'Ada' })).leave();
    await host.roundTrip({ type: 'rules', pick_names: true });
    const relay = await harness.relay();
    const tablet = await harness.join({ via: relay });
    const offer = tablet.button(/Find your name/);
    relay.cut();
    await tablet.warning(/lost/).waitFor();
    await offer.click();
    await tablet.waitForText('That was not done');
    relay.restore();
    await tablet.waitForConnection();
    await offer.evaluate((button) => [button.click(), button.click()]);
    await tablet.pressInDialog('Ada');

    const yes = await tablet.button(/^Yes, I am/).boundingBox();
    for (const point of [
      { x: yes.x + 9, y: yes.y + 9 },
      { x: 2, y: 2 },
    ])
      for (const type of ['mousePressed', 'mouseReleased'])
        await tablet.devtools.send('Input.dispatchMouseEvent', { type, ...point, button: 'left', clickCount: 2 });
    assert.equal(await tablet.page.locator('dialog').count(), 1);
    await tablet.pressInDialog(/^Yes, I am/);
    await tablet.waitForName('Ada');
  },
);

tinySheetTest(
  'a pupil’s tablet goes back to its pupil when a host link fails on it, or is withdrawn',
  async (harness) => {
    const tablet = await harness.join();
    const { page } = tablet;
    await tablet.takeName('Ada');
    const hostLink = `${page.url()}#host=${harness.server.hostKey}`;
    await page.goto(hostLink);
    await tablet.button('Freeze').waitFor();
    await (await tablet.openPeople()).getByRole('button', { name: 'Sign out as host' }).click();
    await tablet.pressInDialog('Sign out');
    await tablet.waitForName('Ada');
    assert.equal(await page.getByText(/may not have been made/).count(), 0);

    await page.goto(hostLink);
    await tablet.button('Freeze').waitFor();
    await harness.server.fetch(`r/${harness.server.code}/host-key`, { method: 'POST', secret: harness.server.hostKey });
    await tablet.waitForName('Ada');

    await page.goto(hostLink);
    await tablet.warning('You cannot join').waitFor();
    await page.reload();
    await tablet.waitForName('Ada');
  },
);
