import { existsSync } from 'node:fs';
import { listFolder } from '../../disk/files.ts';
import { headOf } from '../../disk/head-and-tail.ts';
import { asObject, asString, type JsonObject } from '../../text/json.ts';
import { resolvePath } from '../../text/paths.ts';
import type { HostTranscripts, SessionIdentity } from '../contract/transcripts.ts';
import { sessionStateFolder, transcriptOf } from './folders.ts';
import { reader } from './reader.ts';
import { typedCommand } from './typed.ts';

const USELESS_LINE = /^\{"type":"(?:hook\.|model\.|system\.message|session\.(?:usage_|binary_asset))/;

export const transcripts: HostTranscripts = {
  identify,
  find: (env) =>
    listFolder(sessionStateFolder(env))
      .map((id) => transcriptOf(env, id))
      .filter((path) => existsSync(path)),
  typedCommand,
  sources: (path) => [{ path }],
  reader,
  skips: (start) => USELESS_LINE.test(start),
};

function identify(path: string): SessionIdentity | undefined {
  const isStart = ({ type }: JsonObject): boolean => type === 'session.start';
  const start = asObject(headOf(path, isStart).find(isStart)?.data);
  const [sessionId, folder] = [asString(start.sessionId), asString(asObject(start.context).cwd)];
  return sessionId && folder ? { sessionId, folder: resolvePath('', folder) } : undefined;
}
