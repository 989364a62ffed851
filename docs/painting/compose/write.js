// Writes the logs in docs/painting. Usage: node docs/painting/compose/write.js
import { writeFileSync } from 'node:fs';
import { URL } from 'node:url';

import { showpiece } from './showpiece.js';
import { techniques } from './techniques.js';

for (const [name, log] of [['showpiece', showpiece()], ...techniques()])
  writeFileSync(new URL(`../${name}.jsonl`, import.meta.url), log);
