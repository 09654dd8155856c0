/** One name is the other with two letters the other way round, or with one more or fewer. */
export function isMisspelling(typed: string, meant: string): boolean {
  const [shorter = '', longer = ''] = [typed, meant].sort((a, b) => a.length - b.length);
  const sorted = (name: string): string => [...name].sort().join('');
  // A first or last character makes another name: `pnpm`, `python3`.
  const lacksOne = [...longer].some(
    (_, at) => at > 0 && at < longer.length - 1 && longer.slice(0, at) + longer.slice(at + 1) === shorter,
  );
  return typed !== meant && (lacksOne || sorted(shorter) === sorted(longer));
}
