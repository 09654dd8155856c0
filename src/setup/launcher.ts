import { existsSync, realpathSync } from 'node:fs';
import { replaceFile } from '../disk/replace-file.ts';
import { remove, writing } from '../store/files.ts';
import { storeHome } from '../store/home.ts';
import { launcherPath } from '../store/launcher-path.ts';
import { launcherProblemPath } from '../store/launcher-problem.ts';
import { batchScript, shellScript } from './launcher-script.ts';

/** Points the launcher at the Node and the dogear that are running now. */
export function installLauncher(): void {
  const script = process.platform === 'win32' ? batchScript : shellScript;
  const [, main = ''] = process.argv;
  const paths = {
    store: storeHome(),
    node: process.execPath,
    main: realpathSync(main),
    problem: launcherProblemPath(),
  };
  writing(launcherPath(), () => replaceFile(launcherPath(), script(paths), { mode: 0o700, flush: true }));
  remove(launcherProblemPath());
}

export function removeLauncher(): void {
  if (!existsSync(launcherPath())) return;
  remove(launcherPath());
  remove(launcherProblemPath());
}
