import { BitWriter, utf8 } from './bits.js';

const MAX_BYTES = 32 * 1024;
const MAX_VERSION_BYTES = 128;
/** The most that a count or a length within an introduction takes. */
const VARINT_BYTES = 3;

/**
 * What a page says of itself before it is admitted: its version, and the paths at which it expects enums. Paths that do not fit are
 * left out. The client still checks those itself, once it has the server's types.
 * @param {string} version
 * @param {Map<string, import('./versions.js').Known>} known
 * @returns {Uint8Array | null} null if the page has nothing to say
 */
export function introductionOf(version, known) {
  if (typeof version !== 'string' || utf8(version).length > MAX_VERSION_BYTES) {
    throw new TypeError(`the version option is ${String(version).slice(0, 40)}; use a string of up to ${MAX_VERSION_BYTES} bytes`);
  }
  const paths = [...known].filter(([, { constants }]) => constants).map(([path]) => utf8(path));
  if (version === '' && paths.length === 0) return null;
  let room = MAX_BYTES - MAX_VERSION_BYTES - 2 * VARINT_BYTES;
  const sent = paths.filter((path) => (room -= VARINT_BYTES + path.length) >= 0);
  const writer = new BitWriter().blob(utf8(version)).varint(sent.length);
  for (const path of sent) writer.blob(path);
  return writer.finish();
}
