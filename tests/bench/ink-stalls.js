// The rows of stalls.js for ink: each heavy action on a crowded sheet of each size.
import { setTimeout as sleep } from 'node:timers/promises';

const SIZES = [
  { label: '1920×1080', width: 1920, height: 1080 },
  { label: 'A4', width: 1654, height: 2339 },
  { label: '4096²', width: 4096, height: 4096 },
];
const COLOURS = ['#d03020', '#2050c0', '#e0c020'];
const TILE = 64;
const MOST_UNDONE_PIXELS = 8e6; // a larger drawing cannot be undone

/** Sends the events a few at a time, and resolves once the picture shows them. */
async function paint(host, events) {
  for (let at = 0; at < events.length; at += 32) {
    host.paint(...events.slice(at, at + 32));
    await host.untilShown();
  }
}

/** One stroke at full pressure, through points that are given as fractions of the sheet. */
function stroke({ width, height }, tool, ...points) {
  const [first, ...rest] = points.map(([x, y]) => ({ x: x * width, y: y * height, pressure: 1 }));
  return [{ op: 'down', ...tool, ...first }, ...rest.map((point) => ({ op: 'move', ...point })), { op: 'up' }];
}

const largestBrush = (color) => ({ tool: 'brush', size: 1, load: 0.5, color });
const flood = (size) => [0.15, 0.5, 0.85].flatMap((y, i) => stroke(size, largestBrush(COLOURS[i]), [0, y], [1, y]));
// On the largest sheet, a stroke of the largest brush covers too much to be undone.
const bigStroke = (size) => stroke(size, { ...largestBrush('#208040'), size: 0.65 }, [0, 0.4], [1, 0.6]);
const mask = (size) => stroke(size, { tool: 'mask', size: 1 }, [0, 0], [1, 1]);

/** A drawing that has a line in every block of 8×8 pixels. */
function colouringPage({ width, height }) {
  const pixels = 'ZZL/ZZL///////'.repeat(TILE / 8);
  const events = [];
  for (let top = 0; top < Math.min(height, MOST_UNDONE_PIXELS / width); top += TILE)
    for (let left = 0; left < width; left += TILE) events.push({ op: 'drawing_tile', left, top, pixels });
  return [{ op: 'drawing' }, ...events, { op: 'up' }];
}

const op = (name) => () => [{ op: name }];

/** Each gives the events that come first, and those that are measured. */
const ACTIONS = [
  { name: 'flood', events: flood },
  { name: 'tilt a flooded board', first: flood, events: () => [{ op: 'set', tilt_y: 1 }] },
  { name: 'clear', events: op('clear') },
  { name: 'undo a clear', first: op('clear'), events: op('unclear') },
  { name: 'undo a big stroke', first: bigStroke, events: op('undo') },
  { name: 'redo a big stroke', first: (size) => [...bigStroke(size), { op: 'undo' }], events: op('redo') },
  { name: 'cancel a big stroke', first: (size) => bigStroke(size).slice(0, -1), events: op('cancel') },
  { name: 'undo a colouring page', first: colouringPage, events: op('undo') },
  { name: 'fix', events: op('fix') },
  { name: 'rub off all masking fluid', first: mask, events: op('unmask_all') },
  { name: 'change the paper', events: () => [{ op: 'set', paper: 'rough' }] },
];

export const INK_ROWS = SIZES.flatMap(({ label, ...size }) => [
  {
    name: `${label} ink: create`,
    act: async (host) => {
      await host.addSheet({ kind: 'ink', ...size });
      await host.untilExact();
    },
  },
  ...ACTIONS.map(({ name, first, events }) => ({
    name: `${label} ink: ${name}`,
    prepare: async (host) => {
      await host.addSheet({ kind: 'ink', ...size });
      await paint(host, [...flood(size), { op: 'fix' }]);
      await paint(host, first?.(size) ?? []);
    },
    act: (host) => Promise.all([paint(host, events(size)), sleep(500)]),
  })),
]);
