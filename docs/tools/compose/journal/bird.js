// A coal tit, perched and facing right.
import { Form, TURN, inside, outside, plot, polar, range } from '../shapes.js';
import { EVEN, between, bounded, smooth, steps } from './sketcher.js';

const CROWN = [[762, 207], [748, 176], [714, 150], [670, 144], [628, 164], [596, 206]];
const BACK = [[596, 206], [550, 238], [497, 284], [452, 342], [414, 398]];
const BELLY = [[440, 436], [492, 440], [560, 455], [636, 442], [698, 396], [735, 330], [747, 272], [762, 228]];
const BODY = bounded(CROWN, BACK, BELLY);
const CAP = bounded(
  CROWN,
  [[596, 206], [590, 228], [604, 252]],
  [[604, 252], [622, 228], [655, 214], [692, 216], [726, 220], [762, 216]],
);
const NAPE = new Form([[648, 158], [624, 178], [604, 210]], [1, 5, 8, 7, 1]);
const BIB = bounded(
  [[762, 224], [749, 264], [741, 308]],
  [[741, 308], [712, 312], [678, 298], [640, 280]],
  [[640, 280], [682, 276], [716, 259], [740, 234], [762, 224]],
);
const EYE = [720, 197];
const disc = (centre, radius) => ({ outline: plot(14, (t) => polar(centre, radius, TURN * t)) });

/** A feather with a rounded tip. */
const feather = (root, tip, width, bow = 5) => {
  const middle = between(root, tip, 0.5);
  return new Form(
    [root, [middle[0] + 0.6 * bow, middle[1] + bow], tip],
    [0.6, 0.85, 1, 1, 1, 1, 0.95, 0.8, 0.2].map((w) => w * width),
  );
};
const fan = (count, roots, tips, width, bow) => {
  const pick = (points, i) => {
    const path = smooth(points, 1);
    return path[Math.round((i * (path.length - 1)) / (count - 1))];
  };
  return range(count).map((i) => feather(pick(roots, i), pick(tips, i), width, bow));
};

// Those in front come first.
const COVERTS = [
  ...fan(5, [[585, 262], [612, 270], [632, 290]], [[556, 284], [578, 307], [612, 326]], 8.5, 2),
  ...fan(6, [[566, 276], [590, 296], [620, 318]], [[518, 312], [540, 343], [580, 364]], 8.5, 3),
];
const QUILLS = [
  ...fan(3, [[540, 284], [548, 312]], [[478, 328], [458, 358], [446, 382]], 13, 1),
  ...fan(6, [[556, 322], [600, 346]], [[440, 394], [408, 420], [392, 436], [432, 426]], 7.5, 9),
];
const WING = [...COVERTS, ...QUILLS];
const TAIL = fan(4, [[436, 384], [468, 424]], [[268, 500], [280, 514], [286, 534]], 10, -3);
const MANTLE = bounded(
  BACK,
  [[414, 398], [450, 375], [500, 335], [545, 296], [590, 276], [634, 296]],
  [[634, 296], [622, 268], [600, 246], [596, 206]],
);
const PRIMARIES = bounded(
  [[540, 290], [470, 335], [440, 385], [394, 436]],
  [[394, 436], [470, 420], [550, 392], [590, 366]],
);
const LEGS = [[[556, 452], [572, 484], [586, 510]], [[622, 444], [640, 474], [655, 499]]];

export const BIRD = [BODY, ...TAIL];

function drawHead(hand) {
  const glint = disc([EYE[0] + 3, EYE[1] - 3], 5.5);
  const [cap, bib] = [inside(CAP, [NAPE, glint], 0), inside(BIB)];
  const gloss = new Form([[738, 180], [708, 163], [664, 163]], [1, 7, 9, 7, 1]);
  const hatched = inside(CAP, [NAPE, disc(EYE, 15), gloss], 0);
  const round = (radius, from, to) => plot(12, (t) => polar([684, 300], radius, from + t * (to - from)));
  hand.strokes(
    4.2,
    steps(70, 158, 4).map((radius) => round(radius, -0.7, -2.7)),
    { room: hatched, swell: EVEN, ragged: 0.06 },
  );
  hand.hatch(4.2, BIB, bib, 2.1, 4.2);
  hand.melt(CAP, cap, 1.5, 8, { tip: 4, holes: [glint, NAPE] });
  hand.melt(BIB, bib, 0.4, 8, { tip: 4 });
  hand.water(12, [[604, 244, 0.6], [622, 262], [648, 268], [684, 263, 0.7], [716, 248, 0.15]]);
  hand.water(7, [[738, 318], [706, 314], [668, 299], [640, 292]], outside([BIB], -1));
  hand.water(12, [[630, 240, 0.8], [660, 246], [700, 240, 0.7]]);
}

function outlineFeathers(hand, feathers, inFront, width) {
  feathers.forEach((form, i) => {
    const room = outside([...inFront, ...feathers.slice(0, i)], 0);
    hand.line(width, [...form.line(0.3, 1, -1), ...form.line(1, 0.3, 1)], { room, swell: [0.1, 0.7, 0.8, 0.7, 0.1] });
  });
}

