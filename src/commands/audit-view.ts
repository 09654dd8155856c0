import type { Audit } from '../audit/audit.ts';
import type { FactKind } from '../audit/facts.ts';
import type { Count, Tally } from '../audit/tally.ts';
import { labelled, wrapped } from '../terminal/layout.ts';
import { paint } from '../terminal/print.ts';
import { ago, count } from '../text/phrases.ts';
import { oneLine } from '../text/printable.ts';

const BAR_WIDTH = 24;
const LABELS: Record<FactKind, string> = {
  requests: 'Latest request',
  earlierWords: 'Earlier words',
  files: 'Edited files',
  commits: 'Commits',
  actions: 'Other actions',
  checks: 'Checks',
  doneTasks: 'Done tasks',
  openTasks: 'Open tasks',
};
const LABEL_WIDTH = 16;
const COLUMN_WIDTH = 15;

/** The three parts differ in shape as well as in colour. */
function barOf({ facts, host, brief }: Count): string {
  const [kept = 0, both = 0] = [host, host + brief].map((part) => Math.round((part / facts) * BAR_WIDTH));
  return (
    paint('blue', '█'.repeat(kept)) +
    paint('green', '▒'.repeat(both - kept)) +
    paint('dim', '·'.repeat(BAR_WIDTH - both))
  );
}

function row(label: string, cells: (string | number)[]): string {
  return (
    label.padEnd(LABEL_WIDTH) + cells.map((cell, index) => String(cell).padStart(index ? COLUMN_WIDTH : 6)).join('')
  );
}

function table({ compactions, briefBytes, kinds }: Tally, title: string, columns: string[]): string[] {
  if (compactions === 0) return [];
  const bars = process.stdout.isTTY;
  const rows = kinds
    .filter(({ facts }) => facts > 0)
    .map((counted) => {
      const { kind, facts, host, brief } = counted;
      const share = (part: number): string => `${Math.round((part / facts) * 100)}%`;
      return row(LABELS[kind], [facts, share(host), share(brief)]) + (bars ? `  ${barOf(counted)}` : '');
    });
  const legend = bars ? `  ${paint('blue', '█')} host ${paint('green', '▒')} brief` : '';
  return [
    `${paint('bold', `${count(compactions, 'compaction')} ${title}`)}, mean brief ${(briefBytes / compactions / 1000).toFixed(1)} kB`,
    paint('dim', row('', ['Facts', ...columns])) + legend,
    ...rows,
    '',
  ];
}

export function auditLines({ sessions, readable, unreadable, guards, limits }: Audit, now: number): string[] {
  const firings = labelled(
    guards.map(({ guard, count: times, lastAt }) => [
      `  ${oneLine(guard)}`,
      [`${count(times, 'refusal')}, the last ${ago(lastAt, now)}`],
    ]),
  );
  const guardLines = guards.length ? [paint('bold', 'Guards'), ...firings] : ['No guard has refused a call.'];
  if (readable.compactions + unreadable.compactions === 0)
    return [
      `No ${sessions ? `compaction in ${count(sessions, 'session')}` : 'session was found'}, so there is nothing to compare.`,
      ...guardLines,
    ];
  const unseen = 'An encrypted or missing summary may hold any of its facts, so none of them counts as lost.';
  return [
    `Replayed ${count(sessions, 'session')}. A fact counts at every compaction that follows it.`,
    '',
    ...table(readable, 'with a readable summary', ['Host kept', 'Brief adds']),
    ...table(unreadable, 'with an encrypted or missing summary', ['In prompts', 'Rest in brief']),
    ...guardLines,
    '',
    paint('bold', 'What this cannot see'),
    ...[...(unreadable.compactions ? [unseen] : []), ...limits].map((limit) =>
      paint('dim', wrapped(`- ${limit}`, '  ')),
    ),
  ];
}
