/** @typedef {{x: number, y: number, z: number}} Point */
/** @typedef {{left: number, right: number, bottom: number, top: number}} Bounds */

const TILT_RADIANS = 0.94;
const START_METRES = 92;
const MIN_METRES = 8;
const MAX_METRES = 200_000;
const EASE_SECONDS = 0.12;
/** The camera ignores smaller changes in its target's height, such as a jump. */
const HEIGHT_SLACK_METRES = 3;

/**
 * Looks north and down at a point on the ground, from a distance. The shaders repeat `project` and `unproject`.
 * Screen positions are in CSS pixels.
 */
export class Camera {
  x = 0;
  y = 0;
  z = 0;
  distance = START_METRES;
  /** From straight down. */
  tilt = TILT_RADIANS;
  isTopDown = false;
  width = 1;
  height = 1;
  #goal = { x: 0, y: 0, z: 0, distance: START_METRES };

  /** Pixels for a metre that is a metre away. It keeps the horizon above the top of the screen. */
  get focal() {
    return this.height * 0.95;
  }

  /** @param {number} seconds since the last frame */
  advance(seconds) {
    const share = 1 - Math.exp(-seconds / EASE_SECONDS);
    this.x += (this.#goal.x - this.x) * share;
    this.y += (this.#goal.y - this.y) * share;
    this.z += (this.#goal.z - this.z) * share;
    this.distance *= (this.#goal.distance / this.distance) ** share;
    this.tilt += ((this.isTopDown ? 0 : TILT_RADIANS) - this.tilt) * share;
  }

  /** @param {Point} point */
  lookAt({ x, y, z }) {
    this.#goal.x = x;
    this.#goal.y = y;
    if (Math.abs(z - this.#goal.z) > HEIGHT_SLACK_METRES) this.#goal.z = z;
  }

  /**
   * Moves at once, so that the ground stays under a dragging pointer.
   * @param {number} east
   * @param {number} north
   */
  shift(east, north) {
    this.#goal.x = this.x += east;
    this.#goal.y = this.y += north;
  }

  /**
   * @param {number} factor above 1 to move away
   * @param {Point} [anchor] a point on the ground that keeps its place on the screen
   */
  zoom(factor, anchor) {
    const goal = this.#goal;
    const distance = Math.min(MAX_METRES, Math.max(MIN_METRES, goal.distance * factor));
    if (anchor) {
      goal.x = anchor.x + ((goal.x - anchor.x) * distance) / goal.distance;
      goal.y = anchor.y + ((goal.y - anchor.y) * distance) / goal.distance;
    }
    goal.distance = distance;
  }

  /** Comes back from far away. */
  closeIn() {
    this.#goal.distance = Math.min(this.#goal.distance, START_METRES);
  }

  /** @param {Bounds} bounds */
  fit({ left, right, bottom, top }) {
    this.lookAt({ x: (left + right) / 2, y: (bottom + top) / 2, z: this.#goal.z });
    const metresPerPixel = Math.max((right - left) / (this.width * 0.6), (top - bottom) / (this.height * 0.8));
    this.zoom((metresPerPixel * this.focal) / this.#goal.distance);
  }

  /**
   * Where a point is on the screen, with the pixels for a metre there. Null if it is behind the camera.
   * @param {Point} point
   */
  project({ x, y, z }) {
    const sin = Math.sin(this.tilt);
    const cos = Math.cos(this.tilt);
    const depth = this.distance + (y - this.y) * sin - (z - this.z) * cos;
    if (depth < this.distance * 0.05) return null;
    const scale = this.focal / depth;
    const up = (y - this.y) * cos + (z - this.z) * sin;
    return { x: this.width / 2 + (x - this.x) * scale, y: this.height / 2 - up * scale, scale };
  }

  /**
   * The point on the ground under a place on the screen.
   * @param {number} screenX
   * @param {number} screenY
   * @returns {Point}
   */
  unproject(screenX, screenY) {
    const sin = Math.sin(this.tilt);
    const up = (this.height / 2 - Math.max(0, screenY)) / this.focal;
    const north = (up * this.distance) / (Math.cos(this.tilt) - up * sin);
    const east = ((screenX - this.width / 2) / this.focal) * (this.distance + north * sin);
    return { x: this.x + east, y: this.y + north, z: this.z };
  }
}
