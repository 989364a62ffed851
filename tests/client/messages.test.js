// The client's description of the messages (core/messages.js), checked against the protocol's examples.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';
import ts from 'typescript';

const vectors = JSON.parse(readFileSync(new URL('../../protocol/vectors.json', import.meta.url), 'utf8'));
const clientExamples = [
  ...vectors.good_messages.map((text) => JSON.parse(text)),
  ...vectors.least_roles.map(({ message }) => message),
];
const serverExamples = vectors.server_messages.map(({ message }) => message);
// This member stands for one that a later release might add.
delete clientExamples.find(({ type }) => type === 'hello').later;

/** Gives tsc's errors for some TypeScript, in which `M` is core/messages.js. */
function typeErrors(lines) {
  const path = fileURLToPath(new URL('examples.ts', import.meta.url));
  const source = ["import type * as M from '../../client-web/core/messages.js';", ...lines].join('\n');
  const options = { allowJs: true, strict: true, lib: ['lib.es5.d.ts'], types: [] };
  const host = ts.createCompilerHost(options);
  host.readFile = (name) => (name === path ? source : ts.sys.readFile(name));
  const program = ts.createProgram([path], options, host);
  return program
    .getSemanticDiagnostics(program.getSourceFile(path))
    .map(({ messageText }) => ts.flattenDiagnosticMessageText(messageText, ' '));
}

test("each of the protocol's examples has the members that the client gives its type", () => {
  const errors = typeErrors([
    `const sent: M.ClientMessage[] = ${JSON.stringify(clientExamples)};`,
    `const received: M.ServerMessage[] = ${JSON.stringify(serverExamples)};`,
  ]);
  assert.deepEqual(errors, []);
});

test('each type that the client can send has an example', () => {
  const types = Object.fromEntries(clientExamples.map(({ type }) => [type, true]));
  assert.deepEqual(typeErrors([`const all: Record<keyof M.ClientMessages, true> = ${JSON.stringify(types)};`]), []);
});

test('an unknown type, a missing member and a misspelt one are each a type error', () => {
  const wrong = [{ type: 'dance' }, { type: 'open' }, { type: 'rules', frozn: true }];
  const errors = typeErrors(wrong.map((message, i) => `const m${i}: M.ClientMessage = ${JSON.stringify(message)};`));
  assert.equal(errors.length, wrong.length);
});
