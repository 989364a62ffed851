// A server with limits on memory and processor time, for tests of what it refuses.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { Server } from './server.js';

/** What ThreadSanitizer keeps beside each byte of the server's own. */
const SHADOW_BYTES = Number(process.env.SHADOW_BYTES ?? 0);
const MEMORY_MB = 1200 * (1 + SHADOW_BYTES);
/** Processor time, unlike the clock, does not depend on what else the machine is doing. */
const CPU_S = 200;
const WATCH_MS = 20;

/** The kernel's own high-water mark, which misses no peak between two looks. 0 once the process has ended. */
function peakMegabytes(pid) {
  const [, kilobytes = 0] = /^VmHWM:\s*(\d+)/m.exec(readFileSync(`/proc/${pid}/status`, 'utf8')) ?? [];
  return kilobytes / 1024;
}

/**
 * ASan reserves terabytes of addresses, so no rlimit can limit its memory: what is resident is watched instead, and the
 * server is killed past the limit. `finish` stops it, and fails unless it kept within both limits and ended well.
 */
export async function startLimitedServer(flags = []) {
  const server = await Server.start(['--threads', '1', ...flags], {
    ASAN_OPTIONS: `${process.env.ASAN_OPTIONS ?? ''}:quarantine_size_mb=32`, // Freed memory, which it holds back.
  });
  let peak = 0;
  let limitedPid; // A restart is another process.
  function watch() {
    if (!server.running) return;
    if (limitedPid !== server.pid) execFileSync('prlimit', [`--pid=${(limitedPid = server.pid)}`, `--cpu=${CPU_S}`]);
    peak = Math.max(peak, peakMegabytes(server.pid));
    if (peak > MEMORY_MB) server.kill();
  }
  const watcher = setInterval(watch, WATCH_MS).unref();

  async function finish() {
    watch();
    const exit = await server.stop();
    clearInterval(watcher);
    await server.close();
    assert.ok(peak <= MEMORY_MB, `the server took ${Math.round(peak)} MB`);
    assert.deepEqual(exit, { code: 0, signal: null }, server.output);
  }
  return { server, finish };
}

/** The same, for the length of a test. */
export async function limitedServer(t, flags) {
  const { server, finish } = await startLimitedServer(flags);
  t.after(finish);
  return server;
}
