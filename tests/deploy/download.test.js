// The download, in a read-only root that holds only glibc and the kernel's /proc and /dev, as a user who is not root.
import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import { mkdir, mkdtemp, readdir, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { after, before, test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { replay } from '../support/command.js';
import { BINARY, Server } from '../support/server.js';
import { line, WASH, WireClient } from '../support/wire-client.js';

const H264 = 3;
const PLACE = '/media/My Stick/inkpond (new)';

const run = (program, flags, options) => execFileSync(program, flags, { encoding: 'utf8', stdio: 'pipe', ...options });
const quote = (word) => `'${word.replaceAll("'", "'\\''")}'`;

let scratch, archive, folder;
before(async () => {
  scratch = await mkdtemp(join(tmpdir(), 'inkpond-test-'));
  const script = fileURLToPath(new URL('../../deploy/make-download', import.meta.url));
  archive = run(script, [dirname(BINARY), scratch]).trim();
  folder = join(scratch, 'My "own" $5 folder');
  await mkdir(folder);
  run('tar', ['-xzf', archive, '-C', folder, '--strip-components=1']);
});
after(() => rm(scratch, { recursive: true }));

/** Flags for bubblewrap, which end with the program as a symlink names it. `mounts` are what the root has besides. */
function inRoot(mounts) {
  const user = ['--unshare-user', '--uid', '1000', '--gid', '1000', '--unshare-pid', '--die-with-parent', '--clearenv'];
  const download = ['--ro-bind', folder, PLACE, '--symlink', `${PLACE}/inkpond`, '/home/teacher/paint'];
  return [
    ...user,
    ...mounts,
    ...download,
    '--proc',
    '/proc',
    '--dev',
    '/dev',
    '--remount-ro',
    '/',
    '--chdir',
    '/',
    '/home/teacher/paint',
  ];
}

/** The loader, and those of glibc's libraries that every system has. */
function glibc() {
  const files = run('dpkg-query', ['--listfiles', `libc6:${run('dpkg', ['--print-architecture']).trim()}`]).split('\n');
  const wanted = files.filter((path) => /^(ld-linux.*|lib(c|m|dl|pthread))\.so\.\d$/.test(basename(path)));
  return wanted.flatMap((path) => ['--ro-bind', path, path]);
}

test('with only glibc it serves the page, paints, exports and streams video', async (t) => {
  const wrapper = join(scratch, 'in-bare-root');
  const findData = 'for word; do [ "${last-}" != --data ] || data=$word; last=$word; done';
  const command = `exec bwrap --bind "$data" "$data" ${inRoot(glibc()).map(quote).join(' ')} "$@"`;
  await writeFile(wrapper, `#!/bin/sh\n${findData}\n${command}\n`, { mode: 0o755 });
  const server = await Server.startForTest(t, ['--backend', 'auto', '--threads', '1'], {}, wrapper);
  assert.match(server.output, /back end: CPU.*libEGL\.so\.1, is not installed/i);
  assert.match(await (await fetch(server.link)).text(), /<title>inkpond/);

  const host = await WireClient.join(server, { key: server.hostKey });
  await host.addSheet({ width: 128, height: 96 });
  await host.roundTrip({ type: 'remove_sheet', sheet: 1 });
  const blank = await host.serverPixels();
  host.paint(...line([20, 20], [100, 70], WASH));
  await host.untilShown();
  assert.notDeepEqual(await host.serverPixels(), blank);
  const { text, state } = await host.log();
  assert.equal((await replay(t, text)).state, state);

  const inRoom = (path) => server.fetch(`r/${server.code}/${path}`, { secret: server.hostKey });
  assert.equal((await (await inRoom('invitation')).json()).qr[0].slice(0, 8), '11111110');
  await writeFile(join(scratch, 'all.zip'), Buffer.from(await (await inRoom('all.zip')).arrayBuffer()));
  assert.match(run('unzip', ['-t', join(scratch, 'all.zip')]), /\.png +OK[^]*No errors/);

  const size = { width: 192, height: 128 };
  const { id } = await host.addSheet({ kind: 'ripple', ...size });
  host.paint({ op: 'source', id: 1, x: 60, y: 64 });
  const pupil = await WireClient.join(server, { sheet: id });
  pupil.send({ type: 'view', x: 0, y: 0, ...size, scale: 1, video: true });
  const { patches } = await pupil.next('update', (update) => update.patches[0]?.codec === H264);
  const probe = [
    '-v',
    'error',
    '-count_frames',
    '-show_entries',
    'stream=codec_name,nb_read_frames',
    '-of',
    'csv',
    '-',
  ];
  assert.equal(run('ffprobe', probe, { input: patches[0].image }).trim(), 'stream,h264,1');
});

test("it finds the host's driver, which gets the host's own libraries and computes what the CPU does", () => {
  const system = ['/usr', '/lib', '/lib64', '/sys'].flatMap((path) => ['--ro-bind-try', path, path]);
  const flags = inRoot([...system, '--setenv', 'LD_DEBUG', 'libs', '--setenv', 'GALLIVM_PERF', 'nopt']);
  const { status, stdout, stderr } = spawnSync('bwrap', [...flags, 'check', '--quick', '--kind', 'water'], {
    encoding: 'utf8',
  });
  assert.equal(status, 0, stdout + stderr.slice(-1000));
  assert.match(stdout, /^GL, llvmpipe[^]*^water +agrees, hash/m);
  const loaded = [...stderr.matchAll(/calling init: (.*)/g)].map((match) => match[1]);
  const own = loaded.filter((path) => path.startsWith(PLACE)).map((path) => basename(path));
  assert.deepEqual(own.sort(), ['libepoxy.so.0', 'libqrencode.so.4']);
  for (const name of ['libEGL.so.1', 'libz.so.1', 'libzstd.so.1', 'libstdc++.so.6'])
    assert.ok(loaded.map((path) => basename(path)).includes(name), name);

  // A function that the program exported would take the place of the one in the driver's own library.
  assert.doesNotMatch(run('nm', ['--dynamic', '--defined-only', join(folder, 'inkpond')]), / [TWi] /);
});

test('it states the glibc that it needs, and carries the licences', async () => {
  const files = ['inkpond', ...(await readdir(join(folder, 'lib'))).map((name) => `lib/${name}`)];
  const needs = run('readelf', ['--version-info', ...files], { cwd: folder }).matchAll(/GLIBC_2\.(\d+)/g);
  const newest = Math.max(...[...needs].map((match) => Number(match[1])));
  assert.match(await readFile(join(folder, 'README.txt'), 'utf8'), new RegExp(`glibc 2\\.${newest} or later`));

  const listing = run('tar', ['-tvzf', archive]).trim();
  for (const name of ['libwebsockets', 'openssl', 'openh264', 'qrencode', 'gcc-\\d+', 'common-licenses/LGPL-2.1'])
    assert.match(listing, new RegExp(`/licences/${name}`));
  for (const entry of listing.split('\n')) assert.match(entry, /^[d-]rw.r-.r-. 0\/0 /);
});

test('add-to-menu writes a valid entry, which starts this copy wherever it is', async () => {
  run(join(folder, 'add-to-menu'), [], { env: { PATH: process.env.PATH, HOME: scratch } });
  const entry = join(scratch, '.local/share/applications/inkpond.desktop');
  assert.equal(run('desktop-file-validate', [entry]), '');
  const text = await readFile(entry, 'utf8');
  assert.match(await readFile(/^Icon=(.*)$/m.exec(text)[1], 'utf8'), /^<svg/);
  const command = /^Exec=(.*)$/m.exec(text)[1].replaceAll('\\\\', '\\');
  assert.match(run('sh', ['-c', `${command} --version`]), /^inkpond \d/);
});
