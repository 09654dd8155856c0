// What a session came to: the data behind `dogear report`.
import { describeAction } from '../brief/actions.ts';
import { describeCheckout } from '../brief/checkout.ts';
import { describeCheck } from '../brief/checks.ts';
import { changeMark, countFiles } from '../brief/edits.ts';
import { dayOf, hourOf, pathOf, timeOf } from '../brief/notation.ts';
import { describeRunning } from '../brief/position.ts';
import type { TurnEnding } from '../hosts/contract/hooks.ts';
import { currentChecks, isStale } from '../progress/checks.ts';
import type { Situation } from '../progress/situation.ts';
import { isUnfinished, taskLists } from '../progress/tasks.ts';
import { changedFiles, currentActions, undoneFiles } from '../progress/work.ts';
import { ranOnOtherCode } from '../record/checks.ts';
import type { FileState } from '../record/files.ts';
import { FILLER } from '../record/weight.ts';
import type { ActionKind, Outcome } from '../shell/effects.ts';
import { lastOfEach } from '../text/groups.ts';
import { pathWithin } from '../text/paths.ts';
import { count } from '../text/phrases.ts';

export interface Report {
  /** Of the latest turn. Only a hook can know that it failed. */
  ending: TurnEnding | 'under way';
  error?: string;
  /** The local time of the newest fact. */
  asOf?: string;
  checkout?: string;
  /** `about` is the question that the words answer, or the call that they refuse. */
  asked: { at: number; text: string; about?: string }[];
  /** Tasks marked done, which is a claim and no evidence. */
  done: string[];
  /** Those of the project. `mark` tells a new or deleted file from an edited one. */
  files: { path: string; mark: string }[];
  filesElsewhere: number;
  /** More were changed than the record holds. */
  filesThinned: boolean;
  /** Those whose changes the work tree no longer has. */
  undone: { path: string; mark: string }[];
  checks: {
    command: string;
    outcome: Outcome;
    at: number;
    changedSince: string[];
    stale: boolean;
    stashed: boolean;
    otherBranch?: string;
    swapped?: boolean;
    text: string;
  }[];
  actions: { kind: ActionKind; outcome: Outcome; at: number; receipt?: string; gone?: string; text: string }[];
  open: { tasks: string[]; running: string[]; question?: string };
  /** Why the report may lack something. */
  gaps: string[];
}

const ENDINGS = { answered: 'finished', interrupted: 'interrupted', 'under way': 'under way' } as const;

export function reportOf(situation: Situation): Report {
  const { state, root, gaps } = situation;
  const { lastAt, reply, progress, forgotten } = state;
  const tasks = taskLists(situation).flatMap((list) => list.tasks);
  const changed = changedFiles(situation);
  const own = changed.filter(({ path }) => pathWithin(root, path) !== undefined);
  const messages = state.messages.filter(({ weight, about }) => about || weight > FILLER);
  const listed = (files: FileState[]): Report['files'] =>
    files
      .map((file) => ({ path: pathOf(situation, file.path), mark: changeMark(situation, file).trim() }))
      .sort((a, b) => (a.path < b.path ? -1 : 1));
  return {
    ending: ENDINGS[progress],
    asOf: lastAt === undefined ? undefined : `${hourOf(situation, lastAt)} on ${dayOf(situation, lastAt)}`,
    checkout: describeCheckout(situation),
    asked: lastOfEach(messages, ({ text, about }) => `${text}\n${about}`).map(({ at, text, about }) => ({
      at,
      text,
      about,
    })),
    done: tasks.filter(({ status }) => status === 'done').map(({ title }) => title),
    files: listed(own),
    filesThinned: state.filesThinned,
    undone: listed(undoneFiles(situation)),
    filesElsewhere: changed.length - own.length,
    checks: currentChecks(situation).map((check) => ({
      command: check.command,
      outcome: check.outcome,
      at: check.at,
      changedSince: check.changedSince.map((path) => pathOf(situation, path)),
      stale: isStale(check),
      stashed: check.stashed === true,
      otherBranch: check.otherBranch,
      swapped: check.swapped,
      text: describeCheck(situation, check),
    })),
    actions: currentActions(state.actions).map((action) => ({
      kind: action.action,
      outcome: action.outcome,
      at: action.at,
      receipt: action.receipt,
      gone: action.gone,
      text: `${timeOf(situation, action.at)} ${describeAction(action)}`,
    })),
    open: {
      tasks: tasks.filter(isUnfinished).map(({ title }) => title),
      running: state.running.map((call) => describeRunning(situation, { ...call, background: undefined })),
      question: progress === 'answered' && reply?.asks ? reply.text : undefined,
    },
    gaps: [...gaps, ...(forgotten ? [`${count(forgotten, 'older item is', 'older items are')} left out.`] : [])],
  };
}

const ENDING_WORDS = {
  finished: 'Finished',
  interrupted: 'Interrupted',
  failed: 'Ended with an error',
  'under way': 'Under way',
} as const;

/** One line for a notification. It holds only our own words and counts, so it is safe to put anywhere. */
export function headlineOf({ ending, files, filesThinned, checks, open }: Report): string {
  const counts: [number, string, string][] = [
    [checks.filter((check) => check.outcome === 'failed' && !ranOnOtherCode(check)).length, 'check', 'failed'],
    [checks.filter(({ outcome, stale }) => outcome === 'ok' && stale).length, 'check', 'stale'],
    [open.tasks.length, 'task', 'open'],
    [open.question ? 1 : 0, 'question', 'waiting'],
  ];
  const parts = counts.flatMap(([amount, noun, state]) => (amount ? `${count(amount, noun)} ${state}` : []));
  if (files.length) parts.unshift(`${countFiles(files.length, filesThinned)} changed`);
  return `${ENDING_WORDS[ending]}${parts.length ? `: ${parts.join(', ')}` : ''}.`;
}
