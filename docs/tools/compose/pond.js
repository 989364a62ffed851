// The drawing behind the finished painting: where each fish, leaf and petal lies.
import { Form, TURN, plot, polar, range } from './shapes.js';

/** A fish along a spine that runs from its nose to the tip of its tail. */
function fish(spine, girth) {
  const whole = new Form(spine, [1, 1]);
  const scaled = (values, by) => values.map((value) => value * by);
  const body = new Form(
    whole.line(0, 0.71),
    scaled([0.38, 0.8, 0.96, 1, 0.97, 0.88, 0.74, 0.57, 0.41, 0.28, 0.17], girth),
  );
  const snout = [-0.8, -0.45, 0, 0.45, 0.8].map((across) =>
    polar(body.at(0, across), -0.17 * girth * (1 - across * across), body.heading(0)),
  );
  body.outline.push(...snout);
  const fin = (t, side, length, spread) => {
    const root = body.at(t, 0.8 * side);
    const angle = body.heading(t) + side * spread;
    const ribs = [root, polar(root, 0.5 * length, angle + 0.2 * side), polar(root, length, angle - 0.08 * side)];
    return new Form(ribs, scaled([0.07, 0.13, 0.2, 0.25, 0.24, 0.16, 0.01], length));
  };
  const lobe = (side, reach) =>
    new Form(
      plot(4, (s) => whole.at(0.68 + reach * s, side * girth * (0.02 + 1.15 * s - 0.35 * s ** 3))),
      scaled([0.13, 0.24, 0.38, 0.42, 0.32, 0.16, 0.01], girth),
    );
  const fins = [
    fin(0.2, 1, 2.2 * girth, 1),
    fin(0.2, -1, 2.1 * girth, 0.95),
    fin(0.55, 1, 1.25 * girth, 0.6),
    fin(0.55, -1, 1.2 * girth, 0.55),
    lobe(1, 0.32),
    lobe(-1, 0.28),
  ];
  return { body, fins, girth, parts: [body, ...fins] };
}

/** A lily pad, slit towards the angle `slit`. */
function pad(centre, radius, slit) {
  const rim = plot(40, (t) => {
    const angle = slit - 0.13 - t * (TURN - 0.26);
    const waver =
      1 + 0.022 * Math.sin(5 * angle + radius) + 0.03 * Math.sin(2 * angle + slit) - 0.07 * Math.abs(2 * t - 1) ** 30;
    return polar(centre, radius * waver, angle);
  });
  return { centre, radius, slit, rim, outline: [...rim, polar(centre, 0.08 * radius, slit)] };
}

/** The petals of a water lily, those in front first. */
function lily(centre, radius) {
  const ring = (count, length, turn) =>
    range(count).map((i) => {
      const angle = turn + (TURN * (i + 0.1 * Math.sin(7 * i))) / count;
      const reach = length * (1 + 0.07 * Math.sin(4 * i + turn));
      const ribs = [
        polar(centre, 0.14 * radius, angle),
        polar(centre, 0.6 * reach, angle + 0.03),
        polar(centre, reach, angle),
      ];
      return new Form(
        ribs,
        [0.05, 0.13, 0.185, 0.19, 0.13, 0.005].map((width) => width * length),
      );
    });
  return [...ring(6, 0.68 * radius, 0.3), ...ring(6, radius, 0.83)];
}

export const RED = fish(
  [[1335, 415], [1190, 285], [1000, 245], [820, 305], [715, 415], [640, 505], [530, 555]],
  78,
);
export const GOLD = fish(
  [[700, 655], [830, 785], [1010, 830], [1180, 775], [1280, 680], [1350, 600], [1455, 560]],
  68,
);
export const FRY = [
  fish(
    [[905, 560], [955, 520], [1015, 515], [1070, 545], [1105, 540]],
    15,
  ),
  fish(
    [[1010, 625], [1055, 600], [1105, 605], [1150, 585]],
    11,
  ),
];
export const FLOWER = [305, 300];
export const PETALS = lily(FLOWER, 165);
export const BLOSSOM = [...PETALS, { outline: plot(12, (t) => polar(FLOWER, 40, -TURN * t)) }];
export const PADS = [
  pad([400, 215], 160, -0.35),
  pad([215, 585], 108, 2.4),
  pad([1650, 815], 178, -2.2),
  pad([1765, 545], 82, 0.6),
  pad([1575, 205], 104, 2.6),
  pad([440, 865], 92, -0.7),
];
const AFLOAT = [...BLOSSOM, ...PADS];
export const SUBJECTS = [...AFLOAT, ...RED.parts, ...GOLD.parts];
