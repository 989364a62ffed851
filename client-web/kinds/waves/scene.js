// The scene on a wave sheet as this page shows it: what the server last said, under the edits still on their way.
import { Signal, Value } from '../../core/signal.js';
import { throttle } from '../../core/throttle.js';
import { TEXT } from '../../text/text.js';
import { hasRoomFor, placingEvents, spotBeside } from './objects.js';
import { limitText, quantityOf } from './quantities.js';

/** @typedef {import('./geometry.js').SceneObject} SceneObject */
/** @typedef {{ op: string, id?: number }} Target An object; or without an id `set` or `fire`. */
/** @typedef {Record<string, string | number | boolean>} Changes */
/**
 * @typedef {{ slot: number, label: string, op: string, ids: number[], key: string, min: number, max: number,
 *   step: number }} Slider
 */

/** The server repeats the whole scene to everyone after each edit, so a drag sends only so often. */
const SEND_MS = 50;
/** An edit that the server has not echoed by then gives way to what the server says. */
const ECHO_MS = 1500;
/** The server keeps numbers to a fixed step. */
const ECHO_TOLERANCE = 1e-3;
/** Ids are drawn at random, so that two people who add at once do not clash. Presets use those below. */
const FIRST_ID = 100;
const ID_COUNT = 1e6;
const newId = () => FIRST_ID + Math.floor(Math.random() * ID_COUNT);

export const SETTINGS = { op: 'set' };
export const PACKET = { op: 'fire' };

export class Scene {
  changed = new Signal();
  /** @type {Signal<{ op: string } & Changes>} With each event of this page's, before the scene shows its effect. */
  sending = new Signal();
  /** Whether this person may change it. */
  editable = new Value(false);
  /** @type {import('../../core/messages.js').Settings} */
  settings = {};
  /** @type {SceneObject[]} */
  objects = [];
  size = { width: 1, height: 1 };

  #app;
  #kind;
  #selectedId = 0;
  /** @type {import('../../core/messages.js').Settings} */
  #reported = {};
  /** @type {Map<number | string, { target: Target, changes: Changes, unsent: Changes | null }>} */
  #edits = new Map();
  /** @type {Map<string, Target>} By key, which is all that a refusal names. */
  #lastEdited = new Map();
  #sendSoon = throttle(SEND_MS, () => this.flush());

