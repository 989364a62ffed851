// One small picture for each tool and technique in docs/paint-box.md.
import { Hand, PAINTS } from './hand.js';
import { TURN, brushAlong, inside, plot, polar, range } from './shapes.js';

const { lemon, gamboge, ochre, sienna, vermilion, rose, violet, ultramarine, cerulean, viridian } = PAINTS;
const { sapGreen: sap, paynesGrey: payne } = PAINTS;
const [WIDTH, HEIGHT] = [640, 480];
const DRY_SECONDS = 40;
const SEPIA = '#4a3626';

/** A flat brush that is `width` pixels wide at full pressure. */
const flat = (hand, width, color, load, water) => ({ tool: 'flat', size: hand.size(width / 80), color, load, water });
const rigger = (size, color, load = 1) => ({ tool: 'rigger', size, color, load });
/** Spatter, salt or the dryer, reaching `radius` pixels. */
const spray = (hand, tool, radius, color, load) => ({ tool, size: hand.size(radius / 70), color, load });

/** Bands of colour across the sheet, each of which melts into the last. */
function bands(hand, top, step, paints) {
  paints.forEach(([paint, load], i) => {
    const y = top + step * i;
    const row = plot(5, (t) => [36 + 568 * t + hand.between(-3, 3), y + hand.between(-3, 3)]);
    for (const way of [row, [...row].reverse()]) hand.stroke(flat(hand, 88, paint, load), 1800, way);
  });
}

function fir(hand, [x, foot], height, color, load = 1, speed = 400) {
  const tiers = Math.round(Math.sqrt(height) * 0.8);
  hand.stroke(hand.brush(2 + height / 60, color, load), 900, [
    [x, foot + 4],
    [x, foot - height / 2, 0.8],
    [x, foot - height, 0.1],
  ]);
  for (const tier of range(tiers))
    for (const side of [-1, 1]) {
      const share = (tier + hand.between(0.7, 1.3)) / tiers;
      const [y, span] = [foot - height * (0.97 - 0.78 * share), side * 0.27 * height * share * hand.between(0.8, 1.1)];
      const droop = 0.3 * Math.abs(span) + 4;
      const bough = [
        [x, y, 0.8],
        [x + 0.5 * span, y + 0.75 * droop, 0.8],
        [x + span, y + droop, 0],
      ];
      hand.stroke(hand.brush(2 + (height * (0.4 + share)) / 40, color, load), speed, bough);
    }
}

/** A branch that forks `forks` times. Returns the ends of its twigs. */
function branch(hand, from, angle, length, forks) {
  const middle = polar(from, length / 2, angle + hand.between(-0.2, 0.2));
  const end = polar(from, length, angle);
  const pressures = [
    [0.55, 0.3, 0],
    [1, 0.8, 0.55],
    [1, 1, 0.9],
  ][Math.min(forks, 2)];
  const tool = forks > 2 ? hand.brush(1.8 * forks - 1.5, SEPIA, 0.9) : rigger(forks / 2, SEPIA);
  hand.stroke(
    tool,
    350,
    [from, middle, end].map((point, i) => [...point, pressures[i]]),
  );
  if (forks === 0) return [end];
  return [-1, 1].flatMap((side) =>
    branch(hand, end, angle + side * hand.between(0.25, 0.6), length * hand.between(0.62, 0.85), forks - 1),
  );
}

/** Each birch's foot, how far its top leans, and its radius. */
const BIRCHES = [
  [122, 402, -18, 15],
  [200, 380, 14, 8],
  [318, 368, -8, 6],
  [430, 408, 22, 19],
  [528, 392, -10, 10],
];

