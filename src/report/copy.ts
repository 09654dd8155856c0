import { dirname, isAbsolute, resolve } from 'node:path';
import { expandHome, realPathOf } from '../disk/real-path.ts';
import { replaceFile } from '../disk/replace-file.ts';
import { codeOf, Failure } from '../runtime/failure.ts';
import { pathWithin } from '../text/paths.ts';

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
