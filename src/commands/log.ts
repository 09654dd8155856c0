import { type Command, Option } from 'commander';
import { pathOf, timeOn } from '../brief/notation.ts';
import { workTreeOf } from '../disk/project.ts';
import { describeEntry } from '../log/describe.ts';
import type { Stamp } from '../record/entry.ts';
import { wasUndone } from '../record/record.ts';
import { timelineOf } from '../record/state.ts';
import { chooseSession, noSession } from '../session/choose.ts';
import { foldSettingsOf, type Loaded } from '../session/load.ts';
import { zoneOffset } from '../session/notes-situation.ts';
import { startRun } from '../session/session.ts';
import { paint, print, printJson } from '../terminal/print.ts';
import { count } from '../text/phrases.ts';
import { oneLine, printable } from '../text/printable.ts';
import { examples } from './examples.ts';
import {
  nameChoice,
  openChoice,
  openSession,
  type QueryOptions,
  remarkOnProblems,
  wholeNumber,
  withSelection,
} from './selection.ts';

const DEFAULT_HITS = 10;
const KINDS = [
  'user',
  'reply',
  'command',
  'check',
  'action',
  'read',
  'write',
  'todos',
  'subagent',
  'plan',
  'compaction',
];

interface LogOptions extends QueryOptions {
  limit?: number;
  kind?: string;
}

function placeOf({ session, state }: Loaded): { root: string; home: string } {
  return { root: workTreeOf(session.project, state.place?.folder), home: '~' };
}

function leadOf({ state }: Loaded, { at, agentId, kind }: Stamp & { kind: string }): string {
  // What a subagent is told comes from its parent, and not from a person.
  const label = kind === 'user' && agentId ? 'parent' : kind;
  return `${paint('dim', timeOn({ zoneOffset }, at, state.lastAt))} ${paint(label === 'user' ? 'bold' : 'cyan', label.padEnd(10))} ${agentId ? paint('dim', '(subagent) ') : ''}`;
}

async function list(options: LogOptions): Promise<void> {
  const { loaded, run } = await openSession(options, { whole: true });
  const place = placeOf(loaded);
  const all = timelineOf(loaded.record, foldSettingsOf(run)).filter(({ kind }) => kind === (options.kind ?? kind));
  const entries = all.slice(-(options.limit ?? all.length));
  remarkOnProblems(run);
  if (options.json) return printJson(entries);
  const lines = entries
    .filter((entry) => entry.kind !== 'turnEnd' || entry.interrupted)
    .map((entry) => leadOf(loaded, entry) + printable(describeEntry(place, entry)).replaceAll('\n', '\n      > '));
  print(lines.join('\n') || 'Nothing is on record.');
}

async function search(query: string, options: LogOptions): Promise<void> {
  const choice = await chooseSession(options);
  if (!choice) throw noSession();
  nameChoice(choice);
  const { Search } = await import('../log/search.ts');
  const finder = new Search(query, (await startRun(choice.session.project)).redact);
  const { loaded, run } = await openChoice(choice, options, {
    observe: (event, stamp) => finder.observe(event, stamp),
    restart: () => finder.restart(),
  });
  const all = finder.ranked((stamp) => !wasUndone(loaded.record.undone, stamp));
  const hits = all.slice(0, options.limit ?? DEFAULT_HITS);
  remarkOnProblems(run);
  if (options.json) return printJson(hits);
  const place = placeOf(loaded);
  const lines = hits.flatMap((hit) => [
    (
      leadOf(loaded, hit) + (hit.kind === 'file' ? pathOf(place, hit.source ?? '') : oneLine(hit.source ?? ''))
    ).trimEnd(),
    ...hit.excerpts.map((text) => `      ${hit.kind === 'user' && !hit.agentId ? '>' : '|'} ${text}`),
  ]);
  const rest = all.length - hits.length;
  if (rest > 0)
    lines.push(`${count(rest, 'weaker match is', 'weaker matches are')} left out. Add words, or use --limit.`);
  print(lines.join('\n') || `Nothing in this session matches "${oneLine(run.redact(query))}".`);
}

export function registerLog(program: Command): void {
  withSelection(program.command('log'))
    .description('list everything that happened, or search it, tool output included')
    .argument('[words...]', 'what to search for')
    .option('--limit <count>', `how many of the last entries, or of the best matches (${DEFAULT_HITS})`, wholeNumber(1))
    .addOption(new Option('--kind <kind>', 'list only one kind of entry').choices(KINDS))
    .addHelpText('after', examples('dogear log', 'dogear log --kind action', 'dogear log rounding error'))
    .action((words: string[], options: LogOptions, command: Command) => {
      if (words.length && options.kind) command.error('error: --kind is for the listing, so it takes no words');
      return words.length ? search(words.join(' '), options) : list(options);
    });
}
