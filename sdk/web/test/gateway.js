import { Meter } from '../src/link/meter.js';
import { Bunch, readPacket } from '../src/link/packets.js';
import { Receiver } from '../src/link/receiver.js';
import { Sender } from '../src/link/sender.js';
import { ReceiveStream } from '../src/link/streams.js';
import { Session } from '../src/session.js';
import { encodeValue } from '../src/wire/values.js';
import { event, blockHeader, opens, role, spawns, welcome, writeRow } from './encoding.js';

/** A scripted gateway, joined in memory to a session, on a simulated clock. */
export class Gateway {
  nowMs = 0;
  tick = 0;
  /** Decides whether a packet is lost, in either direction. */
  isLost = () => false;
  /** What the client has sent, less its acks. */
  writes = [];
  messages = [];
  introductions = [];
  chunks = [];
  /** The number in the client's latest ack, while that is below 128. */
  handled = 0;
  sender = Object.assign(new Sender(), { packetsPerMs: 1000 });
  #eventsTick = 0;
  #messageNumber = 0;
  #reliable = new ReceiveStream((bunch) => {
    if (bunch[0] === 13) this.introductions.push(bunch);
    else if (bunch[1] === 1) this.handled = bunch[2];
    else this.messages.push(bunch.subarray(1));
  });
  #bulk = new ReceiveStream((bunch) => this.chunks.push(bunch));
  receiver = new Receiver(new Meter(0), (kind, body) => {
    if (kind === Bunch.WRITE) return Boolean(this.writes.push(body));
    return (kind === Bunch.SEGMENT ? this.#reliable : this.#bulk).receive(body);
  });

  constructor(session = new Session(0)) {
    this.session = session;
  }

  /** Welcomes the client, and gives it authority over a knight in slot 0. */
  join(types) {
    this.sendTick(welcome(types));
    this.sendTick(spawns({ slot: 0 }), role(0, 3), opens(2, { slot: 0 }), event(10).varint(7));
    return this;
  }

  actor(slot) {
    return this.session.world.replicas.get(slot)?.actor;
  }

  sendTick(...events) {
    this.tick++;
    for (const writer of [...events, event(12).varint(this.tick - this.#eventsTick)]) this.sender.reliable.add(writer.finish());
    this.#eventsTick = this.tick;
    this.send();
  }

  bunch(kind, writer) {
    this.sender.add(kind, writer.finish());
    this.send();
  }

  /** Sends a tick of these events, and then a new row for an actor that is already in the foreground. */
  move(actor, ...events) {
    this.sendTick(...events);
    this.bunch(Bunch.FOREGROUND, writeRow(blockHeader({ toggled: [actor.slot] }), 2, actor).bit(false));
  }

  bulk(writer) {
    this.sender.bulk.add(writer.finish());
    this.send();
  }

  /** The start of the next numbered message. */
  message(kind) {
    return event(6).bits(kind, 8).varint(++this.#messageNumber);
  }

  /** A reliable call on the client's knight. */
  call(name, argument) {
    const rpc = this.actor(0).type.rpcs.find((other) => other.name === name);
    return this.message(2).actor(this.actor(0)).varint(rpc.index).varint(0).bytes(encodeValue(rpc.shape, argument, name));
  }

  send() {
    const { ack, ackBits } = this.receiver;
    for (const packet of this.sender.poll({ ack, ackBits, tick: this.tick }, true, this.nowMs)) {
      if (!this.isLost()) this.session.receive(packet, this.nowMs);
    }
  }

  /** Takes what the client has to send. */
  poll() {
    for (const bytes of this.session.poll(this.nowMs)) {
      if (this.isLost()) continue;
      const packet = readPacket(bytes);
      this.sender.acknowledge(packet, this.nowMs);
      this.receiver.receive(packet);
    }
  }

  /** Lets both ends poll, 10 ms at a time. */
  run(durationMs) {
    for (const endMs = this.nowMs + durationMs; this.nowMs < endMs; ) {
      this.nowMs += 10;
      this.poll();
      this.sender.expire(this.nowMs - 200);
      this.send();
    }
  }
}
