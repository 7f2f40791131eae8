// The notation of docs/protocol.md, as far as the smallest client needs it.

/** Reads whole bytes, which is all that the smallest client ever reads. */
export class Reader {
  /** @param {Buffer} bytes */
  constructor(bytes) {
    this.rest = bytes;
  }

  /** @param {number} count */
  bytes(count) {
    if (count > this.rest.length) throw new RangeError('the bytes end too soon');
    const taken = this.rest.subarray(0, count);
    this.rest = this.rest.subarray(count);
    return taken;
  }

  /** @param {number} count of bytes */
  uint(count) {
    return this.bytes(count).readUIntLE(0, count);
  }

  varint() {
    for (let value = 0, scale = 1; ; scale *= 128) {
      const byte = this.uint(1);
      value += (byte & 127) * scale;
      if (byte < 128) return value;
    }
  }

  blob() {
    return this.bytes(this.varint());
  }

  /** @template T @param {() => T} read */
  list(read) {
    return Array.from({ length: this.varint() }, read);
  }
}

/** Packs `[value, width]` pairs, from the least significant bit. @param {...number[]} fields */
export function bits(...fields) {
  const all = fields.flatMap(([value, width]) => Array.from({ length: width }, (_, i) => (value >>> i) & 1));
  const bytes = Buffer.alloc(Math.ceil(all.length / 8));
  all.forEach((bit, i) => (bytes[i >> 3] |= bit << (i & 7)));
  return bytes;
}

/** @param {number} value @returns {Buffer} */
export function varint(value) {
  return value < 128 ? Buffer.of(value) : Buffer.concat([Buffer.of(value | 128), varint(Math.floor(value / 128))]);
}

/** The number nearest to `near` that has these low bits. @param {number} low @param {number} width @param {number} near */
export function expand(low, width, near) {
  return near + (((low - near) << (32 - width)) >> (32 - width));
}
