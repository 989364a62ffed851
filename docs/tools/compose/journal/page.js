// A page of a nature journal, in black pen and clean water alone.
import { sketchBird } from './bird.js';
import { sketchFeather } from './feather.js';
import { sketchFungi } from './fungi.js';
import { write } from './lettering.js';
import { sketchOak } from './oak.js';
import { EVEN, Sketcher, steps } from './sketcher.js';
import { sketchSnail } from './snail.js';

// Each is its text, the left end of its baseline and the height of its small letters.
const LABELS = [
  ['14 October', [1490, 118], 26],
  ['Mill Wood, after rain', [1490, 168], 15],
  ['Coal tit', [150, 190], 21],
  ['white nape,', [150, 232], 13],
  ['two wing bars', [150, 269], 13],
  ['Oak', [760, 826], 19],
  ['acorns on long stalks', [760, 860], 12],
  ['Fly agaric', [1370, 700], 17],
  ['Tawny owl', [490, 1044], 14],
  ['Banded snail', [1090, 1046], 14],
];

const DROPS = [
  [1335, 470, 0.34], [1368, 508, 0.17], [1322, 530, 0.11], [845, 965, 0.26], [880, 990, 0.13], [95, 440, 0.2],
  [122, 468, 0.11],
];

/** The pen is tried out first: a scribble, and one stroke of water that pulls it into a tail. */
function tryPen(hand) {
  hand.line(
    3.4,
    steps(0, 13, 1).map((i) => hand.jitter([1496 + 5 * i + (i % 2 ? 0 : 14), i % 2 ? 246 : 200], 2)),
    { swell: EVEN },
  );
  hand.water(24, [[1514, 224], [1565, 222], [1540, 222], [1580, 221], [1680, 218], [1780, 215, 0.8], [1840, 214, 0.3]]);
}

/** Drops that fall from the brush on specks of ink. */
function spatter(hand) {
  for (const [x, y, pressure] of DROPS) {
    const drop = () => hand.dab(hand.brush(30), [x, y, pressure], 0.3);
    drop();
    hand.dab(hand.pen(0.3 + 2.6 * pressure), [x + 8 * pressure, y + 8 * pressure], 0.1);
    for (let i = 0; i < 5; i++) drop();
  }
}

export function journal() {
  const hand = new Sketcher(1920, 1080, 25);
  for (const sketch of [tryPen, sketchOak, sketchBird, sketchFungi, sketchSnail, sketchFeather, spatter]) sketch(hand);
  for (const label of LABELS) write(hand, ...label);
  return hand.log(30);
}
