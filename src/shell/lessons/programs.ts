// What sort of step a step is, for telling which of them can teach something.

import { wordSet } from '../../text/word-set.ts';
import { hasOption, operandsOf } from '../syntax/arguments.ts';
import { VALUED } from '../syntax/command-table.ts';
import { gitWords, scriptFileOf, tasksOf } from '../syntax/scripts.ts';
import type { Step } from '../syntax/step.ts';

const BUILTINS =
  wordSet(`cd pushd popd echo printf export unset set true false : test [ sleep read wait source . command
  type trap break continue return local declare pwd set-location push-location pop-location write-host write-output`);
const PLAIN = wordSet(`cat head tail nl sed awk grep egrep rg ag ack find fd ls tree wc sort uniq cut tr jq yq diff cmp
  stat file du df cp mv rm mkdir rmdir touch chmod ln tee which where ps pgrep pkill kill lsof date basename dirname
  realpath readlink mktemp xxd od base64 env printenv get-content get-childitem select-string select-object
  foreach-object where-object test-path remove-item out-string`);
const PLAIN_GIT = wordSet('status log show diff blame grep branch rev-parse rev-list ls-files merge-base check-ignore');
const INTERPRETERS = wordSet('python py node bun deno ruby perl php bash sh zsh');
const INSTALLS = wordSet('install i add ci sync get require');
const SYSTEM_INSTALLERS = wordSet(
  'apt apt-get brew dnf yum apk zypper winget choco scoop snap port pipx mise asdf nvm',
);
const INSTALLERS = wordSet(
  'npm pnpm yarn bun pip pip3 uv poetry pdm conda mamba micromamba bundle gem composer cargo go',
);

export function isBuiltin({ program }: Step): boolean {
  return !program || BUILTINS.has(program);
}

/** It looks at files or moves them about, so its failure is nearly always about one path or pattern. */
export function isPlain(step: Step): boolean {
  const { program, args } = step;
  return isBuiltin(step) || PLAIN.has(program) || (program === 'git' && PLAIN_GIT.has(gitWords(args)[0] ?? ''));
}

/** Its code is in the line itself. */
export function isInline({ program, args, input }: Step): boolean {
  return INTERPRETERS.has(program) && (input !== undefined || hasOption(args.slice(0, 3), '-c', '-e', '-p', '--eval'));
}

/** The script, task or package of the project's own that it runs. */
export function ownScriptOf(step: Step): string | undefined {
  if (installOf(step) || isInline(step)) return undefined;
  if (/^(?:go|cargo|dotnet|swift)$/.test(step.program) && step.args[0] === 'run')
    return operandsOf(step.args)[1] ?? 'run';
  return scriptFileOf(step) ?? tasksOf(step)[0];
}

/** A `system` install can bring any program, since packages and programs often differ in name. */
export function installOf({ program, args }: Step): 'system' | 'project' | undefined {
  if (!SYSTEM_INSTALLERS.has(program) && !INSTALLERS.has(program)) return undefined;
  const [verb = program === 'yarn' || program === 'bundle' ? 'install' : '', next = ''] = operandsOf(args, VALUED);
  if (!INSTALLS.has(/^(?:pip|tool|global)$/.test(verb) ? next : verb)) return undefined;
  const isGlobal =
    hasOption(args, '-g', '--global') || /^(?:cargo|go|gem) install|^\w+ (?:tool|global)/.test(`${program} ${verb}`);
  return isGlobal || SYSTEM_INSTALLERS.has(program) ? 'system' : 'project';
}

/** It changes what the later steps of its line can find. */
export function preparesShell({ program, args }: Step): boolean {
  return (
    program === 'source' ||
    program === '.' ||
    /^(?:(?:nvm|fnm|rvm|sdk) use|(?:conda|(?:micro)?mamba) activate)$/.test(`${program} ${args[0]}`)
  );
}
