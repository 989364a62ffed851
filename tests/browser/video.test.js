// Waves as video in Chromium. Firefox's turn is in engines.test.js, where it starts once for all of its tests.
import { browserTest } from './harness.js';
import { CALM, watchWaves } from './video-checks.js';
import { installSpy } from './video-spy.js';

browserTest('Chromium plays waves as video, and takes JPEG when the player or the link fails', (harness) =>
  watchWaves(harness, async (url) => {
    // The spy tells the page's timers apart by their modules.
    const { page } = await harness.visit('/healthz', { bundled: false, viewport: { width: 640, height: 480 } });
    await page.addInitScript(installSpy, CALM);
    await page.goto(url);
    return page;
  }),
);
