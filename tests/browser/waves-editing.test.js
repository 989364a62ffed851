// Undo, reset and duplicate on a wave sheet, and the sheet's share of a small screen.
import assert from 'node:assert/strict';
import { isDeepStrictEqual } from 'node:util';
import { browserTest, until } from './harness.js';
import { fitted, openWavePageAsHost, selected, startWaveSheet } from './wave-helpers.js';
import { line } from './window.js';

const slider = (slot, key, min, max) => ({ op: 'slider', slot, label: `Set ${key}`, id: 2, key, min, max, step: 0.1 });
const trace = (x, y) => ({ op: 'trace', id: 1, x, y });
const EVENTS = [
  { op: 'title', text: 'Barriers' },
  { op: 'hint', text: 'A long line about what to look for. '.repeat(6) },
  { op: 'set', paused: true },
  ...[{ op: 'potential', id: 1, shape: 'path', x: 10, y: 50 }, trace(10, 50), trace(20.3, 55.1), trace(31.7, 48.9)],
  { op: 'potential', id: 1, angle: 33, scale: 0.7 },
  { op: 'potential', id: 2, x: 80, y: 32, angle: 90, length: 30, level: 0.2 },
  { op: 'screen', id: 3, x: 120, y: 32, angle: 90, length: 60 },
  { op: 'probe', id: 4, x: 100, y: 10 },
  ...[slider(1, 'level', 0, 1), slider(2, 'thickness', 2, 9), slider(3, 'angle', 0, 90)],
];

/** Each gesture is one step, which undo and redo give back exactly. */
async function checkUndo({ bot, holds }, host) {
  async function scene() {
    bot.send({ type: 'scene' });
    const { settings, marks } = await bot.next('scene');
    return { ...settings, marks: marks.map(({ points }) => points) };
  }
  const becomes = (wanted) => until('the scene is restored', async () => isDeepStrictEqual(await scene(), wanted));
  const states = [await scene()];
  async function step(gesture, isDone) {
    await gesture();
    states.push(await until(`step ${states.length} is done`, () => scene().then((now) => isDone(now) && now)));
  }
  assert.ok(await host.button('Undo').isDisabled());

  await step(
    () => host.stroke(line([40, 10], [60, 10], 2)),
    ({ packet }) => Math.abs(packet.kx - 0.2) < 0.01,
  );
  await step(
    () => host.stroke(line([80, 25], [70, 25], 3)),
    ({ objects }) => objects[1].x === 70,
  );
  await step(
    () => host.button('Duplicate').click(),
    ({ objects }) => objects[4]?.level === 0.2,
  );
  const track = await host.page.locator('.lesson').getByRole('slider', { name: 'Set level' }).boundingBox();
  async function pull() {
    await host.page.mouse.move(track.x + track.width / 2, track.y + 30);
    await host.page.mouse.down();
    await host.page.mouse.move(track.x + track.width, track.y + 30, { steps: 3 });
    await host.page.mouse.up();
  }
  await step(pull, ({ objects }) => objects[1].level === 1);
  await host.choice('Marker').click();
  // How many samples a stroke has depends on their timing, but it ends where the pointer lifts.
  async function mark() {
    await host.begin(line([40, 20], [50, 20], 1));
    await host.lift({ x: 60, y: 20 });
  }
  await step(mark, ({ marks }) => marks[0]?.[0] === 40 && marks[0].at(-2) === 60);
  await host.press('c');
  await step(
    () => host.pressInDialog('Clear'),
    ({ objects }) => objects.length === 0,
  );
  await step(
    () => host.button('Reset the demonstration').click(),
    (now) => isDeepStrictEqual(now, states[0]),
  );

  for (const state of states.slice(0, -1).reverse()) {
    await host.press('Control+z');
    await becomes(state);
  }
  await until('there is no more to undo', () => host.button('Undo').isDisabled());
  for (let i = 0; i < 5; i++) await host.press('Control+Shift+z');
  await becomes(states[5]);

  bot.paint({ op: 'potential', id: 2, level: 0.5, length: 20 });
  await holds({ id: 2, level: 0.5 });
  for (let i = 0; i < 2; i++) await host.press('Control+z');
  await host.waitForText('That was not undone');
  for (let i = 0; i < 2; i++) await host.press('Control+z');
  await holds({ id: 2, x: 80, level: 0.5, length: 20 });
}

/** The sheet has most of a phone's width under every tab. */
async function checkPhone(host) {
  await host.choice('Throw').click();
  await fitted(host);
  await host.stroke([{ x: 80, y: 25 }]);
  await selected(host, 'Barrier');
  const PARTS = { Graphs: '.graph canvas', Lesson: '.lesson input[type=range]', Tools: '.inspector button' };
  for (const [width, height, share] of [
    [375, 553, 0.95],
    [553, 375, 0.55],
  ]) {
    await host.page.setViewportSize({ width, height });
    await fitted(host);
    for (const [tab, selector] of Object.entries(PARTS)) {
      await host.choice(tab).click();
      await host.measure();
      const where = `${tab} at ${width}×${height}`;
      assert.ok(host.box.width > share * width, `${where}: the sheet is ${host.box.width} wide`);
      const points = [host.onScreen({ x: 1, y: 1 }), host.onScreen({ x: 127, y: 63 })];
      const part = host.page.locator(selector).filter({ visible: true }).first();
      const seen = await part.evaluate((element, corners) => {
        const { x, y, width: across, height: down } = element.getBoundingClientRect();
        const sheet = corners.every((corner) => document.elementFromPoint(corner.x, corner.y).id === 'stage');
        const onTop = element.contains(document.elementFromPoint(x + across / 2, y + down / 2));
        return { sheet, part: onTop && Math.min(across, down) >= 36 };
      }, points);
      assert.deepEqual(seen, { sheet: true, part: true }, where);
    }
  }
  await host.assertAccessible('.drawer');
}

/** With a lesson and three graphs, the sheet still has most of a laptop's width, and nothing is out of sight. */
async function checkLaptop({ bot }, host) {
  bot.paint({ op: 'section', id: 5, x: 64, y: 32, length: 128 });
  await host.page.setViewportSize({ width: 1366, height: 650 });
  await host.page.locator('.graph.section').waitFor();
  await fitted(host);
  assert.ok(host.box.width > 1366 / 2, `the sheet is ${host.box.width} wide`);
  const seen = await host.page.locator('.graph canvas, .lesson input[type=range]').evaluateAll(
    (parts) =>
      parts.filter((part) => {
        const { x, y, width, height } = part.getBoundingClientRect();
        return document.elementFromPoint(x + width / 2, y + height - 2) === part && Math.min(width, height) >= 40;
      }).length,
  );
  assert.equal(seen, 6);
}

browserTest('a host edits a scene, takes it all back, and carries on with a phone', async (harness) => {
  const sheet = await startWaveSheet(harness, 'quantum', [128, 64], { op: 'reset' }, ...EVENTS, { op: 'bookmark' });
  await sheet.holds({ id: 4 });
  const host = await openWavePageAsHost(harness);
  await checkUndo(sheet, host);
  await checkPhone(host);
  await checkLaptop(sheet, host);
});
