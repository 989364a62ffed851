// The words of the front page and of the owner's page.

export const home = {
  tagline: 'Wet ink and real waves, shared.',
  code: 'Type the code that your host shows',
  join: 'Join',
  length: 'A code has six letters and digits.',
  unknown: 'No room has that code. Check it and try again.',
  throttled: 'Too many wrong codes have come from your network. Wait a moment, then try again.',
  unreachable: 'The server does not answer. Check your Wi-Fi and try again.',
  hosting: 'Hosting today?',
  manage: 'Manage rooms',
  make: 'Make a room',
  makeQuestion: { title: 'Make a room', detail: 'Give it a name that your group will know.', action: 'Make it' },
  roomName: 'Name of the room',
  made: {
    title: 'Keep your host link',
    detail: 'It makes you the host on any device, so save it somewhere safe and show it to nobody.',
    action: 'Go to the room',
  },
  newLink: 'New host link',
  newLinkQuestion: {
    title: 'Make a new host link?',
    detail:
      'The old link stops working, and the room’s other hosts and co-hosts stop being hosts. Whoever had it knows the code, so change that too if they should stay out.',
    action: 'Make a new link',
  },
  newLinkMade: {
    title: 'The new host link',
    detail: 'Keep it where pupils cannot see it. The server’s owner can look it up again.',
    action: 'Done',
  },
  hostLink: 'Host link',
};

/** @typedef {(name: string) => string} About */

export const owner = {
  title: 'Rooms',
  front: 'Front page',
  key: 'The owner’s link or key',
  keyHint: 'inkpond prints it when it starts. The command “inkpond links” prints it again.',
  unlock: 'Show the rooms',
  newName: 'Name of a new room',
  example: 'Class 4B, Tuesday club…',
  find: 'Find a room by name or code',
  none: 'There are no rooms yet.',
  noMatch: 'No room matches.',
  unnamed: 'First room',
  damaged: 'Unreadable room',
  /** @type {About} */
  problem: (cause) => `Its file cannot be read, and is left as it is: ${cause}.`,
  count: (/** @type {number} */ count) => (count === 1 ? '1 room' : `${count} rooms`),
  here: (/** @type {number} */ count) => `${count} here now`,
  /** @type {About} */
  used: (when) => `Last used ${when}`,
  /** @type {Record<string, string>} */
  reach: {
    loopback: 'Only this computer can reach these rooms. Start inkpond with --lan to let others in.',
    offline: 'This computer is on no network, so nobody else can reach these rooms.',
    wsl: 'inkpond runs inside WSL. If others cannot reach it, forward its port and start it with --public-url.',
    container: 'inkpond runs inside a container. If others cannot reach it, start it with --public-url.',
  },
  open: 'Open',
  /** @type {(action: string, name: string) => string} */
  actionOn: (action, name) => `${action}: ${name}`,
  linkDetail: 'Whoever opens this link becomes a host of the room. Pupils need only the code.',
  done: 'Done',
  export: 'Export all sheets',
  rename: 'Rename',
  delete: 'Delete',
  /** @type {(name: string, people: number) => { title: string, detail: string, action: string }} */
  deleteQuestion: (name, people) => ({
    title: `Delete “${name}”?`,
    detail: `Its sheets, their history and its people are removed for good.${people > 0 ? ' Everyone in it now is sent away.' : ''}`,
    action: 'Delete the room',
  }),
  /** @type {About} */
  made: (name) => `“${name}” is ready.`,
  /** @type {About} */
  exporting: (name) => `Packing “${name}”…`,
  /** @type {About} */
  exported: (name) => `“${name}” is exported.`,
  /** @type {About} */
  renamed: (name) => `The room is now “${name}”.`,
  /** @type {About} */
  deleted: (name) => `“${name}” is deleted.`,
};
