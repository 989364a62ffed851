import assert from 'node:assert/strict';
import { test } from 'node:test';
import { ToolState } from '../../client-web/kinds/ink/tool-state.js';

const held = (toolState, grip = 'tip') => toolState.toolFor(grip).keys;

test('the brush starts as clean water, and picking a paint loads it by half', () => {
  const toolState = new ToolState();
  toolState.swapPenAndBrush();
  assert.equal(held(toolState).load, 0);
  toolState.pickPaint('#446bb8');
  assert.deepEqual(held(toolState), { tool: 'brush', size: 0.5, color: '#446bb8', load: 0.5, water: 1 });
  toolState.adjust({ load: 0.9 });
  toolState.pickPaint('#f7dd54');
  assert.equal(held(toolState).load, 0.9);
});

test('the pen stays black while the brush changes colour and size', () => {
  const toolState = new ToolState();
  toolState.pickWater();
  toolState.pickPaint('#446bb8');
  toolState.resize(2);
  assert.equal(held(toolState).size, 1);
  toolState.swapPenAndBrush();
  assert.deepEqual(held(toolState), { tool: 'pen', size: 0.5, color: '#000000' });
});

test('picking a paint with the eraser in hand takes up the last tool that paints', () => {
  const toolState = new ToolState();
  toolState.pickTool('pencil');
  toolState.pickTool('eraser');
  toolState.pickPaint('#cc567c');
  assert.deepEqual(held(toolState), { tool: 'pencil', size: 0.5, color: '#cc567c' });
});

test('white toggles back to what the tool held, clean water included', () => {
  for (const tool of ['pen', 'brush']) {
    const toolState = new ToolState();
    toolState.pickTool(tool);
    const before = held(toolState);
    toolState.toggleWhite();
    assert.equal(held(toolState).color, 'white');
    assert.notEqual(held(toolState).load, 0);
    toolState.toggleWhite();
    assert.deepEqual(held(toolState), before);
  }
});

test('beside a pen, a finger is clean water and the far end erases, whatever is picked', () => {
  const toolState = new ToolState();
  toolState.pickTool('brush');
  toolState.pickPaint('#446bb8');
  assert.deepEqual(held(toolState, 'finger'), { tool: 'brush', size: 0.5, load: 0 });
  assert.deepEqual(held(toolState, 'eraser'), { tool: 'eraser', size: 0.5 });
});

test('only the brush runs dry, and only once it is set to', () => {
  const toolState = new ToolState();
  toolState.pickTool('brush');
  assert.equal(held(toolState).run_out, undefined);
  toolState.setRunsDry(true);
  assert.equal(held(toolState).run_out, 0.5);
  assert.equal(held(toolState, 'finger').run_out, undefined);
  toolState.pickTool('pen');
  assert.equal(held(toolState).run_out, undefined);
});

test('paint, water and a sampled mixture all go on the brush that is in hand', () => {
  for (const tool of ['flat', 'rigger', 'spatter']) {
    const toolState = new ToolState();
    toolState.pickTool(tool);
    toolState.pickWater();
    assert.deepEqual([held(toolState).tool, held(toolState).load], [tool, 0]);
    toolState.pickTool('salt');
    toolState.pickPaint('#446bb8');
    assert.deepEqual(held(toolState), { tool, size: 0.5, color: '#446bb8', load: 0.5, water: 1 });
    toolState.setSampling(true);
    toolState.loadBrush({ color: '#123456', load: 0.8 });
    assert.deepEqual(held(toolState), { tool, size: 0.5, color: '#123456', load: 0.8, water: 1 });
    assert.equal(toolState.sampling, false);
  }
});

test('only the round brush goes below size 0', () => {
  const toolState = new ToolState();
  toolState.resize(-5);
  assert.equal(held(toolState).size, 0);
  toolState.pickTool('brush');
  toolState.resize(-5);
  assert.equal(held(toolState).size, -1);
});
