// Writes the logs in docs/painting, and the demo's. Usage: node docs/tools/compose/write.js
import { writeFileSync } from 'node:fs';
import { URL } from 'node:url';

import { journal } from './journal/page.js';
import { paintBox } from './paint-box.js';
import { showpiece } from './showpiece.js';
import { techniques } from './techniques.js';

const write = (path, log) => writeFileSync(new URL(`../../../${path}`, import.meta.url), log);

write('server/features/demo/showpiece.jsonl', showpiece());
write('docs/painting/journal.jsonl', journal());
for (const [name, log] of [...techniques(), ...paintBox()]) write(`docs/painting/${name}.jsonl`, log);
