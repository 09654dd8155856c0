// A hook that gets no answer from git does without one, so the cause is named here.

import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { isGitAStub } from '../../disk/git/stub.ts';
import type { Diagnostic, SetupPlace } from '../../hosts/contract/setup.ts';
import { clip } from '../../text/clip.ts';
import { oneLine } from '../../text/printable.ts';
import { shellQuote } from '../../text/shell-quote.ts';
import { isAtLeast } from '../../text/versions.ts';

/** The release that added `git diff --no-relative`. */
const MINIMUM_VERSION = '2.28';
const LOSS = 'so briefs and guards cannot ask it';

export function gitDiagnostics({ root, env }: SetupPlace): Diagnostic[] {
  const run = (...args: string[]) => spawnSync('git', args, { cwd: root, env, encoding: 'utf8', timeout: 15_000 });
  const isRepository = existsSync(join(root, '.git'));
  const install = `Install git ${MINIMUM_VERSION} or later.`;
  const version = isGitAStub(env) ? undefined : /\d+\.\d+(?:\.\d+)?/.exec(run('--version').stdout)?.[0];
  if (!version) return isRepository ? [{ level: 'warning', message: `git was not found, ${LOSS}`, fix: install }] : [];
  if (!isAtLeast(version, MINIMUM_VERSION))
    return [{ level: 'problem', message: `git ${version} is too old for all that dogear asks of it`, fix: install }];
  const { status, stderr } = run('rev-parse', '--git-dir');
  if (!isRepository || status === 0) return [{ level: 'ok', message: `version ${version}` }];
  // The setting's name is in the message in every language.
  if (stderr.includes('safe.directory')) {
    const fix = `If you trust its owner, run \`git config --global --add safe.directory ${shellQuote(root)}\`.`;
    return [
      { level: 'problem', message: `git refuses ${root}, which another user owns (safe.directory), ${LOSS}`, fix },
    ];
  }
  return [{ level: 'problem', message: `git cannot open ${root}, ${LOSS}: ${clip(oneLine(stderr), 200)}` }];
}
