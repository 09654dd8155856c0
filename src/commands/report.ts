import type { Command } from 'commander';
import { reportMarkdown } from '../report/markdown.ts';
import { reportOf } from '../report/report.ts';
import { survey } from '../session/survey.ts';
import { print, printJson } from '../terminal/print.ts';
import { examples } from './examples.ts';
import { openSession, type QueryOptions, remarkOnProblems, withSelection } from './selection.ts';

export function registerReport(program: Command): void {
  withSelection(program.command('report'))
    .description('print what was asked, done and left open, as Markdown for a pull request')
    .addHelpText(
      'after',
      examples('dogear report', 'dogear report > /tmp/body.md', 'dogear report --session 4be91c2a --json'),
    )
    .action(async (options: QueryOptions) => {
      const { loaded, run } = await openSession(options);
      const report = reportOf(await survey(loaded, run));
      remarkOnProblems(run);
      if (options.json) printJson(report);
      else print(reportMarkdown(report));
    });
}
