// Reads the pages of a PDF that Chromium has printed: their size, text and fill colours, and their pictures.
import { inflateSync } from 'node:zlib';
import { Image } from './image.js';

const MM_PER_POINT = 25.4 / 72;

/** Each numbered object's dictionary, as text, and a function that gives its stream. */
function readObjects(file) {
  const text = file.toString('latin1');
  const objects = new Map();
  const pattern = /(\d+) 0 obj\n([^]*?)(stream\n|endobj)/g;
  for (let match; (match = pattern.exec(text));) {
    const [, number, dictionary, end] = match;
    const start = pattern.lastIndex;
    if (end !== 'endobj') pattern.lastIndex += numberIn(dictionary, 'Length');
    const bytes = file.subarray(start, pattern.lastIndex);
    objects.set(Number(number), {
      dictionary,
      stream: () => (/FlateDecode/.test(dictionary) ? inflateSync(bytes) : bytes),
    });
  }
  return objects;
}

const numberIn = (dictionary, key) => Number(new RegExp(`/${key} (\\d+)`).exec(dictionary)[1]);

/** It takes only lossless RGB. */
function readImage({ dictionary, stream }) {
  if (!/FlateDecode/.test(dictionary)) throw new Error(`A picture is not lossless: ${dictionary}`);
  const [width, height, rgb] = [numberIn(dictionary, 'Width'), numberIn(dictionary, 'Height'), stream()];
  const data = Buffer.alloc(4 * width * height, 255);
  for (let at = 0; at < rgb.length; at++) data[at + Math.floor(at / 3)] = rgb[at];
  return Object.assign(new Image(), { width, height, data });
}

/** From a font's glyphs to their characters. */
function readCharacters(cmap) {
  const characters = new Map();
  const body = cmap.slice(cmap.indexOf('endcodespacerange'));
  for (const [, ...codes] of body.matchAll(/^<(\w+)> <(\w+)>(?: <(\w+)>)?$/gm)) {
    const [first, last, character] = (codes[2] ? codes : [codes[0], codes[0], codes[1]]).map((hex) =>
      parseInt(hex, 16),
    );
    for (let glyph = first; glyph <= last; glyph++)
      characters.set(glyph, String.fromCharCode(character + glyph - first));
  }
  return characters;
}

/** Only the linear part of a transform matters here. */
const multiply = ([a, b, c, d], [e, f, g, h]) => [a * e + b * g, a * f + b * h, c * e + d * g, c * f + d * h];

function readPage(objects, { dictionary }) {
  const named = (name) => objects.get(numberIn(dictionary, name));
  const [width, height] = /MediaBox \[0 0 (\S+) (\S+)\]/
    .exec(dictionary)
    .slice(1)
    .map((points) => points * MM_PER_POINT);
  const page = { width, height, text: '', pictures: [], fills: [] };
  const transforms = [[1, 0, 0, 1]];
  let characters;
  for (const line of named('Contents').stream().toString('latin1').split('\n')) {
    const words = line.split(' ');
    const operator = words.at(-1);
    if (operator === 'q') transforms.push(transforms.at(-1));
    if (operator === 'Q') transforms.pop();
    if (operator === 'cm') transforms.push(multiply(words.map(Number), transforms.pop()));
    if (operator === 'rg') page.fills.push(words.slice(-4, -1).join(' '));
    if (operator === 'Tf')
      characters = readCharacters(
        objects
          .get(numberIn(named(words[0].slice(1)).dictionary, 'ToUnicode'))
          .stream()
          .toString(),
      );
    if (operator === 'Tj')
      for (const glyph of /<(\w+)>/.exec(line)[1].match(/.{4}|.{2}/g)) page.text += characters.get(parseInt(glyph, 16));
    if (operator === 'Do') {
      const [a, b, c, d] = transforms.at(-1).map((points) => Math.abs(points) * MM_PER_POINT);
      page.pictures.push({ image: readImage(named(words[0].slice(1))), width: a + c, height: b + d, turned: b > a });
    }
  }
  return page;
}

/** Lengths are millimetres, along the page's own sides. */
export function readPdf(file) {
  const objects = readObjects(file);
  const pages = [...objects.values()].filter(({ dictionary }) => /\/Type \/Page\n/.test(dictionary));
  return pages.map((page) => readPage(objects, page));
}
