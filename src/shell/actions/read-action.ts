import type { Outcome } from '../effects.ts';
import { hintsAtTrouble } from '../outcome/decisive-line.ts';
import type { Output } from '../outcome/output.ts';
import type { Reading } from '../outcome/settle.ts';
import { isSearched, isSilent, viewOf } from '../outcome/view.ts';
import type { Step } from '../syntax/step.ts';
import { announcedCommits, loggedCommit, type Receipt } from './commits.ts';
import { wasAccepted } from './http.ts';
import type { ActionStep } from './recognise.ts';
import { DESPITE_STATUS, RECEIPTS, REFUSALS } from './table.ts';

export interface ActionReading {
  reading?: Reading;
  /** One for each thing that it made. They count only if it turns out to have succeeded. */
  receipts?: Receipt[];
  /** What became of it, where its exit status would mislead. */
  outcome?: Outcome;
}

const PUSHED =
  /^ *(?:[+*-] +)?(?:[0-9a-f]{7,40}\.{2,3}[0-9a-f]{7,40}|\[(?:new \w+|(deleted))\]) +(?:\S+ +-> +)?(\S+)/gm;
const FORGE_URL = /^ *(https:\/\/\S+\/(?:(?:pull|issues|merge_requests)\/(\d+)|releases\/\S+)(#\S+)?)$/gm;
const ERROR =
  /^(?:fatal|error|gh|GraphQL): |^HTTP [45]\d\d|\(HTTP [45]\d\d\)$|^failed to |^unknown (?:flag|command)|command not found|^error connecting to/m;
const STATISTICS = /^ \d+ files? changed|^ (?:create|delete) mode \d|^ rename .*%\)$/m;
const API_URL = /"(?:html|web)_url": ?"(https:[^"]{1,200}\/(?:pull|issues|merge_requests|releases)\/[^"]{1,100})"/g;
const BYSTANDER = /^(?:cd|echo|printf|sleep|export|set-location|true)$/;

export function readActions(actions: ActionStep[], steps: Step[], output: Output): Map<ActionStep, ActionReading> {
  const commits = actions.filter(({ kind }) => kind === 'commit');
  const announced = announcedCommits(commits, output);
  const read = (action: ActionStep): ActionReading => {
    const { step, kind } = action;
    const section = output.sectionOf(step);
    const made = announced.get(action);
    if (made) return { reading: 'done', receipts: made };
    const rivals = actions.filter(
      (other) =>
        other.kind === kind &&
        other.step.program === step.program &&
        !announced.has(other) &&
        section.steps.includes(other.step),
    );
    const [, outcome] = DESPITE_STATUS[kind]?.find(([pattern]) => pattern.test(section.text)) ?? [];
    if (outcome) return { outcome: rivals.length === 1 ? outcome : 'unknown' };
    const receipts =
      step.args[0] === 'api' ? apiReceipts(step, steps, output) : receiptsOf(action, rivals, section.text);
    if (REFUSALS[kind]?.test(section.text) && !isStatusReport(action, section.steps, section.text)) {
      if (rivals.length === 1) return { reading: 'failed' };
      // Of several tries, only the last can be credited with what one of them achieved.
      if (action !== rivals.at(-1) || !receipts.length) return {};
    }
    if (receipts.length)
      return { reading: kind === 'deploy' || kind === 'migration' ? readStaged(step, output) : 'done', receipts };
    const isAlone = section.steps.every((other) => other === step || other.pipedFrom || BYSTANDER.test(other.program));
    if (action.ignoresReply) {
      const accepted = isAlone ? wasAccepted(section.text) : undefined;
      return accepted === undefined ? {} : { reading: accepted ? 'done' : 'failed' };
    }
    if (ERROR.test(section.text) && isAlone) return { reading: 'failed' };
    if (kind === 'commit') return readUnannounced(action, action === commits.at(-1), steps, output);
    return isClean(action, output) ? { reading: 'clean' } : {};
  };
  return new Map(actions.map((action) => [action, read(action)]));
}

/** A deploy or a migration prints receipts as it goes, and may fail after one. */
function readStaged(step: Step, output: Output): Reading | undefined {
  const { anything, end } = viewOf(step, output);
  return (anything && !end) || hintsAtTrouble(output.sectionOf(step).text) ? undefined : 'passed';
}

/** `git status` also says "nothing to commit", after a commit that went well. */
function isStatusReport({ kind }: ActionStep, steps: Step[], text: string): boolean {
  return (
    kind === 'commit' &&
    steps.some(({ args }) => args.includes('status')) &&
    text.match(/^no(?:thing| changes) .*to commit/gm)?.length === 1
  );
}

function readUnannounced(commit: ActionStep, isLast: boolean, steps: Step[], output: Output): ActionReading {
  const { step } = commit;
  const { text } = output.sectionOf(step);
  const view = viewOf(step, output);
  const logged = loggedCommit(commit, isLast, steps, output);
  const receipts = logged && [logged];
  // An amended commit had the same subject before.
  if (logged?.title && commit.title && !step.args.includes('--amend')) return { reading: 'done', receipts };
  if (step.args.some((word) => /^(?:--quiet|-[a-z]{0,3}q[a-z]{0,3})$/.test(word)))
    return { reading: view.anything && isSilent(text) ? 'clean' : undefined, receipts };
  if (view.anything && STATISTICS.test(text) && !view.start && !hintsAtTrouble(text))
    return { reading: 'clean', receipts };
  const wouldShow =
    view.end && output.lost === 'nothing' && !isSearched(step) && step.program === 'git' && !STATISTICS.test(text);
  return { reading: wouldShow && hintsAtTrouble(text) ? 'undone' : undefined, receipts };
}

/** Git and the forges' clients never fail without saying so. */
function isClean({ step }: ActionStep, output: Output): boolean {
  if (!/^(?:git|gh|glab)$/.test(step.program) || step.repeated || step.wrappers.includes('timeout')) return false;
  const { text } = output.sectionOf(step);
  const view = viewOf(step, output);
  // A reply may quote any word of trouble.
  if (step.args[0] === 'api')
    return (
      view.end &&
      output.lost === 'nothing' &&
      !ERROR.test(text) &&
      !/^(?:glab: |(?:Post|Put|Patch|Delete) ")/m.test(text)
    );
  return (
    view.anything &&
    (isSilent(text) || (view.end && !ERROR.test(text) && !hintsAtTrouble(text) && !/^[X!] |already exists/m.test(text)))
  );
}

function receiptsOf(action: ActionStep, rivals: ActionStep[], text: string): Receipt[] {
  const { step, kind } = action;
  if (kind === 'push') return pushed(action, rivals, text);
  const isForge = step.program === 'gh' || step.program === 'glab';
  const found = isForge ? forgeReceipts(action, text) : [];
  if (!found.length && rivals.length === 1) {
    const match = RECEIPTS[kind]?.map((pattern) => pattern.exec(text)).find(Boolean);
    // `gh pr merge` pulls afterwards, and `git pull` prints the same words as a merge.
    return match && !(isForge && !match[0].startsWith('✓')) ? [{ receipt: match[1] }] : [];
  }
  if (step.repeated) return found;
  if (action.target && kind !== 'comment') return found.filter(({ receipt }) => receipt === action.target).slice(0, 1);
  const peers = rivals.filter(({ target }) => !target || kind === 'comment');
  const nth = peers.indexOf(action);
  return found.length >= peers.length ? found.slice(nth, nth + 1) : [];
}

function pushed(action: ActionStep, rivals: ActionStep[], text: string): Receipt[] {
  // `git fetch` lists refs in the same form, under "From".
  const own = text.replace(/^From \S+\n(?: .*\n?)*/gm, '');
  const [remote, ...named] = action.command
    .split(' ')
    .slice(2)
    .filter((word) => !word.startsWith('-'));
  const refs = [...own.matchAll(PUSHED)]
    .filter(([, , ref = '']) => rivals.length === 1 || named.some((name) => name === ref || name.endsWith(`:${ref}`)))
    .map(([, deleted, ref]) => (deleted ? `${ref} (deleted)` : ref));
  if (refs.length)
    return [{ receipt: [...(remote && /^[\w-]+$/.test(remote) ? [remote] : []), ...new Set(refs)].join(' ') }];
  const isTracked = action.step.args.includes('-u') && /^branch '.*' set up to track/im.test(own);
  return rivals.length === 1 && (isTracked || /^Everything up-to-date/m.test(own)) ? [{}] : [];
}

function forgeReceipts({ kind }: ActionStep, text: string): Receipt[] {
  return [...text.matchAll(FORGE_URL)].flatMap(([, url = '', number, anchor]) => {
    if (kind === 'comment') return anchor ? { receipt: url } : [];
    if (kind === 'release')
      return number ? [] : { receipt: url.slice(url.lastIndexOf('/') + 1).replace(/^untagged-.*/, url) };
    const fits = !anchor && number && kind === (url.includes('/issues/') ? 'issue' : 'pull request');
    return fits ? { receipt: `#${number}` } : [];
  });
}

function apiReceipts(step: Step, steps: Step[], output: Output): Receipt[] {
  const calls = steps.filter(({ args }) => args[0] === 'api');
  const urls = [...output.unclipped.matchAll(API_URL)].map(([, url]) => url);
  const url = urls.length === calls.length && !ERROR.test(output.text) ? urls[calls.indexOf(step)] : undefined;
  return url ? [{ receipt: url.replace(/^.*\/(?:pull|issues|merge_requests)\/(\d+)$/, '#$1') }] : [];
}
