import { freshContext } from './dom.js';
import { whole } from './format.js';
import { FONT, INK } from './palette.js';

const SPAN_MS = 60_000;
const MIN_AXIS_PIXELS = 32;
const PADDING_PIXELS = 6;

/** The last minute of some values, as stacked areas. */
export class Chart {
  #canvas;
  #colours;
  /** @type {{atMs: number, tops: number[]}[]} */
  #samples = [];

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {string[]} colours one for each band, from the bottom
   */
  constructor(canvas, colours) {
    this.#canvas = canvas;
    this.#colours = colours;
    freshContext(canvas);
  }

  /**
   * @param {number} nowMs
   * @param {number[]} values one for each band
   */
  add(nowMs, values) {
    let sum = 0;
    this.#samples = this.#samples.filter(({ atMs }) => nowMs - atMs <= SPAN_MS);
    this.#samples.push({ atMs: nowMs, tops: [0, ...values.map((value) => (sum += value))] });
    this.#draw(nowMs);
  }

  /** @param {number} nowMs */
  #draw(nowMs) {
    const context = freshContext(this.#canvas);
    const { clientWidth: width, clientHeight: height } = this.#canvas;
    const samples = this.#samples;
    const ceiling = roundUp(Math.max(...samples.flatMap(({ tops }) => tops)));
    context.font = `10px ${FONT}`;
    const axisPixels = Math.max(MIN_AXIS_PIXELS, Math.ceil(context.measureText(whole(ceiling)).width) + PADDING_PIXELS + 1);
    const xOf = (/** @type {number} */ atMs) => width - ((nowMs - atMs) / SPAN_MS) * (width - axisPixels);
    const yOf = (/** @type {number} */ value) => PADDING_PIXELS + (1 - value / ceiling) * (height - 2 * PADDING_PIXELS);

    context.textAlign = 'right';
    context.textBaseline = 'middle';
    for (const value of [0, ceiling / 2, ceiling]) {
      context.fillStyle = INK.line;
      context.fillRect(axisPixels, Math.round(yOf(value)), width, 1);
      context.fillStyle = INK.dim;
      context.fillText(whole(value), axisPixels - PADDING_PIXELS, yOf(value));
    }

    // From the top down, so that an empty band's line is covered by that of the one under it.
    for (let band = this.#colours.length - 1; band >= 0; band--) {
      context.beginPath();
      samples.forEach(({ atMs, tops }) => context.lineTo(xOf(atMs), yOf(tops[band + 1])));
      context.strokeStyle = this.#colours[band];
      context.lineWidth = 1.5;
      context.lineJoin = 'round';
      context.stroke();
      [...samples].reverse().forEach(({ atMs, tops }) => context.lineTo(xOf(atMs), yOf(tops[band])));
      context.fillStyle = `${this.#colours[band]}48`;
      context.fill();
    }
  }
}

/**
 * The next round number that has a whole half.
 * @param {number} value
 */
function roundUp(value) {
  const power = 10 ** Math.floor(Math.log10(Math.max(10, value)));
  return power * ([1, 2, 3, 4, 5, 6, 8].find((step) => step * power >= value) ?? 10);
}
