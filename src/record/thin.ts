// Keeps a record small however long the session runs, by dropping old entries that later ones have made pointless.

import { visitsOfChecks } from './branches.ts';
import { runsOnBorrowedFiles, runsUnderStash } from './checks.ts';
import { type Entry, ofKind } from './entry.ts';
import { ENTRY_KINDS } from './kinds.ts';
import { type SessionRecord, wasUndone } from './record.ts';
import type { Thinned } from './thinning-rules.ts';

/** The newest entries stay as they are, so that rewinding them needs no rebuild. */
export const RECENT_ENTRIES = 400;

function thinKind<Kind extends Entry['kind']>(entries: Entry[], kind: Kind): Thinned {
  return ENTRY_KINDS[kind].thin(ofKind(entries, kind));
}

/** What is left of old entries, in their order, and how many facts went for good. */
function thin(entries: Entry[], { undone }: SessionRecord): Required<Thinned> {
  const [underStash, onLoan] = [runsUnderStash(entries), runsOnBorrowedFiles(entries)];
  const visits = visitsOfChecks(entries);
  // A rewound write, or a run on one branch, on borrowed files or while a stash was out, supersedes only its like.
  const groups = new Map<unknown, Entry[]>();
  for (const entry of entries) {
    const visit = visits.get(entry);
    const kind = entry.kind === 'write' && (entry.rewound || wasUndone(undone, entry)) ? 'rewound' : entry.kind;
    const key =
      underStash.get(entry) ?? onLoan.get(entry) ?? (visit ? `${kind} on ${visit.branches[visit.index]}` : kind);
    const group = groups.get(key) ?? [];
    groups.set(key, group);
    group.push(entry);
  }
  const results = [...groups.values()].flatMap((group) => (group[0] ? thinKind(group, group[0].kind) : []));
  const useful = new Set(results.flatMap(({ kept }) => kept));
  return {
    kept: entries.filter((entry) => useful.has(entry)),
    lost: results.reduce((sum, { lost = 0 }) => sum + lost, 0),
  };
}

export function thinRecord(record: SessionRecord): void {
  const old = record.entries.slice(0, -RECENT_ENTRIES);
  const [main, delegated] = [
    thin(old, record),
    thin(
      record.delegated.sort((a, b) => a.at - b.at),
      record,
    ),
  ];
  record.thinnedTurn = Math.max(record.thinnedTurn, old.at(-1)?.turn ?? -1);
  record.entries = [...main.kept, ...record.entries.slice(-RECENT_ENTRIES)];
  record.delegated = delegated.kept;
  record.forgotten += main.lost + delegated.lost;
}
