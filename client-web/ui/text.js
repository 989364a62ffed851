// Every word of the interface. To translate inkpond, translate this table.

export const TEXT = {
  appName: 'inkpond',
  cancel: 'Cancel',
  close: 'Close',
  rename: 'Rename',

  home: {
    tagline: 'Wet ink and real waves, shared.',
    code: 'Type the code that your host shows',
    join: 'Join',
    unknown: 'No room has that code. Check it and try again.',
    unreachable: 'The server does not answer. Check your Wi-Fi and try again.',
  },

  link: {
    connecting: 'Connecting…',
    live: 'Connected',
    lost: 'The connection is lost. Trying again…',
    blocked: 'This network blocks WebSockets, which inkpond needs. Try another network, or ask whoever runs this one.',
    busy: (/** @type {string} */ reason) => `The server is busy: ${reason}. Trying again…`,
    refused: 'Not connected',
    refusedBecause: (/** @type {string} */ reason) =>
      `You cannot join: ${reason.replace(/\.$/, '')}. Check the link, or ask your host.`,
    dropped: 'Your last strokes did not reach the sheet.',
  },

  sheets: {
    title: 'Sheets',
    shared: 'These change the sheet for everyone.',
    current: (/** @type {string} */ name) => `Sheets. This one is ${name}`,
    add: /** @type {Record<string, string>} */ ({
      ink: 'New ink sheet',
      ripple: 'New ripple tank',
      water: 'New pool of water',
      quantum: 'New quantum sheet',
    }),
    rename: (/** @type {string} */ name) => `Rename ${name}`,
    remove: (/** @type {string} */ name) => `Remove ${name}`,
    removeQuestion: (/** @type {string} */ name) => ({
      title: `Remove “${name}”?`,
      detail: 'The sheet and everything on it go for good, for everyone.',
      action: 'Remove',
    }),
  },

  people: {
    title: 'Who is here',
    summary: (/** @type {number} */ count) => `Connected. ${count} here. Invite others`,
    you: 'you',
    roles: /** @type {Record<string, string>} */ ({ host: 'host', painter: '', viewer: 'watching' }),
    changeName: 'Change your name',
  },

  invite: {
    button: 'Invite',
    title: 'Invite others to paint',
    link: 'Painters’ link',
    copy: 'Copy',
    copied: 'The link is copied.',
    copyByHand: 'The link is selected: copy it from there.',
    code: (/** @type {string} */ address) => `Or type this code at ${address}`,
    local: 'This link works on this computer only. Start inkpond with --lan to let others in.',
  },

  menu: {
    title: 'Menu',
    undo: 'Undo',
    redo: 'Redo',
    save: 'Save as PNG',
    saveFailed: 'The picture could not be saved. Try again in a moment.',
    fit: 'Fit to the window',
    fullscreen: 'Full screen',
    help: 'Keys and gestures',
    clear: 'Clear the sheet',
    hostOnly: 'Only the host can clear the sheet.',
    clearQuestion: { title: 'Clear the sheet?', detail: 'Everyone’s work on this sheet is wiped.', action: 'Clear' },
  },

  offer: { watch: 'Watch a painting being painted', dismiss: 'No, thanks', stop: 'Stop the sample painting' },

  ink: {
    tool: 'Tool',
    tools: {
      pen: { name: 'Pen', hint: 'Pen: ink that runs when water touches it' },
      brush: { name: 'Brush', hint: 'Brush: clean water, or a wash of paint' },
      liner: { name: 'Liner', hint: 'Liner: a waterproof pen' },
      pencil: { name: 'Pencil', hint: 'Pencil: a soft line that stays under a wash' },
      sponge: { name: 'Sponge', hint: 'Sponge: lifts water and wet paint' },
      eraser: { name: 'Eraser', hint: 'Eraser: gives clean paper back' },
    },
    colour: 'Colour',
    cleanWater: 'Clean water',
    anyColour: 'Any colour',
    paints: {
      ink: 'Black ink',
      paynesGrey: 'Payne’s grey',
      ultramarine: 'Ultramarine',
      cerulean: 'Cerulean',
      viridian: 'Viridian',
      sapGreen: 'Sap green',
      lemon: 'Lemon',
      gamboge: 'Gamboge',
      ochre: 'Ochre',
      sienna: 'Sienna',
      vermilion: 'Vermilion',
      rose: 'Rose',
      violet: 'Violet',
      white: 'White gouache',
    },
    size: 'Size',
    load: 'Paint',
    water: 'Water',
    fix: 'Dry and fix',
    fixHint: 'Dries the whole sheet, and makes what is on it waterproof',
    fixing: 'Drying. What is on the sheet now will not run again.',
    settingsTitle: 'Paper and water',
    settings: {
      paper: { label: 'Paper', words: { smooth: 'Smooth', cold: 'Cold-pressed', rough: 'Rough' } },
      flow: { label: 'Flow', ends: ['Still', 'Swirling'] },
      bleed: { label: 'Bleed', ends: ['Stays put', 'Spreads far'] },
      dry: { label: 'Drying', ends: ['Stays wet', 'Dries fast'] },
      chroma: { label: 'Wet black ink', ends: ['Stays grey', 'Splits into blue'] },
    },
    /** @type {HelpSection} */
    help: {
      title: 'Painting',
      keys: [
        [['B'], 'Swap pen and brush'],
        [['1', '…', '6'], 'Pick a tool'],
        [['W'], 'White, and back'],
        [['[', ']'], 'Smaller, larger'],
        [['D'], 'Dry and fix the sheet'],
      ],
      gestures: [
        ['Go slowly', 'A heavier line, without a stylus'],
        ['Pen button', 'Swap pen and brush'],
        ['Finger', 'Clean water, once you use a stylus'],
      ],
    },
  },

  waves: {
    hints: /** @type {Record<string, string>} */ ({
      ripple: 'Tap for a drop, drag for a trail.',
      water: 'Tap or drag the water.',
      quantum: 'Drag to throw a packet: further is faster.',
    }),
    watching: 'The host runs this sheet.',
    tool: 'Tool',
    tools: { drop: 'Drops', boat: 'A boat' },
    pause: 'Pause',
    calm: 'Calm',
    fire: 'Fire again',
    settings: 'Settings',
    view: 'Show',
    heightViews: { water: 'Water', amplitude: 'Height', intensity: 'Intensity' },
    quantumViews: { phase: 'Phase', density: 'Density' },
    edge: 'Edges',
    edges: { absorbing: 'Open', periodic: 'Wrap', free: 'Free', fixed: 'Fixed' },
    brightness: { label: 'Contrast', ends: ['Faint', 'Strong'] },
    slow: { label: 'Slow motion', ends: ['Off', '16 times slower'] },
    rain: { label: 'Rain', ends: ['None', 'Downpour'] },
    /** @type {HelpSection} */
    help: {
      title: 'Waves',
      keys: [
        [['P'], 'Pause, and go on (host only)'],
        [['.'], 'One step, while paused (host only)'],
      ],
      gestures: [],
    },
  },

  /** @type {HelpSection[]} */
  help: [
    {
      title: 'The sheet',
      keys: [
        [['Ctrl', 'Z'], 'Undo; with Shift, redo'],
        [['Esc'], 'Take back the stroke under way'],
        [['S'], 'Save as PNG'],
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

/** @typedef {{ title: string, keys: [string[], string][], gestures: [string, string][] }} HelpSection */
