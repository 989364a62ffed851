// The words about the connection, and about joining a room.

export const connection = {
  connecting: 'Connecting…',
  asking: 'Not connected',
  live: 'Connected',
  lost: 'The connection is lost. Trying again…',
  blocked: 'This network blocks WebSockets, which inkpond needs. Try another network, or ask whoever runs this one.',
  busy: (/** @type {string} */ reason) => `Please wait: ${reason}. Trying again…`,
  refused: 'Not connected',
  refusedBecause: (/** @type {string} */ reason) =>
    `You cannot join: ${reason.replace(/\.$/, '')}. Check the link, or ask your host.`,
  removed: 'The host has taken you out of this room.',
  keyless: 'This address does not open the projector here. The host has its link, under Invite.',
  withdrawn: 'You are no longer a host here. To host again, open the room’s present host link.',
  joinToPaint: 'Join as a painter',
  retry: 'Try again',
  waiting: 'Your strokes are waiting.',
  unsent: {
    offline: 'That was not done, because there is no connection. Try again once it is back.',
    doubtful: 'The connection went just then, so your last change may not have been made.',
  },
  dropped: 'Your last strokes did not reach the sheet.',
};
