// What there was to remember at a compaction, and how to tell that a text remembers it.
import { changedFiles, latestTurn } from '../progress/work.ts';
import type { EntryOf } from '../record/entry.ts';
import type { TaskStatus } from '../record/events.ts';
import type { SessionState } from '../record/session-state.ts';
import { FILLER } from '../record/weight.ts';
import { groupBy, lastOfEach } from '../text/groups.ts';
import type { Passage } from '../text/passage.ts';
import { nameOf } from '../text/paths.ts';
import { plainWords } from '../text/phrases.ts';

export const FACT_KINDS = [
  'requests',
  'earlierWords',
  'files',
  'commits',
  'actions',
  'checks',
  'doneTasks',
  'openTasks',
] as const;
export type FactKind = (typeof FACT_KINDS)[number];

/** A fact is known only by its test. */
export type AuditFact = (passage: Passage) => boolean;

const COMMAND_WORDS = 3;

function wordFacts(texts: string[]): AuditFact[] {
  return lastOfEach(texts, plainWords).map((text) => (passage) => passage.quotes(text));
}

function messageFacts(messages: EntryOf<'user'>[]): AuditFact[] {
  return wordFacts(messages.flatMap(({ text, weight }) => (weight > FILLER ? text : [])));
}

/** A name that several of the files share counts only together with its folder's. */
function fileFacts(state: SessionState): AuditFact[] {
  const byName = groupBy(changedFiles({ state }), ({ path }) => nameOf(path));
  return [...byName].flatMap(([name, files]) =>
    files.map(({ path }): AuditFact => {
      const folder = path.split('/').at(-2) ?? '';
      return (passage) => passage.names(name) && (files.length === 1 || passage.names(folder));
    }),
  );
}

/** The program and its subcommands, as a person would name the command: without variables, options or paths. */
function commandName(command: string): string {
  const [program = '', ...rest] = command.split(' ').filter((word) => !/^\w+=/.test(word));
  const end = rest.findIndex((word) => !/^\w[\w:-]*$/.test(word));
  return [nameOf(program), ...(end < 0 ? rest : rest.slice(0, end))].slice(0, COMMAND_WORDS).join(' ');
}

function commitFact({ receipt, title }: EntryOf<'action'>): AuditFact {
  return (passage) => Boolean((receipt && passage.cites(receipt)) || (title && passage.quotes(title)));
}

function actionFact({ receipt, title, command }: EntryOf<'action'>): AuditFact {
  // A pull request or an issue is also named by the end of its address.
  const names = receipt ? [receipt, receipt.replace(/^#/, '/')] : [];
  return (passage) =>
    names.some((name) => passage.names(name)) ||
    Boolean(title && passage.quotes(title)) ||
    (!receipt && passage.quotes(command));
}

export function factsOf(state: SessionState): Record<FactKind, AuditFact[]> {
  const turn = latestTurn(state);
  const current = new Set(turn.map(({ text }) => plainWords(text)));
  // Nothing in a text tells one push from another, or names a commit that has neither hash nor subject.
  const done = state.actions.filter(({ outcome, action }) => outcome === 'ok' && action !== 'push');
  const commits = done.filter(({ action, receipt, title }) => action === 'commit' && (receipt || title));
  const others = done.filter(({ action }) => action !== 'commit');
  const tasks = (...statuses: TaskStatus[]): AuditFact[] =>
    wordFacts(
      [...state.todos.doneEarlier, ...state.todos.items]
        .filter(({ status }) => statuses.includes(status))
        .map(({ title }) => title),
    );
  return {
    requests: messageFacts(turn),
    earlierWords: messageFacts(state.messages.filter(({ text }) => !current.has(plainWords(text)))),
    files: fileFacts(state),
    commits: commits.map(commitFact),
    actions: lastOfEach(others, ({ action, receipt, command }) => `${action} ${receipt ?? command}`).map(actionFact),
    checks: [...new Set(state.checks.map(({ command }) => commandName(command)))].map(
      (name) => (passage) => passage.says(name),
    ),
    doneTasks: tasks('done'),
    openTasks: tasks('open', 'active'),
  };
}
