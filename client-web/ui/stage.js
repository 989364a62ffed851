// Puts the sheet on the screen. The browser's compositor does the panning and zooming, so neither redraws a pixel.
import { element } from './dom.js';

/**
 * @param {object} parts
 * @param {HTMLElement} parts.stage fills the window
 * @param {HTMLElement} parts.frame the part of it that the toolbars leave free
 * @param {import('../core/viewport.js').Viewport} parts.viewport
 * @param {HTMLElement[]} parts.layers each stretched over the sheet, lowest first
 */
export function mountStage({ stage, frame, viewport, layers }) {
  const shadow = element('div', { class: 'sheet-shadow' });
  const sheet = element('div', { class: 'sheet' }, ...layers);
  stage.append(shadow, sheet);

  viewport.changed.listen(() => {
    const place = `translate(${viewport.x}px, ${viewport.y}px)`;
    const { width, height } = viewport.sheet;
    Object.assign(sheet.style, {
      width: `${width}px`,
      height: `${height}px`,
      transform: `${place} scale(${viewport.scale})`,
    });
    Object.assign(shadow.style, {
      width: `${width * viewport.scale}px`,
      height: `${height * viewport.scale}px`,
      transform: place,
    });
  });
  new ResizeObserver(() => viewport.setFrame(frame.getBoundingClientRect())).observe(frame);
}
