// Videos, as ffprobe and ffmpeg see them.
import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { readFile } from 'node:fs/promises';
import { promisify } from 'node:util';

const run = promisify(execFile);

/** Checks what a phone needs of an MP4, and gives its `width`, `height` and number of `frames`. */
export async function playable(path) {
  const { stdout } = await run('ffprobe', ['-v', 'error', '-show_streams', '-of', 'json', `file:${path}`]);
  const [{ codec_name, pix_fmt, r_frame_rate, level, width, height, nb_frames }] = JSON.parse(stdout).streams;
  assert.deepEqual([codec_name, pix_fmt, r_frame_rate, width % 2, height % 2], ['h264', 'yuv420p', '30/1', 0, 0]);
  assert.ok(level <= 41, `level ${level}`);
  const bytes = await readFile(path);
  assert.ok(bytes.includes('moov') && bytes.indexOf('moov') < bytes.indexOf('mdat'), 'the index comes first');
  return { width, height, frames: Number(nb_frames) };
}

/** The frames with these numbers, counted from 0, each as `{ width, height, data }` in RGBA. */
export async function decode(path, { width, height }, numbers) {
  const chosen = numbers.map((number) => `eq(n,${number})`).join('+');
  // By default ffmpeg rounds colours down.
  const filter = `select='${chosen}',scale=flags=accurate_rnd+full_chroma_int`;
  const flags = ['-v', 'error', '-i', `file:${path}`, '-vf', filter, '-vsync', '0', '-pix_fmt', 'rgba'];
  const { stdout } = await run('ffmpeg', [...flags, '-f', 'rawvideo', '-'], { encoding: 'buffer', maxBuffer: 2 ** 28 });
  const size = 4 * width * height;
  assert.equal(stdout.length, size * numbers.length);
  return numbers.map((_, i) => ({ width, height, data: stdout.subarray(i * size, (i + 1) * size) }));
}

/** The mean difference of a colour channel, from 0 to 255, over the area of the first picture. */
export function difference(a, b) {
  let sum = 0;
  for (let y = 0; y < a.height; y++)
    for (let x = 0; x < 4 * a.width; x++) sum += Math.abs(a.data[4 * y * a.width + x] - b.data[4 * y * b.width + x]);
  return sum / (3 * a.width * a.height);
}
