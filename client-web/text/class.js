// The words for running a class, and for being in one.

/** Keeps a name's own direction of writing from turning the sentence around it. */
const isolate = (/** @type {string} */ name) => `\u2068${name}\u2069`;

const sheetCount = (/** @type {number} */ count) => (count === 1 ? '1 sheet' : `${count} sheets`);

/** @param {string[]} names of which a long list gives only the first few */
function someNames(names) {
  const shown = names.length > 6 ? [...names.slice(0, 5), `${names.length - 5} more`] : names;
  return new Intl.ListFormat('en-GB').format(shown.map(isolate));
}

/** @typedef {(name: string) => string} About */
/** @typedef {(name: string) => { title: string, detail: string, action: string }} Question */
/** @typedef {(name: string) => { title: string, detail: string, answers: Record<string, string> }} Choice */

export const classroom = {
  title: 'Class',
  summary: (/** @type {string} */ word, /** @type {number} */ count) => `Connected. ${word}: ${count} here`,
  save: 'Save',

  rules: {
    title: 'The class',
    freeze: 'Freeze',
    frozen: { label: 'Freeze everyone', hint: 'Only hosts can paint' },
    watch_only: { label: 'Pupils only watch', hint: 'Pass the pen to one at a time' },
    locked: { label: 'Lock the paper', hint: 'Only hosts change it or dry it' },
    shared_fix: { label: 'Let pupils dry shared sheets', hint: 'It fixes everyone’s ink for good' },
    shared_controls: { label: 'Share the wave controls', hint: 'Pupils move sources and walls' },
    pick_names: { label: 'Pupils pick their name', hint: 'To get their sheet on any device' },
    closed: { label: 'Close the door', hint: 'Nobody new can join' },
    states: { watch_only: 'Watching', gone: 'an absentee', pen: (/** @type {string} */ name) => `Pen with ${name}` },
    server: 'Server and Wi-Fi',
    limit: 'Limit on Wi-Fi traffic',
    automatic: 'Automatic',
    megabits: (/** @type {number} */ count) => `${count} Mbit/s for the room`,
    load: (/** @type {import('../core/messages.js').Load} */ { tick_ms: ms, pace, backlog }) =>
      `Sheets run at ${Math.round(100 * pace)}% of full speed. A tick takes ${ms.toFixed(1)} ms; waiting: ${backlog}.`,
  },

  projector: {
    title: 'Projector',
    open: 'Open the projector',
    shows: 'It shows',
    follow: 'The sheet that I open',
    overview: 'The overview',
    replay: 'A replay',
    blank: { label: 'Blank the projector' },
    inviting: { label: 'Show the code and QR' },
    blanked: 'The projector is blank.',
    unblanked: 'The projector is back.',
    link: 'Link for a projector on another computer',
    keys: 'F fills the screen. X blanks it.',
    pageTitle: 'Projector · inkpond',
  },

  share: {
    button: 'Invite',
    title: 'Invite the class',
    waiting: 'Waiting for the server…',
    scan: 'Scan this, or go to',
    joinAt: 'Join at',
    andType: 'and type the code',
    code: 'Code',
    qr: 'QR code of the link',
    link: 'Link to join',
    /** @type {About} */
    copyNamed: (name) => `Copy: ${name}`,
    project: 'Show on the projector',
    closed: 'The door is closed, so nobody new can join.',
    openDoor: 'Open the door',
    joined: (/** @type {number} */ count) => (count === 1 ? '1 person has joined.' : `${count} people have joined.`),
    nobody: 'Nobody has come yet. What to check',
    checks: [
      'Is everyone on the same Wi-Fi as this computer? Guest networks often keep devices apart: try a phone’s hotspot.',
      'Does this computer’s firewall let inkpond accept connections?',
      'Is the address typed in full, with the number after the colon, and with http rather than https?',
      'Is a VPN running here? Switch it off for the lesson.',
    ],
    /** @type {Record<string, string>} */
    reach: {
      loopback: 'This link works on this computer only. Start inkpond again with --lan to let others in.',
      offline: 'This computer is on no network. Join the Wi-Fi that the class uses, then open this card again.',
      wsl: 'This address is inside WSL, where others cannot reach it. Forward the port from Windows, and start inkpond with --public-url and this computer’s address.',
      container:
        'This address is inside a container, where others cannot reach it. Start inkpond with --public-url and this computer’s address.',
    },
    changeCode: 'Change the code',
  },

  access: {
    codeQuestion: {
      title: 'Change the code?',
      detail: 'The old code, link and QR stop working. Everyone who has joined stays in.',
      action: 'Change it',
    },
    projectorsSeeCode: 'A projector shows the code, so only those that you keep stay in.',
    /** @type {About} */
    keep: (name) => `Keep ${isolate(name)}`,
    projectorState: {
      own: { here: 'In this browser, connected', away: 'In this browser, closed' },
      other: { here: 'On another device, connected', away: 'On another device, not connected' },
    },
    /** @type {About} */
    removeProjector: (name) => `Remove ${name}`,
    /** @type {Question} */
    projectorQuestion: (name) => ({
      title: `Remove ${isolate(name)}?`,
      detail: 'It stops showing the room, and the link for projectors changes. Any others stay in.',
      action: 'Remove',
    }),
    signOut: 'Sign out as host',
    signOutQuestion: {
      title: 'Sign out as host?',
      detail:
        'You will need the host link to host here again. The browser’s history may still hold it, so on a pupil’s device make a new host link first.',
      action: 'Sign out',
    },
    stepDownQuestion: { title: 'Sign out as host?', detail: 'You stay in the room, as a painter.', action: 'Sign out' },
  },

  greeting: {
    /** @type {Choice} */
    question: (name) => ({
      title: `Are you ${isolate(name)}?`,
      detail: 'That is who used this device last.',
      answers: { same: `Yes, I am ${isolate(name)}`, other: 'I am someone else' },
    }),
    namePrompt: 'Been here before? Find your name',
    decline: 'I am new here',
    /** @type {About} */
    picked: (name) => `A pupil has picked the name ${isolate(name)}.`,
    /** @type {About} */
    displaced: (name) => `This device’s place in the room has moved or ended. You have joined as ${isolate(name)}.`,
    /** @type {About} */
    hostless: (name) => `You have joined as ${isolate(name)}, a painter. To host, open the host link.`,
    unstored: 'This browser stores nothing. Keep this tab open, or the room will not know you.',
    unstoredHost: 'This browser stores nothing. Once this tab is closed, you will need the host link again.',
  },

  names: {
    title: 'Find your name',
    detail: 'Pick only your own. The host sees who picks which.',
    empty: 'There are no other names yet.',
    inUse: 'here already',
    isNew: 'I am new here',
    someoneElse: 'I am someone else',
    /** @type {Choice} */
    question: (name) => ({
      title: `Are you ${isolate(name)}?`,
      detail: 'You get that name and its sheets on this device.',
      answers: { same: `Yes, I am ${isolate(name)}`, other: 'No, go back' },
    }),
    /** @type {Choice} */
    namesakeQuestion: (name) => ({
      title: 'Have you been here before?',
      detail: `The room already knows someone called ${isolate(name)}.`,
      answers: { same: 'Yes, that is me', other: 'No, I am new here' },
    }),
    /** @type {(before: string, name: string) => ReturnType<Choice>} */
    renameQuestion: (before, name) => ({
      title: `Are you ${isolate(before)}?`,
      detail: `What ${isolate(before)} has painted goes with that name.`,
      answers: { same: `Yes, call me ${isolate(name)}`, other: 'I am someone else' },
    }),
    /** @type {Question} */
    leaveQuestion: (name) => ({
      title: `Not ${isolate(name)}?`,
      detail: 'That name and its sheets stay in the room for their owner. This device starts afresh.',
      action: 'I am someone else',
    }),
  },

  people: {
    title: 'Who is here',
    hint: 'Pick a name for role, sheet and more.',
    absent: (/** @type {number} */ count) => `Not here now: ${count}`,
    you: 'you',
    /** @type {Record<string, string>} */
    roles: { host: 'host', viewer: 'watching', removed: 'removed' },
    /** @type {Record<string, string>} */
    connectionQuality: { poor: 'poor connection', away: 'in another app' },
    takePen: 'Take the pen back',
    hasPen: 'has the pen',
    picked: 'picked this name',
    ownSheet: 'own sheet',
    /** @type {About} */
    passPen: (name) => `Pass the pen to ${name}`,
    changeMine: 'Your name and colour',
    name: 'Name',
    colour: 'Colour',
    /** In the server's order. */
    colours: ['Blue', 'Red', 'Green', 'Violet', 'Amber', 'Teal', 'Rose', 'Slate'],
    role: 'Role',
    roleChoices: { viewer: 'Watches', painter: 'Paints', host: 'Co-host' },
    sheet: 'Sheet',
    returning: 'Here before, on another device?',
    stayNew: 'No',
    /** @type {About} */
    giveBack: (name) => `Give back the name and sheet of ${isolate(name)}`,
    /** @type {About} */
    swap: (name) => `Swap names and sheets with ${isolate(name)}`,
    visit: 'Go to their sheet',
    letBack: 'Let back in',
    remove: 'Remove from the room',
    /** @type {Question} */
    removeQuestion: (name) => ({
      title: `Remove ${isolate(name)}?`,
      detail: 'What they painted stays. To stop them joining under a new name, close the door or change the code.',
      action: 'Remove',
    }),
  },

  blocked: {
    /** @type {Record<string, string>} */
    blockReasons: {
      frozen: 'The host has paused painting.',
      viewer: 'You are watching for now.',
      private: 'This sheet is someone else’s. You can look, but not paint.',
      saving: 'Painting is paused, because the server cannot save.',
      full: 'Painting is paused, because this room is full. The host can make space.',
    },
    /** @type {About} */
    pen: (name) => `${isolate(name)} has the pen.`,
    back: 'Back to my sheet',
    yourPen: 'You have the pen.',
    free: 'You can paint again.',
    hosting: 'You are now a host.',
    /** @type {About} */
    moved: (name) => `You are on ${isolate(name)}.`,
  },

  sheets: {
    title: 'Sheets',
    /** @type {About} */
    current: (name) => `Sheets. This one is ${name}`,
    yours: 'yours',
    here: (/** @type {number} */ count) => `${count} here`,
    thisOne: 'This sheet',
    gather: 'Bring everyone here',
    gathered: 'Everyone is on this sheet.',
    gatheredToLook: 'Everyone is on this sheet. It is a pupil’s own, so the others can only look.',
    rename: 'Rename',
    renameTitle: 'Name of the sheet',
    duplicate: 'Duplicate',
    remove: 'Remove',
    /** @type {Question} */
    removeQuestion: (name) => ({
      title: `Remove “${isolate(name)}”?`,
      detail: 'The sheet and everything on it go for good, for everyone.',
      action: 'Remove',
    }),
    forClass: 'For the class',
    exportAll: 'Export all',
  },

  handouts: {
    undated: (/** @type {number} */ number) => `Hand-out ${number}`,
    sheets: sheetCount,
    groups: (/** @type {number} */ count) => (count === 1 ? '1 group' : `${count} groups`),
    shared: 'Shared sheets',
    ownWork: 'Your earlier work',
    exportOne: 'Export this hand-out',
    removeOne: 'Remove this hand-out',
    exportWork: 'Export their work',
    removeWork: 'Remove their work',
    export: 'Export',
    /** @type {About} */
    exportTitle: (title) => `Export “${isolate(title)}”`,
    /** @type {About} */
    exportWorkTitle: (name) => `Export the work of ${isolate(name)}`,
    exportDetail: (/** @type {number} */ count) =>
      `You get one ZIP file with a picture and a log for ${count === 1 ? 'the one sheet' : `each of the ${count} sheets`}.`,
    pictures: 'Pictures',
    formats: { jpeg: 'Quick', png: 'Full quality' },
    /** @type {Record<string, string>} */
    formatHints: {
      jpeg: 'Small JPEG files, which are good enough for a screen.',
      png: 'Exact PNG files, which are larger and slower to make.',
    },
    exporting: 'Packing the sheets. The download starts when that is done.',
    /** @type {(title: string, names: string[], inUse: number) => ReturnType<Question>} */
    removeQuestion: (title, names, inUse) => ({
      title: `Remove “${isolate(title)}”?`,
      detail:
        `This removes ${sheetCount(names.length)} for good, for everyone: ${someNames(names)}.` +
        (inUse > 0 ? ` ${inUse === 1 ? 'One person has' : `${inUse} people have`} one open, and will be moved.` : ''),
      action: `Remove ${sheetCount(names.length)}`,
    }),
    /** @type {(name: string, count: number) => ReturnType<Question>} */
    removeWorkQuestion: (name, count) => ({
      title: `Remove the work of ${isolate(name)}?`,
      detail:
        `This removes their own sheet from every hand-out, ${sheetCount(count)} in all, for good. ` +
        'What they painted on shared and group sheets stays, and they stay in the room.',
      action: `Remove ${sheetCount(count)}`,
    }),
  },

  add: {
    button: 'Add a sheet',
    title: 'Add a sheet',
    action: 'Add',
    kind: 'Kind',
    size: 'Size',
    /** @type {Record<string, string>} */
    sizes: {
      wide: 'Wide',
      small: 'Small',
      square: 'Square',
      tall: 'Tall',
      large: 'Large',
      a4Portrait: 'A4 portrait',
      a4Landscape: 'A4 landscape',
      letterPortrait: 'Letter portrait',
      letterLandscape: 'Letter landscape',
    },
    name: 'Name, if you like',
    gallery: 'Pick a wave demonstration instead',
  },

  newSheets: {
    groups: {
      button: 'Split into groups',
      title: 'Split into groups',
      detail: 'Each group gets a sheet that only it and the hosts can paint on. Latecomers join the smallest.',
      action: 'Split',
      again: 'Back to the last groups',
    },
    each: {
      button: 'A sheet each',
      title: 'A sheet each',
      detail: 'Every pupil gets a sheet that only they and the hosts can paint on, latecomers too.',
      action: 'Hand out',
      again: 'Back to the sheets that they have',
    },
    waiting: {
      title: 'Waiting for your marks',
      detail: 'Some of your marks are still on their way. The sheet will be copied as soon as they are on it.',
    },
    count: 'Groups',
    /** @type {(groups: number, pupils: number) => string} */
    groupsOf: (groups, pupils) =>
      pupils < groups ? `${groups} groups` : `${groups} groups of about ${Math.round(pupils / groups)}`,
    start: 'They start with',
    starts: { blank: 'A blank sheet', copy: 'A copy of this one' },
  },

  overview: {
    title: 'Overview',
    close: 'Close the overview',
    project: 'On the projector',
    /** @type {About} */
    open: (name) => `Open ${name}`,
    /** @type {About} */
    projectOne: (name) => `Show ${name} on the projector`,
  },

  photo: {
    title: 'Reference photo',
    detail: 'Everyone sees it. It is never part of a sheet or an export. You can also paste or drop a picture here.',
    choose: 'Choose a photo',
    replace: 'Choose another',
    remove: 'Take it away',
    place: 'Show it',
    places: { beside: 'Beside the sheet', under: 'Under it, to trace' },
    show: 'Show the photo',
    hide: 'Hide the photo',
    sending: 'Sending the photo…',
  },

  /** @type {import('./text.js').HelpSection} */
  help: {
    title: 'Hosting',
    keys: [
      [['I'], 'Invite'],
      [['Z'], 'Freeze everyone, and unfreeze'],
      [['O'], 'Overview of all sheets'],
      [['X'], 'Blank the projector, and back'],
    ],
    gestures: [],
  },
};
