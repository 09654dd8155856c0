export function groupBy<T>(items: Iterable<T>, keyOf: (item: T) => string): Map<string, T[]> {
  const groups = new Map<string, T[]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

/** The last item of each key, in the order in which those items came. */
export function lastOfEach<T>(items: Iterable<T>, keyOf: (item: T) => string): T[] {
  const latest = new Map<string, T>();
  for (const item of items) {
    const key = keyOf(item);
    latest.delete(key);
    latest.set(key, item);
  }
  return [...latest.values()];
}

/** Works out the value of each key only once. */
export function remembering<Value>(work: (key: string) => Value): (key: string) => Value {
  const known = new Map<string, { value: Value }>();
  return (key) => {
    const entry = known.get(key);
    if (entry) return entry.value;
    const value = work(key);
    known.set(key, { value });
    return value;
  };
}
