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

export interface AuditFact {
  /** For a person to know it by. */
  text: string;
  isIn(passage: Passage): boolean;
}

const COMMAND_WORDS = 3;

function wordFacts(texts: string[]): AuditFact[] {
  return lastOfEach(texts, plainWords).map((text) => ({ text, isIn: (passage) => passage.quotes(text) }));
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
      return {
        text: files.length === 1 ? name : `${folder}/${name}`,
        isIn: (passage) => passage.names(name) && (files.length === 1 || passage.names(folder)),
      };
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
  return {
    text: [receipt, title].filter(Boolean).join(' '),
    isIn: (passage) => Boolean((receipt && passage.cites(receipt)) || (title && passage.quotes(title))),
  };
}

function actionFact({ receipt, title, command }: EntryOf<'action'>): AuditFact {
  // A pull request or an issue is also named by the end of its address.
  const names = receipt ? [receipt, receipt.replace(/^#/, '/')] : [];
  return {
    text: receipt ? `${receipt} from ${command}` : command,
    isIn: (passage) =>
      names.some((name) => passage.names(name)) ||
      Boolean(title && passage.quotes(title)) ||
      (!receipt && passage.quotes(command)),
  };
}

function earlierWordFacts(state: SessionState): AuditFact[] {
  const current = new Set(latestTurn(state).map(({ text }) => plainWords(text)));
  return messageFacts(state.messages.filter(({ text }) => !current.has(plainWords(text))));
}

/** Nothing in a text names a commit that has neither hash nor subject. */
function commitFacts({ actions }: SessionState): AuditFact[] {
  return actions
    .filter(({ outcome, action, receipt, title }) => outcome === 'ok' && action === 'commit' && (receipt || title))
    .map(commitFact);
}

/** Nothing in a text tells one push from another. */
function otherActionFacts({ actions }: SessionState): AuditFact[] {
  const done = actions.filter(({ outcome, action }) => outcome === 'ok' && action !== 'commit' && action !== 'push');
  return lastOfEach(done, ({ action, receipt, command }) => `${action} ${receipt ?? command}`).map(actionFact);
}

function checkFacts({ checks }: SessionState): AuditFact[] {
  const names = new Set(checks.map(({ command }) => commandName(command)));
  return [...names].map((name) => ({ text: name, isIn: (passage) => passage.says(name) }));
}

function taskFacts(...statuses: TaskStatus[]): (state: SessionState) => AuditFact[] {
  return ({ todos }) =>
    wordFacts(
      [...todos.doneEarlier, ...todos.items]
        .filter(({ status }) => statuses.includes(status))
        .map(({ title }) => title),
    );
}

/** The kinds whose every fact is on record, so that a share can be given. supplied.ts counts the brief's other lines. */
export const FACT_KINDS: { kind: string; label: string; factsOf(state: SessionState): AuditFact[] }[] = [
  { kind: 'requests', label: 'Latest request', factsOf: (state) => messageFacts(latestTurn(state)) },
  { kind: 'earlierWords', label: 'Earlier words', factsOf: earlierWordFacts },
  { kind: 'files', label: 'Edited files', factsOf: fileFacts },
  { kind: 'commits', label: 'Commits', factsOf: commitFacts },
  { kind: 'actions', label: 'Other actions', factsOf: otherActionFacts },
  { kind: 'checks', label: 'Checks', factsOf: checkFacts },
  { kind: 'doneTasks', label: 'Done tasks', factsOf: taskFacts('done') },
  { kind: 'openTasks', label: 'Open tasks', factsOf: taskFacts('open', 'active') },
];
