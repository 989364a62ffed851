// The buttons that act on a whole wave sheet: its clock, its settings, its data and its scenes.
import { TEXT } from '../../text/text.js';
import { forOp } from '../../ui/commands.js';
import { iconButton, labelledButton, menuItem } from '../../ui/controls.js';
import { element } from '../../ui/dom.js';
import { download } from '../../ui/files.js';
import { popover } from '../../ui/popover.js';
import { concealSwitch } from './conceal.js';
import { numberControl, partGroup, shownWhile, wordControl } from './dock/controls.js';
import { scaleControls } from './dock/scale-controls.js';
import { resetButton } from './editing/controls.js';
import { viewControl } from './dock/view-control.js';
import { showGallery } from './gallery.js';
import { waveIcon } from './icons.js';
import { csvFormat } from './numbers.js';
import { saveScene } from './save-scene.js';
import { PACKET, SETTINGS } from './scene.js';

/** @typedef {import('./panel.js').WaveContext} WaveContext */

const WORDS = TEXT.waves;
/** What the slow-motion button gives. The settings have the rest. */
const SLOW = 8;

/**
 * What the clock's buttons and their keys do.
 * @param {WaveContext} waves
 */
export function clockCommands({ scene, sendCommand }) {
  return {
    pause: () => scene.change(SETTINGS, { paused: !scene.settings.paused }),
    step: () => (scene.settings.paused || sendCommand({ op: 'set', paused: true })) && sendCommand({ op: 'step' }),
    slow: () => scene.change(SETTINGS, { slow: scene.settings.slow > 1 ? 1 : SLOW }),
    calm: () => sendCommand({ op: 'calm' }),
    fire: () => sendCommand({ op: 'fire' }),
  };
}

/** @param {WaveContext} waves */
function clockButtons(waves) {
  const { room, scene } = waves;
  const clock = clockCommands(waves);
  const pause = iconButton('pause', WORDS.pause, clock.pause);
  const slow = iconButton(waveIcon('slow'), WORDS.slow, clock.slow);
  scene.changed.listen(() => {
    pause.setAttribute('aria-pressed', String(Boolean(scene.settings.paused)));
    slow.setAttribute('aria-pressed', String(scene.settings.slow > 1));
  });
  const buttons = [
    forOp(room, 'set', pause),
    forOp(room, 'step', iconButton(waveIcon('step'), WORDS.step, clock.step)),
    forOp(room, 'set', slow),
    forOp(room, 'calm', labelledButton('calm', WORDS.calm, clock.calm)),
    forOp(room, 'fire', labelledButton(waveIcon('fire'), WORDS.fire, clock.fire)),
    resetButton(waves),
  ];
  for (const button of buttons) button.classList.add('clock');
  return buttons;
}

/** @param {WaveContext} waves */
function settingsCard({ room, scene }) {
  const { words, settingKeys, packetKeys } = scene.physics;
  const card = partGroup('values', [
    ...scaleControls(scene),
    viewControl(scene),
    wordControl(scene, SETTINGS, 'edge', WORDS.edge, words.edges),
    ...settingKeys.map((key) =>
      shownWhile(numberControl(scene, [SETTINGS], key), () => key !== 'speed' || !scene.concealed),
    ),
    ...packetKeys.map((key) => numberControl(scene, [PACKET], key)),
  ]);
  scene.changed.listen(card.refresh);
  const button = forOp(room, 'set', labelledButton('settings', WORDS.settings));
  return popover(button, WORDS.settings, element('h2', {}, WORDS.settings), card.root).root;
}

/** @param {WaveContext} waves */
function dataCard(waves) {
  const { room, scene } = waves;
  /** @type {(label: string, path: string, ending: string) => HTMLButtonElement} */
  const item = (label, path, ending) =>
    menuItem('save', label, () => download(waves, `sheets/${room.sheetId}/${path}`, `${room.sheetName} ${ending}`));
  const query = new URLSearchParams({ units: 'shown', ...csvFormat() });
  const probes = item(WORDS.data.probes, `probes.csv?${query}`, 'probes.csv');
  const screen = item(WORDS.data.screen, `screen.csv?${query}`, 'screen.csv');
  scene.changed.listen(() => {
    probes.disabled = scene.all('probe').length === 0;
    screen.disabled = scene.all('screen').length === 0;
  });
  const items = element(
    'div',
    {},
    menuItem(waveIcon('scenes'), WORDS.scenes.save, () => saveScene(waves)),
    probes,
    screen,
    element('hr'),
    ...scene.physics.fields.map((name) => item(WORDS.data.fields[name], `field.npy?name=${name}`, `${name}.npy`)),
  );
  const { title } = WORDS.data;
  const card = popover(labelledButton(waveIcon('data'), title), title, element('h2', {}, title), items);
  items.addEventListener('click', card.close, { capture: true });
  return card.root;
}

/** @param {WaveContext} waves */
export function waveActions(waves) {
  const gallery = labelledButton(waveIcon('scenes'), WORDS.scenes.button, () => showGallery(waves));
  gallery.classList.add('named');
  waves.room.role.watch((role) => (gallery.hidden = role !== 'host'));
  return element(
    'div',
    { class: 'wave-actions' },
    ...clockButtons(waves),
    concealSwitch(waves),
    settingsCard(waves),
    dataCard(waves),
    gallery,
  );
}
