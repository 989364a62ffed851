// The description of the ink sheet.

import { TEXT } from '../../text/text.js';
import { inkPanel } from './panel.js';

/** @type {import('../kinds.js').Kind} */
export const INK_KIND = {
  makePanel: inkPanel,
  words: TEXT.ink.kind,
  icon: 'brush',
  listIcon: 'sheet',
  sizes: {
    wide: [1920, 1080],
    small: [1280, 720],
    square: [1080, 1080],
    tall: [1080, 1440],
    large: [2560, 1440],
    // At 200 dpi.
    a4Portrait: [1654, 2339],
    a4Landscape: [2339, 1654],
    letterPortrait: [1700, 2200],
    letterLandscape: [2200, 1700],
  },
  hasPaper: true,
  showsPhoto: true,
};
