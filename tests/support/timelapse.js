// A timelapse, asked for as a page asks. Written from protocol/history.md.
import { setTimeout as sleep } from 'node:timers/promises';

const POLL_MS = 100;

function call({ server, welcome }, method, path) {
  return server.fetch(`r/${server.code}/${path}`, { method, secret: welcome.token });
}

async function accepted(request) {
  const response = await request;
  if (!response.ok) throw new Error((await response.text()).trim());
  return response;
}

export class Timelapse {
  /** Of the painter's open sheet. */
  static async order(painter, seconds) {
    const response = await accepted(call(painter, 'POST', `sheets/${painter.sheet.id}/timelapses?seconds=${seconds}`));
    return new Timelapse(painter, (await response.json()).timelapse);
  }

  constructor(painter, id) {
    this.painter = painter;
    this.id = id;
  }

  ask(method = 'GET') {
    return call(this.painter, method, `timelapses/${this.id}.mp4`);
  }

  /** Resolves to the video's bytes. */
  async finished(patienceMs = 120_000) {
    for (const deadline = Date.now() + patienceMs; Date.now() < deadline; await sleep(POLL_MS)) {
      const response = await accepted(this.ask());
      const bytes = Buffer.from(await response.arrayBuffer());
      if (response.status === 200) return bytes;
    }
    throw new Error('the timelapse was never finished');
  }
}
