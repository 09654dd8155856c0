// Every git call goes through here. None takes a lock, uses the network or runs a program of the repository's choice.

import { type ExecFileException, execFile } from 'node:child_process';
import { dirname } from 'node:path';
import { Deadline } from '../../runtime/deadline.ts';
import { Failure } from '../../runtime/failure.ts';
import { LIST_FILTERS, mayDefineFilters, untrustedFilters, withoutFilter } from './filters.ts';
import { type GitFolders, gitFoldersAt } from './folders.ts';
import { isGitAStub } from './stub.ts';

export const GIT_DEADLINE_MS = 1500;

const HARMLESS = [
  '--no-optional-locks',
  ...['core.fsmonitor', 'diff.autoRefreshIndex', 'log.showSignature'].flatMap((key) => ['-c', `${key}=false`]),
];
const BAD_USAGE = 129;
const TOO_SLOW = 'Git did not answer in time';

/** Its message is a sentence without a full stop. `lasting` says that it will fail again until the user acts. */
export class GitFailure extends Failure {
  constructor(
    message: string,
    readonly lasting = false,
  ) {
    super(message);
  }
}

function failureOf({ code, killed }: ExecFileException, stderr: string): GitFailure {
  if (killed) return new GitFailure(TOO_SLOW);
  if (code === 'ENOENT') return new GitFailure('Git is not on the PATH', true);
  if (code === BAD_USAGE) return new GitFailure('Git is older than 2.28', true);
  if (stderr.includes('safe.directory'))
    return new GitFailure('Git refuses a repository of another owner (see its setting safe.directory)', true);
  return new GitFailure('Git could not read the repository');
}

/** Git in one folder. All its calls share one deadline. */
export class Git {
  readonly folders: GitFolders | undefined;
  /** The filters that are switched off, if there may be any. */
  readonly filtersOff: Promise<string[]> | undefined;

  constructor(
    readonly folder: string,
    private readonly deadline: Deadline,
  ) {
    this.folders = gitFoldersAt(folder);
    if (!this.folders || mayDefineFilters(this.folders)) this.filtersOff = this.listFilters();
  }

  /** What git printed. Throws a `GitFailure`. */
  async ask(args: string[], input = ''): Promise<string> {
    const filters = this.filtersOff ? await this.filtersOff : [];
    // To look into a submodule, git would start itself there, under the submodule's configuration.
    const at = args.findIndex((word) => word === 'status' || word === 'diff');
    const shallow = args[at] === 'diff' ? ['--submodule=short'] : [];
    const words = at < 0 ? args : args.toSpliced(at + 1, 0, '--ignore-submodules=dirty', ...shallow);
    return this.run([...filters.flatMap(withoutFilter), ...words], input);
  }

  private async listFilters(): Promise<string[]> {
    const names = untrustedFilters(await this.run(LIST_FILTERS, '', 1));
    // `-c` would take the rest of such a name for the value.
    if (names.some((name) => name.includes('=')))
      throw new GitFailure('Git has a filter here that cannot be switched off', true);
    return names;
  }

  /** `nothingFound` is an exit status that is no failure. */
  private run(args: string[], input: string, nothingFound = 0): Promise<string> {
    const env = {
      ...process.env,
      // A partial clone fetches any object that it is asked about and lacks.
      GIT_NO_LAZY_FETCH: '1',
      GIT_ALLOW_PROTOCOL: '',
      // Past a broken `.git`, git would go on to a repository whose configuration was not looked at.
      ...(this.folders && { GIT_CEILING_DIRECTORIES: dirname(this.folders.tree) }),
    };
    const timeout = Math.ceil(this.deadline.remainingMs);
    const options = {
      cwd: this.folder,
      env,
      timeout,
      killSignal: 'SIGKILL',
      maxBuffer: 1 << 25,
      windowsHide: true,
    } as const;
    return new Promise((done, fail) => {
      if (timeout <= 0) throw new GitFailure(TOO_SLOW);
      if (isGitAStub(env)) throw new GitFailure('Git is not installed', true);
      const { stdin } = execFile('git', [...HARMLESS, ...args], options, (error, stdout, stderr) =>
        error && error.code !== nothingFound ? fail(failureOf(error, stderr)) : done(stdout),
      );
      // If git ends without reading, its exit status says why.
      if (input) stdin?.on('error', () => undefined).end(input);
    });
  }
}

/** What git printed, or undefined if it is missing, failed or took too long. */
export function git(folder: string, args: string[]): Promise<string | undefined> {
  return new Git(folder, new Deadline(GIT_DEADLINE_MS)).ask(args).catch(() => undefined);
}
