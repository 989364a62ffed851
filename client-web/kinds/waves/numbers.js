// Numbers as the person's locale writes them: shown, typed, and in a spreadsheet.
import { LOCALE } from '../../text/text.js';

/** Beyond these, a number is shown with an exponent. */
const SMALLEST_PLAIN = 1e-6;
const LARGEST_PLAIN = 1e12;

const DIGIT = /\p{Nd}/u;
/** The only decimal digits that Unicode does not class as such. */
const HAN_DIGITS = '〇一二三四五六七八九';
const ARABIC_DECIMAL_SIGN = '٫';
/** @type {Record<string, string>} */
const ASCII_SIGNS = { '−': '-', '－': '-', '＋': '+', '．': '.', '。': '.', '，': ',', '،': ',' };
const PLAIN_NUMBER = /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i;

/** @type {Map<string, Intl.NumberFormat>} Making one takes far longer than using it. */
const formats = new Map();

/** @type {(locale: string | undefined, options?: Intl.NumberFormatOptions) => Intl.NumberFormat} */
function formatFor(locale, options) {
  const key = JSON.stringify([locale, options]);
  const numberFormat = formats.get(key) ?? new Intl.NumberFormat(locale, options);
  formats.set(key, numberFormat);
  return numberFormat;
}

/** @type {(value: number, options: Intl.NumberFormatOptions, locale?: string) => string} with a true minus sign */
function format(value, options, locale = LOCALE) {
  const numberFormat = formatFor(locale, { useGrouping: false, ...options });
  return numberFormat.format(value === 0 ? 0 : value).replace('-', '−');
}

/** @type {(value: number, figures?: number, locale?: string) => string} without trailing zeros */
export function formatNumber(value, figures = 4, locale = undefined) {
  const size = Math.abs(value);
  if (!Number.isFinite(size) || size === 0 || (size >= SMALLEST_PLAIN && size < LARGEST_PLAIN))
    return format(value, { maximumSignificantDigits: figures }, locale);
  const [mantissa, exponent] = value.toExponential(figures - 1).split('e');
  return `${formatNumber(Number(mantissa), figures, locale)}e${format(Number(exponent), {}, locale)}`;
}

/** @type {(value: number, figures: number, locale?: string) => string} with trailing zeros, as in 1.00 */
export const formatFigures = (value, figures, locale) =>
  format(value, { minimumSignificantDigits: figures, maximumSignificantDigits: figures }, locale);

/** @type {(value: number, decimals: number, locale?: string) => string} */
export const formatFixed = (value, decimals, locale) =>
  format(value, { minimumFractionDigits: decimals, maximumFractionDigits: decimals }, locale);

/** @type {(locale?: string) => { decimal?: string, group?: string }} */
function signsOf(locale) {
  const parts = formatFor(locale).formatToParts(1234567.5);
  return Object.fromEntries(parts.map(({ type, value }) => [type, value]));
}

/** @type {(character: string) => string} */
function toAscii(character) {
  if (HAN_DIGITS.includes(character)) return String(HAN_DIGITS.indexOf(character));
  if (!DIGIT.test(character)) return ASCII_SIGNS[character] ?? character;
  // Unicode keeps each script's digits in a run from 0 to 9, and some runs follow one another.
  const code = character.codePointAt(0) ?? 0;
  let before = 0;
  while (DIGIT.test(String.fromCodePoint(code - before - 1))) before++;
  return String(before % 10);
}

/** @type {(text: string, group: string, decimal: string) => boolean} as in 12,500.5 or 1,00,000, but not 0,125 or 1,33 */
const isGrouped = (text, group, decimal) =>
  new RegExp(`^[-+]?[1-9]\\d{0,2}([${group}]\\d{2,3})*[${group}]\\d{3}([${decimal}]\\d*)?$`).test(text);

/**
 * Any script's digits will do, and so will a decimal point or comma. One that could as well mark thousands is read as
 * the locale writes it.
 * @type {(typed: string, locale?: string) => number} NaN unless it is a number
 */
export function parseNumber(typed, locale = LOCALE) {
  const { decimal, group } = signsOf(locale);
  let text = Array.from(typed.replace(/\p{Cf}/gu, '').trim(), toAscii)
    .join('')
    .replace(/(?<digit>\d)[\s'’٬](?=\d{3}(?!\d))/g, '$<digit>');
  const hasSeveralSigns = /[,.].*[,.]/.test(text);
  if (isGrouped(text, ',', '.') && (hasSeveralSigns || decimal !== ',')) text = text.replaceAll(',', '');
  else if (isGrouped(text, '.', ',') && (hasSeveralSigns || group === '.')) text = text.replaceAll('.', '');
  text = text.replace(',', '.').replace(ARABIC_DECIMAL_SIGN, '.');
  return PLAIN_NUMBER.test(text) ? Number(text) : NaN;
}

/**
 * What the locale's spreadsheets expect of a CSV file. Swiss ones want semicolons, though their decimal sign is a point.
 * By default it is the browser's locale, whichever language the person has chosen for the page.
 * @type {(locale?: string) => { separator: 'comma' | 'semicolon', decimal: 'point' | 'comma' }}
 */
export function csvFormat(locale) {
  const { decimal, group = '' } = signsOf(locale);
  if (decimal === ',') return { separator: 'semicolon', decimal: 'comma' };
  return { separator: /['’]/.test(group) ? 'semicolon' : 'comma', decimal: 'point' };
}
