/** Compares dotted numbers. `localeCompare` could, but setting up its collator takes several milliseconds. */
export function isAtLeast(version: string, minimum: string): boolean {
  const parts = version.split('.').map((part) => Number.parseInt(part, 10) || 0);
  const gaps = minimum.split('.').map((part, index) => (parts[index] ?? 0) - Number(part));
  return (gaps.find((gap) => gap !== 0) ?? 0) >= 0;
}
