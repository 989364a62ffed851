// Prints all of inkpond's English as one language file, for a translator to start from (docs/languages.md).
import { wholeEnglish } from '../../tests/support/languages.js';

console.log(JSON.stringify(wholeEnglish(), null, 2));
