// This page's own changes to wave scenes, as steps to undo and redo. A step starts as a draft: the scene before a
// gesture, and the scope of the events sent during it. Once the server has applied them, the page asks it for the
// scene, and the differences within that scope are the step. So a refused edit is no step, and values are exact.
import { Value } from '../../../core/signal.js';
import { TEXT } from '../../../text/text.js';
import { reverse } from './reverse.js';
import { differences, markerScope, rolledBack, scopeOf, snapshotOf } from './snapshot.js';

/** @typedef {import('./snapshot.js').Part} Part */
/** @typedef {import('./snapshot.js').Scope} Scope */
/** @typedef {import('./snapshot.js').Snapshot} Snapshot */
/** @typedef {import('./reverse.js').Step & { wasCalm: boolean }} Step `wasCalm`: it threw a packet onto an empty sheet */
/** @typedef {'undo' | 'redo'} Direction */
/** @typedef {Record<Direction, Step[]>} Stacks */
/** @typedef {{ before: Snapshot, scopes: Scope[], wasCalm: boolean, madeBy: 'edit' | Direction }} Draft */

const WORDS = TEXT.editing;
const MAX_STEPS = 100;
/** A quantum sheet with less probability left on it looks empty. */
const CALM_PROBABILITY = 0.01;

/** @type {(draft: Draft) => Scope} */
const scopeOfDraft =
  ({ scopes }) =>
  (name, key, part) =>
    scopes.some((scope) => scope(name, key, part));

export class EditHistory {
  canUndo = new Value(false);
  canRedo = new Value(false);

  #app;
  #scene;
  #readings;
  /** @type {Map<string, Stacks>} By sheet and original scene: a step means nothing in another demonstration. */
  #stacksByScene = new Map();
  /** @type {Stacks} */
  #stacks = { undo: [], redo: [] };
  /** @type {Draft[]} Oldest first. */
  #drafts = [];
  /** @type {Draft | null} The one that further events join. */
  #open = null;
  #inGesture = false;
  /** @type {{ down: Part, before: Snapshot, points: { x: number, y: number }[] } | null} */
  #stroke = null;
  /** One exchange with the server runs at a time. */
  #queue = Promise.resolve();

