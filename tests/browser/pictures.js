// Takes the screenshots of the README and of docs/, on the real server: npm --prefix tests run pictures
import { readFile } from 'node:fs/promises';
import { fileURLToPath } from 'node:url';
import { PAINTS } from '../../client-web/kinds/ink/palette.js';
import { logOf, openLog } from '../support/history.js';
import { browserTest, until } from './harness.js';
import { selected } from './wave-helpers.js';

const LAPTOP = { viewport: { width: 1280, height: 800 } };
const DESKTOP = { viewport: { width: 1440, height: 900 } };
const WALL = { viewport: { width: 1024, height: 768 } };
const TABLET = { ...WALL, hasTouch: true };
const SHEET = [960, 540];
const PUPILS = 12;
const PETALS = ['rose', 'gamboge', 'ultramarine', 'vermilion', 'violet', 'cerulean', 'lemon'].map((key) => PAINTS[key]);
/** Where the host's three stems end. */
const HEADS = [
  [250, 200],
  [490, 160],
  [720, 220],
];

const inDocs = (path) => fileURLToPath(new URL(`../../docs/${path}`, import.meta.url));
const shoot = (window, name) => window.page.screenshot({ path: inDocs(`images/${name}.jpg`), quality: 78 });

/** A stroke along `place(t)` for t from 0 to 1, which presses hardest in the middle. */
function stroke(tool, place) {
  const samples = Array.from({ length: 13 }, (_, i) => {
    const [x, y] = place(i / 12);
    return { op: 'move', x, y, pressure: 0.2 + 0.6 * Math.sin((Math.PI * i) / 12), ms: 30 * i };
  });
  return [{ ...samples[0], ...tool, op: 'down' }, ...samples.slice(1), { op: 'up', ms: 400 }];
}

function stem([x, y]) {
  return stroke({ tool: 'liner', size: 0.85 }, (t) => [480 + (x - 480) * (0.45 + 0.55 * t * t), 520 + (y - 520) * t]);
}

/** Petals and a leaf for one stem. Each `seed` gives another flower. */
function flower([x, y], seed) {
  const count = 5 + (seed % 3);
  const reach = 80 + ((seed * 17) % 35);
  const brush = { tool: 'brush', size: 0.42, load: 0.6, color: PETALS[seed % PETALS.length] };
  const petals = Array.from({ length: count }, (_, i) => {
    const angle = seed + (2 * Math.PI * i) / count;
    return stroke(brush, (t) => [x + Math.cos(angle + 0.2 * t) * reach * t, y + Math.sin(angle + 0.2 * t) * reach * t]);
  });
  const side = seed % 2 ? 1 : -1;
  const leaf = stroke({ ...brush, size: 0.3, color: PAINTS.sapGreen }, (t) => [
    480 + (x - 480) * 0.48 + side * 90 * t,
    450 - 80 * t + 25 * t * t,
  ]);
  return [...petals, leaf].flat();
}

async function paint(bot, events) {
  bot.paint(...events);
  await bot.untilShown();
}

browserTest(
  'the lesson is pictured',
  async (harness) => {
    const host = await harness.join({ host: true, ...LAPTOP });
    await host.sheets('Rename');
    await host.page.getByRole('textbox', { name: 'Name of the sheet' }).fill('Three flowers');
    await host.press('Enter');
    await host.button('Invite').click();
    await host.page.getByRole('img', { name: 'QR code' }).waitFor();
    await shoot(host, 'class-invite');

    const [popup] = await Promise.all([
      host.page.context().waitForEvent('page'),
      host.pressInDialog('Show on the projector'),
    ]);
    const projectorPage = await harness.watchPage(popup);
    await popup.setViewportSize(WALL.viewport);
    await host.press('Escape');
    const bots = await Promise.all(Array.from({ length: PUPILS - 1 }, () => harness.bot()));
    const pupil = await harness.join(TABLET);
    await paint(bots[0], HEADS.flatMap(stem));
    await projectorPage.waitUntilExact();
    await shoot(projectorPage, 'class-projector');

    await host.setRule('Show the code and QR', false);
    await host.setRule('Pupils only watch');
    await host
      .button(/^Pass the pen/)
      .nth(2)
      .click();
    await pupil.waitForText('the pen');
    await shoot(host, 'class-panel');
    await host.page.getByRole('button', { name: /^Pass the pen/, pressed: true }).click();
    await host.setRule('Pupils only watch', false);

    await host.sheets('A sheet each');
    await host.choice('A copy of this one').click();
    await host.pressInDialog('Hand out');
    for (const [index, bot] of bots.entries()) {
      const { id } = await bot.next('sheet');
      await bot.next('rights', ({ sheet, barrier }) => sheet === id && !barrier);
      for (const [which, head] of HEADS.slice(0, index % 4 ? 3 : 2).entries())
        await paint(bot, flower(head, 5 * index + which));
    }

    await host.sheets('Reference photo');
    const [chooser] = await Promise.all([host.page.waitForEvent('filechooser'), host.pressInDialog('Choose a photo')]);
    const buffer = Buffer.from(await (await bots[1].download('png')).arrayBuffer());
    await chooser.setFiles({ name: 'flowers.png', mimeType: 'image/png', buffer });
    await pupil.page.getByRole('img', { name: 'Reference photo' }).waitFor();
    await host.pressInDialog('Close');
    await pupil.choice('Brush').tap();
    await pupil.choice('Rose').tap();
    await pupil.waitUntilExact();
    for (const event of flower(HEADS[1], 7).slice(0, -14)) {
      if (event.op === 'up') await pupil.touch('touchEnd');
      else await pupil.touch(event.op === 'down' ? 'touchStart' : 'touchMove', { x: event.x, y: event.y });
    }
    await host.press('z');
    await pupil.waitForText('The host has paused painting.');
    await shoot(pupil, 'class-pupil');
    await host.press('z');
    await host.button('On the projector').click();
    await host.page.waitForFunction(
      ([x, y]) => {
        const canvas = document.querySelector('#overview li:last-child canvas');
        const [, green] = canvas.getContext('2d').getImageData(x * canvas.width, y * canvas.height, 1, 1).data;
        return green < 200;
      },
      [(HEADS[1][0] + 12) / SHEET[0], HEADS[1][1] / SHEET[1]],
    );
    await host.page.mouse.move(0, 0);
    await host.page.getByText('Sending the photo').waitFor({ state: 'hidden' });
    await shoot(host, 'class-overview');
  },
  SHEET,
);

