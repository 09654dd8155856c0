// Compares two ways of typing a command, as the record keeps them.

export interface Form {
  /** The variables, and the steps that prepared the shell. */
  setup: string[];
  /** The program with its wrappers and arguments. */
  words: string[];
}

export function wordsIn(command: string): string[] {
  return command.match(/(?:'[^']*'|"[^"]*"|\S)+/g) ?? [];
}

export function formOf(command: string): Form {
  const all = wordsIn(command);
  const prepared = all.lastIndexOf('&&');
  const start = all.findIndex((word, index) => index > prepared && !/^\w+=/.test(word));
  return { setup: all.slice(0, Math.max(0, start)), words: all.slice(Math.max(0, start)) };
}

export function without(words: string[], others: string[]): string[] {
  return words.filter((word) => !others.includes(word));
}

/** Whether one of the words is this option or name, or lists it. */
export function holds(words: string[], part: string): boolean {
  return words.some((word) => word === part || word.split(/[=,]/).includes(part));
}

/** The parts of the path of the address that a command asks for. */
export function routeIn(words: string[]): string[] {
  const bare = words.map((word) => word.replace(/^['"]|['"]$/g, ''));
  const address =
    bare.find((word) => /^https?:|^localhost\b/.test(word)) ?? bare.slice(1).find((word) => /^\/?\w\S*\/\S/.test(word));
  return address?.replace(/^\w+:\/\/|[?#].*/g, '').split('/') ?? [];
}

/** The same for two requests that differ only in which item they ask for. */
export function routeShapeOf(words: string[]): string {
  return routeIn(words)
    .map((part, index) => (index > 0 && /^\d+$|^[\da-f-]{12,}$/.test(part) ? '#' : part))
    .join('/');
}
