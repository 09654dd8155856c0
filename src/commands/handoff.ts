import type { Command } from 'commander';
import type { Context } from '../context.ts';
import { inProject } from '../context.ts';
import { cancelHandoff, leaveHandoff } from '../handoff/leave.ts';
import { MOST_HANDOFF_HOURS } from '../notes/relay/format.ts';
import { requireOneSession } from '../session/choose.ts';
import { loadSession } from '../session/load.ts';
import { nameOfSession } from '../session/session.ts';
import { print, printJson } from '../terminal/print.ts';
import { count } from '../text/phrases.ts';
import { oneLine } from '../text/printable.ts';
import { printRelayLine } from './notes.ts';
import type { QueryOptions } from './options.ts';
import { examples, wholeNumber, withSelection } from './options.ts';
import { withContext, withProgress } from './run.ts';

const DEFAULT_HOURS = 12;

async function cancel(options: QueryOptions, context: Context): Promise<void> {
  const { cancelled, relayLine } = await cancelHandoff(context);
  if (options.json) printJson({ cancelled });
  else print(cancelled ? 'The handoff is cancelled.' : 'No handoff was waiting.');
  printRelayLine(relayLine, options);
}

async function leave(options: QueryOptions & { hours: number }, here: Context): Promise<void> {
  const session = await requireOneSession(options, here);
  const context = await inProject(here, session.project);
  const loaded = await withProgress((progress) => loadSession(session, context, progress));
  const { handoff, relayLine } = await leaveHandoff(loaded, options.hours, context);
  if (options.json) printJson(handoff);
  else
    print(
      `The next new session in ${oneLine(session.project.mainRoot)}, on any host, starts with the brief of ${oneLine(nameOfSession(session))}.`,
      `The handoff expires in ${count(options.hours, 'hour')}. \`dogear handoff --cancel\` takes it back.`,
    );
  printRelayLine(relayLine, options);
}

export function registerHandoff(program: Command): void {
  withSelection(program.command('handoff'))
    .description("start this project's next new session with this one's brief")
    .option('--hours <count>', 'how long it waits', wholeNumber(1, MOST_HANDOFF_HOURS), DEFAULT_HOURS)
    .option('--cancel', 'take back the handoff that is waiting')
    .addHelpText(
      'after',
      examples('dogear handoff', 'dogear handoff --session 4be91c2a --hours 48', 'dogear handoff --cancel'),
    )
    .action((options: QueryOptions & { cancel?: boolean; hours: number }) =>
      withContext((context) => (options.cancel ? cancel : leave)(options, context)),
    );
}
