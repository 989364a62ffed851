// Line icons on a 24 × 24 grid. A second path is filled with the element's --tint: the colour that a tool carries.

const SVG = 'http://www.w3.org/2000/svg';

const PATHS = {
  pen: [
    'M14.5 6l3.5 3.5M14.5 6l3-3L21 6.5l-3 3M3.5 20.5l6.6-6.6M12.3 12.8a1.1 1.1 0 1 1-2.2 0a1.1 1.1 0 0 1 2.2 0',
    'M3.5 20.5L6.8 8.8 14.5 6 18 9.5l-2.8 7.7z',
  ],
  brush: [
    'M9.3 12.7l9-9.2a1.6 1.6 0 0 1 2.2 2.2l-9.2 9',
    'M2.8 20.2c2.6-1 1.7-3.7 3.2-5.7a3.3 3.3 0 0 1 5.3 3.8c-1.7 2.6-5.6 3.1-8.5 1.9z',
  ],
  liner: [
    'M3.5 20.5l2.3-2.3M8 11.8l8.3-8.3a1.4 1.4 0 0 1 2 0l2.2 2.2a1.4 1.4 0 0 1 0 2L12.2 16M14 5.8l4.2 4.2',
    'M5 17.4l3-5.6 4.2 4.2-5.6 3z',
  ],
  pencil: ['M3.5 20.5L5.3 14 16.3 3 21 7.7l-11 11zM5.3 14l4.7 4.7M7.7 16.3l11-11', 'M3.5 20.5l.9-3.2 2.3 2.3z'],
  sponge: [
    'M4 10.5C3 7.5 5.5 5.2 8 6c1.6-2 4.8-2 6.2-.3 3-1 5.9 1.3 5.3 4.2 2.2 2 1.5 5.4-1 6.3-.7 2.7-3.9 3.5-5.8 2.2-2 1.5-5.2.9-6-1.4-3.2-.3-4.6-4.1-2.7-6.5zM8.5 10v.2M13 9v.2M16 12.5v.2M11.5 13v.2M8 14v.2M13.8 15.4v.2',
  ],
  eraser: [
    'M9 19.5l-4.8-4.8a1.6 1.6 0 0 1 0-2.3l8.2-8.2a1.6 1.6 0 0 1 2.3 0l5.1 5.1a1.6 1.6 0 0 1 0 2.3l-7.9 7.9zM7.8 8.8l7.4 7.4M12 19.5h8',
  ],
  water: ['M12 3.5c3.4 4.2 6 7.3 6 10.7a6 6 0 0 1-12 0c0-3.4 2.6-6.5 6-10.7zM9.2 14.4a2.9 2.9 0 0 0 2.3 2.6'],
  undo: ['M8.5 5.5L4 10l4.5 4.5M4 10h10.5a4.75 4.75 0 0 1 0 9.5H11'],
  redo: ['M15.5 5.5L20 10l-4.5 4.5M20 10H9.5a4.75 4.75 0 0 0 0 9.5H13'],
  fix: ['M9.3 6.9L12 3.5c3.4 4.2 6 7.3 6 10.7v.9M16.4 18.3A6 6 0 0 1 6 14.2c0-1.5.5-2.9 1.3-4.4M4 6l15 15'],
  settings: [
    'M4 7.5h8.5M17.5 7.5H20M17.5 7.5a2.5 2.5 0 1 1-5 0a2.5 2.5 0 0 1 5 0M4 16.5h2.5M11.5 16.5H20M11.5 16.5a2.5 2.5 0 1 1-5 0a2.5 2.5 0 0 1 5 0',
  ],
  people: [
    'M12.5 8.5a3.25 3.25 0 1 1-6.5 0a3.25 3.25 0 0 1 6.5 0M3 19.5c.5-3.2 3-4.8 6.25-4.8s5.75 1.6 6.25 4.8M15.5 5.4a3.25 3.25 0 0 1 0 6.2M18 15.2c1.6.7 2.7 2.1 3 4.3',
  ],
  save: ['M12 4v11M7.5 10.5L12 15l4.5-4.5M4.5 16v2a2 2 0 0 0 2 2h11a2 2 0 0 0 2-2v-2'],
  clear: ['M4.5 7h15M9.5 7V4.5h5V7M6.5 7l.8 11.2a2 2 0 0 0 2 1.8h5.4a2 2 0 0 0 2-1.8L17.5 7M10.2 11v5M13.8 11v5'],
  fullscreen: ['M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5'],
  fit: ['M3.5 6.5h17v11h-17zM8 12h8M9.5 10.3L7.8 12l1.7 1.7M14.5 10.3l1.7 1.7-1.7 1.7'],
  help: ['M21 12a9 9 0 1 1-18 0a9 9 0 0 1 18 0M9.4 9.6a2.65 2.65 0 1 1 4 2.3c-.9.5-1.4 1-1.4 1.9M12 16.8v.1'],
  menu: ['M5 7h14M5 12h14M5 17h14'],
  more: ['M7 10l5 5 5-5'],
  add: ['M12 5.5v13M5.5 12h13'],
  close: ['M6.5 6.5l11 11M17.5 6.5l-11 11'],
  rename: ['M4.5 19.5l1-4.3L16 4.7a1.6 1.6 0 0 1 2.3 0l1 1a1.6 1.6 0 0 1 0 2.3L8.8 18.5z'],
  play: ['M8 5.5v13L18.5 12z'],
  pause: ['M9 6v12M15 6v12'],
  calm: ['M3 12c1.5-7 3-7 4.5 0s2.5 4 3.7 0s2.3 0 3.8 0h6'],
  sheet: ['M4 5.5h16v9l-4 4H4zM20 14.5h-4v4'],
  waves: ['M3 9c3-4 6 4 9 0s6 4 9 0M3 15c3-4 6 4 9 0s6 4 9 0'],
};

/** @typedef {keyof typeof PATHS} IconName */

/** @param {IconName} name */
export function icon(name) {
  const svg = document.createElementNS(SVG, 'svg');
  svg.setAttribute('viewBox', '0 0 24 24');
  svg.setAttribute('aria-hidden', 'true');
  svg.classList.add('icon');
  PATHS[name].forEach((outline, index) => {
    const path = document.createElementNS(SVG, 'path');
    path.setAttribute('d', outline);
    path.classList.toggle('tinted', index > 0);
    svg.prepend(path);
  });
  return svg;
}
