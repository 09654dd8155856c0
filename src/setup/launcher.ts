// Installed hooks call the launcher, a script in the store, so that their command survives a move of Node or dogear.

import { existsSync, realpathSync } from 'node:fs';
import { replaceFile } from '../disk/replace-file.ts';
import type { Store } from '../store/store.ts';
import { shellQuote } from '../text/shell-quote.ts';

interface LauncherPaths {
  store: string;
  node: string;
  main: string;
  problem: string;
}

const NO_NODE = 'Node.js was not found. Install it, then run dogear init again.';
const NO_INSTALL = 'dogear has been moved or removed. Install it, then run dogear init again.';
const CRASHED = 'A hook stopped with exit status';

/** Uses shell built-ins only, so Node is the one process that it starts. */
function shellScript({ store, node, main, problem }: LauncherPaths): string {
  return `#!/bin/sh
# Written by dogear init. A hook always exits 0, because some hosts stop the agent otherwise.
DOGEAR_HOME=${shellQuote(store)}
export DOGEAR_HOME
dogear_node=${shellQuote(node)}
dogear_main=${shellQuote(main)}
dogear_command=$1

fail() {
  printf 'dogear: %s\\n' "$1" >&2
  [ "$dogear_command" = hook ] || exit 1
  umask 077
  [ -n "$DOGEAR_PROBE" ] || printf '%s\\n' "$1" 2>/dev/null >${shellQuote(problem)}
  exit 0
}

if [ ! -x "$dogear_node" ]; then
  dogear_node=node
  command -v node >/dev/null || fail '${NO_NODE}'
fi
[ -f "$dogear_main" ] || fail '${NO_INSTALL}'
[ "$dogear_command" = hook ] || exec "$dogear_node" "$dogear_main" "$@"
"$dogear_node" "$dogear_main" "$@" || fail "${CRASHED} $?."
`;
}

/** cmd.exe reads a script in the current code page, hence `chcp` before the first path. */
function batchScript({ node, main, problem }: LauncherPaths): string {
  const literal = (path: string): string => path.replaceAll('%', '%%');
  return `@echo off
rem Written by dogear init. A hook always exits 0, because some hosts stop the agent otherwise.
setlocal
chcp 65001 >nul
for %%I in ("%~dp0..") do set "DOGEAR_HOME=%%~fI"
set "dogear_node=${literal(node)}"
if not exist "%dogear_node%" for %%I in (node.exe) do set "dogear_node=%%~$PATH:I"
set "dogear_problem=${NO_NODE}"
if not defined dogear_node goto fail
set "dogear_problem=${NO_INSTALL}"
if not exist "${literal(main)}" goto fail
"%dogear_node%" "${literal(main)}" %*
if not "%~1"=="hook" exit /b %errorlevel%
if %errorlevel%==0 exit /b 0
set "dogear_problem=${CRASHED} %errorlevel%."
:fail
>&2 echo dogear: %dogear_problem%
if not "%~1"=="hook" exit /b 1
if not defined DOGEAR_PROBE >"${literal(problem)}" echo %dogear_problem%
exit /b 0
`.replaceAll('\n', '\r\n');
}

/** Points the launcher at the Node and the dogear that are running now. */
export function installLauncher({ home, files, paths: { launcher, launcherProblem } }: Store): void {
  const script = process.platform === 'win32' ? batchScript : shellScript;
  const [, main = ''] = process.argv;
  const paths = {
    store: home,
    node: process.execPath,
    main: realpathSync(main),
    problem: launcherProblem,
  };
  files.writing(launcher, () => replaceFile(launcher, script(paths), { mode: 0o700, flush: true }));
  files.remove(launcherProblem);
}

export function removeLauncher({ files, paths: { launcher, launcherProblem } }: Store): void {
  if (!existsSync(launcher)) return;
  files.remove(launcher);
  files.remove(launcherProblem);
}
