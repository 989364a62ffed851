// A banded snail, crawling to the right.
import { TURN, inside, outside, plot, polar } from '../shapes.js';
import { EVEN, bounded, lerp, placed, steps } from './sketcher.js';

const onPage = placed([1160, 868]);
const SHRINKS = 0.46; // in each turn

/** A point `turns` back from the mouth of the shell, from 0 at the inner seam of its whorl to 1 at the outer. */
function whorl(turns, across) {
  const [x, y] = polar([0, 0], 116 * SHRINKS ** turns * lerp(SHRINKS, 1, across), 0.72 - TURN * turns);
  return onPage([[x, 0.92 * y]])[0];
}
const spiral = (from, to, across) => steps(from, to, 0.03).map((turns) => whorl(turns, across));
const growthLine = (turns, from, to) =>
  plot(5, (t) => whorl(turns - 0.018 * Math.sin(3 * lerp(from, to, t)), lerp(from, to, t)));

const SHELL = bounded(spiral(0, 1, 1), growthLine(0, 0, 1));
const NECK = onPage([[92, 42], [130, 44], [165, 28], [192, 14], [210, 24], [207, 48], [182, 76], [150, 100]]);
const SOLE = onPage([[150, 100], [100, 106], [50, 102], [0, 107], [-60, 103], [-120, 106], [-172, 102]]);
const TAIL = onPage([[-172, 102], [-120, 88], [-70, 64], [-30, 40]]);
const BODY = bounded(NECK, SOLE, TAIL);

function sketchShell(hand) {
  const room = inside(SHELL);
  hand.line(3.4, spiral(0, 3.3, 1), { swell: [0.9, 0.4, 0.9, 0.8, 0.7, 0.6, 0.5, 0.4], speed: 260 });
  const shaded = (turns) => Math.cos(TURN * (turns + 0.03)) > -0.1;
  hand.strokes(
    1.7,
    steps(0, 1.9, 0.014)
      .filter(shaded)
      .map((turns) => growthLine(turns, 1, 0.3)),
  );
  for (const across of [0.62, 0.7])
    hand.line(3.4, spiral(0, 2.1, across), { swell: [1, 0.6, 0.9, 0.5, 0.3, 0.1, 0.05], speed: 300 });
  const narrowing = (points) => points.map(([x, y], i) => [x, y, 1.3 * SHRINKS ** (0.03 * i)]);
  hand.water(7, narrowing(spiral(0, 2.2, 0.66)), room);
  hand.water(12, narrowing(spiral(0.01, 2, 0.15)), room);
  hand.water(6, spiral(0, 0.26, 0.87), room);
  hand.water(15, spiral(0.02, 0.2, 0.42), room);
  hand.water(7, spiral(0.55, 1.25, 0.86), room);
  hand.water(9, spiral(0.55, 1.25, 0.4), room);
  hand.letDry();
  hand.strokes(
    1,
    steps(0.02, 1.5, 0.03).map((turns) => growthLine(turns, 0, 0.55)),
    { ragged: 0.6 },
  );
  hand.line(2.6, spiral(0, 3.3, 1), { swell: [1, 0.3, 0.9, 0.8, 0.7, 0.6, 0.5, 0.4], speed: 260 });
  hand.line(3.6, growthLine(0, 0, 1), { swell: EVEN });
}

function sketchBody(hand) {
  const [clear, room] = [outside([SHELL], 0), inside(BODY, [SHELL], 1)];
  for (const edge of [NECK, SOLE, TAIL]) hand.line(3, edge, { room: clear });
  const aboveRim = (x, y) => Math.min(room(x, y), SOLE[1][1] - 10 - y);
  hand.hatch(2.4, BODY, (x, y) => Math.min(room(x, y), 16 - clear(x, y)), 1, 4.5);
  for (const drop of [5, 11, 18])
    hand.strokes(
      2.6 - drop / 14,
      [NECK.slice(0, 5), TAIL].map((edge) => edge.map(([x, y]) => [x, y + drop])),
      { room: aboveRim, swell: EVEN },
    );
  hand.melt(BODY, aboveRim, 0, 11);
  hand.letDry();
  for (const stalk of [
    [[190, 14], [204, -18], [228, -52]],
    [[201, 17], [228, -2], [262, -18]],
    [[208, 42], [220, 46], [230, 55]],
  ]) {
    hand.line(5.5, onPage(stalk), { swell: [1, 0.55, 0.35, 0.3] });
    hand.dab(hand.pen(stalk[0][1] < 20 ? 1.2 : 0.7), onPage(stalk)[2], 0.2);
  }
  hand.line(3.6, SOLE, { swell: [0.5, 1, 0.5, 0.9, 0.3] });
  for (let made = 0; made < 60; made++) {
    const wrinkle = onPage([[hand.between(-120, 200), hand.between(20, 92)]])[0];
    hand.strokes(1.3, [[wrinkle, [wrinkle[0] + 5, wrinkle[1] - 0.5], [wrinkle[0] + 10, wrinkle[1] - 4]]], { room });
  }
}

export function sketchSnail(hand) {
  sketchShell(hand);
  sketchBody(hand);
  hand.ground([BODY], [970, 1370], 972, 18);
}
