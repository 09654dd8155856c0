import type { Command } from 'commander';
import { composeBrief } from '../brief/compose.ts';
import { MAX_BUDGET, MIN_BUDGET } from '../config/config.ts';
import { survey } from '../session/survey.ts';
import { print, printJson } from '../terminal/print.ts';
import { bytesOf } from '../text/clip.ts';
import { examples } from './examples.ts';
import { openSession, type QueryOptions, remarkOnProblems, wholeNumber, withSelection } from './selection.ts';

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
    .action(async (options: QueryOptions & { budget?: number }) => {
      const { loaded, run } = await openSession(options);
      const situation = await survey(loaded, run);
      const brief = composeBrief({ ...situation, budget: options.budget ?? situation.budget }, { occasion: 'query' });
      remarkOnProblems(run);
      if (options.json)
        printJson({ ...brief, bytes: bytesOf(brief.text), host: loaded.session.host.name, session: loaded.session.id });
      else print(brief.text);
    });
}
