// Whether a later command repeats one that failed, or is the form of it that works.
import type { Attempt } from '../../shell/lessons/attempts.ts';
import { type Form, formOf, holds, routeIn, routeShapeOf, without } from '../../shell/lessons/forms.ts';
import { isMisspelling } from '../../shell/spelling.ts';
import { nameParts, tasksOf } from '../../shell/syntax/scripts.ts';
import { nameOf } from '../../text/paths.ts';
import { wordSet } from '../../text/word-set.ts';
import type { Setback } from './memory.ts';

/** An attempt in the terms of the record. */
export interface Retry extends Form {
  attempt: Attempt;
  command: string;
  folder: string;
  /** The same for commands that differ only in their options. */
  key: string;
}

/** What gets past a safeguard is never passed on as the way to do a thing. */
const FORCING =
  /^(?:sudo|doas|-[fkD]|--(?:force\S*|no-verify|no-gpg-sign|insecure|admin|break-system-packages|allow-\S+)|HUSKY=.*|SKIP\w*=.*|\w*(?:NO_VERIFY|UNAUTHORIZED)=.*)$/;
const FEWEST_SHARED_PARTS = 2;
/** Programs that do the same job when they are given the same operands. */
const ALTERNATIVES = [
  'npm pnpm yarn bun',
  'rg ag ack grep egrep',
  'fd find tree',
  'docker podman',
  'curl wget',
  'make gmake',
  'gradle gradlew',
  'mvn mvnw',
  'ts-node tsx',
].map(wordSet);
/** A script of such a name asks for no more than some check of its kind. */
const WHOLE_KIND = /^(?:tests?|lint|build|type[:-]?check)$/;

function isSame(some: string[], others: string[]): boolean {
  return some.join(' ') === others.join(' ');
}

/** The words that follow the program up to the first that is no plain word: `pr view`. */
function subcommandOf({ words }: Form, program: string, culprit: string): string[] {
  const rest = words.slice(words.findIndex((word) => nameOf(word).startsWith(program)) + 1).slice(0, 2);
  const end = rest.findIndex((word) => word === culprit || !/^[a-z]+$/.test(word));
  return end < 0 ? rest : rest.slice(0, end);
}

/** It has the very trait that made the other fail. */
export function repeats({ lesson, program }: Setback, retry: Retry): boolean {
  const failed = formOf(lesson.failed);
  const { culprit = '' } = lesson;
  const isSameProgram = program === retry.attempt.step.program;
  const isSamePlace = lesson.folder === retry.folder;
  switch (lesson.obstacle) {
    case 'program': {
      const findsMore = without(retry.setup, failed.setup).some((word) => !/^(?!PATH)\w+=/.test(word));
      return retry.words[0] === culprit && !findsMore && (isSamePlace || !culprit.includes('/'));
    }
    case 'script':
    case 'usage':
      return (
        isSameProgram &&
        holds(retry.words, culprit) &&
        subcommandOf(failed, program, culprit).every((word) => retry.words.includes(word)) &&
        (lesson.obstacle === 'usage' || (isSamePlace && !pointsElsewhere(failed, retry)))
      );
    case 'route':
      return (
        isSameProgram && routeShapeOf(failed.words) === routeShapeOf(retry.words) && !addsCredentials(failed, retry)
      );
    case 'quoting':
      return retry.attempt.obstacle === 'quoting';
    default:
      return isSamePlace && isSame(failed.words, retry.words) && isSame(failed.setup, retry.setup);
  }
}

function pointsElsewhere(failed: Form, retry: Form): boolean {
  return without(retry.words, failed.words).some((word) =>
    /^(?:-[CFw]|--(?:prefix|filter|workspace|cwd|dir))\b/.test(word),
  );
}

function addsCredentials(failed: Form, retry: Form): boolean {
  return without(retry.words, failed.words).some((word) => /authorization|^-u$/i.test(word));
}

/** At least half of what was asked for is asked for again. */
function keepsMost(asked: string[], { words }: Form): boolean {
  return asked.length > 0 && without(asked, words).length <= asked.length / 2;
}

export function correctsSlip(
  { lesson: { obstacle, culprit = '', failed } }: Setback,
  { words: [meant = '', ...rest] }: Retry,
): boolean {
  return obstacle === 'program' && isSame(formOf(failed).words.slice(1), rest) && isMisspelling(culprit, meant);
}

