import { ServerClock } from './crowd/clock.js';
import { Emitter } from './emitter.js';
import { FIRST_SKIPPED_UNNUMBERED, Mailbox, Message } from './link/mailbox.js';
import { Meter } from './link/meter.js';
import { SendPace, excusedSilenceMs } from './link/pace.js';
import { Bunch, readPacket } from './link/packets.js';
import { Receiver } from './link/receiver.js';
import { Sender } from './link/sender.js';
import { ReceiveStream } from './link/streams.js';
import { CODEBOOK_KIND } from './state/codebooks.js';
import { below } from './state/limits.js';
import { KEYFRAME_KIND } from './state/pages.js';
import { TransferEnd } from './transfers/transfer-end.js';
import { BitReader, BitWriter, textOf, utf8 } from './wire/bits.js';
import { BACKGROUND, FOREGROUND, MIDGROUND } from './wire/description.js';
import { Incompatible, Malformed, REASONS, reasonOf } from './wire/reasons.js';
import { MoveSchedule } from './world/move-schedule.js';
import { Event, TickEvents } from './world/tick-events.js';
import { World } from './world/world.js';

const KEEP_ALIVE_MS = 400;
const CONNECT_LIMIT_MS = 10000;
/** The limit on silence once the client has been welcomed. It outlasts a server's pause of 30 s. */
const SILENCE_LIMIT_MS = 45000;
const MAX_ROUND_TRIP_MS = 10000;
/** A longer gap between polls means that this client was frozen, so the excess does not count as the gateway's silence. */
const MAX_POLL_GAP_MS = 1000;
/** After this long without a new tick, the engine counts as unreachable, and transfers stop counting idle time. */
const IN_TOUCH_MS = 2000;
/** A packet that is late by more than this plus a round trip was waiting while this client was frozen. */
const BACKLOG_LATENESS_MS = 250;
const ACK_AFTER_PACKETS = 16;
const MIN_RESEND_MS = 200;
const MAX_DETAIL_BYTES = 200;
const MAX_REPORTED_CHARS = 300;

