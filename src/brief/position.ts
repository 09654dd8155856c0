// Where things stood: the last steps, the checkout, and anything that would make the rest misleading.

import { runningJobs } from '../progress/jobs.ts';
import type { Situation } from '../progress/situation.ts';
import type { EntryOf } from '../record/entry.ts';
import type { OpenCall } from '../record/record.ts';
import type { AgentStep } from '../record/session-state.ts';
import { oneLine } from '../text/printable.ts';
import { describeCheckout } from './checkout.ts';
import { type Piece, piece, type Section, WORTH } from './fit.ts';
import { code, commandOf, pathOf, quoted, quotedWhole, timeOf } from './notation.ts';
import { planPieces } from './words/plan.ts';

const MOST_RUNNING = 5;
/** A server's port is often at the end of its command. */
const JOB_LENGTH = 140;

export function describeStep(situation: Pick<Situation, 'root' | 'home'>, step: AgentStep, length = 80): string {
  if (step.kind === 'read') return `read ${pathOf(situation, step.path)}`;
  if (step.kind === 'write') return `${step.change} ${pathOf(situation, step.path)}`;
  const command = commandOf(situation, step.command, length);
  return {
    exited: `ran ${command}${step.exitCode ? ` (exit ${step.exitCode})` : ''}`,
    stopped: `ran ${command} (interrupted)`,
    refused: `${command} was refused`,
    unseen: `started ${command} (no result seen)`,
  }[step.ending];
}

/** The host does not carry it over word for word. */
function isLost({ keptSince }: Situation, at: number): boolean {
  return keptSince === undefined || at < keptSince;
}

/** A host tells the agent to go on after a compaction, even when it was waiting for the user. */
function questionPiece(situation: Situation, { at, text }: EntryOf<'reply'>): Piece {
  const asked = `The agent's last message (${timeOf(situation, at)}) asked a question, and no reply has followed`;
  const isKnown = !isLost(situation, at) || situation.summary.quotes(text);
  const quoting = isKnown ? [] : [{ text: `${asked}: ${quotedWhole(text)}`, worth: WORTH.open }];
  return { forms: [{ text: `${asked}.`, worth: WORTH.warning }, ...quoting], items: 0 };
}

function stepPieces(situation: Situation, steps: AgentStep[]): Piece[] {
  const { state, summary } = situation;
  const hasOwnLine = (step: AgentStep): boolean =>
    step.kind === 'command' &&
    [...state.running, ...state.checks, ...state.actions].some(({ callId }) => callId === step.callId);
  const isUnfinished = (step: AgentStep): boolean => step.kind === 'command' && step.ending !== 'exited';
  const last = steps.at(-1);
  // A summary tells what was done last, but may take a command that never ended for done.
  if (!last || (summary.text && !isUnfinished(last)) || hasOwnLine(last) || !isLost(situation, last.at)) return [];
  return [piece(`Last step: ${describeStep(situation, last)}.`, isUnfinished(last) ? WORTH.open - 1 : WORTH.detail, 0)];
}

function lastWordPieces(situation: Situation, steps: AgentStep[]): Piece[] {
  const { reply, progress } = situation.state;
  if (!reply || !isLost(situation, reply.at)) return [];
  const stepsSince = steps.filter(({ at }) => at >= reply.at);
  const words = `last words (${timeOf(situation, reply.at)}): ${quoted(reply.text, 200)}`;
  // A colon announces a step. If the compaction came before its edit, a summary often takes that step for done.
  if (progress === 'under way' && stepsSince.every(({ kind }) => kind === 'read') && /[:：]$/.test(reply.text))
    return [piece(`No edit or command has followed the agent's ${words}`, WORTH.open - 1, 0)];
  // "Let me fix that" misleads once it has been done.
  if (situation.summary.text || stepsSince.length > 1) return [];
  return [piece(`The agent's ${words}`, progress === 'answered' ? WORTH.detail : WORTH.spare, 0)];
}

function leftOffPieces(situation: Situation): Piece[] {
  const { steps, progress, reply } = situation.state;
  if (progress === 'answered' && reply?.asks) return [questionPiece(situation, reply)];
  // A command's reads and writes share its time, and would only repeat it.
  const commandTimes = new Set(steps.filter(({ kind }) => kind === 'command').map(({ at }) => at));
  const own = steps.filter(({ kind, at }) => kind === 'command' || !commandTimes.has(at));
  return [...(progress === 'answered' ? [] : stepPieces(situation, own)), ...lastWordPieces(situation, own)];
}

function afterRequestPieces(situation: Situation): Piece[] {
  if (!situation.state.afterRequest) return [];
  const { end, by } = situation.state.afterRequest;
  const cause = by ? `, set off by ${oneLine(by)}` : '';
  return [
    piece(
      `That turn ended at ${timeOf(situation, end.at)}. The agent has worked since with no new request${cause}.`,
      WORTH.warning,
      0,
    ),
  ];
}

export function positionPieces(situation: Situation): Piece[] {
  const { state, root, folder, git } = situation;
  const pieces = [...afterRequestPieces(situation), ...leftOffPieces(situation)];
  const add = (text: string | undefined | false, worth: number): unknown => text && pieces.push(piece(text, worth, 0));
  add(describeCheckout(situation), git?.operation || situation.unchecked ? WORTH.warning : WORTH.open - 2);
  add(
    folder !== root && `The shell is in ${pathOf(situation, folder)}; paths here start at the project's root.`,
    WORTH.done,
  );
  add(state.planMode && 'The session is in plan mode.', WORTH.warning);
  return [...pieces, ...planPieces(situation)];
}

/** Changes of branch or work tree since the work was done. */
export function movePieces(situation: Situation): Piece[] {
  const { state, git, root, formerRoot } = situation;
  const before = state.workPlace?.branch;
  const now = git ? (git.branch ?? 'HEAD') : state.place?.branch;
  const moves = [
    formerRoot &&
      `The latest work was done in another work tree, ${oneLine(formerRoot)}. The session's folder is now in ${oneLine(root)}.`,
    // Git detaches HEAD for the length of a rebase or a bisect.
    before &&
      now &&
      before !== now &&
      before !== 'HEAD' &&
      git?.operation !== 'rebase' &&
      git?.operation !== 'bisect' &&
      `The branch has changed: it was ${oneLine(before)} at the latest work, and is now ${now === 'HEAD' ? 'a detached HEAD' : oneLine(now)}.`,
  ];
  return moves.flatMap((text) => (text ? piece(text, WORTH.warning + 2, 0) : []));
}

export function describeRunning(situation: Situation, call: OpenCall): string {
  const what =
    call.kind === 'command'
      ? commandOf(situation, call.line, JOB_LENGTH)
      : call.kind === 'subagent'
        ? `${call.role ?? 'subagent'} ${quoted(call.purpose, 70)}`
        : code(`${call.server} ${call.tool}`);
  const { jobId, outputPath, printed } = call.background ?? {};
  const details = [
    jobId && `id ${oneLine(jobId)}`,
    outputPath && `output in ${pathOf(situation, outputPath)}`,
    printed && 'output seen, but no exit',
  ].filter(Boolean);
  return `${timeOf(situation, call.at)} ${what}${details.length ? ` (${details.join(', ')})` : ''}`;
}

export function runningSection(situation: Situation): Section {
  const running = runningJobs(situation);
  const pieces = running.map((call, index) =>
    piece(`- ${describeRunning(situation, call)}`, index >= running.length - MOST_RUNNING ? WORTH.open - 3 : 0),
  );
  return { heading: 'Started, with no result seen:', pieces };
}
