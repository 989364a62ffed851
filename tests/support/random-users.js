// People who do things at random in one room. A seed decides what each does, though not when the server receives it.
import { WireClient } from './wire-client.js';

const KINDS = { ink: [192, 128], ripple: [96, 64], water: [64, 32], quantum: [64, 32] };
const TOOLS = 'pen brush liner pencil sponge eraser flat rigger spatter mask salt dryer'.split(' ');
const MAX_SHEETS = 8;
const MAX_GUESTS = 6;

export class RandomUsers {
  guests = [];
  #tokens = [];
  #randomState;

  static async join(server, seed) {
    const users = new RandomUsers();
    users.server = server;
    users.#randomState = seed;
    users.host = await WireClient.join(server, { key: server.hostKey });
    await users.host.addSheet({ width: KINDS.ink[0], height: KINDS.ink[1] });
    await users.host.roundTrip({ type: 'remove_sheet', sheet: 1 });
    return users;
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
      [3, () => this.#changeView(anyone)],
      [6, () => this.#addGuest()],
      [3, () => this.#disconnectGuest()],
      [4, () => this.#changeScene()],
      [4, () => this.#changeSheets()],
      [4, () => this.#changeRules(anyone)],
      [3, () => this.#useHistory(anyone)],
      [3, () => this.#download()],
    ];
    let roll = this.#randomBelow(acts.reduce((sum, [weight]) => sum + weight, 0));
    await acts.find(([weight]) => (roll -= weight) < 0)[1]();
    await this.host.roundTrip();
  }

  /** Takes the host to a sheet, once it can be painted on. */
  async open(sheet) {
    await this.host.roundTrip({ type: 'open', sheet });
    while (this.host.last('rights').barrier) await this.host.next('rights');
  }

  /** Everyone scribbles on one sheet, so that some log is sure to have something in it. */
  async paintTogether() {
    const sheet = this.#anySheet();
    await this.open(sheet);
    this.host.paint({ op: 'down', x: 9, y: 9 });
    for (const person of this.everyone) {
      await person.roundTrip({ type: 'open', sheet });
      this.#scribble(person);
    }
    await this.host.roundTrip();
  }

  async finishJobs() {
    const { host } = this;
    for (const { job } of host.received.filter(({ type }) => type === 'job')) {
      while (host.received.findLast((message) => message.job === job).state === 'running') await host.next('job');
    }
    await host.roundTrip();
  }

  /** Ends all strokes and replays, and stills every sheet. */
  async settle() {
    for (const person of this.everyone) {
      person.paint({ op: 'up' });
      await person.roundTrip({ type: 'end_replay' });
    }
    for (const { id, kind } of this.sheets) {
      await this.open(id);
      this.host.paint(kind === 'ink' ? { op: 'fix' } : { op: 'set', paused: true });
    }
  }

  /** Keeps only the newest message of each type, so that a long run takes no more memory than a short one. */
  pruneReceived() {
    for (const person of this.everyone) person.pruneReceived();
  }

  #randomBelow(limit) {
    this.#randomState = (Math.imul(this.#randomState, 1664525) + 1013904223) >>> 0;
    return Math.floor((this.#randomState / 2 ** 32) * limit);
  }

  #pick(list) {
    return list[this.#randomBelow(list.length)];
  }

  #anySheet() {
    return this.#pick(this.sheets).id;
  }

  #randomPoint({ sheet }) {
    return { x: this.#randomBelow(sheet.width + 20) - 10, y: this.#randomBelow(sheet.height + 20) - 10 };
  }

  /** A stroke, or any part of one. */
  #scribble(person) {
    const tool = {
      tool: this.#pick(TOOLS),
      size: this.#randomBelow(11) / 10,
      load: this.#randomBelow(3) / 2,
      color: '#cc567c',
    };
    if (this.#randomBelow(4))
      person.paint({ op: 'down', ...this.#randomPoint(person), ...(person.sheet.kind === 'ink' && tool) });
    for (let moves = this.#randomBelow(5); moves > 0; moves--)
      person.paint({ op: 'move', ...this.#randomPoint(person) });
    if (this.#randomBelow(3)) person.paint({ op: 'up' });
  }

  #changeView(person) {
    const scale = this.#pick([0.2, 0.5, 1, 3]);
    person.send({
      type: 'view',
      ...this.#randomPoint(person),
      width: this.#randomBelow(200),
      height: this.#randomBelow(200),
      scale,
    });
  }

  async #addGuest() {
    if (this.guests.length === MAX_GUESTS) return;
    const token = this.#randomBelow(2) ? this.#pick(this.#tokens) : undefined;
    const guest = await WireClient.join(this.server, { token });
    this.guests.push(guest);
    this.#tokens = [guest.welcome.token, ...this.#tokens].slice(0, 30);
  }

  #disconnectGuest() {
    this.guests.splice(this.#randomBelow(this.guests.length), 1)[0]?.socket.terminate();
  }

  #changeScene() {
    const { host } = this;
    const object = { id: 1 + this.#randomBelow(3), ...this.#randomPoint(host), length: 30 };
    const scenes = {
      ink: [
        { op: 'clear' },
        { op: 'unclear' },
        { op: 'unmask' },
        { op: 'drawing' },
        { op: 'drawing_tile', left: this.#randomBelow(300), top: this.#randomBelow(200), pixels: 'c5Z5/Z//zzJ' },
        { op: 'set', flow: this.#randomBelow(11) / 10, tilt_y: this.#randomBelow(3) - 1 },
      ],
      ripple: [
        { op: 'wall', ...object },
        { op: 'source', ...object },
        { op: 'source', ...object, frequency: this.#randomBelow(5) / 40, on: this.#randomBelow(3) > 0 },
        { op: 'pulse', id: object.id },
        { op: 'screen', ...object },
        { op: 'section', ...object },
        { op: 'set', waves: this.#pick(['water', 'sound', 'light']), speed: 0.3, cell: 2.5e-8, conceal: true },
        { op: 'clear' },
      ],
      water: [
        { op: 'set', rain: 20 },
        { op: 'probe', id: 9, ...this.#randomPoint(host) },
        { op: 'set', edge: 'free' },
        { op: 'section', ...object },
      ],
      quantum: [
        { op: 'potential', ...object },
        { op: 'screen', ...object },
        { op: 'screen', ...object, pace: 30 },
        { op: 'set', particle: 'electron', cell: 2e-10 },
        { op: 'fire', sigma: 4 },
      ],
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
    this.host.send(this.sheets.length >= MAX_SHEETS ? changes.at(-1) : this.#pick(changes));
  }

  #changeRules({ welcome: { person } }) {
    const changes = [
      { type: 'rules', frozen: this.#randomBelow(4) === 0, pen: this.#randomBelow(4) ? 0 : person },
      { type: 'rules', shared_controls: this.#randomBelow(2) === 0 },
      { type: 'gather', sheet: this.#anySheet() },
      { type: 'place', person, sheet: this.#anySheet() },
      { type: 'overview', on: this.#randomBelow(2) === 0 },
    ];
    this.host.send(this.#pick(changes));
  }

  #useHistory(anyone) {
    const sheet = this.#anySheet();
    const tick = Math.max(0, (this.host.last('update')?.tick ?? 0) - this.#randomBelow(100));
    const [sender, message] = this.#pick([
      [this.host, { type: 'rewind', sheet, tick }],
      [this.host, { type: 'restore', sheet }],
      [this.host, { type: 'remove_marks', sheet, person: anyone.welcome.person, since: tick }],
      [this.host, { type: 'who_painted', sheet }],
      [this.host, { type: 'estimate_removal', sheet }],
      [this.host, { type: 'take_back', sheet }],
      [anyone, { type: 'replay', sheet, tick, playing: true, speed: this.#pick([1, 16]) }],
      [anyone, { type: 'end_replay' }],
    ]);
    sender.send(message);
  }

  /** Any answer will do, since the sheet may be gone or the host may have asked too often. */
  async #download() {
    const { server, host } = this;
    const ask = async (path, method) => {
      const response = await server.fetch(`r/${server.code}/${path}`, { method, secret: host.welcome.token });
      return { ok: response.ok, text: await response.text() };
    };
    const sheet = `sheets/${this.#anySheet()}`;
    const file = this.#pick(['.png', '.jsonl', '/track.jpg', '/field.npy', '/scene.jsonl', '/timelapses']);
    if (file !== '/timelapses') return ask(sheet + file);
    const { ok, text } = await ask(`${sheet}${file}?seconds=3`, 'POST');
    return ok && ask(`timelapses/${JSON.parse(text).timelapse}.mp4`);
  }
}
