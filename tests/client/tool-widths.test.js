// The widths of the cursor and of local ink, which follow protocol/ink.md.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { radiusOf } from '../../client-web/kinds/ink/preview-brush.js';

test('the rigger and the smallest sizes stay fine on a tall sheet, and shrink on a short one', () => {
  for (const [tool, size, height, growth] of [
    ['rigger', 0.5, 2160, 1],
    ['rigger', 0.5, 540, 0.5],
    ['brush', -1, 2160, 1],
    ['brush', -0.5, 2160, 1.5],
    ['brush', -0.5, 540, 0.5],
    ['brush', 0, 2160, 2],
  ]) {
    const ratio = radiusOf({ tool, size }, height, 0.5, 0) / radiusOf({ tool, size }, 1080, 0.5, 0);
    assert.ok(Math.abs(ratio - growth) < 1e-9, `${tool} of size ${size} at ${height} grows by ${ratio}`);
  }
});
