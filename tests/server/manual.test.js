// The links between the repository's Markdown files, and from them to its other files.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { test } from 'node:test';

const ROOT = new URL('../../', import.meta.url);

const withoutCodeBlocks = (markdown) => markdown.replace(/^ *```[^]*?^ *```/gm, '');

/** The anchors that GitHub gives to a page's headings. A repeated heading gets -1, -2 and so on. */
function anchorsOf(markdown) {
  const anchors = new Set();
  for (const [, heading] of withoutCodeBlocks(markdown).matchAll(/^#{1,6} +(.+)/gm)) {
    const slug = heading
      .toLowerCase()
      .replace(/[^\p{L}\p{N}_ -]/gu, '')
      .replaceAll(' ', '-');
    let anchor = slug;
    for (let repeat = 1; anchors.has(anchor); repeat++) anchor = `${slug}-${repeat}`;
    anchors.add(anchor);
  }
  return anchors;
}

/** The targets of a page's links and images, without those that lead to other sites. */
function relativeLinksOf(markdown) {
  const prose = withoutCodeBlocks(markdown).replace(/`[^`\n]*`/g, '');
  const targets = [...prose.matchAll(/\]\(([^)\s]+)|^\[[^\]]+\]: +(\S+)/gm)].map((match) => match[1] ?? match[2]);
  return targets.filter((target) => !/^[a-z]+:/.test(target));
}

/** @param {URL} page where the Markdown is, which its links are relative to */
function brokenLinksOf(markdown, page) {
  return relativeLinksOf(markdown).filter((target) => {
    const url = new URL(target, page);
    if (!existsSync(url)) return true;
    if (!url.hash || !url.pathname.endsWith('.md')) return false;
    return !anchorsOf(readFileSync(url, 'utf8')).has(decodeURIComponent(url.hash.slice(1)));
  });
}

test('a link to a missing file or heading is found', () => {
  const markdown = '[a](README.md#limits) [b](README.md#nowhere) ![c](nowhere.png) [d](#nowhere) `[e](code.md)`';
  const broken = brokenLinksOf(markdown, new URL('README.md', ROOT));
  assert.deepEqual(broken, ['README.md#nowhere', 'nowhere.png', '#nowhere']);
});

test('every relative link in a Markdown file leads to a file and a heading that exist', () => {
  const listing = ['ls-files', '-z', '--cached', '--others', '--exclude-standard', '*.md'];
  const pages = execFileSync('git', listing, { cwd: ROOT, encoding: 'utf8' }).split('\0').filter(Boolean);
  assert.ok(pages.includes('README.md'));
  const broken = pages.flatMap((path) => {
    const page = new URL(path, ROOT);
    return brokenLinksOf(readFileSync(page, 'utf8'), page).map((target) => `${path}: ${target}`);
  });
  assert.deepEqual(broken, []);
});
