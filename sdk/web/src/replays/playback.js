import { ghostsOf } from './ghost.js';

/** A recording that an orchestrator is playing. */
export class Playback {
  #time;

  /**
   * @param {import('../world/actor.js').Actor} orchestrator
   * @param {import('./recording.js').Recording} recording
   * @param {() => number} time the game's
   */
  constructor(orchestrator, recording, time) {
    this.#time = time;
    /** @readonly */
    this.orchestrator = orchestrator;
    /** @readonly @type {import('./ghost.js').Ghost[]} */
    this.ghosts = ghostsOf(recording, this);
  }

  /** In seconds. @returns {number} */
  get length() {
    return this.orchestrator.get('length');
  }

  /** Whether its ghosts may show: everyone was ready, and it has not ended. */
  isStarted() {
    return this.orchestrator.isCurrent('line') && this.#time() >= this.orchestrator.get('line').startsAt;
  }

  /** How far into the recording it is. */
  seconds() {
    const { since, seconds, speed, isPaused } = this.orchestrator.get('line');
    return Math.min(this.length, seconds + (isPaused ? 0 : Math.max(0, this.#time() - since) * speed));
  }
}
