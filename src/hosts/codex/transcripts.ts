import { dirname, join } from 'node:path';
import { lastRecordWith } from '../../disk/head-and-tail.ts';
import { Failure } from '../../runtime/failure.ts';
import { asObject, asString } from '../../text/json.ts';
import { resolvePath } from '../../text/paths.ts';
import type { HostTranscripts, SessionIdentity } from '../contract/transcripts.ts';
import { reader } from './reader.ts';
import { configFolder, rolloutAt, rolloutsIn, shelfOf } from './rollouts.ts';
import { compressedNote, metaOf, sources, sourcesInBulk } from './sources.ts';
import { typedCommand } from './typed.ts';

const USELESS_LINE =
  /^\{"timestamp":"[^"]*",(?:"ordinal":\d+,)?"type":"(?:world_state|\w+","payload":\{"type":"(?:token_count|reasoning|agent_reasoning))"/;

function identify(path: string): SessionIdentity | undefined {
  if (path.endsWith('.zst') && rolloutAt(path)) throw new Failure(compressedNote(path));
  const meta = metaOf(path);
  const [sessionId, folder] = [asString(meta.id), asString(meta.cwd)];
  if (!sessionId || !folder) return undefined;
  return { sessionId, folder: resolvePath('', folder), isSubagent: 'subagent' in asObject(meta.source) };
}

/** The client appends each new name of a thread to an index beside its `sessions`. */
function titleOf(path: string, sessionId: string): string | undefined {
  const index = join(dirname(shelfOf(path)), 'session_index.jsonl');
  return asString(lastRecordWith(`{"id":"${sessionId}"`, index)?.thread_name);
}

export const transcripts: HostTranscripts = {
  identify,
  find: (env) => rolloutsIn(configFolder(env)).flatMap(({ path }) => (path.endsWith('.zst') ? [] : path)),
  typedCommand,
  sources,
  sourcesInBulk,
  titleOf,
  reader,
  skips: (start) => USELESS_LINE.test(start),
};
