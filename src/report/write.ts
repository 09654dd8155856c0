import { dirname, isAbsolute, resolve } from 'node:path';
import { realPathOf } from '../disk/real-path.ts';
import { replaceFile } from '../disk/replace-file.ts';
import { codeOf, Failure } from '../failure.ts';
import { writeText } from '../store/files.ts';
import { sessionsFolder } from '../store/layout.ts';
import { pathWithin } from '../text/paths.ts';
import { expandHome } from '../user-commands/scope.ts';

/** Returns the report's path. It goes when its session is reset or pruned. */
export function storeReport(key: string, markdown: string): string {
  const path = sessionsFolder(key, 'report.md');
  writeText(path, `${markdown}\n`, 'cache');
  return path;
}

/** `setting` is the path as the user's configuration has it. */
export function copyReport(root: string, setting: string, markdown: string): void {
  const expanded = expandHome(setting);
  const path = resolve(root, expanded);
  // A cloned repository may have made one of the folders a link.
  if (!isAbsolute(expanded) && pathWithin(realPathOf(root), `${realPathOf(dirname(path))}/`) === undefined) {
    throw new Failure(
      `The report was not written: the folder of ${setting} is not in the project. Give its full path.`,
    );
  }
  try {
    replaceFile(path, `${markdown}\n`, { mode: 0o600, flush: false });
  } catch (error) {
    throw new Failure(`Cannot write the report to ${path} (${codeOf(error)}). Its folder must exist and be writable.`);
  }
}
