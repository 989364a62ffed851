// Times what a host does with a term's hand-outs, and how long removing them holds up another room.
// usage: node tests/bench/handouts.js
import { Server } from '../support/server.js';
import { makeTerm, paintLesson } from '../support/term.js';
import { WireClient } from '../support/wire-client.js';
import { setTimeout as sleep } from 'node:timers/promises';

const server = await Server.start();
try {
  await makeTerm(server);
  const host = await WireClient.join(server, { key: server.hostKey });
  const other = await server.createRoom('Next door');
  const neighbour = await WireClient.join(server, { room: other.code, key: other.key });

  async function measure(name, action) {
    let [done, longest] = [false, 0];
    const probing = (async () => {
      for (; !done; await sleep(2)) {
        const asked = performance.now();
        neighbour.send({ type: 'register' });
        await neighbour.next('register');
        longest = Math.max(longest, performance.now() - asked);
      }
    })();
    const start = performance.now();
    await action();
    const took = performance.now() - start;
    await sleep(1500);
    done = true;
    await probing;
    console.log(`${name}: ${took.toFixed(0)} ms, and the other room waited up to ${longest.toFixed(0)} ms`);
  }
  const save = async (path) =>
    (await server.fetch(`r/${server.code}/${path}`, { secret: server.hostKey })).arrayBuffer();

  const { sheets } = host.last('sheets');
  const { handout, owner } = sheets[100];
  await measure('Doing nothing', () => {});
  await measure('Exporting a hand-out as JPEG', () => save(`handouts/${handout}.zip?format=jpeg`));
  await measure('Exporting a hand-out as PNG', () => save(`handouts/${handout}.zip`));
  await measure('Removing a stored hand-out', () => host.roundTrip({ type: 'remove_handout', handout }));
  await measure('Removing a pupil’s work', () => host.roundTrip({ type: 'remove_work', person: owner }));

  const pupils = await paintLesson(server, host);
  await measure('Doing nothing while thirty sheets are wet', () => {});
  const current = host.last('sheets').sheets.at(-1).handout;
  await measure('Removing a hand-out in use', () => host.roundTrip({ type: 'remove_handout', handout: current }));
  for (const client of [host, neighbour, ...pupils]) client.socket.terminate();
} finally {
  await server.close();
}
