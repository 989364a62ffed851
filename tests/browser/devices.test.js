// Devices unlike a developer's: forced themes, other keyboards, old browsers, small screens, and screens that sleep.
import assert from 'node:assert/strict';
import jsQR from 'jsqr';
import { tinySheetTest, until } from './harness.js';
import { fitted } from './wave-helpers.js';
import { line } from './window.js';

/** Each switches a theme on. Some browsers darken a page even though it has asked them not to. */
const THEMES = {
  'forced dark': ({ devtools }) => devtools.send('Emulation.setAutoDarkModeOverride', { enabled: true }),
  'dark contrast': ({ page }) => page.emulateMedia({ forcedColors: 'active', colorScheme: 'dark' }),
  'light contrast': ({ page }) => page.emulateMedia({ forcedColors: 'active', colorScheme: 'light' }),
  async 'forced dark, whatever the page asks'(window) {
    await window.page.locator('meta[name=color-scheme]').evaluateAll((tags) => tags.forEach((tag) => tag.remove()));
    await THEMES['forced dark'](window);
  },
};

const middle = ({ x, y, width, height }) => ({ x: x + width / 2, y: y + height / 2 });

tinySheetTest('the QR, the paints and the pointer are right under every forced theme', async (harness) => {
  for (const [theme, force] of Object.entries(THEMES)) {
    const host = await harness.join({ host: true });
    await force(host);
    await host.choice('Brush').click();
    await host.measure();
    await host.hover({ x: 224, y: 100 });
    const screen = await host.screenshot();
    for (const [paint, rgb] of [
      ['White gouache', [255, 255, 255]],
      ['Black ink', [0, 0, 0]],
      ['Lemon', [247, 221, 84]],
    ]) {
      const shown = screen.pixel(middle(await host.choice(paint).boundingBox()));
      assert.ok(
        shown.every((value, i) => Math.abs(value - rgb[i]) < 45),
        `${theme}: ${paint} is ${shown}`,
      );
    }
    const ring = await host.page.locator('.brush-cursor').boundingBox();
    assert.ok(screen.inkNear({ x: ring.x, y: middle(ring).y }, 2).length > 0, `${theme}: the ring does not show`);

    await host.press('i');
    await host.page.getByRole('img', { name: 'QR code' }).waitFor();
    const { data, width, height } = await host.screenshot();
    const read = jsQR(new Uint8ClampedArray(data), width, height, { inversionAttempts: 'dontInvert' });
    assert.equal(read?.data, host.page.url(), theme);
    await host.page.close();
  }
});

tinySheetTest('shortcuts work on French, German and Russian keyboards', async (harness) => {
  const painter = await harness.join();
  const presses = [
    ['"', 'Digit3', { tool: 'liner' }],
    ['ü', 'BracketLeft', { size: 0.4 }],
    ['ъ', 'BracketRight', { size: 0.5 }],
    ['Dead', 'BracketLeft', { size: 0.4 }],
    ['é', 'Digit2', { tool: 'brush' }],
    ['+', 'BracketRight', { size: 0.5 }],
  ];
  for (const [key, code] of presses) {
    await painter.devtools.send('Input.dispatchKeyEvent', { type: 'rawKeyDown', key, code });
    await painter.stroke([{ x: 224, y: 126 }]);
  }
  (await harness.strokes(presses.length)).forEach(([down], i) => assert.deepEqual(down, { ...down, ...presses[i][2] }));
  await painter.button('Closer').waitFor();
});

tinySheetTest('a host and a projector keep their screens on, with a wake lock or without one', async (harness) => {
  const key = (await harness.bot({ key: harness.server.hostKey })).last('rules').projector_key;
  const projectorPage = await harness.visit(`/r/${harness.server.code}/#projector=${key}`, { wakeLock: false });
  assert.equal(await projectorPage.page.evaluate(() => 'wakeLock' in navigator), false);
  // This is what Chromium asks of a video before it keeps the screen on.
  await projectorPage.page.waitForFunction(() => {
    const video = document.querySelector('video');
    return video?.srcObject && !video.paused && video.videoWidth > 0;
  });
  assert.deepEqual(await projectorPage.page.locator('video').boundingBox(), { x: 0, y: 0, width: 2, height: 2 });
  const pupil = await harness.join({ wakeLock: false });
  assert.equal(await pupil.page.locator('video').count(), 0);

  // Loopback is a secure context. A headless browser has no screen to lock, so this one only counts.
  await pupil.page.addInitScript(() => {
    window.locks = 0;
    navigator.wakeLock.request = async () => (window.locks++, { release: async () => window.locks-- });
  });
  await pupil.page.goto(harness.server.hostLink);
  const holds = (count) => pupil.page.waitForFunction((wanted) => window.locks === wanted, count);
  await holds(1);
  for (const hidden of [true, false]) {
    await pupil.page.evaluate((value) => {
      Object.defineProperty(document, 'hidden', { value, configurable: true });
      document.dispatchEvent(new Event('visibilitychange'));
    }, hidden);
    await holds(hidden ? 0 : 1);
  }
});

