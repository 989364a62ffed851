// An oak twig with leaves and acorns.
import { Form, inside, outside, plot, polar, range } from '../shapes.js';
import { BIRD } from './bird.js';
import { EVEN, between, bounded, inset, placed, smooth, steps } from './sketcher.js';

const TWIG = new Form(
  [
    [52, 680], [150, 640], [205, 628], [300, 592], [400, 580], [470, 552], [580, 526], [720, 500], [835, 496],
    [890, 466], [950, 444], [1010, 402],
  ],
  [17, 17, 16, 20, 15, 15, 15, 20, 14, 13, 13, 13, 12, 11, 12, 15, 10, 9, 8, 8, 11],
);

// Each lobe's place along the midrib, and its reach as a share of the leaf's half width.
const LOBES = [[0.2, 0.34], [0.38, 0.66], [0.585, 0.98], [0.775, 0.95], [0.915, 0.56]];

function leaf(spine, halfWidths, seed) {
  const rib = new Form(spine, [1, 1]);
  const halves = [1, -1].map((side, s) => {
    const at = (t, across) => rib.at(t, side * across * halfWidths[s]);
    const lobes = LOBES.map(([t, reach], i) => [
      t + 0.044 * side * (1 - t) + 0.012 * Math.sin(seed + 5 * i + side),
      reach * (1 + 0.12 * Math.sin(2 * seed + 3 * i + 2 * side)),
    ]);
    const edge = lobes.flatMap(([t, reach], i) => {
      const size = i === 4 ? 0.62 : 0.6 + 0.45 * reach;
      return [
        at(t - 0.1 * size, 0.72 * reach),
        at(t - 0.04 * size, 0.97 * reach),
        at(t + 0.012 * size, reach),
        at(t + 0.034 * size, 0.84 * reach),
        at(t + 0.022 * size, 0.6 * reach),
        at(t + 0.045 * size, (i === 4 ? 0.42 : 0.48) * reach),
      ];
    });
    const veins = lobes.map(([t, reach]) => [
      at(t - 0.06 - 0.13 * reach, 0),
      at(t - 0.03 - 0.055 * reach, 0.42 * reach),
      at(t - 0.008, 0.9 * reach),
    ]);
    const margin = [at(0.07, 0), at(0.07, 0.12), ...edge, at(0.98, 0.19), at(1, 0)];
    return { veins, margin, outline: [...smooth(margin), ...rib.line(1, 0.07)] };
  });
  const margin = [...halves[0].margin, ...[...halves[1].margin].reverse().slice(1)];
  return { rib, halves, margin, outline: smooth(margin) };
}

// Those in front come first.
const LEAVES = [
  leaf([[1005, 405], [1085, 440], [1175, 520], [1225, 660]], [96, 74], 1),
  leaf([[1005, 402], [1020, 300], [1000, 180], [945, 70]], [86, 78], 2),
  leaf([[1008, 402], [1100, 335], [1210, 270], [1335, 245]], [84, 76], 3),
  leaf([[405, 586], [462, 655], [550, 715], [690, 745]], [92, 72], 4),
  leaf([[400, 588], [365, 665], [345, 745], [270, 840]], [48, 72], 5),
];

const FAR_LEAVES = [
  leaf([[1003, 410], [955, 345], [905, 280], [868, 190]], [60, 62], 6),
  leaf([[1000, 400], [1030, 500], [1065, 600], [1050, 715]], [70, 70], 7),
  leaf([[400, 575], [325, 645], [245, 715], [135, 780]], [58, 62], 8),
];
const BUDS = [
  [[196, 616], -0.95],
  [[832, 484], -1.15],
].map(([root, angle]) => new Form([polar(root, -5, angle), polar(root, 34, angle)], [6, 9, 10, 7, 1]));

