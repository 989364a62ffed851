// Two fly agarics in the grass.
import { Form, TURN, inside, outside, plot, polar, range } from '../shapes.js';
import { EVEN, between, bounded, lerp, placed, steps } from './sketcher.js';

const GROUND_Y = 905;

/** A cap seen from a little below. `open` is the half height of its rim's ellipse. */
function toadstool(centre, tilt, [width, height, open], stem) {
  const onPage = placed(centre, tilt);
  /** `turn` runs from -1 at the left to 1 at the right, and `rise` from 0 at the rim to 1 at the top. */
  const dome = (turn, rise) => {
    const [angle, girth] = [(turn * Math.PI) / 2, Math.abs(Math.cos((rise * Math.PI) / 2)) ** 0.85];
    const lift = lerp(open * Math.cos(angle) * girth, height, Math.sin((rise * Math.PI) / 2) ** 1.15);
    return onPage([[width * girth * Math.sin(angle), -lift]])[0];
  };
  const rimAt = (angle) => {
    const waver = 1 + 0.07 * Math.sin(5 * angle + 1) + 0.04 * Math.sin(11 * angle);
    return onPage([[width * Math.cos(angle), open * waver * Math.sin(angle)]])[0];
  };
  const skyline = [...plot(12, (t) => dome(-1, t)), ...plot(12, (t) => dome(1, 1 - t)).slice(1)];
  const [near, far] = [-1, 1].map((side) => plot(30, (t) => rimAt((side * t * TURN) / 2)));
  const gills = bounded(near, [...far].reverse());
  return { centre, width, dome, rimAt, skyline, near, far, gills, stem, cap: bounded(skyline, near) };
}

const TALL = toadstool(
  [1630, 480],
  0.13,
  [205, 158, 44],
  new Form(
    [
      [1632, 455],
      [1612, 610],
      [1612, 770],
      [1630, GROUND_Y + 8],
    ],
    [29, 26, 26, 27, 28, 29, 30, 32, 34, 38, 46, 54, 52, 24],
  ),
);
const YOUNG = toadstool(
  [1772, 775],
  0.25,
  [72, 100, -12],
  new Form(
    [
      [1772, 775],
      [1756, 840],
      [1750, GROUND_Y + 8],
    ],
    [28, 26, 27, 30, 37, 38, 18],
  ),
);
const HEM = [[1562, 640], [1574, 652], [1592, 650], [1610, 662], [1632, 656], [1648, 660], [1662, 648]];
const SKIRT = bounded([[1590, 572], [1580, 606], [1562, 640]], HEM, [[1662, 648], [1647, 612], [1643, 578]]);

function warts(hand, { dome, width, cap }, count) {
  const found = [];
  for (let tries = 0; found.length < count && tries < 2000; tries++) {
    const [turn, rise] = [Math.asin(hand.between(-1, 1)) / 1.57, hand.between(0.08, 0.68)];
    const centre = dome(turn, rise);
    const size = hand.between(5, 8 + width / 30);
    if (inside(cap)(...centre) < size + 3 || outside(found, 0)(...centre) < size + 11) continue;
    const onPage = placed(centre, 0.13 + 0.75 * turn);
    const corners = range(6).map((i) => polar([0, 0], size * hand.between(0.75, 1.2), (TURN * i) / 6));
    found.push(bounded(onPage([...corners, corners[0]].map(([u, v]) => [u, 0.68 * v]))));
  }
  return found;
}

function sketchCap(hand, fungus, wartCount) {
  const { dome, cap, skyline, near, width } = fungus;
  const spots = warts(hand, fungus, wartCount);
  const room = inside(cap, spots, 0);
  hand.contour(3.6, skyline);
  for (const turn of steps(-0.94, 0.94, 4 / width)) {
    const shade = (turn + 1) / 2;
    const reach = 0.26 + 0.62 * shade * hand.between(0.6, 1);
    hand.strokes(1.5 + 1.7 * shade, [plot(8, (t) => dome(turn, t * reach))], { room, swell: [0.8, 0.7, 0.3] });
  }
  hand.strokes(
    1.5,
    steps(-0.7, 0.9, 16 / width).map((turn) => plot(5, (t) => dome(turn, 0.4 + 0.5 * t))),
    { room },
  );
  hand.melt(cap, room, 1.7, 11, { holes: spots });
  hand.letDry();
  hand.contour(2.6, skyline);
  hand.line(3.6, near, { swell: [0.7, 1, 0.6, 0.8, 0.4] });
  for (const { outline } of spots) hand.line(2, outline.slice(0, Math.ceil(0.5 * outline.length)));
}

