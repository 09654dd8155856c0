// The plan or the issue that is being carried out.
import type { Situation } from '../../progress/situation.ts';
import { latestTurn, requestsSince } from '../../progress/work.ts';
import type { EntryOf } from '../../record/entry.ts';
import { Reversals } from '../../record/words/reversals.ts';
import { bytesOf } from '../../text/clip.ts';
import { Passage } from '../../text/passage.ts';
import { nameOf } from '../../text/paths.ts';
import { type Form, type Piece, WORTH } from '../fit.ts';
import { beforeRequests, excerpt, pathOf, quoted, said, timeOf } from '../notation.ts';
import { isFromUser } from './origins.ts';

/** After more requests than this, the work has most likely moved on. */
const MOST_REQUESTS_SINCE = 3;
const MOST_MESSAGES = 20;
const LONGEST_CHANGE = 300;

/** The line alone, and with the parts if the summary lacks more than a few of them. */
function formsOf({ summary }: Situation, line: string, outline: string | undefined, isCurrent: boolean): Form[] {
  const parts = outline?.split(' / ') ?? [];
  const isLacked = parts.filter((part) => !summary.retells(part)).length > parts.length / 3;
  const forms: Form[] = [{ text: line, worth: isCurrent ? WORTH.open : WORTH.detail }];
  if (outline && isLacked)
    forms.push({ text: `${line}\nIts parts:\n${excerpt([outline])}`, worth: isCurrent ? WORTH.done : WORTH.spare });
  return forms;
}

/** The last message since then that may have changed it or called it off. */
function changeSince({ state }: Situation, at: number, title: string, name: string): EntryOf<'user'> | undefined {
  const later = state.messages.filter((message) => message.at > at && isFromUser(message));
  const reversals = new Reversals(later);
  const changes = new Set([...reversals.against(title), ...reversals.against(name)]);
  return later.findLast((message) => changes.has(message));
}

/** Nothing if the change is too long to quote, since half of a reversal is worse than none. */
function withChange(situation: Situation, line: string, change: EntryOf<'user'>): Piece[] {
  const time = timeOf(situation, change.at);
  if (latestTurn(situation.state)[0] === change && bytesOf(change.text) <= LONGEST_CHANGE)
    return [{ forms: [{ text: `${line}\nThe latest request may change it.`, worth: WORTH.detail }], items: 0 }];
  const text = `${line}\nThe user said since:\n${said(change.text, time)}`;
  return bytesOf(change.text) > LONGEST_CHANGE ? [] : [{ forms: [{ text, worth: WORTH.detail }], items: 0 }];
}

function hostPlanPieces(situation: Situation): Piece[] {
  const { state, drifts, summary } = situation;
  const { plan } = state;
  if (!plan) return [];
  const { at, approved, title = '', outline } = plan;
  const path = plan.path && drifts.get(plan.path)?.drift !== 'gone' ? plan.path : undefined;
  const since = requestsSince(state, at);
  const isKnown = summary.retells(title) && (!path || summary.names(nameOf(path)));
  const usedAt = Math.max(at, state.files.get(path ?? '')?.seen?.at ?? 0);
  if (requestsSince(state, usedAt) > (approved ? MOST_REQUESTS_SINCE * (isKnown ? 1 : 2) : 1)) return [];
  // The user's next words may accept a plan as well as turn it down.
  const status = approved ? 'approved' : 'proposed';
  const change = changeSince(situation, at, title, 'plan');
  const waits = !approved && !state.messages.some((message) => message.at > at && message.form === 'prompt');
  const line = [
    `${since === 0 && !change ? 'The' : 'A'} plan${title && ` ${quoted(title, 100)}`}`,
    waits ? ' has not been approved' : ` was ${status} at ${timeOf(situation, at)}${beforeRequests(situation, at)}`,
    path ? `: ${pathOf(situation, path)}` : '.',
  ].join('');
  if (change) return withChange(situation, line, change);
  const forms = formsOf(situation, line, outline, since <= (approved ? 0 : 1));
  // The request names it already, or the summary does.
  const isIdle = forms.length === 1 && !path && (state.messages.length === 0 || (isKnown && since > 0));
  return isIdle ? [] : [{ forms, items: 0 }];
}

/** The agent fetches many issues. The one being carried out is one that a recent request names. */
function issuePieces(situation: Situation): Piece[] {
  const { state, summary } = situation;
  if (state.issues.length === 0) return [];
  const requests = state.messages
    .slice(-MOST_MESSAGES)
    .filter(({ at }) => requestsSince(state, at) <= MOST_REQUESTS_SINCE);
  for (const { at, text } of requests.toReversed()) {
    const words = new Passage(text);
    const issue = state.issues.findLast(({ id }) =>
      [`#${id}`, `issues/${id}`, `issue ${id}`, `Issue ${id}`, ...(id.includes('-') ? [id] : [])].some((name) =>
        words.names(name),
      ),
    );
    if (!issue) continue;
    const { id, title, outline } = issue;
    const name = id.includes('-') ? id : `#${id}`;
    const line = `Issue ${name}, which the user named at ${timeOf(situation, at)}${beforeRequests(situation, at)}, is ${quoted(title, 140)}.`;
    const change = changeSince(situation, at, title, `issue ${id}`);
    if (change) return withChange(situation, line, change);
    const forms = formsOf(situation, line, outline, requestsSince(state, at) === 0);
    return forms.length === 1 && summary.says(id) && summary.retells(title) ? [] : [{ forms, items: 0 }];
  }
  return [];
}

export function planPieces(situation: Situation): Piece[] {
  return [...hostPlanPieces(situation), ...issuePieces(situation)];
}
