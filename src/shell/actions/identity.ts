// Which actions are not safe to repeat, and what tells one from the next. In doubt there is no identity.
import { nameOf } from '../../text/paths.ts';
import { plainWords } from '../../text/phrases.ts';
import { wordSet } from '../../text/word-set.ts';
import { switchesBranch } from '../branch.ts';
import type { Identity } from '../effects.ts';
import { hasOption, operandsOf, valuesOf } from '../syntax/arguments.ts';
import { gitWords } from '../syntax/scripts.ts';
import type { Step } from '../syntax/step.ts';
import { readAddress } from './addresses.ts';
import { type Request, requestOf } from './http.ts';
import { type ActionStep, FORGE_OPTIONS } from './recognise.ts';
import { BUMPED_VERB } from './verbs.ts';

const API_PATH = /^(?:https:\/\/[^/]+)?\/?repos\/([^/]+\/[^/]+)\/(pulls|issues|releases)(?:\/(\d+)\/comments)?$/;
const ARTEFACT = /\d\.\d.*\.(?:tgz|gem|nupkg|whl|tar\.gz|vsix)$/;
const MANIFEST_TOOLS = wordSet(
  'npm pnpm yarn bun deno jsr vsce ovsx cargo uv poetry hatch flit pdm maturin twine dart flutter',
);
const REVIEW_OPTIONS = wordSet('-R --repo -b --body -F --body-file');
const OTHER_PACKAGES =
  '-w --workspace --workspaces -ws -r --recursive --filter -F -p --package --prefix -C --cwd --dir --directory --manifest-path';

