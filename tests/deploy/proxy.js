// The real nginx, Caddy and HAProxy on loopback, each with its file from deploy/ and a certificate made here.
import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFile, writeFile } from 'node:fs/promises';
import { connect, createServer } from 'node:net';
import { join } from 'node:path';
import { scratch } from '../support/command.js';
import { until } from '../support/server.js';

process.env.NODE_TLS_REJECT_UNAUTHORIZED = '0'; // Nobody has signed our certificate.

/** In place of the files' 600 s: above the server's ping, and short enough to wait out. */
export const IDLE_LIMIT_S = 16;

const PROGRAMS = {
  nginx: {
    file: 'nginx.conf',
    adapt: (text, port, folder) => `daemon off; master_process off; pid ${folder}/pid; events {}
      http { access_log off; ${['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'].map((name) => `${name}_temp_path ${folder};`).join(' ')}
      ${swap(text, 'listen 443', `listen 127.0.0.1:${port}`)} }`,
    flags: (path) => ['-e', 'stderr', '-c', path],
  },
  caddy: {
    file: 'Caddyfile',
    adapt: (text, port) => `{\nadmin off\nauto_https off\n}
      ${swap(text, '\nschool.example {', `\nhttps://127.0.0.1:${port} {\nbind 127.0.0.1`)}`,
    flags: (path) => ['run', '--adapter', 'caddyfile', '--config', path],
  },
  haproxy: {
    file: 'haproxy.cfg',
    adapt: (text, port) => `global\n maxconn 200\n nbthread 1\n${swap(text, 'bind :443', `bind 127.0.0.1:${port}`)}`,
    flags: (path) => ['-db', '-f', path],
  },
};

function swap(text, old, fresh) {
  assert.ok(text.includes(old), old);
  return text.replace(old, fresh);
}

/** Resolves to a folder with chain.pem, key.pem and chain-and-key.pem. */
export async function certify(t) {
  const folder = await scratch(t);
  const request = 'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 1 -keyout key.pem -out chain.pem';
  const names = ['-subj', '/CN=127.0.0.1', '-addext', 'subjectAltName=IP:127.0.0.1'];
  execFileSync('openssl', [...request.split(' '), ...names], { cwd: folder, stdio: 'pipe' });
  const both = await Promise.all(['chain.pem', 'key.pem'].map((name) => readFile(join(folder, name))));
  await writeFile(join(folder, 'chain-and-key.pem'), Buffer.concat(both));
  return folder;
}

export async function freePort() {
  const listener = createServer().listen(0, '127.0.0.1');
  await once(listener, 'listening');
  const { port } = listener.address();
  await once(listener.close(), 'close');
  return port;
}

function listens(port) {
  const socket = connect(port, '127.0.0.1');
  return once(socket, 'connect').then(
    () => socket.destroy(),
    () => false,
  );
}

/** The flags that a proxy's file tells its reader to give the server, for that public address. */
export async function advisedFlags(program, origin) {
  const text = await readFile(new URL(`../../deploy/${PROGRAMS[program].file}`, import.meta.url), 'utf8');
  const [, flags] = /^# +inkpond serve (.+?)(?: --node .*)?$/m.exec(text);
  return swap(flags, 'https://school.example/art/', origin).split(' ');
}

/** Runs it until the test ends. `nodes` take the places of ports 8080, 8081 and 8082; the last fills those left. */
export async function startProxy(t, program, port, nodes) {
  const { file, adapt, flags } = PROGRAMS[program];
  const folder = await certify(t);
  const text = (await readFile(new URL(`../../deploy/${file}`, import.meta.url), 'utf8'))
    .replace(/127\.0\.0\.1:808(\d)/g, (_, node) => `127.0.0.1:${(nodes[node] ?? nodes.at(-1)).port}`)
    .replaceAll('/etc/ssl/inkpond', folder)
    .replaceAll('600s', `${IDLE_LIMIT_S}s`);
  await writeFile(join(folder, file), adapt(text, port, folder));

  const env = { PATH: process.env.PATH, HOME: folder };
  const child = spawn(program, flags(join(folder, file)), { env, stdio: ['ignore', 'ignore', 'pipe'] });
  let complaints = '';
  child.stderr.on('data', (bytes) => (complaints += bytes));
  const exit = once(child, 'close');
  t.after(() => child.kill('SIGKILL') && exit);
  await until(() => (child.exitCode === null ? listens(port) : assert.fail(complaints)));
}

/** The server as it is seen from that address. */
export function seenAt(server, origin) {
  return Object.assign(Object.create(server), { origin, link: `${origin}/r/${server.code}/` });
}
