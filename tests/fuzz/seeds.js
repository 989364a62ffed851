// usage: node tests/fuzz/seeds.js FOLDER     Writes each fuzzer's first inputs into FOLDER/NAME/.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const read = (path) => readFileSync(new URL(path, import.meta.url), 'utf8');
const logs = ['ink', 'ripple', 'water', 'quantum'].map((kind) => read(`../compat/${kind}.jsonl`));
const vectors = JSON.parse(read('../../protocol/vectors.json'));

function asMessage(line) {
  const event = { ...JSON.parse(line), tick: undefined, who: undefined };
  return JSON.stringify({ type: 'events', sheet: 1, first: 1, events: [event] });
}

function request(line, headers = '', body = '') {
  const length = body && `Content-Length: ${body.length}\r\n`;
  return `${line} HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer $\r\n${headers}${length}\r\n${body}`;
}

const ROOM = '/r/afuzzfuzzfuzzfuz/';
const UPGRADE =
  'Origin: http://localhost\r\nConnection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\n' +
  'Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n';
const SHEET_FILES = ['.png', '.jsonl', '/scene.jsonl', '/probes.csv', '/field.npy?name=height'];

const seeds = {
  log: [...logs, `\ufeff${logs[0].replaceAll('\n', '\r\n\r\n').slice(0, -12)}`],
  wire: [
    ...vectors.good_messages,
    ...vectors.bad_messages.map(({ text }) => text),
    ...vectors.least_roles.map(({ message }) => JSON.stringify(message)),
    ...logs.flatMap((log) => log.trim().split('\n').slice(1).map(asMessage)),
  ],
  keyframe: [
    ...logs.flatMap((_, kind) => Array.from({ length: 6 }, (__, plane) => Buffer.of(kind, 0x40 + plane, 9, 0, 0, 1))),
    Buffer.from('28b52ffd2001090000' + '61', 'hex'), // a zstd frame
  ],
  http: [
    ...[
      '/',
      '/owner',
      '/check',
      '/about',
      '/healthz',
      '/metrics',
      '/static/main.js',
      '/r/AFUFUF',
      '/r/afufuf/',
      '/rooms',
    ].map((path) => request(`GET ${path}`, 'If-None-Match: "0"\r\nX-Forwarded-For: ::1, 127.0.0.2\r\n')),
    ...SHEET_FILES.map((file) => request(`GET ${ROOM}sheets/1${file}`)),
    request(`HEAD ${ROOM}presets.json`),
    request(`GET ${ROOM}sheets/1/track.jpg?from=0&until=9&count=2&height=16`),
    request(`GET ${ROOM}invitation?from=http%3A%2F%2F%5B::1%5D:80%2Fart%2F`),
    request(`GET ${ROOM}all.zip`),
    request(`GET ${ROOM}ws`, UPGRADE),
    request(`PUT ${ROOM}name`, 'Origin: http://localhost\r\n', '{"name":"4B"}'),
    request(`PUT ${ROOM}photo.jpg`, 'Expect: 100-continue\r\n', 'no photo'),
    request(`POST ${ROOM}scene.jsonl?sheet=1`, '', '{"inkpond":1,"kind":"ripple","width":32,"height":32}\n'),
    request(`POST ${ROOM}logs?name=%C3%A9`, '', '{"inkpond":1,"kind":"ink","width":16,"height":16}\n'),
    request(`DELETE ${ROOM}`),
  ],
};

for (const [name, inputs] of Object.entries(seeds)) {
  const folder = join(process.argv[2], name);
  mkdirSync(folder, { recursive: true });
  inputs.forEach((input, i) => writeFileSync(join(folder, `seed-${i}`), input));
}
