// The finished painting: koi under water lilies, in line and wash.
import { Hand, PAINTS } from './hand.js';
import { BLOSSOM, FLOWER, FRY, GOLD, PADS, PETALS, RED, SUBJECTS } from './pond.js';
import { Form, TURN, brushAlong, chunks, drawAlong, inside, offset, outside, plot, polar, range } from './shapes.js';

const { gamboge, ochre, sienna, vermilion, rose, violet, ultramarine, cerulean, viridian } = PAINTS;
const SCARLET = '#dc3c1e';
const DEEP = '#1c4a78';
const TEAL = '#1f7f9c';
const SEPIA = '#2a1a16';

const tapered = (t) => Math.sin(Math.PI * (0.03 + 0.94 * t)) ** 0.7;

// ---- Line

function drawFish(hand, { body, fins }) {
  const pen = hand.pen(0.75, SEPIA, 'liner');
  drawAlong(hand, pen, [...body.outline.slice(-6), ...body.line(0, 0.98, 1)], {
    swell: [0.2, 0.9, 0.2, 0.75, 1, 0.3, 0.05],
    speed: 650,
  });
  drawAlong(hand, pen, body.line(0.01, 0.4, -1), { swell: [0.2, 0.6, 0.25, 0.02] });
  drawAlong(hand, pen, body.line(0.46, 0.97, -1), { swell: [0.02, 0.5, 0.3, 0.1] });
  const room = outside([body], 0);
  fins.forEach((fin, i) =>
    drawAlong(hand, pen, fin.line(0.05, 1, i % 2 ? -1 : 1), { swell: [0.6, 0.5, 0.3, 0.02], room }),
  );
  for (const side of [1, -1]) {
    drawAlong(hand, pen, [body.at(0.15, 0.95 * side), body.at(0.185, 0.7 * side), body.at(0.19, 0.38 * side)], {
      swell: [0.5, 0.4, 0.02],
    });
    const lip = body.at(0.005, side);
    const away = body.heading(0) + side * 1.9;
    drawAlong(hand, pen, [lip, polar(lip, 20, away), polar(lip, 40, away - 0.55 * side)], { swell: [0.4, 0.25, 0.02] });
  }
}

function drawPlants(hand) {
  PETALS.forEach((petal, i) => {
    const room = outside(PETALS.slice(0, i < 6 ? i : 6), -1);
    const edge = [...petal.line(0.25, 1, 1, 1, 8), ...petal.line(0.97, 0.3, -1, -1, 8)];
    drawAlong(hand, hand.pen(0.55, '#8a3a5c', 'liner'), edge, { swell: [0.1, 0.7, 0.5, 0.6, 0.05], room });
  });
  for (const { rim, outline } of PADS) {
    const options = { swell: [0.7, 0.15, 0.9, 0.2, 0.7, 0.02], speed: 700, room: outside(BLOSSOM) };
    drawAlong(hand, hand.pen(0.62, '#14281e', 'liner'), [outline.at(-1), ...rim.slice(0, 31)], options);
  }
}

// ---- Water

const MIDDLE = [985, 540];

/** Part of a ring round the middle of the pond, from and to a share of a turn; `size` 1 is its edge. */
function ripple(size, from, to, shares = () => 1, count = 10) {
  return plot(count, (t) => {
    const angle = TURN * (from + t * (to - from));
    const waver =
      size *
      (1.04 - 0.045 * Math.cos(4 * angle) + 0.03 * Math.sin(3 * angle + 2) + 0.018 * Math.sin(11 * angle + 9 * size));
    return [MIDDLE[0] + 820 * waver * Math.cos(angle), MIDDLE[1] + 465 * waver * Math.sin(angle), shares(t)];
  });
}

const POND = { outline: ripple(1, 1, 0.01, () => 1, 70).map(([x, y]) => [x, y]) };

