/** @import { Actor } from '../../src/index.js' */
/** @typedef {{party: string, text: string} | {join: string}} Entry a line, whose `party` is empty for the team, or a change of party */

/** The least time between two calls, which keeps them within the limits in the server's `Chat`. */
const LINE_GAP_MS = 500;
const JOIN_GAP_MS = 1000;

/** Sends what the player types in order, no faster than the server allows, and each line only to those whom it was typed for. */
export class ChatQueue {
  /** @type {Entry[]} The first is being sent. */
  #entries = [];
  #dueMs = { line: 0, join: 0 };
  #me;
  #onDone;

  /**
   * @param {() => Actor | null} me
   * @param {(entry: Entry, failure?: string) => void} onDone runs when an entry has left the queue, with the reason if it was not sent
   */
  constructor(me, onDone) {
    this.#me = me;
    this.#onDone = onDone;
  }

  /** The party that the player will be in once the queue is empty. @returns {string} */
  get party() {
    const change = this.#entries.findLast((entry) => 'join' in entry);
    return change?.join ?? this.#me()?.get('chat.partyName') ?? '';
  }

  /** The lines that have not been sent yet. */
  get waiting() {
    return this.#entries.filter((entry) => 'text' in entry).map(({ text }) => text);
  }

  /** @param {Entry} entry */
  add(entry) {
    if (this.#entries.push(entry) === 1) void this.#drain();
  }

  async #drain() {
    while (this.#entries.length > 0) {
      const [entry] = this.#entries;
      const kind = 'join' in entry ? 'join' : 'line';
      const waitMs = this.#dueMs[kind] - performance.now();
      if (waitMs > 0) await new Promise((resolve) => setTimeout(resolve, waitMs));
      this.#dueMs[kind] = performance.now() + (kind === 'join' ? JOIN_GAP_MS : LINE_GAP_MS);

      const me = this.#me();
      let failure;
      if (!me) failure = 'disconnected';
      else if ('join' in entry) await join(me, entry.join);
      // The change of party that this line was typed after has failed.
      else if (entry.party && entry.party !== me.get('chat.partyName')) failure = 'outside-group';
      else me.call(entry.party ? 'chat.party' : 'chat.team', entry.text);
      this.#entries.shift();
      this.#onDone(entry, failure);
    }
  }
}

/**
 * Asks to change party, and waits until the server has done that or refused.
 * @param {Actor} me
 * @param {string} party
 */
async function join(me, party) {
  if (me.get('chat.partyName') === party) return;
  /** @type {(() => void)[]} */
  let subscriptions = [];
  await new Promise((resolve) => {
    const done = () => resolve(undefined);
    subscriptions = [me.onChange('chat.partyName', done), me.onRefused('chat.joinParty', done), me.onEnd(done)];
    me.call('chat.joinParty', party);
  });
  subscriptions.forEach((unsubscribe) => unsubscribe());
}
