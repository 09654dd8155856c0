// docs/session-format.md in pi's package.
import { join, resolve } from 'node:path';
import { listFolder, readText } from '../../disk/files.ts';
import { headOf, lastRecordWith } from '../../disk/head-and-tail.ts';
import { expandHome } from '../../disk/real-path.ts';
import type { Environment } from '../../runtime/environment.ts';
import { asObject, asString, parseJson } from '../../text/json.ts';
import type { HostTranscripts, SessionIdentity } from '../contract/transcripts.ts';
import { agentFolder } from './folders.ts';
import { reader } from './reader.ts';

const SESSION_FILE = /^\d{4}-[\dT-]+Z_.+\.jsonl$/;

export const transcripts: HostTranscripts = {
  identify,
  find,
  // The user's shell is not taken for the agent's, so there is nothing to tell apart.
  typedCommand: () => undefined,
  sources: (path) => [{ path }],
  titleOf: (path) => asString(lastRecordWith('{"type":"session_info"', path)?.name) || undefined,
  reader,
};

function identify(path: string): SessionIdentity | undefined {
  const [header = {}] = headOf(path, () => true);
  const [sessionId, folder] = [header.id, header.cwd].map(asString);
  return header.type === 'session' && sessionId && folder ? { sessionId, folder } : undefined;
}

/** The usual place has a folder for each project. One that the user chose holds the files themselves. */
function find(env: Environment): string[] {
  const usual = join(agentFolder(env), 'sessions');
  const settings = asObject(parseJson(readText(join(agentFolder(env), 'settings.json')) ?? ''));
  const chosen = env.PI_CODING_AGENT_SESSION_DIR || asString(settings.sessionDir);
  const projects = listFolder(usual).flatMap((name) => (name.startsWith('--') ? join(usual, name) : []));
  const files = [...projects, ...(chosen ? [resolve(expandHome(chosen))] : [])].flatMap((folder) =>
    listFolder(folder).flatMap((name) => (SESSION_FILE.test(name) ? join(folder, name) : [])),
  );
  return [...new Set(env.PI_SESSION_FILE ? [...files, env.PI_SESSION_FILE] : files)];
}
