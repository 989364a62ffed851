// Does for a test what start.js does for a page. Import it before any module that shows words.
import { setWords } from '../../client-web/text/text.js';
import { readLanguage } from '../support/languages.js';

setWords(readLanguage('en'), 'en', 'en-US');
