import { wrapDegrees } from '../wire/movement.js';

/** How fast the shown pose closes the gap that a correction leaves. A gap over MAX_BLEND_METRES is closed by a jump. */
const BLEND_SECONDS = 0.1;
const MAX_BLEND_METRES = 5;

/** Turns a prediction's steps and corrections into a smooth pose. Times are passed in arrays, so that V8 does not box them. */
export class Blend {
  #tickHz;
  #clock;
  #before = new Float64Array(6);
  #after = new Float64Array(6);
  /** The tick during which the pose moves from `#before` to `#after`. */
  #tick = 0;
  #gap = new Float64Array(6);
  #gapTime = 0;

  /** @param {number} tickHz @param {{heldSeconds: number}} clock steps are counted as if it had never stood still */
  constructor(tickHz, clock) {
    this.#clock = clock;
    this.#tickHz = tickHz;
  }

  /** @param {import('./state.js').DrivenState} before @param {import('./state.js').DrivenState} after @param {number} tick */
  setStep(before, after, tick) {
    before.readPose(this.#before);
    after.readPose(this.#after);
    for (let axis = 3; axis < 6; axis++) this.#before[axis] = this.#after[axis] - wrapDegrees(this.#after[axis] - this.#before[axis]);
    this.#tick = tick;
  }

  /**
   * Blends from the pose that was being shown, or jumps if `shown` is null.
   * @param {Float64Array | null} shown
   * @param {Float64Array} time
   */
  startFrom(shown, time) {
    const corrected = new Float64Array(6);
    this.#gap.fill(0);
    this.#gapTime = time[0] + this.#clock.heldSeconds;
    if (!shown) return;
    this.show(time, corrected);
    const gap = shown.map((value, axis) => (axis < 3 ? value - corrected[axis] : wrapDegrees(value - corrected[axis])));
    if (Math.hypot(gap[0], gap[1], gap[2]) <= MAX_BLEND_METRES) this.#gap.set(gap);
  }

  /** @param {Float64Array} time @param {Float64Array} out */
  show(time, out) {
    const steady = time[0] + this.#clock.heldSeconds;
    const share = Math.max(0, Math.min(1, steady * this.#tickHz - this.#tick));
    const left = Math.exp(Math.min(0, this.#gapTime - steady) / BLEND_SECONDS);
    for (let axis = 0; axis < 6; axis++) {
      const value = this.#after[axis] + (1 - share) * (this.#before[axis] - this.#after[axis]) + left * this.#gap[axis];
      out[axis] = axis < 3 ? value : value - 360 * Math.floor((value + 180) / 360);
    }
  }
}
