import { basename, dirname, join } from 'node:path';
import { listFolder } from '../../disk/files.ts';
import { headOf, tailOf } from '../../disk/head-and-tail.ts';
import type { Environment } from '../../runtime/environment.ts';
import { asObject, asString, type JsonObject } from '../../text/json.ts';
import { resolvePath } from '../../text/paths.ts';
import type { HostTranscripts, SessionIdentity, Source } from '../contract/transcripts.ts';
import { isQwenRecord } from '../shared/lookalikes.ts';
import { runtimeFolder } from './folders.ts';
import { reader } from './reader.ts';
import { typedCommand } from './typed.ts';

/** A name with a second dot is one of the files that the client keeps beside a transcript. */
const SESSION_FILE = /^[^.]+\.jsonl$/;
/** The client writes the title again often enough to keep it this near to the end. */
const TITLE_BYTES = 128 << 10;

export const transcripts: HostTranscripts = {
  identify,
  find,
  typedCommand,
  sources,
  titleOf(path) {
    const titled = tailOf(path, TITLE_BYTES).findLast(({ subtype }) => subtype === 'custom_title');
    return asString(asObject(titled?.systemPayload).customTitle) || undefined;
  },
  reader,
};

function identify(path: string): SessionIdentity | undefined {
  const isLinked = (record: JsonObject): boolean => 'parentUuid' in record;
  const first = headOf(path, isLinked).find(isLinked) ?? {};
  const [sessionId, folder] = [first.sessionId, first.cwd].map(asString);
  return sessionId && folder && isQwenRecord(first) ? { sessionId, folder: resolvePath('', folder) } : undefined;
}

function find(env: Environment, roots?: string[]): string[] {
  const projects = join(runtimeFolder(env), 'projects');
  const prefixes = roots?.map((root) => root.replace(/[^a-zA-Z0-9]/g, '-').toLowerCase()) ?? [''];
  return listFolder(projects)
    .filter((project) => prefixes.some((prefix) => project.toLowerCase().startsWith(prefix)))
    .flatMap((project) => {
      const chats = join(projects, project, 'chats');
      return listFolder(chats).flatMap((name) => (SESSION_FILE.test(name) ? join(chats, name) : []));
    });
}

function sources(path: string): Source[] {
  const folder = join(dirname(path), '..', 'subagents', basename(path, '.jsonl'));
  const subagents = listFolder(folder).flatMap((name) => {
    const agentId = /^agent-([^.]+)\.jsonl$/.exec(name)?.[1];
    return agentId ? { path: join(folder, name), agentId } : [];
  });
  return [{ path }, ...subagents];
}
