import assert from 'node:assert/strict';
import { test } from 'node:test';
import './english.js';
import { hostSections, projectorSections, pupilSections } from '../../client-web/class/handouts.js';

const SHEETS = [
  { id: 1, name: 'Board' },
  { id: 2, name: 'Ada', owner: 7, handout: 2 },
  { id: 3, name: 'Group 1', group: true, handout: 3 },
  { id: 4, name: 'Ben', owner: 8, handout: 2 },
  { id: 5, name: 'Ada', owner: 7, handout: 5, handed_out: 1_720_000_000 },
  { id: 6, name: 'Ben', owner: 8, handout: 5, handed_out: 1_720_000_000 },
];
const ids = (sections) => sections.map(({ sheets }) => sheets.map(({ id }) => id));

test('a host gets the shared sheets, and then every hand-out from the newest', () => {
  const sections = hostSections(SHEETS);
  assert.deepEqual(ids(sections), [[1], [5, 6], [3], [2, 4]]);
  assert.match(sections[1].title, /2024/);
  assert.deepEqual(
    sections.slice(2).map(({ title, detail }) => `${title}, ${detail}`),
    ['Hand-out 2, 1 group', 'Hand-out 1, 2 sheets'],
  );
});

test('many shared sheets get a heading only beside hand-outs', () => {
  const shared = Array.from({ length: 7 }, (_, index) => ({ id: 10 + index }));
  assert.deepEqual(
    [hostSections(shared)[0].title, hostSections([...SHEETS, ...shared])[0].title],
    ['', 'Shared sheets'],
  );
});

test('a pupil gets their own earlier sheets, and not their classmates’', () => {
  assert.deepEqual(ids(pupilSections(SHEETS, { layout: 'each', layout_after: 4 }, 8)), [[1], [4], [5, 6], [3]]);
  assert.deepEqual(ids(pupilSections(SHEETS, { layout: 'groups', layout_after: 2 }, 7)), [[1], [5, 2], [3]]);
});

test('the projector gets the hand-out in use, and the shared sheets while the class is together', () => {
  assert.deepEqual(ids(projectorSections(SHEETS, { layout: 'groups', layout_after: 2 })), [[3]]);
  assert.deepEqual(ids(projectorSections(SHEETS, { layout: 'together', layout_after: 0 })), [[1, 5, 6]]);
});
