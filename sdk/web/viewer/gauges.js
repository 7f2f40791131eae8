/** @import { ThrongClient } from '../src/index.js' */
/** @import { Scene } from './scene.js' */

import { Chart } from './chart.js';
import { byId, canvasById, dot, element, setText } from './dom.js';
import { whole } from './format.js';
import { LEVELS } from './palette.js';

const BANDS = [...LEVELS, { name: 'events', colour: '#ff7ab8' }, { name: 'other', colour: '#66729a' }];
const ROUND_TRIP_COLOUR = '#c9d4f5';

/** The headline figures, the table of levels and the two charts. */
export class Gauges {
  #client;
  #bandwidth = new Chart(canvasById('bandwidth'), BANDS.map((band) => band.colour));
  #latency = new Chart(canvasById('latency'), [ROUND_TRIP_COLOUR]);
  #rows = LEVELS.map(({ name, colour }) => {
    const count = element('b');
    const kbps = element('small');
    const row = element('div', 'level', dot(colour), element('span', '', name), count, kbps);
    row.style.color = colour;
    return { row, count, kbps };
  });

  /** @param {ThrongClient} client */
  constructor(client) {
    this.#client = client;
    byId('levels').replaceChildren(...this.#rows.map(({ row }) => row).reverse());
    const key = BANDS.map(({ name, colour }) => element('span', '', dot(colour), name.replace('ground', '')));
    byId('bandwidth-key').replaceChildren(...key);
  }

  /**
   * Call it once a second, since that is what the link's statistics cover.
   * @param {number} nowMs
   */
  sample(nowMs) {
    const { kbps, roundTripMs } = this.#client.linkStats();
    const named = [...LEVELS.map(({ name }) => kbps[name]), kbps.events];
    const other = Math.max(0, kbps.total - named.reduce((sum, band) => sum + band));
    this.#bandwidth.add(nowMs, [...named, other]);
    this.#latency.add(nowMs, [roundTripMs]);
  }

  /** @param {Scene} scene */
  show(scene) {
    const { kbps, roundTripMs, loss } = this.#client.linkStats();
    setText(byId('actor-count'), whole(this.#client.actorCount));
    setText(byId('total-kbps'), whole(kbps.total));
    setText(byId('round-trip'), whole(roundTripMs));
    setText(byId('loss'), (loss * 100).toFixed(1));
    this.#rows.forEach((row, level) => {
      setText(row.count, whole(scene.levelCounts[level]));
      setText(row.kbps, whole(kbps[LEVELS[level].name]));
    });
  }
}
