// What a piece of work came to: the data behind `dogear report`.
import { actionPieces, describeAction } from '../brief/actions.ts';
import { describeCheckout } from '../brief/checkout.ts';
import { describeCheck } from '../brief/checks.ts';
import type { Piece } from '../brief/fit.ts';
import { dayOf, hourOf, pathOf, timeOf } from '../brief/notation.ts';
import { describeRunning, movePieces } from '../brief/position.ts';
import { unansweredPieces } from '../brief/words/request.ts';
import type { TurnEnding } from '../hosts/contract/hooks.ts';
import { type CheckState, currentChecks, isStale } from '../progress/checks.ts';
import { isAwaited } from '../progress/jobs.ts';
import type { Situation } from '../progress/situation.ts';
import { type TaskList, taskLists } from '../progress/tasks.ts';
import { currentActions, requestsSince } from '../progress/work.ts';
import { coverageTest, ranOnOtherCode } from '../record/checks.ts';
import type { OpenCall } from '../record/record.ts';
import { redactDeep } from '../record/wording.ts';
import type { Session } from '../session/session.ts';
import { keyOf } from '../session/session.ts';
import type { ActionKind, CheckKind, Outcome } from '../shell/effects.ts';
import { count } from '../text/phrases.ts';
import { type Asked, askedIn } from './asked.ts';
import { type Changes, changesOf } from './files.ts';
import { homeHider } from './home.ts';
import type { OpenList } from './open.ts';
import { openLists, runningCalls, tasksOfWork } from './open.ts';
import { branchLeftWithWork } from './other-branch.ts';

/** What a run says of the code as it is now. A failure is `not rerun` once another check of its kind has passed on newer code. */
export type Verdict = 'passed' | 'stale' | 'failed' | 'not rerun' | 'other code' | 'unknown';

export interface Report extends Changes {
  /** Of the latest turn, and not of the work. Only a hook can know that it failed. */
  ending: TurnEnding | 'under way';
  error?: string;
  /** The local time of the newest fact. */
  asOf?: string;
  /** Oldest first. */
  sessions: { host: string; id: string }[];
  checkout?: string;
  /** The branch that holds the latest work, if the work tree has since left it. */
  leftOn?: string;
  /** The work tree was there to compare the transcript with. */
  compared: boolean;
  asked: Asked[];
  askedLeftOut: number;
  /** Tasks marked done, which is a claim and no evidence. */
  done: string[];
  checks: {
    kind: CheckKind;
    command: string;
    outcome: Outcome;
    verdict: Verdict;
    at: number;
    changedSince: string[];
    stale: boolean;
    stashed: boolean;
    otherBranch?: string;
    swapped?: boolean;
    text: string;
  }[];
  actions: {
    kind: ActionKind;
    outcome: Outcome;
    at: number;
    receipt?: string;
    title?: string;
    gone?: string;
    text: string;
  }[];
  /** All actions but the commits that were made, with those of one sort in one line. */
  actionSummary: string[];
  open: {
    /** Those of all `lists`. */
    tasks: string[];
    lists: OpenList[];
    running: string[];
    /** How many of `running` are checks, actions or subagents, and so no server that was left on. */
    awaited: number;
    question?: string;
    /** Questions whose dialog closed with no answer. */
    unanswered: string[];
    /** How many have failed since the latest request. */
    failedActions: number;
    /** A rebase, merge or the like that is under way. */
    operation?: string;
  };
  /** Why the report may lack something. */
  gaps: string[];
}

const ENDINGS = { answered: 'finished', interrupted: 'interrupted', 'under way': 'under way' } as const;
/** A line of many actions names fewer of them rather than grow longer than this. */
const LONGEST_LINE = 400;

/**
 * A report is read on other days, so no day is today in it. Nor does it doubt the pull request that is being opened,
 * whose body it most likely is.
 */
function forReaders(situation: Situation): Situation {
  const { state } = situation;
  const step = state.steps.at(-1);
  const current = state.progress === 'under way' && step?.kind === 'command' && step.ending === 'unseen' && step.callId;
  const actions = state.actions.filter(({ action, callId }) => action !== 'pull request' || callId !== current);
  return { ...situation, state: { ...state, lastAt: undefined, actions } };
}

function fullest(pieces: Piece[]): string[] {
  return pieces
    .flatMap(({ forms }) => forms.findLast(({ text }) => text.length <= LONGEST_LINE) ?? forms[0] ?? [])
    .map(({ text }) => text.replace(/^- /, ''));
}

function asOf(situation: Situation, at: number): string {
  const offset = situation.zoneOffset(at);
  const year = new Date(at + offset * 60_000).getUTCFullYear();
  const hours = hourOf({ zoneOffset: () => Math.abs(offset) }, 0);
  const zone = offset ? `UTC${offset < 0 ? '-' : '+'}${hours}` : 'UTC';
  return `${hourOf(situation, at)} on ${dayOf(situation, at)} ${year} (${zone})`;
}

