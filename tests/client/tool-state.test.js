import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Kit } from '../../client-web/kinds/ink/tool-state.js';

const held = (kit, grip = 'tip') => kit.toolFor(grip).keys;

test('the brush starts as clean water, and picking a paint loads it by half', () => {
  const kit = new Kit();
  kit.swapPenAndBrush();
  assert.equal(held(kit).load, 0);
  kit.pickPaint('#446bb8');
  assert.deepEqual(held(kit), { tool: 'brush', size: 0.5, color: '#446bb8', load: 0.5, water: 1 });
  kit.adjust({ load: 0.9 });
  kit.pickPaint('#f7dd54');
  assert.equal(held(kit).load, 0.9);
});

test('the pen stays black while the brush changes colour and size', () => {
  const kit = new Kit();
  kit.pickWater();
  kit.pickPaint('#446bb8');
  kit.resize(2);
  assert.equal(held(kit).size, 1);
  kit.swapPenAndBrush();
  assert.deepEqual(held(kit), { tool: 'pen', size: 0.5, color: '#000000' });
});

test('picking a paint with the eraser in hand takes up the last tool that paints', () => {
  const kit = new Kit();
  kit.pickTool('pencil');
  kit.pickTool('eraser');
  kit.pickPaint('#cc567c');
  assert.deepEqual(held(kit), { tool: 'pencil', size: 0.5, color: '#cc567c' });
});

test('white toggles back to what the tool held, clean water included', () => {
  for (const tool of ['pen', 'brush']) {
    const kit = new Kit();
    kit.pickTool(tool);
    const before = held(kit);
    kit.toggleWhite();
    assert.equal(held(kit).color, 'white');
    assert.notEqual(held(kit).load, 0);
    kit.toggleWhite();
    assert.deepEqual(held(kit), before);
  }
});

test('beside a pen, a finger is clean water and the far end erases, whatever is picked', () => {
  const kit = new Kit();
  kit.pickTool('brush');
  kit.pickPaint('#446bb8');
  assert.deepEqual(held(kit, 'finger'), { tool: 'brush', size: 0.5, load: 0 });
  assert.deepEqual(held(kit, 'eraser'), { tool: 'eraser', size: 0.5 });
});
