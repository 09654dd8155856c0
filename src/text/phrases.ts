export function count(amount: number, noun: string, plural = `${noun}s`): string {
  return `${amount} ${amount === 1 ? noun : plural}`;
}

/** The first `most` names, and how many more there are. */
export function listSome(names: string[], most: number, separator = ', '): string {
  const shown = names.slice(0, most).join(separator);
  return names.length > most ? `${shown}${separator === ', ' ? ' ' : separator}and ${names.length - most} more` : shown;
}

/** Lower-case words with nothing between them but one space, for comparing texts that were typed twice. */
export function plainWords(text: string): string {
  return text
    .toLowerCase()
    .replace(/[^\p{L}\p{N}\p{M}]+/gu, ' ')
    .trim();
}
