import type { Command } from 'commander';
import { composeBrief } from '../brief/compose.ts';
import { MAX_BUDGET, MIN_BUDGET } from '../config/config.ts';
import { gatherSituation } from '../situation/gather.ts';
import { print, printJson } from '../terminal/print.ts';
import { bytesOf } from '../text/clip.ts';
import type { QueryOptions } from './options.ts';
import { examples, wholeNumber, withSelection } from './options.ts';
import { openSession, withSession } from './run.ts';

function showBrief(options: QueryOptions & { budget?: number }): Promise<void> {
  return withSession(options, async (session, context) => {
    const situation = await gatherSituation(await openSession(session, options, context), context);
    const brief = composeBrief({ ...situation, budget: options.budget ?? situation.budget }, { occasion: 'query' });
    if (options.json) printJson({ ...brief, bytes: bytesOf(brief.text), host: session.host.name, session: session.id });
    else print(brief.text);
  });
}

export function registerBrief(program: Command): void {
  withSelection(program.command('brief'))
    .description('print the brief that the agent would get now')
    .option(
      '--budget <bytes>',
      `the most that it may take, ${MIN_BUDGET} to ${MAX_BUDGET}`,
      wholeNumber(MIN_BUDGET, MAX_BUDGET),
    )
    .addHelpText(
      'after',
      examples('dogear brief', 'dogear brief --budget 2000', 'dogear brief --transcript session.jsonl --json'),
    )
    .action(showBrief);
}
