// Draws the floor from above: the zones, the mascots and every contestant.

import { Crowd } from 'throng-client';
import { COLOURS, HAT_COLOURS } from './looks.js';

/** @typedef {import('throng-client').Actor} Actor */

const VIEW_METRES = 90;
const ANSWER_ZONES = ['A', 'B', 'C', 'D'];
const CHEER_SECONDS = 1.5;
/** In a larger crowd the names would cover each other, so the floor shows only the player's own. */
const MAX_NAMED = 60;

export class Floor {
  #canvas;
  #pen;
  #client;
  #poses = new Float32Array(Crowd.STRIDE * 20_000);
  /** When each actor last cheered. @type {WeakMap<Actor, number>} */
  #cheers = new WeakMap();

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {import('throng-client').ThrongClient} client
   */
  constructor(canvas, client) {
    this.#canvas = canvas;
    this.#pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d'));
    this.#client = client;
    client.on('call', ({ actor, name }) => name === 'cheer' && this.#cheers.set(actor, client.time()));
  }

  /**
   * The place in the world that is under a point of the canvas.
   * @param {number} left
   * @param {number} top
   */
  pointAt(left, top) {
    const { clientWidth, clientHeight } = this.#canvas;
    return { x: (left - clientWidth / 2) / this.#scale(), y: (clientHeight / 2 - top) / this.#scale(), z: 0 };
  }

  draw() {
    const canvas = this.#canvas;
    const client = this.#client;
    canvas.width = canvas.clientWidth * devicePixelRatio;
    canvas.height = canvas.clientHeight * devicePixelRatio;
    const scale = this.#scale() * devicePixelRatio;
    // From here on the pen works in metres, with the world's y turned over.
    this.#pen.setTransform(scale, 0, 0, scale, canvas.width / 2, canvas.height / 2);
    this.#pen.textAlign = 'center';

    const [show] = client.actors('Show');
    for (const zone of client.actors('Zone')) this.#drawZone(zone, show);

    const namesAll = client.actors('Contestant').length <= MAX_NAMED;
    const count = client.crowd.fill(client.time(), this.#poses);
    for (let i = 0; i < count; i++) {
      const actor = client.crowd.actor(i);
      const x = this.#poses[i * Crowd.STRIDE];
      const y = -this.#poses[i * Crowd.STRIDE + 1];
      if (actor.type.name === 'Mascot') this.#dot(x, y, 0.5, '#454c7d');
      if (actor.type.name === 'Contestant') this.#drawContestant(actor, x, y, namesAll || actor.hasAuthority);
    }
  }

  /** Pixels of the page to a metre. */
  #scale() {
    return Math.min(this.#canvas.clientWidth, this.#canvas.clientHeight) / VIEW_METRES;
  }

  /**
   * @param {Actor} zone
   * @param {Actor} show
   */
  #drawZone(zone, show) {
    const { question, rightAnswer } = show.get('board');
    const name = zone.startupName ?? '';
    const answer = question.answers[ANSWER_ZONES.indexOf(name)];
    if (ANSWER_ZONES.includes(name) && answer === undefined) return;

    const { x, y } = zone.get('movement');
    const width = zone.get('width');
    const top = -y - width / 2;
    this.#pen.fillStyle = answer === rightAnswer ? '#1f7a4d' : '#2a3163';
    this.#pen.fillRect(x - width / 2, top, width, width);
    const label = answer === undefined ? name : `${answer} (${show.get('votes').get(answer) ?? 0} here)`;
    this.#text(label, x, top - 0.8, 2.6, width);
  }

  /**
   * @param {Actor} contestant
   * @param {number} x
   * @param {number} y
   * @param {boolean} isNamed
   */
  #drawContestant(contestant, x, y, isNamed) {
    const { hat, colour } = contestant.get('outfit');
    const radius = isNamed ? 0.8 : 0.35;
    const hasCheered = this.#client.time() - (this.#cheers.get(contestant) ?? -Infinity) < CHEER_SECONDS;
    if (hasCheered) this.#dot(x, y, 3 * radius, '#ffd45e55');
    if (contestant.hasAuthority) this.#dot(x, y, 1.5 * radius, '#ff5e5e');
    this.#dot(x, y, radius, COLOURS[colour] ?? 'white');
    this.#pen.fillStyle = HAT_COLOURS[hat] ?? 'transparent';
    this.#pen.fillRect(x - radius, y - 1.5 * radius, 2 * radius, radius);
    if (isNamed) this.#text(contestant.get('name'), x, y + 3, 1.8, 30);
  }

  /** @type {(x: number, y: number, radius: number, colour: string) => void} */
  #dot = (x, y, radius, colour) => {
    this.#pen.fillStyle = colour;
    this.#pen.beginPath();
    this.#pen.arc(x, y, radius, 0, 2 * Math.PI);
    this.#pen.fill();
  };

  /** @type {(text: string, x: number, y: number, height: number, maxWidth: number) => void} */
  #text = (text, x, y, height, maxWidth) => {
    this.#pen.fillStyle = '#eef0ff';
    this.#pen.font = `${height}px system-ui, sans-serif`;
    this.#pen.fillText(text, x, y, maxWidth);
  };
}
