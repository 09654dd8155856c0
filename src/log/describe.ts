// One line for each entry of a record, as `dogear log` lists them.

import { describeAction } from '../brief/actions.ts';
import { onOtherCode } from '../brief/checks.ts';
import { describeLesson } from '../brief/lessons.ts';
import { code, inLine, pathOf, quoted, quotedWhole } from '../brief/notation.ts';
import { describeStep } from '../brief/position.ts';
import { describeRoutine, describeTree, describeValue } from '../brief/taught.ts';
import { withContext } from '../brief/words/context.ts';
import type { Situation } from '../progress/situation.ts';
import { progressOf } from '../progress/tasks.ts';
import type { Entry } from '../record/entry.ts';
import { count } from '../text/phrases.ts';

const LENGTH = 200;
const CHECK_ENDINGS = { ok: 'passed', failed: 'failed', unknown: 'ran, outcome unknown' } as const;
const UNDOINGS = {
  restore: 'threw away the changes in',
  clean: 'removed the untracked files in',
  stash: 'stashed the changes in',
  unstash: 'brought a stash back',
  untag: 'deleted the tag',
  rollback: 'rolled a migration back',
} as const;

export function describeEntry(place: Pick<Situation, 'root' | 'home'>, entry: Entry): string {
  switch (entry.kind) {
    case 'read':
    case 'write': {
      const lines = entry.range ? `:${entry.range.join('-')}` : '';
      return `${pathOf(place, entry.path)}${lines}${entry.kind === 'write' ? ` (${entry.change}${entry.rewound ? ' in a rewound turn' : ''})` : ''}`;
    }
    case 'command':
      return describeStep(place, entry, LENGTH);
    case 'action':
      return describeAction(entry);
    case 'check':
      return `${code(entry.command, LENGTH)}${onOtherCode(entry)} ${CHECK_ENDINGS[entry.outcome]}${entry.counts ? ` (${entry.counts})` : ''}${entry.detail ? `: ${quoted(entry.detail, LENGTH)}` : ''}`;
    case 'lesson':
      return `${entry.withdrawn ? 'may no longer hold: ' : ''}${describeLesson(place, entry)}`;
    case 'value':
      return describeValue(entry);
    case 'routine':
      return `run ${entry.uses} times, as in ${describeRoutine(place, entry)}`;
    case 'tree':
      return `${describeTree(entry)}${entry.removed ? ' (removed)' : ''}`;
    case 'user':
      return withContext(entry);
    case 'unanswered':
      return `no answer came to ${quotedWhole(entry.question)}`;
    case 'issue':
      return `fetched issue ${entry.id} ${quoted(entry.title, LENGTH)}`;
    case 'reply':
      return entry.text;
    case 'conclusions':
      return `${entry.source}: ${entry.statements.map(({ text }) => text).join(' | ')}`;
    case 'rewrite':
      return entry.to ? `the commit ${entry.from} was listed as ${entry.to}` : 'the branch was rebased';
    case 'reset':
      return entry.to
        ? `the branch went back to ${entry.to}`
        : `the branch went back ${count(entry.commits ?? 0, 'commit')}`;
    case 'undo': {
      const targets = entry.targets.map((target) => (entry.how === 'untag' ? inLine(target) : pathOf(place, target)));
      return `${UNDOINGS[entry.how]} ${targets.join(', ')}`.trimEnd();
    }
    case 'switch':
      return `checked out ${entry.to === '-' ? 'the previous branch' : inLine(entry.to)}`;
    case 'turnEnd':
      return entry.interrupted ? 'interrupted by the user' : 'the agent finished its turn';
    case 'wake':
      return `the agent was set to work by ${entry.by}`;
    case 'place':
      return `in ${entry.folder}${entry.branch ? ` on ${entry.branch}` : ''}`;
    case 'todos': {
      const { done, total } = progressOf(entry.items);
      return `${done} of ${total} done: ${entry.items.map(({ title, status }) => `${title} (${status})`).join('; ')}`;
    }
    case 'subagent':
      return `${quoted(entry.purpose, LENGTH)} ${entry.outcome === 'ok' ? 'finished' : 'did not finish'}${entry.report ? `: ${quoted(entry.report, LENGTH)}` : ''}`;
    case 'planMode':
      return entry.on ? 'entered plan mode' : 'left plan mode';
    case 'plan':
      return [
        entry.approved ? 'approved' : 'proposed',
        entry.title && quoted(entry.title, LENGTH),
        entry.path && pathOf(place, entry.path),
      ]
        .filter(Boolean)
        .join(' ');
    case 'compaction':
      return 'the context was compacted';
  }
}
