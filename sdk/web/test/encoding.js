// The gateway's side of docs/protocol.md, as much as the tests and the benchmark need.
import { BitWriter, utf8 } from '../src/wire/bits.js';

export class Writer extends BitWriter {
  golomb(value, order) {
    const m = value + 2 ** order;
    const width = m.toString(2).length - 1;
    return this.bits(0, width - order).bit(true).bits(m % 2 ** width, width);
  }

  signed(value, order) {
    return this.golomb(((value << 1) ^ (value >> 31)) >>> 0, order);
  }

  string(text) {
    return this.blob(utf8(text));
  }

  /** Entries are `[key, writeRest]`. */
  list(order, entries) {
    let next = 0;
    for (const [key, writeRest] of entries) {
      this.bit(true).signed(key - next, order);
      writeRest?.(this);
      next = key + 1;
    }
    return this.bit(false);
  }

  shape({ kind, min = 0, max = 0, step, names = [], parts = [], fallback }) {
    this.bits(kind, 8).varint(fallback ? 1 : min).varint(max);
    if (step) this.double(step);
    this.varint(names.length);
    names.forEach((name) => this.string(name));
    parts.forEach((part) => this.shape(part));
    return fallback ? this.blob(fallback.finish()) : this;
  }
}

export const event = (kind) => new Writer().bits(kind, 8);

export const int = (min, max) => ({ kind: 2, min, max });
export const record = (parts) => ({ kind: 9, names: Object.keys(parts), parts: Object.values(parts) });
export const array = (element, max) => ({ kind: 13, max, parts: [element] });
export const map = (key, value, max) => ({ kind: 14, max, parts: [record({ key, value })] });
export const optional = (value) => ({ kind: 15, parts: [value] });
export const [BOOLEAN, LONG, FLOAT, DOUBLE, ACTOR, COMPONENT, UUID] = [1, 3, 4, 5, 11, 12, 16].map((kind) => ({ kind }));
export const TEXT = { kind: 7, max: 65000 };

const NUMBER = int(-(2 ** 31), 2 ** 31 - 1);
const ID = record({ hash0: LONG, hash1: LONG, hash2: LONG, hash3: LONG, size: NUMBER });

export const TYPES = [
  {
    name: 'Knight',
    properties: [
      { name: 'movement', shape: { kind: 0, max: 1 }, level: 0, isClients: true },
      { name: 'health', shape: int(0, 100), level: 1 },
      { name: 'motto', shape: TEXT, isClients: true },
      { name: 'purse', shape: int(0, 255), condition: 1 },
      { name: 'scores', shape: array(int(0, 255), 8) },
    ],
    rpcs: [
      { name: 'say', kind: 0, shape: TEXT, callers: 2 },
      { name: 'point', kind: 1, shape: ACTOR },
      { name: 'replays.announce', kind: 1, shape: record({ orchestrator: ACTOR, id: ID }) },
      { name: 'replays.lack', kind: 0, shape: record({ id: ID }), callers: 2 },
      { name: 'replays.ready', kind: 0, shape: record({ orchestrator: ACTOR }), callers: 2 },
      { name: 'replays.touch', kind: 0, shape: record({ number: NUMBER, bloodstain: ACTOR }), callers: 2 },
      { name: 'replays.reply', kind: 1, shape: record({ number: NUMBER, refusal: TEXT, detail: TEXT, actor: ACTOR }) },
    ],
  },
  {
    name: 'Orchestrator',
    properties: [
      { name: 'length', shape: DOUBLE, condition: 3 },
      { name: 'line', shape: record({ startsAt: DOUBLE, since: DOUBLE, seconds: FLOAT, speed: FLOAT, isPaused: BOOLEAN }), condition: 3 },
    ],
  },
  {
    name: 'throng.Sublevel',
    properties: [{ name: 'name', shape: TEXT }, { name: 'actors', shape: array(record({ name: TEXT, id: LONG }), 100) }],
  },
  {
    name: 'Squire',
    properties: [
      { name: 'liege', shape: ACTOR, condition: 1, isClients: true },
      { name: 'carries', shape: COMPONENT, condition: 1, isClients: true },
      { name: 'friends', shape: array(ACTOR, 8) },
      { name: 'inventory.label', shape: TEXT },
    ],
  },
];

