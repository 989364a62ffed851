// Many sheets in a room, and the photo that goes with them.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { line as strokeEvents } from '../support/wire-client.js';
import { Image } from './image.js';
import { tinySheetTest, until } from './harness.js';
import { line } from './window.js';

const BOLD = { tool: 'liner', size: 1 };
const EXIF_TURNED_CLOCKWISE = '45786966 0000 4d4d002a 00000008 0001 0112 0003 00000001 00060000 00000000';

/** The names in a ZIP file's central directory. */
function zipNames(bytes) {
  const end = bytes.lastIndexOf('PK\x05\x06');
  let at = bytes.readUInt32LE(end + 16);
  return Array.from({ length: bytes.readUInt16LE(end + 10) }, () => {
    const [name, extra, comment] = [28, 30, 32].map((offset) => bytes.readUInt16LE(at + offset));
    at += 46 + name + extra + comment;
    return bytes.toString('utf8', at - comment - extra - name, at - comment - extra);
  });
}

/** For each tile of the overview, whether the middle of its picture is inked. */
function inkedTiles(window) {
  return window.page.locator('#overview canvas').evaluateAll((canvases) =>
    canvases.map((canvas) => {
      const { data } = canvas.getContext('2d').getImageData(canvas.width / 2, 0, 1, canvas.height);
      return canvas.width > 1 && data.some((value) => value < 150);
    }),
  );
}

tinySheetTest(
  'the host adds, names, copies and removes sheets; a pupil is brought along and saves one',
  async (harness) => {
    const [host, pupil] = [await harness.join({ host: true }), await harness.join()];
    const mark = line([100, 100], [400, 100], 4);
    await host.page.getByRole('slider', { name: 'Size' }).fill('1');
    await host.stroke(mark);
    await harness.strokes(1);
    await host.sheets('Duplicate');
    await until('the host is on the copy', async () => (await host.page.title()) !== (await pupil.page.title()));
    await host.sheets('Rename');
    await host.page.getByRole('textbox', { name: 'Name of the sheet' }).fill('Zoë 李明');
    await host.assertAccessible('dialog');
    await host.press('Enter');
    await host.sheets('Bring everyone here');
    await pupil.waitForText(/You are on Zoë 李明/);
    const { name, bytes } = await pupil.captureDownload(() => pupil.press('s'));
    assert.deepEqual([name, Image.fromPng(bytes).isInked(mark[2])], ['Zoë 李明.png', true]);

    await pupil.button(/^Sheets/).click();
    assert.deepEqual(await pupil.page.locator('.sheet-panel button:visible bdi').allTextContents(), [
      'Sheet',
      'Zoë 李明',
    ]);
    await host.button(/^Sheets/).click();
    await host.assertAccessible('#bar');
    await host.button('Remove').click();
    await host.pressInDialog('Remove');
    await pupil.waitForSheet('Sheet');

    await host.sheets('Add a sheet');
    await host.page.getByRole('combobox', { name: 'Size' }).selectOption('square');
    await host.page.getByLabel('Name, if you like').fill('Tile');
    await host.pressInDialog('Add');
    await host.waitForSheet('Tile');
    assert.deepEqual(
      await host.page.locator('.sheet').evaluate((node) => [node.offsetWidth, node.offsetHeight]),
      [1080, 1080],
    );
  },
);

tinySheetTest(
  'six groups have a sheet each, a live overview, one on the projector, and one export',
  async (harness) => {
    const host = await harness.join({ host: true });
    const coHost = await harness.bot({ key: harness.server.hostKey });
    const bots = await Promise.all(Array.from({ length: 5 }, () => harness.bot()));
    await host.sheets('Split into groups');
    await host.page.getByRole('combobox', { name: 'Groups' }).selectOption('6');
    await host.choice('A copy of this one').click();
    await host.assertAccessible('dialog');
    await host.pressInDialog('Split');
    const sheets = await Promise.all(bots.map((bot) => bot.next('sheet')));
    assert.equal(new Set(sheets.map(({ id }) => id)).size, 5);

    const late = await harness.join();
    await late.waitForSheet('Group 6');
    await late.page.getByRole('slider', { name: 'Size' }).fill('1');
    await late.stroke(line([100, 100], [400, 100], 4));
    const first = bots[sheets.findIndex(({ id }) => id === Math.min(...sheets.map((sheet) => sheet.id)))];
    first.paint(...strokeEvents([100, 150], [400, 150], BOLD));
    const groups = [true, false, false, false, false, true];
    await until(
      'the overview shows both lines',
      async () => String(await inkedTiles(host)) === String([...groups, false]),
    );
    await host.assertAccessible();

    await late.sheets(/^Group 1/);
    await late.waitForText('This sheet is someone else’s');
    await late.button('Back to my sheet').click();
    await late.waitForSheet('Group 6');

    const { projector_key: key } = await coHost.next('rules');
    const projectorPage = await harness.visit(`/r/${harness.server.code}/#projector=${key}`);
    await host.button('On the projector').click();
    await until(
      'the projector shows the groups',
      async () => String(await inkedTiles(projectorPage)) === String(groups),
    );
    await projectorPage.assertAccessible();
    await host.button('Show Group 1 on the projector').click();
    await projectorPage.page.locator('#overview').waitFor({ state: 'hidden' });
    await harness.waitForSamePixels(projectorPage, first.sheet.id);

    const { bytes } = await host.captureDownload(() => host.button('Export all').click());
    const pictures = zipNames(bytes).filter((name) => name.endsWith('.png'));
    assert.deepEqual(pictures, ['01 Sheet.png', ...groups.map((_, i) => `0${i + 2} Group ${i + 1}.png`)]);
    await host.button('Open Group 6').click();
    await until('the host is on that sheet', () => host.showsInk({ x: 250, y: 100 }));
  },
);