function acorn(base, angle, scale) {
  const onPage = placed(base, angle, scale);
  const nut = new Form(
    onPage([[22, 0], [70, 0], [118, 0]]),
    [30, 32, 33, 33, 32, 30, 27, 21, 5].map((w) => w * scale),
  );
  const rim = onPage([[36, -37], [45, -22], [48, 0], [45, 22], [36, 37]]);
  const bowl = onPage([[36, 37], [18, 34], [4, 20], [0, 0], [4, -20], [18, -34], [36, -37]]);
  return { onPage, nut, rim, bowl, cup: bounded(rim, bowl) };
}

const ACORNS = [acorn([872, 640], 1.15, 1.12), acorn([826, 610], 2.05, 1.02)];
const STALKS = [[[842, 506], [852, 545], [850, 595], [872, 640]], [[851, 580], [840, 592], [826, 610]]];

/** One half of a leaf is hatched and melted all over. On the other, a shadow is pulled out of each vein. */
function sketchLeaf(hand, shape, inFront, shaded) {
  const clear = outside(inFront, 1);
  hand.contour(3.5, shape.margin, clear);
  shape.halves.forEach((half, s) => {
    const within = inside(half, inFront, 1);
    const veins = half.veins.map((vein) => smooth(vein, 4));
    const dark = s === shaded;
    veins.forEach((vein, i) => {
      hand.line(2.2, vein, { room: clear, swell: [0.9, 0.6, 0.05] });
      const next = veins[i + 1] ?? shape.rib.line(0.8, 0.99);
      const row = (share, reach = 1) =>
        plot(4, (t) => {
          const pick = (path) => path[Math.round(t * reach * (path.length - 1))];
          return between(pick(vein), pick(next), share);
        });
      const shares = dark ? steps(0.1, 0.8, 0.1) : [0.09, 0.18, 0.28];
      hand.strokes(
        dark ? 2 : 1.6,
        shares.map((share) => row(share, 1 - 0.55 * share)),
        { room: within },
      );
      if (!dark) hand.pull(10, [row(0.1), row(0.28), row(0.46), row(0.64, 0.85)], within);
    });
    if (dark) hand.melt(half, within, shape.rib.heading(0.5), 14);
  });
  hand.letDry();
  hand.line(4, shape.rib.line(0, 0.96), { room: clear, swell: [1, 0.75, 0.45, 0.05] });
  for (const vein of shape.halves[shaded].veins) hand.line(1.9, vein, { room: clear, swell: [0.9, 0.6, 0.05] });
  for (const vein of shape.halves[1 - shaded].veins) hand.line(1.4, vein, { room: clear, swell: [0.9, 0.4, 0.02] });
}

/** A leaf in the distance is only hatching, scrubbed until it is a pale silhouette. */
function sketchFarLeaf(hand, shape, inFront) {
  const room = inside(shape, inFront, 1);
  const [x0, y0] = shape.rib.at(0);
  const nearStalk = (x, y) => Math.min(room(x, y) - 3, 150 - Math.hypot(x - x0, y - y0));
  hand.hatch(1.3, shape, nearStalk, shape.rib.heading(0.5) + 0.7, 9, { ragged: 0.5 });
  hand.strokes(2.4, [shape.rib.line(0, 0.9), ...shape.halves.flatMap((half) => half.veins)], { room });
  hand.strokes(0.8, [inset(shape.outline, 3)], { room, swell: EVEN, ragged: 0 });
  hand.melt(shape, room, shape.rib.heading(0.5) - Math.PI / 2, 15, { tip: 6 });
  hand.water(20, shape.rib.line(0.1, 0.9), room);
}

function sketchBud(hand, bud) {
  hand.contour(3, bud.outline);
  for (const t of [0.25, 0.5]) hand.line(1.8, [bud.at(t, 1), bud.at(t + 0.2), bud.at(t, -1)], { swell: EVEN });
  hand.water(5, bud.line(0, 0.9, 0.4));
}

