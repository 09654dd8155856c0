// Keeps a record small however long the session runs, by dropping old entries that later ones have made pointless.
import { lastOfEach } from '../text/groups.ts';
import { checkKey, type Entry, type EntryOf, lastOfKind, ofKind } from './entry.ts';
import type { SessionRecord } from './record.ts';

/** The newest entries stay as they are, so that rewinding them needs no rebuild. */
export const RECENT_ENTRIES = 400;

const MOST = {
  messages: 150,
  changedFiles: 2000,
  readFiles: 100,
  checks: 50,
  doneTodos: 500,
  places: 20,
  subagents: 30,
};

/** The first and the last write of each file: together they say whether it is new, and how it was left. */
function usefulWrites(entries: Entry[]): { kept: Entry[]; lost: number } {
  const writes = ofKind(entries, 'write');
  const last = lastOfEach(writes, ({ path }) => path);
  const kept = last.slice(-MOST.changedFiles);
  const paths = new Set(kept.map(({ path }) => path));
  const first = lastOfEach(writes.toReversed(), ({ path }) => path);
  const created = first.filter(({ change, path }) => change === 'created' && paths.has(path));
  return { kept: [...created, ...kept], lost: last.length - kept.length };
}

/** Older lists live on only through the tasks that they were the last to show as done. */
function thinTodos(lists: EntryOf<'todos'>[]): EntryOf<'todos'>[] {
  const seen = new Set<string>();
  const latest = lists.at(-1);
  return lists.toReversed().filter((list) => {
    const items = list.items.filter(
      ({ title, status }) => status === 'done' && !seen.has(title) && seen.size < MOST.doneTodos,
    );
    for (const { title } of items) seen.add(title);
    if (list !== latest) list.items = items;
    return list === latest || items.length > 0;
  });
}

function usefulMessages(messages: EntryOf<'user'>[]): Entry[] {
  if (messages.length <= MOST.messages) return messages;
  const best = messages
    .slice(3, -3)
    .sort((a, b) => a.weight - b.weight)
    .slice(6 - MOST.messages);
  return [...messages.slice(0, 3), ...best, ...messages.slice(-3)];
}

/** What is left of old entries, in their order, and how many facts went for good. */
function thin(entries: Entry[]): { kept: Entry[]; lost: number } {
  const messages = ofKind(entries, 'user');
  const keptMessages = usefulMessages(messages);
  const writes = usefulWrites(entries);
  const places = ofKind(entries, 'place');
  const compactions = ofKind(entries, 'compaction');
  for (const compaction of compactions.slice(0, -1)) compaction.keptPrompts = undefined;

  const useful = new Set<Entry | undefined>([
    ...ofKind(entries, 'action'),
    ...ofKind(entries, 'reset'),
    ...compactions,
    ...keptMessages,
    ...writes.kept,
    ...lastOfEach(ofKind(entries, 'read'), ({ path }) => path).slice(-MOST.readFiles),
    ...lastOfEach(ofKind(entries, 'check'), checkKey).slice(-MOST.checks),
    ...thinTodos(ofKind(entries, 'todos')),
    ...ofKind(entries, 'subagent').slice(-MOST.subagents),
    // Each change of branch says which commits a later reset can have taken back.
    ...places.filter(({ branch }, index) => index === 0 || branch !== places[index - 1]?.branch),
    ...places.slice(-MOST.places),
    ...(['reply', 'turnEnd', 'planMode', 'plan'] as const).map((kind) => lastOfKind(entries, kind)),
  ]);
  return {
    kept: entries.filter((entry) => useful.has(entry)),
    lost: messages.length - keptMessages.length + writes.lost,
  };
}

export function thinRecord(record: SessionRecord): void {
  const old = record.entries.slice(0, -RECENT_ENTRIES);
  const [main, delegated] = [thin(old), thin(record.delegated.sort((a, b) => a.at - b.at))];
  record.thinnedTurn = Math.max(record.thinnedTurn, old.at(-1)?.turn ?? -1);
  record.entries = [...main.kept, ...record.entries.slice(-RECENT_ENTRIES)];
  record.delegated = delegated.kept;
  record.forgotten += main.lost + delegated.lost;
}
