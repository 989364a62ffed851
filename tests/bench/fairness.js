// usage: node tests/bench/fairness.js [serve flags]
// Measures a room of one painter: alone, beside a room with a flooded sheet, and beside that sheet's replay too
// (docs/performance.md).
import { setTimeout as sleep } from 'node:timers/promises';
import { line, WireClient, WASH } from '../support/wire-client.js';
import { Replay } from '../support/history.js';
import { Server } from '../support/server.js';

const [SIDE, WASH_GAP, SECONDS, STROKE_MS] = [4096, 500, 10, 250];

/** Keeps a pen busy, and gives the pace that each watcher saw meanwhile. */
async function measure(when, pupil, watchers) {
  const ticks = () => Object.entries(watchers).map(([name, painter]) => [name, painter.last('update').tick]);
  const draw = async (i) => {
    pupil.paint(...line([100 + 40 * i, 300], [130 + 40 * i, 360]));
    await Promise.all([pupil.untilShown(), sleep(STROKE_MS)]);
  };
  await draw(0);
  const [before, start] = [ticks(), performance.now()];
  for (let i = 1; performance.now() < start + SECONDS * 1000; i++) await draw(i);
  const rates = ticks().map(([name, tick], i) => [name, ((tick - before[i][1]) * 1000) / (performance.now() - start)]);
  console.log(when, Object.fromEntries(rates.map(([name, rate]) => [`${name}_ticks_per_s`, +rate.toFixed(1)])));
}

async function flood(host) {
  await host.addSheet({ width: SIDE, height: SIDE });
  host.paint({ op: 'set', dry: 0 });
  for (let y = WASH_GAP / 2; y < SIDE; y += WASH_GAP) {
    host.paint(...line([0, y], [SIDE, y], { ...WASH, load: 0.1 }));
    await Promise.all([host.untilShown(), sleep(1500)]); // time for the water to spread
  }
}

const server = await Server.start(process.argv.slice(2));
try {
  const pupil = await WireClient.join(server, { room: (await server.createRoom('Next door')).code });
  await measure('alone', pupil, { room: pupil });
  const host = await WireClient.join(server, { key: server.hostKey });
  await flood(host);
  await measure('beside a flood', pupil, { room: pupil, flood: host });
  const watcher = await WireClient.join(server, { key: server.hostKey, sheet: host.sheet.id });
  await (await Replay.open(watcher)).steer({ tick: 0, playing: true });
  await measure('and its replay', pupil, { room: pupil, flood: host });
} finally {
  await server.close();
}
