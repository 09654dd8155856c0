// The uses of a file that show nothing of it. Any other use counts as showing it. docs/guards.md has the same list.
import { hasOption } from '../../shell/syntax/arguments.ts';
import { gitWords } from '../../shell/syntax/scripts.ts';
import { type Step, sends } from '../../shell/syntax/step.ts';
import { wordSet } from '../../text/word-set.ts';
import { searchOf } from './searches.ts';

/** They print their arguments, which are mere text to them. */
export const ECHOES = wordSet('echo printf print write-host write-output');
/** They print the names of files. */
export const LISTERS = wordSet(
  'ls find fd realpath readlink dirname basename get-childitem gci dir get-item gi resolve-path',
);

const NEVER_SHOW = wordSet(`
  test [ test-path stat file du tree eza lsof which join-path split-path get-acl
  cd pushd set-location mkdir rmdir touch new-item ni truncate clear-content mktemp
  rm unlink shred trash remove-item del ri rename-item ren chmod chown chgrp chattr xattr icacls set-acl
  source . export declare local readonly unset read mapfile direnv : true
  code cursor open xdg-open notepad ssh-add ssh-keygen ssh-copy-id mkcert keytool dogear`);
const COPIERS = wordSet('cp mv ln install rsync scp zip tar copy-item copy cpi move-item move mi');
/** Whether they are given a file or its text, none of it comes out. */
const SWALLOW = wordSet(`wc cksum md5 md5sum shasum sha1sum sha256sum sha512sum get-filehash measure-object measure
  set-content add-content out-file out-null pbcopy clip wl-copy set-clipboard`);
/** Commands that store a secret where it is used. */
const STORES =
  /^(?:gh (?:secret|variable) set|(?:kubectl|oc)(?: \S+)*? (?:apply|create|delete|replace|cp)|docker(?: compose)? (?:cp|login|secret create)|fly(?:ctl)? secrets import|wrangler secret|vercel env) /;
/** The value of such an option is loaded, written or left out: `--env-file`, `--key`, `-out`, `--exclude`. */
const HANDS_OVER =
  /^(?:--?[\w-]{0,30}?|[A-Z_]{0,30}?)(?:env|key|cert|config|credentials?|secrets?|identity|netrc|password|keystore|var|out|output|exclude|ignore)(?:[_-]?(?:file|path|dir|from|pattern))?$/i;
const SHORT_OPTIONS: Record<string, string> = {
  'dotenv-cli': '-e',
  'env-cmd': '-f',
  godotenv: '-f',
  ssh: '-i',
  sftp: '-i',
  curl: '-o -E',
  wget: '-O',
  sort: '-o',
  diff: '-x',
  helm: '-f --values',
};

const GIT_BY_NAME =
  wordSet(`add stage rm mv status check-ignore check-attr ls-files ls-tree rev-list rev-parse commit tag
  branch switch checkout restore reset clean stash update-index config worktree push pull fetch merge rebase
  filter-repo filter-branch log`);
const GIT_PATCH = /^(?:-[pu]|-U\d+|-L.*|--patch.*|--word-diff.*|--interactive)$/;
const GIT_SUMMARY = /^(?:-s|--(?:no-patch|quiet|name-only|name-status|(?:num|short)?stat(?:=.*)?|summary))$/;
const SCREEN = /^(?:-|con|\/dev\/(?:std\w+|tty|fd\/\d)|\/proc\/self\/fd\/\d)$/i;

/** Whether a step shows nothing of the files that it names. */
export function isHarmless(step: Step): boolean {
  const { program, args } = step;
  const hasInput = step.redirections.some(({ stream }) => stream === 'in');
  // In `while read line; do echo "$line"; done < FILE` and `xargs echo < FILE`, the arguments are the file's text.
  if (ECHOES.has(program)) return !(hasInput && (step.unexpanded.size > 0 || step.wrappers.includes('xargs')));
  if (program === 'tee') return !hasInput;
  if (COPIERS.has(program)) return !args.some((word) => SCREEN.test(word) || word === '--to-stdout');
  if (program === 'git' && !searchOf(step)) return isHarmlessGit(gitWords(args));
  if (program === 'diff' || program === 'cmp')
    return hasOption(args, '-q', '--brief') || (program === 'cmp' && !hasOption(args, '-l', '-b'));
  if (program === 'perl') return args.some((word) => /^-[0lnp]*i/.test(word));
  if (program === 'openssl')
    return (
      /^(?:req|x509|verify|dgst|gen\w+|s_\w+)$/.test(args[0] ?? '') ||
      hasOption(args, '-out', '-pubout') ||
      (args.includes('-noout') && !args.includes('-text'))
    );
  return NEVER_SHOW.has(program) || LISTERS.has(program);
}

function isHarmlessGit([verb = '', ...args]: string[]): boolean {
  if (args.some((word) => GIT_PATCH.test(word)) && !(verb !== 'log' && args.includes('-u'))) return false;
  if (verb === 'config') return !hasOption(args, '-f', '--file');
  return GIT_BY_NAME.has(verb) || (verb !== 'blame' && args.some((word) => GIT_SUMMARY.test(word)));
}

/** Whether the text that reaches a step ends there: counted, stored, or written to a file. */
export function swallows(step: Step): boolean {
  const { program, args } = step;
  const out = sends(step, 'out');
  if (out && !SCREEN.test(out.target)) return true;
  const line = `${[program, ...args].join(' ')} `;
  if (STORES.test(line)) return !args.some((word) => /^(?:-o|--output|--dry-run)/.test(word));
  // PowerShell's way to load a file of settings.
  if (/^(?:foreach-object|foreach|%) .*(?:SetEnvironmentVariable|Set-(?:Item|Content) .*env:)/is.test(line))
    return true;
  return SWALLOW.has(program) || searchOf(step)?.summarises === true;
}

export function handsOver(program: string, option: string): boolean {
  const short = Object.hasOwn(SHORT_OPTIONS, program) ? SHORT_OPTIONS[program] : undefined;
  return (HANDS_OVER.test(option) && !option.startsWith('--no-')) || short?.split(' ').includes(option) === true;
}
