import { Emitter, runCallback } from '../emitter.js';
import { Message } from '../link/mailbox.js';
import { BitReader, BitWriter } from '../wire/bits.js';
import { migrate } from '../wire/migration.js';
import { encodeValue, readValue, writeValue } from '../wire/values.js';
import { toPage, toServer } from '../wire/versions.js';
import { Blend } from './blend.js';
import { DrivenState } from './state.js';

const KEPT = 256;
/** Each message carries this many of the latest inputs, so five messages in a row can be lost. */
const CARRIED = 6;
/** After a longer stall the server has gone on with the idle input, so the older steps are skipped. */
const MAX_STEPS_AT_ONCE = 8;

/** @typedef {import('../world/replica.js').Replica} Replica */

/**
 * Changes whenever an actor teleports or changes its parent, which is when its local poses cannot be interpolated.
 * @param {import('../wire/description.js').ActorType} type @param {Int32Array} row
 */
const continuityOf = ({ parent, teleports }, row) => (parent ? row[parent.field] * 32 : 0) + (teleports ? row[teleports.field] : 0);

/**
 * The driver's side of a drive. It keeps each recent input and the state that followed. When the server's state after
 * an input differs, it starts from the server's state and replays the later inputs. The newest state is the replica's
 * `predicted`.
 */
export class Prediction {
  isStepping = false;
  isReplaying = false;
  /** @type {Emitter<{correction: []}>} */
  events = new Emitter();
  #replica;
  #shape;
  /** False while the server's build has no drive that can take the idle input. */
  #hasDrive = true;
  #step;
  #blend;
  #idle;
  #input;
  #inputs;
  /** @type {(DrivenState | undefined)[]} */
  #states = Array(KEPT).fill(undefined);
  /** The last input's number. Numbers continue across periods of driving, so a late state from an earlier period is recognised. */
  #number = 0;
  #firstNumber = 1;
  /** The last input's tick, or -1 while this client is not the driver. */
  #tick = -1;
  #stateTick = -1;
  /**
   * The newest tick that the client had heard of when the game set its input. It tells the engine which period of
   * driving the input is for. The idle input is valid in any period.
   */
  #givenTick = 0;

  /**
   * @param {Replica} replica
   * @param {import('../wire/shapes.js').Shape} shape of an input
   * @param {unknown} idle
   * @param {(input: any, seconds: number) => void} step
   * @param {{heldSeconds: number}} clock
   */
  constructor(replica, shape, idle, step, clock) {
    this.#replica = replica;
    this.#shape = shape;
    this.#step = step;
    this.#blend = new Blend(replica.world.description.tickHz, clock);
    this.#input = this.#idle = this.#asSent(idle);
    this.#inputs = Array(KEPT).fill(this.#idle);
  }

