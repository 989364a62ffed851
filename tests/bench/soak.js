// usage: node tests/bench/soak.js [MINUTES]     (60 by default)
// People come, go and do things at random on a real server. Fails if its memory or descriptors keep growing.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { RandomUsers } from '../support/random-users.js';
import { Server } from '../support/server.js';

const ACT_MS = 50;
const PARTS = 12;
const SLACK = { megabytes: 8, descriptors: 4 };

const minutes = Number(process.argv[2] ?? 60);
const server = await Server.start(['--threads', '1']);
const users = await RandomUsers.join(server, 1);
const median = (values) => [...values].sort((a, b) => a - b)[values.length >> 1];

function sample() {
  const kilobytes = /^VmRSS:\s*(\d+)/m.exec(readFileSync(`/proc/${server.pid}/status`, 'utf8'))[1];
  return { megabytes: kilobytes / 1000, descriptors: readdirSync(`/proc/${server.pid}/fd`).length };
}

const parts = [];
for (let part = 1; part <= PARTS; part++) {
  const samples = [];
  for (const end = Date.now() + (minutes * 60_000) / PARTS; Date.now() < end; samples.push(sample())) {
    await Promise.all([users.act(), sleep(ACT_MS)]);
    users.pruneReceived();
  }
  parts.push(Object.fromEntries(Object.keys(SLACK).map((name) => [name, median(samples.map((one) => one[name]))])));
  console.log({ minute: (part * minutes) / PARTS, acts: samples.length, ...parts.at(-1) });
}
assert.deepEqual(await server.stop(), { code: 0, signal: null }, server.output);
await server.close();

// The second quarter is past warming up.
for (const [name, slack] of Object.entries(SLACK)) {
  const [early, late] = [parts.slice(3, 6), parts.slice(-3)].map((quarter) =>
    median(quarter.map((part) => part[name])),
  );
  assert.ok(late <= early + slack, `${name} grew from ${early} to ${late}`);
}
console.log('Flat.');