// Colour dropped into the wet wash, along ripples: size, from, to, paint, load and radius.
const DROPS = [
  [0.86, 0.44, 0.6, viridian, 0.5, 50], [0.68, 0.38, 0.62, TEAL, 0.55, 50], [0.87, 0.3, 0.42, violet, 0.36, 40],
  [0.82, 0.6, 0.71, violet, 0.4, 40], [0.66, 0.27, 0.42, ultramarine, 0.55, 46], [0.52, 0.36, 0.66, DEEP, 0.5, 40],
  [0.68, 0.61, 0.77, ultramarine, 0.5, 44], [0.3, 0.25, 0.7, TEAL, 0.7, 70], [0.74, 0.22, 0.3, DEEP, 0.55, 44],
  [0.37, 0.55, 0.92, DEEP, 0.8, 62], [0.37, 0.08, 0.44, DEEP, 0.6, 56], [0.12, 0, 1, TEAL, 0.65, 66],
  [0.76, 0.76, 0.86, TEAL, 0.45, 40], [0.29, -0.22, 0.22, TEAL, 0.75, 64], [0.72, 0.08, 0.22, ultramarine, 0.55, 46],
  [0.47, -0.14, 0.14, DEEP, 0.55, 48], [0.66, -0.17, -0.02, ultramarine, 0.45, 46],
  [0.68, -0.08, 0.12, viridian, 0.55, 52], [0.85, -0.1, 0.06, viridian, 0.3, 44], [0.88, 0.12, 0.21, violet, 0.3, 34],
  [0.9, 0.66, 0.76, rose, 0.15, 30],
];

/** A path that starts by circling, which makes the brush stir until it turns the other way. */
function wake(sense, [start, next, ...rest]) {
  const heading = Math.atan2(next[1] - start[1], next[0] - start[0]);
  const centre = polar(start, 26, heading + (sense * TURN) / 4);
  return [...plot(12, (t) => polar(centre, 26, heading + sense * TURN * (1.25 * t - 1.5))), next, ...rest];
}

// Clean water stirred through it, where the fish have passed: how long it waits, the paint that it curls, its path.
const WAKES = [
  [380, DEEP, wake(-1, [[470, 520], [445, 600], [485, 685], [570, 735]])],
  [230, DEEP, wake(-1, [[690, 290], [610, 345], [545, 420]])],
  [290, 'white', wake(1, [[1215, 480], [1250, 545], [1215, 610]])],
  [290, 'white', wake(1, [[800, 540], [850, 460], [950, 425], [1030, 450]])],
  [250, 'white', wake(1, [[1130, 640], [1060, 680], [950, 675], [860, 625]])],
  [290, DEEP, wake(-1, [[1510, 470], [1490, 390], [1420, 330]])],
];

const middleX = (points) => points.reduce((sum, [x]) => sum + x, 0) / points.length;

/** The whole pond is one wash, worked from left to right so that its leading edge never dries. */
function paintWater(hand) {
  const room = inside(POND, SUBJECTS);
  const jobs = [];
  const plan = (lag, color, load, radius, speed, points) => {
    const place = middleX(points) + lag;
    if (points.length > 1) jobs.push({ place, options: { color, load, radius, speed, room }, points });
  };
  for (let x = 175; x < 1850; x += 72) {
    const column = plot(8, (t) => [x + 25 * Math.sin(5 * t + x), 30 + 1020 * t]);
    plan(0, cerulean, 0.2, 78, 1700, x % 144 > 72 ? column : column.reverse());
  }
  for (let x = 355; x < 1650; x += 72) {
    const reach = 375 * Math.sqrt(1 - ((x - MIDDLE[0]) / 690) ** 2);
    plan(
      70,
      cerulean,
      0.42,
      70,
      1400,
      plot(8, (t) => [x + 25 * Math.sin(5 * t + x), MIDDLE[1] + reach * (2 * t - 1), tapered(t) ** 0.4]),
    );
  }
  for (const { centre, radius, slit } of PADS)
    plan(60, TEAL, 0.45, 24, 400, [polar(centre, 0.15 * radius, slit), polar(centre, 1.1 * radius, slit)]);
  for (const shape of PADS) plan(-20, cerulean, 0.2, 42, 1500, offset(shape.outline, 52).slice(1, -2));
  for (const shape of SUBJECTS)
    for (const edge of chunks(offset(shape.outline, 17), shape === RED.body || shape === GOLD.body ? 16 : 99))
      plan(-40, cerulean, 0.2, 19, 1200, edge);
  for (const edge of chunks(offset(POND.outline, -42), 6)) plan(20, cerulean, 0.1, 44, 1300, edge);
  for (const [size, from, to, color, load, radius] of DROPS)
    plan(170, color, load, radius, 800, ripple(size, from, to, tapered));
  for (const [lag, color, points] of WAKES) {
    // An eddy shows only where there is a streak of paint for it to curl.
    const path = [points[3], ...points.slice(13)];
    const streak = path.map(([x, y], i) => [x, y, tapered(i / (path.length - 1)) ** 0.4]);
    plan(lag - 1 + middleX(points) - middleX(streak), color, color === DEEP ? 0.9 : 0.085, 13, 700, streak);
    plan(lag, undefined, 0, 26, 330, points);
  }
  for (const { options, points } of jobs.sort((a, b) => a.place - b.place)) brushAlong(hand, options, points);
}

