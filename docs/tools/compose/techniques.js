// One small sheet for each technique in docs/painting.md.
import { Hand, PAINTS } from './hand.js';
import { TURN, plot, polar, range } from './shapes.js';

const { lemon, gamboge, ochre, sienna, vermilion, rose, violet, ultramarine, cerulean, viridian } = PAINTS;
const { sapGreen: sap, paynesGrey: payne } = PAINTS;
const DRY_SECONDS = 40;

/** A flat wash, laid row by row without lifting the brush. */
function wash(hand, color, load, [left, top, right, bottom]) {
  const rows = Math.max(Math.ceil((bottom - top - 64) / 40), 1);
  const points = [];
  for (let row = 0; row <= rows; row++) {
    const y = top + 32 + ((bottom - top - 64) * row) / rows;
    const xs = [left + 32, left + 50, (left + right) / 2, right - 50, right - 32];
    for (const x of row % 2 ? xs.reverse() : xs) points.push([x + hand.between(-3, 3), y + hand.between(-2, 2)]);
  }
  hand.stroke(hand.brush(32, color, load), 900, points);
}

function lines(hand, pen, left, right, ys) {
  for (const y of ys)
    hand.stroke(pen, 450, [
      [left, y, 0.3], [(2 * left + right) / 3, y - 7, 0.9], [(left + 2 * right) / 3, y + 6, 0.7], [right, y - 4, 0.15],
    ]);
}

/** A path to and fro between two points, which moves on by `step` with each pass. */
const scrub = (from, to, passes, step = [0, 0]) =>
  range(passes).flatMap((pass) =>
    [0, 0.1, 0.5, 0.9, 1].map((share) => {
      const t = pass % 2 ? 1 - share : share;
      return [0, 1].map((axis) => from[axis] + t * (to[axis] - from[axis]) + (pass + share / 2) * step[axis]);
    }),
  );

const spiral = (centre, from, to, turns) =>
  plot(Math.ceil(12 * Math.abs(turns)), (t) => polar(centre, from + t * (to - from), TURN * turns * t));

