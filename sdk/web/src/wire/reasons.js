/** Why a connection ended, by its number on the wire. */
export const REASONS = /** @type {const} */ ([
  'closed', 'no-answer', 'timed-out', 'wrong-version', 'bad-token', 'expired-token',
  'full', 'refused', 'incompatible', 'overflow', 'protocol-error', 'server-gone',
  'token-in-use', 'rate-limited', 'kicked', 'banned',
]);

/** @typedef {typeof REASONS[number]} Reason */
/** @typedef {{reason: Reason, detail: string}} Disconnect */

/** @param {number} code @returns {Reason} */
export function reasonOf(code) {
  return REASONS[code] ?? 'refused';
}

/** Bytes that break the protocol. */
export class Malformed extends Error {}

/** A server whose types cannot work with what the page has declared. */
export class Incompatible extends Error {}
