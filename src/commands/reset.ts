import { type Command, Option } from 'commander';
import type { Context } from '../context.ts';
import { holdingsOf, type ResetTarget, reset } from '../reset/reset.ts';
import { Failure } from '../runtime/failure.ts';
import { requireOneSession } from '../session/choose.ts';
import { nameOfSession } from '../session/session.ts';
import { confirm } from '../terminal/confirm.ts';
import { print } from '../terminal/print.ts';
import { wrapped } from '../terminal/width.ts';
import { count } from '../text/phrases.ts';
import { oneLine } from '../text/printable.ts';
import { examples } from './options.ts';
import { commandContext } from './run.ts';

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

async function runReset(options: ResetOptions): Promise<void> {
  const context = await commandContext();
  const [target, name] = await targetOf(options, context);
  const { sessions, pins, tasks, snapshots, handoffs } = holdingsOf(context.store, target);
  const held = [
    count(sessions, 'session record'),
    count(pins, 'pin'),
    count(tasks, 'task'),
    count(snapshots, 'snapshot'),
    count(handoffs, 'handoff'),
  ];
  print(
    wrapped(`This forgets ${oneLine(name)}: ${held.join(', ')}.`),
    wrapped("The hosts' transcripts stay as they are, but nothing in them from before now will reach a brief again."),
  );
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