tinySheetTest('a file chooser stays in the page while it is open, and greys out no scene', async (harness) => {
  const host = await harness.join({ host: true });
  await host.sheets('Add a sheet');
  await host.button(/demonstration/i).click();
  const [chooser] = await Promise.all([host.page.waitForEvent('filechooser'), host.button(/^Open a/).click()]);
  assert.deepEqual(await chooser.element().evaluate((input) => [input.isConnected, input.accept]), [true, '']);
  await chooser.setFiles(
    new URL('../../server/sheet/waves/presets/1-basics/1-one-source.jsonl', import.meta.url).pathname,
  );
  await host.page.locator('#stage[data-kind=ripple]').waitFor();
});

tinySheetTest('a browser that is too old is told what it needs, on every page', async (harness) => {
  const { page } = await harness.visit('/healthz');
  await page.addInitScript(() => {
    delete window.HTMLDialogElement;
    delete Object.hasOwn;
  });
  for (const path of ['/', '/owner', `/r/${harness.server.code}/`]) {
    await page.goto(new URL(path, page.url()).href, { waitUntil: 'commit' });
    await page.getByRole('alert').getByText('needs Safari 15.4').waitFor();
    assert.equal(await page.locator('body > *').count(), 1);
  }
});

/** What is wrong with the controls of the bar and the dock. With `scrolls`, one may be out of sight until scrolled to. */
function layoutProblems({ page }, scrolls) {
  return page.evaluate((mayScroll) => {
    const parts = [...document.querySelectorAll(':is(#bar, #dock, .lesson) :is(button, input, select, .time > *)')];
    return parts.flatMap((part) => {
      if (!part.checkVisibility({ visibilityProperty: true })) return [];
      if (mayScroll) part.scrollIntoView({ block: 'nearest', inline: 'nearest' });
      const { left, top, right, bottom, width, height } = part.getBoundingClientRect();
      const [x, y] = [(left + right) / 2, (top + bottom) / 2];
      const edges = [left + 2, right - 2]
        .map((edge) => [edge, y])
        .concat([top + 2, bottom - 2].map((edge) => [x, edge]));
      const name = part.ariaLabel ?? part.textContent;
      if (!edges.every((edge) => part.contains(document.elementFromPoint(...edge))))
        return [`${name} is cut or covered`];
      return !part.matches('.time > *') && Math.min(width, height) < 30 ? [`${name} is ${width}×${height}`] : [];
    });
  }, scrolls);
}

tinySheetTest(
  'down to 320 pixels wide or high, no control is cut or covered, and the sheet has room',
  async (harness) => {
    const host = await harness.join({ host: true, hasTouch: true });
    async function check(what) {
      for (const [width, height] of [
        [1000, 700],
        [360, 640],
        [320, 568],
        [568, 320],
        [480, 320],
        [320, 320],
      ]) {
        await host.page.setViewportSize({ width, height });
        await fitted(host);
        const sheet = host.box;
        const where = `${what} at ${width}×${height}`;
        assert.deepEqual(await layoutProblems(host, Math.max(width, height) < 568), [], where);
        assert.ok(sheet.width >= 170, `${where}: the sheet is ${sheet.width} wide`);
      }
    }
    await host.stroke(line([100, 100], [200, 200], 2));
    await check('ink');
    await host.press('h');
    await host.button('Back to the sheet').waitFor();
    await check('history');
    await host.button('Back to the sheet').click();
    await until('the tools are back', () => host.choice('Pen').isVisible());

    (await harness.bot({ key: harness.server.hostKey })).send({ type: 'preset', name: 'one-source' });
    await host.sheets(/One source/);
    await host.page.locator('#stage[data-kind=ripple]').waitFor();
    await check('waves');
  },
);
