import { type Command, Option } from 'commander';
import { composeBrief, type Occasion } from '../brief/compose.ts';
import { MAX_BUDGET, MIN_BUDGET } from '../config/config.ts';
import type { Context } from '../context.ts';
import { Failure } from '../runtime/failure.ts';
import type { LoadedSession } from '../session/load.ts';
import { nameOfSession } from '../session/session.ts';
import { gatherSituation } from '../situation/gather.ts';
import { lastCompaction } from '../situation/kept.ts';
import type { DeliveredBrief } from '../store/schemas.ts';
import { print, printJson } from '../terminal/print.ts';
import { bytesOf } from '../text/clip.ts';
import { printable } from '../text/printable.ts';
import type { QueryOptions } from './options.ts';
import { examples, wholeNumber, withSelection } from './options.ts';
import { openSession, withSession } from './run.ts';

interface BriefOptions extends QueryOptions {
  budget?: number;
  /** A compaction's number, or true for the latest brief. */
  delivered?: number | true;
}

/** Right after a compaction, this is the hook's brief. */
async function currentBrief(loaded: LoadedSession, budget: number | undefined, context: Context) {
  const { justCompacted, compactions } = loaded.state;
  const compaction = justCompacted ? lastCompaction(loaded) : undefined;
  const situation = await gatherSituation(loaded, context, undefined, compaction);
  const occasion: Occasion = justCompacted
    ? { occasion: 'compaction', number: compactions.length, subagent: false }
    : { occasion: 'query' };
  const { text, reread, leftOut } = composeBrief({ ...situation, budget: budget ?? situation.budget }, occasion);
  return { text, reread, leftOut };
}

function deliveredBrief({ session, stored }: LoadedSession, wanted: number | true, context: Context): DeliveredBrief {
  const briefs = stored.deliveredBriefs(context.problems);
  const brief = briefs.findLast(({ compaction }) => wanted === true || compaction === wanted);
  // A secret may have become known since.
  if (brief) return { ...brief, text: printable(context.redact(brief.text)) };
  const kept = [...new Set(briefs.map(({ compaction }) => compaction))].join(', ');
  throw new Failure(
    kept
      ? `No brief of compaction ${wanted} is kept for ${nameOfSession(session)}. Choose from: ${kept}.`
      : `No delivered brief is kept for ${nameOfSession(session)}. \`dogear brief\` prints the one that the agent would get now.`,
  );
}

function showBrief(options: BriefOptions): Promise<void> {
  return withSession(options, async (session, context) => {
    const loaded = await openSession(session, options, context);
    const brief =
      options.delivered === undefined
        ? await currentBrief(loaded, options.budget, context)
        : deliveredBrief(loaded, options.delivered, context);
    if (options.json) printJson({ ...brief, bytes: bytesOf(brief.text), host: session.host.name, session: session.id });
    else print(brief.text);
  });
}

export function registerBrief(program: Command): void {
  withSelection(program.command('brief'))
    .description('print the brief that the agent would get now, or one that it got')
    .option(
      '--budget <bytes>',
      `the most that it may take, ${MIN_BUDGET} to ${MAX_BUDGET}`,
      wholeNumber(MIN_BUDGET, MAX_BUDGET),
    )
    .addOption(
      new Option('--delivered [number]', 'print the last brief that the agent got, or that of this compaction')
        .argParser(wholeNumber(0))
        .conflicts('budget'),
    )
    .addHelpText(
      'after',
      examples(
        'dogear brief',
        'dogear brief --delivered',
        'dogear brief --budget 2000',
        'dogear brief --transcript session.jsonl --json',
      ),
    )
    .action(showBrief);
}
