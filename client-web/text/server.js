// The words for what the server says (protocol/sentences.md).

/**
 * Every sentence from the server passes through here on its way to the page. The server's own text is English, so this
 * table has no words of its own. A translation words each `code` from its `args`, and falls back on `text`.
 * @param {import('../core/messages.js').ServerText} sentence
 */
export const serverText = ({ text }) => text;
