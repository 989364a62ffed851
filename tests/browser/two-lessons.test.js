// Two weeks of one class, through the page alone. With SCREENSHOTS set to a folder, it keeps a picture of each step.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdtemp, readdir, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { tinySheetTest, until } from './harness.js';
import { line } from './window.js';

const LAPTOP = { viewport: { width: 1280, height: 760 } };
const TABLET = { viewport: { width: 1024, height: 700 }, hasTouch: true };
const PHONE = { viewport: { width: 360, height: 660 }, hasTouch: true };

/** Each pupil draws level lines at heights of their own, by which their work is known. */
const HEIGHTS = { Ada: [30, 60, 90], Ben: [120, 150], Cem: [180, 210] };
const lineAt = (y) => line([70, y], [350, y], 6);

let step = 0;
async function keep(name, { page }) {
  const file = `${String(++step).padStart(2, '0')}-${name}.png`;
  if (process.env.SCREENSHOTS) await page.screenshot({ path: join(process.env.SCREENSHOTS, file) });
}

async function draw(window, name, y) {
  await window.waitForSheet(name);
  await window.waitUntilExact();
  await window.page.getByRole('slider', { name: 'Size' }).fill('1');
  await window.fingerStroke(lineAt(y));
  await until(`${name}'s line shows`, () => window.showsInk({ x: 210, y }));
}

/** By the name of each log in the archive, the heights of its lines. */
async function heightsIn(zip) {
  const folder = await mkdtemp(join(tmpdir(), 'inkpond-test-'));
  await writeFile(join(folder, 'all.zip'), zip);
  execFileSync('unzip', ['-q', '-j', 'all.zip'], { cwd: folder });
  const heights = {};
  for (const file of (await readdir(folder)).filter((name) => name.endsWith('.jsonl'))) {
    const events = (await readFile(join(folder, file), 'utf8')).trim().split('\n').map(JSON.parse);
    const ys = events.filter(({ op }) => op === 'down').map(({ y }) => 10 * Math.round(y / 10));
    heights[file.replace(/^\d+ |\.jsonl$/g, '')] = [...new Set(ys)];
  }
  await rm(folder, { recursive: true });
  return heights;
}

tinySheetTest(
  'a class paints through a cut, swaps tablets next week, and each gets their own work out',
  async (harness) => {
    const wifi = await harness.relay();
    const teacher = await harness.join({ host: true, ...LAPTOP });
    const first = await harness.join({ via: wifi, clock: true, ...TABLET });
    const second = await harness.join({ via: wifi, clock: true, ...TABLET });
    const phone = await harness.join({ via: wifi, ...PHONE });
    await keep('first-visit', first);
    await first.takeName('Ada');
    await second.takeName('Ben');
    await phone.takeName('Cem');
    await teacher.sheets('A sheet each');
    await teacher.choice('A copy of this one').click();
    await teacher.pressInDialog('Hand out');
    await draw(first, 'Ada', 30);
    await draw(second, 'Ben', 120);
    await draw(phone, 'Cem', 180);

    wifi.cut();
    await first.warning('The connection is lost').waitFor();
    await first.fingerStroke(lineAt(60));
    await first.warning('Your strokes are waiting').waitFor();
    await keep('cut', first);
    wifi.restore();
    await until('the line from the cut shows', () => first.showsInk({ x: 210, y: 60 }));

    // A week later Ada and Ben have each other's tablets, and Cem's phone has been wiped.
    await phone.page.close();
    await harness.server.restart();
    await teacher.setRule('Pupils pick their name');
    for (const tablet of [first, second]) await tablet.comeBackNextWeek();
    await second.waitForText(/Are you Ben/);
    await keep('are-you', second);
    await second.pressInDialog('I am someone else');
    await second.waitForText('Pick only your own');
    await second.assertAccessible('dialog');
    await keep('register', second);
    await second.pressInDialog('Ada');
    await second.pressInDialog(/^Yes, I am Ada/);
    await teacher.waitForText(/picked the name Ada/);
    await draw(second, 'Ada', 90);
    await first.pressInDialog('I am someone else');
    await first.pressInDialog('Ben');
    await first.pressInDialog(/^Yes, I am Ben/);
    await draw(first, 'Ben', 150);

    const wiped = await harness.join(PHONE);
    await keep('offer', wiped);
    await wiped.button('Been here before? Find your name').click();
    await wiped.waitForText('here already');
    await keep('register-phone', wiped);
    await wiped.pressInDialog('Cem');
    await keep('confirm-phone', wiped);
    await wiped.pressInDialog(/^Yes, I am Cem/);
    await draw(wiped, 'Cem', 210);
    await (await teacher.openPeople(4)).locator('.person', { hasText: /Cem.*picked this name/ }).waitFor();
    await keep('class-panel', teacher);

    const { bytes } = await teacher.captureDownload(() => teacher.sheets('Export all'));
    assert.deepEqual(await heightsIn(bytes), { Sheet: [], ...HEIGHTS });
  },
);