// ---- Plants

const arcOf = ({ centre, radius }, share, from, to, shares = () => 1) =>
  plot(14, (t) => [...polar(centre, share * radius, from + t * (to - from)), shares(t)]);

function paintPad(hand, shape, index) {
  const { radius, slit, outline } = shape;
  const room = inside(shape, BLOSSOM, 1);
  const wash = (color, load, size, points) => brushAlong(hand, { color, load, radius: size, speed: 850, room }, points);
  const ground = ['#8fae3c', '#a8b84a', '#7fa846'][index % 3];
  wash(ground, 0.55, 0.45 * radius, arcOf(shape, 0.58, slit + 0.3, slit + TURN - 0.3));
  wash(ground, 0.55, 0.2 * radius, arcOf(shape, 0.79, slit + 0.25, slit + TURN - 0.25));
  wash(ground, 0.55, 0.32 * radius, arcOf(shape, 0.27, slit + 0.4, slit + TURN - 0.4));
  wash(ground, 0.55, 14, [
    ...offset(outline, -13).slice(1, -2),
    ...[-0.5, 0, 0.5].map((turn) =>
      polar(shape.centre, turn ? 0.4 * radius : 9, slit + (turn ? -turn * 0.8 : Math.PI)),
    ),
    offset(outline, -13)[1],
  ]);
  if (index === 0) for (const petal of PETALS.slice(6)) wash(viridian, 0.7, 20, offset(petal.outline, 18));
  wash(viridian, 0.75, 0.3 * radius, arcOf(shape, 0.68, 0.1 + 0.3 * index, 2.3 + 0.3 * index, tapered));
  wash(index % 2 ? sienna : gamboge, 0.5, 0.14 * radius, arcOf(shape, 0.85, 3.6, 5.2, tapered));
}

/** A glaze over some of the leaf's segments, and veins that fork towards its rim. */
function veinPad(hand, shape) {
  const { centre, radius, slit } = shape;
  const count = radius > 150 ? 9 : 6;
  const step = TURN / count;
  const ray = (angle, from, to, bend) =>
    plot(4, (t) => polar(centre, radius * (from + t * (to - from)), angle + bend * t));
  for (const angle of range(count).map((i) => slit + step * i)) {
    if (angle !== slit) {
      const draw = (points, swell) =>
        drawAlong(hand, hand.pen(0.55, '#6f9450', 'liner'), points, { swell, speed: 600, room: outside(BLOSSOM) });
      draw(ray(angle, 0.03, 0.93, 0.06), [0.75, 0.45, 0.02]);
      if (radius > 150) draw(ray(angle + 0.03, 0.5, 0.9, 0.27), [0.4, 0.3, 0.02]);
    }
    if (Math.sin(angle + step / 2) < -0.2) continue;
    const edges = [
      ...ray(angle + 0.03, 0.06, 0.95, 0.06),
      ...ray(angle + step / 2 + 0.06, 0.96, 0.96, step / 4),
      ...ray(angle + step, 0.95, 0.06, -0.06),
    ];
    const room = inside({ outline: edges }, BLOSSOM);
    const fill = [...ray(angle + step / 2, 0.1, 0.7, 0), ...arcOf(shape, 0.82, angle + 0.2 * step, angle + 0.9 * step)];
    brushAlong(hand, { color: viridian, load: hand.between(0.08, 0.2), radius: 0.3 * radius, speed: 650, room }, fill);
  }
}

function paintLily(hand) {
  PETALS.forEach((petal, i) => {
    const room = inside(petal, PETALS.slice(0, i < 6 ? i : 6), 1);
    brushAlong(hand, { color: rose, load: i < 6 ? 0.1 : 0.2, radius: 32, speed: 500, room }, petal.line(0.05, 1));
    brushAlong(hand, { color: rose, load: 0.75, radius: 13, speed: 500, room }, petal.line(0.72, 0.98));
  });
}

function paintStamens(hand) {
  hand.dab(hand.brush(30, gamboge, 0.9), FLOWER);
  for (const i of range(9)) {
    const angle = (TURN * i) / 9 + hand.between(-0.2, 0.2);
    drawAlong(
      hand,
      hand.pen(0.9, '#e08a28', 'liner'),
      [polar(FLOWER, 10, angle), polar(FLOWER, hand.between(32, 44), angle)],
      { swell: [0.2, 0.4, 0.9] },
    );
  }
}

