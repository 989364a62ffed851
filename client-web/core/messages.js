// The types of every JSON message, in each direction. protocol/ says what the members mean.
//
// To add a message, add a member to ClientMessages or ServerMessages. tsc then checks each `room.send` and `room.on`,
// and tests/client/messages.test.js checks the list against protocol/vectors.json.

/**
 * The members of each message that the page can send, by its `type`.
 * @typedef {{
 *   hello: { version: number, hand: string, codecs: string[], token?: string, key?: string, projector?: string,
 *     name?: string, sheet?: number },
 *   ping: { at?: number },
 *   ack: { update: number },
 *   events: { sheet: number, first: number, events: SheetEvent[] },
 *   view: { x: number, y: number, width: number, height: number, scale: number, kbit?: number,
 *     video?: boolean, best?: boolean },
 *   cursor: { x?: number, y?: number },
 *   open: { sheet: number },
 *   demo: { play: boolean },
 *   rules: Partial<SettableRules>,
 *   name: { name?: string, color?: string },
 *   language: { name?: string },
 *   away: { away: boolean },
 *   rename_person: { person: number, name: string },
 *   set_role: { person: number, role: string },
 *   remove_person: { person: number },
 *   register: {},
 *   restore_person: { person: number, as: number },
 *   names: {},
 *   pick_name: { person: number },
 *   change_code: { keep?: number[] },
 *   sign_out: {},
 *   add_sheet: { name?: string, kind?: string, width?: number, height?: number, real_units?: boolean },
 *   duplicate_sheet: { sheet: number, name?: string },
 *   rename_sheet: { sheet: number, name: string },
 *   remove_sheet: { sheet: number },
 *   remove_handout: { handout: number },
 *   remove_work: { person: number },
 *   gather: { sheet: number },
 *   groups: SheetTemplate & { count?: number },
 *   each: SheetTemplate & { fresh?: boolean },
 *   place: { person: number, sheet: number },
 *   overview: { on: boolean, handout?: number },
 *   timeline: { sheet: number },
 *   replay: Steering & { sheet: number },
 *   steer: Steering,
 *   end_replay: {},
 *   who_painted: { sheet: number, x?: number, y?: number, radius?: number },
 *   rewind: { sheet: number, tick: number },
 *   remove_marks: { sheet: number, person: number, since?: number },
 *   estimate_removal: { sheet: number, since?: number },
 *   take_back: { sheet: number },
 *   restore: { sheet: number, version?: number },
 *   continue: { sheet: number, tick: number, name?: string },
 *   cancel_job: { job: number },
 *   readings: {},
 *   scene: {},
 *   preset: { name: string, sheet?: number, keep?: boolean },
 * }} ClientMessages
 */

/**
 * The members of each message that the server can send, by its `type`.
 * @typedef {{
 *   welcome: { version: number, room: { id: string, code: string }, token: string, person: number, who: number,
 *     role: string, applied: number, colors: string[], local: boolean, language?: string },
 *   pong: { at?: number },
 *   paused: {},
 *   applied: { event: number },
 *   brush: { event: number, color: string, opacity: number, left: number },
 *   refused: ServerText & { reason: string, event?: number },
 *   storage: ServerText & { ok: boolean },
 *   warning: ServerText & { sheet: number },
 *   closing: ServerText,
 *   sheets: { sheets: SheetEntry[], kinds: string[] },
 *   sheet: Sheet & SheetStatus & { ops: string[] },
 *   status: SheetStatus & { sheet: number },
 *   people: { people: Hand[], count: number },
 *   cursors: { sheet: number, cursors: Cursor[] },
 *   rights: Partial<ServerText> & { role: string, sheet: number, home: number, ops: string[], barrier?: string },
 *   rules: Rules,
 *   register: { people: RegisteredPerson[], projectors: Projector[] },
 *   names: { people: RegisteredPerson[] },
 *   picked: { person: number, name: string },
 *   load: Load,
 *   timeline: { sheet: number, end: number, older_model: boolean, versions: Version[] },
 *   replay: Partial<ServerText> & { sheet: number, source: number, who: number, steered: number, tick: number,
 *     pictured: number, end: number, speed: number, playing: boolean, exact: boolean, hash?: string },
 *   painters: { sheet: number, x?: number, y?: number, painters: Painter[] },
 *   job: Partial<ServerText> & { job: number, what: string, sheet: number, who: number, yours?: boolean,
 *     state: 'running' | 'done' | 'failed' | 'cancelled', progress: number, paused: boolean, seconds?: number },
 *   removal_estimate: { sheet: number, since: number, seconds: number, pause_seconds: number, measured: boolean },
 *   readings: Readings & { sheet: number, number: number },
 *   scene: { sheet?: number, settings?: Settings, marks?: MarkerStroke[] },
 * }} ServerMessages
 */