/** Plays a log into a sheet, and makes that the room's only one. */
async function showOnly(uploader, name, log) {
  const { sheet } = await openLog(uploader, log);
  const { sheets } = await uploader.next('sheets', (list) => list.sheets.some(({ id }) => id === sheet));
  await uploader.roundTrip(
    { type: 'rename_sheet', sheet, name },
    ...sheets.filter(({ id }) => id !== sheet).map(({ id }) => ({ type: 'remove_sheet', sheet: id })),
  );
  uploader.socket.close();
}

/** Leaves the room with a preset that is paused at `tick`, and gives the projector's key. */
async function showPreset(harness, name, tick) {
  const uploader = await harness.bot({ key: harness.server.hostKey, acknowledges: false });
  await uploader.roundTrip({ type: 'preset', name });
  const { id, settings } = await uploader.next('sheet', ({ kind }) => kind !== 'ink');
  const preset = await (await harness.fetch(`sheets/${id}/scene.jsonl`)).text();
  // As the server loads a preset, so that the page offers to reset it.
  const opened = preset.replace('\n', `\n${logOf({ tick: 0, op: 'reset' })}`) + logOf({ tick: 0, op: 'bookmark' });
  await showOnly(uploader, settings.title, opened + logOf({ tick, op: 'set', paused: true }));
  return uploader.last('rules').projector_key;
}

browserTest('the sample painting and its timeline are pictured', async (harness) => {
  const uploader = await harness.bot({ key: harness.server.hostKey, acknowledges: false });
  await showOnly(uploader, 'Koi pond', await readFile(inDocs('../server/features/demo/showpiece.jsonl')));

  const host = await harness.join({ host: true, ...DESKTOP });
  await host.choice('Brush').click();
  await host.choice('Ultramarine').click();
  const pupil = await harness.bot();
  pupil.send({ type: 'cursor', x: 1660, y: 940 });
  await host.page.locator('.cursor bdi').waitFor();
  await host.page.screenshot({ path: inDocs('screenshot.png') });

  await host.press('h');
  const timeline = host.page.getByRole('slider', { name: 'Moment' });
  await until('the thumbnails have come', () => timeline.locator('canvas').evaluate((strip) => strip.width > 0));
  const { width, height } = await timeline.boundingBox();
  await timeline.click({ position: { x: 0.42 * width, y: height / 2 } });
  // The lower koi is painted after this point.
  await until('the picture has gone back', async () => {
    const [red, , blue] = await host.pixel({ x: 920, y: 840 });
    return red < blue + 40;
  });
  host.page.setDefaultTimeout(120_000); // the sheet is simulated from the keyframe before
  await host.waitUntilExact();
  await shoot(host, 'history');
});

browserTest('a double slit is pictured', async (harness) => {
  await showPreset(harness, 'double-slit', 1200);
  const host = await harness.join({ host: true, ...DESKTOP });
  await host.choice('Select').click();
  await host.stroke([{ x: 200, y: 120 }]);
  await selected(host, 'Slits');
  await host.page.mouse.move(0, 0);
  await host.waitUntilExact();
  await shoot(host, 'wave-lesson');
});

browserTest('tunnelling on the projector is pictured', async (harness) => {
  const key = await showPreset(harness, 'tunnelling', 560);
  const projectorPage = await harness.visit(`/r/${harness.server.code}/#projector=${key}`, WALL);
  await projectorPage.waitForText('Transmitted');
  await projectorPage.page.getByText('F fills the screen').waitFor({ state: 'hidden' });
  await projectorPage.waitUntilExact();
  await shoot(projectorPage, 'wave-projector');
});

browserTest("the owner's page is pictured", async (harness) => {
  const { server } = harness;
  for (const name of ['Year 9 physics', 'Кружок акварели', 'نادي الرسم']) await server.createRoom(name);
  await harness.bot({ room: (await server.createRoom('Class 4B')).code });
  const owner = await harness.visit(`/owner#key=${server.ownerKey}`, { viewport: { width: 900, height: 640 } });
  await owner.page.getByRole('heading', { name: 'First room' }).waitFor();
  await owner.page.screenshot({ path: inDocs('images/owner.png') });
});
