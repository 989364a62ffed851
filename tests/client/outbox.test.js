import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Outbox } from '../../client-web/core/outbox.js';

const DOWN = { op: 'down', tool: 'pen', x: 0, y: 0, pressure: 0.4, ms: 0 };
const move = (x) => ({ op: 'move', x, y: 0, pressure: 0.6, ms: 10 * x });
const UP = { op: 'up', ms: 40 };

function outboxWith(events) {
  const outbox = new Outbox();
  events.forEach((event) => outbox.add(1, event));
  return outbox;
}

test('events are numbered across sheets, at most 256 to a message', () => {
  const outbox = outboxWith([DOWN, ...Array.from({ length: 299 }, (_, x) => move(x)), UP]);
  outbox.add(2, { op: 'undo' });
  const shapes = outbox.take(0).map(({ sheet, first, events }) => [sheet, first, events.length]);
  assert.deepEqual(shapes, [
    [1, 1, 256],
    [1, 257, 45],
    [2, 302, 1],
  ]);
  assert.deepEqual(outbox.take(0), []);
});

test('after a reconnection, only what the server lacks is sent again', () => {
  const outbox = outboxWith([DOWN, UP, { op: 'undo' }]);
  outbox.take(0);
  assert.equal(outbox.resume(2), true);
  assert.deepEqual(outbox.take(0), [{ type: 'events', sheet: 1, first: 3, events: [{ op: 'undo' }] }]);
});

test('a stroke cut in the middle is picked up at its last applied sample, with time counted from there', () => {
  const outbox = outboxWith([DOWN, move(1), move(2), UP]);
  outbox.take(0);
  outbox.resume(2);
  assert.deepEqual(outbox.take(0)[0], {
    type: 'events',
    sheet: 1,
    first: 3,
    events: [
      { ...DOWN, x: 1, pressure: 0.6 },
      { ...move(2), ms: 10 },
      { op: 'up', ms: 30 },
    ],
  });
});

test('a stroke that is still under way after a reconnection is picked up at its next move', () => {
  const outbox = outboxWith([DOWN, move(1)]);
  outbox.take(0);
  outbox.resume(2);
  outbox.add(1, move(2));
  assert.deepEqual(
    outbox.take(0)[0].events.map(({ op, x }) => [op, x]),
    [
      ['down', 1],
      ['move', 2],
    ],
  );
});

test('a second cut repeats nothing of a stroke that was picked up', () => {
  const outbox = outboxWith([DOWN, move(1), move(2), move(3)]);
  outbox.take(0);
  outbox.resume(2);
  const [first] = outbox.take(0);
  outbox.resume(2);
  assert.deepEqual(outbox.take(0), [first]);
});

test('an up whose stroke the server has ended is left out, and counts as shown with that stroke', () => {
  const outbox = outboxWith([DOWN, move(1), UP]);
  outbox.take(0);
  outbox.resume(2);
  assert.deepEqual(outbox.take(0), []);
  assert.equal(outbox.isShown(UP), false);
  outbox.confirm(2, 0);
  assert.equal(outbox.isShown(UP), true);
});

test('events that a crashed server forgot are sent again, though they had been shown', () => {
  const outbox = outboxWith([DOWN, UP]);
  outbox.take(0);
  outbox.confirm(2, 2000);
  assert.equal(outbox.resume(0), true);
  assert.equal(outbox.isShown(DOWN), false);
  assert.deepEqual(outbox.take(0)[0].events, [DOWN, UP]);
});

test('a server that lacks events no longer kept is found out', () => {
  const outbox = outboxWith([DOWN, UP]);
  outbox.take(0);
  outbox.confirm(2, 60_000);
  assert.equal(outbox.resume(0), false);
});

const ops = (messages) => messages.flatMap(({ events }) => events.map(({ op }) => op));
const reloaded = (outbox) => new Outbox(JSON.parse(JSON.stringify(outbox.save())));

