// One small sheet for each technique in docs/painting.md.
import { Hand, PAINTS } from './hand.js';

const { lemon, gamboge, ochre, sienna, rose, violet, ultramarine, cerulean, viridian } = PAINTS;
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
    hand.stroke(hand.brush(34, lemon, 0.7), 450, [[60, 200], [310, 200]]);
    hand.stroke(hand.brush(34, ultramarine, 0.55), 450, [[420, 200], [190, 202]]);
    for (let glaze = 0; glaze < 4; glaze++) {
      hand.stroke(hand.brush(32 - 2 * glaze, rose, 0.25), 450, [[58 + 100 * glaze, 295], [420 - 3 * glaze, 297]]);
      hand.wait(DRY_SECONDS);
    }
  },
  'line-and-wash'(hand) {
    lines(hand, hand.pen(1), 25, 290, [45, 75, 105]);
    [sienna, ultramarine, viridian].forEach((paint, i) => lines(hand, hand.pen(1.3, paint), 310, 460, [45 + 32 * i]));
    hand.stroke(hand.pen(1), 500, [
      [30, 290, 0.3], [100, 190], [70, 175, 0.5], [90, 320], [180, 210, 0.4], [150, 205, 0.7], [180, 320],
      [260, 240, 0.1],
    ]);
    for (let i = 0; i < 14; i++)
      hand.stroke(hand.pen(0.7), 600, [[320 + 10 * i, 200, 0.9], [290 + 11 * i, 320, 0.15]]);
    hand.stroke(hand.brush(34), 220, [[185, 45], [165, 95], [155, 140, 0.8]]);
    hand.stroke(hand.brush(26), 220, [[385, 35], [380, 90], [378, 150]]);
    hand.stroke(hand.brush(28), 260, [[60, 295], [230, 300], [430, 290], [330, 295], [430, 295]]);
  },
  stirring(hand) {
    wash(hand, lemon, 0.12, [30, 25, 450, 335]);
    [rose, ultramarine, viridian].forEach((paint, i) =>
      hand.stroke(hand.brush(13, paint, 1), 700, [[120 + 85 * i, 60], [120 + 85 * i, 300]]),
    );
    hand.stroke(hand.brush(24), 260, [[65, 130], [220, 120], [370, 125]]);
    hand.stroke(hand.brush(22), 260, [[380, 245], [240, 240], [100, 245]]);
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
