import { expandHome } from '../disk/real-path.ts';
import type { ShellCommand } from '../shell/effects.ts';

/** The files that a word matches from a folder. None for a word that is no wildcard. */
export type Expand = (word: string, folder: string) => string[];

const WILDCARD = /^(?=.*(?:[*?]|\[.+\]|\{.*,.*\}))[\p{L}\p{M}\d_./\\~*?@:, {}[\]-]{1,200}$/u;
const MOST_MATCHES = 2000;

/** fast-glob is loaded only for a line that may need it. */
export async function expanderFor({ line, dialect }: ShellCommand): Promise<Expand> {
  if (!/[*?[{]/.test(line)) return () => [];
  const { default: glob } = await import('fast-glob');
  const options = { onlyFiles: false, suppressErrors: true, caseSensitiveMatch: dialect !== 'powershell' };
  return (word, folder) => {
    // A range such as `{1..99999}` has no end worth waiting for.
    if (!WILDCARD.test(word) || /\w\.\.\w/.test(word)) return [];
    // As in a shell, `**` goes down one folder and no further.
    const pattern = expandHome(word).replaceAll('\\', '/').replace(/\*+/g, '*');
    return glob.sync(pattern, { ...options, cwd: expandHome(folder) }).slice(0, MOST_MATCHES);
  };
}
