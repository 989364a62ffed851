// Checks one file of the client against the oldest Safari that inkpond supports.
import { problemsOf } from './exemptions.js';
import { lackingInMarkup } from './markup.js';
import { lackingInScript } from './script.js';
import { lackingInStyle } from './style.js';

/** @type {(program: import('typescript').Program, path: string, text: string) => ReturnType<typeof problemsOf>} */
export function safariProblems(program, path, text) {
  if (path.endsWith('.css')) return problemsOf(text, lackingInStyle(text));
  if (path.endsWith('.html')) return problemsOf(text, lackingInMarkup(text));
  return problemsOf(text, lackingInScript(program, program.getSourceFile(path)));
}
