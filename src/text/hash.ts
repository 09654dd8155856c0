export function hashOf(data: string | Buffer): string {
  // Loaded on first use, because the gate imports this module and seldom calls it.
  return process.getBuiltinModule('node:crypto').hash('sha256', data).slice(0, 20);
}

/** Equal for two texts that differ only as hosts' read tools make them differ from the disk. */
export function fingerprintOf(text: string): string {
  return hashOf(
    text
      .replace(/^\ufeff/, '')
      .replaceAll('\r\n', '\n')
      .trimEnd(),
  );
}