  /** @param {unknown} input */
  setInput(input) {
    const checked = this.#asSent(input);
    if (this.#replica.hasAuthority || this.#replica.isOwned) this.#input = checked;
    this.#givenTick = this.#replica.world.calls.newestTick;
  }

  /** Takes an input for each tick that has passed. @param {number} tick */
  advance(tick) {
    if (this.isStepping || tick <= this.#tick || !this.#hasDrive) return;
    const replica = this.#replica;
    let due = this.#tick < 0 ? 1 : Math.min(MAX_STEPS_AT_ONCE, tick - this.#tick);
    for (this.#tick = tick; due > 0 && this.#tick >= 0; due--) {
      const number = ++this.#number;
      this.#inputs[number % KEPT] = this.#input;
      const writer = new BitWriter().bits(Message.DRIVE_INPUT, 8).actor(replica).varint(this.#input === this.#idle ? replica.world.calls.newestTick : this.#givenTick).varint(number);
      for (let back = 0; back < CARRIED; back++) writeValue(writer, this.#shape, this.#inputs[(number + KEPT - back) % KEPT], 'an input');
      replica.world.calls.sendUnreliably(writer);
      this.#run(number);
    }
  }

  /** @param {BitReader} reader just after the actor of a drive's state */
  reconcile(reader) {
    const replica = this.#replica;
    const { world } = replica;
    const [tick, applied] = [reader.varint(), reader.varint()];
    if (tick <= this.#stateTick || applied < this.#firstNumber || applied > this.#number || this.#number - applied >= KEPT) return;
    this.#stateTick = tick;
    const truth = DrivenState.read(reader, replica);
    const wasPredicting = replica.predicted !== null;
    if (wasPredicting && this.#states[applied % KEPT]?.agreesWith(truth)) return;

    const now = Float64Array.of(world.clock.seconds);
    const [shown, continuity] = [new Float64Array(6), continuityOf(replica.type, (replica.predicted ?? replica).row)];
    if (wasPredicting) this.show(now, shown);
    else world.smoother.reread(replica.crowdIndex, shown);
    world.changes.watch(replica);
    replica.predicted = this.#states[applied % KEPT] = truth;
    world.poses.classify(replica);
    this.#blend.setStep(truth, truth, this.#tick);
    this.isReplaying = true;
    for (let number = applied + 1; number <= this.#number; number++) this.#run(number);
    this.isReplaying = false;
    this.#blend.startFrom(continuityOf(replica.type, (replica.predicted ?? truth).row) === continuity ? shown : null, now);
    world.changes.announce();
    if (wasPredicting) this.events.emit('correction');
  }

  /**
   * This client has become the driver, perhaps without seeing that it had stopped being so. An input from before then
   * is dropped.
   * @param {number} sinceTick
   */
  onBecameDriver(sinceTick) {
    if (this.#givenTick < sinceTick) this.#input = this.#idle;
  }

  /** This client is no longer the driver. */
  stop() {
    this.#tick = -1;
    this.#firstNumber = this.#number + 1;
    this.#input = this.#idle;
    this.#states.fill(undefined);
    this.#replica.predicted = null;
    this.#replica.world.poses.classify(this.#replica);
  }

  /**
   * Starts again from the server's next state. The input that the player is holding stays, if the new shape can hold it.
   * @param {import('../wire/shapes.js').Shape | null} shape of an input in the server's new build
   */
  retype(shape) {
    const [idle, input] = [this.#idle, this.#input].map((each) => (shape ? migrate(this.#shape, shape, each) : undefined));
    const isIdle = this.#input === this.#idle;
    this.stop();
    this.#hasDrive = idle !== undefined;
    if (!shape || !this.#hasDrive) return;
    this.#shape = shape;
    this.#idle = idle;
    this.#input = isIdle ? idle : (input ?? idle);
    this.#inputs.fill(idle);
  }

  /** The pose to draw, in its parent's frame if it rides. @param {Float64Array} time @param {Float64Array} out */
  show(time, out) {
    this.#blend.show(time, out);
  }

  /** Runs the step for one input. It does nothing until the server has sent a state to start from. @param {number} number */
  #run(number) {
    const replica = this.#replica;
    const before = replica.predicted;
    if (!before) return;
    const after = (replica.predicted = this.#states[number % KEPT] = before.copy());
    this.isStepping = true;
    runCallback(this.#step, toPage(this.#shape, this.#inputs[number % KEPT]), 1 / replica.world.description.tickHz);
    this.isStepping = false;
    const isJump = continuityOf(replica.type, before.row) !== continuityOf(replica.type, after.row);
    this.#blend.setStep(isJump ? after : before, after, this.#tick);
    if (isJump) this.#blend.startFrom(null, Float64Array.of(0));
  }

  /** Checks an input, and rounds it as the server will get it. @param {unknown} input */
  #asSent(input) {
    const [shape, name] = [this.#shape, `${this.#replica.type.name}.drive`];
    return readValue(new BitReader(encodeValue(shape, toServer(shape, input, name), name)), shape);
  }
}
