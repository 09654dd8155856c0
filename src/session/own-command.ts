import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { launcherPath } from '../store/launcher-path.ts';
import { shellQuote } from '../text/shell-quote.ts';

/** How to run dogear from a shell that has this process's PATH. */
export function ownCommand(): string {
  const folders = (process.env.PATH ?? '').split(delimiter);
  // npx and npm scripts lend their own folder to this one process only.
  if (folders.some((folder) => !folder.includes('_npx') && existsSync(join(folder, 'dogear')))) return 'dogear';
  const words = existsSync(launcherPath()) ? [launcherPath()] : [process.execPath, process.argv[1] ?? ''];
  return words.map(shellQuote).join(' ');
}
