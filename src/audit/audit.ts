import type { Context } from '../context.ts';
import { createContext } from '../context.ts';
import type { GuardFirings } from '../guards/firings.ts';
import { guardFirings } from '../guards/firings.ts';
import { Problems } from '../runtime/problems.ts';
import type { Session } from '../session/session.ts';
import { nameOfSession } from '../session/session.ts';
import { count } from '../text/phrases.ts';
import { replay } from './replay.ts';
import { Tally } from './tally.ts';

const LIMITS = [
  'Facts are matched by their wording, so one that a summary paraphrases counts as missing. This favours the brief.',
  'Messages, files and task lists that a host puts back beside its summary are not seen.',
  'The briefs come from the transcripts alone, without the pins, plans and git state of the time.',
  'A mention counts whether or not it is right. Pushes are not counted, and what the agent did next is not measured.',
];

export interface Audit {
  sessions: number;
  /** The compactions whose summary can be read. */
  readable: Tally;
  /** The others. Here `host` counts only the prompts kept beside the summary, and no fact is known to be lost. */
  unreadable: Tally;
  guards: GuardFirings[];
  limits: string[];
  problems: string[];
}

/** Guards are counted in one project, or without `projectId` in all. */
export async function audit(
  sessions: Session[],
  projectId: string | undefined,
  context: Context,
  onProgress: (done: number, total: number) => void,
): Promise<Audit> {
  const [readable, unreadable] = [new Tally(), new Tally()];
  const problems = new Problems();
  for (const [index, session] of sessions.entries()) {
    onProgress(index, sessions.length);
    const own = await createContext({ ...context, project: session.project, problems });
    const causes = new Problems();
    const skipped = await causes.attempt(() =>
      replay(session, own, (compaction) => (compaction.summary.trim() ? readable : unreadable).add(compaction)),
    );
    if (skipped) causes.add(`${count(skipped, 'line')} could not be read.`);
    problems.add(...causes.all.map((cause) => `${nameOfSession(session)}: ${cause}`));
  }
  const { store } = context;
  const guards = guardFirings(projectId ? [store.project(projectId)] : store.projects());
  return { sessions: sessions.length, readable, unreadable, guards, limits: LIMITS, problems: problems.all };
}
