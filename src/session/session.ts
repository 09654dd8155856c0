import type { Config } from '../config/config.ts';
import { loadConfig } from '../config/load.ts';
import { type Deadline, NO_DEADLINE } from '../deadline.ts';
import type { Project } from '../disk/project.ts';
import type { Host } from '../hosts/contract/host.ts';
import { createRedactor, type Redact } from '../secrets/redact.ts';
import { readCutoffs } from '../store/cutoffs.ts';
import { storeProblem } from '../store/format.ts';
import { type Label, labelFile } from '../store/labels.ts';
import { sessionKey } from '../store/layout.ts';

export interface Session {
  host: Host;
  id: string;
  /** Set when the work is for one subagent, and not for the main conversation. */
  agentId?: string;
  transcript?: string;
  project: Project;
}

/** What one run of dogear works with in a project. */
export interface Run {
  config: Config;
  redact: Redact;
  deadline: Deadline;
  /** What went wrong, for the user. */
  problems: string[];
}

export async function startRun(project: Project, deadline = NO_DEADLINE): Promise<Run> {
  const { config, problems } = await loadConfig(project.root);
  const redact = createRedactor(config.secretPatterns);
  const newerStore = storeProblem();
  return {
    config,
    redact: config.secretPatterns.length ? (text) => deadline.run('Redaction', () => redact(text)) : redact,
    deadline,
    problems: newerStore ? [...problems, newerStore] : problems,
  };
}

export function keyOf({ host, id }: Pick<Session, 'host' | 'id'>): string {
  return sessionKey(host.name, id);
}

export function cutoffOf(session: Session): number {
  return readCutoffs()(session.project.id, keyOf(session));
}

export function labelOf({ host, id, transcript, project }: Session): Label {
  return { host: host.name, id, transcript, project };
}

export function saveLabel(session: Session): void {
  const file = labelFile(keyOf(session));
  const label = labelOf(session);
  if (JSON.stringify(file.read()) !== JSON.stringify(label)) file.write(label);
}

/** Enough of an id to tell sessions apart. The end is used because some hosts start their ids with the time. */
export function shortIdOf({ id }: Pick<Session, 'id'>): string {
  return id.slice(-8);
}
