/** @import { Actor } from '../../src/index.js' */
/** @import { Scene } from '../scene.js' */

/** @type {Record<string, string>} */
export const GESTURE_COLOURS = { WAVE: '#ffffff', CHEER: '#ff7ad9', CLAP: '#b6ff5c' };

/** The whole crowd is read once in this time, a share on each frame. A callback on each of 10,000 would cost far more. */
const SWEEP_SECONDS = 0.15;

/** Has each figure flash and hop as it takes up a gesture, at any level. */
export class Gestures {
  /** What was last read at each of the scene's indices. @type {Actor[]} */
  #actors = [];
  /** @type {string[]} */
  #gestures = [];
  #next = 0;
  #time = 0;

  /** @param {Scene} scene */
  update(scene) {
    const due = Math.ceil(scene.count * Math.min(1, (scene.time - this.#time) / SWEEP_SECONDS));
    this.#time = scene.time;
    for (let left = due; left > 0; left--) {
      const i = (this.#next = this.#next < scene.count ? this.#next : 0);
      const actor = scene.actors[i];
      const gesture = actor.type.propertyByName.has('gesture') ? actor.get('gesture') : 'NONE';
      if (actor === this.#actors[i] && gesture !== this.#gestures[i] && gesture in GESTURE_COLOURS) scene.flash(i, GESTURE_COLOURS[gesture]);
      this.#actors[i] = actor;
      this.#gestures[i] = gesture;
      this.#next++;
    }
  }
}
