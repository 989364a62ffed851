// The check for Safari rejects each sort of feature that it is meant to find, and takes only exemptions with a reason.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import ts from 'typescript';
import { safariProblems } from './safari/check.js';

/** Each line, with the one feature that it must be rejected for, or null if it must pass. */
const SCRIPT = [
  ['class A { static { A.b = 1; } }', 'initialization_blocks'],
  ['/(?<!a)b/.test("");', 'lookbehind_assertion'],
  ['new RegExp(`(?<=${A})b`);', 'lookbehind_assertion'],
  ['/[a--b]/v.test("");', 'unicodeSets'],
  ['import words from "./en.json" with { type: "json" };', 'import_attributes'],
  ['/\\(?<=(?<name>a)[(?<!]/d.test(""); class B { #a; has = (b) => #a in b; }', null],

  ['[1].toSorted();', 'toSorted'],
  ['new Uint8Array(1).toReversed();', 'toReversed'],
  ['Object.groupBy([], String);', 'groupBy'],
  ['new Map().values().map(String);', 'map'],
  ['new Set().union(new Set());', 'union'],
  ['new Intl.DurationFormat("en");', 'DurationFormat'],
  ['new Intl.NumberFormat("en", { signDisplay: "always" }).formatToParts([1].at(-1));', null],
  ['[1].map(String).findLast(Boolean); Object.hasOwn({}, "a"); structuredClone(1);', null],

  ['new OffscreenCanvas(1, 1);', 'OffscreenCanvas'],
  ['window.requestIdleCallback(() => {});', 'requestIdleCallback'],
  ['AbortSignal.timeout(1);', 'timeout'],
  ['URL.canParse("a");', 'canParse'],
  ['document.querySelector("canvas")?.getContext("2d")?.reset();', 'reset'],
  ['document.querySelector("form")?.reset();', null],
  ['document.createElement("p").inert = true;', 'inert'],
  ['const { inert } = document.body;', 'inert'],
  ['Object.assign(document.body, { inert });', 'inert'],
  ['document.body.setAttribute("popover", "");', 'popover'],
  ['document.body.style.containerType = "size";', 'container-type'],
  ['document.body.focus({ preventScroll: true });', 'preventScroll'],
  ['document.body.addEventListener("scrollend", () => {});', 'scrollend'],
  ['document.createElement("search");', 'search'],
  ['element("div", { popover: true });', 'popover'],
  ['(event) => event.getCoalescedEvents();', 'getCoalescedEvents'],
  ['/** @type {any} */ (navigator).gpu;', 'gpu'],
  ['const own = { inert: 1, toSorted() {} }; own.toSorted(own.inert); (Highlight) => Highlight;', null],
  ['document.createElement("dialog").showModal(); window.addEventListener("wheel", () => {});', null],
];

const STYLE = [
  ['a { text-wrap: balance; }', 'text-wrap'],
  ['a { overflow-x: clip; }', 'clip'],
  ['a { grid-template-columns: subgrid; }', 'subgrid'],
  ['a { --tint: color-mix(in srgb, red, blue); }', 'color-mix()'],
  ['a { color: rgb(from red r g b); }', 'from'],
  ['a { height: calc(2lh + 1px); }', 'lh'],
  ['a { width: 1cqw; }', 'cqw'],
  ['a:not(:user-invalid) { color: red; }', ':user-invalid'],
  ['a::details-content { color: red; }', '::details-content'],
  ['a { b { color: red; } }', 'nesting'],
  ['@container (min-width: 1px) { a { color: red; } }', '@container'],
  ['@media (width < 1px) { a { color: red; } }', 'range_syntax'],
  ['@media (scripting: none) { a { color: red; } }', 'scripting'],
  ['a { user-select: none; }', 'user-select'],
  ['a { -webkit-user-select: none; user-select: none; cursor: grab; }', null],
  ['@supports (text-wrap: balance) { a:has(> b) { height: min(100dvh, 1px); } }', null],
];

const MARKUP = [
  ['<link rel="modulepreload" href="a.js" />', 'modulepreload'],
  ['<div inert></div>', 'inert'],
  ['<dialog><input type="color" /></dialog>', null],
];

const SOURCES = {
  'examples.js': SCRIPT.map(([line]) => line).join('\n'),
  'exempt.js': `
    // safari-lacks toSorted, toReversed: a reason, which
    // takes two lines.
    export function sort() {
      return [].toSorted().toReversed().toSpliced(0);
    }
    [].toSorted();`,
};
const options = { allowJs: true, target: ts.ScriptTarget.ES2022, lib: ['lib.es2022.d.ts', 'lib.dom.d.ts'], types: [] };
const host = ts.createCompilerHost(options, true);
const program = ts.createProgram(Object.keys(SOURCES), options, Object.assign(host, { readFile: readSource }));

function readSource(path) {
  return SOURCES[path] ?? ts.sys.readFile(path);
}

const check = (path, text = SOURCES[path]) =>
  safariProblems(program, path, text).map(({ line, message }) => `${line}: ${message.replace(/ \(.*/, '')}`);

for (const [path, examples] of Object.entries({ 'examples.js': SCRIPT, 'a.css': STYLE, 'a.html': MARKUP })) {
  test(`${path} is rejected for what Safari lacks, and for nothing else`, () => {
    assert.deepEqual(
      check(path, examples.map(([line]) => line).join('\n')),
      examples.flatMap(([, name], index) => (name ? `${index + 1}: Safari 15.4 lacks ${name}` : [])),
    );
  });
}

test('a problem says when the feature came', () => {
  const [{ message }] = safariProblems(program, 'a.css', 'a { container-type: size; }');
  assert.match(message, /css\.properties\.container-type came with Safari 16\b/);
});

test('an exemption covers only the features that it names, and only in what follows it', () => {
  assert.deepEqual(check('exempt.js'), ['5: Safari 15.4 lacks toSpliced', '7: Safari 15.4 lacks toSorted']);
  const style = 'a {\n/* safari-lacks lh: a reason. */\ntop: 1lh;\nleft: 1lh; }';
  assert.deepEqual(check('a.css', style), ['4: Safari 15.4 lacks lh']);
  assert.deepEqual(check('a.html', '<!-- safari-lacks inert: a reason. -->\n<p inert></p>'), []);
});

test('an exemption must give a reason, and must be needed', () => {
  assert.deepEqual(check('a.css', '/* safari-lacks lh */ a { top: 1lh; }'), ['1: The exemption of lh gives no reason']);
  assert.deepEqual(check('a.css', '/* safari-lacks dvh: a reason. */ a { top: 1dvh; }'), [
    '1: The exemption of dvh is not needed',
  ]);
});