function sketchAcorn(hand, { onPage, nut, rim, bowl, cup }) {
  const room = inside(nut, [cup], 1);
  hand.contour(3.4, [...nut.line(0, 1, 1), ...nut.line(1, 0, -1)], outside([cup], 0));
  const across = [...steps(-0.88, -0.15, 0.115)];
  for (const v of across)
    hand.strokes(1.8 - 1.4 * Math.min(v, 0), [nut.line(0.1, 0.99, v)], { room, swell: [0.9, 0.6, 0.4], ragged: 0.2 });
  hand.melt(nut, room, nut.heading(0.5), 10);
  hand.letDry();
  const scales = range(6).flatMap((row) =>
    steps(-1.3, 1.3, 0.29).map((turn) => {
      const [angle, girth] = [turn + 0.14 * (row % 2), 37 * Math.sqrt(1 - (1 - (row + 0.8) / 6) ** 2)];
      return onPage(
        [-0.13, 0, 0.13].map((d) => [6.3 * row + 8 * Math.cos(angle) + (d ? -2 : 2.5), girth * Math.sin(angle + d)]),
      );
    }),
  );
  hand.contour(4, bowl);
  hand.strokes(
    2.2,
    steps(-32, 0, 5).map((v) =>
      onPage([
        [48, v],
        [0, 0.7 * v],
      ]),
    ),
    { room: inside(cup) },
  );
  hand.melt(cup, inside(cup), 0.9, 9);
  hand.letDry();
  for (const scale of scales) hand.line(1.5, scale, { room: inside(cup), swell: EVEN, speed: 120 });
  hand.line(3.4, rim, { swell: EVEN });
  hand.line(4, onPage([[116, 0], [121, 0], [127, 1]]), { swell: [1, 0.7, 0.2] });
}

function sketchTwig(hand) {
  const room = outside(BIRD, 1);
  const edge = (side) => TWIG.line(0, 1, side, side, 60).map((point) => hand.jitter(point, 1.3));
  hand.contour(3.8, [...edge(-1), ...edge(1).reverse()], room);
  for (const t of steps(0.005, 0.96, 0.008)) {
    const across = 0.9 - 1.5 * hand.between(0, 1) ** 2;
    hand.strokes(2.2, [TWIG.line(t, t + 0.035, across, across + hand.between(-0.2, 0.1), 3)], { swell: EVEN });
  }
  hand.water(11, TWIG.line(0.012, 1, 0.35, 0.35, 40), inside(TWIG));
  for (const [from, to] of [[0.015, 0.1], [0.17, 0.27], [0.34, 0.44], [0.53, 0.66], [0.76, 0.88]])
    hand.water(
      9,
      TWIG.line(from, to, -0.3).map(([x, y], i) => [x, y, 0.3 + Math.sin(i / 5.1)]),
      inside(TWIG),
    );
  hand.letDry();
  for (const t of [0.06, 0.2, 0.215, 0.37, 0.385, 0.5, 0.72, 0.735, 0.83, 0.93])
    hand.line(2, [TWIG.at(t, 1), TWIG.at(t + 0.005, 0.2), TWIG.at(t, -0.7)], { swell: [0.9, 0.6, 0.1] });
  hand.line(
    2.6,
    plot(12, (t) => TWIG.at(0.007 * (1 + Math.sin(6.3 * t)), Math.cos(6.3 * t))),
    { swell: EVEN },
  );
  for (const stalk of STALKS) hand.line(6.5, stalk, { swell: [1, 0.6, 0.65, 1] });
}

export function sketchOak(hand) {
  sketchTwig(hand);
  LEAVES.forEach((shape, i) => sketchLeaf(hand, shape, LEAVES.slice(i < 3 ? 0 : 3, i), [0, 0, 0, 0, 1][i]));
  for (const bud of BUDS) sketchBud(hand, bud);
  for (const shape of FAR_LEAVES) sketchFarLeaf(hand, shape, [...LEAVES, TWIG]);
  for (const shape of ACORNS) sketchAcorn(hand, shape);
}
