export const MAX_PAYLOAD_BYTES = 64 << 20;

/**
 * A payload's SHA-256 and size, as the record that an RPC carries.
 * @typedef {{hash0: bigint, hash1: bigint, hash2: bigint, hash3: bigint, size: number}} PayloadId
 */
/** @typedef {{id: PayloadId, bytes: Uint8Array}} Payload */

/**
 * Hashes some bytes to give them an id. The bytes must not change afterwards.
 * @param {Uint8Array} bytes
 * @returns {Promise<Payload>}
 */
export async function payloadOf(bytes) {
  if (bytes.length > MAX_PAYLOAD_BYTES) throw new RangeError(`a payload has ${bytes.length} bytes; use at most 64 MiB`);
  if (!globalThis.crypto?.subtle) throw new Error('transfers need WebCrypto; serve the page over https or from localhost');
  const hash = new DataView(await crypto.subtle.digest('SHA-256', /** @type {BufferSource} */ (bytes)));
  const [hash0, hash1, hash2, hash3] = [0, 8, 16, 24].map((at) => hash.getBigInt64(at));
  return { id: { hash0, hash1, hash2, hash3, size: bytes.length }, bytes };
}

/** @param {PayloadId} id */
const wordsOf = (id) => [id.hash0, id.hash1, id.hash2, id.hash3].map((word) => BigInt.asUintN(64, word));

/** The hash in hexadecimal, and the size. @param {PayloadId} id */
export function keyOf(id) {
  return `${wordsOf(id).map((word) => word.toString(16).padStart(16, '0')).join('')}:${id.size}`;
}

/** @param {import('../wire/bits.js').BitWriter} writer @param {PayloadId} id */
export function writeId(writer, id) {
  for (const word of wordsOf(id)) writer.bits(Number(word & 0xffffffffn), 32).bits(Number(word >> 32n), 32);
  return writer.bits(id.size + 2 ** 31, 32);
}

/** @param {import('../wire/bits.js').BitReader} reader @returns {PayloadId} */
export function readId(reader) {
  const word = () => BigInt.asIntN(64, BigInt(reader.bits(32)) | (BigInt(reader.bits(32)) << 32n));
  return { hash0: word(), hash1: word(), hash2: word(), hash3: word(), size: reader.bits(32) - 2 ** 31 };
}
