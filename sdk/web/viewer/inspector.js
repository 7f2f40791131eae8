/** @import { Actor, ThrongClient } from '../src/index.js' */

import { byId, dot, element, setText } from './dom.js';
import { describe, nameOf } from './format.js';
import { LEVELS } from './palette.js';

/** The selected actor's live values. A pin brings it to the foreground, and has the server say who holds it. */
export class Inspector {
  /** @type {Actor | null} */
  actor = null;
  #client;
  /** @type {(() => void)[]} */
  #refreshers = [];

  /** @param {ThrongClient} client */
  constructor(client) {
    this.#client = client;
    this.select(null);
    client.on('types', () => this.#layOut());
  }

  /** @param {Actor | null} wanted */
  select(wanted) {
    const actor = wanted?.isAlive ? wanted : null;
    if (this.actor?.isAlive) this.#client.focus.unpin(this.actor);
    if (actor) this.#client.focus.pin(actor);
    this.actor = actor;
    this.#layOut();
  }

  /** Makes a row for each fact and each property. */
  #layOut() {
    const { actor } = this;
    this.#refreshers = [];
    byId('inspector-hint').hidden = actor !== null;
    byId('deselect').hidden = actor === null;
    setText(byId('inspected'), '');
    byId('facts').replaceChildren(...(actor ? this.#facts(actor) : []));
    byId('properties').replaceChildren(...(actor ? this.#properties(actor) : []));
    this.show();
  }

  show() {
    if (!this.actor) return;
    if (this.actor.isAlive) {
      setText(byId('inspected'), nameOf(this.actor));
      this.#refreshers.forEach((refresh) => refresh());
    } else {
      byId('inspected').append(' (gone)');
      this.actor = null;
    }
  }

  /** @param {Actor} actor */
  #facts(actor) {
    /**
     * @param {number | undefined} connection undefined until the server answers the pin, which it may ignore
     * @param {boolean} isMine
     * @param {string} nobody
     */
    const holder = (connection, isMine, nobody) => {
      if (isMine) return `you (connection ${this.#client.connectionId})`;
      if (connection === undefined) return 'not told';
      return connection === 0 ? nobody : `connection ${connection}`;
    };
    return [
      this.#row('type', () => `${actor.type.name} #${actor.id}`),
      this.#row('level', () => LEVELS[actor.level].name),
      this.#row('authority', () => holder(actor.holders?.authority, actor.hasAuthority, 'server')),
      this.#row('owner', () => holder(actor.holders?.owner, actor.isOwned, 'none')),
    ];
  }

  /** @param {Actor} actor */
  #properties(actor) {
    return actor.type.properties.map(({ name, level }) => {
      const row = this.#row(name, () => (name === 'movement' ? describePose : describe)(actor.get(name)));
      row.firstElementChild?.prepend(dot(LEVELS[level].colour));
      row.title = `Sent in the ${LEVELS[level].name} and nearer`;
      this.#refreshers.push(() => row.classList.toggle('stale', !actor.isCurrent(name)));
      return row;
    });
  }

  /**
   * @param {string} name
   * @param {() => string} read
   */
  #row(name, read) {
    const value = element('dd');
    const row = element('div', '', element('dt', '', name), value);
    row.dataset.name = name;
    this.#refreshers.push(() => setText(value, read()));
    return row;
  }
}

/** @param {Record<string, number>} pose */
function describePose({ x, y, z, yaw, pitch, roll }) {
  const angles = pitch || roll ? [yaw, pitch, roll] : [yaw];
  const place = [x, y, z].map((metres) => metres.toFixed(2)).join(', ');
  return `${place}\n${angles.map((angle) => `${angle.toFixed(0)}°`).join(', ')}`;
}
