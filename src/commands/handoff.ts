import { type Command, Option } from 'commander';
import type { Context } from '../context.ts';
import { inProject } from '../context.ts';
import { requireHeir } from '../handoff/heir.ts';
import { cancelHandoff, leaveHandoff } from '../handoff/leave.ts';
import { takeOver } from '../handoff/take.ts';
import { MOST_HANDOFF_HOURS } from '../notes/relay/format.ts';
import { requireOneSession } from '../session/choose.ts';
import { loadSession } from '../session/load.ts';
import { nameOfSession } from '../session/session.ts';
import { treeOf } from '../store/project-store.ts';
import { print, printJson, remark, say } from '../terminal/print.ts';
import { count } from '../text/phrases.ts';
import { oneLine } from '../text/printable.ts';
import { printRelayLine } from './notes.ts';
import type { QueryOptions } from './options.ts';
import { examples, wholeNumber, withSelection } from './options.ts';
import { withContext, withProgress } from './run.ts';

const DEFAULT_HOURS = 12;

interface HandoffOptions extends QueryOptions {
  hours: number;
  cancel?: boolean;
  from?: string;
}

async function takeFrom(id: string, options: QueryOptions, here: Context): Promise<void> {
  const from = await requireOneSession({ session: id }, here);
  const to = await requireHeir(from, options, here);
  const { brief, replaced, relayLine } = await takeOver(from, to, await inProject(here, to.project));
  if (options.json) printJson({ from: from.id, to: to.id, replaced: replaced?.id ?? null, text: brief });
  else print(brief);
  remark(
    `${nameOfSession(to)} now continues ${nameOfSession(from)}${replaced ? `, in place of ${nameOfSession(replaced)}` : ''}.`,
  );
  printRelayLine(relayLine, options);
}

async function cancel(options: QueryOptions, here: Context): Promise<void> {
  const named = (options.session ?? options.transcript) ? await requireOneSession(options, here) : undefined;
  const { cancelled, relayLine } = await cancelHandoff(named, await inProject(here, (named ?? here).project));
  if (options.json) printJson({ cancelled });
  else print(cancelled ? 'The handoff is cancelled.' : 'No handoff was waiting in this work tree.');
  printRelayLine(relayLine, options);
}

async function leave(options: QueryOptions & { hours: number }, here: Context): Promise<void> {
  const session = await requireOneSession(options, here);
  const context = await inProject(here, session.project);
  const loaded = await withProgress((progress) => loadSession(session, context, progress));
  const { handoff, relayLine } = await leaveHandoff(loaded, options.hours, context);
  if (options.json) printJson(handoff);
  else
    say(
      `The next new session in ${oneLine(treeOf(handoff))}, on any host, continues ${oneLine(nameOfSession(session))}.`,
      `The handoff expires in ${count(options.hours, 'hour')}. \`dogear handoff --cancel\` takes it back.`,
    );
  printRelayLine(relayLine, options);
}

export function registerHandoff(program: Command): void {
  withSelection(program.command('handoff'))
    .description("let this work tree's next session continue this one, or take one over")
    .option('--hours <count>', 'how long it waits', wholeNumber(1, MOST_HANDOFF_HOURS), DEFAULT_HOURS)
    .option('--cancel', 'take back the handoff that is waiting')
    .addOption(
      new Option('--from <id>', 'take over this earlier session now, and print its brief').conflicts([
        'cancel',
        'hours',
      ]),
    )
    .addHelpText(
      'after',
      examples(
        'dogear handoff',
        'dogear handoff --session 4be91c2a --hours 48',
        'dogear handoff --from 4be91c2a',
        'dogear handoff --cancel',
      ),
    )
    .action((options: HandoffOptions) =>
      withContext((context) => {
        if (options.from !== undefined) return takeFrom(options.from, options, context);
        return (options.cancel ? cancel : leave)(options, context);
      }),
    );
}
