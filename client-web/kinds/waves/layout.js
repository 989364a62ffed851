// Lays out the lesson above the sheet and the graphs beside and below it. The frame shrinks to make space for them, so that
// they never cover what they measure.
import { element, setCssVariables } from '../../ui/dom.js';
import { isSteep } from './graphs/graph.js';
import { screenGraph } from './graphs/screen.js';
import { sectionGraph } from './graphs/section.js';
import { traceGraph } from './graphs/traces.js';
import { lessonStrip } from './lesson.js';

/** @param {import('./panel.js').WaveContext} waves */
export function waveLayout(waves) {
  const { scene, readings, frame, viewport } = waves;
  const graphs = { screen: screenGraph(waves), section: sectionGraph(waves), probe: traceGraph(waves) };
  const above = element('div', { class: 'above' }, lessonStrip(scene));
  const beside = element('div', { class: 'beside' });
  const below = element('div', { class: 'below' }, graphs.section.root, graphs.probe.root);
  const root = element('div', { class: 'wave-layout' }, above, beside, below);
  // In a narrower window, a graph beside the sheet would leave both too short for its caption.
  const wide = matchMedia('(orientation: landscape) and (min-width: 720px)');

  function refresh() {
    const [screen] = scene.all('screen');
    const upright = Boolean(screen) && isSteep(screen) && wide.matches;
    const home = upright ? beside : below;
    if (graphs.screen.root.parentElement !== home) home.prepend(graphs.screen.root);
    graphs.screen.root.classList.toggle('upright', upright);
    for (const [op, graph] of Object.entries(graphs)) graph.refresh(scene.all(op).length > 0);
    setCssVariables(below, { count: below.querySelectorAll('figure:not([hidden])').length || 1 });
  }

  function setFrameMargins() {
    if (!root.isConnected) return;
    setCssVariables(root, { beside: `${beside.offsetWidth}px` });
    frame.style.margin = `${above.offsetHeight}px ${beside.offsetWidth}px ${below.offsetHeight}px 0`;
  }

  function matchSheetSize() {
    const scale = viewport.scale / viewport.zoom;
    setCssVariables(root, { width: `${viewport.sheet.width * scale}px`, height: `${viewport.sheet.height * scale}px` });
    graphs.screen.graphics.repaint();
    graphs.section.graphics.repaint();
  }

  // A margin that changed within the observer's own call would reach the frame's observer a frame late, with an error.
  const observer = new ResizeObserver(() => requestAnimationFrame(setFrameMargins));
  for (const side of [above, beside, below]) observer.observe(side);
  viewport.changed.listen(() => requestAnimationFrame(matchSheetSize));
  wide.addEventListener('change', refresh);
  scene.changed.listen(refresh);
  readings.changed.listen((changed) => {
    if (changed.screen || changed.hits || changed.whole) graphs.screen.graphics.repaint();
    if (changed.traces || changed.samples || changed.whole) graphs.probe.graphics.repaint();
    if (!graphs.section.root.hidden) graphs.section.graphics.repaint();
  });

  return {
    enter() {
      frame.prepend(root);
      matchSheetSize();
      setFrameMargins();
    },
    leave() {
      root.remove();
      frame.style.margin = '';
    },
  };
}
