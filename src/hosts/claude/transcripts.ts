import { basename, join } from 'node:path';
import { listFolder } from '../../disk/files.ts';
import { headOf, lastRecordWith } from '../../disk/head-and-tail.ts';
import type { Environment } from '../../runtime/environment.ts';
import { asString, type JsonObject } from '../../text/json.ts';
import { resolvePath } from '../../text/paths.ts';
import type { HostTranscripts, SessionIdentity } from '../contract/transcripts.ts';
import { isQwenRecord } from '../shared/lookalikes.ts';
import { configFolder, subagentsInBulk, subagentsOf } from './folders.ts';
import { willKeepSince } from './last-round.ts';
import { reader } from './reader.ts';
import { typedCommand } from './typed.ts';

const SESSION_FILE = /^([0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})\.jsonl$/;
const USELESS_LINE =
  /^\{"type":"(?:api-request|file-history-|call-started)|^\{"parentUuid":[^{]*"type":"progress","data":\{"type":"bash_progress"/;
/** A longer name of a project's folder is cut here and given a hash. */
const FOLDER_NAME_LENGTH = 200;

export const transcripts: HostTranscripts = {
  identify,
  find,
  typedCommand,
  sources: (path) => [{ path }, ...subagentsOf(path)],
  sourcesInBulk() {
    const subagents = subagentsInBulk();
    return (path) => [{ path }, ...subagents(path)];
  },
  titleOf,
  reader,
  willKeepSince,
  skips: (start) => USELESS_LINE.test(start),
};

function identify(path: string): SessionIdentity | undefined {
  const isOurs = (record: JsonObject): boolean =>
    'parentUuid' in record && typeof record.sessionId === 'string' && typeof record.cwd === 'string';
  const first = headOf(path, isOurs).find(isOurs);
  // Records copied from an earlier session may keep its id, while hooks use the one in the file's name.
  const sessionId = SESSION_FILE.exec(basename(path))?.[1] ?? asString(first?.sessionId);
  return first && sessionId && !isQwenRecord(first)
    ? { sessionId, folder: resolvePath('', String(first.cwd)) }
    : undefined;
}

/** The name from `/rename`, else the one that the client made up. */
function titleOf(path: string): string | undefined {
  return (
    asString(lastRecordWith('{"type":"custom-title"', path)?.customTitle) ||
    asString(lastRecordWith('{"type":"ai-title"', path)?.aiTitle)
  );
}

function find(env: Environment, roots?: string[]): string[] {
  const projects = join(configFolder(env), 'projects');
  const prefixes = roots?.map(folderNameFor) ?? [''];
  return listFolder(projects)
    .filter((project) => prefixes.some((prefix) => project.toLowerCase().startsWith(prefix)))
    .flatMap((project) =>
      listFolder(join(projects, project))
        .filter((name) => name.endsWith('.jsonl') && !name.startsWith('agent-'))
        .map((name) => join(projects, project, name)),
    );
}

function folderNameFor(root: string): string {
  return root
    .normalize()
    .replace(/[^a-zA-Z0-9]/g, '-')
    .slice(0, FOLDER_NAME_LENGTH)
    .toLowerCase();
}
