// What the page says when a download fails after it has begun.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { line } from '../support/wire-client.js';
import { smallSheetTest } from './harness.js';

smallSheetTest('an export that fails midway saves nothing, and the page says why', async (harness) => {
  const relay = await harness.relay();
  const host = await harness.join({ host: true, via: relay });
  host.page.on('download', () => harness.problems.push('part of an archive was saved'));
  const answer = () => host.page.waitForResponse(/all\.zip/);

  relay.bytesPerSecond = 20_000;
  await Promise.all([answer(), host.sheets('Export all')]);
  relay.cut();
  await host.waitForText(/^The download was cut off, so .*\.zip is not saved/);
  relay.bytesPerSecond = Infinity;

  const bot = await harness.bot({ key: harness.server.hostKey });
  await bot.addSheet({ name: 'Zoë', width: 96, height: 64 });
  bot.paint(...line([10, 10], [80, 50], { tool: 'pencil' }));
  await bot.untilStill();
  await bot.log();
  const file = join(harness.server.data, `${bot.welcome.room.id}.room`);
  execFileSync('sqlite3', ['-cmd', '.timeout 5000', file, 'UPDATE batch SET lines = substr(lines, 1, 20)']);
  relay.restore();
  await host.waitForConnection();
  const [response] = await Promise.all([answer(), host.sheets('Export all')]);
  assert.equal(response.status(), 200);
  await host.waitForText('The export has stopped at the sheet "Zoë": the stored log is damaged.');
});