function drawWing(hand) {
  outlineFeathers(hand, QUILLS, COVERTS, 2.8);
  for (const form of QUILLS.slice(0, 3))
    hand.strokes(
      2.6,
      [0.4, -0.1].map((across) => form.line(0.1, 0.8, across)),
      { room: outside(COVERTS, 0) },
    );
  for (const form of QUILLS.slice(3))
    hand.line(2.2, form.line(0.1, 0.6, 0.2), { room: outside(COVERTS, 0), swell: EVEN });
  hand.melt(PRIMARIES, inside(PRIMARIES, COVERTS, 0), -0.6, 9, { tip: 4 });
  COVERTS.forEach((form, i) => {
    const covering = COVERTS.slice(0, i);
    const end = 1 - 13 / form.path.at(-1).distance;
    hand.strokes(
      4,
      [0.5, -0.4].map((across) => form.line(end, 0, across)),
      { room: outside(covering, 0), ragged: 0.1 },
    );
    hand.water(8, form.line(end - 0.08, -0.2), outside(covering, -3));
  });
  outlineFeathers(hand, TAIL, [BODY], 3.4);
  for (const form of TAIL) hand.strokes(4.4, [form.line(0.1, 0.75)], { room: outside([BODY], 0) });
  for (const form of TAIL.slice(1)) hand.water(11, form.line(0.02, 0.94));
  hand.water(8, TAIL[0].line(0.02, 0.94, -0.4));
}

/** Short strokes that lie as the down does, in a band that runs `depth` pixels in from an edge. */
function down(hand, width, edge, centre, depth, count, room) {
  const path = smooth(edge, 3);
  for (let made = 0; made < count; made++) {
    const i = Math.floor(hand.between(0, path.length - 7));
    const inwards = (depth * hand.between(0, 1) ** 1.7) / Math.hypot(path[i][0] - centre[0], path[i][1] - centre[1]);
    const hair = [0, 3, 7].map((k) => hand.jitter(between(path[i + k], centre, inwards - 0.002 * k), 0.8));
    hand.strokes(width, [hair], { room, swell: [0.3, 0.8, 0.05] });
  }
}

function drawBody(hand) {
  const room = inside(BODY, [...WING, BIB, CAP], 0);
  const belly = [...BELLY].reverse().slice(1);
  const under = [[640, 306], [604, 366], [535, 404], [450, 430]];
  hand.line(3, BACK, { room: outside(WING) });
  down(hand, 2.4, BACK, [640, 330], 62, 130, room);
  hand.melt(MANTLE, inside(MANTLE), -0.7, 13);
  down(hand, 2.1, belly.slice(1), [610, 320], 34, 80, outside(WING));
  down(hand, 2.4, under, [700, 480], 24, 60, room);
  hand.water(
    7,
    under.map(([x, y]) => [x + 3, y + 3]),
  );
  hand.water(
    14,
    under.map(([x, y]) => [x + 9, y + 11]),
    inside(BODY),
  );
  const rows = [0.06, 0.17, 0.3, 0.45].map((share) => belly.slice(1).map((point) => between(point, [600, 320], share)));
  hand.pull(17, rows, inside(BODY, [...COVERTS, PRIMARIES], -2));
  hand.water(20, [[610, 392], [648, 340], [668, 318], [712, 330]], inside(BODY, [BIB, ...COVERTS]));
}

/** Short strokes that leave an edge at an angle, and so make it look feathery. */
function fringe(hand, edge, angle, length, spacing) {
  for (const point of smooth(edge, spacing)) {
    const root = hand.jitter(point, 1.6);
    const heading = angle + hand.between(-0.22, 0.22);
    hand.strokes(1.9, [[polar(root, -3, heading), polar(root, length, heading)]], { ragged: 0.55 });
  }
}

function finish(hand) {
  outlineFeathers(hand, WING, [], 1.7);
  outlineFeathers(hand, TAIL, [BODY, ...WING], 1.7);
  hand.line(
    5,
    plot(24, (t) => polar(EYE, 8, TURN * 1.1 * t)),
    { swell: [0.9, 1, 1], speed: 70 },
  );
  hand.line(7, [[717, 192], [716, 199], [723, 202]], { swell: [1, 1], speed: 40 });
  for (const [y, width] of [[208, 3.4], [213, 4.4], [221, 4.4], [225, 4.6]])
    hand.line(
      width,
      [
        [757, y],
        [776, 0.55 * y + 99],
        [794, 221],
      ],
      { swell: [1, 0.9, 0.2], speed: 110 },
    );
  hand.line(2.2, TAIL[0].line(0.03, 0.6, 1), { swell: EVEN });
  hand.line(2.6, CROWN, { swell: [0.8, 0.5, 0.7, 0.2] });
  fringe(hand, [[738, 304], [712, 308], [678, 294], [650, 282]], 2.05, 13, 5);
  fringe(hand, [[612, 236], [628, 221], [655, 211], [700, 213]], 2.6, 11, 5);
  fringe(hand, [[650, 166], [632, 184], [614, 212]], 2.8, 9, 5);
  fringe(hand, [[740, 238], [718, 261], [684, 278]], 3.1, 10, 6);
  down(hand, 1.4, [...BELLY].reverse().slice(1), [600, 320], 7, 36, outside(WING));
  down(hand, 1.3, BACK.slice(0, 4), [640, 330], 45, 22, outside(WING));
  for (const leg of LEGS) {
    const [x, y] = leg.at(-1);
    hand.line(8, leg, { swell: [0.9, 0.65, 0.6, 0.9], speed: 130 });
    hand.strokes(
      1.6,
      [-9, -3, 5, 11].map((dx) => [
        [leg[0][0] + 0.2 * dx + 4, leg[0][1] + 9],
        [leg[0][0] + dx - 5, leg[0][1] - 8],
      ]),
    );
    for (const dx of [-13, 5, 19])
      hand.line(
        4.6,
        [
          [x, y],
          [x + 0.8 * dx, y + 4],
          [x + dx + 2, y + 15],
          [x + dx - 2, y + 27],
        ],
        { swell: [0.8, 1, 0.7, 0.05], speed: 120 },
      );
  }
}

export function sketchBird(hand) {
  drawWing(hand);
  hand.letDry();
  drawBody(hand);
  hand.letDry();
  drawHead(hand);
  hand.letDry();
  finish(hand);
}
