import { BitReader } from './bits.js';
import { Malformed } from './reasons.js';

/**
 * The `host:port` of each gateway that a connect token names.
 * @param {string} token
 */
export function gatewaysOf(token) {
  let binary;
  try {
    binary = atob(token.replaceAll('-', '+').replaceAll('_', '/'));
  } catch {
    throw new Malformed('the token is not Base64');
  }
  const reader = new BitReader(Uint8Array.from(binary, (unit) => unit.charCodeAt(0)));
  const version = reader.bits(8);
  if (version !== 1) throw new Malformed(`the token is of version ${version}, not 1`);
  const gateways = reader.counted(() => reader.string());
  if (gateways.length === 0) throw new Malformed('the token names no gateway');
  return gateways;
}
