// What one step of undo holds, and which events take it back, when other people have been editing too.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { reverse } from '../../client-web/kinds/waves/editing/reverse.js';
import { differences, rolledBack, scopeOf, snapshotOf } from '../../client-web/kinds/waves/editing/snapshot.js';

const scene = (objects, more = {}, marks = []) => snapshotOf({ objects, ...more }, marks);
const wall = (id, keys) => ({ op: 'wall', id, x: 10, y: 20, gap: 12, ...keys });
const slider = (...ids) => ({ slot: 1, label: 'Gap', op: 'wall', ids, key: 'gap', min: 1, max: 9, step: 1, value: 12 });

/** Takes back an event that led from `before` to `after`, on a scene that is `now`. */
const undo = (event, before, after, now = after) =>
  reverse({ before, differences: differences(before, after, scopeOf(event, before)) }, now);

test('undo takes back only its own keys, whatever they are called', () => {
  const [before, after] = [scene([wall(1, { novel: 'a' })]), scene([wall(1, { novel: 'b', x: 50 })])];
  assert.deepEqual(undo({ op: 'wall', id: 1, novel: 'b' }, before, after), {
    events: [{ op: 'wall', id: 1, novel: 'a' }],
    kept: 0,
  });
  for (const event of [{ op: 'set', paused: true }, { op: 'pulse', id: 1, cycles: 2 }, { op: 'calm' }, { op: 'fire' }])
    assert.equal(scopeOf(event, before), null, event.op);
});

test('undo leaves what someone else has since changed or removed', () => {
  const [before, after] = [scene([wall(1)]), scene([wall(1, { x: 30, y: 40 })])];
  const move = { op: 'wall', id: 1, x: 30, y: 40 };
  const left = { events: [], kept: 1 };
  assert.deepEqual(undo(move, before, after, scene([wall(1, { x: 30, y: 41 })])), left);
  assert.deepEqual(undo(move, before, after, scene([])), left);
  assert.deepEqual(undo(wall(1), scene([]), before, after), left, 'the object that they have changed stays');

  const screen = (id) => ({ op: 'screen', id, x: 1, y: 1 });
  assert.deepEqual(undo({ op: 'clear' }, scene([wall(1), screen(2)]), scene([]), scene([screen(3)])), {
    events: [wall(1), { op: 'order', id: 1, place: 0 }],
    kept: 1,
  });
  const pair = scene([wall(1), wall(2)], { sliders: [slider(1, 2)] });
  assert.deepEqual(undo({ op: 'remove', id: 1 }, pair, scene([wall(2)]), scene([])), { events: [wall(1)], kept: 1 });
});

test('a source that has moved by itself has not been changed by someone else', () => {
  const at = (x) => scene([{ op: 'source', id: 1, x, y: 5, speed: 0.5 }]);
  assert.deepEqual(undo({ op: 'source', id: 1 }, scene([]), at(10), at(90)).events, [{ op: 'remove', id: 1 }]);
});

test('a later edit that the server has also applied is no part of an earlier step', () => {
  const [first, now] = [scene([wall(1, { x: 30 })]), scene([wall(1, { x: 60, gap: 5 })])];
  const after = rolledBack(now, first, scopeOf({ op: 'wall', id: 1, x: 60 }, first));
  assert.deepEqual(after.parts.get('object 1'), wall(1, { x: 30, gap: 5 }));
});
