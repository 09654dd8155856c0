import { type Command, InvalidArgumentError, Option } from 'commander';
import type { Context } from '../context.ts';
import type { Filter } from '../log/filter.ts';
import { KINDS, parseSince } from '../log/filter.ts';
import type { OnProgress } from '../log/project.ts';
import type { Located } from '../log/read.ts';
import { queryTerms } from '../log/terms.ts';
import { SYSTEM_CLOCK } from '../runtime/clock.ts';
import type { Session } from '../session/session.ts';
import { print, printJson, remark } from '../terminal/print.ts';
import { progressLine } from '../terminal/progress.ts';
import { wrapped } from '../terminal/width.ts';
import { count } from '../text/phrases.ts';
import { oneLine } from '../text/printable.ts';
import type { View } from './log-view.ts';
import { entryLines, hitLines, resumeLines } from './log-view.ts';
import type { QueryOptions } from './options.ts';
import { examples, wholeNumber, withSelection } from './options.ts';
import { withContext, withProgress, withSession } from './run.ts';

const DEFAULT_HITS = 10;
const DEFAULT_PROJECT_ENTRIES = 60;

interface LogOptions extends QueryOptions, Partial<Filter> {
  limit?: number;
  project?: boolean;
}

/** They bring a search library with them, which no other command needs. */
function loadReaders() {
  return Promise.all([import('../log/chain.ts'), import('../log/project.ts')]);
}

function sinceTime(text: string): number {
  const at = parseSince(text, SYSTEM_CLOCK.now());
  if (at !== undefined) return at;
  throw new InvalidArgumentError('Give a date such as 2026-03-14, today, yesterday, or a span such as 2h, 3d or 1w.');
}

async function withProjectProgress<T>(work: (onProgress: OnProgress) => Promise<T>): Promise<T> {
  let current = '';
  const bar = progressLine('Sessions', (done, total) => {
    const [megabytes, all] = [done, total].map((bytes) => Math.round(bytes / 1e6));
    return `${current === 'scan' ? 'scanned' : 'read'} ${megabytes} of ${all} MB`.padEnd(26);
  });
  const result = await work((step, done, total) => {
    current = step;
    bar.update(done, total);
  });
  bar.end();
  return result;
}

function viewOf(items: Located[], session: Session | undefined, { clock }: Context): View {
  return { clock, isProject: !session, namesSessions: items.some(({ from }) => from.session.id !== session?.id) };
}

function sessionFields({ from: { session } }: Located): { session: string; host: string } {
  return { session: session.id, host: session.host.name };
}

/** Such as " of kind action from that time". */
function narrowing({ kind, since }: LogOptions): string {
  return `${kind ? ` of kind ${kind}` : ''}${since === undefined ? '' : ' from that time'}`;
}

/** Without a session, it lists the project. */
async function list(session: Session | undefined, options: LogOptions, context: Context): Promise<void> {
  const [{ listChain }, { listProject }] = await loadReaders();
  const filter = { kind: options.kind, since: options.since ?? 0 };
  const limit = options.limit ?? (session ? Number.POSITIVE_INFINITY : DEFAULT_PROJECT_ENTRIES);
  const { entries: all, unread } = session
    ? { entries: await withProgress((progress) => listChain(session, filter, context, progress)), unread: 0 }
    : await withProjectProgress((onProgress) => listProject(filter, limit, context, onProgress));
  const entries = all.slice(-limit);
  const isCut = !session && (unread > 0 || all.length > limit);
  const cut =
    isCut &&
    `These are the last ${count(limit, 'entry', 'entries')}. Use --kind user, --kind action or --limit for more.`;
  if (options.json) {
    if (cut) remark(cut);
    return printJson(entries.map((one) => ({ ...one.entry, ...sessionFields(one) })));
  }
  const shown = entries.filter(({ entry }) => entry.kind !== 'turnEnd' || entry.interrupted);
  const lines = entryLines(shown, viewOf(shown, session, context));
  if (!session) lines.push(...resumeLines(shown));
  if (cut) lines.push('', wrapped(cut));
  print(lines.join('\n') || `Nothing${narrowing(options)} is on record.`);
}

/** Without a session, it searches the project. */
async function search(
  session: Session | undefined,
  typed: string,
  options: LogOptions,
  context: Context,
): Promise<void> {
  const [{ searchChain }, { searchProject }] = await loadReaders();
  const query = { kind: options.kind, since: options.since ?? 0, typed, terms: queryTerms(typed) };
  const limit = options.limit ?? DEFAULT_HITS;
  const { matches, leftOut, unread } = session
    ? await withProgress((progress) => searchChain(session, query, limit, context, progress))
    : await withProjectProgress((onProgress) => searchProject(query, limit, context, onProgress));
  const stop = unread > 0 && `The search stopped before ${count(unread, 'more session')} that may match too.`;
  if (options.json) {
    if (stop) remark(stop);
    return printJson(matches.map((one) => ({ ...one.hit, ...sessionFields(one) })));
  }
  const lines = hitLines(matches, viewOf(matches, session, context));
  if (!session) lines.push(...resumeLines(matches));
  if (stop) lines.push('', wrapped(stop), 'Add words, or use --kind or a higher --limit.');
  else if (leftOut > 0)
    lines.push(`${count(leftOut, 'weaker match is', 'weaker matches are')} left out. Add words, or use --limit.`);
  const none = `Nothing${narrowing(options)} in this ${session ? 'session' : 'project'} matches "${oneLine(context.redact(typed))}".`;
  print(lines.join('\n') || wrapped(none));
}

export function registerLog(program: Command): void {
  withSelection(program.command('log'))
    .description('list everything that happened, or search it, tool output included')
    .argument('[words...]', 'what to search for')
    .addOption(new Option('--project', "cover all this project's sessions").conflicts(['session', 'transcript']))
    .option('--since <when>', 'a date, today, yesterday, or a span such as 2h, 3d or 1w', sinceTime)
    .addOption(new Option('--kind <kind>', 'only one kind of entry').choices(KINDS))
    .option('--limit <count>', `how many of the last entries, or of the best matches (${DEFAULT_HITS})`, wholeNumber(1))
    .addHelpText(
      'after',
      examples(
        'dogear log --kind action',
        'dogear log rounding error',
        'dogear log --project PR 212',
        'dogear log --project --since yesterday --kind user',
      ),
    )
    .action((words: string[], options: LogOptions, command: Command) => {
      const typed = words.join(' ').trim();
      if (!typed && options.kind === 'output') command.error('error: output is only searched, so add some words');
      const run = (session: Session | undefined, context: Context): Promise<void> =>
        typed ? search(session, typed, options, context) : list(session, options, context);
      return options.project ? withContext((context) => run(undefined, context)) : withSession(options, run);
    });
}
