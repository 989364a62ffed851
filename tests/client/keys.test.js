import assert from 'node:assert/strict';
import { test } from 'node:test';
import { keyName } from '../../client-web/ui/keys.js';

test('a letter means the same with Caps Lock, and on a Cyrillic keyboard', () => {
  assert.equal(keyName({ key: 'B', code: 'KeyB' }), 'b');
  assert.equal(keyName({ key: 'и', code: 'KeyB' }), 'b');
});

test('a Latin layout is followed wherever it puts a letter', () => {
  assert.equal(keyName({ key: 'w', code: 'KeyZ' }), 'w');
});

test('Ctrl and Command are one modifier, so copying never clears the sheet', () => {
  assert.equal(keyName({ key: 'c', code: 'KeyC', ctrlKey: true }), 'mod+c');
  assert.equal(keyName({ key: 'Z', code: 'KeyZ', metaKey: true, shiftKey: true }), 'mod+shift+z');
});

test('Alt belongs to the browser, except where it types a bracket', () => {
  assert.equal(keyName({ key: 'd', code: 'KeyD', altKey: true }), '');
  assert.equal(keyName({ key: '[', code: 'Digit8', altKey: true, ctrlKey: true }), '[');
});
