// Listening at a probe in a scene of sound. Each page decides for itself, and is silent until its button is pressed.
import { fillIn, TEXT } from '../../../text/text.js';
import { element, setCssVariables } from '../../../ui/dom.js';
import { icon } from '../../../ui/icons.js';
import { COLORS } from '../graphics.js';
import { waveIcon } from '../icons.js';
import { formatNumber } from '../quantities.js';
import { beatSlowing, periodHeard, secondsOfStep, volumeOf } from './pitch-and-volume.js';
import { Tone } from './tone.js';

const WORDS = TEXT.waveGraphs;
/** In seconds: how long the tone outlasts a reading that is late. */
const HOLD = 0.7;

/** @param {import('../panel.js').WaveContext} waves */
export function listening({ room, scene, readings, notify }) {
  /** @type {{ id: number, tone: Tone, measured: number | null } | null} The probe that is heard. */
  let heard = null;
  const probes = () => (scene.isCurrent && scene.settings.waves === 'sound' ? scene.all('probe') : []);
  const buttons = COLORS.probes.map((color, i) => {
    const attributes = {
      type: 'button',
      'aria-label': fillIn(WORDS.listenAt, { number: formatNumber(i + 1) }),
      click: () => flip(probes()[i].id),
    };
    return setCssVariables(element('button', attributes, icon(waveIcon('listen')), WORDS.listen), { color });
  });
  const root = element('p', { class: 'listen', hidden: true }, ...buttons);

  function showButtons() {
    root.hidden = probes().length === 0;
    buttons.forEach((button, i) => {
      const probe = probes()[i];
      button.hidden = !probe;
      button.disabled = !room.live;
      button.setAttribute('aria-pressed', String(Boolean(probe) && probe.id === heard?.id));
    });
  }

  function stop() {
    heard?.tone.close();
    heard = null;
    showButtons();
  }

  /** @param {number} id */
  function flip(id) {
    if (heard?.id === id) return stop();
    if (typeof AudioContext === 'undefined') return notify(WORDS.cannotPlay);
    heard = { id, tone: heard?.tone ?? new Tone(), measured: null };
    showButtons();
    play();
  }

  function play() {
    if (!heard) return;
    heard.measured = readings.periodOf(heard.id) ?? heard.measured;
    const period = periodHeard(scene, heard.measured);
    if (!period || scene.settings.paused) return heard.tone.mute();
    const volume = volumeOf(readings.traces.get(heard.id) ?? [], period);
    heard.tone.play(1 / (period * scene.settings.step_time), volume, HOLD + secondsOfStep(scene));
  }

  scene.changed.listen(() => {
    if (!probes().some(({ id }) => id === heard?.id)) return stop();
    showButtons();
    if (scene.settings.paused) play();
  });
  readings.changed.listen(({ traces }) => traces && play());
  room.sheet.watch(stop);
  room.connectionState.watch(() => (room.live ? showButtons() : stop()));

  return {
    buttons: root,
    /** What a listener should know, if anything. */
    note() {
      const slowing = heard && beatSlowing(scene);
      return slowing && slowing > 1 ? fillIn(WORDS.slowBeats, { times: formatNumber(slowing, 2) }) : '';
    },
  };
}
