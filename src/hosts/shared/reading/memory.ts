/** Adds to a list that has a limit, dropping the oldest item after the first `pinned`. */
export function remember<Item>(list: Item[], item: Item, limit: number, pinned = 0): void {
  if (list.push(item) > limit) list.splice(pinned, 1);
}
