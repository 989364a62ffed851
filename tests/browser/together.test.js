// Several people in one room.
import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { Image } from './image.js';
import { scene, until } from './studio.js';
import { line } from './window.js';

const AWKWARD_NAME = 'Zoë Мария 李明 محمد अनु 🎨 <b>"x"</b>';

async function rename(window, title, name) {
  await window.button(title).click();
  await window.page.getByRole('textbox', { name: title }).fill(name);
  await window.press('Enter');
}

scene("two windows paint at once and see each other's ink and water; a third gets the exact pixels", async (studio) => {
  const [ana, ben] = [await studio.join({ host: true }), await studio.join()];
  assert.equal(await ana.page.evaluate(() => isSecureContext), false);
  const bare = await studio.picture();
  const puddle = line([800, 700], [1100, 700]);
  const dampness = async (window) => bare.pixel(puddle[5])[0] - (await window.pixel(puddle[5]))[0];

  await ben.press('b');
  const inkLine = line([300, 300], [700, 300]);
  await Promise.all([ana.begin(inkLine), ben.begin(puddle)]);
  await until("Ben sees Ana's ink", () => ben.showsInk(inkLine[5]));
  await until("Ana sees Ben's water", async () => (await dampness(ana)) > 5);
  await Promise.all([ana.lift(inkLine.at(-1)), ben.lift(puddle.at(-1))]);

  await ben.stroke(line([500, 240], [500, 420], 20));
  const below = { x: 500, y: 345 };
  await until("Ana sees her ink run in Ben's water", async () => (await ana.picture()).inkNear(below, 35).length > 50);

  await ana.fix();
  await studio.logged({ op: 'fix' });
  const late = await studio.join();
  for (const window of [late, ana, ben]) {
    await studio.matched(window);
  }
  assert.ok((await late.picture()).isInked(inkLine[2]));
});

scene('the host link lands with a black pen and no secret on show; the role survives a reload', async (studio) => {
  const host = await studio.join({ host: true });
  assert.equal(new URL(host.page.url()).hash, '');
  assert.equal(await host.page.locator('dialog').count(), 0);
  await host.stroke(line([200, 200], [400, 200]));
  const [[down]] = await studio.strokes(1);
  assert.deepEqual([down.tool, down.color], ['pen', '#000000']);

  await host.page.reload();
  await host.button(/^Connected. 1 here/).click();
  await host.page.getByText('you, host').waitFor();
  const link = await host.page.getByRole('textbox', { name: 'Painters’ link' }).inputValue();
  assert.equal(link, host.page.url());
  await host.button('Copy').click();
  await host.page.getByText('The link is copied.').waitFor();
  await host.button('Change your name').click();
  await host.press('Control+v');
  assert.equal(await host.page.getByRole('textbox', { name: 'Change your name' }).inputValue(), link.slice(0, 40));
});

scene('only the host clears, and only after confirming', async (studio) => {
  const [host, pupil] = [await studio.join({ host: true }), await studio.join()];
  const mark = line([300, 300], [700, 300]);
  await pupil.stroke(mark);
  await until('the host sees the line', () => host.showsInk(mark[5]));

  await pupil.button('Menu').click();
  assert.equal(await pupil.button('Clear the sheet').count(), 0);
  await pupil.press('c');
  await pupil.page.getByText('Only the host can clear').waitFor();

  await host.press('c');
  await host.press('Enter');
  await host.page.locator('dialog').waitFor({ state: 'detached' });
  await host.press('c');
  await host.button('Clear').click();
  await until('the line has gone', async () => !(await pupil.showsInk(mark[5])));
  assert.equal((await studio.events()).filter(({ op }) => op === 'clear').length, 1);
});

scene('a name in any script stays text, on the cursor and in the list', async (studio) => {
  const [ana, ben] = [await studio.join(), await studio.join()];
  await ben.button(/^Connected/).click();
  await rename(ben, 'Change your name', AWKWARD_NAME);
  await ben.hover({ x: 600, y: 500 });

  const cursor = ana.page.locator('.cursor', { hasText: AWKWARD_NAME });
  const spot = ana.onScreen({ x: 600, y: 500 });
  await until('the cursor is where Ben points', async () => {
    const { x, y } = await cursor.evaluate((node) => node.getBoundingClientRect().toJSON());
    return Math.hypot(x - spot.x, y - spot.y) < 1;
  });
  assert.equal(await ben.page.locator('.cursor').count(), 0);
  await ana.button(/^Connected. 2 here/).click();
  await ana.page.getByRole('listitem').getByText(AWKWARD_NAME).waitFor();

  await ben.page.close();
  await ana.button(/^Connected. 1 here/).waitFor();
  await cursor.waitFor({ state: 'detached' });
});

scene('the host adds, renames and removes sheets; a pupil switches between them and saves one', async (studio) => {
  const [host, pupil] = [await studio.join({ host: true }), await studio.join()];
  const first = await host.page.title();
  await host.button(/^Sheets/).click();
  await host.button('New ink sheet').click();
  await until('the host is on the new sheet', async () => (await host.page.title()) !== first);
  await host.settled();
  const mark = line([300, 300], [700, 300]);
  await host.stroke(mark);
  await studio.strokes(1, 2);
  await host.button(/^Sheets/).click();
  await rename(
    host,
    await host
      .button(/^Rename /)
      .last()
      .getAttribute('aria-label'),
    'Zoë 李明',
  );

  await pupil.button(/^Sheets/).click();
  assert.equal(await pupil.button(/^(New|Rename|Remove) /).count(), 0);
  assert.equal(await pupil.showsInk(mark[5]), false);
  await pupil.button('Zoë 李明').click();
  await until('the pupil sees the second sheet', () => pupil.showsInk(mark[5]));

  const [download] = await Promise.all([pupil.page.waitForEvent('download'), pupil.press('s')]);
  assert.equal(download.suggestedFilename(), 'Zoë 李明.png');
  const saved = Image.fromPng(await readFile(await download.path()));
  assert.deepEqual([saved.width, saved.height, saved.isInked(mark[5])], [1920, 1080, true]);

  await host.button(/^Sheets/).click();
  await host.button('Remove Zoë 李明').click();
  await host.button('Remove').click();
  await until('the pupil is back on the first sheet', async () => (await pupil.page.title()) === first);
  assert.equal(await pupil.showsInk(mark[5]), false);
});

scene('a fresh sheet offers the sample painting in one click, and takes strokes while it plays', async (studio) => {
  const pupil = await studio.join();
  await pupil.button('Watch a painting being painted').click();
  const { who: sample } = await studio.logged({ op: 'down' });
  await pupil.stroke(line([100, 100], [300, 100]));
  await until("the pupil's stroke lands", async () =>
    (await studio.events()).some(({ op, who }) => op === 'up' && who !== sample),
  );
  await pupil.button('Menu').click();
  const stop = pupil.button('Stop the sample painting');
  await stop.click();
  await pupil.button('Menu').click();
  await stop.waitFor({ state: 'hidden' });
});

scene('the front page takes a code whatever its case and spaces, and says when it is wrong', async (studio) => {
  const visitor = await studio.visit('/');
  const field = visitor.page.getByRole('textbox');
  await field.fill('nope');
  await visitor.press('Enter');
  await visitor.warning('No room has that code').waitFor();
  await field.fill(` ${[...studio.server.code.toLowerCase()].join(' ')}`);
  await visitor.press('Enter');
  await visitor.connected();
});
