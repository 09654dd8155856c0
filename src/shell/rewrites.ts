// What a line shows of commits that were made again under other hashes.
import { gitFolderOf, gitWords } from './syntax/scripts.ts';
import type { Step } from './syntax/step.ts';

const SCANNED = 6000;
const REWROTE = /Successfully rebased and updated|^Ref '.*' was rewritten/m;
const PROGRESS = /(?:Rebasing|Rewrite [0-9a-f]+) \(\d+\/(\d+)\)/;
const LISTED = /^(?:\* )?([0-9a-f]{7,40}) (?:\((?:HEAD|tag:|origin)[^)\n]*\) )?(.+)$/gm;
const OF_HEAD = /^(?:-\d+|-n|\d+|--(?:oneline|decorate|graph|no-merges|max-count=\d+)|HEAD|\S*[^.]\.\.(?:HEAD)?)$/;

function gitSteps(steps: Step[], verb: RegExp): Step[] {
  return steps.filter(({ program, args }) => program === 'git' && verb.test(gitWords(args)[0] ?? ''));
}

/** The folder whose branch the line has rebased or filtered, and how many commits that took in, if git counted them. */
export function rebaseIn(steps: Step[], output: string): { folder: string; commits?: number } | undefined {
  const [step] = gitSteps(steps, /^(?:rebase|pull|filter-branch)$/);
  if (!step || step.adrift || !REWROTE.test(output)) return undefined;
  return { folder: gitFolderOf(step), commits: Number(PROGRESS.exec(output)?.[1]) || undefined };
}

/** The commits that the line lists, if it lists only those of the branch that is checked out. */
export function listedCommits(steps: Step[], output: string): { folder: string; hash: string; title: string }[] {
  const logs = gitSteps(steps, /^(?:log|reflog|show|cherry)$/);
  const [log] = logs;
  const [verb, ...words] = gitWords(log?.args ?? []);
  if (!log || logs.length > 1 || log.adrift || verb !== 'log' || !words.every((word) => OF_HEAD.test(word))) return [];
  const folder = gitFolderOf(log);
  return [...output.slice(0, SCANNED).matchAll(LISTED)].map(([, hash = '', title = '']) => ({ folder, hash, title }));
}
