// Which sheets a host is offered to print.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { classSelections } from '../../client-web/print/class-sheets.js';

const SHEETS = [
  { id: 1, name: 'Demonstration' },
  { id: 2, name: 'Zoë', owner: 7 },
  { id: 3, name: 'Max', owner: 8 },
  { id: 4, name: 'Group 10', group: true },
  { id: 5, name: 'Group 2', group: true },
  { id: 6, name: 'Zoë', owner: 7 },
  { id: 7, name: 'Ada', owner: 9 },
];
const offered = (sheets, rules) =>
  classSelections(sheets, rules).map(([key, some]) => `${key} ${some.map(({ id }) => id)}`);

test('while pupils have a sheet each, the class is the current hand-out, in order of name', () => {
  assert.deepEqual(offered(SHEETS, { layout: 'each', layout_after: 5 }), [
    'pupils 7,6',
    'groups 5,4',
    'all 1,2,3,4,5,6,7',
  ]);
});

test('once the class is together again, its newest work comes first, with one sheet for each pupil', () => {
  assert.equal(offered(SHEETS, { layout: 'together' })[0], 'pupils 7,3,6');
  assert.equal(offered(SHEETS.slice(0, 5), { layout: 'together' })[0], 'groups 5,4');
  assert.deepEqual(offered(SHEETS.slice(0, 1), { layout: 'together' }), ['all 1']);
});