export function identityOf({ step, kind, title }: ActionStep, steps: Step[]): Identity | undefined {
  const earlier = steps.slice(0, steps.indexOf(step));
  const request = requestOf(step);
  const isForge = step.program === 'gh' || step.program === 'glab';
  const identity = request
    ? ofRequest(request, step, isForge)
    : isForge
      ? ofForgeCommand(step, title, earlier)
      : kind === 'publish'
        ? ofPublishing(step, earlier)
        : undefined;
  const isUnknown =
    step.repeated || (identity?.folder && step.adrift) || /[$`]/.test(`${identity?.name}${identity?.scope}`);
  return isUnknown ? undefined : identity;
}

/** `owner/name`, from that or from any address of the repository. */
export function repositoryName(text: string): string {
  const names = text.replace(/(?:\.git)?\/?$/, '').split(/[/:]/);
  return names.slice(-2).join('/').toLowerCase();
}

/** A title counts by its words. One that only the shell could spell out has none. */
export function titleName(title: string | undefined): string | undefined {
  return title && !/\$[({\w]/.test(title) ? plainWords(title) : undefined;
}

function named(act: string, name: string | undefined, place: Partial<Identity>): Identity | undefined {
  return name ? { act, name, ...place } : undefined;
}

function ofForgeCommand(step: Step, title: string | undefined, earlier: Step[]): Identity | undefined {
  const { args, folder } = step;
  const [noun, verb = '', operand] = operandsOf(args, args[1] === 'review' ? REVIEW_OPTIONS : FORGE_OPTIONS);
  const { repository: linked, number } = readAddress(operand);
  const repository = linked ?? valuesOf(args, '-R', '--repo')[0];
  const place = repository ? { scope: repositoryName(repository) } : { folder };
  const onBranch = (act: string, given: string | undefined): Identity | undefined => {
    const switched = earlier.findLast(switchesBranch);
    if (!given && !switched) return { act, namedBy: 'branch', ...place, folder };
    return named(act, given?.replace(/^.*:/, '') ?? (switched && createdBranch(switched)), place);
  };
  if (/^(?:comment|note|review)$/.test(verb)) {
    if (hasOption(args, '--edit-last', '--delete-last')) return undefined;
    const act = verb !== 'review' ? 'comment' : hasOption(args, '-a', '--approve') ? 'approval' : 'review';
    return onBranch(act, number ?? operand?.replace(/^#/, ''));
  }
  if (verb !== 'create' && verb !== 'new') return undefined;
  if (noun === 'issue') return named('issue', titleName(title), place);
  if (noun === 'release') return named('release', operand, place);
  const headOptions = noun === 'mr' ? ['-s', '--source-branch'] : ['-H', '--head'];
  return noun === 'pr' || noun === 'mr' ? onBranch('pull request', valuesOf(args, ...headOptions)[0]) : undefined;
}

function createdBranch({ args }: Step): string | undefined {
  return valuesOf(gitWords(args), '-b', '-B', '-c', '-C', '--create')[0];
}

function ofRequest({ method, url }: Request, step: Step, isForge: boolean): Identity | undefined {
  // Every GraphQL mutation goes to one address, and a forge's other methods only set a field again.
  if (/graphql/i.test(url) || (isForge && method !== 'POST')) return undefined;
  const path = url.slice(0, 2000).replace(/\/\/[^/]*@/, '//');
  const place = /\{\w+\}|:(?:owner|id)\b/.test(path) ? { folder: step.folder } : {};
  const [, repository, collection, number] = (isForge && API_PATH.exec(path)) || [];
  if (!repository) return { act: method, name: path.replace(/^\/|\/$/g, ''), ...place };
  const scope = place.folder ? place : { scope: repositoryName(repository) };
  const field = (key: string): string | undefined =>
    valuesOf(step.args, '-f', '-F', '--field', '--raw-field')
      .find((pair) => pair.startsWith(`${key}=`))
      ?.slice(key.length + 1);
  // A comment on a pull request's code has its own target: a thread, or a line.
  if (number && collection === 'pulls')
    return named(
      'comment on code',
      field('in_reply_to') ?? (field('path') && `${number} ${field('path')}:${field('line')}`),
      scope,
    );
  if (number) return named('comment', number, scope);
  if (collection === 'pulls') return named('pull request', field('head')?.replace(/^.*:/, ''), scope);
  return collection === 'issues'
    ? named('issue', titleName(field('title')), scope)
    : named('release', field('tag_name'), scope);
}

function namesOtherPackage(args: string[]): boolean {
  return (
    hasOption(args, ...OTHER_PACKAGES.split(' ')) ||
    operandsOf(args).some((word) => /^\.{1,2}\/.|^packages\/|^workspace/.test(word))
  );
}

export function bumpedManifest({ step, verb }: ActionStep): string | undefined {
  const { program, args, folder, adrift } = step;
  const name = /^(?:p?npm|yarn|bun)$/.test(program) ? 'package.json' : program === 'poetry' && 'pyproject.toml';
  const isPlain = verb === BUMPED_VERB && args[0] === 'version' && !adrift && !namesOtherPackage(args);
  return name && isPlain ? `${folder}/${name}` : undefined;
}

function ofPublishing({ program, args, folder }: Step, earlier: Step[]): Identity | undefined {
  if (hasOption(args, 'unpublish', 'yank', 'deprecate', 'dist-tag')) return undefined;
  const registryOptions = ['--registry', '--repository', '--repository-url', '--index', '--publish-url', '--source'];
  const takesR = program === 'twine' || program === 'poetry';
  const [scope] = valuesOf(args, ...registryOptions, ...(takesR ? ['-r'] : []));
  const artefact = args.find((word) => word.length < 300 && ARTEFACT.test(word));
  if (artefact) return { act: 'publish', name: nameOf(artefact), scope };
  // The manifest does not speak for another package of the workspace, or for a version that the line has yet to set.
  const isElsewhere = !takesR && namesOtherPackage(args);
  const bumps = [...earlier.flatMap((step) => [step.program, ...step.args]), ...args].some((word) =>
    /version|bump|^(?:patch|minor|major)$/i.test(word),
  );
  return MANIFEST_TOOLS.has(program) && !isElsewhere && !bumps
    ? { act: 'publish', namedBy: 'manifest', scope, folder }
    : undefined;
}
