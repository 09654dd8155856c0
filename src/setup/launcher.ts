// Installed hooks call the launcher, a script in the store, so that their command survives a move of Node or dogear.

import { existsSync, realpathSync } from 'node:fs';
import { homedir } from 'node:os';
import { isAbsolute } from 'node:path';
import { filesOnPath } from '../disk/programs.ts';
import { replaceFile } from '../disk/replace-file.ts';
import { HOSTS } from '../hosts/list.ts';
import type { Environment } from '../runtime/environment.ts';
import type { Store } from '../store/store.ts';
import { shellQuote } from '../text/shell-quote.ts';

export interface LauncherPaths {
  store: string;
  node: string;
  /** Where else to look, once an upgrade has removed that Node. */
  otherNodes: string[];
  main: string;
  problem: string;
  /** Lists the sessions whose user has been told of the problem. */
  told: string;
}

const HOMEBREW_NODES = ['/opt/homebrew/bin/node', '/usr/local/bin/node'];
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
function shellScript({ store, node, otherNodes, main, problem, told }: LauncherPaths, notices: string): string {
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

find_node() {
  for dogear_node in ${otherNodes.map(shellQuote).join(' ')}; do
    case $("$dogear_node" --version 2>/dev/null </dev/null) in v[2-9][0-9].*) return ;; esac
  done
  fail '${NO_NODE}'
}

[ -x "$dogear_node" ] || find_node
[ -f "$dogear_main" ] || fail '${NO_INSTALL}'
[ "$dogear_command" = hook ] || exec "$dogear_node" "$dogear_main" "$@"
"$dogear_node" "$dogear_main" "$@" || fail "${CRASHED} $?."
`;
}

/**
 * cmd.exe reads a script in the console's code page. A profile with other letters than ASCII is therefore named by its
 * variable. Only a Node or a dogear in another such folder needs `chcp`, which changes a console that the host may share,
 * and which would swallow the hook's payload if it had the same input.
 */
export function batchScript({ store, node, main, problem }: LauncherPaths, profile: string): string {
  const isAscii = (text: string): boolean => /^[ -~]*$/.test(text);
  const escaped = (text: string): string => text.replaceAll('%', '%%');
  const literal = (path: string): string =>
    !isAscii(profile) && path.startsWith(`${profile}\\`)
      ? `%USERPROFILE%${escaped(path.slice(profile.length))}`
      : escaped(path);
  const home = isAscii(literal(store))
    ? `set "DOGEAR_HOME=${literal(store)}"`
    : 'for %%I in ("%~dp0..") do set "DOGEAR_HOME=%%~fI"';
  const codePage = [node, main].map(literal).every(isAscii) ? '' : 'chcp 65001 <nul >nul\n';
  return `@echo off
rem Written by dogear init. A hook always exits 0, because some hosts stop the agent otherwise.
setlocal DisableDelayedExpansion
${codePage}${home}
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
if not defined DOGEAR_PROBE >"%DOGEAR_HOME%${problem.slice(store.length)}" echo %dogear_problem%
exit /b 0
`.replaceAll('\n', '\r\n');
}

function forgetProblem(store: Store): void {
  store.files.remove(store.paths.launcherProblem);
  store.files.remove(store.paths.launcherProblemTold);
}

/**
 * Homebrew keeps each version in a folder of its own, and moves its link on the PATH to the newest. A client that is
 * started from the Dock has neither of Homebrew's folders on its PATH.
 */
function otherNodes(env: Environment): string[] {
  const { execPath, platform } = process;
  const links = filesOnPath(env, 'node').filter(
    (path) => isAbsolute(path) && path !== execPath && realpathSync(path) === execPath,
  );
  return [...new Set([...links, 'node', ...(platform === 'darwin' ? HOMEBREW_NODES : [])])];
}

/** Points the launcher at the Node and the dogear that are running now. */
export async function installLauncher(store: Store, env: Environment): Promise<void> {
  const {
    home,
    files,
    paths: { launcher, launcherProblem },
  } = store;
  const [, main = ''] = process.argv;
  const paths = {
    store: home,
    node: process.execPath,
    otherNodes: otherNodes(env),
    main: realpathSync(main),
    problem: launcherProblem,
    told: store.paths.launcherProblemTold,
  };
  const script = process.platform === 'win32' ? batchScript(paths, homedir()) : shellScript(paths, await noticeCases());
  files.writing(launcher, () => replaceFile(launcher, script, { mode: 0o700, flush: true }));
  forgetProblem(store);
}

export function removeLauncher(store: Store): void {
  if (!existsSync(store.paths.launcher)) return;
  store.files.remove(store.paths.launcher);
  forgetProblem(store);
}
