/** A stamp is this client's clock in quarters of a millisecond, in this many bits. */
const STAMP_BITS = 15;
const STAMPS_PER_MS = 4;

/** @param {number} timeMs */
const stampOf = (timeMs) => Math.floor(timeMs * STAMPS_PER_MS) & ((1 << STAMP_BITS) - 1);

/**
 * Chooses which of a game's frames to send. A game that moves its actors several times a tick sends only one of those moves, and
 * the best is the last one that will reach the engine before a tick. The engine tells the client when that deadline is.
 */
export class MoveSchedule {
  /** Runs after each of the game's moves. The client replaces it, to send the chosen frame as soon as that frame is over. */
  onMove = () => {};
  #nowMs;
  #tickMs;
  #movedMs = -Infinity;
  /** The last move of the frame before. */
  #framedMs = -Infinity;
  /** The mean time between the frames on which the game moves. */
  #frameMs = Infinity;
  /** The deadline for the first tick that has not been sent a move, or NaN until the engine has given one. */
  #deadlineMs = NaN;
  #sentMs = -Infinity;

  /** @param {() => number} nowMs @param {() => number} tickMs */
  constructor(nowMs, tickMs) {
    this.#nowMs = nowMs;
    this.#tickMs = tickMs;
  }

  /** Whether the game is moving on frames that are shorter than a tick. */
  get isChoosing() {
    return this.#frameMs < (7 / 8) * this.#tickMs() && this.#nowMs() - this.#movedMs < 2 * this.#frameMs;
  }

  /** Whether the newest move should be sent now, without waiting for a later one. */
  get isDue() {
    if (this.isChoosing && !Number.isNaN(this.#deadlineMs)) return this.#movedMs + this.#frameMs > this.#deadlineMs;
    return this.#movedMs - this.#sentMs >= (7 / 8) * this.#tickMs();
  }

  /** Notes that the game has moved an actor, and returns the time. */
  noteMove() {
    this.#movedMs = this.#nowMs();
    this.onMove();
    return this.#movedMs;
  }

  /** The moves since the last call were one frame's. */
  endFrame() {
    if (this.#movedMs === this.#framedMs) return;
    const longestMs = 2 * this.#tickMs();
    this.#frameMs = Math.min(this.#frameMs, longestMs);
    this.#frameMs += (Math.min(this.#movedMs - this.#framedMs, longestMs) - this.#frameMs) / 8;
    this.#framedMs = this.#movedMs;
  }

  /** Ends a write with the time of its move. @param {import('../wire/bits.js').BitWriter} writer @param {number} movedMs */
  stamp(writer, movedMs) {
    const isChosen = this.isChoosing && movedMs > this.#movedMs - this.#frameMs;
    writer.bits(stampOf(movedMs), STAMP_BITS).bit(isChosen);
    // This is how much older the move would have been if the frames had fallen at the worst moments.
    if (isChosen) writer.bits(Math.floor(Math.max(0, Math.min(255, this.#frameMs, this.#movedMs + this.#frameMs - this.#deadlineMs))) || 0, 8);
  }

  onSent() {
    const pastMs = this.#movedMs + this.#frameMs - this.#deadlineMs;
    if (pastMs > 0 && pastMs < Infinity) this.#deadlineMs += Math.ceil(pastMs / this.#tickMs()) * this.#tickMs();
    this.#sentMs = this.#movedMs;
  }

  /** A deadline is for a past tick, and the deadlines repeat on every tick after it. @param {import('../wire/bits.js').BitReader} reader */
  onDeadline(reader) {
    const [nowMs, tickMs] = [this.#nowMs(), this.#tickMs()];
    const toldMs = nowMs + (((reader.bits(STAMP_BITS) - stampOf(nowMs)) << -STAMP_BITS) >> -STAMP_BITS) / STAMPS_PER_MS;
    const nearMs = Number.isNaN(this.#deadlineMs) ? nowMs : this.#deadlineMs;
    this.#deadlineMs = toldMs + Math.round((nearMs - toldMs) / tickMs) * tickMs;
  }
}
