import type { Audit, Supplied } from '../audit/audit.ts';
import type { Count, Tally } from '../audit/tally.ts';
import { ago, dateOn, hourOf } from '../brief/notation.ts';
import type { Clock } from '../runtime/clock.ts';
import { labelled } from '../terminal/layout.ts';
import { paint } from '../terminal/print.ts';
import { wrapped } from '../terminal/width.ts';
import { clip } from '../text/clip.ts';
import { groupBy } from '../text/groups.ts';
import { count } from '../text/phrases.ts';
import { oneLine } from '../text/printable.ts';

const BAR_WIDTH = 24;
const LABEL_WIDTH = 16;
const COLUMN_WIDTH = 15;
const LONGEST_FACT = 600;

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
      const { label, facts, host, brief } = counted;
      const share = (part: number): string => `${Math.round((part / facts) * 100)}%`;
      return row(label, [facts, share(host), share(brief)]) + (bars ? `  ${barOf(counted)}` : '');
    });
  const legend = bars ? `  ${paint('blue', '█')} host ${paint('green', '▒')} brief` : '';
  return [
    `${paint('bold', `${count(compactions, 'compaction')} ${title}`)}, mean brief ${(briefBytes / compactions / 1000).toFixed(1)} kB`,
    paint('dim', row('', ['Facts', ...columns])) + legend,
    ...rows,
    '',
  ];
}

/** What only a readable summary can show. */
function gainLines({ compactions, briefBytes, suppliedBytes, others }: Tally): string[] {
  if (compactions === 0) return [];
  const rows = labelled(
    others.map(({ section, lines, bytes }) => [`  ${section}`, [`${count(lines, 'line')}, ${count(bytes, 'byte')}`]]),
  );
  return [
    ...(rows.length ? ['Other lines that quote what the host lost:', ...rows] : []),
    `${Math.round((suppliedBytes / briefBytes) * 100)}% of the briefs' bytes went to lines with something that the host lost.`,
    '',
  ];
}

/** One row for each kind of fact in a line of the brief. The first has the line's bytes. */
function suppliedLines({ name, compaction, at, briefBytes, lines }: Supplied, clock: Clock): string[] {
  const bytes = lines.reduce((sum, line) => sum + line.bytes, 0);
  const rows = lines.flatMap((line) =>
    [...groupBy(line.facts, ({ label }) => label)].map(([label, facts], index) => {
      const lead = `${String(index ? '' : line.bytes).padStart(6)}  ${label}: `;
      const text = facts.map((fact) => fact.text).join('; ');
      return wrapped(paint('dim', lead) + clip(oneLine(text), LONGEST_FACT), 10);
    }),
  );
  const title = `${name}, compaction ${compaction}, ${hourOf(clock, at)} on ${dateOn(clock, at, clock.now())}`;
  return [`${paint('bold', title)}: ${bytes} of the brief's ${briefBytes} bytes supply what was lost`, ...rows, ''];
}

export function auditLines(
  { sessions, readable, unreadable, supplied = [], guards, limits }: Audit,
  clock: Clock,
): string[] {
  const now = clock.now();
  const firings = labelled(
    guards.map(({ guard, count: times, lastAt }) => [
      `  ${oneLine(guard)}`,
      [`${count(times, 'refusal')}, the last ${ago(clock, lastAt, now)}`],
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
    ...supplied.flatMap((compaction) => suppliedLines(compaction, clock)),
    `Replayed ${count(sessions, 'session')}. A fact counts at every compaction that follows it.`,
    '',
    ...table(readable, 'with a readable summary', ['Host kept', 'Brief adds']),
    ...gainLines(readable),
    ...table(unreadable, 'with an encrypted or missing summary', ['In prompts', 'Rest in brief']),
    ...guardLines,
    '',
    paint('bold', 'What this cannot see'),
    ...[...(unreadable.compactions ? [unseen] : []), ...limits].map((limit) => paint('dim', wrapped(`- ${limit}`, 2))),
  ];
}