/** Rushes lean in from the corner. Each blade is a pen line, which water melts before the colour goes on. */
function paintRushes(hand) {
  const blades = [
    [[40, 1090], [75, 900], [70, 740], [30, 610]],
    [[70, 1090], [150, 930], [235, 810], [345, 730]],
    [[55, 1090], [115, 930], [150, 810], [165, 715]],
    [[90, 1090], [190, 1010], [330, 985], [520, 1020]],
    [[-10, 1000], [90, 930], [200, 905], [300, 925]],
  ];
  blades.forEach((spine, i) => {
    const blade = new Form(spine, [9, 14, 15, 12, 7, 0.5]);
    const wash = plot(10, (t) => [...blade.at(t), 0.04 + 0.96 * Math.sin(Math.PI * (0.2 + 0.8 * t))]);
    drawAlong(hand, hand.pen(1.05), blade.line(0, 1, 0.75), { swell: [0.7, 0.8, 0.45, 0.02], speed: 750 });
    brushAlong(hand, { radius: 14, speed: 600 }, wash.slice(0, 9));
    brushAlong(hand, { color: i % 2 ? '#5f9e48' : '#a8b84a', load: 0.6, radius: 15, speed: 550 }, wash);
  });
}

// ---- Fish

function paintFish(hand, { body, fins, girth }, ground, groundLoad, glow, shade) {
  const room = inside(body);
  const wash = (color, load, share, points) =>
    brushAlong(hand, { color, load, radius: share * girth, speed: 750, room }, points);
  wash(ground, groundLoad, 1, body.line(0.02, 1));
  wash(
    glow,
    0.55,
    0.5,
    body.line(0.04, 0.95, 0.05).map(([x, y], i) => [x, y, 0.65 + 0.35 * Math.cos(i * 0.9)]),
  );
  wash(shade, 0.33, 0.22, body.line(0.08, 0.92, body === RED.body ? -0.78 : 0.78));
  for (const fin of fins) {
    const finRoom = inside(fin, [body], 0);
    brushAlong(hand, { color: glow, load: 0.13, radius: 0.55 * girth, speed: 650, room: finRoom }, fin.line(0, 1));
    brushAlong(hand, { color: glow, load: 0.7, radius: 0.22 * girth, speed: 500, room: finRoom }, fin.line(0.05, 0.45));
  }
}

/** Each patch is a list of [along, across, radius], in shares of the body and of its girth. */
function markFish(hand, { body, girth }, color, load, patches) {
  for (const patch of patches) {
    const points = patch.map(([t, across, share]) => [...body.at(t, across), share]);
    brushAlong(hand, { color, load, radius: girth, speed: 450, room: inside(body) }, points);
  }
}

function finishFish(hand, { body, fins }, rays, scales) {
  const room = outside([body], 0);
  fins.forEach((fin, i) => {
    for (const across of i === 2 || i === 3 ? [0] : [-0.65, -0.2, 0.2, 0.6])
      drawAlong(hand, hand.pen(0.45, rays, 'liner'), fin.line(0.1, hand.between(0.78, 0.93), across), {
        swell: [0.7, 0.45, 0.02],
        speed: 1100,
        room,
      });
  });
  for (const row of range(9))
    for (const across of row % 2 ? [-0.3, 0.05, 0.4] : [-0.12, 0.22, 0.57]) {
      const t = 0.26 + 0.043 * row;
      const scale = [-1, -0.6, 0, 0.6, 1].map((s) => body.at(t + 0.02 * Math.sqrt(1 - s * s), across + 0.15 * s));
      if (hand.between(0, 1) < 0.8)
        drawAlong(hand, hand.pen(0.5, scales, 'liner'), scale, { swell: [0.02, 0.65, 0.02], speed: 260 });
    }
  drawAlong(hand, hand.pen(0.6, '#8a4424', 'liner'), body.line(0.38, 0.78, -0.3, -0.1), {
    swell: [0.1, 0.8, 0.5, 0.02],
  });
  for (const side of [1, -1])
    drawAlong(hand, hand.pen(1.6, SEPIA, 'liner'), body.line(0.068, 0.09, 0.83 * side, 0.83 * side, 3), {
      swell: [0.8, 1, 0.7],
      speed: 120,
    });
}

