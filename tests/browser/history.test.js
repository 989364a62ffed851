import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { line } from '../support/wire-client.js';
import { logOf, openLog } from '../support/history.js';
import { playable } from '../support/video.js';
import { tinySheetTest, until } from './harness.js';

const LINER = { tool: 'liner', size: 1 };
const [LEFT, RIGHT] = [
  { x: 100, y: 120 },
  { x: 340, y: 120 },
];

/** Twenty seconds, with a bar on the left in the second of them and one on the right in the twelfth. */
const TWO_BARS = [
  { inkpond: 1, width: 448, height: 252 },
  ...[
    [60, LEFT.x],
    [660, RIGHT.x],
  ].flatMap(([start, x]) => line([x, 40], [x, 200], LINER).map((event, i) => ({ tick: start + 3 * i, ...event }))),
  { tick: 1200, op: 'end' },
];

async function menu(window, item) {
  await window.button('Menu').click();
  await window.page.getByRole('group', { name: 'Menu' }).getByRole('button', { name: item }).click();
}

const scrubber = (window) => window.page.getByRole('slider', { name: 'Moment' });
const tick = async (window) => Number(await scrubber(window).getAttribute('aria-valuenow'));
const shows = (window, left, right) =>
  until(
    `the bars are ${[left, right]}`,
    async () => (await window.showsInk(LEFT)) === left && (await window.showsInk(RIGHT)) === right,
  );

async function tapAlong(window, share) {
  const { width, height } = await scrubber(window).boundingBox();
  await scrubber(window).tap({ position: { x: share * width, y: height / 2 } });
}

async function saved(window, act) {
  const [download] = await Promise.all([window.page.waitForEvent('download'), act()]);
  return { name: download.suggestedFilename(), path: await download.path() };
}

tinySheetTest('a host replays a sheet, projects it, rewinds, takes that back and continues', async (harness) => {
  const bot = await harness.bot({ key: harness.server.hostKey, acknowledges: false });
  const { sheet } = await openLog(bot, logOf(...TWO_BARS));
  bot.send({ type: 'gather', sheet });
  const host = await harness.join({ host: true, hasTouch: true });
  await host.waitForSheet('Uploaded');
  await host.press('h');
  await until('the timeline is at the end', async () => (await tick(host)) === 1200);
  await until('the thumbnails show the first bar alone, and then both', () =>
    scrubber(host)
      .locator('canvas')
      .evaluate((strip) => {
        if (!strip.width) return false;
        const { data } = strip.getContext('2d').getImageData(0, strip.height / 2, strip.width, 1);
        const dark = (half) => half.filter((red, i) => i % 4 === 0 && half[i + 3] > 0 && red < 200).length;
        const [early, late] = [data.slice(0, 4 * (strip.width >> 1)), data.slice(4 * (strip.width >> 1))].map(dark);
        return early > 0 && late > early;
      }),
  );
  await host.assertAccessible('#dock');

  await host.press('Home');
  await shows(host, false, false);
  for (const key of ['ArrowRight', 'ArrowRight', 'ArrowRight', 'ArrowLeft']) await host.press(key);
  assert.equal(await scrubber(host).getAttribute('aria-valuetext'), '0:02 of 0:20');
  await shows(host, true, false);
  await host.press('Home');
  await shows(host, false, false);
  await host.press(' ');
  await until('the first bar has been played', () => host.showsInk(LEFT));
  await host.press('End');
  await host.button('Play').waitFor();
  await host.page.getByRole('combobox', { name: 'Speed' }).selectOption('16×');
  await scrubber(host).press('Home');
  await shows(host, false, false);
  await host.button('Play').click();
  await until('it has played to the end', async () => (await tick(host)) === 1200);
  await shows(host, true, true);

  const { projector_key: projector } = await bot.next('rules');
  const projectorPage = await harness.bot({ projector });
  await host.button('Show on the projector').click();
  await projectorPage.next('replay', ({ source }) => source === sheet);

  await tapAlong(host, 0.25);
  await shows(host, true, false);
  await host.button('Rewind to here').click();
  await host.waitForText('The sheet has been rewound.');
  await projectorPage.next('sheet', ({ id }) => id === sheet);
  await host.choice('Pen').waitFor();
  await shows(host, true, false);
  await host.assertAccessible('#frame');
  await host.button('Take that back').click();
  await shows(host, true, true);

  await menu(host, 'Earlier versions…');
  await host.assertAccessible('dialog');
  await host.page
    .getByRole('dialog')
    .getByRole('button', { name: /^Before going back/ })
    .click();
  await shows(host, true, false);

  await host.button('History').click();
  await tapAlong(host, 0.02);
  await host.button('Continue from here').click();
  const added = (await bot.next('sheets', ({ sheets }) => sheets.length === 3)).sheets[2];
  await host.waitForSheet(added.name);
  await shows(host, false, false);
});

