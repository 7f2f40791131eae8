/** @import { Actor, ThrongClient } from '../src/index.js' */
/** @import { Scene } from './scene.js' */

import { byId, dot, element, setPressed, setText } from './dom.js';
import { hasProperty, nameOf, whole } from './format.js';
import { LEVELS } from './palette.js';

const MAX_ROWS = 40;
/** No type has this name. */
const ALL = '';

/** @typedef {Record<'button' | 'level' | 'name' | 'type' | 'distance', HTMLElement>} Row */

/**
 * The nearest actors, of every type or of one. Those without a position come last.
 *
 * A row belongs to one actor for as long as it is listed, so the focus stays with the actor. The list keeps its order while the
 * user is aiming at it, with a pointer or with the keyboard.
 */
export class ActorList {
  #client;
  #onSelect;
  #list = byId('actors');
  #type = ALL;
  #listedType = ALL;
  /** @type {Map<string, HTMLElement>} */
  #filters = new Map();
  /** In the order of the page. @type {Map<Actor, Row>} */
  #rows = new Map();
  #isPointedAt = false;
  #isTabbedInto = false;

  /**
   * @param {ThrongClient} client
   * @param {(actor: Actor) => void} onSelect
   * @param {AbortSignal} signal
   */
  constructor(client, onSelect, signal) {
    this.#client = client;
    this.#onSelect = onSelect;
    const list = this.#list;
    byId('types').replaceChildren();
    list.replaceChildren();
    // Unlike :hover, which stays on after a tap, these end when a finger lifts.
    list.addEventListener('pointerenter', () => (this.#isPointedAt = true), { signal });
    list.addEventListener('pointerleave', () => (this.#isPointedAt = false), { signal });
    // A click leaves the focus on a row too, and that must not hold the list.
    list.addEventListener('focusin', () => (this.#isTabbedInto = list.querySelector(':focus-visible') !== null), { signal });
    list.addEventListener('pointerdown', () => (this.#isTabbedInto = false), { signal });
  }

  /**
   * @param {Scene} scene just surveyed
   * @param {Actor | null} selected
   */
  show(scene, selected) {
    const actors = this.#client.actors();
    this.#showFilters(actors);
    const focused = [...this.#rows].find(([, { button }]) => button === document.activeElement)?.[0];
    const isHeld = this.#listedType === this.#type && (this.#isPointedAt || (this.#isTabbedInto && focused !== undefined));
    const listed = [...new Set([...(isHeld ? this.#rows.keys() : []), ...this.#nearest(scene, actors)])].slice(0, MAX_ROWS);
    if (focused && !listed.includes(focused)) listed.splice(MAX_ROWS - 1, 1, focused);
    this.#arrange(listed, focused);
    this.#listedType = this.#type;
    setText(byId('nearest-note'), isHeld ? 'order held · metres' : 'metres');

    for (const [actor, row] of this.#rows) {
      row.button.setAttribute('aria-current', String(actor === selected));
      if (!actor.isAlive) {
        setText(row.distance, 'gone');
        continue;
      }
      const at = scene.actors.indexOf(actor);
      const metres = scene.distances[at];
      row.level.style.color = LEVELS[actor.level].colour;
      setText(row.name, nameOf(actor));
      setText(row.type, actor.type.name);
      setText(row.distance, at < 0 ? '–' : metres.toFixed(metres < 100 ? 1 : 0));
    }
  }

  /**
   * Gives the page a row for each of these actors, in this order.
   * @param {Actor[]} listed
   * @param {Actor | undefined} focused its row would lose the focus if it were moved, so the others move around it
   */
  #arrange(listed, focused) {
    const rows = new Map(listed.map((actor) => [actor, this.#rows.get(actor) ?? this.#newRow(actor)]));
    for (const [actor, { button }] of this.#rows) if (!rows.has(actor)) button.remove();
    this.#rows = rows;
    let next = this.#list.firstElementChild;
    for (const [actor, { button }] of rows) {
      if (button === next || actor === focused) next = button.nextElementSibling;
      else this.#list.insertBefore(button, next);
    }
  }

  /** @param {Actor} actor @returns {Row} */
  #newRow(actor) {
    const cells = { level: dot(''), name: element('span', 'name clip'), type: element('small', 'clip'), distance: element('span', 'distance') };
    const button = element('button', '', ...Object.values(cells));
    button.addEventListener('click', () => actor.isAlive && this.#onSelect(actor));
    return { button, ...cells };
  }

  /**
   * @param {Scene} scene
   * @param {Actor[]} actors
   */
  #nearest({ count, distances, actors: placed }, actors) {
    const isWanted = (/** @type {Actor} */ actor) => this.#type === ALL || actor.type.name === this.#type;
    /** @type {number[]} */
    const best = [];
    for (let i = 0; i < count; i++) {
      if ((best.length === MAX_ROWS && distances[i] >= distances[best[MAX_ROWS - 1]]) || !isWanted(placed[i])) continue;
      const place = best.findIndex((other) => distances[other] > distances[i]);
      best.splice(place < 0 ? best.length : place, 0, i);
      best.length = Math.min(best.length, MAX_ROWS);
    }
    const nearest = best.map((index) => placed[index]);
    if (nearest.length === MAX_ROWS) return nearest;
    const unplaced = actors.filter((actor) => isWanted(actor) && !hasProperty(actor, 'movement'));
    return nearest.concat(unplaced).slice(0, MAX_ROWS);
  }

  /** @param {Actor[]} actors */
  #showFilters(actors) {
    const counts = new Map([[ALL, actors.length]]);
    for (const { type } of actors) counts.set(type.name, (counts.get(type.name) ?? 0) + 1);
    for (const type of counts.keys()) {
      if (this.#filters.has(type)) continue;
      const button = element('button');
      button.addEventListener('click', () => (this.#type = type === this.#type ? ALL : type));
      this.#filters.set(type, button);
      byId('types').append(button);
    }
    for (const [type, button] of this.#filters) {
      button.hidden = !counts.has(type) && type !== this.#type && button !== document.activeElement;
      setText(button, type === ALL ? 'All' : `${type} ${whole(counts.get(type) ?? 0)}`);
      setPressed(button, type === this.#type);
    }
  }
}
