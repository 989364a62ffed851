import assert from 'node:assert/strict';
import { test } from 'node:test';
import { distance } from '../../client-web/core/math.js';
import { PressureSensor } from '../../client-web/input/pressure.js';
import { Stroke } from '../../client-web/input/stroke.js';
import { ToolState } from '../../client-web/kinds/ink/tool-state.js';

/** Readings along `path`, a function of milliseconds. */
function readings(path, ms, hertz = 60) {
  return Array.from({ length: Math.round((ms * hertz) / 1000) + 1 }, (_, i) => {
    const time = (1000 * i) / hertz;
    return { x: 0, y: 0, pressure: 0.5, time, ...path(time, i) };
  });
}

function begin(reading) {
  const events = [];
  const parts = { tool: new ToolState().toolFor('tip'), sensor: new PressureSensor(), toSheet: (point) => point };
  return { events, stroke: new Stroke(reading, { ...parts, emit: (event) => events.push(event) }) };
}

/** The `down` and `move` events of a whole stroke. */
function draw([first, ...rest]) {
  const { events, stroke } = begin(first);
  rest.forEach((reading) => stroke.move(reading));
  stroke.end(rest.at(-1));
  return events.slice(0, -1);
}

test('a tap is a down with the tool, then an up', () => {
  const { events, stroke } = begin({ x: 10, y: 20, pressure: 0.5, time: 5000 });
  stroke.end({ x: 10, y: 20, time: 5030 });
  assert.deepEqual(events, [
    { op: 'down', tool: 'pen', size: 0.5, color: '#000000', x: 10, y: 20, pressure: 0.3, ms: 0 },
    { op: 'up', ms: 30 },
  ]);
});

test('a flick ends at the point where the pointer lifted, thinner than it ran', () => {
  const { events, stroke } = begin({ x: 0, y: 0, pressure: 0.5, time: 0 });
  stroke.move({ x: 40, y: 0, pressure: 0.5, time: 16 });
  stroke.end({ x: 90, y: 7, time: 24 });
  const [, middle, tip] = events;
  assert.deepEqual([tip.x, tip.y], [90, 7]);
  assert.ok(tip.pressure < middle.pressure);
});

for (const hertz of [60, 240]) {
  test(`at ${hertz} Hz a fast circle neither lags nor shrinks`, () => {
    const circle = readings((ms) => ({ x: 100 * Math.cos(ms / 60), y: 100 * Math.sin(ms / 60) }), 500, hertz);
    const samples = draw(circle);
    circle.forEach((reading, i) => assert.ok(distance(reading, samples[i]) < 1));
  });

  test(`at ${hertz} Hz the stairs of a mouse's slow diagonal are smoothed`, () => {
    const stairs = readings((_, i) => ({ x: 2 * i, y: Math.round(0.46 * i) }), 1000, hertz);
    const wobble = (points) => Math.hypot(...points.slice(10, -2).map(({ x, y }) => y - 0.23 * x));
    assert.ok(wobble(draw(stairs)) < 0.6 * wobble(stairs));
  });
}

test('made pressure is the same at 60 and at 240 samples a second', () => {
  const [slow, fast] = [60, 240].map((hertz) => draw(readings((ms) => ({ x: 0.6 * ms }), 100, hertz)).at(-1).pressure);
  assert.ok(Math.abs(slow - fast) < 0.02);
});

for (const pressure of [0, 0.5, 1]) {
  test(`a pen stuck at pressure ${pressure} swells from a point, and is heavier when slow`, () => {
    const at = (speed) => draw(readings((ms) => ({ x: speed * ms, pressure }), 500)).map((event) => event.pressure);
    const [slow, fast] = [at(0.1), at(3)];
    assert.ok(slow[0] < 0.5 * slow.at(-1));
    assert.ok(slow.at(-1) > 1.8 * fast.at(-1));
    assert.ok(Math.min(...fast) > 0.25);
  });
}

test("pressure that varies is the pen's own", () => {
  const samples = draw(readings((ms) => ({ x: ms, pressure: ms / 500 }), 500));
  assert.ok(Math.abs(samples[6].pressure - 0.2) < 0.04);
  assert.ok(Math.abs(samples[27].pressure - 0.9) < 0.04);
});

test('one spike, at touch-down or later, does not get through', () => {
  for (const spike of [0, 1, 12]) {
    const samples = draw(readings((ms, i) => ({ x: 2 * ms, pressure: i === spike ? 1 : 0.2 + i / 1000 }), 400));
    assert.ok(
      samples.every(({ pressure }) => pressure < 0.45),
      `spike at ${spike}`,
    );
  }
});

test('a resting pointer repeats itself every 50 ms', () => {
  const { events, stroke } = begin({ x: 5, y: 6, pressure: 0.5, time: 0 });
  for (let time = 0; time <= 1000; time += 2) stroke.rest(time);
  assert.ok(events.at(-1).ms >= 950);
  events.slice(1).forEach(({ op, x, y, ms }, i) => {
    assert.deepEqual([op, x, y], ['move', 5, 6]);
    assert.equal(ms - events[i].ms, 50);
  });
});

test('a 1000 Hz mouse is thinned to 250 samples a second', () => {
  assert.equal(draw(readings((ms) => ({ x: ms }), 1000, 1000)).filter(({ ms }) => ms < 1000).length, 250);
});

test('a rest between slow samples repeats the steadied point exactly, so it makes no corner', () => {
  const { events, stroke } = begin({ x: 0, y: 0, pressure: 0.5, time: 0 });
  stroke.move({ x: 40, y: 10, pressure: 0.5, time: 16 });
  stroke.rest(100);
  const [, moved, rested] = events;
  assert.notEqual(moved.x, 40);
  assert.deepEqual([rested.x, rested.y], [moved.x, moved.y]);
});
