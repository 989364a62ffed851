// A barred wing feather.
import { Form, inside, plot } from '../shapes.js';
import { steps } from './sketcher.js';

const SHAFT = [[130, 1010], [300, 962], [500, 932], [720, 944]];
const VANE = new Form(SHAFT, [0, 0, 22, 44, 52, 56, 57, 55, 50, 38, 2]);
const QUILL = new Form(SHAFT, [3, 5, 4.5, 4, 3, 2, 1.5, 0.5]);
const BARS = [0.27, 0.41, 0.55, 0.69, 0.82];

/** The barb that leaves the shaft at `t`. The leading vane, on side -1, is the narrower. */
const barb = (t, side) =>
  plot(5, (s) => VANE.at(Math.min(t + 0.085 * s ** 1.35, 1), side * (0.09 + 0.91 * s) * (side < 0 ? 0.68 : 1)));

export function sketchFeather(hand) {
  const room = inside({ outline: [...VANE.line(0, 1, 1, 1, 30), ...VANE.line(1, 0, -0.68, -0.68, 30)] }, [QUILL], 0);
  for (const side of [1, -1]) {
    for (const bar of BARS)
      hand.strokes(
        2.6,
        steps(bar, bar + 0.04, 0.0085).map((t) => barb(t, side)),
        { swell: [0.7, 0.9, 0.5], ragged: 0.1 },
      );
    for (const bar of BARS)
      hand.pull(
        9,
        steps(bar, bar + 0.11, 0.018).map((t) => barb(t, side)),
        room,
      );
  }
  hand.water(7, VANE.line(0.2, 0.98, 0.88), room);
  hand.water(6, VANE.line(0.2, 0.98, -0.56), room);
  hand.letDry();
  for (const side of [1, -1]) {
    for (const t of steps(0.2, 0.94, 0.0125))
      hand.strokes(1, [hand.between(0, 1) < 0.5 ? barb(t, side) : barb(t, side).reverse()], { ragged: 0.35 });
    for (const t of steps(0.14, 0.22, 0.008)) {
      const wisp = [[0, 4], [0.012, 16], [0.03, 26], [0.035, 40]].map(([d, reach]) => {
        const [x, y] = VANE.at(t + d);
        return hand.jitter([x, y + side * reach], reach / 6);
      });
      hand.strokes(1.1, [wisp], { ragged: 0.5 });
    }
    hand.line(side > 0 ? 3 : 1.8, QUILL.line(0, 0.99, side), { swell: [0.7, 0.9, 0.7, 0.5, 0.1] });
  }
}
