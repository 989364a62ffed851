import assert from 'node:assert/strict';
import { test } from 'node:test';
import { mixtureOf } from '../../client-web/kinds/ink/mixture.js';

test('bare paper gives clean water, dry or wet, and gouache gives white', () => {
  assert.deepEqual(mixtureOf([248, 245, 236, 255]), { load: 0 });
  assert.deepEqual(mixtureOf([233, 233, 231, 255]), { load: 0 });
  assert.deepEqual(mixtureOf([252, 252, 251, 255]), { color: 'white', load: 1 });
});

test('a deep colour is itself at a full load, and a tint is a deeper colour at half', () => {
  assert.deepEqual(mixtureOf([0x30, 0x40, 0x70, 255]), { color: '#304070', load: 1 });
  const { color, load } = mixtureOf([247, 240, 200, 255]);
  assert.equal(load, 0.5);
  assert.ok(parseInt(color.slice(5), 16) < 180, color);
});
