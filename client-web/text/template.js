// Fills in a message of a language file. The syntax is a subset of ICU's MessageFormat (docs/languages.md).

/** @typedef {string | number | boolean | string[]} Argument */
/** @typedef {{ name: string, type?: string, cases?: Record<string, Part[]> }} Placeholder */
/** @typedef {string | Placeholder} Part */

/** Right-to-left letters, and the marks that change the direction of writing. */
const TURNS_TEXT = /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\u{10800}-\u{10fff}\u{1e800}-\u{1efff}\p{Bidi_Control}]/u;

/**
 * @param {string} template
 * @returns {Part[]} in which the `#` of a plural has become the placeholder that it counts
 * @throws {SyntaxError} if the braces are wrong
 */
export function parseTemplate(template) {
  let rest = template;
  /** @param {RegExp} pattern */
  function take(pattern) {
    const match = pattern.exec(rest);
    rest = rest.slice(match?.[0].length ?? 0);
    return match;
  }
  /** @type {(pattern: RegExp) => RegExpExecArray} */
  function expect(pattern) {
    const match = take(pattern);
    if (!match) throw new SyntaxError(`"${template}" is wrong from "${rest}" on`);
    return match;
  }
  /** @type {(counted?: string) => Placeholder} */
  function placeholder(counted) {
    const [, name, type] = expect(/^\{(\w+)(?:\}|, *(plural|select),)/);
    if (!type) return { name };
    /** @type {Record<string, Part[]>} */
    const cases = Object.create(null);
    while (!(cases.other && take(/^ *\}/))) {
      cases[expect(/^ *(=?\w+) *\{/)[1]] = parts(type === 'plural' ? name : counted);
      expect(/^\}/);
    }
    return { name, type, cases };
  }
  /** @type {(counted?: string) => Part[]} */
  function parts(counted) {
    const found = [];
    while (rest && rest[0] !== '}') {
      if (rest[0] === '{') found.push(placeholder(counted));
      else if (counted && take(/^#/)) found.push({ name: counted });
      else found.push(expect(/^.[^{}#]*/s)[0]);
    }
    return found;
  }
  const all = parts();
  expect(/^$/);
  return all;
}

/** Keeps a name's own direction of writing from turning the sentence around it. */
const isolate = (/** @type {string} */ text) => (TURNS_TEXT.test(text) ? `\u2068${text}\u2069` : text);

export class TemplateFiller {
  #plurals;
  #lists;
  #numbers;
  /** @type {Map<string, Part[]>} The graphs fill in their labels at every frame. */
  #parsed = new Map();

  /**
   * @param {string} language of the templates
   * @param {string} locale in which numbers are written
   */
  constructor(language, locale) {
    this.#plurals = new Intl.PluralRules(language);
    this.#lists = new Intl.ListFormat(language);
    this.#numbers = new Intl.NumberFormat(locale, { useGrouping: false, maximumSignificantDigits: 15 });
  }

  /** @type {(template: string, args: Record<string, Argument>) => string} An argument is never read as a template. */
  fill(template, args) {
    const parts = this.#parsed.get(template) ?? parseTemplate(template);
    this.#parsed.set(template, parts);
    return this.#join(parts, args);
  }

  /** @type {(parts: Part[], args: Record<string, Argument>) => string} */
  #join(parts, args) {
    return parts.map((part) => (typeof part === 'string' ? part : this.#expand(part, args))).join('');
  }

  /** @type {(placeholder: Placeholder, args: Record<string, Argument>) => string} */
  #expand({ name, type, cases }, args) {
    const value = args[name];
    if (value === undefined) throw new RangeError(`A message needs the argument "${name}"`);
    if (cases) {
      const keys = type === 'plural' ? [`=${value}`, this.#plurals.select(Number(value))] : [String(value)];
      return this.#join(cases[keys.find((key) => key in cases) ?? 'other'], args);
    }
    if (Array.isArray(value)) return this.#lists.format(value.map(isolate));
    return typeof value === 'number' ? this.#numbers.format(value) : isolate(String(value));
  }
}
