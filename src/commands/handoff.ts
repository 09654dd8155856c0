import { type Command, Option } from 'commander';
import { timeOn } from '../brief/notation.ts';
import type { Context } from '../context.ts';
import { inProject } from '../context.ts';
import { requireGiver } from '../handoff/giver.ts';
import { requireHeir } from '../handoff/heir.ts';
import { cancelHandoff, leaveHandoff } from '../handoff/leave.ts';
import { takeOver } from '../handoff/take.ts';
import { MOST_HANDOFF_HOURS } from '../notes/relay/format.ts';
import { requireOneSession } from '../session/choose.ts';
import { profileOf } from '../session/listing.ts';
import type { LoadedSession } from '../session/load.ts';
import { keyOf, nameOfSession, shortIdOf } from '../session/session.ts';
import { keyOfLabel } from '../store/layout.ts';
import { treeOf } from '../store/project-store.ts';
import { print, printJson, remark, say } from '../terminal/print.ts';
import { clip } from '../text/clip.ts';
import { count } from '../text/phrases.ts';
import { oneLine } from '../text/printable.ts';
import { printRelayLine } from './notes.ts';
import type { QueryOptions } from './options.ts';
import { examples, wholeNumber, withSelection } from './options.ts';
import { withContext, withProgress } from './run.ts';

/** From Friday evening to Monday. */
const DEFAULT_HOURS = 72;
const LONGEST_SUBJECT = 70;

interface HandoffOptions extends QueryOptions {
  hours: number;
  cancel?: boolean;
  from?: string;
}

async function takeFrom(id: string, options: QueryOptions, here: Context): Promise<void> {
  const from = await requireOneSession({ session: id }, here);
  const to = await requireHeir(from, options, here);
  const waiting = () =>
    here.store
      .project(to.project.id)
      .waitingHandoffs()
      .some((left) => keyOfLabel(left.from) === keyOf(to));
  const wasLeft = waiting();
  const { brief, replaced, relayLine } = await takeOver(from, to, await inProject(here, to.project));
  if (options.json) printJson({ from: from.id, to: to.id, replaced: replaced?.id ?? null, text: brief });
  else print(brief);
  remark(
    `${nameOfSession(to)} now continues ${nameOfSession(from)}${replaced ? `, in place of ${nameOfSession(replaced)}` : ''}.`,
  );
  if (wasLeft && !waiting()) remark('Its own waiting handoff is taken back.');
  printRelayLine(relayLine, options);
}

async function cancel(options: QueryOptions, here: Context): Promise<void> {
  const named = (options.session ?? options.transcript) ? await requireOneSession(options, here) : undefined;
  const { cancelled, relayLine } = await cancelHandoff(named, await inProject(here, (named ?? here).project));
  if (options.json) printJson({ cancelled });
  else print(cancelled ? 'The handoff is cancelled.' : 'No handoff was waiting in this work tree.');
  printRelayLine(relayLine, options);
}

/** An id alone would not show that the wrong session was picked. */
async function describe(loaded: LoadedSession, context: Context): Promise<string> {
  const { title, firstRequest, lastAt } = await profileOf(loaded, context);
  const about = title ?? firstRequest;
  const when = lastAt ? `, last active ${timeOn(context.clock, lastAt, context.clock.now())}` : '';
  return `${oneLine(nameOfSession(loaded.session))} (${about ? `"${clip(about, LONGEST_SUBJECT)}"` : 'no request yet'}${when})`;
}

async function leave(options: QueryOptions & { hours: number }, here: Context): Promise<void> {
  const { loaded, context, empty } = await withProgress((progress) => requireGiver(options, here, progress));
  const { handoff, relayLine } = await leaveHandoff(loaded, options.hours, context);
  if (options.json) printJson(handoff);
  else
    say(
      `The next new session in ${oneLine(treeOf(handoff))}, on any host, continues ${await describe(loaded, context)}.`,
      `The handoff expires in ${count(options.hours, 'hour')}. \`dogear handoff --cancel\` takes it back.`,
    );
  if (empty)
    remark(
      `${nameOfSession(empty)} is newer, but holds no work. To go on in that one, have its agent run \`dogear handoff --from ${shortIdOf(loaded.session)}\`.`,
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
        'dogear handoff --session 4be91c2a --hours 168',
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
