import { FIRST_SKIPPED_UNNUMBERED, Message } from '../link/mailbox.js';
import { Bunch, ahead16 } from '../link/packets.js';
import { BitReader, BitWriter } from '../wire/bits.js';
import { pick } from '../wire/description.js';
import { Malformed } from '../wire/reasons.js';
import { encodeValue, mapReferences, readValue } from '../wire/values.js';
import { toServer } from '../wire/versions.js';
import { MAX_ARGUMENT_BYTES, OutgoingCall } from './outgoing-call.js';

const MAX_UNRELIABLE_BYTES = 1000;
const MAX_WAITING = 256;
const WARNINGS_IN_FULL = 20;

/** Why a client may have missed reliable multicasts, by code. */
const GAP_REASONS = /** @type {const} */ (['slow-link', 'long-break']);

/** @typedef {typeof GAP_REASONS[number] | 'unknown'} GapReason */

/** @typedef {import('./actor.js').Caller} Caller */
/** @typedef {{slot: number, generation: number, rpc: number, argument: Uint8Array, caller: Caller | null}} Call */
/** @typedef {{actor: import('./actor.js').Actor, name: string, argument: any, caller: Caller | null}} CallEvent */

/** @typedef {{actor: import('./actor.js').Actor, name: string, argument: any, reason: import('../link/mailbox.js').Refusal}} RefusalEvent */

/** @typedef {import('./replica.js').Replica} Replica */
/** @typedef {import('../wire/description.js').Rpc} Rpc */

/** Why a call has no answer. */
export class CallRefusedError extends Error {
  name = 'CallRefusedError';

  /** @param {string} call @param {RefusalEvent['reason']} reason */
  constructor(call, reason) {
    super(`${call} failed as ${reason}`);
    this.reason = reason;
  }
}

/** @param {BitReader} reader just after any kind and number @returns {Call} */
export function readCall(reader) {
  const [slot, generation, rpc, connectionId] = [reader.varint(), reader.varint(), reader.varint(), reader.varint()];
  const caller = connectionId === 0 ? null : { connectionId, playerId: reader.string() };
  const argument = reader.rest().slice();
  if (argument.length > MAX_ARGUMENT_BYTES) throw new Malformed(`an argument has ${argument.length} bytes`);
  return { slot, generation, rpc, argument, caller };
}

/** RPCs in both directions. */
export class Calls {
  /**
   * The newest tick that a packet has named. Calls and inputs carry it, so that the engine can recognise those from an
   * earlier period of ownership.
   */
  newestTick = 0;
  /** Null until the present gateway has welcomed the client. @type {import('../link/sender.js').Sender | null} */
  sender = null;
  #world;
  #mailbox;
  /** Unreliable calls that arrived before the spawn of an actor that they mention. @type {{ticksSent: number, call: Call}[]} */
  #waiting = [];
  #unheardRefusals = 0;
  #unheardGaps = 0;

  /**
   * @param {import('./world.js').World} world
   * @param {import('../link/mailbox.js').Mailbox} mailbox
   */
  constructor(world, mailbox) {
    this.#world = world;
    this.#mailbox = mailbox;
  }

  /**
   * @param {Replica} replica
   * @param {Rpc | string} rpc only a name if the server lacks it
   * @param {unknown} argument
   * @param {number} viewTime in seconds of game time
   */
  send(replica, rpc, argument, viewTime = this.#world.viewTime) {
    if (typeof rpc === 'string') return this.#reportRefusal(replica, rpc, argument, 'no-receiver', false);
    const call = this.#make(replica, rpc, argument, viewTime, (reason, asSent) => this.#reportRefusal(replica, rpc.name, asSent, reason, false));
    if (!replica.isAlive) return rpc.isReliable ? call.onRefused('no-actor') : undefined;
    if (rpc.isReliable) this.#mailbox.call(call);
    else this.sendUnreliably(call.encode(new BitWriter().bits(Message.UNNUMBERED_CALL, 8)));
  }

  /**
   * As {@link send}, for a call that the server answers.
   * @param {Replica} replica @param {Rpc | string} rpc @param {unknown} argument @param {number} viewTime
   * @returns {Promise<any>}
   */
  ask(replica, rpc, argument, viewTime = this.#world.viewTime) {
    return new Promise((resolve, reject) => {
      const name = typeof rpc === 'string' ? rpc : rpc.name;
      /** @param {RefusalEvent['reason']} reason @param {unknown} refused */
      const fail = (reason, refused) => {
        reject(new CallRefusedError(`${replica.type.name}.${name}`, reason));
        this.#reportRefusal(replica, name, refused, reason, true);
      };
      if (typeof rpc === 'string' || !rpc.answer) return fail('no-receiver', argument);
      const call = this.#make(replica, rpc, argument, viewTime, fail);
      if (this.#mailbox.isClosed || !replica.isAlive) return call.onRefused(this.#mailbox.isClosed ? 'disconnected' : 'no-actor');
      call.awaitAnswer(resolve);
      this.#mailbox.call(call);
    });
  }

  /**
   * Checks a call and encodes its argument.
   * @param {Replica} replica @param {Rpc} rpc @param {unknown} argument @param {number} viewTime
   * @param {(reason: RefusalEvent['reason'], argument: unknown) => void} onRefused
   */
  #make(replica, rpc, argument, viewTime, onRefused) {
    const { name: member, shape, callers, isReliable } = rpc;
    const name = `${replica.type.name}.${member}`;
    if (!Number.isFinite(viewTime)) throw new TypeError(`the view time of ${name} is ${viewTime}; use seconds, as crowd.shownTime() gives`);
    const mayCall = {
      none: false,
      authority: replica.hasAuthority,
      'authority-or-owner': replica.hasAuthority || replica.isOwned,
      any: true,
    }[callers];
    if (!mayCall) throw new Error(`this client may not call ${name}; the clients that may are: ${callers}`);
    const bytes = encodeValue(shape, toServer(shape, argument, name), name);
    const limit = isReliable ? MAX_ARGUMENT_BYTES : MAX_UNRELIABLE_BYTES;
    if (bytes.length > limit) throw new RangeError(`the argument of ${name} has ${bytes.length} bytes; use at most ${limit}`);
    return new OutgoingCall(replica, rpc, bytes, { viewTime, newestTick: this.newestTick }, onRefused);
  }