  /**
   * @param {import('../../panel.js').App} app
   * @param {import('../scene.js').Scene} scene
   * @param {import('../readings.js').Readings} readings
   */
  constructor(app, scene, readings) {
    this.#app = app;
    this.#scene = scene;
    this.#readings = readings;
    scene.sending.listen((event) => this.#record(event));
    scene.changed.listen(() => this.#followScene());
    app.pointers.committed.listen(({ event }) => scene.isCurrent && this.#recordStroke(event));
  }

  /** All that is sent from now until `endGesture` is one step. */
  beginGesture() {
    this.endGesture();
    this.#inGesture = true;
  }

  endGesture() {
    this.#inGesture = false;
    this.splitGesture();
  }

  /** What has been sent so far is a step by itself. */
  splitGesture() {
    if (!this.#open) return;
    this.#open = null;
    this.#enqueue(() => this.#settle());
  }

  /** Call it before the page shows another sheet, after which the server cannot be asked about this one. */
  leave() {
    this.#open = this.#stroke = null;
    this.#finishDrafts(this.#drafts.length, this.#shown());
  }

  undo = () => this.#take('undo');
  redo = () => this.#take('redo');

  #shown() {
    const { settings, objects } = this.#scene;
    const readings = this.#readings;
    const placed = objects.map((object) => readings.withPosition(object));
    return snapshotOf({ ...settings, objects: placed }, [...readings.marks.values()], readings.latest.outdated);
  }

  get #isCalm() {
    return (this.#readings.latest.remaining ?? 0) < CALM_PROBABILITY;
  }

  #followScene() {
    if (!this.#scene.isCurrent) return;
    const name = `${this.#app.room.sheetId} ${this.#scene.settings.original}`;
    const stacks = this.#stacksByScene.get(name) ?? { undo: [], redo: [] };
    if (stacks === this.#stacks) return;
    this.#stacksByScene.set(name, (this.#stacks = stacks));
    this.#drafts = [];
    this.#open = null;
    this.#announce();
  }

  /** @param {Part} event which is about to be sent */
  #record(event) {
    const before = this.#open?.before ?? this.#shown();
    const scope = scopeOf(event, before);
    if (scope) this.#extend(before, scope);
  }

  /** @param {Part} event of a stroke. A throw and a marker's stroke are steps, and drops are only waves. */
  #recordStroke(event) {
    if (event.op === 'down' && (event.tool === 'packet' || event.tool === 'marker'))
      this.#stroke = { down: event, before: this.#shown(), points: [] };
    if (!this.#stroke) return;
    const { down, before, points } = this.#stroke;
    if ('x' in event) points.push({ x: event.x, y: event.y });
    if (event.op === 'up' || event.op === 'cancel') this.#stroke = null;
    if (event.op !== 'up') return;
    if (down.tool === 'marker') this.#extend(before, markerScope(points, before));
    else this.#extend(this.#shown(), (name) => name === 'fire').wasCalm = this.#isCalm;
  }

  /** @type {(before: Snapshot, scope: Scope) => Draft} */
  #extend(before, scope) {
    if (!this.#open) {
      this.#drafts.push((this.#open = { before, scopes: [], wasCalm: false, madeBy: 'edit' }));
      if (!this.#inGesture) queueMicrotask(() => this.endGesture());
      this.#announce();
    }
    this.#open.scopes.push(scope);
    return this.#open;
  }

  /** @param {() => Promise<unknown>} task */
  #enqueue(task) {
    const stacks = this.#stacks;
    const run = async () => void (stacks === this.#stacks && (await task()));
    this.#queue = this.#queue.then(run, run);
  }

  /**
   * Turns the drafts of finished gestures into steps.
   * @returns {Promise<Snapshot | undefined>} the server's scene; nothing if the connection or the sheet has gone
   */
  async #settle() {
    const { room } = this.#app;
    const finished = this.#drafts.filter((draft) => draft !== this.#open);
    const stacks = this.#stacks;
    this.#scene.flush();
    await room.events.untilApplied();
    const { settings, marks = [] } = (room.live && (await room.request('scene'))) || {};
    if (!settings || !this.#scene.isCurrent || stacks !== this.#stacks) return undefined;
    const now = snapshotOf(settings, marks, this.#readings.latest.outdated);
    this.#finishDrafts(this.#drafts.filter((draft) => finished.includes(draft)).length, now);
    return now;
  }

  /** @type {(count: number, now: Snapshot) => void} */
  #finishDrafts(count, now) {
    const { undo, redo } = this.#stacks;
    for (const [i, draft] of this.#drafts.slice(0, count).entries()) {
      const { before, wasCalm, madeBy } = draft;
      const later = this.#drafts.slice(i + 1);
      const after = later.reduceRight((scene, next) => rolledBack(scene, next.before, scopeOfDraft(next)), now);
      const step = { before, wasCalm, differences: differences(before, after, scopeOfDraft(draft)) };
      if (step.differences.length === 0) continue;
      (madeBy === 'undo' ? redo : undo).push(step);
      if (madeBy === 'edit') redo.length = 0;
    }
    undo.splice(0, undo.length - MAX_STEPS);
    this.#drafts.splice(0, count);
    this.#announce();
  }

  /** @param {Direction} direction */
  #take(direction) {
    const { room, pointers, notify } = this.#app;
    if (!room.allows('set')) return;
    pointers.interrupt();
    this.endGesture();
    this.#enqueue(async () => {
      const now = await this.#settle();
      // An edit that was begun meanwhile is the last word.
      const step = now && this.#drafts.length === 0 && room.allows('set') && this.#stacks[direction].pop();
      if (!step) return;
      const { events, kept } = reverse(step, now);
      if (kept > 0) notify((events.length > 0 ? WORDS.partly : WORDS.blocked)[direction]);
      if (events.length > 0) this.#sendReversal(events, now, direction, step.wasCalm);
      this.#announce();
    });
  }

  /**
   * Taking a step back is itself a step, for the other stack.
   * @type {(events: Part[], before: Snapshot, madeBy: Direction, calms: boolean) => void}
   */
  #sendReversal(events, before, madeBy, calms) {
    const starts = events.filter(({ op }) => op === 'down').map(({ x, y }) => ({ x, y }));
    const scopes = [markerScope(starts, before), ...events.flatMap((event) => scopeOf(event, before) ?? [])];
    const throws = events.length === 1 && events[0].op === 'fire';
    this.#drafts.push({ before, scopes, wasCalm: throws && this.#isCalm, madeBy });
    for (const event of calms ? [...events, { op: 'calm' }] : events) this.#app.room.sendEvent(event);
    this.#enqueue(() => this.#settle());
  }

  #announce() {
    const isComing = (/** @type {Draft['madeBy']} */ maker) => this.#drafts.some(({ madeBy }) => madeBy === maker);
    this.canUndo.set(this.#stacks.undo.length > 0 || isComing('edit') || isComing('redo'));
    this.canRedo.set((this.#stacks.redo.length > 0 || isComing('undo')) && !isComing('edit'));
  }
}