function maskedBirches(hand) {
  const fluid = (radius) => ({ tool: 'mask', size: hand.size(radius / 16) });
  const trunk = ([x, foot, lean], t) => [x + lean * t * t + 4 * Math.sin(5 * t + x), foot - t * (foot - 16)];
  for (const birch of BIRCHES) {
    hand.stroke(
      fluid(birch[3]),
      400,
      plot(8, (t) => [...trunk(birch, t), 1 - 0.45 * t]),
    );
    for (const [t, side] of [
      [hand.between(0.45, 0.6), 1],
      [hand.between(0.62, 0.78), -1],
    ]) {
      const [x, y] = trunk(birch, t);
      const limb = [
        [x, y, 0.9],
        [x + 26 * side, y - 30, 0.6],
        [x + 44 * side, y - 82, 0.15],
      ];
      hand.stroke(fluid(2 + birch[3] / 5), 300, limb);
    }
  }
  bands(hand, 66, 56, [
    [cerulean, 0.6],
    [cerulean, 0.45],
    [gamboge, 0.6],
    [gamboge, 0.8],
    [viridian, 0.7],
    [sap, 0.7],
    [ochre, 0.7],
  ]);
  for (const i of range(14)) {
    const paint = [sienna, vermilion, gamboge][i % 3];
    hand.dab(hand.brush(hand.between(14, 26), paint, 0.7), [70 + 38 * i, hand.between(140, 250)], 0.2);
  }
  hand.stroke(
    hand.brush(20, payne, 0.7),
    700,
    plot(14, (t) => [58 + 524 * t, hand.between(292, 318)]),
  );
  hand.wait(DRY_SECONDS);
  return trunk;
}

