// usage: node tests/bench/removal.js [MEGABYTES]
// Measures how long a room's saving waits while its file is rebuilt after a removal (docs/storage.md).
import { execFileSync } from 'node:child_process';
import { stat } from 'node:fs/promises';
import { join } from 'node:path';
import { line, WireClient } from '../support/wire-client.js';
import { timeline } from '../support/history.js';
import { Server, until } from '../support/server.js';

const CHUNK_BYTES = 100_000;

async function measure(server, megabytes) {
  const first = await WireClient.join(server, { key: server.hostKey });
  const file = join(server.data, `${first.welcome.room.id}.room`);
  const sql = (statement) => execFileSync('sqlite3', ['-cmd', '.timeout 9000', file, statement], { encoding: 'utf8' });
  const { id: doomed } = await first.addSheet();
  const { id: sheet } = await first.addSheet();
  await server.stop();
  const count = Math.ceil((megabytes * 1e6) / CHUNK_BYTES);
  sql(`INSERT INTO chunk SELECT NULL, value, randomblob(${CHUNK_BYTES}) FROM generate_series(1, ${count})`);
  await server.restart();

  const host = await WireClient.join(server, { key: server.hostKey, sheet });
  await host.roundTrip({ type: 'remove_sheet', sheet: doomed });
  await until(() => Number(sql(`SELECT count(*) FROM sheet WHERE id = ${doomed}`)) === 0);
  const start = performance.now();
  const seconds = () => +((performance.now() - start) / 1000).toFixed(2);
  host.paint(...line([20, 40], [300, 40]));
  await host.untilShown();
  const shown = seconds();
  await timeline(host); // which is answered once the stroke has been saved
  return { file_mb: Math.round((await stat(file)).size / 1e6), stroke_shown_s: shown, stroke_saved_s: seconds() };
}

const megabytes = Number(process.argv[2] ?? 430);
if (!(megabytes > 0)) {
  console.error('usage: node tests/bench/removal.js [MEGABYTES]');
  process.exit(2);
}
const server = await Server.start();
try {
  console.log(JSON.stringify(await measure(server, megabytes), null, 2));
} finally {
  await server.close();
}
