// People who do things at random in one room. A seed decides what each does, though not when the server hears it.
import { Painter } from './painter.js';

const KINDS = { ink: [192, 128], ripple: [96, 64], water: [64, 32], quantum: [64, 32] };
const TOOLS = ['pen', 'brush', 'liner', 'pencil', 'sponge', 'eraser'];
const MOST_SHEETS = 8;
const MOST_GUESTS = 6;

export class Crowd {
  guests = [];
  #tokens = [];
  #state;

  static async gather(server, seed) {
    const crowd = new Crowd();
    crowd.server = server;
    crowd.#state = seed;
    crowd.host = await Painter.join(server, { key: server.hostKey });
    await crowd.host.addSheet({ width: KINDS.ink[0], height: KINDS.ink[1] });
    await crowd.host.ask({ type: 'remove_sheet', sheet: 1 });
    return crowd;
  }

  get sheets() {
    return this.host.last('sheets').sheets;
  }

  get everyone() {
    return [this.host, ...this.guests];
  }

  /** Does one thing. */
  async act() {
    const anyone = this.#pick(this.everyone);
    const acts = [
      [30, () => this.#scribble(anyone)],
      [8, () => anyone.paint({ op: this.#pick(['undo', 'redo', 'fix', 'cancel', 'calm', 'fire']) })],
      [5, () => anyone.send({ type: 'open', sheet: this.#anySheet() })],
      [3, () => this.#look(anyone)],
      [6, () => this.#arrive()],
      [3, () => this.#vanish()],
      [4, () => this.#changeScene()],
      [4, () => this.#changeSheets()],
      [4, () => this.#changeRules(anyone)],
      [3, () => this.#visitThePast(anyone)],
    ];
    let roll = this.#below(acts.reduce((sum, [weight]) => sum + weight, 0));
    await acts.find(([weight]) => (roll -= weight) < 0)[1]();
    await this.host.ask();
  }

  /** Takes the host to a sheet, once it can be painted on. */
  async open(sheet) {
    await this.host.ask({ type: 'open', sheet });
    while (this.host.last('rights').barrier) await this.host.next('rights');
  }

  /** Everyone scribbles on one sheet, so that some log is sure to have something in it. */
  async paintTogether() {
    const sheet = this.#anySheet();
    await this.open(sheet);
    this.host.paint({ op: 'down', x: 9, y: 9 });
    for (const person of this.everyone) {
      await person.ask({ type: 'open', sheet });
      this.#scribble(person);
    }
    await this.host.ask();
  }

  async finishJobs() {
    const { host } = this;
    for (const { job } of host.heard.filter(({ type }) => type === 'job')) {
      while (host.heard.findLast((message) => message.job === job).state === 'running') await host.next('job');
    }
    await host.ask();
  }

  /** Ends all strokes and replays, and stills every sheet. */
  async settle() {
    for (const person of this.everyone) {
      person.paint({ op: 'up' });
      await person.ask({ type: 'end_replay' });
    }
    for (const { id, kind } of this.sheets) {
      await this.open(id);
      this.host.paint(kind === 'ink' ? { op: 'fix' } : { op: 'set', paused: true });
    }
  }

  /** Keeps only the newest message of each type, so that a long run takes no more memory than a short one. */
  forget() {
    for (const person of this.everyone) person.forget();
  }

  #below(limit) {
    this.#state = (Math.imul(this.#state, 1664525) + 1013904223) >>> 0;
    return Math.floor((this.#state / 2 ** 32) * limit);
  }

  #pick(list) {
    return list[this.#below(list.length)];
  }

  #anySheet() {
    return this.#pick(this.sheets).id;
  }

  #place({ sheet }) {
    return { x: this.#below(sheet.width + 20) - 10, y: this.#below(sheet.height + 20) - 10 };
  }

  /** A stroke, or any part of one. */
  #scribble(person) {
    const tool = { tool: this.#pick(TOOLS), size: this.#below(11) / 10, load: this.#below(3) / 2, color: '#cc567c' };
    if (this.#below(4)) person.paint({ op: 'down', ...this.#place(person), ...(person.sheet.kind === 'ink' && tool) });
    for (let moves = this.#below(5); moves > 0; moves--) person.paint({ op: 'move', ...this.#place(person) });
    if (this.#below(3)) person.paint({ op: 'up' });
  }

  #look(person) {
    const scale = this.#pick([0.2, 0.5, 1, 3]);
    person.send({ type: 'view', ...this.#place(person), width: this.#below(200), height: this.#below(200), scale });
  }

  async #arrive() {
    if (this.guests.length === MOST_GUESTS) return;
    const token = this.#below(2) ? this.#pick(this.#tokens) : undefined;
    const guest = await Painter.join(this.server, { token });
    this.guests.push(guest);
    this.#tokens = [guest.welcome.token, ...this.#tokens].slice(0, 30);
  }

  #vanish() {
    this.guests.splice(this.#below(this.guests.length), 1)[0]?.socket.terminate();
  }

  #changeScene() {
    const { host } = this;
    const object = { id: 1 + this.#below(3), ...this.#place(host), length: 30 };
    const scenes = {
      ink: [{ op: 'clear' }, { op: 'unclear' }, { op: 'set', flow: this.#below(11) / 10 }],
      ripple: [{ op: 'wall', ...object }, { op: 'source', ...object }, { op: 'screen', ...object }, { op: 'clear' }],
      water: [{ op: 'set', rain: 20 }, { op: 'probe', id: 9, ...this.#place(host) }, { op: 'set', edge: 'free' }],
      quantum: [{ op: 'potential', ...object }, { op: 'screen', ...object }, { op: 'fire', sigma: 4 }],
    };
    host.paint(this.#pick(scenes[host.sheet.kind]));
  }

  #changeSheets() {
    const sheet = this.#anySheet();
    const kind = this.#pick(['ink', ...Object.keys(KINDS)]);
    const [width, height] = KINDS[kind];
    const changes = [
      { type: 'add_sheet', kind, width, height },
      { type: 'add_sheet', kind, width, height },
      { type: 'duplicate_sheet', sheet },
      { type: 'groups', count: 2, copy: true },
      { type: 'remove_sheet', sheet },
    ];
    this.host.send(this.sheets.length >= MOST_SHEETS ? changes.at(-1) : this.#pick(changes));
  }

  #changeRules({ welcome: { person } }) {
    const changes = [
      { type: 'rules', frozen: this.#below(4) === 0, pen: this.#below(4) ? 0 : person },
      { type: 'rules', shared_controls: this.#below(2) === 0 },
      { type: 'gather', sheet: this.#anySheet() },
      { type: 'place', person, sheet: this.#anySheet() },
      { type: 'overview', on: this.#below(2) === 0 },
    ];
    this.host.send(this.#pick(changes));
  }

  #visitThePast(anyone) {
    const sheet = this.#anySheet();
    const tick = Math.max(0, (this.host.last('update')?.tick ?? 0) - this.#below(100));
    const [sender, message] = this.#pick([
      [this.host, { type: 'rewind', sheet, tick }],
      [this.host, { type: 'restore', sheet }],
      [this.host, { type: 'remove_marks', sheet, person: anyone.welcome.person, since: tick }],
      [this.host, { type: 'who_painted', sheet }],
      [anyone, { type: 'replay', sheet, tick, playing: true, speed: this.#pick([1, 16]) }],
      [anyone, { type: 'end_replay' }],
    ]);
    sender.send(message);
  }
}
