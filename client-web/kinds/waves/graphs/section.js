// The cross-section of a quantum sheet: density over the potential, with the packet's energy and what has got through.
import { clamp } from '../../../core/math.js';
import { fillIn, TEXT } from '../../../text/text.js';
import { COLORS } from '../graphics.js';
import { formatFixed } from '../quantities.js';
import { transmission } from '../theory/packet.js';
import { unitOf } from '../units.js';
import { axesAlong, placeText, valueAxis } from './axes.js';
import { DOTTED, Graph, filledCurve, pointsAlong } from './graph.js';
import { titleOf, valueText } from './values.js';

const WORDS = TEXT.waveGraphs;
/** A potential is shown up to this many times the energy. A wall that is higher runs off the top. */
const TALLEST = 2.5;
/** The density's scale follows a spreading packet down to this share of its first peak. */
const FAINTEST = 0.2;

const percent = (/** @type {number} */ share) => `${formatFixed(100 * clamp(share, 0, 1), 1)}%`;

/** @param {import('../panel.js').WaveContext} waves */
export function sectionGraph(waves) {
  const { scene, readings } = waves;
  /** @type {number | null | undefined} Worked out again only once the scene has changed. */
  let theory;
  scene.changed.listen(() => (theory = undefined));

  return new Graph('section', (graphics, graph) => {
    const [section] = scene.all('section');
    const { density, potential, energy = 0, transmitted = 0, barrier = 0 } = readings.latest;
    if (!section || !density || !potential) return;
    const { packet, edge } = scene.settings;
    if (theory === undefined) theory = edge === 'absorbing' ? transmission(scene.objects, packet, scene.size) : null;

    const points = pointsAlong(section, density.length);
    const plot = axesAlong(graphics, waves, section, false);
    const [lowest, highest] = [Math.min(...potential, energy, 0), Math.max(...potential)];
    const top = 1.1 * Math.max(1.3 * energy, Math.min(highest, TALLEST * Math.abs(energy)), -lowest / 2, 1e-3);
    const shareOf = (/** @type {number} */ level) => clamp((level - lowest) / (top - lowest), 0, 1);
    const curve = (/** @type {number[]} */ shares) => shares.map((share, i) => plot(points[i], share));
    const level = (/** @type {number} */ share) => curve(points.map(() => share));
    const peak = Math.max(...density, FAINTEST / (2 * Math.PI * packet.sigma ** 2));
    const zero = shareOf(0);
    const densityShare = (/** @type {number} */ value) => zero + (0.95 * (1 - zero) * value) / peak;
    const [plotted, energyUnit] = [scene.physics.graphValues(scene).field, unitOf(scene, 'energy')];

    const [ground, densityCurve] = [curve(potential.map(shareOf)), curve(density.map(densityShare))];
    graphics.fill([...ground, ...level(0).reverse()], `${COLORS.potential}99`);
    graphics.stroke([ground], { color: COLORS.potential, width: 0.18 });
    filledCurve(graphics, densityCurve, level(zero), COLORS.measured);
    graphics.stroke([level(shareOf(energy))], { ...DOTTED, color: COLORS.energy, rim: true });
    valueAxis(graphics, {
      pointOf: (value) => plot(section, shareOf(value / energyUnit.factor)),
      low: lowest * energyUnit.factor,
      high: top * energyUnit.factor,
      color: COLORS.energy,
    });
    valueAxis(graphics, {
      pointOf: (value) => plot(section, densityShare(value / plotted.factor)),
      low: 0,
      high: peak * plotted.factor,
      color: COLORS.measured,
      second: true,
    });

    const strongest = highest >= -Math.min(...potential) ? highest : Math.min(...potential);
    const isBarrier = scene.all('potential').some(({ shape }) => shape !== 'trap');
    const revealed = !scene.concealed;
    // Edges that wrap bring what was reflected round to the far side.
    const counts = barrier > 0 && edge === 'absorbing';
    const share = readings.isOutdated(section) ? WORDS.nextPacket : percent(transmitted);
    graph.caption([
      { text: titleOf(plotted), color: COLORS.measured },
      strongest !== 0 && {
        text: WORDS.values.potential,
        color: COLORS.potential,
        value: isBarrier ? valueText(strongest, energyUnit) : '',
      },
      { text: WORDS.values.energy, color: COLORS.energy, dotted: true, value: valueText(energy, energyUnit) },
      revealed && counts && { text: WORDS.transmitted, value: share },
      revealed && theory !== null && { text: WORDS.theory, value: percent(theory) },
      { text: fillIn(WORDS.along, { unit: unitOf(scene, 'length').unit }) },
    ]);

    return {
      places: ground,
      read: (i) => ({
        place: placeText(scene, section, i, density.length),
        values: [
          { name: plotted.name, value: valueText(density[i], plotted), color: COLORS.measured, at: densityCurve[i] },
          {
            name: WORDS.values.potential,
            value: valueText(potential[i], energyUnit),
            color: COLORS.potential,
            at: ground[i],
          },
        ],
      }),
    };
  });
}
