/**
 * Steers an actor that the server moves. It does nothing until this client is the driver.
 * @template Input
 */
export class Drive {
  #replica;
  #prediction;

  /** @param {import('../world/replica.js').Replica} replica @param {import('./prediction.js').Prediction} prediction */
  constructor(replica, prediction) {
    this.#replica = replica;
    this.#prediction = prediction;
  }

  /** Whether this client is the driver, and the actor's values are its own prediction. @returns {boolean} */
  get isPredicting() {
    return this.#replica.predicted !== null;
  }

  /** Whether the running step is being replayed after a correction. A replayed step should make no sounds or effects. @returns {boolean} */
  get isReplaying() {
    return this.#prediction.isReplaying;
  }

  /** Sets the input for the coming ticks. It goes back to the idle one when this client stops driving. @param {Input} input */
  set(input) {
    this.#prediction.setInput(input);
  }

  /** @param {() => void} callback runs once a wrong prediction has been put right @returns {() => void} unsubscribes */
  onCorrection(callback) {
    return this.#prediction.events.on('correction', callback);
  }
}
