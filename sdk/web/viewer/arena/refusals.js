/** @type {Record<string, string>} */
const WORDS = {
  vetoed: 'the server does not allow it',
  'over-limit': 'too many at once',
  'over-relay-limit': 'the server is busy',
  'outside-group': 'you are not in that group',
  'bad-view-time': 'your connection is too slow',
  'no-actor': 'it has gone',
  disconnected: 'the connection ended',
};

/**
 * Why the server refused a call, in a player's words.
 * @param {string} reason
 */
export function explain(reason) {
  return WORDS[reason] ?? reason;
}
