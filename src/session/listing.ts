// What the list of sessions says of one, worked out from its record.

import type { Context } from '../context.ts';
import { fileStats } from '../disk/files.ts';
import { workTreeOf } from '../disk/project.ts';
import { realPathOf } from '../disk/real-path.ts';
import type { Entry, EntryOf } from '../record/entry.ts';
import { isInherited } from '../record/inheritance.ts';
import type { SessionState } from '../record/session-state.ts';
import { FILLER } from '../record/weight.ts';
import type { Listing, Profile } from '../store/schemas.ts';
import { clip } from '../text/clip.ts';
import { oneLine } from '../text/printable.ts';
import { topicsOf } from '../text/topics.ts';
import type { LoadedSession } from './load.ts';

const LONGEST_TEXT = 200;

function isRequest({ form, weight, text }: EntryOf<'user'>): boolean {
  return form === 'prompt' && weight > FILLER && topicsOf(text).length > 0;
}

function shortened(text: string | undefined): string | undefined {
  return (text && clip(oneLine(text), LONGEST_TEXT)) || undefined;
}

function tellsSubject(message: EntryOf<'user'>): boolean {
  return isRequest(message) && !/^\/\S+$/.test(message.text);
}

/** What the whole chain is about. A greeting or a bare command tells little, and stands only where nothing better follows. */
export function subjectOf({ messages, plan }: SessionState): string | undefined {
  return shortened(messages.find(tellsSubject)?.text ?? plan?.title ?? messages[0]?.text);
}

export function listingOf({ state }: LoadedSession): Pick<Listing, 'compactions' | 'request'> {
  return { compactions: state.compactions.length, request: shortened(state.messages.findLast(isRequest)?.text) };
}

/** As `#212`, or as `!212` for a merge request. */
export function pullRequestsOpened(entries: Entry[]): string[] {
  const names = entries.flatMap((entry) => {
    if (entry.kind !== 'action' || entry.action !== 'pull request' || entry.outcome !== 'ok' || entry.verb) return [];
    const [, path = '', number] =
      /(\/merge_requests\/|!|\/pulls?\/|\/pull-?requests?\/|#)(\d+)/.exec(entry.receipt ?? '') ?? [];
    return number ? `${/merge|!/.test(path) ? '!' : '#'}${number}` : [];
  });
  return [...new Set(names)];
}

/** Its first request, dates and pull requests are the session's own, also where it continues another's work. */
export async function profileOf({ session, record, state }: LoadedSession, context: Context): Promise<Profile> {
  const { host, transcript, project, id } = session;
  // A title from before a reset would tell of forgotten work.
  const wasReset = (fileStats(transcript ?? '')?.birthtimeMs ?? 0) < record.cutoff;
  const title = wasReset ? undefined : transcript && (await host.transcripts()).titleOf?.(transcript, id);
  const startedAt = record.entries.find(({ at }) => at > record.cutoff)?.at;
  return {
    title: shortened(title && context.redact(title)),
    firstRequest:
      shortened(state.messages.find((message) => !isInherited(message) && tellsSubject(message))?.text) ??
      subjectOf(state),
    startedAt,
    lastAt: startedAt && state.lastAt,
    workTree: realPathOf(workTreeOf(project, state.place?.folder)),
    branch: state.place?.branch,
    pullRequests: pullRequestsOpened(record.entries),
  };
}
