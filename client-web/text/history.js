// The words of a sheet's history.

/**
 * Rounded, since it is an estimate, and so that a screen reader is not given a new one every second.
 * @param {number} seconds
 */
function duration(seconds) {
  if (seconds <= 90) return `${Math.ceil(seconds / 10) * 10} seconds`;
  return `${Math.round(seconds / 60)} minutes`;
}

export const history = {
  title: 'History',
  hint: 'Watch how this sheet came to be',
  close: 'Back to the sheet',
  offline: 'That needs the connection. Try again when it is back.',
  dismiss: 'Dismiss',
  progress: 'Progress',

  replay: {
    play: 'Play',
    pause: 'Pause',
    speed: 'Speed',
    moment: 'Moment',
    /** @type {(now: string, end: string) => string} */
    position: (now, end) => `${now} of ${end}`,
    /** @type {(now: string) => string} */
    badge: (now) => `Replay · ${now}`,
    rewind: 'Rewind to here',
    rewindHint: 'The sheet goes back to this moment, for everyone. You can take that back.',
    continue: 'Continue from here',
    continueHint: 'Start a new sheet from this moment',
    project: 'Show on the projector',
    olderModel: 'An earlier inkpond made this sheet, so a replay or a rewind may look a little different.',
  },

  painters: {
    title: 'Who painted here?',
    invite: 'Tap a mark to see who made it.',
    atSpot: 'At this spot, the latest first.',
    everyone: 'Show everyone',
    done: 'Done',
    looking: 'Looking…',
    nobody: 'Nobody’s marks show on this sheet.',
    nobodyHere: 'Nobody’s marks show at this spot.',
    left: 'has left',
    /** @type {(marks: number, first: string, last: string) => string} */
    summary: (marks, first, last) =>
      `${marks} ${marks === 1 ? 'mark' : 'marks'}, ${first === last ? `at ${first}` : `${first} to ${last}`}`,
    remove: 'Remove marks',
    /** @type {(name: string) => string} */
    removeAll: (name) => `Remove marks by ${name}`,
    since: 'Since…',
    /** @type {(name: string) => string} */
    chooseSince: (name) => `Since… choose a moment for ${name}`,
    /** @type {(name: string) => string} */
    choose: (name) => `Choose a moment. What ${name} painted after it will go.`,
    /** @type {(moment: string) => string} */
    removeSince: (moment) => `Remove marks since ${moment}`,
  },

  removal: {
    /** @type {(seconds: number, measured: boolean) => string} */
    wait: (seconds, measured) => `${measured ? 'about' : 'up to'} ${duration(seconds)}`,
    /** @param {number} seconds */
    left: (seconds) => `About ${duration(seconds)} to go.`,
    /** @param {string} wait */
    withPause: (wait) => ({
      title: 'Pause painting to remove the marks?',
      detail:
        `The server is too busy to do this while everyone paints, so painting on this sheet will stop for ${wait}. ` +
        'You can cancel at any time.',
      action: 'Remove marks',
    }),
    /** @param {string} wait */
    withoutPause: (wait) => ({
      title: 'Remove the marks?',
      detail: `This will take ${wait}. Everyone else can keep painting, and you can cancel at any time.`,
      action: 'Remove marks',
    }),
  },

  jobs: {
    removing: 'Removing the marks. Others can keep painting.',
    removingYours: 'You cannot paint here while marks of yours are removed.',
    /** @type {Record<string, string>} */
    running: {
      rewind: 'Painting is paused while the sheet is rewound.',
      remove_marks: 'Painting is paused while some marks are removed.',
      restore: 'Painting is paused while an earlier version is brought back.',
      take_back: 'Painting is paused while the last change is taken back.',
      continue: 'Making a new sheet from that moment…',
      upload: 'Playing the log into a new sheet…',
    },
    /** @type {Record<string, string>} */
    done: {
      rewind: 'The sheet has been rewound.',
      remove_marks: 'The marks have been removed.',
      restore: 'The sheet is back as it was.',
      take_back: 'That has been taken back. Anything painted since is still there.',
    },
    /** @type {Record<string, string>} for everyone else on the sheet */
    forOthers: {
      rewind: 'The host has rewound this sheet to an earlier moment.',
      remove_marks: 'The host has removed some marks from this sheet.',
      restore: 'The host has brought back an earlier version of this sheet.',
      take_back: 'The host has put back what was taken away. Anything painted since is still there.',
    },
    yoursRemoved: 'The host has removed marks of yours from this sheet.',
    cancelled: 'Cancelled. Nothing has changed.',
    takeBack: 'Take that back',
  },

  versions: {
    open: 'Earlier versions…',
    title: 'Earlier versions',
    detail: 'Rewinding and removing marks lose nothing. Going back keeps the present version too.',
    none: 'There are none yet. Rewinding this sheet, or removing marks from it, leaves one here.',
    /** @param {string[]} names */
    newWork: (names) => ({
      title: 'Go back, without the newer work?',
      detail:
        `What ${new Intl.ListFormat('en-GB').format(names.map((name) => `\u2068${name}\u2069`))} painted since then ` +
        'will go from the sheet. It stays in the present version, which you can return to.',
      action: 'Go back',
    }),
    /** @type {Record<string, (moment: string, name: string) => string>} by what came next */
    before: {
      rewind: (moment) => `Before the rewind to ${moment}`,
      remove_marks: (_, name) => `Before removing marks by ${name}`,
      restore: () => 'Before going back to another version',
    },
  },

  timelapse: {
    open: 'Make a timelapse…',
    short: 'Timelapse',
    title: 'Make a timelapse',
    detail: 'A video of this sheet from start to finish, without the pauses.',
    length: 'Length',
    /** @type {(seconds: number) => string} */
    seconds: (seconds) => `${seconds} seconds`,
    action: 'Make the video',
    waiting: 'Waiting for other timelapses…',
    running: 'Making the timelapse…',
    ready: 'The timelapse is ready.',
    save: 'Save it again',
  },

  logs: {
    save: 'Save the log',
    open: 'Open a log…',
    /** @type {(name: string) => string} */
    sending: (name) => `Sending ${name}…`,
    lost: 'The connection was lost. If the log was good, its sheet will appear in the list.',
  },

  /** @type {import('./text.js').HelpSection} */
  help: {
    title: 'History',
    keys: [
      [['H'], 'Open or close the timeline'],
      [['Space'], 'Play or pause'],
      [['←', '→'], 'A second back or on'],
      [['PgDn', 'PgUp'], 'A tenth of the way'],
      [['↑', '↓'], 'Faster or slower'],
    ],
    gestures: [],
  },
};
