import type { Output } from '../outcome/output.ts';
import { gitWords } from '../syntax/scripts.ts';
import type { Step } from '../syntax/step.ts';
import type { ActionStep } from './recognise.ts';

export interface Receipt {
  receipt?: string;
  title?: string;
  repository?: string;
  refs?: string[];
}

// `[main (root-commit) 4be91c2] Subject`, where the words in the brackets are translated.
const MADE = /^\[[^\]\n]+ ([0-9a-f]{7,40})\] (.*)$/gm;
const LOGGED =
  /^(?:\* )?([0-9a-f]{7,40}) (?:\((?:HEAD|tag:|origin)[^)\n]*\) )?(.*)$|^commit ([0-9a-f]{40}).*\n(?:\w.*\n){1,4}\n {4}(.*)/gm;

function hasSubject({ title }: ActionStep, found: Receipt): boolean {
  return Boolean(title && found.title?.startsWith(title.slice(0, 200)));
}

/** The commits that git announced, each given to the step that made it. */
export function announcedCommits(commits: ActionStep[], output: Output): Map<ActionStep, Receipt[]> {
  const left = new Set<Receipt>(
    commits.length ? [...output.text.matchAll(MADE)].map(([, receipt, title]) => ({ receipt, title })) : [],
  );
  const given = new Map<ActionStep, Receipt[]>();
  const give = (commit: ActionStep, fits: (found: Receipt) => boolean): void => {
    const makesMany = commit.step.repeated || !commit.command.startsWith('git commit');
    const taken = [...left].filter(fits).slice(0, makesMany ? undefined : 1);
    for (const found of taken) left.delete(found);
    if (taken.length) given.set(commit, taken);
  };
  for (const commit of commits) give(commit, (found) => hasSubject(commit, found));
  // A hook or a variable may have changed the subject.
  for (const commit of commits) if (!given.has(commit)) give(commit, () => true);
  return given;
}

/** A quiet commit, as a later `git log` or `git rev-parse` of the same line shows it. */
export function loggedCommit(commit: ActionStep, isLast: boolean, steps: Step[], output: Output): Receipt | undefined {
  const later = steps.slice(steps.indexOf(commit.step));
  const shower = later.find(
    ({ program, args }) => program === 'git' && /^(?:log|show|rev-parse)$/.test(gitWords(args)[0] ?? ''),
  );
  if (!shower) return undefined;
  const { text } = output.sectionOf(shower);
  const logged = [...text.matchAll(LOGGED)].map((match) => ({
    receipt: match[1] ?? match[3],
    title: match[2] ?? match[4],
  }));
  const named = logged.find((found) => hasSubject(commit, found));
  const showsHead = gitWords(shower.args)
    .slice(1)
    .every((word) => /^(?:HEAD$|-(?!-(?:reverse|all)))/.test(word));
  if (named || !isLast || !showsHead) return named;
  const bare = /^[0-9a-f]{7,40}$/m.exec(text)?.[0];
  return bare ? { receipt: bare } : commit.title ? undefined : logged[0];
}

/** `git status` also says "nothing to commit", after a commit that went well. */
export function isStatusReport({ kind }: ActionStep, steps: Step[], text: string): boolean {
  return (
    kind === 'commit' &&
    steps.some(({ args }) => args.includes('status')) &&
    text.match(/^no(?:thing| changes) .*to commit/gm)?.length === 1
  );
}
