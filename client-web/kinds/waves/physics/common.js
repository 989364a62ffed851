// What the descriptions of the kinds of wave share.

/** @typedef {import('../objects.js').PaletteItem} PaletteItem */

/** For the kinds that are solved with Fourier transforms. */
export const POWER_OF_TWO_SIZES = { wide: [512, 256], small: [256, 128], square: [256, 256], large: [1024, 512] };

/** A little over the sheet's height, so that no wave goes round the ends. */
export const ACROSS = { angle: 90, length: 1.2 };

/** @type {(name: string, event: PaletteItem['event'], more?: Partial<PaletteItem>) => PaletteItem} */
export const item = (name, event, more) => ({ name, event, ...more });

/** @type {(op: string, shape: string, keys?: import('../scene.js').Changes, more?: Partial<PaletteItem>) => PaletteItem} */
export const shaped = (op, shape, keys, more) => item(shape, { op, shape, ...keys }, more);

export const INSTRUMENTS = [
  item('probe', { op: 'probe' }, { at: 0.65 }),
  item('screen', { op: 'screen', angle: 90, length: 0.94 }, { at: 0.85 }),
  item('ruler', { op: 'ruler', length: 0.45 }),
  item('protractor', { op: 'protractor', length: 0.3, angle: 0, spread: -45 }),
  item('stopwatch', { op: 'stopwatch' }, { at: 0.15 }),
];

/** A section where waves have a height. */
export const SIDE_VIEW = item('side', { op: 'section', length: 2 });
