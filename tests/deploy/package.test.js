// The Debian package, unpacked away from the checkout.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readdir, readFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import { scratch } from '../support/command.js';
import { WireClient } from '../support/wire-client.js';
import { BINARY, Server } from '../support/server.js';

const run = (program, ...flags) => execFileSync(program, flags, { encoding: 'utf8' });

test('the package names its libraries, and its binary serves a room by itself', async (t) => {
  const folder = await scratch(t);
  run('cpack', '--config', join(dirname(BINARY), 'CPackConfig.cmake'), '-B', folder);
  const deb = join(
    folder,
    (await readdir(folder)).find((name) => name.endsWith('.deb')),
  );
  const depends = run('dpkg-deb', '--field', deb, 'Depends');
  for (const library of ['websockets', 'sqlite3', 'qrencode']) assert.match(depends, new RegExp(`lib${library}`));

  run('dpkg-deb', '--extract', deb, folder);
  const binary = join(folder, 'usr/bin/inkpond');
  const manual = await readFile(join(folder, 'usr/share/man/man1/inkpond.1'), 'utf8');
  const commands = [...run(binary, '--help').matchAll(/^ {2}inkpond (\w+)/gm)].map((match) => match[1]);
  assert.deepEqual([...manual.matchAll(/^\.TP\n\.B (\w+)$/gm)].map((match) => match[1]).sort(), commands.sort());
  const flags = (text, pattern) => [...text.matchAll(pattern)].map((match) => match[1]);
  const helped = flags(run(binary, 'serve', '--help'), /^ {2}(--[\w-]+)/gm);
  assert.deepEqual(flags(manual.replaceAll('\\-', '-'), /^\.TP\n\.BI? (--[\w-]+)/gm), helped);
  const page = await readFile(new URL('../../docs/server.md', import.meta.url), 'utf8');
  assert.deepEqual(flags(page.split('\n## ')[1], /(?:^\||`,) `(--[\w-]+)/gm), helped);
  assert.match(
    await readFile(join(folder, 'usr/lib/systemd/system/inkpond.service'), 'utf8'),
    /^ExecStart=inkpond serve$/m,
  );

  assert.match(await readFile(join(folder, 'usr/share/applications/inkpond.desktop'), 'utf8'), /^Icon=inkpond$/m);
  assert.match(await readFile(join(folder, 'usr/share/icons/hicolor/scalable/apps/inkpond.svg'), 'utf8'), /^<svg/);

  const server = await Server.startForTest(t, ['--threads', '1'], {}, binary);
  assert.ok((await server.fetch('static/lobby/pond.jpg')).ok);
  assert.equal((await WireClient.join(server, { key: server.hostKey })).welcome.role, 'host');
});
