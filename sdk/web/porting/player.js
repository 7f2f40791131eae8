// Stage 3: the events and messages that a client cannot ignore, and moving its own actor.

import { bits, varint } from './bits.js';
import { Link, WRITE } from './link.js';

const [WELCOME, ROLE, MESSAGE, JOINED] = [0, 2, 6, 10];
const [ACK, CORRECTION, UNNUMBERED_CALL, DEPARTED, LOGGED_MULTICAST, FIRST_UNNUMBERED] = [1, 3, 4, 9, 13, 192];
const [DRIVEN, RANKED, ANSWERED] = [2, 4, 2];
const [MOVEMENT, ENUM, RECORD, FIXED_POINT, ARRAY, MAP, OPTIONAL] = [0, 6, 9, 10, 13, 14, 15];

/** @typedef {import('./bits.js').Reader} Reader */
/** @typedef {{name: string, kind: number, max: number, isWritten: boolean}} Property */
/** @typedef {{name: string, properties: Property[]}} Type */

export class Player {
  link = new Link((event) => this.#onEvent(event));
  /** @type {{tickHz: number, metresPerUnit: number, types: Type[]} | undefined} */
  world;
  /** The first actor that it has authority over. @type {{id: Buffer, type: Type} | undefined} */
  own;
  hasJoined = false;
  /** The number of the last message from the engine. */
  handled = 0;
  #writes = 0;
  #corrections = 0;

  /**
   * Call it on every tick, which also makes good any loss.
   * @param {number} x @param {number} y @param {number} z in metres
   * @param {number} yaw in degrees
   * @param {number} nowMs when the move was made, by any steady clock
   */
  moveTo(x, y, z, yaw, nowMs = performance.now()) {
    const { own, world } = this;
    if (!own || !world) return;
    const values = own.type.properties.flatMap(({ kind, max, isWritten }) => {
      if (kind !== MOVEMENT || !isWritten) return [[0, 1]];
      const position = [x, y, z].map((metres) => [Math.round(metres / world.metresPerUnit), 32]);
      const angles = [yaw, 0, 0].slice(0, max).map((degrees) => [Math.round((degrees / 360) * 65536), 16]);
      return [[1, 1], ...position, ...angles];
    });
    // The move's stamp lets the engine smooth it, and the clear bit after it asks for no deadline.
    values.push([Math.floor(4 * nowMs) % 2 ** 15, 15], [0, 1]);
    this.link.add(WRITE, Buffer.concat([Buffer.of(0), own.id, varint(++this.#writes), varint(this.#corrections), bits(...values)]));
  }

  /** @param {Reader} event */
  #onEvent(event) {
    const kind = event.uint(1);
    if (kind === WELCOME) this.world = readDescription(event);
    if (kind === JOINED) this.hasJoined = true;
    if (kind === MESSAGE) this.#onMessage(event);
    if (kind === ROLE && this.world) {
      const actor = { id: readActor(event), type: this.world.types[event.varint()] };
      if (event.uint(1) & 1) this.own ??= actor;
    }
  }

  /** The engine ends a connection whose messages pile up, so each numbered one is acknowledged. @param {Reader} message */
  #onMessage(message) {
    const kind = message.uint(1);
    if ([ACK, UNNUMBERED_CALL, DEPARTED, LOGGED_MULTICAST].includes(kind) || kind >= FIRST_UNNUMBERED) return;
    if (message.varint() === this.handled + 1) {
      this.handled++;
      if (kind === CORRECTION && this.own?.id.equals(readActor(message))) this.#corrections = message.varint();
    }
    this.link.addReliable(Buffer.concat([Buffer.of(MESSAGE, ACK), varint(this.handled)]));
  }
}

/** @param {Reader} reader */
function readActor(reader) {
  return Buffer.concat([varint(reader.varint()), varint(reader.varint())]);
}

/** @param {Reader} reader */
function readDescription(reader) {
  const skipVarints = (/** @type {number} */ count) => Array.from({ length: count }, () => reader.varint());
  const tickHz = reader.varint();
  const [foregroundCm] = [0, 1, 2].map(() => {
    skipVarints(2);
    const precisionCm = reader.bytes(8).readDoubleLE();
    skipVarints(1);
    return precisionCm;
  });
  skipVarints(5);
  return { tickHz, metresPerUnit: foregroundCm / 100, types: reader.list(() => readType(reader)) };
}

/** @param {Reader} reader @returns {Type} */
function readType(reader) {
  const name = reader.blob().toString();
  const [, flags] = reader.bytes(2);
  const properties = reader.list(() => ({ name: reader.blob().toString(), ...readShape(reader), isWritten: (reader.uint(2) & 0xfc) !== 0 }));
  reader.list(() => [reader.blob(), reader.uint(1), readShape(reader), reader.uint(1), reader.uint(1) & ANSWERED && readShape(reader)]);
  if (flags & DRIVEN) readShape(reader);
  if (flags & RANKED) reader.bytes(9);
  return { name, properties };
}

/** @param {Reader} reader */
function readShape(reader) {
  const [kind, min, max] = [reader.uint(1), reader.varint(), reader.varint()];
  if (kind === FIXED_POINT) reader.bytes(8);
  const names = reader.list(() => reader.blob());
  for (let inner = kind === RECORD ? names.length : Number([ARRAY, MAP, OPTIONAL].includes(kind)); inner > 0; inner--) readShape(reader);
  // An enum or a record with a min other than 0 has a fallback.
  if ((kind === ENUM || kind === RECORD) && min !== 0) reader.blob();
  return { kind, max };
}