/** A knight with a call that has an answer. */
export const ASKING_TYPES = [{
  ...TYPES[0],
  rpcs: [TYPES[0].rpcs[0], { name: 'buy', kind: 0, shape: TEXT, callers: 2, answer: int(0, 255) }, { name: 'greet', kind: 0, shape: ACTOR, callers: 2 }],
}];

const PARENT = { name: 'movement.parent', shape: int(0, 2 ** 29 + 1), level: 0 };
const TELEPORTS = { name: 'movement.teleports', shape: int(0, 30), level: 0 };
const PEDALS = record({ speed: FLOAT, turn: FLOAT });

export const [CART, JOCKEY, RAFT] = [TYPES.length, TYPES.length + 1, TYPES.length + 2];

/** Apart, since their wider rows would change what the benchmark measures. */
export const EVENT_TYPES = [
  ...TYPES,
  {
    name: 'Cart',
    driveInput: PEDALS,
    properties: [
      { name: 'movement', shape: { kind: 0, max: 1 }, level: 0 },
      PARENT,
      { name: 'fuel', shape: FLOAT, condition: 1 },
      { name: 'orders', shape: int(0, 255), condition: 4 },
    ],
    rpcs: [
      { name: 'rumble', kind: 4, shape: BOOLEAN, isReliable: false },
      { name: 'whisper', kind: 5, shape: TEXT, callers: 2 },
    ],
  },
  { name: 'Jockey', properties: [{ name: 'movement', shape: { kind: 0, max: 1 }, level: 0, isClients: true }, PARENT, TELEPORTS] },
  { name: 'Raft', properties: [{ name: 'movement', shape: { kind: 0, max: 1 }, level: 0 }, { name: 'movement.yaw', shape: int(0, 65535), level: 0 }] },
];

/** How a rider names the first occupant of a slot. */
export const keyOf = (slot, generation = 1) => 2 * (1 + slot * 256 + generation);

/** The standard profile. */
export function welcome(types = TYPES, tickHz = 30) {
  const writer = event(0).varint(tickHz);
  for (const [places, rateHz, cm, angleBits] of [[50, 30, 1, 8], [500, 10, 8, 5], [0, 2, 32, 4]]) {
    writer.varint(places).varint(rateHz).double(cm).varint(angleBits);
  }
  writer.varint(3).varint(500).varint(1024).varint(8).varint(128).varint(types.length);
  for (const { name, properties, rpcs = [], driveInput } of types) {
    writer.string(name).bits(0, 8).bits(driveInput ? 2 : 0, 8).varint(properties.length);
    for (const { name, shape, level = 2, isClients = false, condition = 0 } of properties) {
      writer.string(name).shape(shape).bits(level, 2).bits(Number(isClients), 6).bits(condition, 8);
    }
    writer.varint(rpcs.length);
    for (const { name, kind, shape, callers = 0, isReliable = true, answer } of rpcs) {
      writer.string(name).bits(kind, 8).shape(shape).bits(callers, 8).bits(Number(isReliable) | (answer ? 2 : 0), 8);
      if (answer) writer.shape(answer);
    }
    if (driveInput) writer.shape(driveInput);
  }
  return writer;
}

/** An absolute row, in the level's own units. Only knights, carts and jockeys have fields. */
export function writeRow(writer, level, { type = 0, x = 0, y = 0, yaw = 0, health = 100, parent = 0, teleports = 0, preciseYaw = 0 }) {
  if (type !== 0 && type < CART) return writer;
  const order = [9, 11, 14][level];
  writer.signed(x, order).signed(y, order).signed(0, 0).bits(yaw, [4, 5, 8][level]);
  if (type === RAFT) return writer.bits(preciseYaw, 16);
  if (type === CART) return writer.bits(parent, 30);
  if (type === JOCKEY) return writer.bits(parent, 30).bits(teleports, 5);
  return level > 0 ? writer.bits(health, 7) : writer;
}

