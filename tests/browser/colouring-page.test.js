// Pictures that are chosen, pasted or dropped: as a colouring page, or as the reference photo.
import assert from 'node:assert/strict';
import { PNG } from 'pngjs';
import { tinySheetTest, until } from './harness.js';

/** On the tiny sheet, each of these pictures is a ring that passes through `ON_RING`. */
const [ON_RING, IN_RING] = [
  { x: 224, y: 8 },
  { x: 224, y: 126 },
];
const RING = '<circle cx="500" cy="500" r="470" fill="none" style="stroke:#000" stroke-width="16"/>';
const svg = (attributes) => `<?xml version="1.0"?>\n<!-- A ring -->\n<svg ${attributes}>${RING}</svg>`;

/** Black all over, and clear except on the ring. */
function ringPng(side, opacity = 255) {
  const png = new PNG({ width: side, height: side });
  png.data.fill(0);
  for (let i = 0; i < side * side; i++) {
    const radius = Math.hypot((i % side) + 0.5 - side / 2, Math.floor(i / side) + 0.5 - side / 2) / side;
    if (Math.abs(radius - 0.47) < 0.012) png.data[4 * i + 3] = opacity;
  }
  return PNG.sync.write(png);
}

async function placeAndUndo(harness, host) {
  await host.page.getByRole('button', { name: 'Put it on the sheet' }).press('Enter');
  const picture = await until('the ring is closed', async () => {
    const now = await harness.picture();
    return [ON_RING, { x: 342, y: 126 }].every((point) => now.isInked(point)) && now;
  });
  assert.ok(!picture.isInked(IN_RING));
  await host.press('Control+z');
  await until('the ring has gone', async () => (await harness.picture()).inkNear(IN_RING, 125).length === 0);
  return picture;
}

tinySheetTest(
  'a drawing fills the sheet sharply whatever its file says of its size, and is one undo',
  async (harness) => {
    const host = await harness.join({ host: true });
    await host.button('Menu').click();
    await host.button('Colouring page').click();
    await host.waitForText('up to 40 MB');
    const [chooser] = await Promise.all([
      host.page.waitForEvent('filechooser'),
      host.pressInDialog('Choose a picture'),
    ]);
    await chooser.setFiles({ name: 'ring.svg', mimeType: 'image/svg+xml', buffer: ringPng(64) });
    await placeAndUndo(harness, host);

    for (const attributes of [
      'width="8" height="8" viewBox="0 0 1000 1000"',
      '',
      'width="1" height="1e9" viewBox="0 0 0 0"',
    ]) {
      assert.ok(await host.giveFile('drop', svg(attributes)));
      const picture = await placeAndUndo(harness, host);
      const column = Array.from({ length: 30 }, (_, y) => picture.pixel({ x: 224, y })[1]);
      assert.ok(column.filter((level) => level > 70 && level < 200).length <= 2, `sharp edges: ${column}`);
    }
  },
);

tinySheetTest('a file that cannot be used, or a sheet that cannot take it, gets the reason', async (harness) => {
  const pupil = await harness.join();
  assert.ok(await pupil.giveFile('drop', svg('')));
  await pupil.waitForText('only on your own sheet');
  (await harness.bot({ key: harness.server.hostKey })).send({ type: 'each', copy: true });
  await pupil.page.locator('button:not([hidden])', { hasText: 'Colouring page' }).waitFor({ state: 'attached' });

  for (const [contents, reason] of [
    ['', 'is empty'],
    ['%PDF-1.7', 'is a PDF'],
    ['\0\0\0\x18ftypheic\0\0\0\0', 'cannot read HEIC'],
    [ringPng(200).subarray(0, 400), 'PNG file is damaged'],
    [svg('').slice(0, -3), 'SVG file is damaged'],
    [ringPng(64, 0), 'No lines were found'],
    ['Dear parents', 'cannot read that file'],
  ]) {
    assert.ok(await pupil.giveFile('paste', contents));
    await pupil.waitForText(reason);
  }
  await pupil.giveFile('paste', svg(''));
  await pupil.button('Put it on the sheet').waitFor();
  assert.equal(await pupil.button('Show it to everyone').count(), 0);
});

tinySheetTest("a host says what a dropped picture is for, unless the photo's dialog is open", async (harness) => {
  const host = await harness.join({ host: true });
  const photo = host.page.locator('.photo img');
  const hasWidth = (width) => photo.evaluate((image, wanted) => image.naturalWidth === wanted, width);
  await host.giveFile('drop', ringPng(64));
  await host.button('Put it on the sheet').waitFor();
  await host.assertAccessible('dialog');
  await host.pressInDialog('Show it to everyone');
  await until('the dropped photo shows', () => hasWidth(64));
  await host.sheets('Reference photo');
  await host.giveFile('paste', ringPng(80));
  await until('the pasted photo shows', () => hasWidth(80));
  assert.deepEqual(await harness.events(), []);
});

tinySheetTest(
  'a hand-out is of copies after a colouring page, and waits until all of it has arrived',
  async (harness) => {
    const relay = await harness.relay();
    const [host, pupil] = [await harness.join({ host: true, via: relay }), await harness.bot()];
    const shared = pupil.sheet.id;
    await host.giveFile('drop', svg(''));
    await host.button('Put it on the sheet').waitFor();
    relay.delayMs = 2000;
    await host.pressInDialog('Put it on the sheet');
    await host.waitForText('on its way to the sheet');
    await host.sheets('A sheet each');
    await host.pressInDialog('Hand out');
    await host.page.getByRole('dialog', { name: 'Waiting for your marks' }).waitFor();
    assert.equal(await host.page.getByText('To hand this page out').count(), 0);
    relay.delayMs = 0;
    const { sheet } = await pupil.next('rights', (rights) => rights.sheet !== shared && rights.ops.includes('down'));
    const ops = async (id) => (await harness.events(id)).map(({ op }) => op).filter((op) => /^(drawing|up)/.test(op));
    assert.equal((await ops(sheet)).at(-1), 'up');
    assert.deepEqual(await ops(sheet), await ops(shared));
  },
);