tinySheetTest('a vandal who has left is undone in three taps, or since a chosen moment', async (harness) => {
  const [ada, vandal] = [await harness.bot({ name: 'Ada' }), await harness.bot({ name: '<b>"x"</b> 李明' })];
  const bar = async (painter, { x }) => {
    painter.paint(...line([x, 40], [x, 200], LINER));
    await painter.untilExact();
  };
  const MIDDLE = { x: 220, y: 120 };
  await bar(ada, LEFT);
  await bar(vandal, MIDDLE);
  await bar(vandal, RIGHT);
  vandal.socket.close();
  await vandal.closed;

  const host = await harness.join({ host: true, hasTouch: true, viewport: { width: 390, height: 844 } });
  await menu(host, 'Who painted here?');
  await host.waitForText('has left');
  await host.assertAccessible('#dock');
  await host.button('Remove marks by <b>"x"</b> 李明').click();
  await shows(host, true, false);
  await harness.waitForSamePixels(host);
  assert.equal(await host.showsInk(MIDDLE), false);
  await host.button('Take that back').click();
  await shows(host, true, true);

  await menu(host, 'Who painted here?');
  const names = () => host.page.locator('.painters h3 bdi').allTextContents();
  for (const [spot, name] of [
    [LEFT, 'Ada'],
    [RIGHT, '<b>"x"</b> 李明'],
  ]) {
    await host.measure();
    await host.fingerStroke([spot]);
    await until(`${name} alone is listed`, async () => String(await names()) === name);
  }
  await host.button(/^Since…/).click();
  await host.button(/^Remove marks since/).click();
  await host.waitForText('The marks have been removed.');
  await shows(host, true, false);
  await harness.waitForSamePixels(host);
  assert.equal(await host.showsInk(MIDDLE), true);
  await harness.strokes(2); // and pointing painted nothing
});

tinySheetTest(
  'a host is told the wait before a removal that would pause the class, and may decline',
  async (harness) => {
    const vandal = await harness.bot({ name: 'Otter' });
    vandal.paint(...line([LEFT.x, 40], [LEFT.x, 200], LINER));
    await vandal.untilExact();
    const host = await harness.join({ host: true });
    // The estimate is replaced with that of a busy server.
    await host.page.routeWebSocket(/./, (page) =>
      page.connectToServer().onMessage((message) => {
        const isEstimate = typeof message === 'string' && JSON.parse(message).type === 'removal_estimate';
        page.send(isEstimate ? JSON.stringify({ ...JSON.parse(message), seconds: 93, pause_seconds: 83 }) : message);
      }),
    );
    await host.page.reload();
    await host.waitUntilExact();

    const dialog = host.page.getByRole('dialog', { name: 'Pause painting to remove the marks?' });
    for (const answer of ['Cancel', 'Remove marks']) {
      await menu(host, 'Who painted here?');
      await host.button('Remove marks by Otter').click();
      await dialog.getByText('will stop for about 90 seconds').waitFor();
      assert.equal(vandal.last('job'), undefined);
      await dialog.getByRole('button', { name: answer }).click();
    }
    await host.waitForText('The marks have been removed.');
    await shows(host, false, false);
  },
);

tinySheetTest('a pupil sees why painting is paused, and can replay but not take back', async (harness) => {
  const bot = await harness.bot({ key: harness.server.hostKey, acknowledges: false });
  const relay = await harness.relay();
  const pupil = await harness.join({ via: relay });
  bot.paint(...line([LEFT.x, 40], [LEFT.x, 200], LINER));
  await shows(pupil, true, false);

  await pupil.button('History').click();
  await scrubber(pupil).waitFor();
  assert.deepEqual(await pupil.page.locator('.timeline-actions button:visible').allTextContents(), ['Timelapse']);
  await pupil.press('Home');
  await shows(pupil, false, false);
  relay.cut();
  await pupil.warning(/./).waitFor();
  relay.restore();
  await pupil.waitForConnection();
  await until('the replay is back where it was', async () => (await tick(pupil)) === 0);
  await pupil.press('Escape');
  await shows(pupil, true, false);

  // So small a job is over in a moment, so the page notes what it showed.
  await pupil.page.locator('.job-cards').evaluate((board) => {
    new MutationObserver(() => (window.shown ||= board.innerText)).observe(board, { childList: true });
  });
  bot.send({ type: 'rewind', sheet: harness.sheet, tick: 0 });
  await shows(pupil, false, false);
  assert.equal(await pupil.page.evaluate(() => window.shown), 'Painting is paused while the sheet is rewound.');
});

tinySheetTest('logs go in and out of the page, a bad one with its line, and a timelapse comes out', async (harness) => {
  const host = await harness.join({ host: true });
  async function send(name, lines) {
    const [chooser] = await Promise.all([host.page.waitForEvent('filechooser'), menu(host, 'Open a log…')]);
    const buffer = Buffer.from(`\uFEFF${logOf(...lines).replaceAll('\n', '\r\n')}`);
    await chooser.setFiles({ name, mimeType: 'text/plain', buffer });
  }

  await send('bad.jsonl', [...TWO_BARS.slice(0, 3), { tick: 99, op: '<i>' }]);
  await host.waitForText('bad.jsonl:4: this kind of sheet has no op "<i>"');
  await host.button('Dismiss').click();

  const endless = [
    { inkpond: 1, kind: 'ripple', width: 32, height: 32 },
    { tick: 0, op: 'source', id: 1, x: 9, y: 9 },
  ];
  await send('endless.jsonl', [...endless, { tick: 2 ** 30, op: 'end' }]);
  await host.waitForText('Playing the log into a new sheet…');
  await host.assertAccessible('#frame');
  await host.button('Cancel').click();
  await host.waitForText('Cancelled. Nothing has changed.');

  await send('Мария.jsonl', TWO_BARS);
  await host.waitForSheet('Мария');
  await shows(host, true, true);
  const log = await saved(host, () => menu(host, 'Save the log'));
  assert.equal(log.name, 'Мария.jsonl');
  assert.equal((await readFile(log.path, 'utf8')).trim().split('\n').length, TWO_BARS.length);

  await menu(host, 'Make a timelapse…');
  await host.assertAccessible('dialog');
  await host.page.route('**/timelapses/*.mp4', (route) => route.abort(), { times: 1 }); // the Wi-Fi drops out
  const video = await saved(host, () => host.pressInDialog('Make the video'));
  assert.equal(video.name, 'Мария.mp4');
  assert.deepEqual(await playable(video.path), { width: 448, height: 252, frames: 450 });
});
