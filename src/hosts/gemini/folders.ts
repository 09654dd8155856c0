import { dirname, join, resolve } from 'node:path';
import { listFolder, readText } from '../../disk/files.ts';
import { headOf } from '../../disk/head-and-tail.ts';
import { type Environment, homeOf } from '../../runtime/environment.ts';
import { asObject, asObjects, asString, asText, type JsonObject } from '../../text/json.ts';
import { resolvePath } from '../../text/paths.ts';
import { messagesIn, responseOf } from './messages.ts';

/** The variable stands in for the home folder, not for `.gemini`. */
function homeFolder(env: Environment): string {
  return resolve(env.GEMINI_CLI_HOME || homeOf(env));
}

export function configFolder(env: Environment): string {
  return join(homeFolder(env), '.gemini');
}

/** Each project's folder, which holds its `chats/`. Under macOS's Seatbelt sandbox, the client keeps them in `.cache`. */
export function projectFolders(env: Environment): string[] {
  return [configFolder(env), join(homeFolder(env), '.cache', '.gemini')].flatMap((folder) =>
    listFolder(join(folder, 'tmp')).map((name) => join(folder, 'tmp', name)),
  );
}

const WORKSPACE = /\*\*Workspace Directories:\*\*\n +- (.+)|I'm currently working in the directory: (.+)/;
const WRITTEN =
  /^Successfully (?:created and wrote to new|overwrote|modified) file: (.+?)(?:\.(?: |$)| \(\d+ replacement)/m;

/** Tools take paths relative to the project's folder, which a transcript names only by a hash. */
export function projectFolderOf(transcript: string): string {
  // The client marks each project's folder, which holds `chats/`. Subagents' files lie one level deeper.
  const marked = ['..', '../..']
    .map((up) => readText(join(dirname(transcript), up, '.project_root'))?.trim())
    .find(Boolean);
  if (marked) return resolvePath('', marked);
  const records = headOf(transcript, (record) => folderShownBy(record) !== undefined);
  // With no sign of the project, a folder that exists nowhere keeps the session out of other projects.
  const unknown = `/unknown-project-${asString(records[0]?.projectHash)?.slice(0, 8)}`;
  return resolvePath('', records.map(folderShownBy).find(Boolean) ?? unknown);
}

function folderShownBy(record: JsonObject): string | undefined {
  if (Array.isArray(record.directories) && record.kind === 'subagent') return asString(record.directories[0]);
  for (const message of messagesIn(record) ?? [record]) {
    const text = message.type === 'user' ? asText(message.content) : '';
    const named = text.startsWith('<session_context>') ? WORKSPACE.exec(text) : undefined;
    const folder = named?.[1] ?? named?.[2] ?? asObjects(message.toolCalls).map(folderOfCall).find(Boolean);
    if (folder) return folder;
  }
  return undefined;
}

/** A call that was given a relative path may answer with the absolute one. */
function folderOfCall(call: JsonObject): string | undefined {
  const args = asObject(call.args);
  const output = asText(responseOf(call).output).slice(0, 1000);
  const given = asString(args.file_path ?? args.dir_path);
  const shown = (WRITTEN.exec(output) ?? /^Directory listing for (.+):$/m.exec(output))?.[1];
  if (!given || !shown) return undefined;
  const [relative, absolute] = [resolvePath('', given), resolvePath('', shown)];
  if (relative === '.') return absolute;
  return absolute.endsWith(`/${relative}`) ? absolute.slice(0, -relative.length - 1) : undefined;
}