tinySheetTest(
  'a photo is shrunk, turned upright and stripped, and shows beside the sheet or under it',
  async (harness) => {
    const [host, pupil] = [await harness.join({ host: true }), await harness.join()];
    const bare = await harness.picture();
    // As a camera held upright stores it: on its side, with the red sky to the left.
    const sideways = await host.page.evaluate(() => {
      const canvas = Object.assign(document.createElement('canvas'), { width: 2800, height: 1400 });
      Object.assign(canvas.getContext('2d'), { fillStyle: 'red' }).fillRect(0, 0, 1400, 1400);
      return canvas.toDataURL('image/jpeg').split(',')[1];
    });
    const exif = Buffer.concat([
      Buffer.from(EXIF_TURNED_CLOCKWISE.replaceAll(' ', ''), 'hex'),
      Buffer.from('12 Pond Lane'),
    ]);
    const header = Buffer.from([0xff, 0xd8, 0xff, 0xe1, 0, exif.length + 2]);
    async function choose(button, buffer) {
      const [chooser] = await Promise.all([host.page.waitForEvent('filechooser'), host.pressInDialog(button)]);
      await chooser.setFiles({ name: 'photo.jpg', mimeType: 'image/jpeg', buffer });
    }

    await host.sheets('Reference photo');
    await choose('Choose a photo', Buffer.from('no picture'));
    await host.waitForText('cannot read that file');
    await choose('Choose a photo', Buffer.concat([header, exif, Buffer.from(sideways, 'base64').subarray(2)]));
    const photo = pupil.page.getByRole('img', { name: 'Reference photo' });
    const size = () => photo.evaluate((image) => image.complete && [image.naturalWidth, image.naturalHeight]);
    assert.deepEqual(await until('the photo shows', size), [700, 1400]);
    const stored = Buffer.from(await (await harness.fetch('photo.jpg')).arrayBuffer());
    assert.ok(!stored.includes('Pond Lane') && !stored.includes('Exif'));
    const [sheet, beside] = [await pupil.measure(), await photo.boundingBox()];
    assert.ok(beside.x >= sheet.x + sheet.width);
    await pupil.assertAccessible('#aside');
    await host.assertAccessible('dialog');

    await host.choice('Under it, to trace').click();
    await pupil.page.locator('.tracing').waitFor();
    await pupil.measure();
    const screen = await pupil.screenshot();
    const [[red, green], [dim]] = [60, 190].map((y) => screen.pixel(pupil.onScreen({ x: 224, y })));
    assert.ok(red > 225 && green > 140 && green < 200 && dim < 200, `a faint red sky above: ${[red, green, dim]}`);
    assert.ok((await harness.picture()).equals(bare));

    await host.pressInDialog('Take it away');
    await photo.waitFor({ state: 'hidden' });
  },
);

tinySheetTest('a sheet that cannot be loaded says so, to pupils and to the host', async (harness) => {
  const { server } = harness;
  const painter = await harness.bot();
  painter.paint(...strokeEvents([20, 20], [300, 150], BOLD));
  await painter.untilShown();
  await server.stop();
  execFileSync('sqlite3', [
    join(server.data, `${painter.welcome.room.id}.room`),
    `UPDATE sheet SET header = json_set(header, '$.model', 0); UPDATE chunk SET bytes = substr(bytes, 2)`,
  ]);
  await server.restart();

  const pupil = await harness.visit(`/r/${server.code}/`);
  await pupil.page.getByText('This sheet could not be loaded.').first().waitFor();
  const host = await harness.visit(`/r/${server.code}/#host=${server.hostKey}`);
  await host.page.getByText('The sheet "Sheet" could not be loaded.').waitFor();
});

tinySheetTest(
  'last week is folded away until a pupil looks back, or the host exports and removes it',
  async (harness) => {
    const [host, pupil] = [await harness.join({ host: true }), await harness.join()];
    const coHost = await harness.bot({ key: harness.server.hostKey });
    const ben = await harness.bot({ name: 'Ben' });
    for (const count of [3, 5]) {
      coHost.send({ type: 'each', fresh: true, width: 256, height: 128 });
      await ben.next('sheets', ({ sheets }) => sheets.length === count);
    }
    await pupil.sheets(/^Your earlier work/);
    await pupil.assertAccessible('#bar');
    await pupil.page.locator('.sheet-panel li button', { hasText: 'yours' }).click();
    const { id: earlier } = ben.last('sheets').sheets[1];
    await coHost.next('people', ({ people }) => people.at(1).sheet === earlier);

    await host.press('o');
    const overview = host.page.locator('#overview');
    await overview.getByRole('button', { expanded: false }).click();
    const pictured = () => overview.locator('canvas').evaluateAll((all) => all.filter(({ width }) => width > 1).length);
    await until('last week has its thumbnails', async () => (await pictured()) === 3);
    await host.button('Export this hand-out').click();
    const { bytes } = await host.captureDownload(() => host.pressInDialog('Export'));
    assert.deepEqual(zipNames(bytes).slice(2), ['02 Ben.jpg', '02 Ben.jsonl']);
    await host.button('Remove this hand-out').click();
    await host.waitForText(/removes 2 sheets for good.*Ben.*One person has one open/);
    await host.pressInDialog('Remove 2 sheets');
    await ben.next('sheets', ({ sheets }) => sheets.length === 3 && sheets[1].id > earlier);

    await host.openPerson('Ben');
    await host.pressInDialog('Remove their work');
    await host.pressInDialog('Remove 1 sheet');
    await ben.next('sheets', ({ sheets }) => sheets.length === 2);
  },
);
