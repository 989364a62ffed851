// A QR code, from the server's rows of modules.

const SVG = 'http://www.w3.org/2000/svg';
/** Modules of white that a reader needs on every side. */
const QUIET_ZONE = 4;

/**
 * @param {string[]} rows of '1' for dark and '0' for light
 * @param {string} label
 */
export function qrImage(rows, label) {
  const side = rows.length + 2 * QUIET_ZONE;
  const runs = rows.flatMap((row, y) =>
    [...row.matchAll(/1+/g)].map(({ 0: { length }, index }) => `M${index} ${y}h${length}v1h-${length}z`),
  );
  const svg = document.createElementNS(SVG, 'svg');
  svg.setAttribute('viewBox', `-${QUIET_ZONE} -${QUIET_ZONE} ${side} ${side}`);
  svg.setAttribute('role', 'img');
  svg.setAttribute('aria-label', label);
  svg.classList.add('qr');
  svg.appendChild(document.createElementNS(SVG, 'path')).setAttribute('d', runs.join(''));
  return svg;
}
