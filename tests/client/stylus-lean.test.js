import assert from 'node:assert/strict';
import { test } from 'node:test';
import { distance } from '../../client-web/core/math.js';
import { Outbox } from '../../client-web/core/outbox.js';
import { leanOf } from '../../client-web/input/stylus-lean.js';
import { PressureSensor } from '../../client-web/input/pressure.js';
import { Stroke } from '../../client-web/input/stroke.js';
import { ToolState } from '../../client-web/kinds/ink/tool-state.js';

/** The events of a stroke that has one reading for each of these leans to the right. */
function draw(tool, leans) {
  const toolState = new ToolState();
  toolState.pickTool(tool);
  const [first, ...rest] = leans.map((x, i) => ({ x: 10 * i, y: 0, pressure: 0.5, time: 10 * i, lean: { x, y: 0 } }));
  const events = [];
  const parts = { tool: toolState.toolFor('tip'), sensor: new PressureSensor(), toSheet: (point) => point };
  const stroke = new Stroke(first, { ...parts, emit: (event) => events.push(event) });
  rest.forEach((reading) => stroke.move(reading));
  return events;
}

test('tilt angles and spherical angles give the same lean, and no reading is upright', () => {
  const third = Math.sqrt(1 / 3);
  for (const [angles, x, y] of [
    [{ tiltX: -45, tiltY: 45 }, -third, third],
    [{ altitudeAngle: Math.asin(third), azimuthAngle: 0.75 * Math.PI }, -third, third],
    [{ tiltX: 90, tiltY: 0 }, 1, 0],
    [{ altitudeAngle: Math.PI / 2, azimuthAngle: 0 }, 0, 0],
    [{ altitudeAngle: 0, azimuthAngle: 0 }, 0, 0],
    [{ pointerType: 'touch', tiltX: 30 }, 0, 0],
  ])
    assert.ok(distance(leanOf({ pointerType: 'pen', ...angles }), { x, y }) < 1e-9, JSON.stringify(angles));
});

test('a lean is sent only when it changes, and only for a tool that uses it', () => {
  const sent = (tool) => draw(tool, [0, 0.5, 0.51, 0.6, 0]).map((event) => event.lean_x);
  for (const tool of ['pencil', 'brush', 'flat']) assert.deepEqual(sent(tool), [undefined, 0.5, undefined, 0.6, 0]);
  assert.deepEqual(sent('pen'), Array(5).fill(undefined));
});

test('a stroke that is continued after a lost connection keeps its last lean', () => {
  const outbox = new Outbox();
  for (const event of draw('flat', [0.3, 0.7, 0.7, 0.7])) outbox.add(1, event);
  outbox.take(0);
  outbox.resume(3);
  const [down] = outbox.take(0)[0].events;
  assert.deepEqual([down.op, down.tool, down.lean_x, down.lean_y], ['down', 'flat', 0.7, 0]);
});