function checkoutOf(situation: Situation): string | undefined {
  const { modifiedAt, state } = situation;
  // The brief says of a missing work tree that nothing was checked, which a reviewer would take to mean the tests.
  const position = modifiedAt
    ? describeCheckout(situation)
    : state.place?.branch && `Last recorded branch: ${state.place.branch}.`;
  return [position, ...fullest(movePieces(situation))].filter(Boolean).join(' ') || undefined;
}

/** The ticks of a plan that the session never wrote to are somebody else's. */
function doneIn({ state }: Situation, lists: TaskList[]): string[] {
  const startedAt = state.messages[0]?.at ?? 0;
  return lists
    .filter(({ path, updatedAt }) => !path || state.files.get(path)?.change || updatedAt > startedAt)
    .flatMap(({ tasks }) => tasks.filter(({ status }) => status === 'done').map(({ title }) => title));
}

function verdictOf(check: CheckState): Verdict {
  if (ranOnOtherCode(check)) return 'other code';
  if (check.outcome === 'ok') return isStale(check) ? 'stale' : 'passed';
  return check.laterPass ? 'not rerun' : check.outcome;
}

function checksOf(situation: Situation, running: OpenCall[]): Report['checks'] {
  const all = currentChecks(situation);
  const covers = coverageTest();
  const isSettled = (check: CheckState): boolean =>
    check.outcome === 'unknown' &&
    (running.some(({ callId }) => callId === check.callId) ||
      all.some((later) => later.at >= check.at && later.outcome !== 'unknown' && covers(later, check)));
  return all
    .filter((check) => !isSettled(check))
    .map((check) => ({
      kind: check.check,
      command: check.command,
      outcome: check.outcome,
      verdict: verdictOf(check),
      at: check.at,
      changedSince: check.changedSince.map((path) => pathOf(situation, path)),
      stale: isStale(check),
      stashed: check.stashed === true,
      otherBranch: check.otherBranch,
      swapped: check.swapped,
      text: describeCheck(situation, check),
    }));
}

export function isCommit({ kind, outcome }: Pick<Report['actions'][number], 'kind' | 'outcome'>): boolean {
  return kind === 'commit' && outcome !== 'failed';
}

/** `chain` is the sessions that the situation covers. `turn` is how the turn ended, if a hook has said. */
export function reportOf(given: Situation, chain: Session[], turn?: Pick<Report, 'ending' | 'error'>): Report {
  const situation = forReaders(given);
  const { state, gaps } = situation;
  const { reply, progress, forgotten } = state;
  const { lastAt } = given.state;
  const lists = taskLists({ ...situation, notes: tasksOfWork(situation, chain.map(keyOf)) });
  const open = openLists(situation, lists);
  const running = runningCalls(situation);
  const actions = currentActions(state.actions);
  const others = actions.filter(({ action, outcome }) => !isCommit({ kind: action, outcome }));
  const { asked, leftOut } = askedIn(state);
  const ending = turn?.ending ?? ENDINGS[progress];
  const report: Report = {
    ending,
    error: turn?.error,
    asOf: lastAt === undefined ? undefined : asOf(situation, lastAt),
    sessions: chain.map(({ host, id }) => ({ host: host.name, id })),
    checkout: checkoutOf(situation),
    leftOn: branchLeftWithWork(situation),
    compared: situation.modifiedAt !== undefined,
    asked,
    askedLeftOut: leftOut,
    done: doneIn(situation, lists),
    ...changesOf(situation),
    checks: checksOf(situation, running),
    actions: actions.map((action) => ({
      kind: action.action,
      outcome: action.outcome,
      at: action.at,
      receipt: action.receipt,
      title: action.title,
      gone: action.gone,
      text: `${timeOf(situation, action.at)} ${describeAction(action)}`,
    })),
    actionSummary: fullest(actionPieces({ ...situation, state: { ...state, actions: others } })),
    open: {
      tasks: open.flatMap(({ tasks }) => tasks),
      lists: open,
      running: running.map((call) => describeRunning(situation, { ...call, background: undefined })),
      awaited: running.filter((call) => isAwaited(situation, call)).length,
      question: ending === 'finished' && reply?.asks ? reply.text : undefined,
      unanswered: fullest(unansweredPieces(situation)),
      failedActions: actions.filter(({ outcome, at }) => outcome === 'failed' && !requestsSince(state, at)).length,
      operation: situation.git?.operation,
    },
    gaps: [...gaps, ...(forgotten ? [`${count(forgotten, 'older item is', 'older items are')} left out.`] : [])],
  };
  return redactDeep(report, homeHider(situation));
}