test('a backlog leaves only as fast as the server applies it, whole and in order', () => {
  const events = [DOWN, ...Array.from({ length: 2262 }, (_, x) => move(x)), UP];
  const outbox = outboxWith(events);
  const sent = [];
  for (let batch; (batch = outbox.take(0).flatMap((message) => message.events)).length > 0;) {
    assert.ok(batch.length <= 512);
    assert.deepEqual([outbox.take(0), outbox.waitingSince], [[], 0]);
    outbox.noteApplied(sent.push(...batch));
  }
  assert.deepEqual([sent, outbox.waitingSince], [events, Infinity]);
});

test('a later page sends what the server lacks of a saved outbox, and ends its open stroke', () => {
  const outbox = outboxWith([DOWN, move(1), move(2)]);
  outbox.take(0);
  outbox.noteApplied(1);
  outbox.add(1, move(3));
  const next = reloaded(outbox);
  assert.equal(next.resume(2), true);
  const [{ first, events }] = next.take(0);
  assert.deepEqual(
    [first, events.map(({ op, x }) => `${op} ${x}`)],
    [3, ['down 1', 'move 2', 'move 3', 'up undefined']],
  );
  next.noteApplied(6);
  assert.equal(next.waitingSince, Infinity);
});

test('a stroke that spans a cut is one undo and one redo, after a reload too, and a refused one is none', () => {
  const outbox = outboxWith([DOWN, UP, DOWN, move(1), move(2), UP]);
  outbox.take(0);
  outbox.resume(4);
  [DOWN, UP].forEach((event) => outbox.add(1, event));
  assert.deepEqual(ops(outbox.take(0)), ['down', 'move', 'up', 'down', 'up']);
  outbox.noteRefused(8);
  outbox.noteApplied(9);
  const next = reloaded(outbox);
  next.resume(9);
  const counts = ['undo', 'undo', 'redo', 'redo'].map((op) => {
    next.add(1, { op });
    return ops(next.take(0)).length;
  });
  assert.deepEqual(counts, [2, 1, 1, 2]);
});

test('a page that has become another hand sends only what had not landed, under that hand’s numbers', () => {
  const outbox = new Outbox();
  outbox.resume(0, 5);
  [DOWN, UP, DOWN, move(1), UP].forEach((event) => outbox.add(1, event));
  outbox.take(0);
  outbox.noteApplied(2);
  assert.equal(outbox.resume(0, 6), true);
  assert.deepEqual(outbox.take(0), [{ type: 'events', sheet: 1, first: 1, events: [DOWN, move(1), UP] }]);
});

test('rubbing off masking fluid is one step of undo, or none if it is refused', () => {
  for (const op of ['unmask', 'unmask_all']) {
    for (const refused of [false, true]) {
      const outbox = new Outbox();
      const send = (...names) => {
        for (const name of names) outbox.add(1, { op: name });
        return outbox.take(0).flatMap(({ events }) => events).length;
      };
      send('down');
      outbox.resume(1);
      send('move', 'up', op); // the stroke is now two in the log
      if (refused) outbox.noteRefused(5);
      else assert.deepEqual([send('undo'), send('redo'), send('undo')], [1, 1, 1]);
      assert.equal(send('undo'), 2);
    }
  }
});

test('a drawing fits the size of a message, goes on after a reconnection, and is still one step of undo', () => {
  const tile = { op: 'drawing_tile', left: 4000, top: 4000, pixels: 'A'.repeat(240) };
  const outbox = outboxWith([{ op: 'drawing' }, ...Array.from({ length: 400 }, () => ({ ...tile })), { op: 'up' }]);
  for (const message of outbox.take(0)) assert.ok(JSON.stringify(message).length < 65_536);
  outbox.resume(400);
  outbox.add(1, { op: 'undo' });
  const sent = outbox.take(0).flatMap(({ events }) => events.map(({ op }) => op));
  assert.deepEqual(sent, ['drawing', 'drawing_tile', 'up', 'undo', 'undo']);
});
