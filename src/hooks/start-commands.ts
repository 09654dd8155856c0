import { setTimeout as delay } from 'node:timers/promises';
import { pinBytes } from '../brief/pins.ts';
import type { Context } from '../context.ts';
import { workTreeOf } from '../disk/project.ts';
import type { HookAnswer, HookCall } from '../hosts/contract/hooks.ts';
import { isPin, notesFor } from '../notes/note.ts';
import type { Session } from '../session/session.ts';
import { budgetOf, keyOf } from '../session/session.ts';
import { keyOfLabel } from '../store/layout.ts';
import { bytesOf } from '../text/clip.ts';
import { count } from '../text/phrases.ts';
import { isInsideUserCommand, runUserCommand } from '../user-commands/run.ts';
import { applyingIn } from '../user-commands/scope.ts';
import { composeStartOutput, isNews } from '../user-commands/start-output.ts';
import { claim, claimName } from './duplicates.ts';

/** After this, a handoff's transcript is read while the commands go on, or there would be no time left for it. */
const PATIENCE_MS = 3000;
/** What a brief needs before its pins: the opening, the latest request and the last line. */
const ESSENTIAL_BYTES = 800;

/** How much of the budget the commands' output may take away from the notes or a brief. */
function outputAllowance(session: Session, context: Context): number {
  const budget = budgetOf(session, context);
  const project = context.store.project(session.project.id);
  const from = project.waitingHandoff(session.project.root)?.from;
  const pins = notesFor(project.notes(), project.chainKeys(from ? keyOfLabel(from) : keyOf(session))).filter(isPin);
  return Math.max(0, Math.min(Math.floor(budget / 3), budget - pinBytes(pins) - ESSENTIAL_BYTES));
}

/** Runs the user's start commands, and adds their output to what `handler` says, within one budget. */
export async function withStartCommands<Call extends HookCall<'start' | 'resume'>>(
  call: Call,
  session: Session,
  context: Context,
  handler: (call: Call, session: Session, context: Context) => Promise<HookAnswer>,
): Promise<HookAnswer> {
  const { config, problems } = context;
  const budget = budgetOf(session, context);
  const cause = call.moment === 'start' ? call.cause : call.moment;
  const commands = applyingIn(call.folder, config.start).filter(({ onResume }) => cause === 'new' || onResume);
  if (commands.length === 0 || call.agentId !== undefined || isInsideUserCommand(context))
    return handler(call, session, context);
  // Of duplicate hooks, the one that runs the commands gives the whole answer, since only it knows how much room is left.
  const files = cause === 'resume' && session.transcript ? [session.transcript] : [];
  if (!(await claim(claimName(call, files, 'commands'), session, context))) return {};

  const root = workTreeOf(session.project, call.folder);
  const input = { event: 'start', cause, host: session.host.name, session: session.id, project: root };
  const pending = problems.attempt(() =>
    Promise.all(commands.map((command) => runUserCommand(command, root, input, context))),
  );
  const early = await Promise.race([pending, delay(PATIENCE_MS)]);
  const wanted = early ? bytesOf(composeStartOutput(early, budget)) : budget;
  const reserved = Math.min(wanted && wanted + 2, outputAllowance(session, context));
  const narrowed = { ...context, config: { ...config, budget: config.budget - reserved } };
  const { forAgent, summary, notice } = (await problems.attempt(() => handler(call, session, narrowed))) ?? {};

  const results = (await pending) ?? [];
  const output = composeStartOutput(results, forAgent ? budget - bytesOf(forAgent) - 2 : budget);
  if (!output && results.some(isNews)) problems.add('The start commands\' output did not fit. Raise "budget".');
  return {
    forAgent: [forAgent, output].filter(Boolean).join('\n\n') || undefined,
    summary,
    notice: [notice, `dogear ran ${count(commands.length, 'start command')}.`].filter(Boolean).join(' '),
  };
}
