// Hosts' records change shape between versions and arrive by the million, so they are read field by
// field: a field of the wrong type counts as absent.
export type JsonObject = Readonly<Record<string, unknown>>;

const EMPTY: JsonObject = {};

export function isObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function asObject(value: unknown): JsonObject {
  return isObject(value) ? value : EMPTY;
}

export function asObjects(value: unknown): JsonObject[] {
  return Array.isArray(value) ? value.filter(isObject) : [];
}

export function asString(value: unknown): string | undefined {
  return typeof value === 'string' ? value : undefined;
}

export function asNumber(value: unknown): number | undefined {
  return Number.isFinite(value) ? Number(value) : undefined;
}

/** Epoch milliseconds from an ISO date or a number. */
export function asTime(value: unknown): number | undefined {
  return asNumber(typeof value === 'string' ? Date.parse(value) : value);
}

/** A string, or the text of a list of `{ text }` blocks. */
export function asText(value: unknown): string {
  return (
    asString(value) ??
    asObjects(value)
      .map((block) => block.text)
      .filter((text) => typeof text === 'string')
      .join('\n')
  );
}

/** The parsed value, or undefined when the text is not JSON. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
