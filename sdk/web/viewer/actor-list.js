/** @import { Actor, ThrongClient } from '../src/index.js' */
/** @import { Scene } from './scene.js' */

import { byId, dot, element, setPressed, setText } from './dom.js';
import { hasProperty, nameOf, whole } from './format.js';
import { LEVELS } from './palette.js';

const MAX_ROWS = 40;
/** No type has this name. */
const ALL = '';

/** The nearest actors, of every type or of one. Those without a position come last. */
export class ActorList {
  #client;
  #type = ALL;
  /** @type {Map<string, HTMLElement>} */
  #filters = new Map();
  /** @type {Actor[]} */
  #listed = [];
  #rows;

  /**
   * @param {ThrongClient} client
   * @param {(actor: Actor) => void} onSelect
   */
  constructor(client, onSelect) {
    this.#client = client;
    this.#rows = Array.from({ length: MAX_ROWS }, (_, index) => {
      const cells = {
        level: dot(''),
        name: element('span', 'name clip'),
        type: element('small', 'clip'),
        distance: element('span', 'distance'),
      };
      const button = element('button', '', ...Object.values(cells));
      button.hidden = true;
      button.addEventListener('click', () => onSelect(this.#listed[index]));
      return { button, ...cells };
    });
    byId('types').replaceChildren();
    byId('actors').replaceChildren(...this.#rows.map(({ button }) => button));
  }

  /**
   * @param {Scene} scene just surveyed
   * @param {Actor | null} selected
   */
  show(scene, selected) {
    const actors = this.#client.actors();
    this.#showFilters(actors);
    // Rows keep their order under the pointer, or they would be hard to click.
    if (!byId('actors').matches(':hover')) this.#listed = this.#nearest(scene, actors);

    this.#rows.forEach((row, index) => {
      const actor = this.#listed.at(index);
      row.button.hidden = !actor;
      if (!actor?.isAlive) {
        setText(row.distance, 'gone');
        return;
      }
      const at = scene.actors.indexOf(actor);
      const metres = scene.distances[at];
      row.level.style.color = LEVELS[actor.level].colour;
      setText(row.name, nameOf(actor));
      setText(row.type, actor.type.name);
      setText(row.distance, at < 0 ? '–' : metres.toFixed(metres < 100 ? 1 : 0));
      setPressed(row.button, actor === selected);
    });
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
      button.addEventListener('click', () => (this.#type = type));
      this.#filters.set(type, button);
      byId('types').append(button);
    }
    for (const [type, button] of this.#filters) {
      button.hidden = !counts.has(type) && type !== this.#type;
      setText(button, type === ALL ? 'All' : `${type} ${whole(counts.get(type) ?? 0)}`);
      setPressed(button, type === this.#type);
    }
  }
}
