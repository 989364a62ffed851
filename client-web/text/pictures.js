// The words for colouring pages, and for pictures that are chosen, pasted or dropped.

const USABLE = 'a PNG, JPEG, WebP or SVG';

export const pictures = {
  title: 'Colouring page',
  detail:
    'Puts a line drawing on this sheet in waterproof ink. Choose a file or a photo of a drawing on paper, or paste or drop one here.',
  /** @type {(limits: { megabytes: number, svgMegabytes: number, megapixels: number }) => string} */
  limits: ({ megabytes, svgMegabytes, megapixels }) =>
    `PNG, JPEG or WebP up to ${megabytes} MB and ${megapixels} megapixels, or SVG up to ${svgMegabytes} MB.`,
  choose: 'Choose a picture',
  reading: 'Reading the picture…',
  preview: 'Preview',
  whichUse: 'How do you want to use this picture?',
  asColouringPage: {
    name: 'As a colouring page',
    detail: 'Its lines go on this sheet in waterproof ink.',
    action: 'Put it on the sheet',
  },
  asPhoto: {
    name: 'As the reference photo',
    detail: 'Everyone sees it, and no sheet changes.',
    action: 'Show it to everyone',
  },
  placing: 'The colouring page is on its way to the sheet…',
  placed: 'Undo takes the colouring page off again.',
  placedByHost: 'To hand this page out, choose “A sheet each”.',
  sheetChanged: 'You have moved to another sheet, so the colouring page was not added.',
  inkOnly: 'A colouring page can go only on an ink sheet.',
  ownSheetOnly: 'You can put a colouring page only on your own sheet.',
  offline: 'The colouring page cannot be added until the connection is back.',
  oneAtATime: 'Use one picture at a time.',
  notAFile: 'That is not a file. Save or copy the picture first, and then drop or paste it.',

  problems: {
    empty: 'That file is empty.',
    unopened: 'That file cannot be opened. It may be a folder, or it may have been moved.',
    unknown: `This browser cannot read that file as a picture. Use ${USABLE}.`,
    pdf: 'That file is a PDF. Save its page as a PNG, or take a screenshot of it and paste that.',
    /** @param {string} format */
    unsupported: (format) => `This browser cannot read ${format} pictures. Save it as a JPEG or a PNG first.`,
    /** @param {string} format */
    damaged: (format) => `That ${format} file is damaged or incomplete. Try saving or downloading it again.`,
    /** @type {(megabytes: number, most: number) => string} */
    largeFile: (megabytes, most) => `That file is too large: it has ${megabytes} MB, and the limit is ${most} MB.`,
    /** @type {(width: number, height: number, most: number) => string} */
    manyPixels: (width, height, most) =>
      `That picture is too large: it has ${width} × ${height} pixels, and the limit is ${most} megapixels.`,
    noLines: 'No lines were found in that picture. It needs dark lines on a light ground.',
    tooDark: 'That picture is mostly dark. A colouring page needs dark lines on a light ground.',
    tooDetailed: 'That picture has too much fine detail or shading for a colouring page. Use a line drawing.',
  },
};
