// The words that belong to no one kind of sheet, and to no one page.

export const page = {
  appName: 'inkpond',
  cancel: 'Cancel',
  close: 'Close',
  rename: 'Rename',
  copy: { action: 'Copy', done: 'The link is copied.', byHand: 'The link is selected: copy it from there.' },
  sharedSettings: 'These change the sheet for everyone.',
  unreachable: 'The server does not answer. Try again in a moment.',
  cutOff: (/** @type {string} */ name) => `The download was cut off, so ${name} is not saved. Try again.`,

  strained: 'The server is working as hard as it can, so sheets may run slowly. Fewer or smaller sheets will help.',

  menu: {
    title: 'Menu',
    undo: 'Undo',
    redo: 'Redo',
    save: 'Save as PNG',
    fit: 'Fit to the window',
    fullscreen: 'Full screen',
    help: 'Keys and gestures',
    clear: 'Clear the sheet',
    hostOnly: 'Only the host can clear the sheet.',
    clearQuestion: (/** @type {boolean} */ undoable) => ({
      title: 'Clear the sheet?',
      detail: `Everyone’s work on this sheet is wiped.${undoable ? ' You can undo this from the menu.' : ''}`,
      action: 'Clear',
    }),
    cleared: 'The sheet is cleared.',
    unclear: 'Undo clear',
  },

  zoom: {
    title: 'Zoom',
    in: 'Zoom in',
    closer: 'Closer',
    further: 'Further away',
    move: 'Drag to move the sheet',
    whole: 'The whole sheet',
  },

  demo: { watch: 'Watch a painting being painted', dismiss: 'No, thanks', stop: 'Stop the sample painting' },

  /** @type {import('./text.js').HelpSection[]} */
  help: [
    {
      title: 'The sheet',
      keys: [
        [['Ctrl', 'Z'], 'Undo; with Shift, redo'],
        [['Esc'], 'Take back the stroke under way'],
        [['S'], 'Save as PNG'],
        [['Ctrl', 'P'], 'Print'],
        [['C'], 'Clear (host only)'],
        [['F'], 'Full screen'],
        [['?'], 'This card'],
      ],
      gestures: [],
    },
    {
      title: 'Looking closer',
      keys: [
        [['+', '−'], 'Zoom in, zoom out'],
        [['0'], 'Fit to the window'],
        [['←', '↑', '↓', '→'], 'Move the sheet'],
        [['Space'], 'Hold, and drag to move the sheet'],
      ],
      gestures: [
        ['Wheel', 'Zoom; press it and drag to move'],
        ['Two fingers', 'Pinch to zoom, drag to move'],
      ],
    },
  ],
};
