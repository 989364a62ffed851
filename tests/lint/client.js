// Checks the client's types, and that it uses nothing that the oldest supported Safari lacks: node tests/lint/client.js
//
// Both checks need TypeScript's checker, which takes nearly all of the time, so they share one.
import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { fileURLToPath } from 'node:url';
import ts from 'typescript';
import { safariProblems } from './safari/check.js';

const CONFIG = fileURLToPath(new URL('../tsconfig.json', import.meta.url));
const CLIENT = fileURLToPath(new URL('../../client-web', import.meta.url));

const { config } = ts.readConfigFile(CONFIG, ts.sys.readFile);
const { fileNames, options, errors } = ts.parseJsonConfigFileContent(config, ts.sys, dirname(CONFIG));
const program = ts.createProgram(fileNames, options);
const diagnostics = [...errors, ...ts.getPreEmitDiagnostics(program)];
process.stderr.write(ts.formatDiagnostics(diagnostics, ts.createCompilerHost(options)));

const problems = readdirSync(CLIENT, { recursive: true })
  .filter((name) => /\.(js|css|html)$/.test(name))
  .map((name) => join(CLIENT, name))
  .sort()
  .flatMap((path) =>
    safariProblems(program, path, readFileSync(path, 'utf8')).map(
      ({ line, message }) => `${relative('.', path)}:${line}: ${message}`,
    ),
  );
for (const problem of problems) console.error(problem);
if (problems.length > 0)
  console.error('If a use is guarded, or is only decoration, put the comment `safari-lacks NAME: REASON` before it.');
process.exitCode = diagnostics.length + problems.length > 0 ? 1 : 0;
