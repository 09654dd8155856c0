import { countFiles } from '../brief/edits.ts';
import { lastOfEach } from '../text/groups.ts';
import { count } from '../text/phrases.ts';
import { amountChanged } from './files.ts';
import type { Report, Verdict } from './report.ts';

const ENDING_WORDS = { interrupted: 'Interrupted', failed: 'Ended with an error', 'under way': 'Under way' } as const;

function counted(amount: number, noun: string, state: string): string[] {
  return amount ? [`${count(amount, noun)} ${state}`] : [];
}

/** One line for a notification. It holds only our own words and counts, so it is safe to put anywhere. */
export function headlineOf(report: Report): string {
  const { ending, filesThinned, checks, open, asOf } = report;
  if (!asOf && ending !== 'failed') return 'No work is on record.';
  const checksThat = (wanted: Verdict): number => checks.filter(({ verdict }) => verdict === wanted).length;
  const outdated = open.lists.filter((list) => list.outdated).flatMap(({ tasks }) => tasks).length;
  const remains = [
    ...counted(checksThat('failed'), 'check', 'failed'),
    ...counted(open.failedActions, 'action', 'failed'),
    ...counted(open.tasks.length - outdated, 'task', 'open'),
    ...(open.operation ? [`a ${open.operation} under way`] : []),
  ];
  const questions = counted(open.unanswered.length + (open.question ? 1 : 0), 'question', 'waiting');
  const doubts = [
    ...counted(checksThat('not rerun'), 'earlier failure', 'not rerun'),
    ...counted(outdated, 'old todo', 'not ticked'),
    ...counted(open.awaited, 'job', 'with no result'),
  ];
  // That the agent's turn has ended does not make the work finished.
  const atRest = report.leftOn ? 'On another branch' : 'Finished';
  const standing = remains.length ? 'Work remains' : questions.length || doubts.length ? 'Stopped' : atRest;
  const changed = amountChanged(report);
  const parts = [
    ...(changed ? [`${countFiles(changed, filesThinned)} changed`] : []),
    ...remains,
    ...doubts,
    ...counted(checksThat('stale'), 'check', 'stale'),
    ...counted(
      lastOfEach(checks, ({ kind }) => kind).filter(({ verdict }) => verdict === 'unknown').length,
      'check',
      'with no verdict',
    ),
    ...questions,
  ];
  return `${ending === 'finished' ? standing : ENDING_WORDS[ending]}${parts.length ? `: ${parts.join(', ')}` : ''}.`;
}
