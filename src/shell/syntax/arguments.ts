const NONE: ReadonlySet<string> = new Set();

function isOption(word: string): boolean {
  return word.length > 1 && word.startsWith('-');
}

/** The words that are neither options nor the values of those in `valued`. */
export function operandsOf(args: string[], valued = NONE): string[] {
  const operands: string[] = [];
  for (let index = 0; index < args.length; index++) {
    const word = args[index] ?? '';
    if (word === '--') return operands.concat(args.slice(index + 1));
    if (!isOption(word)) operands.push(word);
    if (valued.has(word)) index++;
  }
  return operands;
}

/** The words from the first operand on. */
export function afterOptions(args: string[], valued = NONE): string[] {
  let index = 0;
  while (isOption(args[index] ?? '')) index += valued.has(args[index] ?? '') ? 2 : 1;
  return args.slice(index);
}

/** Every value given to one of the options, as `--name value`, `--name=value` or `-nvalue`. */
export function valuesOf(args: string[], ...names: string[]): string[] {
  return args
    .map((word, index) => {
      if (names.includes(word)) return args[index + 1];
      const name = names.find((option) => word.startsWith(option.length === 2 ? option : `${option}=`));
      return name && word.slice(name.length).replace(/^=/, '');
    })
    .filter((value) => value !== undefined);
}

export function hasOption(args: string[], ...names: string[]): boolean {
  return args.some((word) => names.some((name) => word === name || word.startsWith(`${name}=`)));
}

/** The words as a person would type them. */
export function typed(words: string[]): string {
  return words
    .map((word) => {
      if (word && !/[\s|&;<>()'"]/.test(word)) return word;
      return word.includes("'") ? `"${word.replaceAll('"', '\\"')}"` : `'${word}'`;
    })
    .join(' ');
}
