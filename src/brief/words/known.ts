// What the agent still has of the user's words without our help.
import type { Situation } from '../../progress/situation.ts';
import type { EntryOf } from '../../record/entry.ts';
import { isInherited } from '../../record/inheritance.ts';
import { openingOf } from '../../record/wording.ts';
import type { Passage } from '../../text/passage.ts';

type Message = EntryOf<'user'>;

/** The messages that the host puts before the agent by itself. */
export function keptByHost({ state, keptPromptBytes, keptSince = Number.POSITIVE_INFINITY }: Situation): Set<Message> {
  const own = state.messages.filter((message) => !isInherited(message));
  const kept = new Set(own.filter(({ at }) => at >= keptSince));
  const compaction = state.compactions.at(-1);
  let room = keptPromptBytes;
  if (room === 0) return kept;
  for (const message of own.toReversed()) {
    if (message.form !== 'prompt' && message.form !== 'queued') continue;
    const dropped =
      compaction && message.at < compaction.at && !compaction.keptPrompts?.includes(openingOf(message.text));
    room -= message.size;
    if (!dropped && (room >= 0 || state.justCompacted)) kept.add(message);
  }
  return kept;
}

/** Word for word, and with the signs on which a meaning can turn, as in "C++" or "<= 5". */
export function hasExactly(summary: Passage, words: string): boolean {
  return (
    summary.says(words) && (words.match(/\w*[<>=+#%]+ ?\w*/g) ?? []).every((part) => summary.text.includes(part.trim()))
  );
}
