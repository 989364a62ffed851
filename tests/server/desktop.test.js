// `inkpond` with no arguments: a double click, a second one, and what goes wrong where there is no terminal.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readFile, stat, writeFile } from 'node:fs/promises';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { test } from 'node:test';
import { Desktop } from '../support/desktop.js';
import { assertRefused, Server } from '../support/server.js';

const ticketOf = (url) => url.hash.replace('#ticket=', '');
const send = (url, method, path, secret, headers) =>
  fetch(new URL(path, url), { method, headers: { authorization: `Bearer ${secret}`, ...headers } });
const redeem = (url, ticket = ticketOf(url), headers = {}) => send(url, 'POST', 'ticket', ticket, headers);

/** Does what the owner's page does with the URL. */
async function signIn(url) {
  const { key } = await (await redeem(url)).json();
  return { key, ...(await (await send(url, 'GET', 'rooms', key)).json()) };
}

test('a double click serves and opens a page, the next only opens one, and next week finds the room', async (t) => {
  const desktop = await Desktop.create(t);
  const clicks = [desktop.launch(), desktop.launch()];
  const urls = [await desktop.nextUrl(), await desktop.nextUrl()];
  assert.match(urls[0].href, /^http:\/\/127\.0\.0\.1:\d+\/owner#ticket=[\w-]+$/);
  assert.equal(urls[1].origin, urls[0].origin);
  const second = await Promise.race(clicks.map(({ ended }) => ended));
  assert.match(`${second.status} ${second.output}`, /^0 inkpond is already running/);
  const { key, rooms, can_stop, can_open_lan } = await signIn(urls[1]);
  assert.equal((await signIn(urls[0])).key, key);
  assert.deepEqual([rooms.length, can_stop, can_open_lan], [1, true, true]);
  assert.equal((await stat(join(desktop.data, 'running'))).mode & 0o777, 0o600);

  await assertRefused(send(urls[0], 'POST', 'stop', rooms[0].key), 403, /owner's key/);
  await assertRefused(send(urls[0], 'POST', 'stop', key, { 'x-forwarded-for': '192.0.2.7' }), 403, /only on/);
  assert.equal((await send(urls[0], 'POST', 'stop', key)).status, 204);
  const ends = await Promise.all(clicks.map(({ ended }) => ended));
  assert.deepEqual([ends[0].status, ends[1].status], [0, 0]);
  const readable = ends[0].output + ends[1].output + urls.join();
  assert.match(readable, /server\.stopped/);
  assert.doesNotMatch(readable, new RegExp(`${key}|${rooms[0].key}`));

  // A crash leaves the last run's address behind.
  const crashing = desktop.launch();
  const unused = await desktop.nextUrl();
  await send(unused, 'GET', 'healthz');
  crashing.child.kill('SIGKILL');
  await crashing.ended;
  desktop.launch();
  const nextWeek = await desktop.nextUrl();
  await assertRefused(redeem(nextWeek, ticketOf(unused)), 403, /only once/);
  assert.deepEqual((await signIn(nextWeek)).rooms[0].id, rooms[0].id);
});

test('a ticket works once, unchanged, from this machine and for this user', async (t) => {
  const desktop = await Desktop.create(t);
  desktop.launch();
  const url = await desktop.nextUrl();
  const ticket = ticketOf(url);
  for (const wrong of ['', '1-', `1${ticket}`, `0${ticket}`, `${ticket}A`, `-${'9'.repeat(40)}`])
    await assertRefused(redeem(url, wrong), 403, /only once/);
  await assertRefused(redeem(url, ticket, { 'x-forwarded-for': '192.0.2.7' }), 403, /only once/);
  await assertRefused(redeem(url, ticket, { origin: 'http://elsewhere.test' }), 403, /Origin/);

  await t.test('and not for another user', { skip: process.getuid() !== 0 && 'only root can be another user' }, () => {
    const input = `POST /ticket HTTP/1.1\r\nHost: ${url.host}\r\nAuthorization: Bearer ${ticket}\r\n\r\n`;
    const script = `exec 3<>/dev/tcp/127.0.0.1/${url.port}; cat >&3; cat <&3`;
    const answer = execFileSync('bash', ['--norc', '-c', script], { input, uid: 4321, cwd: '/', encoding: 'utf8' });
    assert.match(answer, /^HTTP\/1.1 403 [^]*only once/);
  });
  assert.equal((await redeem(url)).status, 200);
  await assertRefused(redeem(url), 403, /only once/);
});

test('a double click opens the page of a server from a terminal, which a page cannot stop', async (t) => {
  const server = await Server.startForTest(t, ['--threads', '1']);
  const desktop = await Desktop.create(t);
  assert.equal((await desktop.launch({ INKPOND_DATA: server.data }).ended).status, 0);
  const url = await desktop.nextUrl();
  const { key, can_stop } = await signIn(url);
  assert.deepEqual([url.origin, key, can_stop], [server.origin, server.ownerKey, false]);
  await assertRefused(send(url, 'POST', 'stop', key), 403, /from the desktop/);
});

test('if the usual port is taken it uses the next, but a port that was asked for is an error', async (t) => {
  const other = createServer().listen(8080, '127.0.0.1');
  await once(other, 'listening').catch((error) => assert.equal(error.code, 'EADDRINUSE')); // which does as well
  t.after(() => other.close());
  const desktop = await Desktop.create(t);
  assert.equal((await desktop.launch({ INKPOND_PORT: '8080' }).ended).status, 1);
  assert.match(await desktop.nextCall(), /^zenity .* inkpond: port 8080 is already in use/);

  desktop.launch({ INKPOND_PORT: undefined });
  const url = await desktop.nextUrl();
  assert.ok(url.port > 8080 && url.port <= 8180, url.port);
  assert.equal((await signIn(url)).front, `${url.origin}/`);
});

test('it takes the options of serve, and still has its own help and version', async (t) => {
  const desktop = await Desktop.create(t);
  assert.match((await desktop.launch({}, ['--help']).ended).output, /inkpond replay/);
  assert.match((await desktop.launch({}, ['--version']).ended).output, /^inkpond \d/);
  desktop.launch({}, ['--public-url', 'http://192.0.2.7:8080/']);
  assert.equal((await signIn(await desktop.nextUrl())).front, 'http://192.0.2.7:8080/');
});

test('with no terminal, a failure is shown by whichever program the desktop has', async (t) => {
  const desktop = await Desktop.create(t, { 'xdg-open': '', 'notify-send': '' });
  await writeFile(join(desktop.home, '.local'), '');
  assert.equal((await desktop.launch().ended).status, 1);
  assert.match(await desktop.nextCall(), /^notify-send .* cannot write to the data folder .*: Not a directory$/);
  assert.equal((await desktop.launch({ INKPOND_PORT: 'eighty' }).ended).status, 2);
  assert.match(await desktop.nextCall(), /^notify-send .* INKPOND_PORT: --port takes a whole number/);
});

test('if no browser opens, it goes on serving and shows the link', async (t) => {
  const desktop = await Desktop.create(t, { 'xdg-open': 'false', kdialog: '' });
  desktop.launch();
  const url = await desktop.nextUrl();
  assert.match(await desktop.nextCall(), new RegExp(`^kdialog .*could not open a browser.* ${url}$`));
  assert.equal((await signIn(url)).rooms.length, 1);
});

test("under WSL it opens Windows' browser, and with no desktop it only prints its help", async (t) => {
  const desktop = await Desktop.create(t, { 'xdg-open': '', 'cmd.exe': '' });
  const { status, output } = await desktop.launch({ DISPLAY: '' }).ended;
  assert.match(`${status} ${output}`, /^2 inkpond: a shared canvas[^]*inkpond serve/);
  desktop.launch({ DISPLAY: undefined, WSL_DISTRO_NAME: 'Ubuntu' });
  assert.match(await desktop.nextCall(), /^cmd\.exe \/c start http:/);
});

test("the browser inherits none of the server's signals, umask, variables and session", async (t) => {
  const record = '{ umask; export -p; /bin/cat /proc/$$/stat /proc/self/status; } >"$HOME/inherited"';
  const desktop = await Desktop.create(t, { 'xdg-open': record });
  const { child } = desktop.launch();
  await desktop.nextUrl();
  const inherited = await readFile(join(desktop.home, 'inherited'), 'utf8');
  assert.equal(parseInt(inherited, 8), process.umask());
  assert.match(inherited, /^SigBlk:\s0+$/m);
  assert.doesNotMatch(inherited, /SQLITE_TMPDIR|LD_LIBRARY_PATH/);
  const sessionIn = (text) => /^\d+ \(.*\) . \d+ \d+ (\d+)/m.exec(text)[1];
  assert.notEqual(sessionIn(inherited), sessionIn(await readFile(`/proc/${child.pid}/stat`, 'utf8')));
});
