// The history views and Fix, in the hands of people who are hasty, offline or on a small screen.
import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import { line as events } from '../support/wire-client.js';
import { tinySheetTest, until } from './harness.js';
import { line } from './window.js';

const SPOTS = [100, 220, 340].map((x) => ({ x, y: 120 }));
const [LEFT, MIDDLE, RIGHT] = SPOTS;
/** A person's pause between the halves of a double click. A small sheet's job is over sooner. */
const CLICK_GAP_MS = 150;

async function bar(bot, { x }) {
  bot.paint(...events([x, 40], [x, 200], { tool: 'liner', size: 1 }));
  await bot.untilShown();
}

async function menu(window, item) {
  await window.button('Menu').click();
  await window.page.getByRole('group', { name: 'Menu' }).getByRole('button', { name: item }).click();
}

const scrubber = (window) => window.page.getByRole('slider', { name: 'Moment' });
const shows = (window, ...spots) =>
  until(`the bars are at ${spots.map(({ x }) => x)}`, async () => {
    for (const spot of SPOTS) if ((await window.showsInk(spot)) !== spots.includes(spot)) return false;
    return true;
  });

/** The two clicks carry their own times, so the machine's speed plays no part. */
async function doubleClick(window, button) {
  await button.hover();
  const { x, y, width, height } = await button.boundingBox();
  const start = Date.now();
  for (const clickCount of [1, 2]) {
    const timestamp = (start + (clickCount - 1) * CLICK_GAP_MS) / 1000;
    const click = { x: x + width / 2, y: y + height / 2, button: 'left', clickCount, timestamp };
    for (const type of ['mousePressed', 'mouseReleased'])
      await window.devtools.send('Input.dispatchMouseEvent', { type, ...click });
    await sleep(CLICK_GAP_MS);
  }
}

tinySheetTest('Take that back keeps new work, Earlier versions asks first, and pupils are told', async (harness) => {
  const [ada, host] = [await harness.bot({ name: 'Ada' }), await harness.join({ host: true })];
  const ben = await harness.join();
  await ben.press('3');
  await ben.stroke(line([LEFT.x, 40], [LEFT.x, 200]));
  await harness.strokes(1);
  const inked = async () => (await harness.events()).filter(({ op }) => op === 'down').map(({ x }) => Math.round(x));

  await menu(host, 'Who painted here?');
  await doubleClick(host, host.button(/^Remove marks by/));
  await ben.waitForText('The host has removed marks of yours from this sheet.');
  await bar(ada, RIGHT);
  await doubleClick(host, host.button('Take that back'));
  await ben.waitForText('The host has put back what was taken away.');
  await ben.assertAccessible('#frame');
  assert.deepEqual(await inked(), [LEFT.x, RIGHT.x]); // and no second click has painted a dot

  const goBack = async () => {
    await menu(host, 'Earlier versions…');
    await host.page
      .getByRole('dialog')
      .getByRole('button', { name: /^Before removing/ })
      .click();
    await host.waitForText(/What Ada painted since then will go from the sheet/);
  };
  await goBack();
  await host.page.getByRole('dialog').press('Escape');
  assert.deepEqual(await inked(), [LEFT.x, RIGHT.x]);
  await goBack();
  await host.page.getByRole('dialog').getByRole('button', { name: 'Go back' }).press('Enter');
  await ben.waitForText('The host has brought back an earlier version of this sheet.');
  assert.deepEqual(await inked(), [LEFT.x]);
});

tinySheetTest('a double click, or a key pressed twice, does a thing once', async (harness) => {
  const bot = await harness.bot({ key: harness.server.hostKey });
  await bar(bot, LEFT);
  const host = await harness.join({ host: true });
  async function sheets() {
    await bot.roundTrip();
    const jobs = new Set(bot.received.filter(({ type }) => type === 'job').map(({ job }) => job));
    return [jobs.size, bot.last('sheets').sheets.length];
  }

  await doubleClick(host, host.button('History'));
  await doubleClick(host, host.button('Show on the projector'));
  await until('it is projected', () => bot.last('rules').projected);
  await doubleClick(host, host.button('Continue from here'));
  await host.waitForSheet('Sheet 3');
  assert.deepEqual(await sheets(), [1, 2]);
  assert.ok(await host.choice('Pen').isChecked());

  await host.press('h');
  await host.button('Continue from here').evaluate((button) => [button.click(), button.click()]);
  await host.waitForSheet('Sheet 4');
  assert.deepEqual(await sheets(), [2, 3]);

  const tablet = await harness.join({ host: true, hasTouch: true });
  await tablet.press('h');
  const { x, y } = await tablet.button('Continue from here').boundingBox();
  const start = Date.now();
  for (const gap of [0, CLICK_GAP_MS]) {
    const touch = (type, touchPoints) =>
      tablet.devtools.send('Input.dispatchTouchEvent', { type, touchPoints, timestamp: (start + gap) / 1000 });
    await touch('touchStart', [{ x: x + 20, y: y + 20 }]);
    await touch('touchEnd', []);
    await tablet.waitForSheet('Sheet 5'); // so that the second tap falls on the tools
  }
  await tablet.measure();
  assert.deepEqual(await sheets(), [3, 4]);
  for (const name of ['Pen', 'Black ink']) assert.ok(await tablet.choice(name).isChecked());
});

