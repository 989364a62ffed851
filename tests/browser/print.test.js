// What comes out of the printer, read from the PDF that the browser makes, and pictures saved without their paper.
import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { line } from '../support/wire-client.js';
import { tinySheetTest, until } from './harness.js';
import { Image } from './image.js';
import { readPdf } from './pdf.js';

/** A frame with a line across its middle. */
const DRAWING = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 448 252">
  <path d="M10 10H438V242H10zM10 126H438" fill="none" stroke="#000" stroke-width="6"/></svg>`;
const WHITE = [255, 255, 255];
/** The margins take 10 mm, and a name takes 8 mm more. */
const MOST_UNUSED_MM = 20;

const pictureOn = async (harness, background, sheet = harness.sheet) =>
  Image.fromPng(Buffer.from(await (await harness.fetch(`sheets/${sheet}.png?background=${background}`)).arrayBuffer()));

/** What the browser's own Print gives. */
const printNow = async ({ page }, format = 'A4') =>
  readPdf(
    await page.pdf({
      format,
      preferCSSPageSize: true,
      printBackground: true,
    }),
  );

/** Does something that makes the page ask to be printed, and then prints it. */
async function printAfter(window, action, format) {
  await window.page.evaluate(() => {
    globalThis.askedToPrint = false;
    globalThis.print = () => (globalThis.askedToPrint = true);
  });
  await action();
  await until('the page asks to be printed', () => window.page.evaluate(() => globalThis.askedToPrint));
  return printNow(window, format);
}

const printClass = (host, format) =>
  printAfter(host, () => host.sheets('Print the class').then(() => host.pressInDialog('Print')), format);

/** Checks that a page has one picture, which fills it, and no other colour. Gives that picture. */
function onlyPicture(page) {
  assert.equal(page.pictures.length, 1);
  for (const fill of page.fills) assert.match(fill, /^(0 0 0|1 1 1)$/);
  const [picture] = page.pictures;
  const unused = Math.min(page.width - picture.width, page.height - picture.height);
  assert.ok(unused > 0 && unused < MOST_UNUSED_MM, `${unused} mm of the page are unused`);
  assert.equal(picture.width > picture.height, page.width > page.height);
  return picture.image;
}

async function choose(window, item) {
  await window.button('Menu').click();
  await window.page.getByRole('group', { name: 'Menu' }).getByRole('button', { name: item, exact: true }).click();
}

tinySheetTest(
  'a pupil prints the exact picture alone and on white, and can ask for other backgrounds',
  async (harness) => {
    const bot = await harness.bot();
    bot.paint(...line([40, 40], [400, 200], { tool: 'pencil', size: 1 }));
    await bot.untilStill();
    const relay = await harness.relay();
    const pupil = await harness.join({ via: relay });
    const white = await pictureOn(harness, 'white');

    for (const print of [
      () => printNow(pupil),
      () => printAfter(pupil, () => pupil.press('Control+p'), 'Letter'),
      () => printAfter(pupil, () => choose(pupil, 'Print')),
    ]) {
      const pages = await print();
      assert.deepEqual(
        pages.map(({ text, width, height }) => [text, width > height]),
        [['', true]],
      );
      assert.ok(onlyPicture(pages[0]).equals(white));
    }

    const withBackground = async (name, action) => {
      await choose(pupil, 'Save or print as…');
      await pupil.page.getByRole('radio', { name, exact: true }).and(pupil.page.locator('dialog *')).click();
      await pupil.pressInDialog(action);
    };
    const [onPaper] = await printAfter(pupil, () => withBackground('Paper', 'Print'));
    assert.ok(onlyPicture(onPaper).equals(await harness.picture()));
    const [saved] = await Promise.all([
      pupil.page.waitForEvent('download'),
      withBackground('Transparent', 'Save as PNG'),
    ]);
    assert.ok(Image.fromPng(await readFile(await saved.path())).equals(await pictureOn(harness, 'transparent')));

    relay.cut();
    const offline = onlyPicture((await printNow(pupil))[0]);
    assert.deepEqual(offline.pixel({ x: 400, y: 30 }), WHITE);
    assert.ok(offline.isInked({ x: 220, y: 120 }));
  },
);

tinySheetTest('portrait and landscape sheets print together, each turned to fill its page', async (harness) => {
  const bot = await harness.bot({ key: harness.server.hostKey });
  for (const name of ['Tall', 'Taller']) await bot.addSheet({ name, width: 210, height: 297 });
  const host = await harness.join({ host: true });
  const pages = await printClass(host, 'Letter');
  pages.forEach(onlyPicture);
  assert.deepEqual(
    pages.map(({ text, pictures }) => [text, pictures[0].turned]),
    [
      ['Sheet', true],
      ['Tall', false],
      ['Taller', false],
    ],
  );

  await host.sheets('Print the class');
  await bot.roundTrip({ type: 'remove_sheet', sheet: bot.sheet.id });
  await host.pressInDialog('Print');
  await host.waitForText(/^Nothing was printed, because .*Taller.* There is no such sheet/);
});

tinySheetTest(
  'a dropped colouring page is handed out, painted by three pupils, and printed with their names',
  async (harness) => {
    const host = await harness.join({ host: true });
    await host.giveFile('drop', DRAWING, 'flag.svg');
    await host.pressInDialog('Put it on the sheet');
    await until('the drawing is on the sheet', async () => {
      const picture = await harness.picture();
      return [100, 224, 348].every((x) => picture.isInked({ x, y: 126 }));
    });

    // In the order of their names. Each paints across the drawing's line, in a place and a colour of their own.
    const pupils = [
      { name: '<b>Ada</b> & co', x: 100, color: '#e03020', channel: 0 },
      { name: 'Ben', x: 224, color: '#20b040', channel: 1 },
      { name: 'Zoë', x: 348, color: '#2050e0', channel: 2 },
    ];
    for (const pupil of [...pupils].reverse()) pupil.bot = await harness.bot({ name: pupil.name });
    await host.sheets('A sheet each');
    await host.page.getByRole('radio', { name: 'A copy of this one' }).click();
    await host.pressInDialog('Hand out');
    await Promise.all(
      pupils.map(async ({ bot, x, color }) => {
        await until('the pupil may paint on their own sheet', () => {
          const { sheet, ops } = bot.last('rights');
          return sheet !== harness.sheet && sheet === bot.sheet.id && ops.includes('down');
        });
        bot.paint(...line([x, 70], [x, 190], { tool: 'brush', color, load: 0.6, size: 0.7 }));
        await bot.untilShown();
      }),
    );

    const pages = await printClass(host);
    assert.deepEqual(
      pages.map(({ text }) => text),
      pupils.map(({ name }) => name),
    );
    pages.map(onlyPicture).forEach((picture, index) => {
      for (const { name, x, channel } of pupils) {
        const [paint, where] = [picture.pixel({ x, y: 95 }), `${name}'s place on page ${index + 1}`];
        if (name === pupils[index].name)
          assert.ok(
            paint.every((level, other) => other === channel || level < paint[channel] - 30),
            `${where} is ${paint}`,
          );
        else assert.deepEqual(paint, WHITE, where);
        assert.ok(Math.max(...picture.pixel({ x, y: 126 })) < 100, `the drawing shows in ${where}`);
      }
    });
  },
);

