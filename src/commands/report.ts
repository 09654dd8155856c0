import type { Command } from 'commander';
import { reportMarkdown } from '../report/markdown.ts';
import { withPlansOfLeftBranch } from '../report/other-branch.ts';
import { otherChainsOn } from '../report/other-sessions.ts';
import { reportOf } from '../report/report.ts';
import { chainOf } from '../session/chain.ts';
import type { Session } from '../session/session.ts';
import { gatherSituation } from '../situation/gather.ts';
import { print, printJson, remark } from '../terminal/print.ts';
import { count } from '../text/phrases.ts';
import { oneLine } from '../text/printable.ts';
import { shellQuote } from '../text/shell-quote.ts';
import type { QueryOptions } from './options.ts';
import { examples, withSelection } from './options.ts';
import { openSession, withSession } from './run.ts';

function nameLeftOut(branch: string, chains: Session[][]): void {
  if (chains.length === 0) return;
  remark(`This report leaves out ${count(chains.flat().length, 'other session')} with work on ${oneLine(branch)}:`);
  for (const chain of chains)
    remark(
      `  dogear report --session ${shellQuote(oneLine(chain.at(-1)?.id ?? ''))}${chain.length > 1 ? `  # ${chain.length} sessions` : ''}`,
    );
}

function showReport(options: QueryOptions): Promise<void> {
  return withSession(options, async (session, context) => {
    const loaded = await openSession(session, options, context);
    const situation = await withPlansOfLeftBranch(await gatherSituation(loaded, context), context);
    const chain = chainOf(session, context, loaded.links);
    const report = reportOf(situation, chain);
    if (options.json) printJson(report);
    else print(reportMarkdown(report));
    const branch = situation.git?.branch;
    if (branch && !options.session && !options.transcript)
      nameLeftOut(branch, await otherChainsOn(branch, chain, context));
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
