// The words for each code that /inspect answers with.

/** Why an actor is at its level. @type {Record<string, string | undefined>} */
export const LEVEL_REASONS = {
  authority: 'The player has authority over it.',
  owner: 'The player owns it.',
  carrier: 'One of the player’s own actors rides on it.',
  pin: 'It is pinned for this player.',
  boost: 'It is boosted for everyone.',
  'minimum-level': 'That is its type’s minimum level.',
  rank: 'It is ranked by its distance from the viewpoint.',
  'maximum-level': 'That is its type’s maximum level.',
  'no-position': 'It has no position, so it is not ranked. Give its type a minimum level, or pin it.',
  bandwidth: 'A higher level has given up places for lack of bandwidth.',
  'pin-forbidden': 'The client has pinned it, but the game forbids pins.',
  'viewpoint-ignored': 'The client has asked for another viewpoint, which the game forbids or overrules.',
  'hidden-actor': 'It is hidden from all but its owner and its authority.',
  'private-actor': 'Its type is only for its owner and its authority.',
};

/** Why a value is withheld, or may differ on the client. @type {Record<string, string | undefined>} */
export const VALUE_REASONS = {
  'server-only': 'server-only',
  'hidden-actor': 'the actor is hidden',
  'private-actor': 'the actor is private',
  level: 'not carried at this level',
  'owner-only': 'only for the owner',
  'skip-owner': 'not for the owner',
  group: 'not in its group',
  precision: 'rounded for this level',
  'jitter-buffer': 'behind, by the jitter buffer',
  queued: 'a change waits for bandwidth',
  'unseen-reference': 'refers to an actor that this client lacks, so it reads as empty',
  'client-authority': 'this client writes it, and reads its own copy',
};

/** @type {Record<string, string | undefined>} */
export const STATES = {
  joining: 'This client is still joining, and may not have the actor yet.',
  silent: 'This client has stopped polling or has gone quiet, so it may not be receiving any of this.',
};
