import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { CODECS, readUpdate } from '../../client-web/core/wire.js';

const { updates } = JSON.parse(readFileSync(new URL('../../protocol/vectors.json', import.meta.url), 'utf8'));
const bytes = (hex) => Uint8Array.from(Buffer.from(hex, 'hex'));

for (const { about, hex, patches, ...header } of updates) {
  test(`an update is read as the protocol's vector says: ${about}`, () => {
    const expected = patches.map((patch) => ({
      codec: CODECS[patch.codec - 1],
      prefix: patch.prefix,
      cellWidth: patch.cell_width,
      cellHeight: patch.cell_height,
      cells: patch.cells,
      image: bytes(patch.image_hex),
    }));
    assert.deepEqual(readUpdate(bytes(hex).buffer), { thumbnail: false, ...header, patches: expected });
  });
}

test('an update cut short at any byte is an error', () => {
  const whole = bytes(updates.at(-1).hex).buffer;
  for (let length = 0; length < whole.byteLength; length++)
    assert.throws(() => readUpdate(whole.slice(0, length)), RangeError);
});

test('a binary message of an unknown type is ignored', () => {
  assert.equal(readUpdate(bytes('02').buffer), null);
});