export const spawns = (...actors) =>
  event(1).list(0, actors.map((actor) => [actor.slot, (writer) => writeRow(writer.golomb(actor.generation ?? 1, 1).golomb(actor.type ?? 0, 0), 0, actor)]));

export const role = (slot, flags) => event(2).actor({ slot, generation: 1 }).varint(0).bits(flags, 8);

/** Each actor's channel is its slot. */
export const opens = (level, ...actors) =>
  event(3).bits(level, 2).bits(20, 5).signed(0, 8).signed(0, 8).signed(0, 0).bits([9, 11, 14][level], 5)
    .list(2, actors.map((actor) => [actor.channel ?? actor.slot, (writer) => writeRow(writer.bits(actor.slot, 20), level, actor)]));

export const blob = (channel, index, value) => event(4).list(2, [[channel, (writer) => writer.golomb(index, 0).blob(value.finish())]]);

export const patch = (channel, body) => event(5).varint(channel).varint(0).bytes(body.finish());

export const closes = (level, channel) => event(8).bits(level, 2).list(2, [[channel]]);

export const destroys = (slot) => event(9).list(2, [[slot]]);

/** A seeded generator of numbers from 0 up to 1. */
export function randomFrom(seed) {
  let state = seed;
  return () => {
    state = (state + 0x6d2b79f5) | 0;
    let mixed = Math.imul(state ^ (state >>> 15), state | 1);
    mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61);
    return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32;
  };
}

/** A codebook's bunch. Each tree is balanced, so a leaf's code is its index; a null leaf is the escape. Every branch has one skew. */
export function codebook(level, place, trees, skew = 0) {
  const writer = new Writer().bits(15, 8).bits(level, 2).bits(place, 6);
  const writeBranch = (leaves) => {
    writer.golomb(skew, 0);
    for (const side of [0, 1]) {
      const half = leaves.filter((_, i) => i % 2 === side);
      writer.bit(half.length > 1);
      if (half.length > 1) writeBranch(half);
      else if (half[0]) writer.bit(false).signed(half[0][0], 1).signed(half[0][1], 1);
      else writer.bit(true);
    }
  };
  let last = -1;
  for (const [context, leaves] of trees) {
    writer.bit(true).golomb(context - last - 1, 4);
    last = context;
    writeBranch(leaves);
  }
  return writer.bit(false);
}

/** A page's header. Without `newer` it is a keyframe. Each of `newer` and `older` is a tick. */
export function pageHeader({ page = 0, age = 0, tick, newer, older, place = 0 }) {
  const writer = new Writer().varint(page).varint(age).golomb(newer === undefined ? 0 : tick - newer, 4);
  if (newer === undefined) return writer;
  writer.bit(older !== undefined);
  if (older !== undefined) writer.signed(newer - older - (tick - newer), 0);
  return writer.bits(place, 2);
}

/**
 * The header of a bunch's first block. A clear bit must follow its rows. Its newer baseline is `back` ticks before it,
 * and its older one `further` ticks before the newer.
 */
export function blockHeader({ block = 0, back = 0, further = 0, place = 0, toggled = [] }) {
  const writer = new Writer().bit(true).golomb(block, 1).golomb(back, 2).golomb(further, 2).bits(place, 2).golomb(toggled.length, 0);
  toggled.forEach((channel, i) => writer.golomb(channel - (toggled[i - 1] ?? -1) - 1, 2));
  return writer;
}

/** The bytes that end a page, for these choices at branches that all have one skew. */
export function rangeCode(choices, skew = 0) {
  let [low, range, length] = [0n, 2 ** 24, 3];
  for (const choice of choices) {
    const split = (range >> 6) * (32 - skew);
    if (choice) low += BigInt(split);
    range = choice ? range - split : split;
    if (range < 2 ** 16) [low, range, length] = [low << 8n, range << 8, length + 1];
  }
  return Buffer.from(low.toString(16).padStart(2 * length, '0'), 'hex').reverse();
}
