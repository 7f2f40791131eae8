/** @import { Actor, Property, ThrongClient } from '../src/index.js' */

import { emptyValue, isSameValue, mapReferences } from '../src/wire/values.js';
import { describe } from './describe.js';
import { byId, dot, element, setPressed, setText } from './dom.js';
import { nameOf } from './format.js';
import { LEVELS } from './palette.js';
import { ValueView } from './value-view.js';

/**
 * The selected actor, as this page is sent it. Selecting changes nothing on the server. A pin brings the actor to the foreground,
 * and has the server say who holds it.
 */
export class Inspector {
  /** @type {Actor | null} */
  actor = null;
  #isPinned = false;
  #allowsPins = true;
  #client;
  /** @type {(() => void)[]} */
  #refreshers = [];

  /** @param {ThrongClient} client */
  constructor(client) {
    this.#client = client;
    this.#layOut();
    client.on('types', () => this.#layOut());
  }

  /** A pin ends with the selection, so that no forgotten pin changes what the page is sent. @param {Actor | null} wanted */
  select(wanted) {
    const actor = wanted?.isAlive ? wanted : null;
    if (actor && actor === this.actor) return;
    if (this.#isPinned) this.togglePin();
    this.actor = actor;
    // The admin panel follows the selection.
    dispatchEvent(new CustomEvent('actor-selected', { detail: actor?.id ?? null }));
    this.#layOut();
  }

  /** @param {boolean} isAllowed whether the game lets this page pin */
  allowPins(isAllowed) {
    if (this.#isPinned && !isAllowed) this.togglePin();
    this.#allowsPins = isAllowed;
  }

  togglePin() {
    if (!this.actor || !this.#allowsPins) return;
    this.#isPinned = !this.#isPinned;
    if (this.#isPinned) this.#client.focus.pin(this.actor);
    else this.#client.focus.unpin(this.actor);
    this.show();
  }

  /** Makes a row for each fact and each property. */
  #layOut() {
    const { actor } = this;
    this.#refreshers = [];
    byId('inspector-hint').hidden = actor !== null;
    byId('deselect').hidden = actor === null;
    setText(byId('inspected'), '');
    byId('facts').replaceChildren(...(actor ? this.#facts(actor) : []));
    byId('properties').replaceChildren(...(actor ? actor.type.properties.map((property) => this.#property(actor, property)) : []));
    this.show();
  }

  show() {
    if (this.actor?.isAlive) {
      setText(byId('inspected'), nameOf(this.actor));
      this.#refreshers.forEach((refresh) => refresh());
    } else if (this.actor) {
      byId('inspected').append(' (gone)');
      this.actor = null;
      this.#isPinned = false;
    }
    byId('pin').hidden = this.actor === null;
    byId('pin').toggleAttribute('disabled', !this.#allowsPins);
    setPressed(byId('pin'), this.#isPinned);
  }

  /** @param {Actor} actor */
  #facts(actor) {
    /**
     * @param {number | undefined} connection undefined until the server answers the pin
     * @param {boolean} isMine
     * @param {string} nobody
     */
    const holder = (connection, isMine, nobody) => {
      if (isMine) return `you (connection ${this.#client.connectionId})`;
      if (!this.#isPinned) return this.#allowsPins ? 'pin to see' : 'the game forbids pins';
      if (connection === undefined) return 'not told yet';
      return connection === 0 ? nobody : `connection ${connection}`;
    };
    return [
      this.#fact('type', () => `${actor.type.name} #${actor.id}`),
      this.#fact('level', () => LEVELS[actor.level].name),
      this.#fact('authority', () => holder(actor.holders?.authority, actor.hasAuthority, 'server')),
      this.#fact('owner', () => holder(actor.holders?.owner, actor.isOwned, 'none')),
    ];
  }

  /**
   * @param {string} name
   * @param {() => string} read
   */
  #fact(name, read) {
    const value = element('dd');
    this.#refreshers.push(() => setText(value, read()));
    return rowOf(name, value);
  }

  /**
   * @param {Actor} actor
   * @param {Property} property
   */
  #property(actor, property) {
    const { name, level, shape, condition } = property;
    const view = new ValueView(`${actor.type.name}.${name}`);
    const row = rowOf(name, view.element, view.controls);
    row.firstElementChild?.prepend(dot(LEVELS[level].colour));
    row.title = `Sent in the ${LEVELS[level].name} and nearer${condition === 'group' ? ', to a group. A client is not told whether it is in that group' : ''}`;
    this.#refreshers.push(() => {
      // A value that was never sent reads as zero, which must not be shown as if it were the server's.
      const remark = actor.isCurrent(name) ? doubtAbout(actor.get(name), property) : whyNotSent(actor, property);
      row.classList.toggle('stale', remark !== null);
      if (remark !== null) view.explain(remark);
      // A rider's parent is sent as a number that means nothing to a reader.
      else if (property === actor.type.parent) view.show(actor.parent, { ...shape, kind: 'actor' });
      else view.show(actor.get(name), shape);
    });
    return row;
  }
}

/**
 * A client outside a property's group reads its empty value, and cannot tell that from a member's empty value.
 * @param {unknown} value
 * @param {Property} property
 * @returns null if the value is certainly the server's
 */
function doubtAbout(value, { condition, shape }) {
  if (condition !== 'group' || !isSameValue(value, mapReferences(shape, emptyValue(shape), () => null))) return null;
  return `sent only to a group: withheld, or ${describe(value, shape).text}`;
}

/**
 * @param {Actor} actor
 * @param {Property} property
 */
function whyNotSent(actor, { condition }) {
  if (condition === 'owner-only' && !actor.isOwned) return 'sent only to the owner';
  if (condition === 'skip-owner' && actor.isOwned) return 'not sent to the owner';
  return `not sent in the ${LEVELS[actor.level].name}`;
}

/**
 * @param {string} name
 * @param {...HTMLElement} cells
 */
function rowOf(name, ...cells) {
  const row = element('div', '', element('dt', '', name), ...cells);
  row.dataset.name = name;
  return row;
}
