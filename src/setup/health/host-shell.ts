import { join } from 'node:path';
import { fileStats } from '../../disk/files.ts';
import { filesOnPath } from '../../disk/programs.ts';
import type { HostSetup } from '../../hosts/contract/setup.ts';
import type { Environment } from '../../runtime/environment.ts';

/** Git for Windows puts only its `cmd` folder on the PATH, and a `bash` that is there is likely that of WSL. */
function gitBash(env: Environment): string | undefined {
  const besideGit = filesOnPath(env, 'git.exe').flatMap((git) =>
    ['../..', '../../..'].map((up) => join(git, up, 'bin', 'bash.exe')),
  );
  return [env.CLAUDE_CODE_GIT_BASH_PATH ?? '', ...besideGit].find(fileStats);
}

/** The program and arguments with which the host runs a hook's command. Undefined for Node's default, sh or cmd. */
export function inHostShell(command: string, setup: HostSetup, env: Environment): [string, ...string[]] | undefined {
  if (process.platform !== 'win32' || setup.windowsShell === 'cmd') return undefined;
  const bash = setup.windowsShell === 'bash' && gitBash(env);
  if (bash) return [bash, '-c', command];
  const [powershell] = [...filesOnPath(env, 'pwsh.exe'), ...filesOnPath(env, 'powershell.exe')];
  return powershell ? [powershell, '-NoProfile', '-Command', command] : undefined;
}