tinySheetTest('a hand-out of A4 sheets says how many fit if not all do', async (harness) => {
  const bot = await harness.bot({ key: harness.server.hostKey });
  const host = await harness.join({ host: true });
  await bot.roundTrip(...Array(5).fill({ type: 'add_sheet', width: 4096, height: 4096 }));
  await host.sheets('Split into groups');
  const dialog = host.page.getByRole('dialog');
  await dialog.getByRole('combobox', { name: 'Groups' }).selectOption('16');
  await dialog.getByRole('combobox', { name: 'Size' }).selectOption('A4 portrait, 1654 × 2339');
  await host.pressInDialog('Split');
  await host.waitForText(/^That needs 16 sheets of 1654 by 2339 pixels, and this room has space for only 12\./);
});

tinySheetTest('a replay prints without its cream, and the server refuses to pass it off as white', async (harness) => {
  const bot = await harness.bot();
  bot.paint(...line([40, 40], [400, 200], { tool: 'pencil', size: 1 }));
  await bot.untilShown();
  const pupil = await harness.join();
  const options = pupil.page.locator('button:not([hidden])', { hasText: 'Save or print as…' });
  await options.waitFor({ state: 'attached' });
  await pupil.button('History').click();
  await options.waitFor({ state: 'detached' });
  await pupil.waitUntilExact();
  const [page] = await printAfter(pupil, () => pupil.press('Control+p'));
  assert.deepEqual(onlyPicture(page).pixel({ x: 400, y: 30 }), WHITE);

  bot.send({ type: 'replay', sheet: harness.sheet });
  const { sheet } = await bot.next('replay');
  const headers = { Authorization: `Bearer ${harness.server.hostKey}` };
  const fetchOn = (background) =>
    fetch(`${harness.server.link}sheets/${sheet}.png?background=${background}`, { headers });
  assert.equal((await fetchOn('paper')).status, 200);
  for (const background of ['white', 'transparent']) assert.equal((await fetchOn(background)).status, 409);
});