  /** It is dropped between gateways, since the next may have other types. @param {BitWriter} message of a kind that has no number */
  sendUnreliably(message) {
    this.sender?.add(Bunch.WRITE, message.finish());
  }

  /** Drops the calls that were waiting for the old gateway's events. */
  changeGateway() {
    this.sender = null;
    this.#waiting = [];
  }

  /** Call when the server's types have changed. */
  retype() {
    this.#mailbox.retype();
  }

  /** Runs a call, unless its actor has gone. @param {Call} call */
  run(call) {
    const decoded = this.#decode(call);
    if (!decoded) return;
    const { replica, rpc, value } = decoded;
    this.#world.announce();
    const argument = this.#world.resolve(rpc.shape, value);
    replica.callbacks?.emit(`call ${rpc.name}`, argument, call.caller);
    this.#world.events.emit('call', { actor: replica.actor, name: rpc.name, argument, caller: call.caller });
  }

  /** The gateway has had to leave reliable multicasts out. @param {number} code */
  onGap(code) {
    const { events } = this.#world;
    const reason = GAP_REASONS[code] ?? 'unknown';
    if (!events.has('gap') && this.#unheardGaps++ < WARNINGS_IN_FULL) {
      console.warn(`throng: this client may have missed reliable multicasts (${reason}); handle that with the 'gap' event`);
    }
    events.emit('gap', reason);
  }

  /** @param {BitReader} reader an unreliable message's bunch @param {number} ticksApplied */
  receive(reader, ticksApplied) {
    const [ticksSent, kind] = [reader.bits(16), reader.bits(8)];
    if (kind >= FIRST_SKIPPED_UNNUMBERED) return;
    // A drive's state answers this client's input, so its actor has already been spawned.
    if (kind === Message.DRIVE_STATE) return this.#world.find({ slot: reader.varint(), generation: reader.varint() })?.prediction?.reconcile(reader);
    if (kind === Message.MOVE_DEADLINE) return this.#world.writes.schedule.onDeadline(reader);
    if (kind !== Message.UNNUMBERED_CALL) throw new Malformed(`message ${kind} is not an unreliable one for a client`);
    const call = readCall(reader);
    if (ahead16(ticksApplied, ticksSent) >= 0 || this.#holdsActorsOf(call)) this.run(call);
    else if (this.#waiting.length < MAX_WAITING) this.#waiting.push({ ticksSent, call });
  }

  /**
   * Runs the waiting calls whose actors have arrived, or whose tick has been applied.
   * @param {number} ticksApplied counting the one under way
   */
  release(ticksApplied) {
    for (const entry of this.#waiting.splice(0)) {
      if (ahead16(ticksApplied, entry.ticksSent) >= 0 || this.#holdsActorsOf(entry.call)) this.run(entry.call);
      else this.#waiting.push(entry);
    }
  }

  /**
   * @param {Replica} replica
   * @param {string} name the RPC's
   * @param {unknown} argument
   * @param {RefusalEvent['reason']} reason
   * @param {boolean} isAwaited whether a promise has reported it
   */
  #reportRefusal(replica, name, argument, reason, isAwaited) {
    const { events } = this.#world;
    // The game hears of a disconnect in any case, so that needs no warning.
    const isHeard = isAwaited || reason === 'disconnected' || events.has('refused') || replica.callbacks?.has(`refused ${name}`);
    if (!isHeard && this.#unheardRefusals++ < WARNINGS_IN_FULL) {
      console.warn(`throng: the server refused ${replica.type.name}.${name} as ${reason}; handle that with onRefused`);
    }
    replica.callbacks?.emit(`refused ${name}`, argument, reason);
    events.emit('refused', { actor: replica.actor, name, argument, reason });
  }

  /** @param {Call} call */
  #holdsActorsOf(call) {
    const decoded = this.#decode(call);
    if (!decoded) return false;
    let holdsAll = true;
    mapReferences(decoded.rpc.shape, decoded.value, (reference) => {
      holdsAll &&= reference.generation === 0 || this.#world.find(reference) !== null;
    });
    return holdsAll;
  }

  /** @param {Call} call */
  #decode(call) {
    const replica = this.#world.find(call);
    if (!replica) return null;
    const rpc = pick(replica.type.rpcs, call.rpc, 'RPC');
    return { replica, rpc, value: readValue(new BitReader(call.argument), rpc.shape) };
  }
}
