/** @import { Disconnect } from '../src/index.js' */
/** @import { Identity } from './identity.js' */

import { byId, setText } from './dom.js';

/** @type {Record<Disconnect['reason'], string>} */
const REASONS = {
  closed: 'The connection was closed.',
  'no-answer': 'The gateway did not answer.',
  'timed-out': 'Nothing was heard for too long.',
  'wrong-version': 'The gateway speaks another version of the protocol. Reload the page.',
  'bad-token': 'That is not a token for this gateway.',
  'expired-token': 'The token has expired.',
  full: 'The gateway has no room for another player.',
  refused: 'The game did not admit this player.',
  incompatible: 'The client and the server disagree about a type.',
  overflow: 'Messages were sent faster than they were taken.',
  'protocol-error': 'One end sent something that the protocol forbids.',
  'server-gone': 'The server stopped, or the connection to it broke.',
  'token-in-use': 'Another connection has that token. A token is good for one.',
  'rate-limited': 'The gateway was sent too many requests. Wait a moment before you try again.',
  kicked: 'The server removed this player from the game.',
  banned: 'This player is banned from the game.',
};
const REFUSALS = [
  'wrong-version', 'bad-token', 'expired-token', 'full', 'refused', 'incompatible',
  'token-in-use', 'rate-limited', 'kicked', 'banned',
];

/** The dialog that explains the connection's state. It offers to rejoin as the same player, or to become another. */
export class JoinDialog {
  #identity;
  #wasAdmitted = false;
  /** What the second button does to the identity before it joins. @type {() => void} */
  #change = () => {};

  /**
   * @param {Identity} identity
   * @param {() => void} join
   */
  constructor(identity, join) {
    this.#identity = identity;
    const input = /** @type {HTMLInputElement} */ (byId('token'));
    byId('rejoin').addEventListener('click', join);
    byId('join-otherwise').addEventListener('click', () => {
      this.#change();
      join();
    });
    byId('token-form').addEventListener('submit', (event) => {
      event.preventDefault();
      const token = input.value.trim();
      input.value = '';
      if (!token) return;
      identity.useToken(token);
      join();
    });
  }

  connecting() {
    this.#wasAdmitted = false;
    this.offerWorld('', '');
    this.#show('Connecting', `Joining the world at ${location.host}.`, '', false);
  }

  /** @param {boolean} hasWholeWorld @param {boolean} [isPlayback] */
  admitted(hasWholeWorld, isPlayback = false) {
    this.#wasAdmitted = true;
    byId('dialog').hidden = true;
    showState(hasWholeWorld ? (isPlayback ? 'Playback' : 'Live') : 'Joining', hasWholeWorld ? 'good' : 'waiting');
  }

  /** The world stays in view, since it is kept. */
  reconnecting() {
    showState('Reconnecting', 'waiting');
  }

  /**
   * Links to the viewer of a world that the game has sent this player to.
   * @param {string} gateway as `host:port`, or empty for no link
   * @param {string} token
   */
  offerWorld(gateway, token) {
    const link = /** @type {HTMLAnchorElement} */ (byId('travel'));
    link.hidden = !gateway;
    link.href = gateway ? `${location.protocol}//${gateway}/#token=${encodeURIComponent(token)}` : '';
    setText(link, `Travel to ${gateway}`);
  }

  /** @param {string} detail the gateway's reason for giving no guest token */
  needsToken(detail) {
    this.#show('Token needed', 'The gateway gave no guest token. Paste one from “throng token”.', detail, true);
  }

  /** @param {string} detail the gateway's rule for names */
  refusedName(detail) {
    this.#show('Name not allowed', 'The gateway did not take the name in this page’s address.', detail, true);
    byId('rejoin').hidden = true;
    this.#offer('Join without it', () => this.#identity.dropName());
  }

  /**
   * @param {Disconnect['reason']} reason
   * @param {string} detail
   */
  ended(reason, detail) {
    const title = this.#wasAdmitted ? 'Cut off' : REFUSALS.includes(reason) ? 'Refused' : 'Not connected';
    this.#show(title, REASONS[reason], detail, true);
    const identity = this.#identity;
    if (identity.token !== null) this.#offer('Join as a guest', () => identity.becomeGuest());
    else if (identity.asksToSpectate && reason === 'refused') this.#offer('Join as a player', () => identity.askToSpectate(false));
  }

  /**
   * Shows the second button.
   * @param {string} label
   * @param {() => void} change
   */
  #offer(label, change) {
    this.#change = change;
    setText(byId('join-otherwise'), label);
    byId('join-otherwise').hidden = false;
  }

  /**
   * @param {string} title
   * @param {string} text
   * @param {string} detail
   * @param {boolean} hasFailed
   */
  #show(title, text, detail, hasFailed) {
    showState(title, hasFailed ? 'bad' : 'waiting');
    setText(byId('dialog-title'), title);
    setText(byId('dialog-text'), text);
    setText(byId('dialog-detail'), detail);
    const { token, guestName } = this.#identity;
    setText(byId('dialog-who'), token === null ? `This tab joins as guest-${guestName}.` : 'This tab joins with the token that it was given.');
    byId('join-otherwise').hidden = true;
    setText(byId('rejoin'), this.#wasAdmitted ? 'Rejoin' : 'Try again');
    byId('rejoin').hidden = byId('token-form').hidden = !hasFailed;
    byId('dialog').hidden = false;
  }
}

/**
 * @param {string} text
 * @param {'good' | 'waiting' | 'bad'} tone
 */
function showState(text, tone) {
  setText(byId('state'), text);
  byId('state').dataset.tone = tone;
}
