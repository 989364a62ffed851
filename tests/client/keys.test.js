import assert from 'node:assert/strict';
import { test } from 'node:test';
import { keyNames } from '../../client-web/ui/keys.js';

const names = (key, code, held = {}) => keyNames({ key, code, ...held });

test('a letter means the same with Caps Lock, in any script, and through an input method', () => {
  assert.deepEqual(names('B', 'KeyB'), ['b']);
  for (const key of ['и', 'β', 'لا', 'ิ', 'Process', 'Dead']) assert.equal(names(key, 'KeyB').at(-1), 'b');
  assert.deepEqual(names("'", 'KeyW'), ["'", 'w']);
  assert.deepEqual(names(';', 'KeyQ'), [';', 'q']);
});

test('a Latin layout is followed wherever it puts a letter, so Dvorak’s semicolon never freezes the class', () => {
  assert.deepEqual(names('w', 'KeyZ'), ['w']);
  assert.deepEqual(names('w', 'Comma'), ['w']);
  assert.deepEqual(names(';', 'KeyZ'), [';']);
});

test('a digit or a sign goes by its character first, and then by its place', () => {
  assert.deepEqual(names('&', 'Digit1'), ['&', '1']);
  assert.deepEqual(names('1', 'Digit1', { shiftKey: true }), ['1']);
  assert.deepEqual(names('+', 'BracketRight'), ['+', ']']);
  assert.deepEqual(names('ю', 'Period'), ['ю', '.']);
  assert.deepEqual(names('؟', 'Slash', { shiftKey: true }), ['؟', '?']);
  assert.deepEqual(names('!', 'Digit1', { shiftKey: true }), ['!']);
});

test('a key that has been given another job keeps it', () => {
  assert.deepEqual(names('Backspace', 'KeyC'), ['Backspace']);
});

test('Ctrl and Command are one modifier, so copying never clears the sheet', () => {
  assert.deepEqual(names('c', 'KeyC', { ctrlKey: true }), ['mod+c']);
  assert.deepEqual(names('с', 'KeyC', { ctrlKey: true }), ['mod+с', 'mod+c']);
  assert.deepEqual(names('Z', 'KeyZ', { metaKey: true, shiftKey: true }), ['mod+shift+z']);
});

test('Alt belongs to the browser, except where it types a sign of ours', () => {
  assert.deepEqual(names('d', 'KeyD', { altKey: true }), []);
  assert.deepEqual(names('[', 'Digit8', { altKey: true, ctrlKey: true }), ['[']);
  assert.deepEqual(names('?', 'KeyW', { altKey: true, ctrlKey: true }), ['?']);
});
