/** @import { Actor, ThrongClient } from '../src/index.js' */
/** @import { Bounds, Camera, Point } from './camera.js' */

import { FOREGROUND, MIDGROUND } from './palette.js';

/** Floats for an actor in `Scene.poses`: x, y, z, yaw, pitch, roll. */
export const STRIDE = 6;

const PICK_PIXELS = 18;
const SPEED_EASE_SECONDS = 0.15;
const FLASH_SECONDS = 1.2;

/** This frame's crowd in flat arrays, all in the crowd's order. Indices hold only during the frame. */
export class Scene {
  count = 0;
  time = 0;
  poses = new Float32Array(0);
  /** Along the actor's heading, in metres a second. */
  speeds = new Float32Array(0);
  /** How much of each actor's flash is left, from 1 down to 0, and its colour as 0xrrggbb. */
  flashes = new Float32Array(0);
  flashColours = new Float32Array(0);
  /** @type {Actor[]} */
  actors = [];

  // The results of the last survey.
  levelCounts = [0, 0, 0];
  /** By level, how far from the viewpoint it would reach if it held exactly the nearest actors; 0 if it has no edge. */
  reaches = [0, 0, 0];
  /** @type {Bounds} */
  bounds = { left: -20, right: 20, bottom: -20, top: 20 };
  distances = new Float32Array(0);

  #client;
  #lastPoses = new Float32Array(0);

  /** @param {ThrongClient} client */
  constructor(client) {
    this.#client = client;
  }

  get levels() {
    return this.#client.crowd.levels;
  }

  update() {
    const crowd = this.#client.crowd;
    if (crowd.count > this.speeds.length) this.#grow(crowd.count * 2);
    const time = this.#client.time();
    const seconds = time - this.time;
    const [poses, last] = [this.#lastPoses, this.poses];
    this.#lastPoses = last;
    this.poses = poses;
    this.time = time;
    this.count = crowd.fill(time, poses);

    const share = 1 - Math.exp(-seconds / SPEED_EASE_SECONDS);
    for (let i = 0, at = 0; i < this.count; i++, at += STRIDE) {
      const actor = crowd.actor(i);
      if (this.actors[i] !== actor) {
        this.actors[i] = actor;
        this.speeds[i] = this.flashes[i] = 0;
      } else if (seconds > 0) {
        this.flashes[i] = Math.max(0, this.flashes[i] - seconds / FLASH_SECONDS);
        const yaw = (poses[at + 3] * Math.PI) / 180;
        const ahead = (poses[at] - last[at]) * Math.cos(yaw) + (poses[at + 1] - last[at + 1]) * Math.sin(yaw);
        this.speeds[i] += (ahead / seconds - this.speeds[i]) * share;
      }
    }
    this.actors.length = this.count;
  }

  /**
   * Counts and measures the crowd. It sorts it, so call it a few times a second and not on each frame.
   * @param {Point} viewpoint
   */
  survey(viewpoint) {
    const { poses, levels, count } = this;
    const counts = [0, 0, 0];
    const bounds = { left: viewpoint.x - 20, right: viewpoint.x + 20, bottom: viewpoint.y - 20, top: viewpoint.y + 20 };
    for (let i = 0, at = 0; i < count; i++, at += STRIDE) {
      counts[levels[i]]++;
      bounds.left = Math.min(bounds.left, poses[at]);
      bounds.right = Math.max(bounds.right, poses[at]);
      bounds.bottom = Math.min(bounds.bottom, poses[at + 1]);
      bounds.top = Math.max(bounds.top, poses[at + 1]);
      this.distances[i] = Math.hypot(poses[at] - viewpoint.x, poses[at + 1] - viewpoint.y, poses[at + 2] - viewpoint.z);
    }
    const sorted = this.distances.slice(0, count).sort();
    const reach = (/** @type {number} */ held) => (held > 0 && held < count ? sorted[held - 1] : 0);
    this.reaches[FOREGROUND] = reach(counts[FOREGROUND]);
    this.reaches[MIDGROUND] = counts[MIDGROUND] > 0 ? reach(counts[FOREGROUND] + counts[MIDGROUND]) : 0;
    this.levelCounts = counts;
    this.bounds = bounds;
  }

  /**
   * Has an actor hop, and take a colour for a moment.
   * @param {number} index
   * @param {string} colour as #rrggbb
   */
  flash(index, colour) {
    this.flashes[index] = 1;
    this.flashColours[index] = parseInt(colour.slice(1), 16);
  }

  /** @param {number} index */
  poseAt(index) {
    const at = index * STRIDE;
    return { x: this.poses[at], y: this.poses[at + 1], z: this.poses[at + 2], yaw: this.poses[at + 3] };
  }

  /**
   * Where an actor was last drawn, or null if it was not.
   * @param {Actor | null} actor
   */
  poseOf(actor) {
    const index = actor ? this.actors.indexOf(actor) : -1;
    return index < 0 ? null : this.poseAt(index);
  }

  /**
   * The actor that was drawn nearest to a place on the screen, if one is close.
   * @param {Camera} camera
   * @param {number} x
   * @param {number} y
   */
  pick(camera, x, y) {
    let best = null;
    let bestPixels = Infinity;
    for (let i = 0; i < this.count; i++) {
      const spot = camera.project(this.poseAt(i));
      if (!spot) continue;
      const pixels = Math.hypot(spot.x - x, spot.y - y);
      if (pixels < bestPixels && pixels < Math.max(PICK_PIXELS, spot.scale)) {
        best = this.actors[i];
        bestPixels = pixels;
      }
    }
    return best;
  }

  /** @param {number} capacity */
  #grow(capacity) {
    this.poses = new Float32Array(capacity * STRIDE);
    this.#lastPoses = new Float32Array(capacity * STRIDE);
    this.speeds = new Float32Array(capacity);
    this.flashes = new Float32Array(capacity);
    this.flashColours = new Float32Array(capacity);
    this.distances = new Float32Array(capacity);
    this.actors.length = 0;
  }
}
