import { type Command, Option } from 'commander';
import { pathOf, timeOn } from '../brief/notation.ts';
import type { Context } from '../context.ts';
import { workTreeOf } from '../disk/project.ts';
import { describeEntry } from '../log/describe.ts';
import { LISTED_KINDS, listLog, searchLog } from '../log/log.ts';
import type { Stamp } from '../record/entry.ts';
import type { Origin } from '../record/events.ts';
import type { LoadedSession } from '../session/load.ts';
import type { Session } from '../session/session.ts';
import { paint, print, printJson } from '../terminal/print.ts';
import { count } from '../text/phrases.ts';
import { oneLine, printable } from '../text/printable.ts';
import type { QueryOptions } from './options.ts';
import { examples, wholeNumber, withSelection } from './options.ts';
import { withProgress, withSession } from './run.ts';

const DEFAULT_HITS = 10;

interface LogOptions extends QueryOptions {
  limit?: number;
  kind?: string;
}

function placeOf({ session, state }: LoadedSession): { root: string; home: string } {
  return { root: workTreeOf(session.project, state.place?.folder), home: '~' };
}

function leadOf(
  { state }: LoadedSession,
  { at, agentId, kind, origin }: Stamp & { kind: string; origin?: Origin },
  { clock }: Context,
): string {
  // What a subagent is told comes from its parent, and not from a person.
  const label = kind === 'user' && agentId ? 'parent' : (origin?.kind ?? kind);
  return `${paint('dim', timeOn(clock, at, state.lastAt))} ${paint(label === 'user' ? 'bold' : 'cyan', label.padEnd(10))} ${agentId ? paint('dim', '(subagent) ') : ''}`;
}

async function list(session: Session, options: LogOptions, context: Context): Promise<void> {
  const { loaded, entries: all } = await withProgress((progress) => listLog(session, options.kind, context, progress));
  const entries = all.slice(-(options.limit ?? all.length));
  if (options.json) return printJson(entries);
  const place = placeOf(loaded);
  const lines = entries
    .filter((entry) => entry.kind !== 'turnEnd' || entry.interrupted)
    .map(
      (entry) => leadOf(loaded, entry, context) + printable(describeEntry(place, entry)).replaceAll('\n', '\n      > '),
    );
  print(lines.join('\n') || 'Nothing is on record.');
}

async function search(session: Session, query: string, options: LogOptions, context: Context): Promise<void> {
  const { loaded, hits: all } = await withProgress((progress) => searchLog(session, query, context, progress));
  const hits = all.slice(0, options.limit ?? DEFAULT_HITS);
  if (options.json) return printJson(hits);
  const place = placeOf(loaded);
  const lines = hits.flatMap((hit) => [
    (
      leadOf(loaded, hit, context) + (hit.kind === 'file' ? pathOf(place, hit.source ?? '') : oneLine(hit.source ?? ''))
    ).trimEnd(),
    ...hit.excerpts.map((text) => `      ${hit.kind === 'user' && !hit.agentId ? '>' : '|'} ${text}`),
  ]);
  const rest = all.length - hits.length;
  if (rest > 0)
    lines.push(`${count(rest, 'weaker match is', 'weaker matches are')} left out. Add words, or use --limit.`);
  print(lines.join('\n') || `Nothing in this session matches "${oneLine(context.redact(query))}".`);
}

export function registerLog(program: Command): void {
  withSelection(program.command('log'))
    .description('list everything that happened, or search it, tool output included')
    .argument('[words...]', 'what to search for')
    .option('--limit <count>', `how many of the last entries, or of the best matches (${DEFAULT_HITS})`, wholeNumber(1))
    .addOption(new Option('--kind <kind>', 'list only one kind of entry').choices(LISTED_KINDS))
    .addHelpText('after', examples('dogear log', 'dogear log --kind action', 'dogear log rounding error'))
    .action((words: string[], options: LogOptions, command: Command) => {
      if (words.length && options.kind) command.error('error: --kind is for the listing, so it takes no words');
      return withSession(options, (session, context) =>
        words.length ? search(session, words.join(' '), options, context) : list(session, options, context),
      );
    });
}
