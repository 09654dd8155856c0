// Where things stood: the last steps, the checkout, and anything that would make the rest misleading.

import type { Situation } from '../progress/situation.ts';
import type { OpenCall } from '../record/record.ts';
import type { AgentStep } from '../record/session-state.ts';
import { clipStart } from '../text/clip.ts';
import { lastOfEach } from '../text/groups.ts';
import { oneLine } from '../text/printable.ts';
import { describeCheckout } from './checkout.ts';
import { type Piece, piece, type Section, WORTH } from './fit.ts';
import { beforeRequests, code, excerpt, pathOf, quoted, timeOf } from './notation.ts';

const MOST_RUNNING = 5;

export function describeStep(situation: Pick<Situation, 'root' | 'home'>, step: AgentStep, length = 80): string {
  if (step.kind === 'read') return `read ${pathOf(situation, step.path)}`;
  if (step.kind === 'write') return `${step.change} ${pathOf(situation, step.path)}`;
  const command = code(step.command, length);
  return {
    exited: `ran ${command}${step.exitCode ? ` (exit ${step.exitCode})` : ''}`,
    stopped: `ran ${command} (interrupted)`,
    refused: `${command} was refused`,
    unseen: `started ${command} (no result seen)`,
  }[step.ending];
}

function stepPieces(situation: Situation): Piece[] {
  const { steps, progress, reply } = situation.state;
  if (progress === 'answered' && reply?.asks) {
    const asked = `The agent's last message (${timeOf(situation, reply.at)}) asked a question, and no reply has followed`;
    const forms = [
      { text: `${asked}.`, worth: WORTH.warning },
      { text: `${asked}: ${quoted(clipStart(reply.text, 160), 160)}`, worth: WORTH.open },
      { text: `${asked}: ${quoted(reply.text, 400)}`, worth: WORTH.detail },
    ];
    return [{ forms, items: 0 }];
  }
  // A command's reads and writes share its time, and would only repeat it.
  const commandTimes = new Set(steps.filter(({ kind }) => kind === 'command').map(({ at }) => at));
  const own = steps.filter(({ kind, at }) => kind === 'command' || !commandTimes.has(at));
  const described = lastOfEach(
    own.slice(-20).map((step) => describeStep(situation, step)),
    (text) => text,
  );
  const stepForms = [
    { text: `Last step: ${described.at(-1)}.`, worth: WORTH.open - 1 },
    { text: `Last steps: ${described.slice(-3).join('; ')}.`, worth: WORTH.detail },
  ];
  const pieces: Piece[] = progress === 'answered' ? [] : [{ forms: stepForms.slice(0, described.length), items: 0 }];
  // "Let me fix that" misleads once it has been done.
  if (!reply || own.filter(({ at }) => at > reply.at).length > 1) return pieces;
  const words = `The agent's last words (${timeOf(situation, reply.at)}): ${quoted(reply.text, 200)}`;
  return [...pieces, piece(words, progress === 'answered' ? WORTH.detail : WORTH.spare, 0)];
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
  const { state, root, folder, git, drifts } = situation;
  const { plan } = state;
  const pieces = [...afterRequestPieces(situation), ...stepPieces(situation)];
  const add = (text: string | undefined | false, worth: number): unknown => text && pieces.push(piece(text, worth, 0));
  add(describeCheckout(situation), git?.operation || situation.unchecked ? WORTH.warning : WORTH.open - 2);
  add(
    folder !== root && `The shell is in ${pathOf(situation, folder)}; paths here start at the project's root.`,
    WORTH.done,
  );
  add(state.planMode && 'The session is in plan mode.', WORTH.warning);
  if (plan) {
    const title = plan.title ? ` ${quoted(plan.title, 70)}` : '';
    const file = plan.path && drifts.get(plan.path)?.drift !== 'gone' ? `: ${pathOf(situation, plan.path)}` : '.';
    const status = plan.approved
      ? `was approved at ${timeOf(situation, plan.at)}${beforeRequests(situation, plan.at)}`
      : 'has not been approved';
    const line = `The plan${title} ${status}${file}`;
    // With no file to open, its outline is all that points back to it.
    const outline =
      plan.outline && !plan.path
        ? [{ text: `${line} Its parts:\n${excerpt([plan.outline])}`, worth: WORTH.excerpt }]
        : [];
    pieces.push({ forms: [{ text: line, worth: WORTH.open }, ...outline], items: 0 });
  }
  return pieces;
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
      ? code(call.line)
      : call.kind === 'subagent'
        ? `${call.role ?? 'subagent'} ${quoted(call.purpose, 70)}`
        : code(`${call.server} ${call.tool}`);
  const { jobId, outputPath } = call.background ?? {};
  const details = [jobId && `id ${oneLine(jobId)}`, outputPath && `output in ${pathOf(situation, outputPath)}`].filter(
    Boolean,
  );
  return `${timeOf(situation, call.at)} ${what}${details.length ? ` (${details.join(', ')})` : ''}`;
}

export function runningSection(situation: Situation): Section {
  const { running } = situation.state;
  const pieces = running.map((call, index) =>
    piece(`- ${describeRunning(situation, call)}`, index >= running.length - MOST_RUNNING ? WORTH.open - 3 : 0),
  );
  return { heading: 'Started, with no result seen:', pieces };
}
