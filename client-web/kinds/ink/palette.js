/** Opaque gouache. */
export const WHITE = 'white';
export const INK = '#000000';
/** How the controls show clean water on a brush. */
export const WATER = '#cfe6f2';
/** How masking fluid tints the paper. */
export const MASKING_FLUID = '#aedcd6';

/** Each paint's `color` in an event. */
export const PAINTS = {
  ink: INK,
  paynesGrey: '#465164',
  ultramarine: '#446bb8',
  cerulean: '#5795be',
  viridian: '#3e897a',
  sapGreen: '#77903d',
  lemon: '#f7dd54',
  gamboge: '#f3b53d',
  ochre: '#d0a358',
  sienna: '#aa5d36',
  vermilion: '#e46342',
  rose: '#cc567c',
  violet: '#78559b',
  white: WHITE,
};
