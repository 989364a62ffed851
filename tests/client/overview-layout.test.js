import assert from 'node:assert/strict';
import { test } from 'node:test';
import { bestColumns } from '../../client-web/class/overview-layout.js';

const PROJECTOR = { width: 1024, height: 768, gap: 12, caption: 28 };

test('any number of tiles fits the projector, and none could be much larger', () => {
  for (let count = 1; count <= 64; count++) {
    const { columns, width } = bestColumns([count], PROJECTOR, 0);
    const spare = [1024 - 12 - columns * (width + 12), 768 - 12 - Math.ceil(count / columns) * ((width * 9) / 16 + 40)];
    assert.ok(Math.min(...spare) >= 0 && Math.min(...spare) < count, `${count} tiles leave ${spare}`);
  }
  assert.equal(bestColumns([6], PROJECTOR, 0).columns, 2);
});

test('on a phone thirty tiles fill the width and overflow, rather than shrink', () => {
  assert.deepEqual(bestColumns([30], { ...PROJECTOR, width: 374 }, 160), { columns: 2, width: 169 });
});

test('of the grids with the largest tiles, the one with fewest columns is taken', () => {
  assert.equal(bestColumns([29], { width: 1920, height: 1030, gap: 12, caption: 56 }, 0).columns, 6);
});

test('each section starts a row of its own', () => {
  assert.ok(bestColumns([1, 3], PROJECTOR, 0).width < bestColumns([4], PROJECTOR, 0).width);
});
