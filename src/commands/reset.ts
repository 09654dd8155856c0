import { type Command, Option } from 'commander';
import type { Context } from '../context.ts';
import { type Holdings, holdingsOf, type ResetTarget, reset } from '../reset/reset.ts';
import { Failure } from '../runtime/failure.ts';
import { requireOneSession } from '../session/choose.ts';
import type { Session } from '../session/session.ts';
import { nameOfSession } from '../session/session.ts';
import { confirm } from '../terminal/confirm.ts';
import { print } from '../terminal/print.ts';
import { wrapped } from '../terminal/width.ts';
import { count, listSome } from '../text/phrases.ts';
import { oneLine } from '../text/printable.ts';
import { examples } from './options.ts';
import { commandContext } from './run.ts';

const MOST_NAMED = 4;

interface ResetOptions {
  session?: string;
  all?: boolean;
  yes?: boolean;
}

async function targetOf({ all, session: id }: ResetOptions, context: Context): Promise<[ResetTarget, name: string]> {
  if (all) return [{ scope: 'all' }, 'every project'];
  if (id === undefined) {
    const { project } = context;
    return [{ scope: 'project', project }, `the project in ${project.mainRoot}`];
  }
  const session = await requireOneSession({ session: id }, context);
  return [{ scope: 'session', project: session.project, session }, nameOfSession(session)];
}

function namesOf(sessions: Session[]): string {
  return listSome(sessions.map(nameOfSession), MOST_NAMED);
}

/** All that the reset affects, a sentence for each part. */
function effectsOf({ scope }: ResetTarget, name: string, holdings: Holdings): string[] {
  const { sessions, pins, tasks, snapshots, handoffs, unrecorded, live, trees, refusals, giver, heirs } = holdings;
  const held = [
    count(sessions, 'session record'),
    count(pins, 'pin'),
    count(tasks, 'task'),
    count(snapshots, 'snapshot'),
    count(handoffs, 'handoff'),
    ...(refusals ? [`the count of ${count(refusals, 'refusal')} by guards`] : []),
  ];
  return [
    `This forgets ${name}: ${held.join(', ')}.`,
    scope !== 'session' &&
      unrecorded > 0 &&
      `It also forgets ${count(unrecorded, 'session')} of which only a host has a transcript.`,
    scope !== 'session' && trees.length > 1 && `It covers ${trees.length} work trees: ${listSome(trees, MOST_NAMED)}.`,
    live.length > 0 && `Still live: ${namesOf(live)}. Later briefs there will leave out the work done so far.`,
    giver && `It cuts the link to ${nameOfSession(giver)}, which this session continues. That one is kept.`,
    heirs.length > 0 &&
      `It cuts the link from ${namesOf(heirs)}, which will lose all that came with the handoff, and the saved copies of past briefs.`,
    scope === 'session' && "The project's own pins and tasks, and its other sessions, are kept.",
    `${scope === 'session' ? "This session's transcript stays as it is, but nothing in it" : "The hosts' transcripts stay as they are, but nothing in them"} from before now will reach a brief again, or \`log\`, \`report\` or the repeat guard. This cannot be undone.`,
  ].filter((sentence) => typeof sentence === 'string');
}

async function runReset(options: ResetOptions): Promise<void> {
  const context = await commandContext();
  const [target, name] = await targetOf(options, context);
  print(...effectsOf(target, name, await holdingsOf(target, context)).map((sentence) => wrapped(oneLine(sentence))));
  if (!options.yes) {
    if (!process.stdin.isTTY) throw new Failure('Nothing was removed. Off a terminal, add --yes to confirm.');
    if (!(await confirm('Go on?'))) throw new Failure('Nothing was removed.');
  }
  await reset(target, context);
  print('Forgotten.');
}

export function registerReset(program: Command): void {
  program
    .command('reset')
    .description('forget this project, one session, or everything')
    .addOption(new Option('--session <id>', 'forget only this session').conflicts('all'))
    .option('--all', 'forget every project')
    .option('-y, --yes', 'do not ask')
    .addHelpText('after', examples('dogear reset', 'dogear reset --session 4be91c2a --yes'))
    .action(runReset);
}
