import { load, save } from './tab-storage.js';

const STORAGE_KEY = 'throng-identity';

/**
 * Who this tab joins as. That changes only when the user asks: by an address that names somebody, or by a button.
 *
 * What the address does not hold is kept in the tab's session storage, so that it survives a reload. A token is never left in the
 * address, where it would be bookmarked or shared.
 */
export class Identity {
  /** @type {{token: string | null, secret: string, number: string}} */
  #kept = { token: null, secret: '', number: String(1e8 + Math.floor(Math.random() * 9e8)), ...load(STORAGE_KEY) };

  /** The user's own token, or null for a guest. */
  get token() {
    return this.#kept.token;
  }

  /** What follows `guest-` in a guest's id. */
  get guestName() {
    return query().get('name') || this.#kept.number;
  }

  /** The secret in the address that the server printed. */
  get guestSecret() {
    return this.#kept.secret;
  }

  get asksToSpectate() {
    return query().has('spectate');
  }

  /** Takes on whoever the address names, and returns whether it names anybody. */
  readAddress() {
    const fragment = new URLSearchParams(location.hash.slice(1).replaceAll('+', '%2B'));
    const [token, secret] = [fragment.get('token'), fragment.get('guest')];
    const namesGuest = secret !== null || query().has('name');
    this.#keep({ secret: secret ?? this.#kept.secret });
    if (token !== null) this.useToken(token);
    else if (namesGuest) this.becomeGuest();
    return token !== null || namesGuest;
  }

  /** @param {string} token */
  useToken(token) {
    this.#keep({ token });
    // A reload would go back to any guest that the address still named.
    setParameter('name', false, '');
  }

  becomeGuest() {
    this.#keep({ token: null });
  }

  dropName() {
    setParameter('name', false);
  }

  /** @param {boolean} isAsking */
  askToSpectate(isAsking) {
    setParameter('spectate', isAsking);
  }

  /** @param {{token?: string | null, secret?: string}} changes */
  #keep(changes) {
    Object.assign(this.#kept, changes);
    save(STORAGE_KEY, this.#kept);
  }
}

function query() {
  return new URLSearchParams(location.search);
}

/**
 * Adds a parameter with no value to the address, or removes one, without loading the page again.
 * @param {string} name
 * @param {boolean} isPresent
 * @param {string} [fragment] replaces the address's own
 */
function setParameter(name, isPresent, fragment = location.hash) {
  const others = query();
  others.delete(name);
  const search = [String(others), isPresent ? name : ''].filter(Boolean).join('&');
  history.replaceState(history.state, '', location.pathname + (search && `?${search}`) + fragment);
}