function sketchGills(hand, { centre, rimAt, gills, far, stem }) {
  const room = inside(gills, [stem], 0);
  const gill = (angle, from, to) =>
    [from, (from + to) / 2, to].map((share) => {
      const [x, y] = between(centre, rimAt(angle), share);
      return [x, y - 34 * share * (1 - share)];
    });
  const angles = steps(0, TURN, 0.085);
  hand.hatch(2.2, gills, (x, y) => Math.min(room(x, y), centre[1] - 12 - y, 60 - Math.abs(x - centre[0])), 0.13, 4);
  hand.strokes(
    1.7,
    angles.map((angle) => gill(angle, 0.1, 0.7)),
    { room },
  );
  hand.melt(gills, room, 0.13, 13);
  hand.letDry();
  hand.strokes(
    1.5,
    angles.map((angle, i) => gill(angle, 0.99, i % 2 ? 0.55 : 0.12)),
    { room, ragged: 0.1, swell: EVEN },
  );
  hand.line(3, far, { room: outside([stem], 0), swell: [0.9, 0.7, 0.8, 0.4] });
}

function sketchStem(hand, { stem }, inFront, top) {
  const clear = outside(inFront, 0);
  const room = inside(stem, inFront, 1);
  hand.line(2.4, stem.line(0, 1, 1), { room: clear });
  hand.line(3.8, stem.line(0, 1, -1), { room: clear, swell: [0.7, 0.9, 0.7, 1, 0.5] });
  hand.strokes(
    2,
    [-0.85, -0.7, -0.52, -0.3].map((across) => stem.line(0, 1, across)),
    { room, swell: EVEN },
  );
  for (const t of top)
    for (const d of steps(0, 0.06, 4 / stem.path.at(-1).distance))
      hand.strokes(2.6 - 22 * d, [[stem.at(t + d, -1), stem.at(t + d + 0.012), stem.at(t + d, 1)]], {
        room,
        ragged: 5 * d,
      });
  for (const t of top)
    hand.pull(
      9,
      [0.01, 0.035, 0.06, 0.09].map((d) => stem.line(t + d, t + d, -0.8, 0.8, 3)),
      inside(stem),
    );
  hand.pull(
    11,
    [-0.75, -0.45, -0.1, 0.25].map((across) => stem.line(0, 1, across)),
    inside(
      stem,
      inFront.filter((shape) => shape !== SKIRT),
    ),
  );
  hand.letDry();
  hand.line(2.8, [...stem.line(0.85, 0.99, 1, 1, 4), stem.at(1), ...stem.line(0.99, 0.85, -1, -1, 4)], { swell: EVEN });
  for (const t of [0.74, 0.81, 0.88])
    for (const across of steps(-0.75, 0.7, 0.36)) {
      const sag = t + 0.025 * (1 - across * across) + hand.between(-0.014, 0.014);
      const scale = [-0.14, -0.05, 0.06, 0.16].map((d, i) => stem.at(sag + (i % 3 ? 0.008 : 0), across + d));
      if (hand.between(0, 1) < 0.7)
        hand.line(
          hand.between(1.4, 2.6),
          scale.map((point) => hand.jitter(point, 1.3)),
        );
    }
}

function sketchSkirt(hand) {
  hand.contour(2.8, SKIRT.outline);
  const fold = (i) =>
    [
      between([1590, 576], [1643, 580], i / 6),
      between(between([1590, 576], [1643, 580], i / 6), HEM[i], 0.55),
      HEM[i],
    ].reverse();
  hand.strokes(2.6, [1, 2, 3, 4, 5].map(fold));
  for (const i of [2, 4, 5, 6])
    hand.water(
      6,
      fold(i).map(([x, y]) => [x - 4, y]),
      inside(SKIRT),
    );
}

function sketchGrass(hand) {
  for (const [x, y, count] of [[1515, 4, 8], [1552, 30, 4], [1692, 14, 6], [1822, 18, 7]])
    for (const i of range(count)) {
      const fans = i / (count - 1) - 0.5;
      const [root, lean, height] = [
        [x + 18 * fans, GROUND_Y + y],
        90 * fans + hand.between(-22, 12),
        hand.between(28, 112),
      ];
      const blade = [
        hand.jitter(root, 4),
        [root[0] + 0.28 * lean, root[1] - 0.62 * height],
        [root[0] + lean, root[1] - height],
      ];
      hand.line(hand.between(1.6, 3.2), blade, { swell: [0.4, 0.9, 0.5, 0.02] });
    }
  hand.stipple(26, [1680, GROUND_Y + 36], [190, 22]);
}

export function sketchFungi(hand) {
  sketchCap(hand, TALL, 34);
  sketchGills(hand, TALL);
  sketchStem(hand, TALL, [SKIRT], [0.01, 0.44]);
  sketchSkirt(hand);
  sketchCap(hand, YOUNG, 11);
  sketchStem(hand, YOUNG, [YOUNG.cap], [0.1]);
  hand.ground([TALL.stem, YOUNG.stem], [1490, 1815], GROUND_Y - 8, 42);
  hand.letDry();
  sketchGrass(hand);
}
