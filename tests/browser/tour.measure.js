// usage: node tests/browser/tour.measure.js LANGUAGE FOLDER [WIDTH HEIGHT]
// Saves a screenshot of each view in a language, on a phone by default, and lists any words that are cut off.
import { LANGUAGES, readLanguage } from '../support/languages.js';
import { findCutText } from './cut-text.js';
import { tinySheetTest } from './harness.js';
import { PHONE, tour } from './tour.js';

const [locale, folder, width = PHONE.viewport.width, height = PHONE.viewport.height] = process.argv.slice(2);
if (!LANGUAGES.includes(locale) || !folder) throw new Error(`Give one of ${LANGUAGES.join(', ')}, and a folder.`);

tinySheetTest(`the tour in ${locale}`, (harness) => {
  let count = 0;
  const options = { ...PHONE, viewport: { width: Number(width), height: Number(height) }, locale };
  return tour(harness, readLanguage(locale), options, async ({ page }, name) => {
    await page.screenshot({ path: `${folder}/${String(++count).padStart(2, '0')} ${name}.png` });
    for (const fault of await page.evaluate(findCutText)) console.log(`${name}: ${fault}`);
  });
});