/** That two commands name the same file, or are both checks, does not show that they do the same job. */
function replacesProgram({ lesson, program }: Setback, failed: Form, retry: Retry): boolean {
  const name = nameOf(lesson.culprit ?? '');
  const { step } = retry.attempt;
  const unversioned = (own: string): string => own.replace(/[\d.]+$/, '');
  // `python3` for `python`, `uv run pytest` for `pytest`, `docker compose` for `docker-compose`
  const isKin = [step.program, nameOf(retry.words[0] ?? ''), retry.words.slice(0, 2).join('-')].some(
    (own) => unversioned(own) === unversioned(name),
  );
  // `pytest` for `poetry run pytest`
  if (isKin || unversioned(program) === unversioned(step.program)) return true;
  const asked = failed.words.slice(1).filter((word) => !word.startsWith('-') && word !== 'run');
  return (
    ALTERNATIVES.some((names) => names.has(name) && names.has(step.program)) &&
    asked.length > 0 &&
    without(asked, retry.words).length === 0
  );
}

function replacesWord({ lesson, program }: Setback, failed: Form, retry: Retry): boolean {
  const { culprit = '' } = lesson;
  const { step } = retry.attempt;
  if (lesson.obstacle === 'script' && lesson.check && WHOLE_KIND.test(culprit)) return true;
  if (program !== step.program) return false;
  if (holds(retry.words, culprit)) return lesson.obstacle === 'script';
  const subcommand = subcommandOf(failed, program, culprit);
  // The last part of a name says what the script does: `db:seed` is no `db:reset`.
  if (lesson.obstacle === 'script')
    return tasksOf(step).some((task) => nameParts(task).at(-1) === nameParts(culprit).at(-1));
  if (!subcommand.every((word) => retry.words.includes(word))) return false;
  const asked = without(failed.words.slice(1), subcommand).filter((word) => !holds([word], culprit));
  return keepsMost(asked, retry) || (culprit.startsWith('-') && (subcommand.length > 0 || asked.length === 0));
}

function sends({ words }: Form): boolean {
  const api = words.includes('api');
  return words.some(
    (word) =>
      /^(?:-X)?(?:POST|PUT|PATCH|DELETE)$|^(?:-[dF]|--(?:data|json|form|(?:raw-)?field|input)\S*)$/.test(word) ||
      (api && word === '-f'),
  );
}

/** It asks a neighbouring address for the same item, or the same address in another way. */
function replacesRoute({ lesson, program }: Setback, failed: Form, retry: Retry): boolean {
  const [asked, reached] = [routeIn(failed.words), routeIn(retry.words)];
  if (program !== retry.attempt.step.program || asked[0] !== reached[0] || asked.length < FEWEST_SHARED_PARTS)
    return false;
  return (
    lesson.failed !== retry.command &&
    new RegExp(`(?<![\\w-])${asked.at(-1)?.replace(/\W/g, '.')}(?![\\w-])`).test(retry.command)
  );
}

/** It is the same command with something added, or in another folder. */
function completes(setback: Setback, failed: Form, retry: Retry): boolean {
  const { lesson, disturbed } = setback;
  const [added, dropped] = [without(retry.words, failed.words), without(failed.words, retry.words)];
  const setup = without(retry.setup, failed.setup);
  if (lesson.obstacle === 'folder') return dropped.length === 0 && (lesson.folder !== retry.folder || added.length > 0);
  if (disturbed) return false;
  const isVersionOf = (word: string): boolean =>
    dropped.some((own) => own.replace(/(?:@|==).*/, '') === word.replace(/(?:@|==).*/, ''));
  if (dropped.some((word) => /.(?:@|==)/.test(word)) && added.some(isVersionOf)) return true;
  if (lesson.folder !== retry.folder) return lesson.obstacle === 'dependency' && dropped.length + added.length === 0;
  const isWrapped = setback.program === retry.attempt.step.program && retry.words[0] !== failed.words[0];
  if (lesson.obstacle && isWrapped) return keepsMost(failed.words, retry) || failed.words.length <= 3;
  if (dropped.length > 0) return false;
  // With other options or variables a check may only have run less, and a one-way action done something else.
  const isAskedFor = setup.some((word) => !/^\w+=/.test(word) || lesson.error.includes(word.replace(/=.*/, '')));
  const isExplained = lesson.obstacle !== undefined || !lesson.check;
  return isAskedFor || (isExplained && (setup.length > 0 || added[0]?.startsWith('-') === true));
}

/** It does what the other was meant to, and differs in a way that explains the failure. */
export function remedies(setback: Setback, retry: Retry): boolean {
  const failed = formOf(setback.lesson.failed);
  if (setback.lesson.check && setback.lesson.check !== retry.attempt.check?.check) return false;
  if (
    without([...retry.setup, ...retry.words], [...failed.setup, ...failed.words]).some(
      (word) => FORCING.test(word) && !(word === '-f' && setback.program !== 'git'),
    )
  )
    return false;
  switch (setback.lesson.obstacle) {
    case 'program':
      return replacesProgram(setback, failed, retry);
    case 'script':
    case 'usage':
      return replacesWord(setback, failed, retry);
    case 'route':
      return sends(failed) === sends(retry) && replacesRoute(setback, failed, retry);
    case 'quoting':
      return false;
    default:
      return completes(setback, failed, retry);
  }
}