  /**
   * @param {import('../panel.js').App} app
   * @param {string} kind it follows the current sheet while that is of this kind
   * @param {import('./kind.js').WavePhysics} physics
   */
  constructor(app, kind, physics) {
    const { room } = app;
    this.#app = app;
    this.#kind = kind;
    this.physics = physics;
    this.notify = app.notify;
    room.on('refused', (refusal) => this.isCurrent && this.#onRefusal(refusal));
    // After any message, since a replay that ends while offline also puts the sheet's settings back.
    room.channel.received.listen(() => {
      if (this.isCurrent && room.settings.get() !== this.#reported) this.#onSettings(room.settings.get());
    });
    room.ops.watch((ops) => this.editable.set(ops.includes('set') && !room.projector));
    this.editable.watch(() => this.select(0));
    room.role.watch(() => this.settings.conceal && this.changed.emit());
  }

  get isCurrent() {
    return this.#app.room.sheet.get()?.kind === this.#kind;
  }

  /** Whether this page hides the answers, which a host's own page never does. */
  get concealed() {
    const { role, projector } = this.#app.room;
    return Boolean(this.settings.conceal && (projector || role.get() !== 'host'));
  }

  /** @returns {Slider[]} */
  get sliders() {
    return this.settings.sliders ?? [];
  }

  /** Whether a demonstration or a saved scene was opened on the sheet, so that it can be reset. */
  get hasOriginal() {
    return 'original' in this.settings;
  }

  get selected() {
    return this.objects.find(({ id }) => id === this.#selectedId);
  }

  /** @param {{ width: number, height: number }} size of a sheet that has just become the current one */
  enter({ width, height }) {
    this.size = { width, height };
    this.#selectedId = 0;
    this.#edits.clear();
    this.#onSettings({});
  }

  /** @param {number} id 0 for none */
  select(id) {
    if (id === this.#selectedId) return;
    this.#selectedId = id;
    this.changed.emit();
  }

  /** @param {string} op */
  all(op) {
    return this.objects.filter((object) => object.op === op);
  }

  /** @type {(target: Target) => Record<string, any>} the present value of each of its keys */
  valuesOf(target) {
    return valuesIn(this.settings, this.objects, target);
  }

  /** @type {(target: Target) => Record<string, any>} the same, without the edits that are still on their way */
  confirmedValuesOf(target) {
    return valuesIn(this.#reported, this.#reported.objects ?? [], target);
  }

  /**
   * Sends an event at once, after any edits that were waiting.
   * @param {{ op: string } & Record<string, any>} event
   * @returns {boolean} false if the sheet would not take it now
   */
  send = (event) => {
    if (!this.#app.room.allows(event.op)) return false;
    this.flush();
    this.sending.emit(event);
    if (['clear', 'revert'].includes(event.op)) this.#edits.clear();
    return this.#app.sendCommand(event);
  };

  /**
   * @param {{ op: string } & Changes} event without an id
   * @returns {number} the new object's id, or 0 if it cannot be sent
   */
  add(event) {
    const id = newId();
    return this.send({ ...event, id }) ? id : 0;
  }

  /** @type {(target: Target, changes: Changes) => void} */
  change({ op, id }, changes) {
    if (!this.#app.room.allows(op)) return;
    this.sending.emit({ ...changes, op, ...(id && { id }) });
    const key = id ?? op;
    const old = this.#edits.get(key);
    const edit = {
      target: id ? { op, id } : { op },
      changes: { ...old?.changes, ...changes },
      unsent: { ...old?.unsent, ...changes },
    };
    this.#edits.set(key, edit);
    for (const name of Object.keys(changes)) this.#lastEdited.set(name, edit.target);
    setTimeout(() => this.#edits.get(key) === edit && this.#edits.delete(key) && this.#merge(), ECHO_MS);
    this.#sendSoon();
    this.#merge();
  }

  /** @param {SceneObject} object */
  remove({ id }) {
    if (!this.send({ op: 'remove', id })) return;
    this.#edits.delete(id);
    this.select(0);
  }

  /** @param {SceneObject} object gets a copy beside it, which is then selected */
  duplicate(object) {
    if (!hasRoomFor(this.objects, object.op)) return this.notify(TEXT.editing.noRoom);
    const id = newId();
    if (placingEvents({ ...object, ...spotBeside(this, object), id }).every(this.send)) this.select(id);
  }

  /** Sends the edits that are waiting for their turn. */
  flush() {
    for (const edit of this.#edits.values()) {
      if (edit.unsent) this.#app.sendCommand({ ...edit.target, ...edit.unsent });
      edit.unsent = null;
    }
  }

  /**
   * It may be of any edit, so all give way to what the server says.
   * @param {import('../../core/messages.js').ServerText} refusal
   */
  #onRefusal(refusal) {
    const limit = limitText(refusal, (key) => {
      const target = this.#lastEdited.get(key);
      return target && quantityOf(this, { ...target, ...this.valuesOf(target) }, key);
    });
    if (limit) this.#app.notify(limit);
    this.flush();
    this.#edits.clear();
    this.#merge();
  }

  /** @param {import('../../core/messages.js').Settings} reported */
  #onSettings(reported) {
    this.settings = this.#reported = reported;
    this.objects = reported.objects ?? [];
    for (const [key, { target, changes, unsent }] of this.#edits) {
      const values = this.valuesOf(target);
      const echoed = Object.entries(changes).every(([name, value]) => isNear(values[name], value));
      // An edit of an object that someone has removed would place it anew.
      if ((echoed && !unsent) || (target.id && !values.id)) this.#edits.delete(key);
    }
    this.#merge();
  }

  #merge() {
    const edited = (/** @type {number | string} */ key) => this.#edits.get(key)?.changes;
    const { packet, objects = [] } = this.#reported;
    this.settings = {
      ...this.#reported,
      ...edited(SETTINGS.op),
      packet: packet && { ...packet, ...edited(PACKET.op) },
    };
    this.objects = objects.map((/** @type {SceneObject} */ object) => ({ ...object, ...edited(object.id) }));
    this.changed.emit();
  }
}

/** @type {(settings: Record<string, any>, objects: SceneObject[], target: Target) => Record<string, any>} */
function valuesIn(settings, objects, { op, id }) {
  if (id) return objects.find((object) => object.id === id) ?? {};
  return (op === PACKET.op ? settings.packet : settings) ?? {};
}

/** @type {(reported: unknown, sent: unknown) => boolean} */
function isNear(reported, sent) {
  if (typeof reported !== 'number' || typeof sent !== 'number') return reported === sent;
  return Math.abs(reported - sent) <= ECHO_TOLERANCE * Math.abs(sent);
}
