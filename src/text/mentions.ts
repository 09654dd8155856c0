// Which files a text names, and where. It relies on no word of any language.
import { groupBy } from './groups.ts';
import { nameOf } from './paths.ts';

// Only letters that have a case can make a name longer: Chinese or Japanese prose touches a name with no space between.
const JOINS_BEFORE = /[\p{LC}\d_.-]$/u;
const JOINS_AFTER = /^\.?[\p{LC}\d_-]/u;
const SEPARATOR = /[/\\]/;
const ENDS_FOLDER = /[\p{LC}\d_\])]/u;
const PATH_CHARACTERS = /[\p{LC}\d_.@/\\-]+/gu;
const WITH_EXTENSION = /[^./]\.[a-z][a-z\d]{0,7}$/i;

/** How many parts of `path`, from its name upwards, are written just before `end`. 0 if another file is meant. */
function partsBefore(text: string, end: number, path: string): number {
  let [at, parts] = [end, 0];
  for (const part of path.split('/').reverse()) {
    const start = at - part.length;
    if (!part || !text.startsWith(part, start) || JOINS_BEFORE.test(text.charAt(start - 1))) break;
    parts++;
    if (!SEPARATOR.test(text.charAt(start - 1))) return parts;
    at = start - 1;
  }
  // The text goes on into a folder that is not this file's. With two folders in common, that is only another checkout.
  return parts < 3 && ENDS_FOLDER.test(text.charAt(at - 1)) ? 0 : parts;
}

/**
 * Where the text last names each of these files, by its name or by the end of its path. A name that fits several is taken
 * for the first of them.
 */
export function lastMentions(text: string, paths: string[]): Map<string, number> {
  const mentions = new Map<string, number>();
  for (const [name, namesakes] of groupBy(paths, nameOf)) {
    for (let at = text.indexOf(name); name && at >= 0; at = text.indexOf(name, at + name.length)) {
      const end = at + name.length;
      if (JOINS_AFTER.test(text.slice(end, end + 2))) continue;
      const fits = namesakes.map((path) => partsBefore(text, end, path));
      const best = Math.max(...fits);
      const path = namesakes[fits.indexOf(best)];
      // Without an extension or a folder, a name such as `build` is just as likely a word.
      if (path && best > (/^\p{Ll}+$/u.test(name) ? 1 : 0)) mentions.set(path, at);
    }
  }
  return mentions;
}

/** What looks like the path of a file, the last first. */
export function pathsIn(text: string): string[] {
  const words = (text.match(PATH_CHARACTERS) ?? []).map((word) => word.replaceAll('\\', '/').replace(/\.$/, ''));
  return [...new Set(words.filter((word) => WITH_EXTENSION.test(word)).reverse())];
}