/** One connection's protocol, through one gateway at a time. It has no I/O and no clock: `receive` takes packets, and `poll` gives them. */
export class Session {
  /** @type {import('./world/world.js').State} */
  state = 'connecting';
  /** @type {import('./wire/reasons.js').Disconnect | null} */
  disconnect = null;
  connectionId = 0;
  /** The optional parts of the protocol that both this client and its present gateway have. */
  capabilities = 0;
  /** Whether a gateway has taken the token. The game may still refuse the player. */
  isAccepted = false;
  /** Whether the client is playing, but wants another gateway or has yet to get every actor from one. */
  isReconnecting = false;
  /** When this gateway last asked the client to change to another. */
  askedToMoveMs = -Infinity;
  /**
   * A gateway's refusal, which is reported in place of a time-out because it says more.
   * @type {import('./wire/reasons.js').Disconnect | null}
   */
  refusal = null;
  /** Runs when the gateway closes the session. The dialer replaces it, to try other gateways. @type {Session['end']} */
  onGatewayClose = (reason, detail) => this.end(reason, detail);
  /** Runs when the state changes. A client replaces it, since its own state is that of two sessions while it travels. */
  onState = () => this.events.emit('state', this.state);
  /** Runs when the server sends the client to another world. @type {(token: string) => void} */
  onTravel = () => {};
  clock = new ServerClock();
  #mailbox = new Mailbox();
  #sender = new Sender();
  transferEnd = new TransferEnd(this.#mailbox);
  /** Tells the time of each of the game's moves. The client replaces it with a clock that also runs between polls. */
  nowMs = () => this.#polledMs;
  moves = new MoveSchedule(() => this.nowMs(), () => this.tickMs);
  /** Only the latest is sent, since a camera may move on every frame. @type {BitWriter | null} */
  #unsentFocus = null;
  #tickEvents;
  #reliable = this.#newReliable();
  #bulk = this.#newBulk();
  #receiver;
  #pace;
  #hasRoster = false;
  #receivedMs = 0;
  #clockTick = -1;
  #tickHeardMs = -Infinity;
  #polledMs;
  #sentMs = -Infinity;
  #silentMs = 0;
  /** Elapsed time that has yet to be passed to the transfers, which are polled only when the client may send. */
  #transferMs = 0;
  #isReceiving = false;
  /** True from a freeze until the packets that waited have been read. Their timing says nothing about the link. */
  #isBehind = false;
  #caughtUpMs = -Infinity;
  #refusesCalls = true;

  /**
   * @param {number} nowMs
   * @param {{events?: Emitter<import('./world/world.js').Events>, known?: World['known']}} shared with the client's other sessions
   */
  constructor(nowMs, { events = new Emitter(), known = new Map() } = {}) {
    this.events = events;
    /** @type {World} */
    this.world = new World(events, this.clock, this.#mailbox, this.moves, known);
    this.#tickEvents = this.#newTickEvents();
    this.meter = new Meter(nowMs);
    this.#receiver = this.#newReceiver();
    this.#pace = new SendPace(nowMs);
    this.#polledMs = nowMs;
  }

  /** Whether the engine has taken the client through its present gateway. */
  get isAdmitted() {
    return this.#tickEvents.isWelcomed;
  }

  /** How often to poll. */
  get tickMs() {
    return this.world.isWelcomed ? 1000 / this.world.description.tickHz : 50;
  }

  /** How much longer than usual its gateway may be silent. */
  get excusedSilenceMs() {
    return excusedSilenceMs(this.#receiver.pace, this.tickMs);
  }

  /** Whether an arriving packet should trigger a poll, because acks cannot wait or the timer is late. @param {number} nowMs */
  isPollDue(nowMs) {
    return !this.#hasRoster || this.#receiver.unacknowledged >= ACK_AFTER_PACKETS || nowMs - this.#polledMs >= 1.25 * this.tickMs;
  }

  /** Packets, streams and ticks' events start again with a new gateway. Actors and numbered messages carry over. */
  changeGateway() {
    this.#sender = new Sender();
    this.#receiver = this.#newReceiver();
    this.#reliable = this.#newReliable();
    this.#bulk = this.#newBulk();
    this.#tickEvents.changeGateway();
    this.world.calls.changeGateway();
    this.#hasRoster = false;
    this.askedToMoveMs = -Infinity;
  }

  /** Says who the client is, to a gateway that waits for that. @param {Uint8Array} introduction */
  introduce(introduction) {
    this.#sender.reliable.add(new BitWriter().bits(Event.INTRODUCTION, 8).bytes(introduction).finish());
  }

  /** @param {BitWriter} message the whole focus */
  sendFocus(message) {
    this.#unsentFocus = message;
  }

  requestStatus() {
    this.#mailbox.post(Message.STATUS, new BitWriter());
  }

  /** Tells the engine why another world has not let the client in. @param {import('./wire/reasons.js').Disconnect} refusal */
  reportRefusedTravel({ reason, detail }) {
    this.#mailbox.post(Message.TRAVEL_REFUSED, new BitWriter().bits(REASONS.indexOf(reason), 8).blob(utf8(detail.slice(0, MAX_REPORTED_CHARS))));
  }

  /** @param {boolean} isDialling whether another gateway is being looked for */
  noteDialling(isDialling) {
    const isReconnecting = !this.disconnect && this.state === 'playing' && (isDialling || !this.#hasRoster);
    if (isReconnecting === this.isReconnecting) return;
    this.isReconnecting = isReconnecting;
    this.events.emit('reconnecting', isReconnecting);
  }

  /** Applies a packet, and runs the game's callbacks. @param {Uint8Array} bytes @param {number} nowMs */
  receive(bytes, nowMs) {
    if (this.disconnect) return;
    this.#isReceiving = true;
    try {
      this.#handlePacket(bytes, nowMs);
    } catch (error) {
      // Whatever threw, a tick's events may be half applied, so the connection cannot go on.
      if (error instanceof Incompatible) this.end('incompatible', error.message);
      else this.end('protocol-error', error instanceof Malformed ? error.message : String(error));
    }
    this.#isReceiving = false;
    if (this.disconnect) this.#tearDown();
  }

  /** @param {number} nowMs @param {boolean} isLeaving sends what is waiting, whatever the gateway's pace @returns packets to send */
  poll(nowMs, isLeaving = false) {
    const elapsedMs = Math.min(nowMs - this.#polledMs, MAX_POLL_GAP_MS);
    this.#noticeFreeze(nowMs);
    this.#polledMs = nowMs;
    this.#silentMs += elapsedMs;
    const limitMs = this.world.isWelcomed ? SILENCE_LIMIT_MS : CONNECT_LIMIT_MS;
    if (this.#silentMs > limitMs) {
      if (this.refusal) this.end(this.refusal.reason, this.refusal.detail);
      else this.end(this.isAccepted ? 'timed-out' : 'no-answer', `no gateway served this client for ${limitMs / 1000} s`);
    }
    if (this.#mailbox.hasOverflowed) this.end('overflow', 'calls were made faster than the server took them');
    this.clock.time(nowMs);
    this.world.drives.advance();
    if (this.disconnect || !this.isAccepted) return [];
    this.#transferMs += elapsedMs;
    const isUrgent = isLeaving || !this.#hasRoster || this.#receiver.unacknowledged >= ACK_AFTER_PACKETS;
    if (!isUrgent && !this.#pace.allows(this.#receiver.pace, nowMs)) return [];

    const sender = this.#sender;
    sender.expire(nowMs - MIN_RESEND_MS - 2 * (this.meter.roundTripMs + this.tickMs));
    // A gateway takes nothing for the engine from a client that it has yet to welcome.
    if (this.isAdmitted) {
      if (this.#unsentFocus) this.#mailbox.post(Message.FOCUS, this.#unsentFocus);
      this.#unsentFocus = null;
      this.world.writes.drainTo(sender, isLeaving);
      this.transferEnd.poll(sender, this.#transferMs, nowMs - this.#tickHeardMs < IN_TOUCH_MS);
      this.#mailbox.drainTo(sender.reliable, nowMs);
    }
    this.#transferMs = 0;
    // While the game is moving on every frame, acknowledgements wait to share the next move's packet.
    const mayWait = !isUrgent && this.moves.isChoosing && nowMs - this.#sentMs < 1.5 * this.tickMs;
    const mustSend = (this.#receiver.unacknowledged > 0 && !mayWait) || nowMs - this.#sentMs >= KEEP_ALIVE_MS;
    sender.timing = this.#receiver.ackDelayMs(nowMs);
    const packets = sender.poll(this.#receiver, mustSend, nowMs);
    if (packets.length > 0) {
      this.#receiver.unacknowledged = 0;
      this.#sentMs = nowMs;
      this.#pace.onSent(this.#receiver.pace, this.tickMs, nowMs);
    }
    return packets;
  }

  /**
   * @param {import('./wire/reasons.js').Reason} reason
   * @param {string} detail
   * @param {boolean} refusesCalls whether unacknowledged calls are reported as refused. A client that leaves by choice has just sent
   *   its last calls, and they may well arrive.
   */
  end(reason, detail, refusesCalls = reason !== 'closed') {
    if (this.disconnect) return;
    this.#refusesCalls = refusesCalls;
    this.disconnect = Object.freeze({ reason, detail });
    this.isReconnecting = false;
    // If a callback closed the client, the packet is finished first, so that every actor that begins play also ends it.
    if (!this.#isReceiving) this.#tearDown();
  }

  /** The packet that tells the gateway why this ended. */
  farewell() {
    const { reason, detail } = this.disconnect ?? { reason: 'closed', detail: '' };
    const body = new BitWriter().bits(REASONS.indexOf(reason), 8).bytes(utf8(detail).subarray(0, MAX_DETAIL_BYTES)).finish();
    return this.#sender.packetOf(this.#receiver, [{ kind: Bunch.CLOSE, body }]);
  }

  #newTickEvents() {
    return new TickEvents(this.world, this.#mailbox, {
      onWelcome: () => {
        this.world.calls.sender = this.#sender;
        if (this.state !== 'connecting') return this.#resync();
        this.transferEnd.configure(this.world.description);
        this.#enter('joining');
      },
      onJoined: (connectionId) => {
        if (this.state === 'playing' && connectionId !== this.connectionId) throw new Malformed('the new gateway names another connection');
        this.connectionId = connectionId;
        this.#hasRoster = true;
        if (this.state !== 'playing') this.#enter('playing');
      },
      onResync: () => this.#resync(),
      onTransfer: (reader) => this.transferEnd.handleMessage(reader),
      onTravel: (token) => this.disconnect || this.onTravel(token),
    });
  }

  #newReceiver() {
    return new Receiver(this.meter, (kind, body, tick) => this.#handleBunch(kind, body, tick));
  }

  #newReliable() {
    return new ReceiveStream((bunch) => this.disconnect || this.#tickEvents.receive(bunch));
  }

  #newBulk() {
    return new ReceiveStream((bunch) => bunch[0] >= FIRST_SKIPPED_UNNUMBERED || this.#handleBulk(bunch));
  }

  /** @param {Uint8Array} bunch */
  #handleBulk(bunch) {
    if (bunch[0] !== CODEBOOK_KIND && bunch[0] !== KEYFRAME_KIND) return this.transferEnd.handleChunk(bunch);
    if (!this.isAdmitted) throw new Malformed('a codebook or a keyframe came before the welcome');
    const reader = new BitReader(bunch.subarray(1));
    if (bunch[0] === KEYFRAME_KIND) {
      const tick = below(reader.varint(), 2 ** 31 - 1, 'a tick');
      if (!this.world.pages.read(reader.rest(), tick)) throw new Malformed('the bulk stream has a page that cannot be used');
      return this.world.changes.announce();
    }
    const level = reader.bits(2);
    (level === BACKGROUND ? this.world.pages : this.world.blocksAt(level)).codebooks.read(reader, this.#receiver.tick);
  }

  /** A gateway may have lost anything that the engine has not acknowledged. */
  #resync() {
    this.clock.noteBreak();
    this.#mailbox.resync();
    this.world.writes.resync();
    this.transferEnd.resync();
  }

  /** @param {Uint8Array} bytes @param {number} nowMs */
  #handlePacket(bytes, nowMs) {
    const packet = readPacket(bytes);
    this.#noticeFreeze(nowMs);
    this.#receivedMs = nowMs;
    if (!this.#isBehind) this.meter.countBytes(bytes.length, nowMs);
    this.isAccepted = true;
    const roundTripMs = this.#sender.acknowledge(packet, nowMs);
    if (roundTripMs !== null && !this.#isBehind && nowMs - roundTripMs >= this.#caughtUpMs && roundTripMs < MAX_ROUND_TRIP_MS) {
      this.meter.countRoundTrip(roundTripMs);
      this.clock.observeRoundTrip(roundTripMs);
    }
    this.world.calls.newestTick = Math.max(this.world.calls.newestTick, packet.tick);
    // The tick is observed before the packet, so that callbacks see the time, and again after, in case the packet brought the tick rate.
    this.#observeTick(packet.tick, nowMs);
    this.#receiver.receive(packet, nowMs);
    // Packets from a new gateway that never welcomes the client do not restart the time-out.
    if (this.isAdmitted || !this.world.isWelcomed) this.#silentMs = 0;
    this.#observeTick(packet.tick, nowMs);
    if (this.#isBehind) this.#catchUp(packet.tick, nowMs);
  }

  /** @param {number} nowMs */
  #noticeFreeze(nowMs) {
    this.#isBehind ||= nowMs - this.#polledMs > MAX_POLL_GAP_MS;
  }

  /** @param {number} tick of a packet that was read while behind @param {number} nowMs */
  #catchUp(tick, nowMs) {
    const latenessMs = this.world.isWelcomed ? 1000 * this.clock.time(nowMs) - tick * this.tickMs : 0;
    this.#isBehind = latenessMs > BACKLOG_LATENESS_MS + this.meter.roundTripMs;
    this.#caughtUpMs = nowMs;
    this.meter.restart(nowMs);
  }

  /** @param {number} tick @param {number} nowMs */
  #observeTick(tick, nowMs) {
    if (tick <= this.#clockTick || !this.world.isWelcomed) return;
    this.#clockTick = tick;
    this.#tickHeardMs = nowMs;
    this.clock.observeTick(tick / this.world.description.tickHz, nowMs, this.#isBehind);
  }

  /** @param {number} kind @param {Uint8Array} body @param {number} tick @returns whether it was used */
  #handleBunch(kind, body, tick) {
    if (this.disconnect) return false;
    if (kind === Bunch.SEGMENT) return this.#reliable.receive(body);
    if (kind === Bunch.BULK_SEGMENT) return this.#bulk.receive(body);
    if (kind === Bunch.CLOSE) {
      this.onGatewayClose(reasonOf(body[0]), textOf(body.subarray(1)));
      return true;
    }
    if (kind === Bunch.MOVE) {
      this.askedToMoveMs = this.#receivedMs;
      return true;
    }
    if (kind < Bunch.PAGE || kind > Bunch.CALL) throw new Malformed(`bunch ${kind} is not one for a client`);
    const { world } = this;
    if (!this.isAdmitted) return false;
    let isUsed = true;
    if (kind === Bunch.CALL) world.calls.receive(new BitReader(body), this.#tickEvents.count);
    else if (kind === Bunch.PAGE) isUsed = world.pages.read(body, tick);
    else isUsed = world.blocksAt(kind === Bunch.MIDGROUND ? MIDGROUND : FOREGROUND).read(new BitReader(body), tick);
    world.changes.announce();
    return isUsed;
  }

  #tearDown() {
    this.transferEnd.close();
    this.#mailbox.close(this.#refusesCalls);
    this.world.end();
    this.#enter('disconnected');
  }

  /** @param {import('./world/world.js').State} state */
  #enter(state) {
    this.state = state;
    this.onState();
  }
}
