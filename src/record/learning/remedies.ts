// Whether a later command repeats one that failed, or is the form of it that works.
import type { Attempt } from '../../shell/lessons/attempts.ts';
import { type Form, formOf, holds, routeIn, routeShapeOf, without } from '../../shell/lessons/forms.ts';
import { isPlain } from '../../shell/lessons/programs.ts';
import { nameParts } from '../../shell/syntax/scripts.ts';
import { nameOf } from '../../text/paths.ts';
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

/** The program that was meant has two letters the other way round, or one more or fewer. */
export function correctsSlip(
  { lesson: { obstacle, culprit = '', failed } }: Setback,
  { words: [meant = '', ...rest] }: Retry,
): boolean {
  if (obstacle !== 'program' || !isSame(formOf(failed).words.slice(1), rest)) return false;
  const [shorter = '', longer = ''] = [culprit, meant].sort((a, b) => a.length - b.length);
  const sorted = (name: string): string => [...name].sort().join('');
  // A first or last character makes another program: `pnpm`, `python3`.
  const lacksOne = [...longer].some(
    (_, at) => at > 0 && at < longer.length - 1 && longer.slice(0, at) + longer.slice(at + 1) === shorter,
  );
  return culprit !== meant && (lacksOne || sorted(shorter) === sorted(longer));
}

function replacesProgram({ lesson }: Setback, failed: Form, retry: Retry): boolean {
  const name = nameOf(lesson.culprit ?? '');
  const { step, check } = retry.attempt;
  const asked = failed.words.slice(1);

  // `python3` for `python`, `uv run pytest` for `pytest`, `docker compose` for `docker-compose`
  const isKin = [step.program, nameOf(retry.words[0] ?? ''), retry.words.slice(0, 2).join('-')].some(
    (own) => own.replace(/[\d.]+$/, '') === name.replace(/[\d.]+$/, ''),
  );
  if (isKin) return true;
  if (check && lesson.check) return check.check === lesson.check;
  // Looking for the missing program is not running it.
  return (
    !retry.words.some((word) => word.includes(name)) &&
    keepsMost(
      asked.filter((word) => !word.startsWith('-')),
      retry,
    ) &&
    (!isPlain(step) || /^(?:rg|ag|fd|tree|bat)$/.test(name))
  );
}

function replacesWord({ lesson, program }: Setback, failed: Form, retry: Retry): boolean {
  const { culprit = '' } = lesson;
  const { step, check } = retry.attempt;
  if (lesson.obstacle === 'script' && check && check.check === lesson.check) return true;
  if (program !== step.program) return false;
  if (holds(retry.words, culprit)) return lesson.obstacle === 'script';
  const subcommand = subcommandOf(failed, program, culprit);
  const isRenamed = retry.words.some((word) => nameParts(word).some((part) => nameParts(culprit).includes(part)));
  if (lesson.obstacle === 'script') return isRenamed;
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
