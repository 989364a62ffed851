// usage: node tests/bench/stalls.js [WORD]
// Measures the longest wait of a pen in one room during each heavy action in another (docs/performance.md).
// With a word, it runs only the rows whose names contain it.
import { setTimeout as sleep } from 'node:timers/promises';
import { WireClient } from '../support/wire-client.js';
import { Server } from '../support/server.js';
import { INK_ROWS } from './ink-stalls.js';

const RUN_MS = 2000;
const TANK = { kind: 'ripple', width: 2048, height: 2048 };
const WATER = { kind: 'water', width: 1024, height: 1024 };
const QUANTUM = { kind: 'quantum', width: 1024, height: 1024 };
const MIDDLE = { x: 512, y: 512 };
const LARGE_DISC = { shape: 'disc', x: 1024, y: 1024, length: 2000 };

/** Sends the events, and resolves once the picture shows them and the sheet has run for a while. */
async function run(host, ...events) {
  host.paint(...events);
  await Promise.all([host.untilShown(), sleep(RUN_MS)]);
}

const show = (sheet) => async (host) => {
  await host.addSheet(sheet);
  await host.next('update', (update) => update.sheet === host.sheet.id);
};

/** Each row has a server of its own. `prepare` is not measured, and `act` is. Both get the other room's host. */
const ROWS = [
  { name: 'nothing', act: () => sleep(RUN_MS) },
  { name: 'create a 2048² tank', act: show(TANK) },
  { name: 'create a 1024² water sheet', act: show(WATER) },
  { name: 'create a 1024² quantum sheet', act: show(QUANTUM) },
  {
    name: '2048² tank at 32 steps',
    prepare: show(TANK),
    act: (host) => run(host, { op: 'set', steps: 32 }, { op: 'drop', ...MIDDLE }),
  },
  {
    name: 'the widest drop in a 2048² tank',
    prepare: show(TANK),
    act: (host) => run(host, { op: 'drop', x: 1024, y: 1024, sigma: 256 }),
  },
  {
    name: '1024² water sheet with a free edge',
    prepare: show(WATER),
    act: (host) => run(host, { op: 'set', edge: 'free', rain: 10 }),
  },
  {
    name: '1024² quantum sheet at 64 steps',
    prepare: show(QUANTUM),
    act: (host) => run(host, { op: 'set', steps: 64 }, { op: 'packet', ...MIDDLE, kx: 1 }),
  },
  {
    name: '64 large walls in a 2048² tank',
    prepare: show(TANK),
    act: (host) => run(host, ...Array.from({ length: 64 }, (_, i) => ({ op: 'wall', id: i + 1, ...LARGE_DISC }))),
  },
  {
    name: 'download a 1024² quantum sheet at 64 steps while drawing on it',
    prepare: async (host) => {
      await host.addSheet(QUANTUM);
      await run(host, { op: 'set', steps: 64 }, { op: 'packet', ...MIDDLE }, { op: 'down', ...MIDDLE, tool: 'marker' });
    },
    act: async (host) => {
      const drawing = setInterval(() => host.paint({ op: 'move', ...MIDDLE }), 20);
      const download = async (extension) => (await host.download(extension)).arrayBuffer();
      await Promise.all(['png', 'jsonl'].map(download)).finally(() => clearInterval(drawing));
    },
  },
  ...INK_ROWS,
];

/** Moves a pen until `action` ends, each sample once the last is shown. Resolves to the longest wait, in ms. */
async function longestWait(pupil, action) {
  let [acting, longest] = [true, 0];
  const start = performance.now();
  const draw = async () => {
    for (let i = 0; acting; i++) {
      const sent = performance.now();
      const [x, y] = [400 + 200 * Math.cos(i / 30), 400 + 200 * Math.sin(i / 30)];
      pupil.paint({ op: i === 0 ? 'down' : 'move', x, y, pressure: 0.7, ms: Math.round(sent - start) });
      await pupil.untilShown();
      longest = Math.max(longest, performance.now() - sent);
    }
  };
  await Promise.all([draw(), action().finally(() => (acting = false))]);
  return longest;
}

async function measure({ prepare, act }) {
  const server = await Server.start();
  try {
    const pupil = await WireClient.join(server, { room: (await server.createRoom('Next door')).code });
    const host = await WireClient.join(server, { key: server.hostKey });
    await Promise.all([pupil.untilExact(), host.untilExact()]);
    await prepare?.(host);
    const longest = await longestWait(pupil, () => act(host));
    if (host.last('refused')) throw new Error(host.last('refused').text);
    return longest;
  } finally {
    await server.close();
  }
}

for (const row of ROWS.filter(({ name }) => name.includes(process.argv[2] ?? '')))
  console.log(`${(await measure(row)).toFixed(0).padStart(6)} ms  ${row.name}`);
