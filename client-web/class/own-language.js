// Keeps a chosen language with its person, who may be on another tablet next week, and not with the tablet.
import { chooseLanguage, languageChoice, reloadIfLanguageChanged } from '../text/language-choice.js';

/**
 * A new choice belongs to whoever joins next. After that, only a host's carries over to their other rooms.
 * @param {import('../core/room.js').Room} room
 */
export function followOwnLanguage(room) {
  room.on('welcome', ({ language: stored = '' }) => {
    const owner = room.isHost ? 'host' : 'pupil';
    const choice = languageChoice();
    const applies = choice.owner === undefined || (choice.owner === 'host' && room.isHost);
    const language = (applies && choice.language) || stored;
    if (language !== stored) room.send({ type: 'language', name: language });
    chooseLanguage(language, owner);
    reloadIfLanguageChanged();
  });
}

/** Gives the language of a pupil who has no name yet to the name that they are about to pick. */
export const carryLanguageOver = () => chooseLanguage(languageChoice().language);
