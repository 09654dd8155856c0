// The client keeps its sessions in a database, so a transcript is either our own log or an export.

import { existsSync } from 'node:fs';
import { listFolder } from '../../disk/files.ts';
import { headOf } from '../../disk/head-and-tail.ts';
import { sessionPaths, storeHome, storePaths, subagentLogs } from '../../store/layout.ts';
import { asObject, asString, asText } from '../../text/json.ts';
import type { HostTranscripts, SessionIdentity } from '../contract/transcripts.ts';
import { reader } from './reader.ts';
import { folderOf } from './translate.ts';
import { typedCommandIn } from './typed.ts';

export const transcripts: HostTranscripts = {
  identify,
  // The store knows every session that has a log. But version 2 gives a subagent's shell the subagent's id alone.
  find: (env) => (env.OPENCODE_SESSION_ID ? logsOfSubagent(storeHome(env), env.OPENCODE_SESSION_ID) : []),
  typedCommand: typedCommandIn('opencode'),
  sources: (path) => [{ path }, ...subagentLogs(path)],
  reader: (memory) => reader(memory, 'OpenCode'),
};

export function identify(path: string, isOwnVersion = (_version: string) => true): SessionIdentity | undefined {
  const [first = {}] = headOf(path, () => true);
  const info = asObject(first.info);
  if (!isOwnVersion(asText(info.version))) return undefined;
  const [sessionId, folder] = [asString(info.id), folderOf(info)];
  return sessionId && folder && Array.isArray(first.messages) ? { sessionId, folder } : undefined;
}

function logsOfSubagent(home: string, agentId: string): string[] {
  return listFolder(storePaths(home).sessions)
    .map((key) => sessionPaths(home, key).log(agentId))
    .filter(existsSync);
}