/**
 * A whole message of one of the types `T`, or of any type.
 * @template {keyof ClientMessages} [T=keyof ClientMessages]
 * @typedef {{ [Type in keyof ClientMessages]: { type: Type } & ClientMessages[Type] }[T]} ClientMessage
 */

/**
 * @template {keyof ServerMessages} [T=keyof ServerMessages]
 * @typedef {{ [Type in keyof ServerMessages]: { type: Type } & ServerMessages[Type] }[T]} ServerMessage
 */

/**
 * A sentence for the user (protocol/sentences.md). Every message that carries one has these members. Pass it to
 * `serverText` to show it, and test `code` and `args`, never `text`.
 * @typedef {{ text: string, code: string, args: Record<string, any> }} ServerText
 */

// Sheets.

/** @typedef {{ op: string } & Record<string, string | number | boolean>} SheetEvent A log line less `tick` and `who`. */
/** @typedef {Record<string, any>} Settings Their keys depend on the kind of sheet. */
/** @typedef {{ settings: Settings, demo: string, painter?: number }} SheetStatus */
/** @typedef {{ copy?: boolean, width?: number, height?: number }} SheetTemplate What new sheets start as. */
/**
 * @typedef {{ id: number, name: string, kind: string, width: number, height: number, owner?: number,
 *   group?: boolean, handout?: number, handed_out?: number }} SheetEntry
 */
/**
 * @typedef {{ id: number, kind: string, width: number, height: number, picture_width: number,
 *   picture_height: number }} Sheet
 */

// People and rules.

/**
 * @typedef {{ person: number, name: string, color: string, role: string, unnamed?: boolean, picked?: boolean,
 *   appointed?: boolean }} Person
 */
/** @typedef {Person & { who: number, sheet: number, link: string }} Hand One connected page. */
/** @typedef {Person & { here: boolean, own_sheet?: number }} RegisteredPerson */
/** @typedef {{ person: number, name: string, here: boolean }} Projector */
/** @typedef {[who: number, x: number, y: number, down: number]} Cursor */
/**
 * @typedef {{ frozen: boolean, watch_only: boolean, pen: number, locked: boolean, shared_fix: boolean,
 *   shared_controls: boolean, pick_names: boolean, closed: boolean, projected: number, overview: boolean,
 *   blank: boolean, inviting: boolean, tracing: boolean, kbit: number }} SettableRules
 */
/**
 * @typedef {SettableRules & { name: string, code: string, layout: string, layout_after: number, photo: number,
 *   lan: boolean, projector_key?: string }} Rules
 */
/** @typedef {{ tick_ms: number, pace: number, backlog: number, strained: boolean }} Load */

// History.

/** @typedef {{ tick?: number, speed?: number, playing?: boolean, verify?: boolean }} Steering */
/**
 * @typedef {{ version: number, cause: string, tick: number, began: number, end: number, person?: number,
 *   name?: string }} Version
 */
/**
 * @typedef {{ person: number, name: string, color: string, present: boolean, marks: number, showing: number,
 *   first: number, last: number, here?: number }} Painter
 */

// Waves.

/** @typedef {{ scale: number, values: number[] }} PackedGraph */
/** @typedef {{ number: number, color: string, points: number[] }} MarkerStroke */
/**
 * Only what has changed is present, unless `whole` is true.
 * @typedef {{ whole?: boolean, time?: number, stopwatch?: number, moving?: number[][], towed?: number[][],
 *   traces?: (PackedGraph & { id: number, from: number, to: number })[], samples?: [id: number, count: number][],
 *   screen?: PackedGraph, hits?: number[], height?: PackedGraph, density?: PackedGraph, potential?: PackedGraph,
 *   packet?: Settings, energy?: number, remaining?: number, barrier?: number, transmitted?: number,
 *   outdated?: number[], marks?: { kept: number[], strokes?: MarkerStroke[] } }} Readings
 */

export {};
