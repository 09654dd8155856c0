import { basename, dirname, join } from 'node:path';
import { listFolder } from '../../disk/files.ts';
import { headOf, lastRecordWith } from '../../disk/head-and-tail.ts';
import type { Environment } from '../../runtime/environment.ts';
import { groupBy, remembering } from '../../text/groups.ts';
import { asObject, asString, type JsonObject } from '../../text/json.ts';
import type { HostTranscripts, SessionIdentity, Source } from '../contract/transcripts.ts';
import { projectFolderOf, projectFolders } from './folders.ts';
import { reader } from './reader.ts';
import { typedCommand } from './typed.ts';

/** The name ends with the first eight characters of the session's id. */
const SESSION_FILE = /^session-.+-(\w{8})\.jsonl?$/;
const SHORT_ID_LENGTH = 8;

export const transcripts: HostTranscripts = {
  identify,
  find,
  typedCommand,
  sources,
  sourcesInBulk() {
    const namesIn = remembering(namesBySession);
    return (path) => sources(path, namesIn);
  },
  titleOf: (path) => asString(asObject(lastRecordWith('{"$set":{"summary"', path)?.$set).summary),
  reader,
  skips: (start) => start.startsWith('{"$set":{"lastUpdated":"') && start.trimEnd().endsWith('Z"}}'),
};

function identify(path: string): SessionIdentity | undefined {
  const isHeader = (record: JsonObject): boolean => 'projectHash' in record && 'sessionId' in record;
  const sessionId = asString(headOf(path, isHeader).find(isHeader)?.sessionId);
  return sessionId ? { sessionId, folder: projectFolderOf(path) } : undefined;
}

function find(env: Environment): string[] {
  return projectFolders(env).flatMap((project) => {
    const chats = join(project, 'chats');
    return listFolder(chats).flatMap((name) => (SESSION_FILE.test(name) ? join(chats, name) : []));
  });
}

/** The names in a folder of chats, by the start of their session's id. A session's subagents have a folder named by the id. */
function namesBySession(chats: string): Map<string, string[]> {
  return groupBy(listFolder(chats), (name) => SESSION_FILE.exec(name)?.[1] ?? name.slice(0, SHORT_ID_LENGTH));
}

/** A resume leaves a second, nearly empty file for the session, and turns an old document into lines beside it. */
function sources(path: string, namesIn = namesBySession): Source[] {
  const chats = dirname(path);
  const shortId = SESSION_FILE.exec(basename(path))?.[1];
  if (!shortId) return [{ path }];
  const names = namesIn(chats).get(shortId) ?? [];
  const own = names.filter((name) => SESSION_FILE.test(name) && !names.includes(`${name}l`));
  const subagents = names
    .filter((name) => name.startsWith(shortId))
    .flatMap((folder) =>
      listFolder(join(chats, folder))
        .filter((name) => /\.jsonl?$/.test(name))
        .map((name) => ({ path: join(chats, folder, name), agentId: name.replace(/\.jsonl?$/, '') })),
    );
  return [...own.map((name) => ({ path: join(chats, name) })), ...subagents];
}