tinySheetTest('History keeps the zoom, and gives the sheet back while offline', async (harness) => {
  const bot = await harness.bot();
  await bar(bot, LEFT);
  const relay = await harness.relay();
  const host = await harness.join({ host: true, via: relay });
  const fitted = host.box;
  for (const key of ['+', '+', '+', 'ArrowLeft']) await host.press(key);
  const zoomed = await host.measure();
  const assertZoomed = async () => {
    const box = await host.measure();
    for (const key of ['x', 'y', 'width'])
      assert.ok(Math.abs(box[key] - zoomed[key]) < 1, JSON.stringify([box, zoomed]));
  };
  async function openAtStart() {
    await host.press('h');
    await scrubber(host).press('Home');
    await shows(host);
  }

  await openAtStart();
  assert.ok((await host.measure()).width > 1.5 * fitted.width);
  await host.press('Escape');
  await host.choice('Pen').waitFor();
  await assertZoomed();
  await host.press('0');
  await shows(host, LEFT); // which is the picture that the page will go back to

  await openAtStart();
  relay.cut();
  await host.warning(/./).waitFor();
  assert.ok(await host.button('Continue from here').isDisabled());
  await host.button('Back to the sheet').click();
  await host.choice('Pen').waitFor();
  await shows(host, LEFT);
  await host.press('h');
  await host.waitForText('That needs the connection.');
  await host.measure();
  await host.stroke(line([RIGHT.x, 40], [RIGHT.x, 200]));
  relay.restore();
  await harness.strokes(2);
  await harness.waitForSamePixels(host);
  assert.equal(await scrubber(host).count(), 0);

  // The link is dead, and the page does not know it yet.
  await openAtStart();
  relay.swallow();
  await host.press('Escape');
  await host.choice('Pen').waitFor();
});

/** Every control of a view and of the bar shows whole, if need be after its list has been scrolled. */
async function assertFits({ page }, view) {
  await page.locator(view).waitFor();
  const problems = await page.evaluate((selector) => {
    const found = [];
    const parts = 'button, select, h3, p, .painters h2, [role=slider]';
    const all = [...document.querySelectorAll(`:is(${selector}, #bar) :is(${parts})`)].filter((each) =>
      each.checkVisibility({ visibilityProperty: true }),
    );
    for (const part of all) {
      const name = part.textContent || part.ariaLabel;
      if (part.closest('ul')) part.scrollIntoView({ block: 'nearest', inline: 'nearest' });
      const { left, top, right, bottom } = part.getBoundingClientRect();
      const [x, y] = [(left + right) / 2, (top + bottom) / 2];
      const edges = [
        [left + 5, y],
        [right - 5, y],
        [x, top + 2],
        [x, bottom - 2],
      ];
      const reachable = edges.every((point) => part.contains(document.elementFromPoint(...point)));
      const behindDialog = part.closest('#bar') && document.querySelector('dialog');
      if (!reachable && !behindDialog) found.push(`${name} is cut or covered`);
      const worded = part.closest(selector) && part.textContent;
      if (worded && part.scrollWidth > part.clientWidth + 1) found.push(`${name} overflows`);
    }
    const frame = document.getElementById('frame').getBoundingClientRect();
    const docked = document.querySelector(selector).closest('#dock');
    if (docked && Math.min(frame.width, frame.height) < 100)
      found.push(`the sheet has ${frame.width} by ${frame.height}`);
    return found;
  }, view);
  assert.deepEqual(problems, [], `${view} in ${JSON.stringify(page.viewportSize())}`);
}

tinySheetTest('the history views fit a window 320 pixels wide or high', async (harness) => {
  const ada = await harness.bot({ name: 'Ada Augusta Byron, Countess of Lovelace' });
  await bar(await harness.bot({ name: 'Ben' }), MIDDLE);
  const host = await harness.join({ host: true, hasTouch: true });
  for (const [width, height] of [
    [320, 568],
    [568, 320],
    [480, 320],
  ]) {
    await bar(ada, LEFT);
    await host.page.setViewportSize({ width, height });
    await host.press('h');
    await assertFits(host, '.timeline');
    await menu(host, 'Who painted here?');
    await host.button(/^Since.* Ada/).waitFor();
    await assertFits(host, '.painters');
    await host.button(/^Since.* Ada/).press('Enter');
    await assertFits(host, '.timeline');
    await host.button(/^Remove marks since/).press('Enter');
    await host.button('Take that back').waitFor();
    await assertFits(host, '.job');
    await host.button('Dismiss').press('Enter');
    await menu(host, 'Earlier versions…');
    await assertFits(host, '.versions');
    await host.press('Escape');
  }
});

tinySheetTest(
  "a pupil is offered Fix only where nobody else has painted, or with the host's leave",
  async (harness) => {
    const [host, pupil] = [await harness.join({ host: true }), await harness.join()];
    const offered = (yes) => pupil.button('Dry and fix').waitFor({ state: yes ? 'visible' : 'hidden' });
    const fixes = async () => (await harness.events()).filter(({ op }) => op === 'fix').length;
    await pupil.stroke(line([LEFT.x, 40], [LEFT.x, 200]));
    await pupil.press('d');
    await until('it is fixed', async () => (await fixes()) === 1);

    const other = await harness.bot({ key: harness.server.hostKey });
    await bar(other, RIGHT);
    await offered(false);
    await pupil.press('d');
    await pupil.waitForText('Others have painted here too');
    await pupil.stroke(line([MIDDLE.x, 40], [MIDDLE.x, 200]));
    await harness.strokes(3);
    assert.equal(await fixes(), 1);
    assert.ok(await host.button('Dry and fix').isVisible());

    await host.setRule('Let pupils dry shared sheets');
    await offered(true);
    await pupil.press('d');
    await until('it is fixed again', async () => (await fixes()) === 2);
    await host.setRule('Let pupils dry shared sheets', false);
    await offered(false);

    other.send({ type: 'each', copy: true });
    await offered(true); // on a sheet of their own, whoever began it
  },
);
