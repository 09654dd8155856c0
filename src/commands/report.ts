import type { Command } from 'commander';
import { reportMarkdown } from '../report/markdown.ts';
import { reportOf } from '../report/report.ts';
import { chainOf } from '../session/chain.ts';
import { gatherSituation } from '../situation/gather.ts';
import { print, printJson } from '../terminal/print.ts';
import type { QueryOptions } from './options.ts';
import { examples, withSelection } from './options.ts';
import { openSession, withSession } from './run.ts';

function showReport(options: QueryOptions): Promise<void> {
  return withSession(options, async (session, context) => {
    const loaded = await openSession(session, options, context);
    const report = reportOf(await gatherSituation(loaded, context), chainOf(session, context, loaded.links));
    if (options.json) printJson(report);
    else print(reportMarkdown(report));
  });
}

export function registerReport(program: Command): void {
  withSelection(program.command('report'))
    .description('print what was asked, done and left open, as Markdown for a pull request')
    .addHelpText(
      'after',
      examples('dogear report', 'dogear report > /tmp/body.md', 'dogear report --session 4be91c2a --json'),
    )
    .action(showReport);
}
