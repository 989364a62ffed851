// A room with a term's sheets in it: one painted lesson, which is then copied in the room's file for each further week.
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { until } from './server.js';
import { line, WASH, WireClient } from './wire-client.js';

const [PUPILS, WEEKS] = [30, 40];
const COLOURS = ['#446bb8', '#c8452f', '#3f8a55', '#d9a21b'];

/** Hands out a sheet each to thirty new pupils, who paint on them. Resolves to the pupils. */
export async function paintLesson(server, host) {
  await host.roundTrip({ type: 'each', fresh: true });
  const pupils = [];
  for (let i = 0; i < PUPILS; i++) {
    const pupil = await WireClient.join(server, { name: `Pupil ${i + 1}`, acknowledges: false });
    for (let y = 100; y < 700; y += 200)
      pupil.paint(...line([100, y], [1200, 700 - i * 20], { ...WASH, color: COLOURS[i % COLOURS.length] }));
    await pupil.roundTrip();
    pupils.push(pupil);
  }
  await host.roundTrip();
  return pupils;
}

/** Fills the server's only room, and restarts it. Resolves to the pupils' tokens. */
export async function makeTerm(server) {
  const host = await WireClient.join(server, { key: server.hostKey });
  const pupils = await paintLesson(server, host);
  for (const pupil of pupils) pupil.paint({ op: 'fix' });
  await until(async () => (await server.metric('inkpond_awake_sheets')) === 0);
  await server.stop();
  const script = `
    CREATE TEMP TABLE copy AS SELECT sheet.id + value * ${PUPILS} AS id, value AS week, sheet.id AS source,
      branch.id AS parent, (SELECT max(tick) FROM keyframe WHERE branch = branch.id) AS tick
      FROM sheet JOIN branch ON branch.sheet = sheet.id, generate_series(1, ${WEEKS - 1}) WHERE owner;
    INSERT INTO sheet SELECT copy.id, name, header, owner, 0, handout + week * ${PUPILS}, handed_out + week * 604800
      FROM copy JOIN sheet ON sheet.id = source;
    UPDATE sheet SET handed_out = handed_out - ${WEEKS} * 604800 WHERE owner;
    INSERT INTO branch SELECT id + 100, id, 0, parent, tick, 'copy', NULL, 0 FROM copy;
    INSERT INTO keyframe SELECT id + 100, copy.tick, size
      FROM copy JOIN keyframe ON branch = parent AND keyframe.tick = copy.tick;
    INSERT INTO plane SELECT copy.id * 100000 + plane.id, copy.id + 100, copy.tick, position, name, size
      FROM copy JOIN plane ON branch = parent AND plane.tick = copy.tick;
    INSERT INTO piece SELECT plane.id, offset, chunk
      FROM plane JOIN piece ON piece.plane = plane.id % 100000 WHERE plane.id > 100000;
    UPDATE rule SET value = value + ${(WEEKS - 1) * PUPILS} WHERE name = 'own_after';`;
  execFileSync('sqlite3', [join(server.data, `${host.welcome.room.id}.room`), script]);
  await server.restart();
  return pupils.map(({ welcome }) => welcome.token);
}
