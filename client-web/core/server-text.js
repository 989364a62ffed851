// Finds the server's sentences (protocol/sentences.md) in messages and in HTTP responses.

/** @typedef {import('./messages.js').ServerText} ServerText */

/** @type {(message: Partial<ServerText>) => message is ServerText} */
export const hasText = (message) => message.text !== undefined;

/** @type {(text: string) => ServerText} for words that came without a code, as a proxy's do */
export const withoutCode = (text) => ({ text, code: 'other', args: { detail: text } });

/**
 * @param {Response} response one that refuses a request
 * @returns {Promise<ServerText>}
 */
export async function readRefusal(response) {
  const text = (await response.text()).trim();
  const [code, args] = [response.headers.get('inkpond-code'), response.headers.get('inkpond-args')];
  return code && args ? { text, code, args: JSON.parse(args) } : withoutCode(text);
}

/** The server has refused an HTTP request. */
export class RefusedError extends Error {
  /** @param {ServerText} sentence */
  constructor(sentence) {
    super(sentence.text);
    this.sentence = sentence;
  }
}
