import { BitReader, BitWriter } from '../wire/bits.js';
import { migrate } from '../wire/migration.js';
import { Malformed } from '../wire/reasons.js';
import { encodeValue, readValue } from '../wire/values.js';

export const MAX_ARGUMENT_BYTES = 65000;

const NO_ACTOR = { slot: 0, generation: 0 };

/** @typedef {import('../link/mailbox.js').Refusal} Refusal */
/** @typedef {import('../wire/description.js').Rpc} Rpc */

/** A call that the game has made. It keeps its argument as first encoded, since the server's types may change before its outcome is known. */
export class OutgoingCall {
  /** Set if the call awaits an answer. @type {((answer: BitReader) => void) | undefined} */
  onAnswer;
  #replica;
  #rpc;
  #argument;
  #times;
  #onRefused;
  /** The types under which the call was made. */
  #description;
  /** Why the server's present types cannot take the call. @type {Refusal | null} */
  #obstacle = null;

  /**
   * @param {import('./replica.js').Replica} replica
   * @param {Rpc} rpc
   * @param {Uint8Array} argument
   * @param {{viewTime: number, newestTick: number}} times
   * @param {(reason: Refusal, argument: unknown) => void} onRefused
   */
  constructor(replica, rpc, argument, times, onRefused) {
    this.#replica = replica;
    this.#rpc = rpc;
    this.#argument = argument;
    this.#times = times;
    this.#onRefused = onRefused;
    this.#description = replica.world.description;
  }

  /** @param {(answer: unknown) => void} resolve */
  awaitAnswer(resolve) {
    this.onAnswer = (reader) => {
      const shape = this.#receiver()?.answer;
      if (!shape) throw new Malformed(`an answer came for ${this.#rpc.name}, which no longer has one`);
      resolve(this.#replica.world.resolve(shape, readValue(reader, shape)));
    };
  }

  /**
   * Writes the call in the server's present types. Only the engine knows whether it has already run, so one that those types cannot take
   * goes to no actor. The engine ignores that if it has run the call, and otherwise refuses it.
   */
  encode(writer = new BitWriter()) {
    const rpc = this.#receiver();
    const argument = rpc && this.#argumentFor(rpc);
    this.#obstacle = argument ? null : rpc ? 'invalid' : 'no-receiver';
    writer.bits(Math.round(this.#times.viewTime * 1000) >>> 0, 32).bits(this.#times.newestTick, 32);
    return argument ? writer.actor(this.#replica).varint(rpc.index).varint(0).bytes(argument) : writer.actor(NO_ACTOR).varint(0).varint(0);
  }

  /** @param {Refusal} reason */
  onRefused(reason) {
    this.#onRefused(reason === 'no-actor' ? (this.#obstacle ?? reason) : reason, this.#replica.world.resolve(this.#rpc.shape, this.#decoded()));
  }

  /** The RPC as the server now declares it, if it has one that can take this call. An actor that has ended still has its old type. */
  #receiver() {
    const { world, type } = this.#replica;
    if (world.description === this.#description) return this.#rpc;
    const rpc = world.description.types.find(({ name }) => name === type.name)?.rpcs.find(({ name }) => name === this.#rpc.name);
    return this.onAnswer && !rpc?.answer ? undefined : rpc;
  }

  /** @param {Rpc} rpc @returns null if its shape cannot hold the argument */
  #argumentFor(rpc) {
    if (rpc === this.#rpc) return this.#argument;
    const value = migrate(this.#rpc.shape, rpc.shape, this.#decoded());
    const bytes = value === undefined ? null : encodeValue(rpc.shape, value, rpc.name);
    return bytes && bytes.length <= MAX_ARGUMENT_BYTES ? bytes : null;
  }

  #decoded() {
    return readValue(new BitReader(this.#argument), this.#rpc.shape);
  }
}
