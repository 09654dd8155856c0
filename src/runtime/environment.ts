import { homedir } from 'node:os';

export type Environment = Readonly<Record<string, string | undefined>>;

/** The home folder as the hosts find it. On Windows they ignore `HOME`, which Git Bash and other tools set. */
export function homeOf(env: Environment): string {
  return (process.platform === 'win32' ? env.USERPROFILE : env.HOME) || homedir();
}
