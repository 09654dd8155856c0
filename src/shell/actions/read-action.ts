import type { Outcome } from '../effects.ts';
import { hintsAtTrouble } from '../outcome/decisive-line.ts';
import type { Output } from '../outcome/output.ts';
import { GIT_COMPLAINT, type Reading } from '../outcome/settle.ts';
import { mayBeKilled } from '../outcome/status.ts';
import { cutOf, isAlone, isSearched, speaks, viewOf, wasSilent } from '../outcome/view.ts';
import { hasOption, operandsOf, valuesOf } from '../syntax/arguments.ts';
import type { Step } from '../syntax/step.ts';
import { readAddress } from './addresses.ts';
import { announcedCommits, isStatusReport, loggedCommit, type Receipt } from './commits.ts';
import { refusesMutation, wasAccepted } from './http.ts';
import { type ActionStep, isForge, isQuiet } from './recognise.ts';
import { type Shortfall, shortfallOf } from './shortfall.ts';
import { FAILED_TIDYING, RECEIPTS, REFUSALS } from './signs.ts';

export interface ActionReading {
  reading?: Reading;
  /** One for each thing that it made. They count only if it turns out to have succeeded. */
  receipts?: Receipt[];
  /** A thing that is there, whether or not this action made it. */
  shown?: Receipt;
  /** What became of it, where its exit status would mislead. */
  outcome?: Outcome;
  shortfall?: Shortfall;
  /** Of a push that failed: the refs that were rejected, and what went up all the same. */
  rejected?: string[];
  part?: Receipt;
}

const PUSHED =
  /^ *(?:[+*-] +)?(?:[0-9a-f]{7,40}\.{2,3}[0-9a-f]{7,40}|\[(?:new \w+|(deleted))\]) +(?:\S+ +-> +)?(\S+)/gm;
