import { projectAt } from '../disk/project.ts';
import { attempt } from '../failure.ts';
import type { HookCall } from '../hosts/contract/hooks.ts';
import type { Host } from '../hosts/contract/host.ts';
import { createRedactor } from '../secrets/redact.ts';
import { keyOf, type Session } from '../session/session.ts';
import { problemFile } from '../store/activity.ts';
import { labelFile } from '../store/labels.ts';
import { sessionKey } from '../store/layout.ts';
import { logPath } from '../store/logs.ts';
import { clip } from '../text/clip.ts';
import { oneLine } from '../text/printable.ts';

export function sessionOfCall(host: Host, call: HookCall): Session {
  const key = sessionKey(host.name, call.sessionId);
  // A session keeps the project that it began in, wherever the agent goes.
  const label = labelFile(key).read();
  return {
    host,
    id: call.sessionId,
    agentId: call.agentId,
    transcript: call.newLogLines ? logPath(key) : (call.transcriptPath ?? label?.transcript),
    project: label?.project ?? projectAt(call.startFolder ?? call.folder),
  };
}

/** Keeps the problems for `status`, and returns them as one line for the user. */
export async function keepProblems(session: Session, problems: string[]): Promise<string> {
  // A project's own patterns may be the very thing that failed.
  const message = clip(oneLine(createRedactor([])([...new Set(problems)].slice(0, 5).join(' '))), 1000);
  await attempt([], () => problemFile({ key: keyOf(session) }).write({ at: Date.now(), message }));
  return clip(message, 300);
}
