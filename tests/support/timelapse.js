// A timelapse, asked for as a page asks. Written from protocol/history.md.
import { setTimeout as sleep } from 'node:timers/promises';

const POLL_MS = 100;

function fetchAs({ server, welcome }, method, path) {
  return server.fetch(`r/${server.code}/${path}`, { method, secret: welcome.token });
}

async function accepted(pending) {
  const response = await pending;
  if (!response.ok) throw new Error((await response.text()).trim());
  return response;
}

export class Timelapse {
  static async create(client, seconds, sheet = client.sheet.id) {
    const response = await accepted(fetchAs(client, 'POST', `sheets/${sheet}/timelapses?seconds=${seconds}`));
    return new Timelapse(client, (await response.json()).timelapse);
  }

  constructor(client, id) {
    this.client = client;
    this.id = id;
  }

  request(method = 'GET') {
    return fetchAs(this.client, method, `timelapses/${this.id}.mp4`);
  }

  /** Resolves to the video's bytes. */
  async finished(timeoutMs = 120_000) {
    for (const deadline = Date.now() + timeoutMs; Date.now() < deadline; await sleep(POLL_MS)) {
      const response = await accepted(this.request());
      const bytes = Buffer.from(await response.arrayBuffer());
      if (response.status === 200) return bytes;
    }
    throw new Error('the timelapse was never finished');
  }
}