const REJECTED = /^ *! \[.*rejected\] +(?:\S+ +-> +)?(\S+)/gm;
const FORGE_URL = /^ *(https:\/\/\S+\/(?:(?:pull|issues|work_items|merge_requests)\/(\d+)|releases\/\S+)(#\S+)?)$/gm;
const ERROR =
  /^(?:fatal|error|gh|GraphQL): |^HTTP [45]\d\d|\(HTTP [45]\d\d\)$|^failed to |^unknown (?:flag|command)|command not found|^error connecting to/m;
const SELECTED = /^(?:https:\/\/\S+|true|\d+|\{(?!.*"(?:errors?|message)":).*\})$/;
const STATISTICS = /^ \d+ files? changed|^ (?:create|delete) mode \d|^ rename .*%\)$/m;
const API_URL = /"(?:html|web)_url": ?"(https:[^"]{1,200}\/(?:pull|issues|merge_requests|releases)\/[^"]{1,100})"/g;

export function readActions(actions: ActionStep[], steps: Step[], output: Output): Map<ActionStep, ActionReading> {
  const commits = actions.filter(({ kind }) => kind === 'commit');
  const announced = announcedCommits(commits, output);
  /** The actions, itself among them, whose reports look alike and stand in the same section. */
  const rivalsOf = ({ step, kind }: ActionStep): ActionStep[] =>
    actions.filter(
      (other) =>
        other.kind === kind &&
        other.step.program === step.program &&
        !announced.has(other) &&
        output.sectionOf(step).steps.includes(other.step),
    );
  const read = (action: ActionStep): ActionReading => {
    const { step, kind } = action;
    const section = output.sectionOf(step);
    const made = announced.get(action);
    if (made) return { reading: 'done', receipts: made };
    const rivals = rivalsOf(action);
    if (kind === 'merge' && FAILED_TIDYING.test(section.text))
      return { outcome: rivals.length === 1 ? 'ok' : 'unknown' };
    const receipts =
      step.args[0] === 'api' ? apiReceipts(step, steps, output) : receiptsOf(action, rivals, section.text);
    if (REFUSALS[kind]?.test(section.text) && !isStatusReport(action, section.steps, section.text)) {
      if (rivals.length === 1) return kind === 'push' ? readRefusedPush(section.text, receipts) : { reading: 'failed' };
      // Of several tries, only the last can be credited with what one of them achieved.
      if (action !== rivals.at(-1) || !receipts.length) return {};
    }
    if (receipts.length && isForge(step) && !action.answered) return readAddressed(action, receipts, steps, output);
    if (receipts.length) return { reading: isStaged(action) ? readStaged(step, output) : 'done', receipts };
    if (rivals.length === 1 && refusesMutation(step, section.text)) return { reading: 'failed' };
    const accepted = isAlone(step, output) && action.answered ? wasAccepted(section.text) : undefined;
    if (accepted !== undefined) return { reading: accepted ? 'done' : 'failed' };
    if (action.ignoresReply) return {};
    const selected = selectedReply(action, output);
    if (selected) return selected;
    const complains = ERROR.test(section.text) || (step.program === 'git' && GIT_COMPLAINT.test(section.text));
    if (complains && isAlone(step, output)) return { reading: 'failed' };
    if (kind === 'tag' && !complains && wasPushedAsNew(action, output)) return { reading: 'clean' };
    if (kind === 'commit') return readUnannounced(action, action === commits.at(-1), steps, output);
    return succeedsInSilence(action) && wasSilent(step, output) ? { reading: 'clean' } : {};
  };
  const readings = new Map(actions.map((action) => [action, read(action)]));
  const isProved = (action: ActionStep): boolean => Boolean(readings.get(action)?.receipts?.length);
  for (const [action, reading] of readings) {
    const unproved = rivalsOf(action).filter((rival) => !isProved(rival));
    if (!reading.outcome) reading.shortfall = shortfallOf(action, unproved, output);
  }
  return readings;
}

/**
 * `gh api --jq` prints the chosen part of a reply only on success, and otherwise the whole with a complaint. So calls that
 * have printed one address or object each, and nothing else, have all succeeded.
 */
function selectedReply({ step, kind }: ActionStep, output: Output): ActionReading | undefined {
  const { steps, text } = output.sectionOf(step);
  const calls = steps.filter(speaks);
  const lines = text.split('\n').filter(Boolean);
  const selects = (call: Step): boolean =>
    call.program === 'gh' && call.args[0] === 'api' && valuesOf(call.args, '--jq', '-q').length > 0;
  if (!calls.every((call) => selects(call) && !call.repeated && !call.pipedTo.length && viewOf(call, output).end))
    return undefined;
  if (lines.length !== calls.length || !lines.every((line) => SELECTED.test(line))) return undefined;
  const own = lines[calls.indexOf(step)] ?? '';
  const isAddress = kind === 'comment' && own.startsWith('https:');
  return { reading: 'done', receipts: [isAddress ? { receipt: own, repository: readAddress(own).repository } : {}] };
}

function readRefusedPush(text: string, [part]: Receipt[]): ActionReading {
  const rejected = [...text.matchAll(REJECTED)].map(([, ref = '']) => ref);
  return rejected.length ? { reading: 'failed', rejected, part: part?.refs && part } : { reading: 'failed' };
}

/** A forge's client prints the address of a thing that was there already just as it prints that of a new one. */
function readAddressed(
  { step, kind, verb }: ActionStep,
  receipts: Receipt[],
  steps: Step[],
  output: Output,
): ActionReading {
  const section = output.sectionOf(step);
  // "A pull request already exists:" stands on the line before the address.
  const mayHideRefusal =
    isSearched(step) || step.pipedTo.map(cutOf).some((cut) => cut?.keeps === 'end' && cut.lines < 2);
  if (kind === 'pull request' && !verb && mayHideRefusal) return { receipts, shown: receipts[0] };
  const printsAddress = (other: Step): boolean =>
    other !== step &&
    isForge(other) &&
    (other.captured || section.steps.includes(other)) &&
    (other.args[1] === 'edit' ? !verb && kind !== 'comment' : looksUpAddress(other));
  if (!steps.some(printsAddress)) return { reading: 'done', receipts };
  return { reading: viewOf(step, output).anything && !ERROR.test(section.text) ? 'clean' : undefined, receipts };
}

function looksUpAddress({ args }: Step): boolean {
  return /^(?:view|list|status)$/.test(args[1] ?? '') && args.some((word) => /\burl\b/.test(word));
}

function wasPushedAsNew({ step, target }: ActionStep, output: Output): boolean {
  const pushed = [...output.text.matchAll(/^ \* \[new tag\] +(\S+)/gm)];
  return viewOf(step, output).anything && pushed.some(([, tag]) => tag === target);
}

function isStaged({ kind, step, scripted }: ActionStep): boolean {
  return kind === 'deploy' || kind === 'migration' || Boolean(scripted) || (kind === 'release' && !isForge(step));
}

/** A deploy, a migration or a script prints receipts as it goes, and may fail after one. */
function readStaged(step: Step, output: Output): Reading | undefined {
  const { anything, end } = viewOf(step, output);
  return (anything && !end) || hintsAtTrouble(output.sectionOf(step).text) ? undefined : 'passed';
}

function readUnannounced(commit: ActionStep, isLast: boolean, steps: Step[], output: Output): ActionReading {
  const { step } = commit;
  const { text } = output.sectionOf(step);
  const view = viewOf(step, output);
  const logged = loggedCommit(commit, isLast, steps, output);
  const receipts = logged && [logged];
  // An amended commit had the same subject before.
  if (logged?.title && commit.title && !step.args.includes('--amend')) return { reading: 'done', receipts };
  // A hook can reject a commit without a word, so silence shows nothing.
  if (isQuiet(step)) return { receipts };
  if (view.anything && STATISTICS.test(text) && !view.start && !hintsAtTrouble(text))
    return { reading: 'clean', receipts };
  const wouldShow =
    view.end && output.lost === 'nothing' && !isSearched(step) && step.program === 'git' && !STATISTICS.test(text);
  return { reading: wouldShow && hintsAtTrouble(text) ? 'undone' : undefined, receipts };
}

/** Git and the forges' clients never fail without saying so, but only some of their commands succeed without a word. */
function succeedsInSilence({ step, kind }: ActionStep): boolean {
  if (step.repeated || mayBeKilled(step)) return false;
  if (step.program === 'git') return kind === 'tag' || isQuiet(step);
  return isForge(step) && !step.args.some((word) => /^(?:create|new|comment|note)$/.test(word));
}

function receiptsOf(action: ActionStep, rivals: ActionStep[], text: string): Receipt[] {
  const { step, kind } = action;
  if (kind === 'push') return pushed(action, rivals, text);
  const found = isForge(step) ? forgeReceipts(action, text) : [];
  if (!found.length && rivals.length === 1 && !action.answered) {
    const match = RECEIPTS[kind]?.map((pattern) => pattern.exec(text)).find(Boolean);
    // `gh pr merge` pulls afterwards, and `git pull` prints the same words as a merge.
    return match && !(isForge(step) && !/^[✓✔]/.test(match[0])) ? [{ receipt: match[1] }] : [];
  }
  if (!found.length && isForge(step) && action.target)
    return text
      .split('\n')
      .some((line) => /^✓ (?!Pull request \S+ will)/.test(line) && `${line} `.includes(`${action.target} `))
      ? [{}]
      : [];
  if (step.repeated) return found;
  if (action.target && kind !== 'comment') return found.filter(({ receipt }) => receipt === action.target).slice(0, 1);
  const peers = rivals.filter(({ target }) => !target || kind === 'comment');
  const nth = peers.indexOf(action);
  return found.length >= peers.length ? found.slice(nth, nth + 1) : [];
}

function pushed(action: ActionStep, rivals: ActionStep[], text: string): Receipt[] {
  // `git fetch` lists refs in the same form, under "From".
  const own = text.replace(/^From \S+\n(?: .*\n?)*/gm, '');
  const [remote, ...named] = operandsOf(action.command.split(' ').slice(2));
  const sendsTags = ({ command }: ActionStep): boolean => command.includes(' --tags');
  // `git push && git push --tags` names no ref, but only one of the two sends tags.
  const isOnlyUnnamed =
    !named.length && rivals.every((other) => other === action || sendsTags(other) !== sendsTags(action));
  const moved = [...own.matchAll(PUSHED)].filter(
    ([line, , ref = '']) =>
      rivals.length === 1 ||
      named.some((name) => name === ref || name.endsWith(`:${ref}`)) ||
      (isOnlyUnnamed && line.includes('[new tag]') === sendsTags(action)),
  );
  const names = new Set(moved.map(([, deleted, ref]) => (deleted ? `${ref} (deleted)` : ref)));
  const receipt = [...(remote && /^[\w-]+$/.test(remote) ? [remote] : []), ...names].join(' ');
  if (moved.length) return [{ receipt, refs: moved.map(([, , ref = '']) => ref) }];
  const isTracked = hasOption(action.step.args, '-u', '--set-upstream') && /^branch '.*' set up to track/im.test(own);
  return rivals.length === 1 && isTracked && !own.includes('Everything up-to-date') ? [{}] : [];
}

function forgeReceipts({ kind }: ActionStep, text: string): Receipt[] {
  return [...text.matchAll(FORGE_URL)].flatMap(([, url = '', number, anchor]) => {
    const { repository } = readAddress(url);
    if (kind === 'comment') return anchor ? { receipt: url, repository } : [];
    if (kind === 'release')
      return number ? [] : { receipt: url.slice(url.lastIndexOf('/') + 1).replace(/^untagged-.*/, url), repository };
    const fits = !anchor && number && kind === (/\/(?:issues|work_items)\/\d+$/.test(url) ? 'issue' : 'pull request');
    return fits ? { receipt: `#${number}`, repository } : [];
  });
}

function apiReceipts(step: Step, steps: Step[], output: Output): Receipt[] {
  const calls = steps.filter(({ args }) => args[0] === 'api');
  const urls = [...output.unclipped.matchAll(API_URL)].map(([, url]) => url);
  const url = urls.length === calls.length && !ERROR.test(output.text) ? urls[calls.indexOf(step)] : undefined;
  return url
    ? [
        {
          receipt: url.replace(/^.*\/(?:pull|issues|merge_requests)\/(\d+)$/, '#$1'),
          repository: readAddress(url).repository,
        },
      ]
    : [];
}
