import { setTimeout as delay } from 'node:timers/promises';
import { pinBytes } from '../brief/pins.ts';
import { workTreeOf } from '../disk/project.ts';
import { attempt } from '../failure.ts';
import type { HookAnswer, HookCall } from '../hosts/contract/hooks.ts';
import { isPin } from '../notes/note.ts';
import { keyOf, type Run, type Session } from '../session/session.ts';
import { waitingHandoff } from '../store/handoffs.ts';
import { sessionKey } from '../store/layout.ts';
import { notesFor, readNotes } from '../store/notes.ts';
import { bytesOf } from '../text/clip.ts';
import { count } from '../text/phrases.ts';
import { isInsideUserCommand, runUserCommand } from '../user-commands/run.ts';
import { applyingIn } from '../user-commands/scope.ts';
import { composeStartOutput, isNews } from '../user-commands/start-output.ts';
import { turnToSpeak } from './speak-once.ts';

/** After this, a handoff's transcript is read while the commands go on, or there would be no time left for it. */
const PATIENCE_MS = 3000;
/** What a brief needs before its pins: the opening, the latest request and the last line. */
const ESSENTIAL_BYTES = 800;

/** How much of the budget the commands' output may take away from the notes or a brief. */
function outputAllowance(session: Session, { config: { budget } }: Run): number {
  const from = waitingHandoff(session.project.id, [])?.from;
  const notes = notesFor(readNotes(session.project.id, []), from ? sessionKey(from.host, from.id) : keyOf(session));
  return Math.max(0, Math.min(Math.floor(budget / 3), budget - pinBytes(notes.filter(isPin)) - ESSENTIAL_BYTES));
}

/** Runs the user's start commands, and adds their output to what `usualAnswer` says, within one budget. */
export async function withStartCommands(
  call: HookCall & { moment: 'start' },
  session: Session,
  run: Run,
  usualAnswer: (run: Run) => Promise<HookAnswer>,
): Promise<HookAnswer> {
  const { cause, folder, agentId } = call;
  const { budget, start } = run.config;
  const commands = applyingIn(folder, start).filter(({ onResume }) => cause === 'new' || onResume);
  if (commands.length === 0 || agentId !== undefined || isInsideUserCommand()) return usualAnswer(run);
  // The twin that runs the commands says everything, since only it knows how much room is left.
  // A text may be repeated with every request, but a command may not.
  const paths = cause === 'resume' && session.transcript ? [session.transcript] : [];
  if (!(await turnToSpeak({ ...call, replayKey: undefined }, session, run, paths, 'commands')())) return {};

  const root = workTreeOf(session.project, folder);
  const input = { event: 'start', cause, host: session.host.name, session: session.id, project: root };
  const pending = attempt(run.problems, () =>
    Promise.all(commands.map((command) => runUserCommand(command, root, input, run))),
  );
  const early = await Promise.race([pending, delay(PATIENCE_MS)]);
  const wanted = early ? bytesOf(composeStartOutput(early, budget)) : budget;
  const reserved = Math.min(wanted && wanted + 2, outputAllowance(session, run));
  const narrowed = { ...run, config: { ...run.config, budget: budget - reserved } };
  const { context, notice } = (await attempt(run.problems, () => usualAnswer(narrowed))) ?? {};

  const results = (await pending) ?? [];
  const output = composeStartOutput(results, context ? budget - bytesOf(context) - 2 : budget);
  if (!output && results.some(isNews)) run.problems.push('The start commands\' output did not fit. Raise "budget".');
  return {
    context: [context, output].filter(Boolean).join('\n\n') || undefined,
    notice: [notice, `dogear ran ${count(commands.length, 'start command')}.`].filter(Boolean).join(' '),
  };
}
