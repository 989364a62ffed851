import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Curve } from '../../client-web/core/curve.js';

function spansThrough([start, ...rest]) {
  const curve = new Curve({ ...start, radius: 2 });
  return rest.map((point) => curve.extend({ ...point, radius: 2 }));
}

test('twelve samples of a circle give a round line, not a polygon', () => {
  const samples = Array.from({ length: 13 }, (_, i) => ({
    x: 100 * Math.cos((i * Math.PI) / 6),
    y: 100 * Math.sin((i * Math.PI) / 6),
  }));
  for (const { x, y } of spansThrough(samples).slice(2).flat()) assert.ok(Math.abs(Math.hypot(x, y) - 100) < 0.5);
});

test('a right angle stays a corner, and a resting sample adds no kink', () => {
  const [, rest, side] = spansThrough([
    { x: 0, y: 0 },
    { x: 50, y: 0 },
    { x: 50, y: 0 },
    { x: 50, y: 50 },
  ]);
  assert.ok([...rest, ...side].every(({ x }) => x === 50));
  assert.equal(side.at(-1).y, 50);
});
