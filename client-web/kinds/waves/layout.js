// Lays out the lesson above the sheet and the graphs beside and below it. The frame shrinks to make space for them, so that
// they never cover what they measure, but the sheet keeps its share of the window: parts that need more than the rest
// shrink, and then scroll. A low, wide window has the lesson in a column to the left, and a small screen has a drawer.
import { element, setCssVariables } from '../../ui/dom.js';
import { SMALL_SCREEN, waveDrawer } from './drawer.js';
import { isSteep } from './graphs/graph.js';
import { screenGraph } from './graphs/screen.js';
import { sectionGraph } from './graphs/section.js';
import { sideViewGraph } from './graphs/side-view.js';
import { traceGraph } from './graphs/traces.js';
import { lessonStrip } from './lesson.js';

/** The sheet keeps the height that gives it this share of the frame's width, up to this share of the frame's height. */
const WIDTH_SHARE = 0.85;
const HEIGHT_SHARE = 0.55;
const HEIGHT_SHARE_BESIDE_COLUMN = 0.78;
/** As a browser's window on a laptop is. A lesson above the sheet and a graph below would leave it a third of the width. */
const LOW_AND_WIDE = '(min-aspect-ratio: 19/10) and (min-width: 1100px)';

/**
 * @param {import('./panel.js').WaveContext} waves
 * @param {HTMLElement} dock
 */
export function waveLayout(waves, dock) {
  const { scene, readings, frame, viewport } = waves;
  const section = (scene.physics.probe.signed ? sideViewGraph : sectionGraph)(waves);
  const graphs = { screen: screenGraph(waves), section, probe: traceGraph(waves) };
  const above = element('div', { class: 'above' }, lessonStrip(scene));
  const beside = element('div', { class: 'beside' });
  const below = element('div', { class: 'below' }, graphs.section.root, graphs.probe.root);
  const root = element('div', { class: 'wave-layout' }, above, beside, below);
  // In a narrower window, a graph beside the sheet would leave both too short for its caption.
  const wide = matchMedia('(orientation: landscape) and (min-width: 720px)');
  const small = matchMedia(SMALL_SCREEN);
  const low = matchMedia(LOW_AND_WIDE);
  const drawer = waveDrawer(waves, dock);

  /** The projector has no dock, and the timeline takes the dock's place and needs the room. */
  const usesDrawer = () => small.matches && dock.isConnected;
  const usesColumn = () => low.matches && dock.isConnected && !usesDrawer();

  function placeParts() {
    const home = usesDrawer() ? drawer.page : root;
    if (above.parentElement !== home) home.append(above, below);
    const isFilled = (/** @type {HTMLElement} */ side) => side.querySelector(':scope > :not([hidden])') !== null;
    if (usesDrawer()) drawer.show({ lesson: isFilled(above), graphs: isFilled(below) });
    else drawer.hide();
  }

  function refresh() {
    const [screen] = scene.all('screen');
    const hasSide = wide.matches && !usesDrawer();
    const upright = Boolean(screen) && isSteep(screen) && hasSide;
    const home = upright ? beside : below;
    if (graphs.screen.root.parentElement !== home) home.prepend(graphs.screen.root);
    graphs.screen.root.classList.toggle('upright', upright);
    // A probe's trace lines up with nothing, so it makes way for a graph that does.
    const sharesBelow = Boolean(screen) || scene.all('section').length > 0;
    const probeHome = usesColumn() ? above : hasSide && !upright && sharesBelow ? beside : below;
    if (graphs.probe.root.parentElement !== probeHome) probeHome.append(graphs.probe.root);
    above.classList.toggle('column', usesColumn());
    for (const [op, graph] of Object.entries(graphs)) graph.refresh(scene.all(op).length > 0);
    setCssVariables(below, { count: below.querySelectorAll('figure:not([hidden])').length || 1 });
    if (root.isConnected) placeParts();
  }

  function setFrameMargins() {
    if (!root.isConnected) return;
    if (above.parentElement !== root) return void (frame.style.margin = '');
    frame.style.margin = '';
    const { width, height } = frame.getBoundingClientRect();
    const { width: sheetWidth, height: sheetHeight } = scene.size;
    const isColumn = above.classList.contains('column');
    const share = isColumn ? HEIGHT_SHARE_BESIDE_COLUMN : HEIGHT_SHARE;
    const spare = height - Math.min((WIDTH_SHARE * width * sheetHeight) / sheetWidth, share * height);
    const hasGraphs = below.querySelector(':scope > :not([hidden])') !== null;
    const aboveLimit = isColumn ? height : hasGraphs ? spare * 0.6 : spare;
    setCssVariables(root, { beside: `${beside.offsetWidth}px`, 'above-limit': `${aboveLimit}px` });
    const [top, left] = isColumn ? [0, above.offsetWidth] : [above.offsetHeight, 0];
    setCssVariables(root, { 'below-limit': `${spare - top}px` });
    setCssVariables(root, { below: `${below.offsetHeight}px` });
    frame.style.margin = `${top}px ${beside.offsetWidth}px ${below.offsetHeight}px ${left}px`;
  }

  function matchSheetSize() {
    const scale = viewport.scale / viewport.zoom;
    setCssVariables(root, { width: `${viewport.sheet.width * scale}px`, height: `${viewport.sheet.height * scale}px` });
    graphs.screen.graphics.repaint();
    graphs.section.graphics.repaint();
  }

  // A margin that changed within the observer's own call would reach the frame's observer a frame late, with an error.
  const observer = new ResizeObserver(() => requestAnimationFrame(setFrameMargins));
  for (const part of [above, beside, below, frame]) observer.observe(part);
  new ResizeObserver(() => requestAnimationFrame(refresh)).observe(dock);
  viewport.changed.listen(() => requestAnimationFrame(matchSheetSize));
  for (const query of [wide, small, low]) query.addEventListener('change', refresh);
  scene.editable.watch(refresh);
  scene.changed.listen(refresh);
  readings.changed.listen((changed) => {
    if (changed.screen || changed.hits || changed.whole) graphs.screen.graphics.repaint();
    if (changed.traces || changed.samples || changed.whole) graphs.probe.graphics.repaint();
    if (!graphs.section.root.hidden) graphs.section.graphics.repaint();
  });

  return {
    enter() {
      frame.prepend(root);
      drawer.forgetTab();
      refresh();
      matchSheetSize();
      setFrameMargins();
    },
    leave() {
      root.remove();
      drawer.hide();
      frame.style.margin = '';
    },
  };
}
