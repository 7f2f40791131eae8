const TIMEOUT_MS = 10_000;
const KEY = /^[A-Za-z0-9+/]{43}=?$/;

/** The admin port has not done what it was asked. The status is 0 if it gave no answer. */
export class Refusal extends Error {
  /**
   * @param {number} status
   * @param {string} message
   */
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}

/** The routes of the admin port that served this page. This object is the only holder of the key. */
export class Port {
  #key;

  /** @param {string} key */
  constructor(key) {
    if (!KEY.test(key)) throw new Refusal(0, 'That is not an admin key, which is one line of 44 characters.');
    this.#key = key;
  }

  /**
   * @param {'/players' | '/inspect' | '/actors' | '/calls'} route
   * @param {object} [body] makes the request a POST
   * @returns {Promise<any>}
   */
  async ask(route, body) {
    let response, json;
    try {
      response = await fetch(route, {
        method: body ? 'POST' : 'GET',
        headers: { authorization: `Bearer ${this.#key}` },
        body: body && JSON.stringify(body),
        redirect: 'error',
        signal: AbortSignal.timeout(TIMEOUT_MS),
      });
      json = JSON.parse(await response.text(), keepEveryDigit);
    } catch {
      throw new Refusal(0, 'The admin port does not answer.');
    }
    if (!response.ok) throw new Refusal(response.status, String(json.error));
    return json;
  }
}

/**
 * A long may have more digits than a number keeps.
 * @param {string} _name
 * @param {unknown} value
 * @param {{source?: string}} [context]
 */
function keepEveryDigit(_name, value, context) {
  const source = context?.source ?? '';
  return typeof value === 'number' && !Number.isSafeInteger(value) && /^-?\d+$/.test(source) ? BigInt(source) : value;
}
