// Installed hooks call the launcher, a script in the store, so that their command survives a move of Node or dogear.

import { existsSync, realpathSync } from 'node:fs';
import { replaceFile } from '../disk/replace-file.ts';
import { HOSTS } from '../hosts/list.ts';
import type { Store } from '../store/store.ts';
import { shellQuote } from '../text/shell-quote.ts';

interface LauncherPaths {
  store: string;
  node: string;
  main: string;
  problem: string;
  /** Lists the sessions whose user has been told of the problem. */
  told: string;
}

const NO_NODE = 'Node.js was not found. Install version 20 or later, then run dogear init again.';
const NO_INSTALL = 'dogear has been moved or removed. Install it, then run dogear init again.';
const CRASHED = 'A hook stopped with exit status';

/** The lines of a shell `case` that set how each host's user is told. `%s` in the reply stands for the cause. */
async function noticeCases(): Promise<string> {
  const cases = HOSTS.map(async (host) => {
    const { reply, always = '', oncePerSession = '' } = (await host.setup()).launcherNotice;
    const format = JSON.stringify(reply('dogear: no briefs or guards are running. %s'));
    return `    ${host.name}) reply=${shellQuote(format)} always=${shellQuote(always)} once=${shellQuote(oncePerSession)} ;;`;
  });
  return (await Promise.all(cases)).join('\n');
}

/** While all is well, Node is the one process that it starts. `command -p` finds a tool whatever the host's PATH is. */
function shellScript({ store, node, main, problem, told }: LauncherPaths, notices: string): string {
  return `#!/bin/sh
# Written by dogear init. A hook always exits 0, because some hosts stop the agent otherwise.
DOGEAR_HOME=${shellQuote(store)}
export DOGEAR_HOME
dogear_node=${shellQuote(node)}
dogear_main=${shellQuote(main)}
dogear_command=$1
dogear_host=$2

payload_has() {
  [ -n "$1" ] && printf '%s\\n' "$payload" | command -p grep -Eq "$1"
}

is_first_in_session() {
  session="$dogear_host $(printf '%s\\n' "$payload" | command -p grep -Eo '"session(_id|Id)": *"[^"]*"' | command -p head -n 1)"
  ! command -p grep -Fqx "$session" ${shellQuote(told)} && printf '%s\\n' "$session" >>${shellQuote(told)}
}

tell_user() {
  case $dogear_host in
${notices}
    *) return ;;
  esac
  payload=$(command -p cat)
  if payload_has "$always" || { payload_has "$once" && is_first_in_session; }; then printf "$reply\\n" "$1"; fi
}

fail() {
  # Gemini CLI would show a hook's stderr at every request.
  if [ "$dogear_command" != hook ] || [ -n "$DOGEAR_PROBE" ] || [ -t 0 ]; then
    printf 'dogear: %s\\n' "$1" >&2
    [ "$dogear_command" = hook ] && exit 0
    exit 1
  fi
  umask 077
  exec 2>/dev/null
  printf '%s\\n' "$1" >${shellQuote(problem)}
  tell_user "$1"
  exit 0
}

if [ ! -x "$dogear_node" ]; then
  dogear_node=node
  case $(node --version 2>/dev/null </dev/null) in
    v[2-9][0-9].*) ;;
    *) fail '${NO_NODE}' ;;
  esac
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

function forgetProblem(store: Store): void {
  store.files.remove(store.paths.launcherProblem);
  store.files.remove(store.paths.launcherProblemTold);
}

/** Points the launcher at the Node and the dogear that are running now. */
export async function installLauncher(store: Store): Promise<void> {
  const {
    home,
    files,
    paths: { launcher, launcherProblem },
  } = store;
  const [, main = ''] = process.argv;
  const paths = {
    store: home,
    node: process.execPath,
    main: realpathSync(main),
    problem: launcherProblem,
    told: store.paths.launcherProblemTold,
  };
  const script = process.platform === 'win32' ? batchScript(paths) : shellScript(paths, await noticeCases());
  files.writing(launcher, () => replaceFile(launcher, script, { mode: 0o700, flush: true }));
  forgetProblem(store);
}

export function removeLauncher(store: Store): void {
  if (!existsSync(store.paths.launcher)) return;
  store.files.remove(store.paths.launcher);
  forgetProblem(store);
}
