// A fork's or a revert's file does not hold its past: `history_base` names the file that does.

import { headOf, withFile } from '../../disk/head-and-tail.ts';
import { groupBy, remembering } from '../../text/groups.ts';
import { asNumber, asObject, asString, type JsonObject } from '../../text/json.ts';
import type { Source } from '../contract/transcripts.ts';
import { type Rollout, rolloutAt, rolloutsSince, shelfOf } from './rollouts.ts';

/** The parent is named early in the first line, before the many kilobytes of instructions. */
const PARENT_BYTES = 4096;
const PARENT = /"thread_spawn":\{[^{}]*"parent_thread_id":"([^"]+)"/;

export function metaOf(path: string): JsonObject {
  return asObject(headOf(path, () => true).find(({ type }) => type === 'session_meta')?.payload);
}

export function compressedNote(path: string): string {
  return `Codex has compressed ${path}, which dogear cannot read. \`zstd -d\` unpacks it.`;
}

function sourceAt(path: string, end?: number): Source {
  return path.endsWith('.zst') ? { path, end: 0, gap: compressedNote(path) } : { path, end };
}

function parentOf({ path }: Rollout): string {
  const [line = ''] = withFile(path, (file) => file.bytes(0, PARENT_BYTES).toString('latin1').split('\n', 1));
  return PARENT.exec(line)?.[1] ?? '';
}

/** Rollouts by their ids. Each list is oldest first. */
class Catalogue {
  readonly files: Map<string, Rollout[]>;
  readonly threads: Map<string, Rollout[]>;
  private children?: Map<string, Rollout[]>;

  constructor(private readonly rollouts: Rollout[]) {
    this.files = groupBy(rollouts, ({ fileId }) => fileId);
    this.threads = groupBy(rollouts, ({ threadId }) => threadId);
  }

  /** The first call opens every file. */
  childrenOf(threadId: string): Rollout[] {
    this.children ??= groupBy(this.rollouts, parentOf);
    return this.children.get(threadId) ?? [];
  }
}

/** Gives at least the rollouts kept with the one at `path` that were begun no earlier than the file `id`. */
type Lookup = (id: string, path: string) => Catalogue;

/** What a fork took over: its parent's files up to the point of the fork. */
function inheritedBy(path: string, fileId: string | undefined, lookUp: Lookup): Source[] {
  const base = asObject(metaOf(path).history_base);
  const baseId = asString(base.thread_id);
  // A base is always older, which also rules out a loop.
  if (!baseId || (fileId && baseId >= fileId)) return [];
  const [file] = lookUp(baseId, path).files.get(baseId) ?? [];
  if (!file)
    return [{ path, end: 0, gap: `The earlier part of this session is missing: no rollout has the id ${baseId}.` }];
  const earlier = (lookUp(file.threadId, path).threads.get(file.threadId) ?? []).filter(
    ({ fileId: id }) => id < baseId,
  );
  const first = earlier[0] ?? file;
  return [
    ...inheritedBy(first.path, first.fileId, lookUp),
    ...earlier.map((rollout) => sourceAt(rollout.path)),
    sourceAt(file.path, asNumber(base.end_byte_offset)),
  ];
}

/** Subagents can start subagents. */
function subagentsOf(sessionId: string, catalogue: Catalogue): Source[] {
  const family = new Set([sessionId]);
  const subagents: Source[] = [];
  for (const parent of family) {
    for (const { path, threadId } of catalogue.childrenOf(parent)) {
      family.add(threadId);
      if (threadId !== sessionId) subagents.push({ path, agentId: threadId });
    }
  }
  return subagents;
}

/** Every file of a thread is read whole, so that the one-way actions of reverted turns stay on record. */
function sourcesBy(lookUp: Lookup, path: string): Source[] {
  const named = rolloutAt(path);
  if (!named) return [...inheritedBy(path, undefined, lookUp), { path }];
  const catalogue = lookUp(named.threadId, path);
  const [first = named, ...reverts] = catalogue.threads.get(named.threadId) ?? [];
  return [
    ...inheritedBy(first.path, first.fileId, lookUp),
    ...[first, ...reverts].map((rollout) => sourceAt(rollout.path)),
    ...subagentsOf(named.threadId, catalogue),
  ];
}

export function sources(path: string): Source[] {
  return sourcesBy((id, beside) => new Catalogue(rolloutsSince(id, shelfOf(beside))), path);
}

export function sourcesInBulk(): (path: string) => Source[] {
  const catalogueOf = remembering((shelf) => new Catalogue(rolloutsSince('', shelf)));
  return (path) => sourcesBy((_, beside) => catalogueOf(shelfOf(beside)), path);
}
