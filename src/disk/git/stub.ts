import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import type { Environment } from '../../runtime/environment.ts';
import { filesOnPath } from '../programs.ts';

const USUAL_TOOLS = ['/Library/Developer/CommandLineTools', '/Applications/Xcode.app/Contents/Developer'];

/** On a Mac without the developer tools, `/usr/bin/git` only opens a dialog that offers to install them. */
export function isGitAStub(env: Environment): boolean {
  if (process.platform !== 'darwin' || filesOnPath(env, 'git')[0] !== '/usr/bin/git') return false;
  if (USUAL_TOOLS.some((folder) => existsSync(`${folder}/usr/bin/git`))) return false;
  return spawnSync('/usr/bin/xcode-select', ['--print-path'], { env, stdio: 'ignore' }).status !== 0;
}
