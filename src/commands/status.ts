import type { Command } from 'commander';
import { inProject } from '../context.ts';
import { chooseSession } from '../session/choose.ts';
import { nameOfSession } from '../session/session.ts';
import { gatherSituation } from '../situation/gather.ts';
import { projectSituation, statusOf } from '../status/status.ts';
import { print, printJson, remark } from '../terminal/print.ts';
import { mentionSetAside } from './notes.ts';
import type { QueryOptions } from './options.ts';
import { examples, withSelection } from './options.ts';
import { commandContext, nameChoice, openSession } from './run.ts';
import { statusLines } from './status-view.ts';

async function showStatus(options: QueryOptions): Promise<void> {
  const here = await commandContext();
  const choice = await chooseSession(options, here);
  const context = await inProject(here, choice?.session.project ?? here.project);
  const loaded = choice && (await openSession(choice.session, options, context));
  const situation = loaded ? await gatherSituation(loaded, context) : projectSituation(context);
  const status = statusOf(situation, loaded, context);
  if (options.json) printJson(status);
  else
    print(
      ...statusLines(
        status,
        situation,
        choice ? nameOfSession(choice.session) : 'No agent session',
        context.clock.now(),
      ),
    );
  mentionSetAside(here);
  if (choice?.elsewhere) nameChoice(choice);
  else if (choice?.rivals.length)
    remark(`Also live: ${choice.rivals.map(nameOfSession).join(', ')}. Choose with --session ID.`);
}

export function registerStatus(program: Command): void {
  withSelection(program.command('status'))
    .description('show where the task stands, and whether the hooks are working')
    .addHelpText('after', examples('dogear status', 'dogear status --session 4be91c2a --json'))
    .action(showStatus);
}