const SHEETS = {
  flat(hand) {
    const quay = 310;
    const houses = [
      [85, 78, 170, ochre],
      [168, 80, 115, vermilion],
      [246, 68, 185, cerulean],
      [328, 88, 140, gamboge],
      [404, 56, 95, rose],
      [476, 80, 175, viridian],
      [556, 72, 145, sienna],
    ];
    for (const [x, width, top, paint] of houses) {
      hand.stroke(flat(hand, width, paint, 0.5), 400, [
        [x, top],
        [x + hand.between(-2, 2), quay - 6],
      ]);
      for (let y = quay + 26; y < quay + 0.55 * (quay - top); y += hand.between(14, 19)) {
        const [middle, half] = [x + hand.between(-9, 9), width * hand.between(0.25, 0.45)];
        hand.stroke(flat(hand, hand.between(8, 13), paint, 0.4), 400, [
          [middle - half, y],
          [middle + half, y],
        ]);
      }
    }
    hand.wait(DRY_SECONDS);
    houses.forEach(([x, width, top], i) => {
      const roof = { ...flat(hand, 34, i % 2 ? payne : sienna, 0.8), lean_x: 0.45, lean_y: 0.2 };
      hand.stroke(roof, 300, [
        [x - 0.42 * width, top - 21],
        [x + 0.44 * width, top - 21],
      ]);
      for (let y = top + 16; y < quay - 55; y += 38)
        for (const side of [-1, 1])
          hand.stroke(
            flat(hand, 13, payne, 0.8),
            150,
            [y, y + 16].map((end) => [x + 0.22 * side * width, end]),
          );
      hand.stroke(
        flat(hand, 17, payne, 0.9),
        150,
        [quay - 30, quay - 3].map((end) => [x + (i % 3) * 9 - 9, end]),
      );
    });
    hand.stroke(flat(hand, 13, payne, 0.7), 600, [
      [30, quay + 7],
      [320, quay + 8],
      [610, quay + 6],
    ]);
    for (const [left, right, y] of [
      [40, 300, 432],
      [340, 600, 440],
      [170, 450, 456],
    ])
      hand.stroke(flat(hand, 15, cerulean, 0.5, 0.45), 700, [
        [left, y],
        [right, y, 0.4],
      ]);
  },
  rigger(hand) {
    hand.dab(hand.brush(84, gamboge, 0.35), [420, 170]);
    hand.stroke(hand.brush(30, ochre, 0.35), 700, [
      [45, 440, 0.3],
      [170, 425],
      [420, 430],
      [600, 438, 0.3],
    ]);
    hand.wait(DRY_SECONDS);
    const blade = (x, foot, height, bend) =>
      plot(6, (t) => [x + bend * t * (0.3 + 0.7 * t * t), foot - height * t * (1.25 - 0.25 * t * t), 1 - t * t]);
    for (const i of range(64)) {
      const x = [150, 300, 490][Math.floor(i / 22)] + hand.between(-60, 60);
      const path = blade(x, hand.between(418, 448), hand.between(50, 220), hand.between(-70, 110));
      hand.stroke(rigger([0.5, 0.75, 1][i % 3], [sap, viridian, ochre, sap][i % 4]), 500, path);
    }
    for (const [x, height, bend] of [
      [130, 320, -45],
      [175, 380, 60],
      [290, 300, 50],
      [330, 360, 95],
      [490, 310, 75],
    ]) {
      const stalk = plot(30, (t) => [x + bend * t * (0.3 + 0.7 * t * t), 436 - height * t, 0.8 - 0.6 * t]);
      hand.stroke(rigger(0.7, SEPIA, 0.8), 450, stalk);
      stalk.slice(-9).forEach(([sx, sy], i) => {
        for (const side of [-1, 1]) {
          const tip = polar([sx, sy], hand.between(26, 34) - 2 * i, -TURN / 4 + bend / 170 + 0.55 * side);
          hand.stroke(rigger(1, sienna), 200, [
            [sx, sy, 0.2],
            [(sx + tip[0]) / 2, (sy + tip[1]) / 2],
            [...tip, 0],
          ]);
        }
      });
    }
  },
  spatter(hand) {
    hand.stroke(hand.brush(24, sap, 0.4), 700, [
      [70, 440, 0.2],
      [220, 428],
      [420, 430],
      [580, 440, 0.2],
    ]);
    hand.wait(DRY_SECONDS);
    hand.stroke(hand.brush(15, SEPIA, 0.9), 300, [
      [312, 428],
      [320, 380, 0.7],
      [314, 320, 0.7],
    ]);
    const twigs = [-0.85, -0.05, 0.8].flatMap((turn) => branch(hand, [314, 322], turn - TURN / 4, 84, 3));
    hand.wait(DRY_SECONDS);
    hand.event('fix');
    hand.wait(1.5);
    const crown = (reach) => plot(12, (t) => polar([314, 290], reach, -2.85 + 2.56 * t));
    for (const twig of twigs) {
      const cluster = plot(7, (t) => [...polar(twig, hand.between(4, 22), 1.3 * TURN * t), hand.between(0.3, 1)]);
      hand.stroke(hand.brush(13, rose, 0.1), 700, cluster);
    }
    for (const [paint, load, radius, reach] of [
      [rose, 0.3, 75, 180],
      [rose, 0.5, 60, 130],
      [rose, 0.8, 55, 185],
    ])
      hand.stroke(spray(hand, 'spatter', radius, paint, load), 500, crown(reach));
    hand.wait(DRY_SECONDS);
    for (const [paint, load, radius, reach] of [
      [rose, 0.35, 70, 165],
      [violet, 0.4, 40, 140],
      [sap, 0.6, 36, 175],
    ])
      hand.stroke(spray(hand, 'spatter', radius, paint, load), 500, crown(reach));
    hand.stroke(spray(hand, 'spatter', 30, rose, 0.6), 500, [
      [150, 430, 0.3],
      [320, 436],
      [510, 428, 0.3],
    ]);
  },
  lean(hand) {
    const pencil = (scale, lean = 0) => ({ ...hand.pen(scale, undefined, 'pencil'), lean_x: lean });
    const side = [
      [4, 0],
      [30, 14],
      [46, 66],
      [72, 122],
      [104, 180],
      [100, 238],
      [58, 276],
      [0, 282],
    ];
    const edge = (across) => side.map(([x, y]) => [250 + across * x + 0.06 * (280 - y), 125 + y]);
    const pressed = (points, most) => points.map(([x, y], i) => [x, y, most * (0.55 + 0.45 * Math.sin(i / 2.2))]);
    for (const across of [-1, 1]) hand.stroke(pencil(0.7), 400, pressed(edge(across), 1));
    hand.stroke(pencil(1.3), 200, [
      [268, 132],
      [270, 98],
      [288, 62],
    ]);
    const shading = (across) => edge(across).map(([x, y]) => [x, 142 + 0.89 * (y - 125)]);
    for (const across of [0.88, 0.76, 0.62, 0.46, 0.28])
      hand.stroke(pencil(1.1, 0.9), 500, pressed(shading(across).slice(0, -1), 0.7 * across ** 2));
    for (const i of range(3))
      hand.stroke(pencil(1.1, 0.9), 500, [
        [352 - 26 * i, 385 + 14 * i, 0.8],
        [520 - 30 * i, 388 + 13 * i, 0],
      ]);
    const leaf = (points) => points.map((point, i) => [...point, [0.05, 0.9, 0.7, 0][i]]);
    const brush = hand.brush(19, sap, 0.65);
    hand.stroke(
      brush,
      300,
      leaf([
        [268, 96],
        [226, 72],
        [178, 70],
        [126, 88],
      ]),
    );
    hand.stroke(
      { ...brush, lean_x: 0.9 },
      300,
      leaf([
        [276, 92],
        [335, 84],
        [395, 102],
        [452, 150],
      ]),
    );
    const room = inside({ outline: [...edge(1), ...edge(-1).reverse()] }, [], 0);
    for (const across of [-0.85, -0.6, -0.2, 0.25, 0.6, 0.85])
      brushAlong(hand, { radius: 34, color: across > 0.5 ? ochre : lemon, load: 0.45, room }, shading(across));
  },
  'mask-on': maskedBirches,
  'mask-off'(hand) {
    const trunk = maskedBirches(hand);
    hand.event('unmask');
    for (const birch of BIRCHES) {
      const radius = (t) => birch[3] * (1 - 0.34 * t);
      const shade = plot(8, (t) => [
        trunk(birch, 0.94 * t)[0] + 0.6 * radius(t),
        trunk(birch, 0.94 * t)[1],
        1 - 0.4 * t,
      ]);
      hand.stroke(hand.brush(0.42 * birch[3], ultramarine, 0.14), 500, shade);
    }
    hand.wait(DRY_SECONDS);
    for (const birch of BIRCHES)
      for (let t = 0.01; t < 0.92; t += hand.between(0.025, 0.085)) {
        const [x, y] = trunk(birch, t);
        const reach = (hand.between(0, 1) < 0.6 ? 0.85 : -0.85) * birch[3] * (1 - 0.34 * t);
        const scar = [
          [x + reach, y],
          [x + 0.4 * reach, y + 1.5, 0.7],
          [x - hand.between(0, 0.6) * reach, y + 1, 0.1],
        ];
        hand.stroke(rigger(Number((birch[3] / 19).toFixed(2)), payne), 120, scar);
      }
    for (const [x, foot, , radius] of BIRCHES)
      for (const i of range(Math.round(0.7 * radius) + 2)) {
        const [from, bend] = [x + hand.between(-1.3, 1.3) * radius, hand.between(-1, 1) * radius];
        const [y, tall] = [foot + radius + hand.between(0, 5), hand.between(1.4, 2.8) * radius];
        const blade = [
          [from, y],
          [from + 0.3 * bend, y - 0.6 * tall, 0.7],
          [from + bend, y - tall, 0],
        ];
        hand.stroke(rigger(0.8, i % 3 ? sap : ochre, 0.8), 300, blade);
      }
  },
  salt(hand) {
    bands(hand, 66, 54, [
      [payne, 0.9],
      [ultramarine, 1],
      [ultramarine, 0.9],
      [violet, 0.7],
      [violet, 0.5],
      [rose, 0.35],
    ]);
    hand.wait(11);
    hand.stroke(spray(hand, 'salt', 80), 600, [
      [70, 230, 0.2],
      [220, 150, 0.6],
      [400, 110, 0.6],
      [580, 70, 0.3],
    ]);
    hand.stroke(spray(hand, 'salt', 60), 600, [
      [360, 240, 0],
      [570, 200, 0.1],
    ]);
    hand.wait(DRY_SECONDS);
    for (const [x, foot, height] of [
      [88, 415, 160],
      [160, 402, 96],
      [405, 400, 70],
      [480, 432, 180],
      [562, 408, 115],
    ]) {
      fir(hand, [x, foot], height, payne);
      const shadow = [
        [x - 14, foot + 12, 0.3],
        [x + 10, foot + 16],
        [x + 0.4 * height, foot + 24, 0.1],
      ];
      hand.stroke(hand.brush(7, ultramarine, 0.2), 400, shadow);
    }
  },
  dryer(hand) {
    bands(hand, 66, 56, [
      [cerulean, 0.3],
      [cerulean, 0.2],
      [rose, 0.12],
      [gamboge, 0.2],
      [gamboge, 0.2],
      [sap, 0.25],
      [sap, 0.35],
    ]);
    hand.stroke(spray(hand, 'dryer', 90), 1500, [
      [410, 20],
      [410, 470],
      [465, 470],
      [465, 10],
      [520, 10],
      [520, 470],
      [580, 470],
      [580, 20],
    ]);
    for (const [x, foot, height] of [
      [105, 375, 190],
      [235, 385, 230],
      [425, 410, 280],
      [545, 385, 180],
    ])
      fir(hand, [x, foot], height, '#24504a', 0.85, 900);
  },
  tilt(hand) {
    hand.event('set', { tilt_y: 1 });
    const puffs = [
      [120, 128, 44],
      [190, 98, 58],
      [280, 88, 64],
      [365, 104, 58],
      [445, 96, 52],
      [520, 126, 46],
    ];
    for (const [x, y, radius] of puffs) hand.dab(hand.brush(radius, cerulean, 0.4), [x, y], 0.3);
    for (const paint of [violet, ultramarine, ultramarine])
      hand.stroke(
        hand.brush(34, paint, 0.4),
        350,
        plot(8, (t) => [110 + 420 * t, 142 + hand.between(-7, 7)]),
      );
    hand.wait(2 * DRY_SECONDS);
    hand.event('set', { tilt_y: 0 });
    const [x, y] = [400, 385];
    for (const across of [-1, 1, -0.6, 0.6, -0.2, 0.2]) {
      const rib = plot(5, (t) => [x + 62 * across * Math.sin(1.5 * t), y - 52 * Math.cos(1.5 * t), 0.45 + 0.55 * t]);
      hand.stroke(hand.brush(16, vermilion, 0.85), 300, rib);
    }
    hand.stroke(hand.brush(9, cerulean, 0.35), 500, [
      [300, 456, 0.1],
      [400, 458],
      [540, 455, 0.1],
    ]);
    hand.wait(DRY_SECONDS);
    hand.stroke(rigger(1, payne), 200, [
      [x, y + 6],
      [x, y + 30],
      [x, y + 52],
      [x - 8, y + 62],
      [x - 17, y + 52],
    ]);
  },
};

/** @returns {[string, string][]} each sheet's name and log */
export function paintBox() {
  return Object.entries(SHEETS).map(([name, paint]) => {
    const hand = new Hand(WIDTH, HEIGHT, 25, -1);
    paint(hand);
    return [name, hand.log(DRY_SECONDS)];
  });
}
