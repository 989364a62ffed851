// Numbers are shown and read as each locale writes them.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import {
  csvFormat,
  formatFigures,
  formatFixed,
  formatNumber,
  parseNumber,
} from '../../client-web/kinds/waves/numbers.js';

function assertReads(locale, values) {
  for (const [text, value] of Object.entries(values)) assert.equal(parseNumber(text, locale), value, text);
}

test('a comma or a point marks thousands or decimals as the person means it', () => {
  assertReads('en-GB', {
    '1,000': 1000,
    '−12,500.5': -12500.5,
    '1 000': 1000,
    '1,33': 1.33,
    '0,125': 0.125,
    '1.000': 1,
  });
  assertReads('de', {
    '1,333': 1.333,
    '1.000': 1000,
    '12.500,5': 12500.5,
    1.33: 1.33,
    0.125: 0.125,
    '1,000.5': 1000.5,
  });
  assertReads('fr', { '1\u202f000,5': 1000.5, 1.333: 1.333 });
  assertReads('de-CH', { '1’000.5': 1000.5 });
  assertReads('en-IN', { '1,00,000': 100000 });
  for (const text of ['', 'ten', '1,2,3', '1 2', '0x10', '10²', 'Infinity', '-'])
    assert.equal(parseNumber(text, 'en-GB'), NaN, text);
});

test("any script's digits are read in any locale", () => {
  const values = {
    '٣٤٣٫٥': 343.5,
    '١٬٢٠٠': 1200,
    '۱٫۳۳': 1.33,
    '६५०': 650,
    '৯.৫': 9.5,
    '－１．５': -1.5,
    三四三: 343,
    '𝟿𝟶': 90,
  };
  for (const locale of ['en-GB', 'de', 'ar-EG']) assertReads(locale, values);
});

test('a number is shown in the way of its locale, and reads back the same', () => {
  const shown = ['en-GB', 'de', 'ar-EG', 'mr'].map((locale) => formatNumber(1234.5, 5, locale));
  assert.deepEqual(shown, ['1234.5', '1234,5', '١٢٣٤٫٥', '१२३४.५']);
  assert.deepEqual(
    [-0, -0.25, 2.5e-9].map((value) => formatNumber(value, 4, 'en')),
    ['0', '−0.25', '2.5e−9'],
  );
  assert.deepEqual([formatFigures(0.9999, 3, 'de'), formatFixed(3, 1, 'de')], ['1,00', '3,0']);
  for (const locale of ['en', 'de', 'fr', 'sv', 'he', 'ar-EG', 'fa', 'bn', 'my', 'ne', 'zh-u-nu-hanidec'])
    for (const value of [0, 1.333, -12.5, 1250, 0.0004, -2.5e-9])
      assert.equal(parseNumber(formatNumber(value, 4, locale), locale), value, `${value} in ${locale}`);
});

test('a decimal comma brings semicolons to a CSV file', () => {
  const formats = ['en-US', 'de', 'pt-BR', 'de-CH', 'ar-EG'].map((locale) =>
    Object.values(csvFormat(locale)).join(' '),
  );
  assert.deepEqual(formats, ['comma point', 'semicolon comma', 'semicolon comma', 'semicolon point', 'comma point']);
});
