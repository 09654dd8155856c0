// How a command gets its context and its session.
import type { Context } from '../context.ts';
import { contextAt, inProject } from '../context.ts';
import type { Choice, Selection } from '../session/choose.ts';
import { requireSession } from '../session/choose.ts';
import type { LoadedSession, LoadOptions } from '../session/load.ts';
import { loadSession } from '../session/load.ts';
import { saveSessionIfPossible } from '../session/save.ts';
import type { Session } from '../session/session.ts';
import { nameOfSession } from '../session/session.ts';
import { followMove } from '../store/moves/follow-move.ts';
import { notePlace } from '../store/moves/places.ts';
import { remark } from '../terminal/print.ts';
import { readingProgress } from '../terminal/progress.ts';
import { oneLine } from '../text/printable.ts';

/** For a command that promises to change nothing, and so does not follow a project that has moved. */
export function contextAsItIs(): Promise<Context> {
  return contextAt(process.cwd(), process.env);
}

export async function commandContext(): Promise<Context> {
  const context = await contextAsItIs();
  await followMove(context.store, context.project);
  return context;
}

/** Runs a command, and then names whatever went wrong on the way, even if the command itself failed. */
export async function withContext(command: (context: Context) => Promise<void>): Promise<void> {
  const context = await commandContext();
  try {
    await command(context);
    // The command may have stored the project's first pin.
    notePlace(context.store, context.project);
  } finally {
    for (const problem of context.problems.all) remark(`dogear: ${problem}`);
  }
}

export function nameChoice({ session, guessed, rivals, elsewhere }: Choice): void {
  const others = rivals.length ? ` Also live: ${rivals.map(nameOfSession).join(', ')}. Choose with --session ID.` : '';
  const why = elsewhere ? `of ${oneLine(elsewhere)}. This work tree has none` : 'the most recent here';
  if (guessed) remark(`From ${nameOfSession(session)}, ${why}.${others}`);
}

/** Runs a command on the session that `selection` means, in that session's project. */
export function withSession(
  selection: Selection,
  command: (session: Session, context: Context) => Promise<void>,
): Promise<void> {
  return withContext(async (here) => {
    const choice = await requireSession(selection, here);
    nameChoice(choice);
    await command(choice.session, await inProject(here, choice.session.project));
  });
}

/** Shows a bar on the terminal if `read` takes long. */
export async function withProgress<T>(read: (progress: Pick<LoadOptions, 'onProgress'>) => Promise<T>): Promise<T> {
  const progress = readingProgress();
  const result = await read({ onProgress: progress.update });
  progress.end();
  return result;
}

/** Loads a session and keeps its record, unless it is from a transcript named by hand, which may be anyone's. */
export async function openSession(
  session: Session,
  { transcript }: Selection,
  context: Context,
): Promise<LoadedSession> {
  const loaded = await withProgress((progress) => loadSession(session, context, progress));
  if (!transcript) await saveSessionIfPossible(loaded, context);
  return loaded;
}
