// What a reader remembers between two runs. It is stored, so every list in it has a limit.

/** How many calls may wait for their results at once. */
export const OPEN_CALLS = 64;
/** How many background commands and subagents may run at once. */
export const JOBS = 40;

/** Adds to a list that has a limit, dropping the oldest item after the first `pinned`. */
export function remember<Item>(list: Item[], item: Item, limit: number, pinned = 0): void {
  if (list.push(item) > limit) list.splice(pinned, 1);
}

/** Removes the first item that fits, and returns it. */
export function takeFrom<Item>(list: Item[], fits: (item: Item) => boolean): Item | undefined {
  const index = list.findIndex(fits);
  return index < 0 ? undefined : list.splice(index, 1)[0];
}
