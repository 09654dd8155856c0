import * as v from 'valibot';
import { readCutoffs } from './cutoffs.ts';
import { StoredFile, takeOnce } from './files.ts';
import { LabelSchema } from './labels.ts';
import { projectsFolder, sessionKey } from './layout.ts';

/** It names the session and holds no text, so that work done after `dogear handoff` is in the brief too. */
export const HandoffSchema = v.object({ at: v.number(), expiresAt: v.number(), from: LabelSchema });
export type Handoff = v.InferOutput<typeof HandoffSchema>;

function handoffFile(projectId: string): StoredFile<Handoff> {
  return new StoredFile(projectsFolder(projectId, 'handoff.json'), HandoffSchema, 'durable');
}

export function waitingHandoff(projectId: string, problems: string[]): Handoff | undefined {
  const handoff = handoffFile(projectId).read(problems);
  if (!handoff || handoff.expiresAt <= Date.now()) return undefined;
  return handoff.at > readCutoffs()(projectId, sessionKey(handoff.from.host, handoff.from.id)) ? handoff : undefined;
}

export function leaveHandoff(handoff: Handoff): void {
  handoffFile(handoff.from.project.id).write(handoff);
}

export function takeHandoff(projectId: string): boolean {
  return takeOnce(handoffFile(projectId).path);
}
