/** How many stored elements are tried for each one that has moved, which bounds the cost of a write. */
const MAX_TRIED = 256;

/**
 * Finds the stored element that each element of a rewritten list came from. An unchanged element is found even if it has moved.
 * A changed one is taken for an edit of the element at its index, if the list has kept its length.
 * @template T, S
 * @param {readonly T[]} written
 * @param {readonly S[]} stored
 * @param {(element: T, stored: S) => boolean} isUnchanged
 * @returns {(S | undefined)[]} undefined for a new element
 */
export function originsOf(written, stored, isUnchanged) {
  const isInPlace = written.length === stored.length;
  const origins = written.map((element, i) => (isInPlace && isUnchanged(element, stored[i]) ? i : -1));
  const taken = new Set(origins);
  let next = 0;
  written.forEach((element, i) => {
    for (let tried = 0; origins[i] < 0 && tried < Math.min(stored.length, MAX_TRIED); tried++) {
      const index = (next + tried) % stored.length;
      if (!taken.has(index) && isUnchanged(element, stored[index])) taken.add((origins[i] = index));
    }
    if (origins[i] >= 0) next = origins[i] + 1;
  });
  return origins.map((origin, i) => (origin >= 0 ? stored[origin] : isInPlace && !taken.has(i) ? stored[i] : undefined));
}
