// Sets the lesson above the sheet and the graphs beside and below it. The frame gives up room for them, so that
// they never cover what they measure.
import { element, styled } from '../../ui/dom.js';
import { isSteep } from './graphs/graph.js';
import { screenGraph } from './graphs/screen.js';
import { sectionGraph } from './graphs/section.js';
import { traceGraph } from './graphs/traces.js';
import { lessonStrip } from './lesson.js';

/** @param {import('./panel.js').Lab} lab */
export function waveBench(lab) {
  const { scene, readings, frame, viewport } = lab;
  const graphs = { screen: screenGraph(lab), section: sectionGraph(lab), probe: traceGraph(lab) };
  const above = element('div', { class: 'above' }, lessonStrip(scene));
  const beside = element('div', { class: 'beside' });
  const below = element('div', { class: 'below' }, graphs.section.root, graphs.probe.root);
  const root = element('div', { class: 'bench' }, above, beside, below);
  // In a narrower window, a graph beside the sheet would leave both too short for its caption.
  const wide = matchMedia('(orientation: landscape) and (min-width: 720px)');

  function refresh() {
    const [screen] = scene.all('screen');
    const upright = Boolean(screen) && isSteep(screen) && wide.matches;
    const home = upright ? beside : below;
    if (graphs.screen.root.parentElement !== home) home.prepend(graphs.screen.root);
    graphs.screen.root.classList.toggle('upright', upright);
    for (const [op, graph] of Object.entries(graphs)) graph.refresh(scene.all(op).length > 0);
    styled(below, { count: below.querySelectorAll('figure:not([hidden])').length || 1 });
  }

  function makeRoom() {
    if (!root.isConnected) return;
    styled(root, { beside: `${beside.offsetWidth}px` });
    frame.style.margin = `${above.offsetHeight}px ${beside.offsetWidth}px ${below.offsetHeight}px 0`;
  }

  function hugSheet() {
    const scale = viewport.scale / viewport.zoom;
    styled(root, { width: `${viewport.sheet.width * scale}px`, height: `${viewport.sheet.height * scale}px` });
    graphs.screen.surface.repaint();
    graphs.section.surface.repaint();
  }

  // A margin that changed within the observer's own call would reach the frame's observer a frame late, with an error.
  const observer = new ResizeObserver(() => requestAnimationFrame(makeRoom));
  for (const side of [above, beside, below]) observer.observe(side);
  viewport.changed.listen(() => requestAnimationFrame(hugSheet));
  wide.addEventListener('change', refresh);
  scene.changed.listen(refresh);
  readings.changed.listen((news) => {
    if (news.screen || news.hits || news.whole) graphs.screen.surface.repaint();
    if (news.traces || news.samples || news.whole) graphs.probe.surface.repaint();
    if (scene.kind === 'quantum') graphs.section.surface.repaint();
  });

  return {
    enter() {
      frame.prepend(root);
      hugSheet();
      makeRoom();
    },
    leave() {
      root.remove();
      frame.style.margin = '';
    },
  };
}