const SHEETS = {
  'wet-on-dry'(hand) {
    wash(hand, cerulean, 0.5, [30, 25, 450, 150]);
    hand.stroke(hand.brush(38, rose, 0.5), 350, [[35, 320, 0], [90, 255, 0.85], [160, 230, 0.7], [225, 185, 0]]);
    hand.stroke(hand.brush(34, sap, 0.6), 350, [[150, 335, 0], [230, 295, 1], [320, 225, 0]]);
    hand.dab(hand.brush(42, sienna, 0.5), [390, 270]);
  },
  'wet-in-wet'(hand) {
    wash(hand, ochre, 0.08, [30, 25, 450, 335]);
    hand.dab(hand.brush(24, ultramarine, 0.9), [130, 115], 1.2);
    hand.dab(hand.brush(22, rose, 0.8), [380, 105], 1);
    hand.dab(hand.brush(20, gamboge, 0.9), [260, 160], 0.8);
    hand.stroke(hand.brush(14, payne, 0.9), 250, [[10, 280, 0.6], [140, 255], [300, 285, 0.9], [470, 260, 0.3]]);
  },
  backruns(hand) {
    wash(hand, violet, 0.5, [30, 25, 450, 335]);
    hand.wait(11);
    hand.dab(hand.brush(44), [160, 160], 1.2);
    hand.dab(hand.brush(22), [345, 250], 1.2);
  },
  'dry-brush'(hand) {
    wash(hand, ultramarine, 0.55, [30, 25, 235, 150]);
    wash(hand, rose, 0.5, [245, 25, 450, 150]);
    hand.stroke(hand.brush(28, sienna, 0.8, 0.4), 800, [[50, 210], [220, 200, 0.75], [455, 207, 0.25]]);
    hand.stroke(hand.brush(30, payne, 0.9, 0.15), 900, [[50, 298, 0.9], [240, 288, 0.7], [460, 275, 0.3]]);
  },
  mixing(hand) {
    Object.values(PAINTS).forEach((paint, i) =>
      hand.stroke(hand.brush(14, paint, 0.9), 300, [
        [42 + 36 * i, 35, 0.8], [40 + 36 * i, 80], [42 + 36 * i, 130, 0.8],
      ]),
    );
    hand.wait(DRY_SECONDS);
    hand.stroke(hand.brush(14, cerulean, 0.35), 450, [[22, 105], [240, 102], [458, 105]]);
    hand.stroke(hand.brush(34, lemon, 0.85), 450, [[60, 200], [310, 200]]);
    hand.stroke(hand.brush(34, cerulean, 0.6), 450, [[420, 200], [190, 202]]);
    for (let glaze = 0; glaze < 4; glaze++) {
      hand.stroke(hand.brush(32 - 2 * glaze, rose, 0.25), 450, [[58 + 100 * glaze, 295], [420 - 3 * glaze, 297]]);
      hand.wait(DRY_SECONDS);
    }
  },
  'line-and-wash'(hand) {
    [1, 5].forEach((passes, i) => {
      lines(hand, hand.pen(1), 25, 225, [50 + 75 * i]);
      hand.stroke(hand.brush(24), 400, scrub([90, 52 + 75 * i], [165, 52 + 75 * i], passes));
    });
    [sienna, ultramarine, viridian].forEach((paint, i) => lines(hand, hand.pen(1.5, paint), 260, 460, [50 + 38 * i]));
    hand.stroke(hand.brush(28), 300, scrub([350, 48], [350, 130], 3, [12, 0]));
    for (const i of range(30))
      hand.stroke(hand.pen(0.7), 600, [[55 + 8 * i + 0.18 * i * i, 205, 0.8], [30 + 8 * i + 0.18 * i * i, 325, 0.4]]);
    hand.stroke(hand.brush(22), 600, scrub([55, 268], [42, 318], 25, [15.5, 0]));
  },
  shadows(hand) {
    const ball = [170, 150];
    const arc = (radius, from, to) => plot(12, (t) => polar(ball, radius, from + t * (to - from)));
    const outline = arc(100, -2.4, 3.89).map(([x, y], i) => [x, y, 0.25 + 0.65 * Math.sin(i / 4) ** 2]);
    hand.stroke(hand.pen(0.8), 400, outline);
    for (const i of range(5))
      hand.stroke(hand.pen(0.75 - 0.05 * i), 500, arc(93 - 7 * i, -0.5 + 0.1 * i, 2.2 - 0.1 * i));
    hand.stroke(hand.brush(22), 450, [...arc(79, -1.3, 3), ...arc(54, 3, -1.3)]);
    hand.stroke(hand.brush(22), 450, arc(77, 2.8, 5.2));
    hand.stroke(hand.brush(34), 450, [[130, 180], [185, 150], [195, 110], [140, 125]]);
    hand.wait(DRY_SECONDS);
    [226, 204, 150, 134, 140, 156].forEach((left, i) =>
      hand.stroke(hand.pen(0.9), 400, [[left, 238 + 7.5 * i], [290 - 12 * i, 238 + 7.5 * i, 0.1]]),
    );
    hand.stroke(hand.brush(17), 400, [[205, 256, 0.2], [238, 246, 0.7], [280, 248], [350, 250], [440, 256, 0.4]]);
    hand.stroke(hand.brush(17), 400, [[128, 264, 0.4], [180, 268], [260, 268], [350, 267], [450, 260, 0.4]]);
  },
  softening(hand) {
    wash(hand, ultramarine, 0.85, [30, 25, 235, 110]);
    hand.stroke(hand.brush(32), 700, scrub([62, 95], [203, 95], 8, [0, 28]));
    hand.wait(DRY_SECONDS);
    hand.stroke(hand.brush(30, rose, 0.75), 400, [[295, 55], [300, 180], [295, 305]]);
    hand.stroke(hand.brush(36), 400, scrub([345, 60], [345, 300], 3, [28, 0]));
  },
  sunset(hand) {
    [[ultramarine, 0.6], [violet, 0.45], [rose, 0.5], [vermilion, 0.5], [gamboge, 0.7]].forEach(([paint, load], i) =>
      hand.stroke(hand.brush(42, paint, load), 600, scrub([66, 62 + 56 * i], [414, 62 + 56 * i], 2, [0, 6])),
    );
    hand.wait(DRY_SECONDS);
    for (const [x, y, span] of [[310, 205, 20], [355, 180, 15], [372, 222, 11]])
      for (const side of [1, -1])
        hand.stroke(hand.pen(0.7), 120, [
          [x, y, 0.9], [x + 0.45 * side * span, y - 0.4 * span, 0.6], [x + side * span, y - 0.3 * span, 0.1],
        ]);
  },
  'colouring-in'(hand) {
    const centre = [240, 180];
    const petals = range(6).map((i) => 0.3 + (TURN * i) / 6);
    hand.stroke(hand.pen(1.1), 400, spiral(centre, 42, 43, 1.03).map(([x, y]) => [x, y, 0.6]));
    for (const angle of petals) {
      const edge = [[44, -0.45], [100, -0.44], [146, -0.22], [158, 0], [146, 0.22], [100, 0.44], [44, 0.45]];
      hand.stroke(hand.pen(1.1), 450, edge.map(([radius, turn]) => [...polar(centre, radius, angle + turn), 0.6]));
    }
    hand.stroke(hand.brush(20, gamboge, 0.8), 300, [...spiral(centre, 24, 24, 1), centre]);
    hand.wait(DRY_SECONDS);
    petals.forEach((angle, i) => {
      const path = [[60, -0.2], [102, -0.27], [140, -0.08], [134, 0.14], [100, 0.27], [62, 0.15], [115, 0]];
      const brush = hand.brush(20, i % 2 ? rose : vermilion, 0.45);
      hand.stroke(brush, 350, path.map(([radius, turn]) => polar(centre, radius, angle + turn)));
    });
  },
  lifting(hand) {
    [ultramarine, sienna, rose].forEach((paint, i) => wash(hand, paint, 0.65, [30, 22 + 110 * i, 450, 118 + 110 * i]));
    hand.wait(DRY_SECONDS);
    for (const y of [70, 180, 290]) {
      hand.stroke(hand.brush(26), 500, scrub([180, y], [300, y], 11));
      hand.stroke(hand.pen(0.42, undefined, 'sponge'), 300, scrub([175, y], [305, y], 3));
    }
  },
  'running-out'(hand) {
    [[ultramarine, 0], [viridian, 0.31], [sienna, 0.45], [payne, 0.75]].forEach(([paint, runOut], i) =>
      hand.stroke({ ...hand.brush(24, paint, 0.8), run_out: runOut }, 500, [
        [45, 58 + 82 * i], [240, 50 + 82 * i], [440, 56 + 82 * i],
      ]),
    );
  },
  stirring(hand) {
    wash(hand, lemon, 0.06, [30, 25, 450, 335]);
    [rose, ultramarine, viridian].forEach((paint, i) =>
      hand.stroke(hand.brush(20, paint, 1), 500, [[140 + 100 * i, 60], [140 + 100 * i, 300]]),
    );
    hand.stroke(hand.brush(20), 300, spiral([185, 150], 45, 75, 1.8));
    hand.stroke(hand.brush(20), 300, spiral([315, 225], 35, 60, -1.8));
  },
  white(hand) {
    wash(hand, payne, 1, [30, 25, 450, 180]);
    lines(hand, hand.pen(1.2), 30, 450, [235]);
    hand.wait(DRY_SECONDS);
    hand.event('fix');
    hand.wait(1.5);
    lines(hand, hand.pen(1.2), 30, 450, [305]);
    hand.dab(hand.brush(34, 'white', 1), [355, 90]);
    hand.stroke(hand.brush(15, 'white', 0.8, 0.35), 700, [[65, 148], [180, 132, 0.8], [310, 152, 0.3]]);
    for (let i = 0; i < 12; i++)
      hand.dab(hand.pen(hand.between(0.6, 1.3), 'white'), [hand.between(60, 290), hand.between(45, 110)]);
    hand.wait(DRY_SECONDS);
    hand.stroke(hand.pen(0.9), 200, [[330, 95, 0.3], [346, 83], [356, 96, 0.6], [378, 79, 0.2]]);
    hand.dab(hand.brush(62), [240, 270], 0.6);
  },
  tools(hand) {
    lines(hand, hand.pen(1, undefined, 'liner'), 25, 455, [45]);
    lines(hand, hand.pen(1.2, undefined, 'pencil'), 25, 455, [80, 100]);
    hand.stroke(hand.brush(52, gamboge, 0.4), 300, [[200, 72], [290, 72]]);
    wash(hand, cerulean, 0.65, [30, 150, 450, 335]);
    hand.stroke(hand.pen(0.5, undefined, 'sponge'), 200, [
      [90, 240, 0.6], [130, 215, 0.9], [170, 235], [220, 230, 0.6], [120, 250, 0.7],
    ]);
    hand.wait(DRY_SECONDS);
    hand.stroke(hand.pen(0.5, undefined, 'eraser'), 300, [[290, 290], [330, 190], [370, 290], [410, 190]]);
  },
  papers(hand) {
    hand.event('set', { paper: 'rough' });
    wash(hand, ultramarine, 0.55, [30, 25, 450, 170]);
    lines(hand, hand.pen(1.2, undefined, 'pencil'), 25, 455, [205]);
    hand.stroke(hand.brush(36, sienna, 0.8, 0.3), 800, [[60, 285], [220, 275, 0.75], [455, 282, 0.25]]);
  },
};

/** @returns {[string, string][]} each sheet's name and log */
export function techniques() {
  return Object.entries(SHEETS).map(([name, paint]) => {
    const hand = new Hand(480, 360);
    paint(hand);
    return [name, hand.log(DRY_SECONDS)];
  });
}
