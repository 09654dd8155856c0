// A fork's or a revert's file does not hold its past: `history_base` names the file that does.

import { headOf, withFile } from '../../disk/head-and-tail.ts';
import { asNumber, asObject, asString, type JsonObject } from '../../text/json.ts';
import type { Source } from '../contract/transcripts.ts';
import { type Rollout, rolloutAt, rolloutsSince } from './rollouts.ts';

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

/** What a fork took over: its parent's files up to the point of the fork. */
function inheritedBy(path: string, fileId: string | undefined): Source[] {
  const base = asObject(metaOf(path).history_base);
  const baseId = asString(base.thread_id);
  // A base is always older, which also rules out a loop.
  if (!baseId || (fileId && baseId >= fileId)) return [];
  const [file] = rolloutsSince(baseId, path);
  if (file?.fileId !== baseId)
    return [{ path, end: 0, gap: `The earlier part of this session is missing: no rollout has the id ${baseId}.` }];
  const earlier = rolloutsSince(file.threadId, path).filter(
    ({ threadId, fileId: id }) => threadId === file.threadId && id < baseId,
  );
  const first = earlier[0] ?? file;
  return [
    ...inheritedBy(first.path, first.fileId),
    ...earlier.map((rollout) => sourceAt(rollout.path)),
    sourceAt(file.path, asNumber(base.end_byte_offset)),
  ];
}

function parentOf(path: string): string | undefined {
  const [line = ''] = withFile(path, (file) => file.bytes(0, PARENT_BYTES).toString('latin1').split('\n', 1));
  return PARENT.exec(line)?.[1];
}

/** Subagents can start subagents. A child is younger than its parent, so one pass finds them all. */
function subagentsOf(sessionId: string, rollouts: Rollout[]): Source[] {
  const family = new Set<string | undefined>([sessionId]);
  return rollouts.flatMap(({ path, threadId }) => {
    if (threadId === sessionId || !family.has(parentOf(path))) return [];
    family.add(threadId);
    return { path, agentId: threadId };
  });
}

/** Every file of a thread is read whole, so that the one-way actions of reverted turns stay on record. */
export function sources(path: string): Source[] {
  const named = rolloutAt(path);
  if (!named) return [...inheritedBy(path, undefined), { path }];
  const rollouts = rolloutsSince(named.threadId, path);
  const own = rollouts.filter(({ threadId }) => threadId === named.threadId);
  const [first = named, ...reverts] = own;
  return [
    ...inheritedBy(first.path, first.fileId),
    ...[first, ...reverts].map((rollout) => sourceAt(rollout.path)),
    ...subagentsOf(named.threadId, rollouts),
  ];
}
