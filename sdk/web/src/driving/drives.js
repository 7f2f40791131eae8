import { Drive } from './drive.js';
import { Prediction } from './prediction.js';

/** @typedef {import('../world/replica.js').Replica} Replica */

/** The actors that this client is driving now. An actor that has a drive but another driver costs nothing on a tick. */
export class Drives {
  #clock;
  /** Replaced, never edited, since a step may end the connection. @type {Replica[]} */
  #driven = [];

  /** @param {{seconds: number, heldSeconds: number}} clock */
  constructor(clock) {
    this.#clock = clock;
  }

  /**
   * @template Input
   * @param {Replica} replica @param {Input} idle @param {(input: Input, seconds: number) => void} step
   * @returns {Drive<Input>}
   */
  declare(replica, idle, step) {
    const { name, driveInput, movement } = replica.type;
    if (!driveInput || !movement) throw new TypeError(`${name} has no drive`);
    if (typeof step !== 'function') throw new TypeError(`the step of ${name} is ${step}; use a function`);
    if (replica.prediction) throw new Error(`this ${name} already has a drive; keep the one that drive() returned`);
    replica.prediction = new Prediction(replica, driveInput, idle, step, this.#clock);
    this.review(replica);
    return new Drive(replica, replica.prediction);
  }

  /** Call when an actor's role has changed, or it has ended. @param {Replica} replica */
  review(replica) {
    if (!replica.prediction) return;
    const isDriver = replica.isAlive && (replica.hasAuthority || replica.isOwned);
    if (isDriver === this.#driven.includes(replica)) return;
    this.#driven = isDriver ? [...this.#driven, replica] : this.#driven.filter((other) => other !== replica);
    if (!isDriver) replica.prediction.stop();
  }

  /** Takes the inputs that are due by the clock's last reading. The server ticks on while that clock waits for it, and needs them then too. */
  advance() {
    const driven = this.#driven;
    for (let i = 0; i < driven.length; i++) {
      const { isAlive, prediction, world } = driven[i];
      if (isAlive) prediction?.advance(Math.floor((this.#clock.seconds + this.#clock.heldSeconds) * world.description.tickHz));
    }
  }
}