/** A small fish, in gouache over the dry water. */
function paintFry(hand, { body, fins, girth }) {
  brushAlong(hand, { color: 'white', load: 0.9, radius: girth, speed: 300, room: inside(body) }, body.line(0.02, 1));
  for (const i of [0, 1, 4, 5])
    brushAlong(
      hand,
      { color: 'white', load: 0.15, radius: girth / 2, speed: 250, room: inside(fins[i]) },
      fins[i].line(0, 1),
    );
}

function tintFry(hand, { body, girth }) {
  brushAlong(
    hand,
    { color: vermilion, load: 0.8, radius: 0.62 * girth, speed: 250, room: inside(body) },
    body.line(0.04, 0.8),
  );
}

// ---- Last glazes

/** What the fish and the leaves throw on the bed of the pond. */
function paintShadows(hand) {
  const room = inside(POND, SUBJECTS, 1);
  const shadow = (radius, points) => brushAlong(hand, { color: DEEP, load: 0.2, radius, speed: 700, room }, points);
  for (const { body, girth } of [RED, GOLD])
    shadow(
      0.5 * girth,
      plot(16, (t) => {
        const [x, y] = body.at(t, body === RED.body ? -1 : 1);
        return [x - 6, y + 0.36 * girth, tapered(t)];
      }),
    );
  for (const shape of PADS) shadow(0.13 * shape.radius, arcOf(shape, 1.1, 0.3, 3.4, tapered));
}

function paintRipples(hand) {
  const room = outside(SUBJECTS, 6);
  for (const [size, from, to] of [[0.99, 0.7, 0.83], [0.99, 0.18, 0.33]])
    brushAlong(
      hand,
      { color: cerulean, load: 0.3, water: 0.3, radius: 20, speed: 1100, room },
      ripple(size, from, to, tapered),
    );
  for (const [koi, turn] of [[RED, 0], [GOLD, 0.2]])
    for (const radius of [50, 82, 122]) {
      const ahead = koi.body.heading(0) + Math.PI + turn;
      const arc = plot(10, (t) => polar(koi.body.at(0.02), radius, ahead + (t - 0.5) * (3 - radius / 110)));
      drawAlong(hand, hand.pen(0.8, 'white'), arc, { swell: [0.02, 0.7, 0.6, 0.02], room });
    }
  for (const [x, y, color] of [[700, 1025, cerulean], [1800, 250, viridian], [1400, 1010, ultramarine]])
    for (const i of range(4))
      hand.dab(hand.brush(27, color, 0.5), [x + hand.between(-70, 70), y + hand.between(-45, 45), 0.1 + 0.045 * i]);
}

export function showpiece() {
  const hand = new Hand(1920, 1080, 1000 / 50);
  drawFish(hand, RED);
  drawFish(hand, GOLD);
  drawPlants(hand);
  paintWater(hand);
  paintLily(hand);
  paintFish(hand, RED, ochre, 0.05, vermilion, violet);
  paintFish(hand, GOLD, gamboge, 0.55, '#f08a2c', sienna);
  PADS.forEach((shape, index) => paintPad(hand, shape, index));
  markFish(hand, RED, SCARLET, 0.7, [
    [[0.05, 0.1, 0.15], [0.1, -0.1, 0.36], [0.14, 0.25, 0.3], [0.17, -0.2, 0.22]],
    [[0.3, 0.55, 0.3], [0.33, 0.1, 0.55], [0.42, -0.35, 0.55], [0.5, 0.1, 0.35], [0.52, 0.6, 0.2]],
    [[0.66, -0.4, 0.25], [0.72, 0.1, 0.42], [0.82, 0, 0.2]],
  ]);
  markFish(hand, GOLD, '#ee7420', 0.4, [
    [[0.22, -0.2, 0.12], [0.3, -0.25, 0.4], [0.45, -0.3, 0.32], [0.6, -0.2, 0.3], [0.85, 0, 0.06]],
  ]);
  markFish(hand, RED, '#000000', 0.8, [
    [[0.25, -0.6, 0.1], [0.29, -0.5, 0.2], [0.32, -0.7, 0.1]],
    [[0.56, -0.3, 0.1], [0.59, 0.1, 0.2], [0.62, 0.4, 0.1]],
  ]);
  paintStamens(hand);
  paintRushes(hand);
  FRY.forEach((fry) => paintFry(hand, fry));
  paintShadows(hand);
  finishFish(hand, GOLD, '#d07830', '#d88a3c');
  paintRipples(hand);
  PADS.forEach((shape) => veinPad(hand, shape));
  finishFish(hand, RED, '#d86a48', 'white');
  FRY.forEach((fry) => tintFry(hand, fry));
  return hand.log(22);
}
